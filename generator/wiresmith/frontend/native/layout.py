"""Plain data as YAML text that versions 1.1 and 1.2 both read back unchanged."""

import re
from collections.abc import Iterator
from typing import Any

from ...support.diagnostics import fault

WIDTH = 88

_LONGEST_KEY = 500  # YAML looks no further than 1,024 characters for a key's colon.
_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
# Whatever might be a number, a date or an indicator starts with some other character.
_PLAIN = re.compile(r"(?:[^\W\d]|[$/(])(?:[^:#]|:(?! |$)|(?<! )#)*(?<! )")
_PLAIN_IN_FLOW = re.compile(r"[^\[\]{},:?]*")
_ESCAPES = {"\n": r"\n", "\t": r"\t", '"': r"\"", "\\": r"\\"}


def stated(**entries: Any) -> dict[str, Any]:
    """The entries worth writing: those that are not empty or false."""
    return {key: value for key, value in entries.items() if value}


def lay_out(document: dict[str, Any], spaced: int = 0) -> str:
    """`spaced` is the number of levels whose long entries a blank line sets apart."""
    return "".join(f"{line}\n" for line in _mapping(document, "", spaced))


def _mapping(mapping: dict[str, Any], indent: str, spaced: int = 0) -> Iterator[str]:
    was_long = None
    for key, value in mapping.items():
        spelled = _scalar(key)
        lines = [f"{indent}? {spelled}"] if len(spelled) > _LONGEST_KEY else []
        head = f"{indent}:" if lines else f"{indent}{spelled}:"
        lines += _entry(head, value, f"{indent}  ", spaced - 1)
        if spaced > 0 and was_long is not None and (was_long or lines[1:]):
            yield ""
        was_long = bool(lines[1:])
        yield from lines


def _entry(head: str, value: Any, indent: str, spaced: int = 0) -> list[str]:
    if type(value) is dict and value:
        return [head, *_mapping(value, indent, spaced)]
    if type(value) is list:
        if not any(type(item) in (dict, list) for item in value):
            line = f"{head} [{', '.join(_scalar(item, True) for item in value)}]"
            if len(line) <= WIDTH or not value:
                return [line]
        return [head, *(line for item in value for line in _item(item, indent))]
    if type(value) is str and _is_block(value):
        return [f"{head} |-", *(line and indent + line for line in value.split("\n"))]
    return [f"{head} {_scalar(value)}"]


def _item(item: Any, indent: str) -> list[str]:
    head, *lines = _entry(f"{indent}-", item, f"{indent}  ")
    if type(item) is dict and item:
        return [f"{head} {lines[0].lstrip(' ')}", *lines[1:]]
    return [head, *lines]


def _is_block(text: str) -> bool:
    return (
        "\n" in text
        and text == text.strip()
        and " \n" not in text  # An editor would trim it.
        and text.replace("\n", "").isprintable()
    )


def _scalar(value: Any, in_flow: bool = False) -> str:
    if type(value) is float:
        return re.sub(r"^(-?\d+)e", r"\1.0e", repr(value))
    if type(value) is not str:
        return "null" if value is None else str(value).lower()
    if not value.isprintable():
        return f'"{"".join(map(_escape, value))}"'
    if (
        _PLAIN.fullmatch(value)
        and value.lower() not in _WORDS
        and (not in_flow or _PLAIN_IN_FLOW.fullmatch(value))
    ):
        return value
    if '"' in value or "\\" in value:
        return "'" + value.replace("'", "''") + "'"
    return f'"{value}"'


def _escape(char: str) -> str:
    if char in _ESCAPES or char.isprintable():
        return _ESCAPES.get(char, char)
    if "\ud800" <= char <= "\udfff":
        raise fault(f"YAML cannot hold the lone surrogate {char!a} in this schema")
    return ascii(char)[1:-1]
