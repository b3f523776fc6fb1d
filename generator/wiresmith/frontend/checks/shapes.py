"""Constraints, keys and tags must suit the types that they are put on."""

from collections.abc import Iterator

from ... import ir
from ...ir import KEYWORDS, Schema, Type
from ...ir.dispatch import members_of, tags_of
from ...support import regex
from ...support.diagnostics import Diagnostic, Position, quote, suggest

Faults = Iterator[Diagnostic]


def check_shapes(schema: Schema) -> Faults:
    for record in schema.records:
        if record.params and schema.flatten(record).typed_dict:
            yield Diagnostic("Python 3.10 has no generic TypedDict", record.at)
        if record.states_any_extra and schema.flatten(record).extra != ir.ANY:
            message = "extra cannot undo what a record inherits"
            yield Diagnostic(message, record.at, "leave it out")
    for type_, at in written_types(schema):
        if isinstance(type_, ir.Constrained):
            yield from _constraints(schema, type_.base, type_.constraints, at)
        elif isinstance(type_, ir.MapOf):
            yield from _map_key(schema, type_.key, at)
        elif isinstance(type_, ir.Union) and type_.tag is not None:
            yield from _tag(schema, type_, type_.tag, at)


def written_types(schema: Schema) -> Iterator[tuple[Type, Position | None]]:
    """Each part of each type expression, with its place or that of what holds it."""
    written: list[tuple[Type, Position | None]] = []
    for record in schema.records:
        written += ((field.type, field.at) for field in record.fields)
        itself = ir.ref_to(record)
        others = [
            ir.constrain(itself, record.constraints),
            record.extra,
            record.extends,
        ]
        written += ((type_, record.at) for type_ in others if type_)
    written += ((alias.type, alias.at) for alias in schema.aliases)
    for function in schema.functions.values():
        written += ((type_, function.at) for type_ in function.types())
    for service in schema.services.values():
        written += ((type_, service.at) for type_ in service.types())
    for webhook in schema.webhooks.values():
        written += ((type_, webhook.at) for type_ in webhook.types())
    for outer, at in written:
        for type_ in ir.walk(outer):
            yield type_, (type_.at or at) if isinstance(type_, ir.Constrained) else at


def _constraints(
    schema: Schema, base: Type, constraints: ir.Constraints, at: Position | None
) -> Faults:
    for name in constraints:
        kind, needs = KEYWORDS[name].kind, KEYWORDS[name].needs
        if kind and kind not in schema.kinds(base):
            message = f"{name} is for {kind}s, and {ir.spell(base)} is never one"
            yield Diagnostic(message, at, _counterpart(name, schema.kinds(base)))
        if needs and needs not in constraints:
            yield Diagnostic(f"{name} means nothing without {needs}", at)
    written = [constraints["pattern"]] if "pattern" in constraints else []
    for pattern in written + [p for p, _ in constraints.get("pattern_properties", ())]:
        try:
            regex.to_python(pattern)
        except regex.PatternError as error:
            yield Diagnostic(f"faulty pattern {quote(pattern)}: {error}", at)


def _counterpart(name: str, kinds: frozenset[ir.JsonKind]) -> str:
    """One bound on a size is often taken for another: min_length for min_items."""
    sizes = (n for n, k in KEYWORDS.items() if k.kind in kinds and n[:4] == name[:4])
    return next((f"did you mean {quote(size)}?" for size in sizes), "")


def _map_key(schema: Schema, key: Type, at: Position | None) -> Faults:
    for shape in schema.alternatives(key):
        is_native = isinstance(shape, ir.Scalar) and shape.name in ir.NATIVE_SCALARS
        if shape != ir.ANY and (is_native or schema.kinds(shape) - {"string"}):
            message = f"a map's keys are strings or a vocabulary, not {ir.spell(shape)}"
            yield Diagnostic(message, at)


def _tag(schema: Schema, union: ir.Union, tag: str, at: Position | None) -> Faults:
    for member in members_of(schema, union):
        if "object" not in schema.kinds(member) or member == ir.ANY:
            continue
        if tag not in (tags := tags_of(schema, member)):
            message = (
                f"{ir.spell(member)} has no tag {quote(tag)}:"
                " a field that is a Literal, a vocabulary or a boolean"
            )
            where = member.at if isinstance(member, ir.Ref) else None
            yield Diagnostic(message, where or at, suggest(tag, tags))
