"""Signatures and calls, written as black would leave them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .text import STRING, WIDTH

# What black cannot break, however long it is.
_WHOLE = re.compile(rf" *(?:{STRING.pattern}|\w+(?:\.\w+)?),")
_STEP = "    "


def bracketed(head: str, items: Sequence[str], tail: str, depth: int) -> str:
    """On one line, or else with one item a line. The caller indents the first."""
    indent = _STEP * depth
    line = f"{indent}{head}{', '.join(items)}{tail}"
    if _fits(line):
        return line.lstrip()
    lines = [
        indent + head,
        *(f"{indent}{_STEP}{item}," for item in items),
        indent + tail,
    ]
    if items and all(_fits(each) or _WHOLE.fullmatch(each) for each in lines):
        return "\n".join(lines).lstrip()
    return _by_black("\n".join(lines), depth)


def _fits(line: str) -> bool:
    return len(line) <= WIDTH and line.isascii()  # Wide letters take two columns.


@lru_cache(maxsize=1 << 12)
def _by_black(statement: str, depth: int) -> str:
    import black

    nest = "".join(f"{_STEP * level}class _:\n" for level in range(depth))
    body = " pass" * statement.endswith(":")
    lines = black.format_str(nest + statement + body, mode=black.Mode()).splitlines()
    return "\n".join(lines[depth : -1 if body else None]).strip()
