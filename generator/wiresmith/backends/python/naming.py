"""What the schema's names are called in the generated package."""

import builtins
import hashlib
import keyword

from ... import ir
from ...support import names

# What every package exports.
PUBLIC = frozenset({"ABSENT", "Absent", "Codec", "Problem", "ValidationError"})
KEY_MAPS = ("PYTHON_NAMES", "WIRE_KEYS")

# mypy takes a mention of one of these for the built-in until it has seen the definition.
BUILTINS = frozenset({*dir(builtins), "PythonFinalizationError", "WindowsError"})

_RESERVED = frozenset({*PUBLIC, *KEY_MAPS, *keyword.kwlist})
_PRIVATE_LENGTH = 44


def exported(schema: ir.Schema, name: str) -> str:
    """The name of a type, a list or a constant: with `_` after a reserved one."""
    is_late = name in BUILTINS and isinstance(schema.definitions.get(name), ir.Alias)
    if name not in _RESERVED and not is_late:
        return name
    name += "_"
    while name in schema.definitions or name in schema.constants:
        name += "_"
    return name


def codec_name(schema: ir.Schema, name: str) -> str:
    return exported(schema, name) if keyword.iskeyword(name) else name


def private(name: str) -> str:
    """A type's name inside the private modules: short enough to keep lines whole."""
    if len(name) > _PRIVATE_LENGTH or keyword.iskeyword(name):
        return f"{name[: _PRIVATE_LENGTH - 9]}_{_digest(name)}"
    return name


def unnamed(type_: ir.Type) -> str:
    """A name for a type that has none. It depends on that type alone."""
    spelling = ir.spell(type_)
    words = "_".join(names.words(spelling[:_PRIVATE_LENGTH]))
    return f"{words[: _PRIVATE_LENGTH - 10].rstrip('_').lower()}_{_digest(spelling)}"


def _digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=4).hexdigest()
