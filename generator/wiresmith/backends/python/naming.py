"""What the schema's names are called in the generated package."""

import builtins
import keyword
import re

from ... import ir
from ...support import digests, names

# What every package exports.
PUBLIC = frozenset({"ABSENT", "Absent", "Codec", "Problem", "ValidationError"})
KEY_MAPS = ("PYTHON_NAMES", "WIRE_KEYS")

# mypy takes a mention of one of these for the built-in until it has seen the definition.
BUILTINS = frozenset({*dir(builtins), "PythonFinalizationError", "WindowsError"})

_RESERVED = frozenset({*PUBLIC, *KEY_MAPS, *keyword.kwlist})
_PRIVATE_LENGTH = 44
_RULE_LENGTH = 64


def exported(schema: ir.Schema, name: str) -> str:
    """The name of a type, a list or a constant: with `_` after a reserved one."""
    is_builtin = name in BUILTINS and isinstance(schema.definitions.get(name), ir.Alias)
    if name not in _RESERVED and not is_builtin:
        return name
    return names.Namespace([name, *schema.definitions, *schema.constants]).claim(name)


def codec_name(schema: ir.Schema, name: str) -> str:
    return exported(schema, name) if keyword.iskeyword(name) else name


def private(name: str) -> str:
    """A type's name inside a function's: short enough to keep lines whole."""
    if len(name) > _PRIVATE_LENGTH:
        return f"{name[: _PRIVATE_LENGTH - 9]}_{digest(name)}"
    return name


def unnamed(type_: ir.Type) -> str:
    """A name for a type that has none. It depends on that type alone."""
    spelling = ir.spell(type_)
    words = "_".join(names.words(spelling[:_PRIVATE_LENGTH]))
    return f"{words[: _PRIVATE_LENGTH - 10].rstrip('_').lower()}_{digest(spelling)}"


def rule_function(record: str, rule: str) -> str:
    """`Order_total_is_the_sum`, with a digest where that would be unclear or long."""
    name = f"{record}_{rule}"
    plain = re.sub(r"\W", "_", name, flags=re.ASCII)
    if plain == name and "_" not in record and len(name) <= _RULE_LENGTH:
        return name
    return f"_{plain[: _RULE_LENGTH - 10]}_{digest(ascii((record, rule)))}"


def digest(text: str) -> str:
    return digests.digest(text, 8)
