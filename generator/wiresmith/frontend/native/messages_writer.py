"""Parameters, bodies and responses as plain data, which reads back to equal ones."""

from collections.abc import Iterable
from typing import Any

from ... import ir
from ...ir.media import JSON_MEDIA, framing
from ...ir.messages import (
    SIMPLE,
    Body,
    Content,
    Encoding,
    Parameter,
    Place,
    Response,
    Style,
    usual_style,
)
from ...support.names import Namespace
from .attributes import attributes
from .layout import stated


def write_parameters(parameters: Iterable[Parameter]) -> dict[str, Any]:
    """Those of one place. A path's plain strings go without saying."""
    given = [p for p in parameters if p != Parameter(p.key, ir.STRING, "path", SIMPLE)]
    entries = Namespace(parameter.key for parameter in given)
    forms = {}
    for parameter in given:
        key, place = parameter.key, parameter.place
        name = entries.claim(f"{key}_") if key.endswith("?") else key
        form = {"type": ir.spell(parameter.type)} | stated(wire=name != key and key)
        form |= attributes(parameter, "key", "type", "place", "style", "optional")
        if parameter.style != usual_style(place):
            form |= _style(parameter.style, place)
        forms[f"{name}?" if parameter.optional else name] = _short(form, "type")
    return forms


def write_body(body: Body) -> Any:
    return _with_contents(body.contents, attributes(body, "contents"))


def write_response(response: Response) -> Any:
    form = attributes(response, "status", "contents", "headers")
    form |= stated(headers=write_parameters(response.headers))
    return _with_contents(response.contents, form)


def _with_contents(contents: tuple[Content, ...], form: dict[str, Any]) -> Any:
    if len(contents) != 1:
        by_media = {each.media: _short(_content(each), "type") for each in contents}
        return form | stated(content=by_media)
    [content] = contents
    media = stated(media=content.media != JSON_MEDIA and content.media)
    details = _content(content)
    return _short({"type": details.pop("type")} | media | form | details, "type")


def _content(content: Content) -> dict[str, Any]:
    form: dict[str, Any] = {"type": ir.spell(content.type)}
    if content.stream != (framing(content.media) == "events"):
        form["stream"] = content.stream
    if content.style:
        form |= _style(content.style, "query")
    return form | stated(
        event=content.event and ir.spell(content.event),
        encoding={each.key: _encoding(each) for each in content.encodings},
        examples=[value.data for value in content.examples],
    )


def _encoding(encoding: Encoding) -> Any:
    form = stated(media=encoding.media, headers=write_parameters(encoding.headers))
    if encoding.style:
        form |= _style(encoding.style, "query")
    return _short(form, "media")


def _style(style: Style, place: Place) -> dict[str, Any]:
    form: dict[str, Any] = {}
    if style.name == "form":
        form["style"] = "repeat" if style.explode else "comma"
    elif style.name != usual_style(place).name:
        form["style"] = style.name
    if style.name != "form" and style.explode != (style.name == "cookie"):
        form["explode"] = style.explode
    return form | stated(allow_reserved=style.allow_reserved)


def _short(form: dict[str, Any], key: str) -> Any:
    """The value alone, if the form holds nothing else."""
    return form[key] if list(form) == [key] else form
