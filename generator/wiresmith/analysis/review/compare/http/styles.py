"""How much of a style shows on the wire. `a=1` is the same whether exploded or not."""

from collections.abc import Collection, Hashable

from .....ir.messages import Style


def on_the_wire(style: Style, kinds: Collection[str]) -> Hashable:
    """It is equal for two styles that write all values of these kinds alike."""
    prefix = style.name if style.name in ("label", "matrix") else ""
    is_escaped = style.name != "cookie" or set(kinds) <= {"number", "boolean", "null"}
    items = entries = None
    if "array" in kinds:
        is_commas = style.name == "simple"
        items = style.name, style.explode and not is_commas
    if "object" in kinds:
        entries = style.name, style.explode
    return prefix, is_escaped, items, entries


def described(style: Style) -> str:
    return f"exploded {style.name}" if style.explode else style.name
