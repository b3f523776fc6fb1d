"""Clocks and scales, and the rows that they fill."""

import gc
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Container, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
MEAN = "Geometric mean"

_TURN_S = 0.03


class Row(NamedTuple):
    what: str
    ours: float
    unit: str
    peer: str = ""
    theirs: float = 0

    @property
    def ratio(self) -> float:
        """How many times better than the peer."""
        return self.theirs / self.ours


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def race(*runners: Callable[[], object], rounds: int = 20) -> list[float]:
    """The best CPU time of each, in microseconds. They take turns, with the GC on.

    A turn is many runs, since the first few pay for the caches that the others emptied.
    """
    gc.collect()
    gc.freeze()  # Or each would pay for searching the other's classes.
    for run in runners:
        run()  # What loads on first use is not timed.
    best = [float("inf")] * len(runners)
    repeats = [max(1, int(_TURN_S / _clock(run))) for run in runners]
    for _ in range(rounds):
        for index, run in enumerate(runners):
            best[index] = min(
                best[index], *(_clock(run) for _ in range(repeats[index]))
            )
    gc.unfreeze()
    return [seconds * 1e6 for seconds in best]


def retained(build: Callable[[], object]) -> float:
    """The bytes that the result holds on to."""
    build()
    gc.collect()
    tracemalloc.start()
    result = build()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del result
    return size


def process(
    command: Sequence[str | Path],
    rounds: int = 3,
    before: Callable[[], object] = lambda: None,
    cwd: Path | None = None,
    statuses: Container[str] = ("0",),
) -> Usage:
    """The least CPU time and peak memory of a whole process."""
    runs = []
    for _ in range(rounds):
        before()
        # Through a small launcher, since a child's peak counts its parent's memory.
        launcher = [sys.executable, "-Sc", _LAUNCHER, *map(str, command)]
        status, *usage = subprocess.check_output(launcher, cwd=cwd, text=True).split()
        if status not in statuses:
            raise RuntimeError(f"exit status {status} from {command}")
        runs.append(Usage(*map(float, usage)))
    return Usage(*map(min, zip(*runs)))


def _clock(run: Callable[[], object]) -> float:
    start = time.process_time()
    run()
    return max(time.process_time() - start, 1e-9)


_LAUNCHER = """
import os, resource, subprocess, sys
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Installed code has its bytecode.
run = subprocess.run(sys.argv[1:], capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
status = "crash" if b"Traceback (most" in run.stderr else run.returncode
per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss / per_megabyte)
"""
