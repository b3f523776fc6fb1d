"""Comparing the responses of a method, or those that the receiver of a hook gives."""

from .....ir.messages import SUCCESS, Response
from .....ir.results import successes
from .....ir.services import Method
from ...wording import spelled
from .bodies import compare_contents
from .operations import MessagePair
from .parameters import compare_parameters


def compare_responses(request: MessagePair) -> None:
    old, new = request.old.method, request.new.method
    before, after = _by_status(old), _by_status(new)
    lost = [response for status, response in before.items() if status not in after]
    gained = [response for status, response in after.items() if status not in before]
    pairs = [(before[status], after[status]) for status in after if status in before]
    match [[each for each in side if each.status[0] == "2"] for side in (lost, gained)]:
        case [[was], [now]] if len(_successes(old)) == len(_successes(new)):
            lost.remove(was)
            gained.remove(now)
            pairs.append((was, now))
    for was, now in pairs:
        pair = _pair(request, was, now, now)
        request.differ.compare_rest(was, now, pair.part())
        if was.status[0] == "2" and was in old.responses and _only_fails(new):
            pair = _because(pair, "status_changed", "is no longer among its responses")
        elif was.status not in (now.status, SUCCESS) and now in new.responses:
            pair = _because(pair, "status_changed", f"takes the place of {was.status}")
        _compare_response(pair, was, now)
    for now in gained:
        stand_in = _read_as(old, now)
        pair = _pair(request, stand_in or now, now, now, _is_sole(now, new, old))
        body = f": {spelled(now.type)}" if now.type else ""
        pair = _because(pair, "answer_added", f"is a new response{body}")
        if stand_in:
            _compare_response(pair, stand_in, now)
    for was in lost:
        stand_in = _read_as(new, was)
        pair = _pair(
            request, was, stand_in or was, Response(was.status), _is_sole(was, old, new)
        )
        pair = _because(pair, "answer_removed", "is no longer a response of its own")
        is_hook = pair.party == "writers"
        if is_hook and was.status[0] == "2" and not (stand_in and _is_range(stand_in)):
            request.differ.note("encoding_narrowed", pair.part(), "")
        elif stand_in and _is_range(stand_in):
            _compare_response(pair, was, stand_in)
    if old.result and new.result:
        pair = request._replace(responses=(_successes(old)[0], _successes(new)[0]))
        pair.compare_types(old.result, new.result, pair.part(".result"))


def _pair(
    request: MessagePair,
    old: Response,
    new: Response,
    named: Response,
    in_code: bool = True,
) -> MessagePair:
    where = request.part(f".{named.status}", named)
    where = where._replace(in_code=where.in_code and in_code)
    return request._replace(where=where, responses=(old, new))


def _because(pair: MessagePair, kind: str, message: str) -> MessagePair:
    """Note a change of status, which all other differences then belong to."""
    pair = pair._replace(where=pair.where.because(kind, message))
    pair.differ.note(kind, pair.part(), "")
    return pair


def _successes(method: Method) -> list[Response]:
    """A method that declares none succeeds without a body."""
    return successes(method) or [Response(SUCCESS)]


def _only_fails(method: Method) -> bool:
    """Whether it lists its responses, and each is a redirect or an error."""
    statuses = {response.status[0] for response in method.responses}
    return bool(statuses) and statuses <= set("345")


def _is_sole(response: Response, own: Method, other: Method) -> bool:
    """Whether it is all that a call returns, as one response of the other method is."""
    return _successes(own) == [response] and len(_successes(other)) == 1


def _is_range(response: Response) -> bool:
    return not response.status.isdigit()


def _by_status(method: Method) -> dict[str, Response]:
    return {each.status: each for each in (*method.responses, *_successes(method))}


def _read_as(method: Method, response: Response) -> Response | None:
    """The response that stands for one whose status the method does not declare."""
    declared = _by_status(method)
    if wider := declared.get(f"{response.status[0]}XX"):
        return wider
    if response.status[0] != "2":
        return declared.get("default")
    return min(_successes(method), key=lambda known: known.media != response.media)


def _compare_response(pair: MessagePair, old: Response, new: Response) -> None:
    """Only the body of a success is part of a method's signature."""
    unseen = pair._replace(where=pair.where.on_the_wire())
    compare_parameters(unseen, old.headers, new.headers)
    if old not in _successes(pair.old.method):
        pair = unseen
    if old.contents and new.contents:
        compare_contents(pair, old.contents, new.contents)
    elif old.type:
        message = f"has no body, in place of {spelled(old.type)}"
        also = "input_optional", "signature_changed"
        pair.differ.note("answer_changed", pair.part(), message, also=also)
    elif new.type:
        message = f"gains a body: {spelled(new.type)}"
        pair.differ.note(
            "answer_changed", pair.part(), message, also=("input_required",)
        )
