"""The body of a request and the responses to it, in each of their media types."""

import re
from collections.abc import Iterator, Mapping

from ... import ir
from ...ir.media import FORM_MEDIA, JSON_MEDIA, MULTIPART_MEDIA, essence
from ...ir.messages import FORM, Body, Content, Encoding, Response
from ...support.diagnostics import quote
from ...support.documents import Node
from ..importer.naming import type_name
from ..jsonschema.keywords import expect
from ..jsonschema.subschema import KINDS_OF_TYPE
from .contents import Contents, by_preference
from .description import items, text_at
from .parameters import Parameters
from .styles import style_of

_STATUS = re.compile(r"[1-5]([0-9]{2}|[xX]{2})|default")
_BYTES_MEDIA = "application/octet-stream"


class Messages:
    def __init__(self, parameters: Parameters) -> None:
        self.parameters, self.schemas = parameters, parameters.schemas
        self.description, self.operation = (
            parameters.description,
            self.schemas.operation,
        )

    def body(self, is_payload: bool) -> Body | None:
        """The payload of a webhook or a callback always gets a type of its own."""
        if fields := self.parameters.declared["formData"]:
            return self._swagger_form(fields)
        in_swagger = next(iter(self.parameters.declared["body"].values()), None)
        if not (reference := self.operation.get("requestBody") or in_swagger):
            return None
        node = self.description.open("body", reference)
        label = self.schemas.label(node, "Request", "Payload" if is_payload else "")
        contents = self._contents(node, "consumes", label, is_payload)
        return Body(
            contents or (Content(ir.ANY),),
            optional=not self.description.flag(node, "required"),
            **self.description.notes(reference),
        )

    def responses(self) -> Iterator[Response]:
        listed = {}
        for key, node in self.description.merged(
            self.operation.get("responses")
        ).items():
            if _STATUS.fullmatch(key):
                listed[key if key == "default" else key.upper()] = node
            elif not key.startswith("x-"):
                message = f"{quote(key)} is no status, so its response is not kept"
                self.description.omissions.note(message, node)
        usual = min((status for status in listed if status[:1] == "2"), default=None)
        for status, reference in sorted(listed.items()):
            own = "" if status == usual else f"Response {status}"
            if status[0] in "45":  # A call can be made without knowing how it may fail.
                with self.description.part(f"the response {status}"):
                    yield self._response(status, reference, own)
            else:
                yield self._response(status, reference, own)

    def _response(self, status: str, reference: Node, own_label: str) -> Response:
        node = self.description.open("response", reference)
        label = self.schemas.label(node, "Response", own_label)
        return Response(
            status,
            self._contents(node, "produces", label),
            self.parameters.headers(node, label),
            **self.description.notes(reference),
        )

    def _contents(
        self, holder: Node, offer: str, label: str, is_named: bool = False
    ) -> tuple[Content, ...]:
        contents = Contents(self.parameters, label, is_named)
        schema = holder.get("schema")
        if holder.get("content") or not schema:
            return contents.listed(holder.get("content"))
        offered = self._offered(offer) or [JSON_MEDIA]
        if text_at(schema, "type") == "file":
            offered = [m for m in offered if "json" not in m] or [_BYTES_MEDIA]
        return contents.of_one_schema(schema, offered, holder.get("examples"))

    def _offered(self, key: str) -> list[str]:
        """The media types that Swagger says an operation consumes or produces."""
        listed = self.operation.get(key) or self.description.root.get(key)
        return by_preference(expect(media, str) for media in items(listed))

    def _swagger_form(self, references: Mapping[str, Node]) -> Body:
        """Swagger lists a form's fields as parameters."""
        reader, schemas = self.description.reader, self.schemas
        fields = {key: self.description.follow(n) for key, n in references.items()}
        form = reader.blank(self.operation)
        form.label, form.plain = type_name(f"{schemas.stem} Request"), False
        form.kinds = KINDS_OF_TYPE["object"]
        form.properties = {key: reader.start(node) for key, node in fields.items()}
        form.required = tuple(k for k in fields if fields[k].value.get("required"))
        for key, sub in form.properties.items():
            self.description.omissions.fields("form", sub.node, ["allowEmptyValue"])
            if schemas.shared_name(sub.node):
                sub.label = type_name(schemas.label(sub.node, "Parameter"))
            else:
                sub.parent, sub.label = form, key
        files = {key for key, node in fields.items() if _holds_files(node)}
        encodings = tuple(
            Encoding(key, style=style)
            for key, node in sorted(fields.items())
            if key not in files
            if (style := style_of(self.description, node, "query")) != FORM
        )
        possible = [MULTIPART_MEDIA] if files else [FORM_MEDIA, MULTIPART_MEDIA]
        offered = set(map(essence, self._offered("consumes")))
        chosen = [media for media in possible if media in offered] or possible[:1]
        type_ = self.description.placeholder(form)
        contents = (Content(type_, media, encodings=encodings) for media in chosen)
        return Body(tuple(contents), not form.required, at=self.operation)


def _holds_files(field: Node) -> bool:
    return "file" in (text_at(field, "type"), text_at(field.get("items"), "type"))
