"""Comparing what a method takes: its parameters and its body."""

from collections.abc import Callable, Hashable

from ..... import ir
from .....ir.media import essence
from .....ir.messages import FORM, Body, Parameter, Response
from .....ir.services import PLACEHOLDER, Method
from .....plan import calls
from .....support.diagnostics import quote
from ...facts import Context, Node
from ...wording import default_change, replacement, spelled
from ..differ import Differ
from ..pairing import take_pairs
from .signatures import argument_of

_MODELS = {"json", "form"}


def compare_parameters(
    differ: Differ, old: Method, new: Method, context_of: Callable[[Parameter], Context]
) -> None:
    lost, gained = list(old.parameters), list(new.parameters)
    pairs = take_pairs(
        lost, gained, lambda p: _address(old, p), lambda p: _address(new, p)
    )
    for before, after in pairs:
        _compare_parameter(differ, before, after, context_of(after))
    moved = take_pairs(lost, gained, lambda p: p.key, lambda p: p.renamed_from)
    for before, after in moved + take_pairs(lost, gained, lambda p: p.key):
        message = f"takes the place of {quote(before.key)} in the {before.place}"
        if before.place != after.place:
            message = f"in the {after.place} {message}"
        where = context_of(after).because("parameter_renamed", message)
        # An old client does not send it.
        differ.note(
            "parameter_renamed" if after.optional else "input_required", where, ""
        )
        _compare_parameter(differ, before, after, where)
    for parameter in lost:
        where = context_of(
            Parameter(parameter.key, parameter.type, parameter.place, FORM)
        )
        message = f"is removed from the {parameter.place}"
        differ.note("parameter_removed", where, message, subject=parameter.place)
    for parameter in gained:
        need = "optional" if parameter.optional else "required"
        differ.note(
            "parameter_added",
            context_of(parameter),
            f"is new in the {parameter.place}, and {need}: {spelled(parameter.type)}",
            subject=parameter.place,
            also=("input_required",) * (not parameter.optional)
            + ("signature_changed",) * parameter.required,
        )


def compare_bodies(
    differ: Differ, old: Body | None, new: Body | None, where: Context
) -> None:
    if old and new:
        compare_payloads(differ, old.type, new.type, where)
        compare_media(differ, old, new, where)
        _compare_sending(differ, old, new, where, old.optional and not new.optional)
    elif new:
        need = "optional" if new.optional else "required"
        message = f"is new and {need}: {spelled(new.type)}"
        also = () if new.optional else ("input_required", "signature_changed")
        differ.note("parameter_added", where, message, also=also)
    elif old:
        differ.note("parameter_removed", where, "is removed")


def compare_media(
    differ: Differ, old: Body | Response, new: Body | Response, where: Context
) -> None:
    if len({essence(each.media) for each in (old, new)}) > 1:
        # A model, a string and bytes are three things to a program.
        encodings = {calls.encoding_of(each) for each in (old, new)}
        also = ("signature_changed",) * (len(encodings) > 1 and encodings != _MODELS)
        message = f"is {new.media}, in place of {old.media}"
        differ.note("encoding_changed", where, message, also=also)


def compare_payloads(
    differ: Differ, old: ir.Type, new: ir.Type, where: Context
) -> None:
    node = Node((old, new), messages=where.node.messages)
    differ.compare(old, new, where._replace(node=node))


def _address(method: Method, parameter: Parameter) -> Hashable:
    placeholders = PLACEHOLDER.findall(method.path)
    if parameter.place == "path" and parameter.key in placeholders:
        return placeholders.index(parameter.key)
    is_header = parameter.place == "header"
    return parameter.place, parameter.key.lower() if is_header else parameter.key


def _compare_parameter(
    differ: Differ, old: Parameter, new: Parameter, where: Context
) -> None:
    kinds, after = differ.old.kinds(old.type) - {"null"}, differ.new.resolve(new.type)
    is_repeated = new.place == "query" and new.style.explode
    message = replacement((old.type, new.type))
    if after == ir.STRING and kinds in ({"number"}, {"boolean"}):
        differ.note("model_changed", where, message)  # It was text all along.
    elif (
        is_repeated and isinstance(after, ir.ListOf) and not kinds & {"array", "object"}
    ):
        in_item = where.because("model_changed", message)
        differ.note("model_changed", in_item, "")  # `a=1` is a list of one.
        compare_payloads(differ, old.type, after.item, in_item)
    else:
        compare_payloads(differ, old.type, new.type, where)
    # A required argument is given by position, and any other by name.
    is_shifted = old.required != new.required
    _compare_sending(differ, old, new, where, is_shifted)
    if old.default != new.default:
        also = ("signature_changed",) * (is_shifted and old.optional == new.optional)
        message = default_change(old.default, new.default)
        differ.note("default_changed", where, message, also=also)
    if (was := argument_of(old)) != (now := argument_of(new)):
        differ.note(
            "signature_changed", where, f"is the argument {now}, in place of {was}"
        )


def _compare_sending(
    differ: Differ,
    old: Parameter | Body,
    new: Parameter | Body,
    where: Context,
    breaks_calls: bool,
) -> None:
    differ.compare_notes(old, new, where)
    is_scalar = differ.old.kinds(old.type).isdisjoint(("array", "object"))
    was, now = (
        calls.query_style(
            each.style
            if isinstance(each, Parameter)
            else each.contents[0].style or FORM
        )
        for each in (old, new)
    )
    if was != now and not is_scalar:
        message = f"has the style {now}, in place of {was}"
        differ.note("encoding_changed", where, message, subject="style")
    also = ("signature_changed",) * breaks_calls
    if old.optional and not new.optional:
        differ.note("input_required", where, "is now required", also=also)
    elif new.optional and not old.optional:
        differ.note("input_optional", where, "may now be left out", also=also)
