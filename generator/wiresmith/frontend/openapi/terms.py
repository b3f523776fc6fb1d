"""What an operation says of its messages that no model holds, for reviews to compare.

No model needs it, so what is malformed here is passed over.
"""

from collections.abc import Iterator
from contextlib import suppress

from ...ir.media import essence
from ...ir.services import Terms
from ...support.diagnostics import SchemaError
from ...support.documents import Node
from ..jsonschema.notes import text
from ..jsonschema.references import References


def terms(operation: Node, server: str, references: References) -> Terms:
    root = references.root

    def entries(holder: Node | None, key: str) -> dict[str, Node]:
        found, node = {}, holder and holder.get(key)
        for name, entry in node.items() if node and type(node.value) is dict else ():
            with suppress(SchemaError):
                found[name] = references.follow(entry)
        return found

    def media(holder: Node | None, swagger_key: str) -> set[str]:
        offered = _items(operation.get(swagger_key) or root.get(swagger_key))
        names = entries(holder, "content") or [text(each.value) for each in offered]
        return set(map(essence, names))

    schemes = entries(root.get("components"), "securitySchemes")
    schemes |= entries(root, "securityDefinitions")
    options = _items(operation.get("security") or root.get("security"))
    body = operation.get("requestBody")
    answers = entries(operation, "responses")
    return Terms(
        server,
        frozenset(frozenset(_needs(option, schemes)) for option in options),
        frozenset(media(body and references.follow(body), "consumes")),
        frozenset(
            (status.upper(), name)
            for status, answer in answers.items()
            for name in media(answer, "produces")
        ),
        frozenset(
            (status.upper(), name.lower())
            for status, answer in answers.items()
            for name, header in entries(answer, "headers").items()
            if (required := header.get("required")) and required.value is True
        ),
    )


def _needs(option: Node, schemes: dict[str, Node]) -> Iterator[str]:
    """A scheme stands by what it is, since its name never reaches the wire."""
    for name, scopes in option.items() if type(option.value) is dict else ():
        scheme = schemes.get(name)
        parts = (scheme and scheme.get(k) for k in ("type", "scheme", "in", "name"))
        yield " ".join(text(part.value).lower() for part in parts if part) or name
        yield from (f"the scope {text(scope.value)}" for scope in _items(scopes))


def _items(node: Node | None) -> list[Node]:
    return list(node) if node and type(node.value) is list else []
