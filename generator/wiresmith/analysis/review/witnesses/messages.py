"""A witness as the whole request or response, spelled as a generated client spells it."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import Any
from urllib.parse import unquote

from .... import ir
from ....ir.media import FORM_MEDIA, essence
from ....ir.messages import Content, Parameter
from ...examples import LEAN, NoValue
from ..changes import Witness
from ..facts import ANY_KEY, Fact, Sent
from ..hints import holding, such_that
from .payloads import Evidence
from .sides import Peer

_Part = Parameter | Content
# One item, or one key, looks the same in most styles.
_SEVERAL = such_that(min_items=2, min_properties=1)


def types_shown(sent: Sent) -> list[ir.Type]:
    return [part.type for part in _parts(sent)]


def show_message(
    sender: Peer, sent: Sent, fact: Fact, found: Evidence | None
) -> Evidence | None:
    """Write the message around a value that was found, or else around any value."""
    values: dict[_Part, Any] = {}
    for part in _parts(sent):
        try:
            if part is not sent.part:
                values[part] = _sample(sender, part.type)
            elif found:
                values[part] = _as_written(sender, part, found.witness.value)
            else:
                values[part] = _sample(sender, part.type, _telling(part, fact))
        except NoValue:
            return found
    try:
        http = "\n".join(_lines(sent, values))
    except ValueError:  # No client can write this value, as its style has no way to.
        return found
    if found:
        return found._replace(witness=replace(found.witness, http=http))
    return Evidence(Witness("", None, fact.problem, "", http))


def _parts(sent: Sent) -> list[_Part]:
    """The part in question, and those that must be there."""
    method, response, shown = sent
    parameters = response.headers if response else method.parameters
    parts: list[_Part] = [each for each in parameters if not each.optional]
    body = None if response or isinstance(shown, Content) else method.body
    if body and not body.optional:
        parts.append(body.contents[0])
    others = [part for part in parts if part != shown]
    return [*others, shown] if shown else others


def _telling(part: _Part, fact: Fact) -> ir.Type:
    """A hint towards a value in which the change shows."""
    if isinstance(part, Content) and fact.keys[0] != ANY_KEY:
        return holding(fact.keys[0], _SEVERAL)
    return _SEVERAL


def _sample(sender: Peer, type_: ir.Type, hint: ir.Type = ir.ANY) -> Any:
    try:
        return sender.sampler.sample(sender.form(type_), hint, style=LEAN, seed=0)
    except NoValue:
        if hint == ir.ANY:
            raise
        return _sample(sender, type_)


def _as_written(sender: Peer, part: _Part, value: Any) -> Any:
    """A scalar that was compared with a list stands in a list of one."""
    is_list = "array" in sender.side.schema.kinds(part.type)
    return value[0] if isinstance(value, list) and value and not is_list else value


def _lines(sent: Sent, values: dict[_Part, Any]) -> Iterator[str]:
    styles = _styles()
    path = sent.method.path or "/"
    query: list[str] = []
    cookies: list[str] = []
    headers, body = [], []
    for part, value in values.items():
        if isinstance(part, Content):
            headers.append(f"Content-Type: {part.media}")
            body = ["", *_body(part, value)]
            continue
        key, style = part.key, part.style
        if part.place == "querystring":
            query.append(_body(Content(part.type, part.media or FORM_MEDIA), value)[0])
            continue
        data = styles.in_media(value, part.media) if part.media else value
        if part.place == "path":
            text = styles.single(key, data, style, styles.escaper(style, "path"))
            path = path.replace(f"{{{key}}}", text).replace(f"{{{key}*}}", text)
        elif part.place == "query":
            pairs = styles.pairs(key, data, style, styles.escaper(style, "query"))
            query.append(styles.query(pairs))
        elif part.place == "cookie":
            escape = styles.unescaped if style.name == "cookie" else styles.escape
            cookies += map("=".join, styles.pairs(key, data, style, escape))
        else:
            headers.append(
                f"{key}: {styles.single(key, data, style, styles.unescaped)}"
            )
    if cookies:
        headers.append(f"Cookie: {'; '.join(cookies)}")
    if written := "&".join(filter(None, query)):
        path += ("&" if "?" in path else "?") + written
    if sent.response:
        yield f"HTTP/1.1 {sent.response.status.replace('X', '0')}"
    else:
        yield f"{sent.method.route.verb if sent.method.route else 'GET'} {path}"
    yield from (*headers, *body)


def _body(content: Content, value: Any) -> list[str]:
    """A multipart body is shown as a line for each part, without boundaries."""
    styles, media = _styles(), essence(content.media)
    is_multipart = media.startswith("multipart/")
    if not (isinstance(value, dict) and (is_multipart or media == FORM_MEDIA)):
        return [styles.in_media(value, content.media)]
    parts = {
        each.key: (each.media or "", each.style, False) for each in content.encodings
    }
    pairs = styles.form(value, parts, content.style)
    if is_multipart:
        return [f"{unquote(name)}: {unquote(text)}" for name, text in pairs]
    return [styles.query(pairs)]


def _styles() -> ModuleType:
    """The module with which generated clients write values as text."""
    return import_module("wiresmith.templates.python.client._styles")
