"""Which integers may be too large for a JavaScript number."""

from ... import ir

_LARGEST_SAFE = 2**53 - 1
_BOUNDS = ("minimum", "exclusive_minimum", "maximum", "exclusive_maximum")


def is_unsafe(data: object) -> bool:
    """Whether it is an integer that a number would round."""
    return type(data) is int and abs(data) > _LARGEST_SAFE


def is_wide(type_: ir.Type) -> bool:
    """Whether it is an integer whose format or bounds say that it may be so large."""
    if not (isinstance(type_, ir.Constrained) and type_.base == ir.INTEGER):
        return False
    given = type_.constraints
    bounds = (abs(given[name]) for name in _BOUNDS if name in given)
    is_64_bit = given.get("format") in ("int64", "uint64")
    return is_64_bit or max(bounds, default=0) > _LARGEST_SAFE


def has_bigints(schema: ir.Schema) -> bool:
    """Whether a rule or a function may meet one."""
    types = [t for each in schema.definitions.values() for t in ir.types_in(each)]
    types += (t for function in schema.functions.values() for t in function.types())
    constants = (constant.value.data for constant in schema.constants.values())
    return any(map(is_wide, ir.walk(*types))) or any(map(is_unsafe, constants))


def as_numbers(schema: ir.Schema, type_: ir.Type) -> str | None:
    """The annotation of an integer or of a list of them, were none a bigint."""
    match schema.alternatives(type_):
        case (ir.INTEGER,):
            return "number"
        case (ir.ListOf(item),) if schema.alternatives(item) == (ir.INTEGER,):
            return "number[]"
    return None
