"""Schema text as TypeScript source, where it must stay text."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from ... import ir
from ...support.regex import to_javascript
from ..emit.code import Verbatim, code, listed
from .integers import is_unsafe

WIDTH = 100

# Every object answers to these, so only a test for an own key tells if they were sent.
INHERITED = frozenset(
    {"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"}
    | {"toLocaleString", "toString", "valueOf", "__proto__"}
    | {"__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"}
)

_quote = json.JSONEncoder(ensure_ascii=False).encode

_IDENTIFIER = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
# What would end a comment, or be read as a tag or as a directive to a tool.
_ACTIVE = re.compile(r"(?<=\*)(?=/)|(?<![^\s*/{])(?=@)|(?=[@#]__)")


def literal(data: Any) -> str:
    """A JSON value as an expression."""
    if type(data) is str:
        return _printable(_quote(data))
    if isinstance(data, list | tuple):
        return array(map(literal, data))
    if type(data) is dict:
        return object_of((name, literal(item)) for name, item in data.items())
    # A program that targets ES2019 or less can have no literal such as 1n, and a
    # schema may have a type called BigInt.
    return f'globalThis.BigInt("{data}")' if is_unsafe(data) else json.dumps(data)


def array(items: Iterable[str]) -> str:
    return code("[", listed(items), "]")


def angled(params: Sequence[str]) -> str:
    return f"<{', '.join(params)}>" if params else ""


def object_of(entries: Iterable[tuple[str, str]]) -> str:
    # Unless it is computed, this key would set the object's prototype.
    items = (
        code('["__proto__"]' if name == "__proto__" else key(name), ": ", value)
        for name, value in entries
    )
    return code("{", listed(items, pad=" "), "}")


def key(name: str) -> str:
    """The name of a property, where one is declared."""
    return name if _IDENTIFIER.fullmatch(name) else literal(name)


def access(owner: str, name: str) -> str:
    is_bare = _IDENTIFIER.fullmatch(name)
    return f"{owner}.{name}" if is_bare else f"{owner}[{literal(name)}]"


def regex(pattern: str) -> str:
    return "/{}/{}".format(*to_javascript(pattern))


def comment(thing: ir.Declared, indent: int = 0, tags: Iterable[str] = ()) -> str:
    """The doc comment of a type, a field or a constant; empty if it has nothing to say."""
    if thing.deprecated is not None:
        tags = [*tags, f"deprecated {thing.deprecated}"]
    return doc_block(thing.doc, indent, tags)


def doc_block(text: str, indent: int = 0, tags: Iterable[str] = ()) -> str:
    """Tags are given without their `@`."""
    room = WIDTH - indent - len("/**  */")
    lines = _lines(text, room)
    for tag in tags:
        first, *others = _lines(tag, room - 1)
        lines += [f"@{first}", *others]
    if len(lines) > 1:
        lines = ["/**", *(f" * {line}".rstrip() for line in lines), " */"]
    else:
        lines = [f"/** {line} */" for line in lines]
    return Verbatim("\n".join(" " * indent + line for line in lines))


def _lines(text: str, room: int) -> list[str]:
    lines: list[str] = []
    for line in text.expandtabs(4).strip().splitlines():
        safe = _ACTIVE.sub(r"\\", _printable(line.rstrip()))
        if len(safe) <= room:
            lines.append(safe)
        else:
            lines += textwrap.wrap(
                safe, room, break_long_words=False, break_on_hyphens=False
            )
    return lines


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text).replace(
        "\x7f", r"\u007f"
    )
