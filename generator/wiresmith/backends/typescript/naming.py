"""What the schema's names are called in the generated package."""

from ... import ir
from ...support import names

# What every package exports.
PUBLIC = frozenset(
    {"Codec", "ParseOptions", "Problem", "ValidateOptions", "ValidationError"}
)

_KEYWORDS = """
    arguments await break case catch class const continue debugger default delete do
    else enum eval export extends false finally for function if implements import in
    instanceof interface let new null package private protected public return static
    super switch this throw true try typeof undefined var void while with yield
"""
# The modules that generated code imports; what CommonJS binds; and `then`, which as an
# export would make `await import(...)` take the package for a promise.
_TAKEN = "builtins codecs functions models rt rules shapes exports require then"
_RESERVED = frozenset(f"{_KEYWORDS} {_TAKEN}".split())


def exported(schema: ir.Schema, name: str) -> str:
    """The name of a type, a list or a constant: with `_` after a reserved one."""
    if name not in PUBLIC:
        return name
    taken = [*PUBLIC, *schema.definitions, *schema.constants]
    return names.Namespace(taken).claim(name)


def identifier(name: str) -> str:
    """A function or a parameter in camelCase, with `_` after a reserved word."""
    name = names.camel_case(name)
    if not name[:1].isalpha():
        return f"_{name}"
    return f"{name}_" if name in _RESERVED else name


def guard_name(name: str) -> str:
    return f"is{name}"


def rule_name(record: ir.Record, rule: ir.Rule) -> str:
    # No name in a schema holds a dollar sign, so no two pairs give one name.
    return f"{record.name}${rule.name}"


def parameters(definition: ir.Definition, used: set[str]) -> list[str]:
    """A generic's parameters, marked where the compiler would call them unused."""
    return [name if name in used else f"_{name}" for name in definition.params]
