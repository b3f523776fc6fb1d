"""Comparing the parameters of a request, or the headers of a response or of a part."""

from collections.abc import Hashable, Sequence

from ..... import ir
from .....ir.media import essence
from .....ir.messages import Parameter
from .....ir.services import PLACEHOLDER, Method
from .....support.diagnostics import quote
from .....support.names import snake_case
from ...facts import Context
from ...wording import default_change, replacement, spelled
from ..differ import has_other_default
from ..members import Member, split_members
from ..pairing import take_pairs
from ..renames import is_alike, take_likely_renames
from . import styles
from .objects import unfold_objects
from .operations import MessagePair
from .security import is_filled_by_credentials
from .signatures import argument_of

_SCALARS = {"string", "number", "boolean"}


def compare_parameters(
    pair: MessagePair, old: Sequence[Parameter], new: Sequence[Parameter]
) -> None:
    lost, gained = list(old), list(new)
    _compare_namesakes(pair, lost, gained)
    if unfold_objects(pair, lost, gained):
        pair = pair._replace(where=pair.where.on_the_wire())
        _compare_namesakes(pair, lost, gained)
    renamed = take_pairs(lost, gained, lambda p: p.key, lambda p: p.renamed_from)
    renamed += take_pairs(lost, gained, lambda p: p.key)
    renamed += take_pairs(lost, gained, lambda p: snake_case(p.key) or None)
    for before, after in renamed:
        _note_rename(pair, before, after, "takes", is_sure=True)
    for before, after in take_likely_renames(pair.differ, lost, gained):
        _note_rename(pair, before, after, "seems to take", is_alike(before, after))
    for parameter in lost:
        _note_removal(pair, parameter)
    for parameter in gained:
        _note_addition(pair, parameter)


def _compare_namesakes(
    pair: MessagePair, lost: list[Parameter], gained: list[Parameter]
) -> None:
    old, new = pair.old.method, pair.new.method
    for before, after in take_pairs(
        lost, gained, lambda p: _address(old, p), lambda p: _address(new, p)
    ):
        _compare_parameter(pair, before, after, _where(pair, before, after))


def _address(method: Method, parameter: Parameter) -> Hashable:
    """What the receiver finds it by."""
    placeholders = PLACEHOLDER.findall(method.path)
    if parameter.place == "path" and parameter.key in placeholders:
        return placeholders.index(parameter.key)
    if parameter.place == "querystring":
        return parameter.place
    is_header = parameter.place == "header"
    return parameter.place, parameter.key.lower() if is_header else parameter.key


def _where(pair: MessagePair, old: Parameter | None, new: Parameter | None) -> Context:
    named = new or old
    assert named
    # OpenAPI leaves it open how the values inside a deep object are typed.
    is_text = not any(p and (p.media or p.style.name == "deep") for p in (old, new))
    # A request to a route that has moved shows nothing about the path's parameters.
    shown = None if named.place == "path" and pair.where.cause else (old, new)
    return pair.part(f".{named.key}", new, is_text=is_text, shown=shown)


def _note_rename(
    pair: MessagePair, old: Parameter, new: Parameter, verb: str, is_sure: bool
) -> None:
    message = f"{verb} the place of {quote(old.key)} in the {old.place}"
    if old.place != new.place:
        message = f"in the {new.place} {message}"
    where = _where(pair, old, new).because("parameter_renamed", message, new.place)
    also = ["input_moved"]
    if old.optional:
        also.append("output_moved" if is_sure else "output_dropped")
    needed = pair.by_role(old, new)[1]
    problem = f"nothing, and looks for the {_named(needed)}"
    if not needed.optional:
        also.append("input_optional" if needed is old else "input_required")
        problem = _missing(needed)
    pair.differ.note("parameter_renamed", where, "", also=tuple(also), problem=problem)
    _compare_parameter(pair, old, new, where)


def _note_removal(pair: MessagePair, old: Parameter) -> None:
    also = []
    if not is_filled_by_credentials(pair.differ.new, pair.new, old):
        also = ["input_dropped", "output_dropped" if old.optional else "input_optional"]
    pair.differ.note(
        "parameter_removed",
        _where(pair, old, None),
        f"is removed from the {old.place}",
        subject=old.place,
        also=tuple(also),
        problem=_missing(old),
        before=old,
    )


def _note_addition(pair: MessagePair, new: Parameter) -> None:
    also = ["signature_changed"] if new.required else []
    if not (new.optional or is_filled_by_credentials(pair.differ.old, pair.old, new)):
        also.append("input_required")
    need = "optional" if new.optional else "required"
    pair.differ.note(
        "parameter_added",
        _where(pair, None, new),
        f"is new in the {new.place}, and {need}: {spelled(new.type)}",
        subject=new.place,
        also=tuple(also),
        problem=_missing(new),
        after=new,
    )


def _compare_parameter(
    pair: MessagePair, old: Parameter, new: Parameter, where: Context
) -> None:
    differ = pair.differ
    _compare_values(pair, old, new, where)
    if old == new:
        return
    differ.compare_rest(old, new, where)
    _compare_writing(pair, old, new, where)
    # A required argument is given by position, and any other by name.
    shifts = ("signature_changed",) if old.required != new.required else ()
    if old.optional != new.optional:
        kind = "input_optional" if new.optional else "input_required"
        message = "may now be left out" if new.optional else "is now required"
        left_out = where._replace(node=pair.part(shown=(None, None)).node)
        differ.note(kind, left_out, message, also=shifts, problem=_missing(new))
    if has_other_default(old, new):
        differ.note(
            "default_changed",
            where,
            default_change(old.default, new.default),
            outcome=str(new.default),
            also=shifts if old.optional == new.optional else (),
        )
    if where.in_code and (was := argument_of(old)) != (now := argument_of(new)):
        message = f"is the argument {now}, in place of {was}"
        differ.note("signature_changed", where, message, outcome=now)


def _compare_values(
    pair: MessagePair, old: Parameter, new: Parameter, where: Context
) -> None:
    """`a=1` is both a scalar and a list of one, unless a separator can be in the text."""
    types = [old.type, new.type]
    schemas = pair.differ.old, pair.differ.new
    if _leaves_null_out(pair, old, new):
        is_gained = pair.differ.new.nullable(new.type)
        message = f"can {'now' if is_gained else 'no longer'} be null"
        edit = where.because("null_added" if is_gained else "null_removed", message)
        pair.differ.note("encoding_extended", edit, "")
        types = list(map(_without_null, schemas, types))
    kinds = [schema.kinds(type_) - {"null"} for schema, type_ in zip(schemas, types)]
    for scalar, list_ in ((0, 1), (1, 0)):
        style = (old, new)[list_].style
        is_repeated = style.name == "form" and style.explode
        is_plain = is_repeated or (
            style.name != "deep" and "string" not in kinds[scalar]
        )
        is_text = not (old.media or new.media)
        if (
            kinds[list_] == {"array"}
            and kinds[scalar] <= _SCALARS
            and is_plain
            and is_text
        ):
            message, outcome = replacement((old.type, new.type)), ir.spell(new.type)
            where = where.because("type_changed", message, outcome)
            pair.differ.note("model_changed", where, "")
            types = list(map(_without_null, schemas, types))
            one = {"min_items": 1, "max_items": 1, "unique_items": True}
            types[scalar] = ir.constrain(ir.ListOf(types[scalar]), one)
    pair.compare_types(types[0], types[1], where)


def _leaves_null_out(pair: MessagePair, old: Parameter, new: Parameter) -> bool:
    """Whether null comes or goes in a query that may lack the key, as null is written."""
    return (
        old.place == new.place == "query"
        and not (old.media or new.media)
        and pair.by_role(old, new)[1].optional
        and ir.ANY not in (old.type, new.type)
        and pair.differ.old.nullable(old.type) != pair.differ.new.nullable(new.type)
    )


def _without_null(schema: ir.Schema, type_: ir.Type) -> ir.Type:
    members = split_members(schema, [Member(type_)], lambda _: schema.nullable(type_))
    return ir.union(member.type for member in members if not member.is_null)


def _compare_writing(
    pair: MessagePair, old: Parameter, new: Parameter, where: Context
) -> None:
    differ = pair.differ
    kinds = differ.old.kinds(old.type) & differ.new.kinds(new.type)
    differ.compare_rest(old.style, new.style, where)
    was, now = (
        essence(each.media) if each.media else styles.on_the_wire(each.style, kinds)
        for each in (old, new)
    )
    received = pair.by_role(old, new)[1]
    if was != now and old.place == new.place:
        differ.note(
            "encoding_changed",
            where,
            f"is written as {_writing(new)}, in place of {_writing(old)}",
            subject="style",
            outcome=_writing(new),
            problem=f"the {_named(received)} must be written as {_writing(received)}",
        )
    for what, before, after in (
        ("reserved characters", old.style.allow_reserved, new.style.allow_reserved),
        ("an empty value", old.allow_empty, new.allow_empty),
    ):
        if before != after:
            kind = "encoding_widened" if after else "encoding_narrowed"
            message = f"{'now' if after else 'no longer'} allows {what}"
            differ.note(kind, where, message, subject=what.split()[-2])


def _writing(parameter: Parameter) -> str:
    return parameter.media or styles.described(parameter.style)


def _named(parameter: Parameter) -> str:
    is_noun = parameter.place in ("header", "cookie")
    noun = parameter.place if is_noun else f"{parameter.place} parameter"
    return f"{noun} {quote(parameter.key)}"


def _missing(parameter: Parameter) -> str:
    return f"the {_named(parameter)} is missing"
