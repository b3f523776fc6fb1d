"""A type as the expression that reads back to it."""

import json
import keyword
import re
from collections.abc import Iterable
from typing import Any, assert_never

from .constraints import KEYWORDS, Constraints, Takes, plain_argument
from .types import (
    STRING,
    Constrained,
    ListOf,
    Literal,
    MapOf,
    Param,
    Ref,
    Scalar,
    TupleOf,
    Type,
    Union,
)


def spell(type_: Type) -> str:
    match type_:
        case Scalar() | Param():
            return type_.name
        case Literal():
            return f"Literal[{', '.join(spell_value(v.data) for v in type_.values)}]"
        case Ref():
            return f"{type_.name}[{_all(type_.args)}]" if type_.args else type_.name
        case ListOf():
            return f"list[{spell(type_.item)}]"
        case MapOf():
            key = "" if type_.key == STRING else f"{spell(type_.key)}, "
            return f"map[{key}{spell(type_.value)}]"
        case TupleOf():
            return f"tuple[{_all(type_.items) or '()'}]"
        case Union(members, None, False):
            return " | ".join(map(spell, members))
        case Union(members, None, True):
            return f"one_of[{_all(members)}]"
        case Union(members, tag, exclusive):
            return _call(Union(members, None, exclusive), f"tag={spell_value(tag)}")
        case Constrained():
            return _call(type_.base, spell_constraints(type_.constraints))
    assert_never(type_)


def spell_constraints(constraints: Constraints) -> str:
    return ", ".join(
        f"{_parameter(name)}={spell_argument(name, argument)}"
        for name, argument in constraints.items()
    )


def _parameter(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def spell_argument(name: str, argument: Any) -> str:
    match KEYWORDS[name].takes:
        case Takes.TYPE:
            return spell(argument)
        case Takes.TYPES:
            return f"[{_all(argument)}]"
        case Takes.TYPE_BY_KEY:
            entries = (f"{spell_value(key)}: {spell(type_)}" for key, type_ in argument)
            return f"{{{', '.join(entries)}}}"
        case Takes.PATTERN if _reads_raw(argument):
            return f'r"{argument}"'
        case _:
            return spell_value(plain_argument(name, argument))


def spell_value(data: Any) -> str:
    """JSON that Python's parser reads to the same value."""
    text = json.dumps(data, ensure_ascii=False)
    # The reader takes \b in a pattern for a word boundary that lacks its r"".
    text = re.sub(r"\\.", lambda e: r"\x08" if e[0] == r"\b" else e[0], text)
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _reads_raw(text: str) -> bool:
    return (
        "\\" in text[:-1]
        and text[-1] != "\\"
        and '"' not in text
        and text.isprintable()
    )


def _call(base: Type, arguments: str) -> str:
    is_bare_union = isinstance(base, Union) and not (base.exclusive or base.tag)
    return (
        f"({spell(base)})({arguments})"
        if is_bare_union
        else f"{spell(base)}({arguments})"
    )


def _all(types: Iterable[Type]) -> str:
    return ", ".join(map(spell, types))
