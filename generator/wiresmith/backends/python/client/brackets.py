"""Signatures and calls, with one item a line where that spares `tidy` the work."""

import re
from collections.abc import Sequence

from ..layout import tidy
from ..text import STRING, WIDTH

# What black cannot break, however long it is.
_WHOLE = re.compile(rf" *(?:{STRING.pattern}|\w+(?:\.\w+)?),")
_STEP = "    "


def bracketed(head: str, items: Sequence[str], tail: str, depth: int) -> str:
    """On one line, or else with one item a line. The caller indents the first."""
    indent = _STEP * depth
    line = f"{indent}{head}{', '.join(items)}{tail}"
    if len(line) <= WIDTH:
        return line.lstrip()
    lines = [
        indent + head,
        *(f"{indent}{_STEP}{item}," for item in items),
        indent + tail,
    ]
    if items and all(len(each) <= WIDTH or _WHOLE.fullmatch(each) for each in lines):
        return "\n".join(lines).lstrip()
    # From one line black cannot tell that this Python allows a comma after keywords.
    comma = "," * ("*" in items)
    return tidy(f"{indent}{head}{', '.join(items)}{comma}{tail}").lstrip()
