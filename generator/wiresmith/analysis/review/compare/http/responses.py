"""Comparing what a method answers, as a client of the old schema reads it."""

from collections.abc import Callable

from .....ir.messages import SUCCESS, Response
from .....ir.results import successes
from .....ir.services import Method
from ...facts import Context
from ...wording import spelled
from ..differ import Differ
from .parameters import compare_media, compare_payloads


def compare_responses(
    differ: Differ, old: Method, new: Method, context_of: Callable[[Response], Context]
) -> None:
    before, after = _by_status(old), _by_status(new)
    lost = [response for response in before.values() if response.status not in after]
    gained = [response for response in after.values() if response.status not in before]
    pairs = [(before[status], after[status]) for status in after if status in before]
    match [[a for a in side if a.status[0] == "2"] for side in (lost, gained)]:
        case [[known], [response]] if len(_successes(old)) == len(_successes(new)):
            lost.remove(known)
            gained.remove(response)
            pairs.append((known, response))
    for known, response in pairs:
        where = context_of(response)
        differ.compare_notes(known, response, where)
        if (
            SUCCESS not in (statuses := {known.status, response.status})
            and len(statuses) > 1
        ):
            where = where.because(
                "status_changed", f"takes the place of {known.status}"
            )
            differ.note("status_changed", where, "")
        _compare_contents(differ, known, response, where, known in _successes(old))
    for response in gained:
        body = f": {spelled(response.type)}" if response.type else ""
        where = context_of(response)._replace(in_code=_is_sole(response, new, old))
        where = where.because("answer_added", f"is a new answer{body}")
        differ.note("answer_added", where, "")
        if stand_in := _read_as(old, response):
            _compare_contents(
                differ, stand_in, response, where, stand_in in _successes(old)
            )
    for known in lost:
        where = context_of(Response(known.status))
        where = where._replace(in_code=_is_sole(known, old, new))
        where = where.because("answer_removed", "is no longer an answer of its own")
        differ.note("answer_removed", where, "")
        # A range or a default may now stand for it.
        if (wider := _read_as(new, known)) and not wider.status.isdigit():
            _compare_contents(differ, known, wider, where, known in _successes(old))


def _successes(method: Method) -> list[Response]:
    """A method that declares none succeeds without a body."""
    return successes(method) or [Response(SUCCESS)]


def _is_sole(response: Response, own: Method, other: Method) -> bool:
    """Whether it is all that a call returns, as one answer of the other method is."""
    return _successes(own) == [response] and len(_successes(other)) == 1


def _by_status(method: Method) -> dict[str, Response]:
    return {
        response.status: response
        for response in (*method.responses, *_successes(method))
    }


def _read_as(method: Method, response: Response) -> Response | None:
    """The answer that stands for one whose status the method does not declare."""
    declared = _by_status(method)
    if wider := declared.get(f"{response.status[0]}XX"):
        return wider
    if response.status[0] != "2":
        return declared.get("default")
    return min(_successes(method), key=lambda known: known.media != response.media)


def _compare_contents(
    differ: Differ, old: Response, new: Response, where: Context, is_returned: bool
) -> None:
    if old.type and new.type:
        inner = where if is_returned else where.on_the_wire()
        compare_payloads(differ, old.type, new.type, inner)
        compare_media(differ, old, new, where)
    elif old.type:
        also = ("encoding_changed", "signature_changed") * is_returned
        message = f"has no body, in place of {spelled(old.type)}"
        differ.note("answer_changed", where, message, also=also)
    elif new.type:
        differ.note("answer_changed", where, f"gains a body: {spelled(new.type)}")
