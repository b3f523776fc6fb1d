"""From arguments to a request. Each is validated before anything is sent."""

import json
import re
from collections.abc import Sequence
from typing import Any

from .._runtime import ValidationError, request_data
from .._runtime.problems import pointer
from . import _styles as styles
from ._bodies import write_body
from ._content import Content
from ._operations import AnyOperation, Parameter
from ._styles import FORM, SIMPLE, refuse

_PLACEHOLDER = re.compile(r"\{([^{}]+?)\*?\}")
_FORM_MEDIA = "application/x-www-form-urlencoded"
_UNFIT = object()


class Request:
    """The values are those of the parameters, then the body or each of its fields."""

    def __init__(
        self, operation: AnyOperation, prefix: str, values: Sequence[object]
    ) -> None:
        self.operation = operation
        self.query: dict[str, str] = {}
        """By parameter, as it is written."""
        self.headers: dict[str, str] = {}
        self.cookies: list[str] = []
        self.secrets: list[str] = []
        """The values of the parameters that no log or error may show."""
        self.body_secrets: Sequence[str] = ()
        """Likewise of the body. They outlast `content`, which an upload replaces."""
        self.content: Content | None = None
        self.url: str | None = None
        """A whole address, to go to in place of the path and the query."""
        self.is_streamed = False
        """Whether its response is left open, to be read in chunks."""
        self.is_download = False
        self._segments: dict[str, str] = {}
        key = "body"
        try:
            for parameter, value in zip(operation.parameters, values):
                key = parameter.key
                self._add(parameter, parameter.fallback if value is None else value)
            if body := operation.body:
                key = "body"
                self.content = write_body(body, values[len(operation.parameters) :])
                self.body_secrets = self.content.secrets if self.content else ()
        except UnicodeEncodeError:
            refuse(key, "holds a lone surrogate, which UTF-8 cannot spell")
        self.path = prefix + self.fill(operation.path)

    def __str__(self) -> str:
        return f"{self.operation.verb} {self.path.partition('?')[0]}"

    @property
    def target(self) -> str:
        query = "&".join(filter(None, self.query.values()))
        return with_query(self.path, query)

    @property
    def has_files(self) -> bool:
        return self.content is not None and self.content.has_files

    def fill(self, template: str) -> str:
        return _PLACEHOLDER.sub(lambda found: self._segments[found[1]], template)

    def set_query(self, key: str, data: Any) -> None:
        self.query[key] = styles.query(styles.pairs(key, data, FORM, styles.escape))

    def _add(self, parameter: Parameter, value: object) -> None:
        place, key = parameter.place, parameter.key
        if place == "query":
            self.query[key] = ""  # Keeps its place, should a cursor fill it later.
        if value is None and not (parameter.required or place == "path"):
            return
        try:
            data = request_data(parameter.shape, value)
        except ValidationError as error:
            if not parameter.is_secret:
                raise error.under(pointer((None, key)), "The request") from None
            data = _UNFIT
        if data is _UNFIT:  # Out here the error has no context, which shows the value.
            refuse(key, "does not fit its type")
        if parameter.is_secret and isinstance(data, str):
            self.secrets += data, data.partition(" ")[2]  # As after `Bearer`.
        if place == "querystring":
            self.query[key] = _whole_query(parameter, data)
            return
        style = parameter.style or (SIMPLE if place in ("path", "header") else FORM)
        if parameter.media:
            data = styles.in_media(data, parameter.media)
        if place == "path":
            self._segments[key] = self._segment(parameter, data)
        elif place == "query":
            entries = styles.pairs(key, data, style, styles.escaper(style, "query"))
            self.query[key] = styles.query(entries)
        elif place == "cookie":
            self.cookies += _cookies(parameter, data)
        elif data is not None:
            line = styles.single(key, data, style, styles.unescaped)
            self.headers[key.lower()] = _header(parameter, line)

    def _segment(self, parameter: Parameter, data: Any) -> str:
        key, style = parameter.key, parameter.style or SIMPLE
        written = styles.single(key, data, style, styles.escaper(style, "path"))
        segments = [written]
        if f"{{{key}*}}" in self.operation.path:
            if not style.allow_reserved:
                written = written.replace("%2F", "/")
            segments = [each for each in written.split("/") if each] or [""]
        dots = (each.lower().replace("%2e", ".") for each in segments)
        if written in parameter.rivals or not {"", ".", ".."}.isdisjoint(dots):
            refuse(key, f"{json.dumps(styles.text(data))} would change the route")
        return "/".join(segments)


def with_query(address: str, query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{query}" if query else address


def is_header_text(text: str) -> bool:
    is_line = text.isascii() and text.replace("\t", " ").isprintable()
    return is_line and text == text.strip()


def _header(parameter: Parameter, line: str) -> str:
    if styles.is_json(parameter.media):
        line = json.dumps(json.loads(line), separators=(",", ":"))  # Now in ASCII.
    if not is_header_text(line):
        refuse(parameter.key, "must be one line of ASCII")
    return line


def _cookies(parameter: Parameter, data: Any) -> list[str]:
    key, style = parameter.key, parameter.style or FORM
    escape = styles.unescaped if style.name == "cookie" else styles.escape
    cookies = [f"{k}={value}" for k, value in styles.pairs(key, data, style, escape)]
    if not all(is_header_text(cookie) and ";" not in cookie for cookie in cookies):
        refuse(key, "must be one line of ASCII, without a semicolon")
    return cookies


def _whole_query(parameter: Parameter, data: Any) -> str:
    is_form = styles.essence(parameter.media or _FORM_MEDIA) == _FORM_MEDIA
    if is_form and isinstance(data, dict):
        return styles.query(styles.form(data, {}, parameter.style))
    return styles.escape(styles.in_media(data, parameter.media))
