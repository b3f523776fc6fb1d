"""Comparing what a method takes: its parameters and its body."""

from collections.abc import Callable, Hashable

from ... import ir
from ...ir.media import essence
from ...ir.messages import FORM, Body, Parameter, Response
from ...ir.services import PLACEHOLDER, Method
from ...plan import calls
from ...support.diagnostics import quote
from .facts import Place, Site
from .pairing import take_pairs
from .signatures import argument_of
from .unions import replacement
from .walk import Walk, default_change, spelled

_MODELS = {"json", "form"}


def compare_parameters(
    walk: Walk, old: Method, new: Method, site_of: Callable[[Parameter], Site]
) -> None:
    lost, gained = list(old.parameters), list(new.parameters)
    pairs = take_pairs(
        lost, gained, lambda p: _address(old, p), lambda p: _address(new, p)
    )
    for before, after in pairs:
        _compare_parameter(walk, before, after, site_of(after))
    moved = take_pairs(lost, gained, lambda p: p.key, lambda p: p.renamed_from)
    for before, after in moved + take_pairs(lost, gained, lambda p: p.key):
        message = f"takes the place of {quote(before.key)} in the {before.place}"
        if before.place != after.place:
            message = f"in the {after.place} {message}"
        site = site_of(after).because("parameter_renamed", message)
        # An old client does not send it.
        walk.note("parameter_renamed" if after.optional else "input_required", site, "")
        _compare_parameter(walk, before, after, site)
    for parameter in lost:
        site = site_of(Parameter(parameter.key, parameter.type, parameter.place, FORM))
        message = f"is removed from the {parameter.place}"
        walk.note("parameter_removed", site, message, subject=parameter.place)
    for parameter in gained:
        need = "optional" if parameter.optional else "required"
        walk.note(
            "parameter_added",
            site_of(parameter),
            f"is new in the {parameter.place}, and {need}: {spelled(parameter.type)}",
            subject=parameter.place,
            also=("input_required",) * (not parameter.optional)
            + ("signature_changed",) * parameter.required,
        )


def compare_bodies(walk: Walk, old: Body | None, new: Body | None, site: Site) -> None:
    if old and new:
        compare_payloads(walk, old.type, new.type, site)
        compare_media(walk, old, new, site)
        _compare_sending(walk, old, new, site, old.optional and not new.optional)
    elif new:
        need = "optional" if new.optional else "required"
        message = f"is new and {need}: {spelled(new.type)}"
        also = () if new.optional else ("input_required", "signature_changed")
        walk.note("parameter_added", site, message, also=also)
    elif old:
        walk.note("parameter_removed", site, "is removed")


def compare_media(
    walk: Walk, old: Body | Response, new: Body | Response, site: Site
) -> None:
    if len({essence(each.media) for each in (old, new)}) > 1:
        # A model, a string and bytes are three things to a program.
        encodings = {calls.encoding_of(each) for each in (old, new)}
        also = ("signature_changed",) * (len(encodings) > 1 and encodings != _MODELS)
        message = f"is {new.media}, in place of {old.media}"
        walk.note("encoding_changed", site, message, also=also)


def compare_payloads(walk: Walk, old: ir.Type, new: ir.Type, site: Site) -> None:
    place = Place((old, new), flows=site.place.flows)
    walk.compare(old, new, site._replace(place=place))


def _address(method: Method, parameter: Parameter) -> Hashable:
    placeholders = PLACEHOLDER.findall(method.path)
    if parameter.place == "path" and parameter.key in placeholders:
        return placeholders.index(parameter.key)
    is_header = parameter.place == "header"
    return parameter.place, parameter.key.lower() if is_header else parameter.key


def _compare_parameter(walk: Walk, old: Parameter, new: Parameter, site: Site) -> None:
    kinds, after = walk.old.kinds(old.type) - {"null"}, walk.new.resolve(new.type)
    is_repeated = new.place == "query" and new.style.explode
    message = replacement((old.type, new.type))
    if after == ir.STRING and kinds in ({"number"}, {"boolean"}):
        walk.note("model_changed", site, message)  # It was text all along.
    elif (
        is_repeated and isinstance(after, ir.ListOf) and not kinds & {"array", "object"}
    ):
        site_of_item = site.because("model_changed", message)
        walk.note("model_changed", site_of_item, "")  # `a=1` is a list of one.
        compare_payloads(walk, old.type, after.item, site_of_item)
    else:
        compare_payloads(walk, old.type, new.type, site)
    # A required argument is given by position, and any other by name.
    is_shifted = old.required != new.required
    _compare_sending(walk, old, new, site, is_shifted)
    if old.default != new.default:
        also = ("signature_changed",) * (is_shifted and old.optional == new.optional)
        message = default_change(old.default, new.default)
        walk.note("default_changed", site, message, also=also)
    if (was := argument_of(old)) != (now := argument_of(new)):
        walk.note(
            "signature_changed", site, f"is the argument {now}, in place of {was}"
        )


def _compare_sending(
    walk: Walk,
    old: Parameter | Body,
    new: Parameter | Body,
    site: Site,
    breaks_calls: bool,
) -> None:
    walk.compare_notes(old, new, site)
    is_scalar = walk.old.kinds(old.type).isdisjoint(("array", "object"))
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
        walk.note("encoding_changed", site, message, subject="style")
    also = ("signature_changed",) * breaks_calls
    if old.optional and not new.optional:
        walk.note("input_required", site, "is now required", also=also)
    elif new.optional and not old.optional:
        walk.note("input_optional", site, "may now be left out", also=also)
