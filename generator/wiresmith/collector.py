"""Pausing the cycle collector, which takes a third of a large run and frees little."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # What survives goes to the oldest generation without being searched.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
