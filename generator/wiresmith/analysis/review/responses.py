"""Comparing what a method answers, as a client of the old schema reads it."""

from collections.abc import Callable

from ...ir.messages import SUCCESS, Response
from ...ir.results import successes
from ...ir.services import Method
from .facts import Site
from .inputs import compare_media, compare_payloads
from .walk import Walk, spelled


def compare_answers(
    walk: Walk, old: Method, new: Method, site_of: Callable[[Response], Site]
) -> None:
    before, after = _by_status(old), _by_status(new)
    lost = [answer for answer in before.values() if answer.status not in after]
    gained = [answer for answer in after.values() if answer.status not in before]
    pairs = [(before[status], after[status]) for status in after if status in before]
    match [[a for a in side if a.status[0] == "2"] for side in (lost, gained)]:
        case [[known], [answer]] if len(_successes(old)) == len(_successes(new)):
            lost.remove(known)
            gained.remove(answer)
            pairs.append((known, answer))
    for known, answer in pairs:
        site = site_of(answer)
        walk.compare_notes(known, answer, site)
        if (
            SUCCESS not in (statuses := {known.status, answer.status})
            and len(statuses) > 1
        ):
            site = site.because("status_changed", f"takes the place of {known.status}")
            walk.note("status_changed", site, "")
        _compare_contents(walk, known, answer, site, known in _successes(old))
    for answer in gained:
        body = f": {spelled(answer.type)}" if answer.type else ""
        site = site_of(answer)._replace(in_code=_is_sole(answer, new, old))
        site = site.because("answer_added", f"is a new answer{body}")
        walk.note("answer_added", site, "")
        if stand_in := _read_as(old, answer):
            _compare_contents(walk, stand_in, answer, site, stand_in in _successes(old))
    for known in lost:
        site = site_of(Response(known.status))
        site = site._replace(in_code=_is_sole(known, old, new))
        site = site.because("answer_removed", "is no longer an answer of its own")
        walk.note("answer_removed", site, "")
        # A range or a default may now stand for it.
        if (wider := _read_as(new, known)) and not wider.status.isdigit():
            _compare_contents(walk, known, wider, site, known in _successes(old))


def _successes(method: Method) -> list[Response]:
    """A method that declares none succeeds without a body."""
    return successes(method) or [Response(SUCCESS)]


def _is_sole(answer: Response, own: Method, other: Method) -> bool:
    """Whether it is all that a call returns, as one answer of the other method is."""
    return _successes(own) == [answer] and len(_successes(other)) == 1


def _by_status(method: Method) -> dict[str, Response]:
    return {
        answer.status: answer for answer in (*method.responses, *_successes(method))
    }


def _read_as(method: Method, answer: Response) -> Response | None:
    """The answer that stands for one whose status the method does not declare."""
    declared = _by_status(method)
    if wider := declared.get(f"{answer.status[0]}XX"):
        return wider
    if answer.status[0] != "2":
        return declared.get("default")
    return min(_successes(method), key=lambda known: known.media != answer.media)


def _compare_contents(
    walk: Walk, old: Response, new: Response, site: Site, is_returned: bool
) -> None:
    if old.type and new.type:
        inner = site if is_returned else site.on_the_wire()
        compare_payloads(walk, old.type, new.type, inner)
        compare_media(walk, old, new, site)
    elif old.type:
        also = ("encoding_changed", "signature_changed") * is_returned
        message = f"has no body, in place of {spelled(old.type)}"
        walk.note("answer_changed", site, message, also=also)
    elif new.type:
        walk.note("answer_changed", site, f"gains a body: {spelled(new.type)}")
