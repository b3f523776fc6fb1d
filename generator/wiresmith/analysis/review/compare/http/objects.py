"""Objects that are written as several parameters, such as an exploded one in a query."""

from ..... import ir
from .....ir.media import FORM_MEDIA, essence
from .....ir.messages import FORM, Parameter
from .operations import MessagePair


def unfold_objects(
    pair: MessagePair, lost: list[Parameter], gained: list[Parameter]
) -> bool:
    """Put its fields in the place of an object whose own name is not on the wire.

    That is done only if the other side has one of those keys. Tells whether any was.
    """
    differ = pair.differ
    sides = [
        [(each, _fields_of(schema, each, is_sent)) for each in side]
        for schema, side, is_sent in (
            (differ.old, lost, pair.party == "writers"),
            (differ.new, gained, pair.party == "readers"),
        )
    ]
    keys = [
        {(p.place, p.key) for each, fields in side for p in fields or [each]}
        for side in sides
    ]
    is_unfolded = False
    for own, side, others in zip((lost, gained), sides, reversed(keys)):
        for each, fields in side:
            if any((field.place, field.key) in others for field in fields):
                own.remove(each)
                own += fields
                verb = "no longer takes" if own is lost else "now takes"
                message = f"{verb} {', '.join(f.key for f in fields)} as one object"
                differ.note(
                    "signature_changed", pair.part(f".{each.key}", each), message
                )
                is_unfolded = True
    return is_unfolded


def _fields_of(schema: ir.Schema, whole: Parameter, is_sent: bool) -> list[Parameter]:
    """An object as the parameters that it is written as, if it is just those."""
    record = schema.record(whole.type)
    is_deep = whole.style.name == "deep"
    if whole.place == "querystring":
        is_spread = essence(whole.media or FORM_MEDIA) == FORM_MEDIA
    else:
        is_form = whole.style.name == "form" and whole.style.explode
        is_spread = not whole.media and (is_deep or is_form)
    if not (record and is_spread) or record.constraints or record.rules:
        return []
    return [
        Parameter(
            f"{whole.key}[{field.key}]" if is_deep else field.key,
            field.type,
            "query" if whole.place == "querystring" else whole.place,
            whole.style if is_deep else FORM,
            optional=not field.required or (is_sent and whole.optional),
            default=field.default,
            doc=field.doc,
            deprecated=field.deprecated,
            at=field.at,
        )
        for field in record.fields
    ]
