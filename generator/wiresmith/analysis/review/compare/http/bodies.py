"""Comparing bodies, in each of their media types."""

from collections.abc import Hashable, Sequence

from ..... import ir
from .....ir.media import essence, is_json, normalised
from .....ir.messages import Body, Content
from ...wording import spelled
from .forms import compare_forms, is_form
from .media_ranges import best_match, covers
from .operations import MessagePair


def compare_bodies(request: MessagePair, old: Body | None, new: Body | None) -> None:
    differ, where = request.differ, request.part(".body", new)
    if old and new:
        differ.compare_rest(old, new, where)
        compare_contents(request._replace(where=where), old.contents, new.contents)
        if old.optional and not new.optional:
            also = ["signature_changed"]
            differ.note("input_required", where, "is now required", also=tuple(also))
        elif new.optional and not old.optional:
            differ.note("input_optional", where, "may now be left out")
    elif new:
        need = "optional" if new.optional else "required"
        message = f"is new and {need}: {spelled(new.type)}"
        also = [] if new.optional else ["input_required", "signature_changed"]
        differ.note("parameter_added", where, message, also=tuple(also), after=new)
    elif old:
        # Those who read a hook's request have always had its body, optional or not.
        also = ["input_dropped", "input_optional"]
        differ.note(
            "parameter_removed", where, "is removed", also=tuple(also), before=old
        )


def compare_contents(
    pair: MessagePair, old: Sequence[Content], new: Sequence[Content]
) -> None:
    """`pair.where` is that of the body."""
    seen: set[Hashable] = set()
    for before, after in _match_media(pair, old, new):
        suffix = "" if before == old[0] else f"({essence(before.media)})"
        pair.differ.compare_rest(before, after, pair.part(suffix))
        # The same types under several media types are compared once.
        outline = tuple(
            each if is_form(each) else (each.type, each.event, each.stream)
            for each in (before, after)
        )
        if outline not in seen:
            seen.add(outline)
            _compare_content(pair, before, after, suffix)


def _match_media(
    pair: MessagePair, old: Sequence[Content], new: Sequence[Content]
) -> list[tuple[Content, Content]]:
    """The contents that stand for each other. Those that come or go are noted."""
    # A client asks for the media type of a response. Any other is its sender's choice.
    is_negotiated = pair.responses is not None and pair.party == "readers"
    old_chooses = is_negotiated or pair.party == "writers"
    chosen, offered = (old, new) if old_chooses else (new, old)
    exact = [(each, other) for each in chosen if (other := best_match(each, offered))]
    # A range is also compared with each media type that the other side names within it.
    within = [(each, other) for other in offered if (each := best_match(other, chosen))]
    found = list(dict.fromkeys(exact + within))
    if not found:
        _note_replacement(pair, old, new)
        return [(old[0], new[0])]
    served = {each for each, _ in (found if is_negotiated else exact)}
    unserved = [each for each in chosen if each not in served]
    unused = [each for each in offered if all(each != other for _, other in found)]
    _note_media(pair, unserved, "removed" if old_chooses else "added", True)
    _note_media(pair, unused, "added" if old_chooses else "removed", False)
    if not _are_alike_in_code(pair, old[0], new[0]) and old[0].media != new[0].media:
        message = f"is {new[0].media} in clients, in place of {old[0].media}"
        pair.differ.note(
            "signature_changed", pair.part(), message, outcome=new[0].media
        )
    matched = found if old_chooses else [(other, each) for each, other in found]
    for before, after in matched:
        if _is_missing(before, new) and _is_missing(after, old):
            message = f"is {after.media}, in place of {before.media}"
            pair.differ.note("media_added", pair.part(), message, subject=after.media)
    return matched


def _is_missing(content: Content, others: Sequence[Content]) -> bool:
    """Whether none of the others has its media type, in any spelling."""
    return normalised(content.media) not in (normalised(each.media) for each in others)


def _note_replacement(
    pair: MessagePair, old: Sequence[Content], new: Sequence[Content]
) -> None:
    was, now = (", ".join(content.media for content in side) for side in (old, new))
    differ, is_alike = pair.differ, _are_alike_in_code(pair, old[0], new[0])
    sent, received = pair.by_role(old[0], new[0])
    differ.note(
        "encoding_changed",
        pair.part(shown=(old[0], new[0]) if is_form(sent) else None),
        f"is {now}, in place of {was}",
        outcome=now,
        also=() if is_alike else ("signature_changed",),
        problem=f"the body must be {received.media}",
    )


def _note_media(
    pair: MessagePair, contents: list[Content], outcome: str, is_needed: bool
) -> None:
    for content in contents:
        verb = "can no longer be" if outcome == "removed" else "can now be"
        is_shown = is_needed and is_form(content) and pair.responses is None
        pair.differ.note(
            f"media_{outcome}",
            pair.part(shown=(content, content) if is_shown else None),
            f"{verb} {content.media}",
            subject=content.media,
            also=(pair.refusal,) if is_needed else (),
            problem=f"the body cannot be {content.media}",
        )


def _compare_content(
    pair: MessagePair, old: Content, new: Content, suffix: str
) -> None:
    differ = pair.differ
    if is_form(old) and is_form(new):
        compare_forms(pair, old, new, suffix)
        return
    is_text = all(essence(c.media) == "text/plain" and not c.stream for c in (old, new))
    where = pair.part(suffix, is_text=is_text)
    if old.stream != new.stream:
        message = "is now a stream" if new.stream else "is no longer a stream"
        also = ("signature_changed",)
        differ.note("encoding_changed", where, message, subject="stream", also=also)
    elif not (_is_raw(differ.old, old) and _is_raw(differ.new, new)):
        pair.compare_types(old.type, new.type, where)
    if old.event or new.event:
        events = old.event or ir.ANY, new.event or ir.ANY
        pair.compare_types(*events, pair.part(f"{suffix}(event)"))


def _is_raw(schema: ir.Schema, content: Content) -> bool:
    """Whether any bytes will do, which OpenAPI has several ways to say."""
    type_ = schema.resolve(content.type)
    if isinstance(type_, ir.Constrained) and all(
        name == "content_media_type" or (name, argument) == ("format", "binary")
        for name, argument in type_.constraints.items()
    ):
        type_ = type_.base
    return type_ in (ir.ANY, ir.STRING) and not (
        is_json(content.media) or content.stream
    )


def _are_alike_in_code(pair: MessagePair, old: Content, new: Content) -> bool:
    return _representation(pair.differ.old, old) == _representation(
        pair.differ.new, new
    )


def _representation(schema: ir.Schema, content: Content) -> Hashable:
    """A model, a string and bytes are three things to a program."""
    media = essence(content.media)
    is_model = is_json(media) or is_form(content) or content.stream
    if is_model or (covers(media, "application/json") and not _is_raw(schema, content)):
        return "model", content.stream
    return "text" if media.startswith("text/") else "bytes"
