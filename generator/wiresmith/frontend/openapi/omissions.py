"""What an import cannot keep. Any field that is not listed here is named in a warning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...support.diagnostics import Diagnostic, quote
from ...support.documents import Node

VERBS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")

_VALUE = "description required deprecated schema content style explode example examples"
_EXCHANGE = (
    "tags summary description operationId parameters requestBody responses deprecated"
    " security consumes produces"
)
_FIELDS = {
    "description": "openapi $self info jsonSchemaDialect servers paths webhooks"
    " components security tags externalDocs swagger host basePath schemes consumes"
    " produces definitions parameters responses securityDefinitions $schema $defs",
    "info": "title summary description termsOfService contact license version",
    "contact": "name url email",
    "license": "name identifier url",
    "documentation link": "url",
    "tag": "name description",
    "server": "url description name variables",
    "server variable": "enum default description",
    "list of components": "schemas responses parameters examples requestBodies headers"
    " securitySchemes callbacks pathItems mediaTypes",
    "path": f"servers parameters additionalOperations {' '.join(VERBS)}",
    "operation": f"{_EXCHANGE} callbacks servers schemes",
    "webhook or callback": _EXCHANGE,
    "parameter": f"{_VALUE} name in allowEmptyValue allowReserved",
    "header": _VALUE,
    "body": "description content required name in schema",
    "response": "summary description headers content schema examples",
    "media type": "schema itemSchema encoding prefixEncoding itemEncoding"
    " example examples",
    "parameter's media type": "schema example examples",
    "encoding": "contentType headers style explode allowReserved",
    "example": "value dataValue",
    "security scheme": "type description deprecated name in scheme bearerFormat flows"
    " oauth2MetadataUrl openIdConnectUrl flow scopes authorizationUrl tokenUrl",
    "flow": "authorizationUrl deviceAuthorizationUrl tokenUrl refreshUrl scopes",
}
KEPT = {kind: frozenset(fields.split()) for kind, fields in _FIELDS.items()}
"""By kind of object, the fields that reach the IR."""


class Omissions:
    """Each kind of loss gets one warning, at the first place where it occurs."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str], dict[object, Node]] = defaultdict(dict)

    def note(self, message: str, node: Node, rule: str = "not-kept") -> None:
        """`rule` is the one that `lint` reports it under."""
        holder = node.parent or node
        self._places[message, rule].setdefault((id(holder.value), node.key), node)

    def check(self, kind: str, node: Node | None) -> None:
        """Note the fields of an object that are not kept, other than extensions."""
        if node and type(node.value) is dict and node.value.keys() - KEPT[kind]:
            self.fields(kind, node, sorted(node.value.keys() - KEPT[kind]))

    def fields(self, kind: str, node: Node, keys: Iterable[str]) -> None:
        for key in keys:
            is_said = node.value.get(key) not in (None, "", [], {})
            if is_said and key != "$ref" and not key.startswith("x-"):
                self.note(f"the {kind}'s {quote(key)} is not kept", node[key])

    def warnings(self) -> Iterator[Diagnostic]:
        for (message, rule), places in self._places.items():
            first, *others = places.values()
            more = f", here and in {len(others):,} more" if others else ""
            yield Diagnostic(
                message + more, first.at_key(), severity="warning", rule=rule
            )
