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
from ..pairing import take_pairs
from ..state import Comparison
from .signatures import argument_of

_MODELS = {"json", "form"}


def compare_parameters(
    comparison: Comparison,
    old: Method,
    new: Method,
    context_of: Callable[[Parameter], Context],
) -> None:
    lost, gained = list(old.parameters), list(new.parameters)
    pairs = take_pairs(
        lost, gained, lambda p: _address(old, p), lambda p: _address(new, p)
    )
    for before, after in pairs:
        _compare_parameter(comparison, before, after, context_of(after))
    moved = take_pairs(lost, gained, lambda p: p.key, lambda p: p.renamed_from)
    for before, after in moved + take_pairs(lost, gained, lambda p: p.key):
        message = f"takes the place of {quote(before.key)} in the {before.place}"
        if before.place != after.place:
            message = f"in the {after.place} {message}"
        context = context_of(after).because("parameter_renamed", message)
        # An old client does not send it.
        comparison.note(
            "parameter_renamed" if after.optional else "input_required", context, ""
        )
        _compare_parameter(comparison, before, after, context)
    for parameter in lost:
        context = context_of(
            Parameter(parameter.key, parameter.type, parameter.place, FORM)
        )
        message = f"is removed from the {parameter.place}"
        comparison.note("parameter_removed", context, message, subject=parameter.place)
    for parameter in gained:
        need = "optional" if parameter.optional else "required"
        comparison.note(
            "parameter_added",
            context_of(parameter),
            f"is new in the {parameter.place}, and {need}: {spelled(parameter.type)}",
            subject=parameter.place,
            also=("input_required",) * (not parameter.optional)
            + ("signature_changed",) * parameter.required,
        )


def compare_bodies(
    comparison: Comparison, old: Body | None, new: Body | None, context: Context
) -> None:
    if old and new:
        compare_payloads(comparison, old.type, new.type, context)
        compare_media(comparison, old, new, context)
        _compare_sending(
            comparison, old, new, context, old.optional and not new.optional
        )
    elif new:
        need = "optional" if new.optional else "required"
        message = f"is new and {need}: {spelled(new.type)}"
        also = () if new.optional else ("input_required", "signature_changed")
        comparison.note("parameter_added", context, message, also=also)
    elif old:
        comparison.note("parameter_removed", context, "is removed")


def compare_media(
    comparison: Comparison, old: Body | Response, new: Body | Response, context: Context
) -> None:
    if len({essence(each.media) for each in (old, new)}) > 1:
        # A model, a string and bytes are three things to a program.
        encodings = {calls.encoding_of(each) for each in (old, new)}
        also = ("signature_changed",) * (len(encodings) > 1 and encodings != _MODELS)
        message = f"is {new.media}, in place of {old.media}"
        comparison.note("encoding_changed", context, message, also=also)


def compare_payloads(
    comparison: Comparison, old: ir.Type, new: ir.Type, context: Context
) -> None:
    node = Node((old, new), messages=context.node.messages)
    comparison.compare(old, new, context._replace(node=node))


def _address(method: Method, parameter: Parameter) -> Hashable:
    placeholders = PLACEHOLDER.findall(method.path)
    if parameter.place == "path" and parameter.key in placeholders:
        return placeholders.index(parameter.key)
    is_header = parameter.place == "header"
    return parameter.place, parameter.key.lower() if is_header else parameter.key


def _compare_parameter(
    comparison: Comparison, old: Parameter, new: Parameter, context: Context
) -> None:
    kinds, after = comparison.old.kinds(old.type) - {"null"}, comparison.new.resolve(
        new.type
    )
    is_repeated = new.place == "query" and new.style.explode
    message = replacement((old.type, new.type))
    if after == ir.STRING and kinds in ({"number"}, {"boolean"}):
        comparison.note("model_changed", context, message)  # It was text all along.
    elif (
        is_repeated and isinstance(after, ir.ListOf) and not kinds & {"array", "object"}
    ):
        item_context = context.because("model_changed", message)
        comparison.note("model_changed", item_context, "")  # `a=1` is a list of one.
        compare_payloads(comparison, old.type, after.item, item_context)
    else:
        compare_payloads(comparison, old.type, new.type, context)
    # A required argument is given by position, and any other by name.
    is_shifted = old.required != new.required
    _compare_sending(comparison, old, new, context, is_shifted)
    if old.default != new.default:
        also = ("signature_changed",) * (is_shifted and old.optional == new.optional)
        message = default_change(old.default, new.default)
        comparison.note("default_changed", context, message, also=also)
    if (was := argument_of(old)) != (now := argument_of(new)):
        comparison.note(
            "signature_changed", context, f"is the argument {now}, in place of {was}"
        )


def _compare_sending(
    comparison: Comparison,
    old: Parameter | Body,
    new: Parameter | Body,
    context: Context,
    breaks_calls: bool,
) -> None:
    comparison.compare_notes(old, new, context)
    is_scalar = comparison.old.kinds(old.type).isdisjoint(("array", "object"))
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
        comparison.note("encoding_changed", context, message, subject="style")
    also = ("signature_changed",) * breaks_calls
    if old.optional and not new.optional:
        comparison.note("input_required", context, "is now required", also=also)
    elif new.optional and not old.optional:
        comparison.note("input_optional", context, "may now be left out", also=also)
