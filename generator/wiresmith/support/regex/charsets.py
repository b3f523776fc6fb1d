"""Sets of code points, as sorted and disjoint ranges."""

from collections.abc import Iterable
from functools import cache

Ranges = tuple[tuple[int, int], ...]

LAST = 0x10FFFF


def merge(ranges: Iterable[tuple[int, int]]) -> Ranges:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def complement(ranges: Ranges) -> Ranges:
    starts = [0, *(high + 1 for _, high in ranges)]
    ends = [*(low - 1 for low, _ in ranges), LAST]
    return tuple((low, high) for low, high in zip(starts, ends) if low <= high)


def of(*spans: str) -> Ranges:
    """Each span is one character, or the first and the last of a range."""
    return merge((ord(span[0]), ord(span[-1])) for span in spans)


@cache
def with_property(name: str) -> Ranges | None:
    """The code points that `\\p{name}` matches; None if Unicode has no such name."""
    import regex

    try:
        runs = regex.compile(rf"\p{{{name}}}+")
    except regex.error:
        return None
    everything = "".join(map(chr, range(LAST + 1)))
    return tuple((run.start(), run.end() - 1) for run in runs.finditer(everything))


DOT = complement(of("\n", "\r", "\u2028\u2029"))
CLASSES = {
    "d": of("09"),
    "w": of("09", "AZ", "_", "az"),
    "s": of("\t\r", "\u2000\u200a", *" \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"),
}
CLASSES |= {name.upper(): complement(ranges) for name, ranges in CLASSES.items()}
