"""What a body holds, going by its type as well as its media type."""

from collections.abc import Iterator

from ...ir.media import essence, is_json
from ...ir.schema import Schema
from ...ir.types import ANY, STRING, Constrained, ListOf, Type, Union


def is_range(media: str) -> bool:
    return "*" in essence(media)


def is_text(schema: Schema, type_: Type) -> bool:
    """Whether every value but null is a string."""
    return schema.kinds(type_) - {"null"} == {"string"}


def is_structured(schema: Schema, type_: Type) -> bool:
    """Whether the type describes data, and not just some text or bytes."""
    return not (is_text(schema, type_) or ANY in schema.alternatives(type_))


def is_file(schema: Schema, type_: Type) -> bool:
    """OpenAPI 3.0 marks raw bytes with a format, and 3.1 with their media type."""
    if {STRING, ANY}.isdisjoint(schema.alternatives(type_)):
        return False
    if "binary" in constraint_values(schema, type_, "format"):
        return True
    media = map(str, constraint_values(schema, type_, "content_media_type"))
    is_raw = any(not (is_json(each) or each.startswith("text/")) for each in media)
    return is_raw and not any(constraint_values(schema, type_, "content_encoding"))


def holds_files(schema: Schema, type_: Type) -> bool:
    """Whether a value may be a file, or a list of them."""
    lists = (shape for shape in schema.alternatives(type_) if isinstance(shape, ListOf))
    return is_file(schema, type_) or any(is_file(schema, each.item) for each in lists)


def constraint_values(schema: Schema, type_: Type, keyword: str) -> Iterator[object]:
    """What a constraint is set to on the type, or on any member of its union."""
    pending, seen = [type_], set()
    while pending:
        if (current := schema.resolve(pending.pop())) in seen:
            continue
        seen.add(current)
        if isinstance(current, Union):
            pending += current.members
        elif isinstance(current, Constrained):
            pending.append(current.base)
            if keyword in current.constraints:
                yield current.constraints[keyword]
