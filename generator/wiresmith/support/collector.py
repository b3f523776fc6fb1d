"""Pausing the cycle collector, which takes a third of a large run and frees little."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused(*, is_last_work: bool = False) -> Iterator[None]:
    """If the process is about to end, what is left is never searched for cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if is_last_work:
            gc.freeze()
        if was_enabled:
            gc.enable()
