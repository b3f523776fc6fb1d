"""Comparing methods: their routes, what they take and what they answer."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from .. import ir
from ..ir import calls
from ..ir.services import PLACEHOLDER, Answer, Body, Method, Parameter, Service, Upload
from .facts import Place, Site
from .pairing import take_pairs
from .signatures import signature_changes
from .verdicts import Victim
from .walk import Walk, default_change, spelled


class _Method(NamedTuple):
    service: Service
    method: Method

    @property
    def path(self) -> str:
        return f"{self.service.name}.{self.method.name}"

    @property
    def former_path(self) -> str:
        service, method = self
        return ".".join(each.renamed_from or each.name for each in (service, method))

    def site(
        self, victim: Victim, suffix: str = "", part: ir.Declared | None = None
    ) -> Site:
        at = (part and part.at) or self.method.at
        return Site(Place(flows=[(victim, self.path)]), self.path + suffix, at)


def compare_services(walk: Walk) -> None:
    lost, gained = list(_methods(walk.old)), list(_methods(walk.new))
    pairs = take_pairs(lost, gained, lambda m: (m.path, _route(m.method)))
    pairs += take_pairs(lost, gained, lambda m: m.path, lambda m: m.former_path)
    pairs += take_pairs(lost, gained, lambda m: m.path)
    pairs += take_pairs(lost, gained, lambda m: m.method.route and _route(m.method))
    for each in lost:
        message = f"is removed: {_spelled_route(each.method)}"
        walk.note("method_removed", each.site("writers"), message)
    for each in gained:
        message = f"is new: {_spelled_route(each.method)}"
        walk.note("method_added", each.site("writers"), message)
    for old, new in pairs:
        _compare_methods(walk, old, new)
    for name in walk.old.services.keys() & walk.new.services.keys():
        before, after = walk.old.services[name], walk.new.services[name]
        site = Site(Place(), name, after.at)
        walk.compare_notes(before, after, site)
        if before.connection.api_key_header != after.connection.api_key_header:
            flows: list[tuple[Victim, str]] = [
                ("writers", f"{name}.{m.name}") for m in after.methods
            ]
            message = "takes its key in another header"
            walk.note(
                "encoding_changed", site._replace(place=Place(flows=flows)), message
            )
        for part in ("connection", "extension"):
            if getattr(before, part) != getattr(after, part):
                walk.note(
                    "client_changed", site, f"its {part} has changed", subject=part
                )


def _methods(schema: ir.Schema) -> Iterator[_Method]:
    return (_Method(s, m) for s in schema.services.values() for m in s.methods)


def _route(method: Method) -> Hashable:
    """The names of placeholders never reach the wire."""
    blank = PLACEHOLDER.sub(
        lambda found: "{*}" if "*" in found[0] else "{}", method.path
    )
    return method.route and method.route.verb.upper(), blank


def _parts(method: Method) -> set[tuple[str, str]]:
    """Of a multipart request."""
    if not isinstance(upload := method.pattern, Upload):
        return set()
    return {(upload.body_part, "body"), *((s.part, s.kind) for s in upload.sources)}


def _spelled_route(method: Method) -> str:
    return f"{method.route.verb.upper()} {method.path}" if method.route else method.path


def _compare_methods(walk: Walk, before: _Method, after: _Method) -> None:
    old, new, site = before.method, after.method, after.site("writers")
    walk.compare_notes(old, new, site)
    if before.path != after.path:
        walk.note(
            "method_renamed",
            site._replace(path=before.path),
            f"is renamed to {after.path}",
        )
    if _route(old) != _route(new):
        walk.note(
            "route_changed",
            site,
            f"moves from {_spelled_route(old)} to {_spelled_route(new)}",
        )
    if not _parts(old) <= _parts(new) or bool(_parts(old)) != bool(_parts(new)):
        walk.note("encoding_changed", site, "takes other parts in its upload")
    for kind, subject, message in signature_changes(walk, old, new):
        walk.note(kind, site, message, subject=subject)
    _compare_parameters(walk, old, after)
    _compare_bodies(walk, old.body, new.body, after.site("writers", ".body", new.body))
    _compare_answers(walk, old, after)


def _compare_parameters(walk: Walk, old: Method, after: _Method) -> None:
    new = after.method
    lost, gained = list(old.parameters), list(new.parameters)
    pairs = take_pairs(
        lost, gained, lambda p: _address(old, p), lambda p: _address(new, p)
    )
    for parameter in lost:
        site = after.site("writers", f".{parameter.key}")
        walk.note(
            "parameter_removed",
            site,
            f"is removed from the {parameter.place}",
            subject=parameter.place,
        )
    for parameter in gained:
        need = "optional" if parameter.optional else "required"
        walk.note(
            "parameter_added",
            after.site("writers", f".{parameter.key}", parameter),
            f"is new in the {parameter.place}, and {need}: {spelled(parameter.type)}",
            subject=parameter.place,
            also=("input_required",) * (not parameter.optional)
            + ("signature_changed",) * parameter.required,
        )
    for before, now in pairs:
        site = after.site("writers", f".{now.key}", now)
        _compare_inputs(walk, before, now, site)
        if before.default != now.default:
            walk.note(
                "default_changed", site, default_change(before.default, now.default)
            )


def _address(method: Method, parameter: Parameter) -> Hashable:
    placeholders = PLACEHOLDER.findall(method.path)
    if parameter.place == "path" and parameter.key in placeholders:
        return placeholders.index(parameter.key)
    is_header = parameter.place == "header"
    return parameter.place, parameter.key.lower() if is_header else parameter.key


def _compare_bodies(walk: Walk, old: Body | None, new: Body | None, site: Site) -> None:
    if old and new:
        _compare_inputs(walk, old, new, site)
        _compare_media(walk, old, new, site)
    elif new:
        need = "optional" if new.optional else "required"
        message = f"is new and {need}: {spelled(new.type)}"
        also = () if new.optional else ("input_required", "signature_changed")
        walk.note("parameter_added", site, message, also=also)
    elif old:
        walk.note("parameter_removed", site, "is removed")


def _compare_inputs(
    walk: Walk, old: Parameter | Body, new: Parameter | Body, site: Site
) -> None:
    walk.compare_notes(old, new, site)
    _compare_payloads(walk, old.type, new.type, site)
    is_scalar = walk.old.kinds(old.type).isdisjoint(("array", "object"))
    if old.style != new.style and not is_scalar:
        message = f"has the style {new.style}, in place of {old.style}"
        walk.note("encoding_changed", site, message, subject="style")
    if old.optional and not new.optional:
        walk.note("input_required", site, "is now required")
    elif new.optional and not old.optional:
        walk.note("input_optional", site, "may now be left out")


def _compare_answers(walk: Walk, old: Method, after: _Method) -> None:
    new = after.method
    for answer in new.answers:
        site = after.site("readers", f".{answer.status}", answer)
        known = _read_as(old, answer)
        is_success = answer in calls.successes(new)
        if known and known.status == answer.status:
            walk.compare_notes(known, answer, site)
        else:
            body = f": {spelled(answer.type)}" if answer.type else ""
            site = site.because("answer_added", f"is a new answer{body}")
            also = ("encoding_changed",) * (is_success and not known)
            walk.note("answer_added", site, "", also=also)
        if known:
            _compare_contents(walk, known, answer, site, is_success)
    statuses = {answer.status for answer in new.answers}
    for known in (answer for answer in old.answers if answer.status not in statuses):
        site = after.site("readers", f".{known.status}")
        site = site.because("answer_removed", "is no longer an answer of its own")
        walk.note("answer_removed", site, "")
        # A range or a default may now stand for it.
        wider = _read_as(new, known)
        if wider and not wider.status.isdigit():
            _compare_contents(walk, known, wider, site, known in calls.successes(old))
    if old.result and new.result:
        site = after.site("readers", ".result")
        _compare_payloads(walk, old.result, new.result, site)


def _compare_contents(
    walk: Walk, old: Answer, new: Answer, site: Site, is_success: bool
) -> None:
    if old.type and new.type:
        _compare_payloads(walk, old.type, new.type, site)
        _compare_media(walk, old, new, site)
    elif old.type:
        kind = "encoding_changed" if is_success else "answer_changed"
        walk.note(kind, site, f"has no body, in place of {spelled(old.type)}")
    elif new.type:
        walk.note("answer_changed", site, f"gains a body: {spelled(new.type)}")


def _read_as(old: Method, answer: Answer) -> Answer | None:
    """The old answer as which an old client reads this one."""
    status = answer.status
    same = [known for known in old.answers if known.status == status]
    wider = [known for known in old.answers if known.status == f"{status[0]}XX"]
    others = [known for known in old.answers if known.status == "default"]
    found = same or wider or (calls.successes(old) if status[0] == "2" else others)
    return next(
        (k for k in found if k.media == answer.media), found[0] if found else None
    )


def _compare_media(
    walk: Walk, old: Body | Answer, new: Body | Answer, site: Site
) -> None:
    if len({each.media.partition(";")[0].strip().lower() for each in (old, new)}) > 1:
        walk.note("encoding_changed", site, f"is {new.media}, in place of {old.media}")


def _compare_payloads(walk: Walk, old: ir.Type, new: ir.Type, site: Site) -> None:
    place = Place((old, new), flows=site.place.flows)
    walk.compare(old, new, site._replace(place=place))
