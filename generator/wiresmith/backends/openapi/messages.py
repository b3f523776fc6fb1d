"""Parameters, bodies and responses."""

from collections.abc import Iterable, Mapping
from http.client import responses as PHRASES

from ... import ir
from ...frontend.native.layout import stated
from ...ir.media import FORM_MEDIA, JSON_MEDIA, framing
from ...ir.messages import (
    FORM,
    Body,
    Content,
    Encoding,
    Parameter,
    Place,
    Response,
    Style,
    StyleName,
    usual_style,
)
from ...ir.results import fields_at
from ...ir.services import Method
from ..jsonschema.document import Json, notes
from .components import Components
from .exchanges import fixed_query
from .version import Version

_STYLES: Mapping[StyleName, str] = {
    "space": "spaceDelimited",
    "pipe": "pipeDelimited",
    "deep": "deepObject",
}
_SEPARATORS: Mapping[StyleName, str] = {"space": "ssv", "tab": "tsv", "pipe": "pipes"}
_RANGES = {
    "1": "Information",
    "2": "Success",
    "3": "Redirection",
    "4": "Client error",
    "5": "Server error",
    "d": "Any other response",
}


class Messages:
    def __init__(self, components: Components, version: Version) -> None:
        self.components, self.version = components, version
        self.schema = components.schema

    def parameters(self, method: Method) -> list[Json]:
        written = [self._parameter(each, method.path) for each in method.parameters]
        for key, value in fixed_query(method).items():
            fixed = Parameter(key, ir.literal(value), "query", FORM)
            written.append(self._parameter(fixed, "") | {"x-fixed": True})
        return written

    def _parameter(self, parameter: Parameter, path: str) -> Json:
        self.version.since_3_2(parameter.place == "querystring")
        body = {"name": parameter.key, "in": parameter.place, **self._value(parameter)}
        if parameter.place == "path" and f"{{{parameter.key}*}}" in path:
            body["x-multi-segment"] = (
                True  # OpenAPI has no word for it; GitHub has this.
            )
        return body

    def body(self, body: Body) -> Json:
        said = stated(description=notes(body).get("description"))
        return said | stated(
            required=not body.optional, content=self._all(body.contents)
        )

    def response(self, response: Response) -> Json:
        status = response.status
        phrase = PHRASES.get(int(status)) if status.isdigit() else None
        return stated(
            description=notes(response).get("description")
            or phrase
            or _RANGES[status[0]],
            headers=self._headers(response.headers),
            content=self._all(response.contents),
        )

    def _headers(self, headers: Iterable[Parameter]) -> Json:
        return {header.key: self._value(header) for header in headers}

    def _value(self, parameter: Parameter) -> Json:
        """What a parameter and a header both have."""
        place = parameter.place
        body = notes(parameter) | stated(
            required=not parameter.optional,
            allowEmptyValue=parameter.allow_empty and place == "query",
        )
        schema = self.components.type(parameter.type)
        value = {"schema": self.components.with_default(schema, parameter)}
        value |= _examples(parameter.examples)
        if parameter.media or place == "querystring":
            return body | {"content": {parameter.media or FORM_MEDIA: value}}
        return body | self._style(parameter.style, place) | value

    def _style(self, style: Style, place: Place) -> Json:
        """Only what differs from the defaults."""
        name, usual = style.name, usual_style(place).name
        body: Json = {}
        if name == "tab" or (name in _SEPARATORS and place != "query"):
            # Only Swagger has these, and its converters keep them in this extension.
            if not style.explode:
                body["x-collectionFormat"] = _SEPARATORS[name]
            name = usual
        if name != usual:
            body["style"] = _STYLES.get(name, name)
        explode = style.explode or name == "deep"
        if explode != (name in ("form", "cookie")):
            body["explode"] = explode
        reserved = style.allow_reserved and place != "header" and name != "cookie"
        self.version.since_3_2(name == "cookie" or (reserved and place != "query"))
        return body | stated(allowReserved=reserved)

    def _all(self, contents: Iterable[Content]) -> Json:
        return {
            each.media: self._shape(each)
            | self._encodings(each)
            | _examples(each.examples)
            for each in contents
        }

    def _shape(self, content: Content) -> Json:
        is_events = framing(content.media) == "events"
        is_untyped = content.type == ir.ANY or (is_events and content.type == ir.STRING)
        if not content.stream or (is_untyped and not content.event):
            return stated(schema=self.components.type(content.type))
        item = self._event(content) if is_events else self.components.type(content.type)
        self.version.since_3_2(True)
        return {"itemSchema": item}

    def _event(self, content: Content) -> Json:
        """An event's data is a string on the wire, which holds JSON."""
        event = self.components.type(content.event) if content.event else {}
        declared = fields_at(self.schema, content.event or ir.NEVER, ["data"])
        is_said = any(field.type != ir.STRING for field in declared)
        if is_said or content.type in (ir.ANY, ir.STRING):
            return event
        inner = self.components.type(content.type)
        data = {
            "type": "string",
            "contentMediaType": JSON_MEDIA,
            "contentSchema": inner,
        }
        base = event or {"type": "object", "required": ["data"]}
        return base | {"properties": {"data": data}}

    def _encodings(self, content: Content) -> Json:
        encodings = {encoding.key: encoding for encoding in content.encodings}
        if content.style and (record := self.schema.record(content.type)):
            for field in record.fields:
                encodings.setdefault(
                    field.key, Encoding(field.key, style=content.style)
                )
        written = {key: self._encoding(each) for key, each in encodings.items()}
        if self.schema.kinds(content.type) != {"array"} and "*" not in written:
            return stated(encoding=written)
        count = 1 + max((int(key) for key in written if key.isdecimal()), default=-1)
        prefix = [written.get(str(index), {}) for index in range(count)]
        said = stated(prefixEncoding=prefix, itemEncoding=written.get("*"))
        return self.version.since_3_2(said)

    def _encoding(self, encoding: Encoding) -> Json:
        body = stated(
            contentType=encoding.media, headers=self._headers(encoding.headers)
        )
        if encoding.style:  # To say any style is to override the media type.
            body |= self._style(encoding.style, "query") or {"style": "form"}
        return body


def _examples(examples: tuple[ir.Value, ...]) -> Json:
    if len(examples) == 1:
        return {"example": examples[0].data}
    numbered = enumerate(examples, 1)
    return stated(examples={f"example-{n}": {"value": e.data} for n, e in numbered})
