"""Which schemas describe the items of a stream, and the data of a server-sent event.

OpenAPI 3.2 has `itemSchema` for this. Before it, authors put the item under `schema`,
or a list of items, or just a string.
"""

from collections.abc import Iterator

from ...support.documents import Node
from .description import Description, mapping, text_at

_EVENT_FIELDS = {"event", "data", "id", "retry"}
_WRAPPER = {"type", "properties", "required"}
_MAX_DEPTH = 4  # Schemas may refer to one another in a circle.


class Streams:
    def __init__(self, description: Description) -> None:
        self.description = description

    def item_of(self, schema: Node) -> Node | None:
        """None if the schema describes the stream as a whole, as text or bytes."""
        target = self.description.target(schema)
        match text_at(target, "type"):
            case "string" | "file":
                return None
            case "array":
                return target.get("items") or schema
        return schema

    def is_event(self, schema: Node, depth: int = 0) -> bool:
        """Whether a schema has the fields of an event itself, and so is not its data."""
        target = self.description.target(schema)
        if keys := {key for key, _ in mapping(target.get("properties"))}:
            return {"event", "data"} <= keys <= _EVENT_FIELDS
        members = self._members(target, depth, "oneOf", "anyOf")
        return bool(members) and all(self.is_event(m, depth + 1) for m in members)

    def only_wraps_data(self, event: Node) -> bool:
        """Whether an event's schema says nothing that the type of its data does not."""
        keys = [key for key, _ in mapping(event.get("properties"))]
        return keys == ["data"] and event.value.keys() <= _WRAPPER

    def data_of(self, event: Node, depth: int = 0) -> Iterator[Node]:
        """The schemas of an event's data, each of which is one alternative."""
        target = self.description.target(event)
        members = self._members(target, depth, "oneOf", "anyOf")
        if found := [data for m in members for data in self.data_of(m, depth + 1)]:
            yield from found
        elif data := dict(mapping(target.get("properties"))).get("data"):
            yield self.description.target(data).get("contentSchema") or data
        else:
            parts = reversed(self._members(target, depth, "allOf"))
            each = (list(self.data_of(part, depth + 1)) for part in parts)
            yield from next(filter(None, each), ())

    def _members(self, schema: Node, depth: int, *keys: str) -> list[Node]:
        lists = filter(None, map(schema.get, keys)) if depth < _MAX_DEPTH else ()
        return [member for node in lists if type(node.value) is list for member in node]
