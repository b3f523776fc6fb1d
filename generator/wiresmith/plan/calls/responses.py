"""Which responses are successes, and how each status and media type is read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...ir.media import JSON_MEDIA, essence, framing, is_json, normalised
from ...ir.messages import SUCCESS, Content, Response
from ...ir.patterns import Pages, Poll
from ...ir.results import successes
from ...ir.schema import Schema
from ...ir.services import Method
from ...ir.types import NULL, STRING
from .contents import is_file, is_range, is_structured, is_text
from .model import Reading, Stream

_WITHOUT_BODY = ("204", "205", "304")
_CONDITIONS = ("if-none-match", "if-modified-since")
_NOTHING = Reading(SUCCESS, "*/*", "nothing")


class Outcome(NamedTuple):
    """What a call asks for, and how it reads what comes. `Call` explains each."""

    accept: str | None
    results: tuple[Reading, ...]
    returns: tuple[Reading, ...]


def whole(schema: Schema, method: Method) -> Outcome:
    """For a call that reads the whole body."""
    results: list[Reading] = []
    returns: list[Reading] = []
    accepted: list[str] = []
    for response in _results(method):
        contents = [content for content in response.contents if not _streams(content)]
        if response.contents and not contents:
            continue
        if not (contents and _has_body(method, response)):
            if isinstance(method.pattern, Pages) and response.status == "204":
                continue  # It ends a list, but is no page.
            results.append(replace(_NOTHING, status=response.status))
            if response.status != "304" or _is_conditional(method):
                returns.append(results[-1])
            continue
        preferred = contents[0]
        accepted.append(preferred.media)
        for content in contents[:1] if _looks_inside(method) else contents:
            readings = list(_readings(schema, response.status, content))
            if _has_rival(content, contents):
                readings = [
                    replace(r, media=normalised(content.media)) for r in readings
                ]
            is_twin = content is not preferred and content.type == preferred.type
            if not (is_twin and is_structured(schema, content.type)):
                results += readings
                returns += readings
            elif not method.result:
                # The same model in another notation, such as XML, is not in the type.
                results += (replace(r, if_asked=not r.type) for r in readings)
        if any(
            _is_json_string(schema, r) for r in returns if r.status == response.status
        ):
            results.append(Reading(response.status, "text/*", "text"))
    accept = ", ".join(dict.fromkeys(accepted))
    return Outcome(
        None if accept in ("", JSON_MEDIA) else accept,
        _one_for_each_way(results) or (_NOTHING,),
        tuple(returns) or (_NOTHING,),
    )


def _has_rival(content: Content, contents: list[Content]) -> bool:
    """Whether only parameters, such as `version=2`, tell it from a body of another type."""
    return not is_range(content.media) and any(
        essence(other.media) == essence(content.media) and other.type != content.type
        for other in contents
    )


def has_whole(method: Method) -> bool:
    """Whether a success can be anything but a stream."""
    contents = [content for each in successes(method) for content in each.contents]
    return not contents or not all(map(_streams, contents))


def streamed(
    schema: Schema, method: Method, outcome: Outcome
) -> tuple[Stream, Outcome] | None:
    """For a call that reads items, or the chunks of a file, as they come.

    `outcome` is that of the call that reads the whole body.
    """
    contents = [
        content
        for response in successes(method)
        if _has_body(method, response)
        for content in response.contents
    ]
    for content in filter(_streams, contents):
        reading = Reading(SUCCESS, essence(content.media), "bytes")
        return _stream(schema, content), Outcome(content.media, (reading,), ())
    if any(reading.format == "bytes" for reading in outcome.returns):
        files = (each.media for each in outcome.returns if each.format == "bytes")
        accept = ", ".join(dict.fromkeys(files))
        reading = Reading(SUCCESS, "*/*", "bytes")
        return Stream("bytes", "bytes"), Outcome(accept, (reading,), ())
    return None


def errors(schema: Schema, method: Method) -> tuple[Reading, ...]:
    """A `default` that stands for the success is no error."""
    results = {response.status for response in _results(method)}
    failures = [each for each in method.responses if each.status not in results]
    found = [_error(schema, response) for response in failures]
    # One without a model matters only where it keeps a wider status from applying.
    is_wide = any(each.type and not each.status.isdigit() for each in found)
    return tuple(each for each in found if each.type or is_wide)


def _error(schema: Schema, response: Response) -> Reading:
    for content in response.contents:
        for reading in _readings(schema, response.status, content):
            if reading.format == "json":
                return replace(reading, media=JSON_MEDIA)
    return replace(_NOTHING, status=response.status)


def _results(method: Method) -> list[Response]:
    """The successes, and the redirects that a client does not follow."""
    declared = {response.status: response for response in method.responses}
    unchanged = [declared["304"]] if "304" in declared else []
    if method.route and method.route.verb in ("GET", "HEAD"):
        return successes(method) + unchanged
    done = [each for each in method.responses if each.status.startswith("2")]
    redirects = [each for each in method.responses if each.status.startswith("3")]
    if redirects == unchanged:
        return successes(method) + unchanged
    if done:
        # The others say that the write was not carried out at this address.
        redirects = [r for r in redirects if r.status in ("302", "303", "304", "3XX")]
    exact = [
        replace(response, status=status)
        for response in redirects
        for status in (
            ("302", "303") if response.status == "3XX" else [response.status]
        )
    ]
    return done + exact


def _has_body(method: Method, response: Response) -> bool:
    is_head = method.route is not None and method.route.verb == "HEAD"
    return not is_head and response.status not in _WITHOUT_BODY


def _looks_inside(method: Method) -> bool:
    """Whether the client itself needs the keys of the response."""
    return isinstance(method.pattern, Pages | Poll)


def _is_json_string(schema: Schema, reading: Reading) -> bool:
    """Servers often send what is declared so as plain text."""
    return set(schema.alternatives(reading.type or NULL)) - {NULL} == {STRING}


def _is_conditional(method: Method) -> bool:
    return any(parameter.key.lower() in _CONDITIONS for parameter in method.parameters)


def _streams(content: Content) -> bool:
    return content.stream and framing(content.media) is not None


def _stream(schema: Schema, content: Content) -> Stream:
    frames = framing(content.media) or "lines"
    if frames == "events" and content.event == content.type:
        return Stream(frames, "event", content.type)
    is_plain = frames == "events" and is_text(schema, content.type)
    return Stream(frames, "text" if is_plain else "json", content.type)


def _readings(schema: Schema, status: str, content: Content) -> Iterator[Reading]:
    media, type_ = essence(content.media), content.type
    if media.startswith("text/") and not is_json(media):
        yield Reading(status, media, "text")
    elif is_file(schema, type_):
        yield Reading(status, media, "bytes")
    elif is_json(media):
        yield Reading(status, JSON_MEDIA if is_range(media) else media, "json", type_)
    elif media in ("*/*", "application/*") and is_structured(schema, type_):
        yield Reading(status, JSON_MEDIA, "json", type_)
    elif media == "*/*" and is_text(schema, type_):
        yield Reading(status, media, "text")
        yield Reading(status, JSON_MEDIA, "json", type_)
    else:
        yield Reading(status, media, "bytes")


def _one_for_each_way(results: list[Reading]) -> tuple[Reading, ...]:
    """If every 2xx is read in the same way, the first reading stands for them all."""
    usual = [each for each in results if each.status[0] != "3"]
    if len({(each.format, each.type) for each in usual}) == 1:
        others = [each for each in results if each.status[0] == "3"]
        results = [replace(usual[0], status=SUCCESS), *others]
    return tuple(dict.fromkeys(results))
