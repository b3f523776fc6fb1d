"""Comparing forms and multipart bodies, whose fields each have an encoding."""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from ..... import ir
from .....ir.media import FORM_MEDIA, JSON_MEDIA, essence, is_json
from .....ir.messages import FORM, Content, Encoding
from .....support.diagnostics import quote
from . import styles
from .media_ranges import covers
from .operations import MessagePair
from .parameters import compare_parameters


class _Writing(NamedTuple):
    """How one field is written: in a style, or else as one of some media types."""

    style: Hashable
    media: list[str]
    description: str


def is_form(content: Content) -> bool:
    media = essence(content.media)
    return media == FORM_MEDIA or media.startswith("multipart/")


def compare_forms(pair: MessagePair, old: Content, new: Content, suffix: str) -> None:
    has_json = any(is_json(e.media or "") for e in (*old.encodings, *new.encodings))
    where = pair.part(suffix, is_text=not has_json, shown=(old, new))
    pair.compare_types(old.type, new.type, where)
    differ = pair.differ
    if old == new and not differ.uses_changed(old.types()):
        return
    before, after = _fields(differ.old, old), _fields(differ.new, new)
    for key in (key for key in before if key in after):
        kinds = differ.old.kinds(before[key]) & differ.new.kinds(after[key])
        encodings = _encoding(old, key), _encoding(new, key)
        where = pair.part(f"{suffix}.{key}", shown=(old, new))
        differ.compare_rest(*encodings, where)
        was = _writing(differ.old, encodings[0], before[key], kinds)
        now = _writing(differ.new, encodings[1], after[key], kinds)
        # Where the two types share no value, that alone is the change.
        if kinds and (was.style, was.media) != (now.style, now.media):
            sent, received = pair.by_role(was, now)
            is_taken = sent.style == received.style and all(
                any(covers(range_, media) for range_ in received.media)
                for media in sent.media
            )
            differ.note(
                "encoding_extended" if is_taken else "encoding_changed",
                where,
                f"is written as {now.description}, in place of {was.description}",
                outcome=now.description,
                keys=(key,),
                problem=f"the field {quote(key)} must be written as {received.description}",
            )
        headers = pair._replace(where=where.on_the_wire())
        compare_parameters(headers, encodings[0].headers, encodings[1].headers)


def _fields(schema: ir.Schema, content: Content) -> dict[str, ir.Type]:
    """With `*` for the keys of a map or the items of a list."""
    found: dict[str, ir.Type] = {encoding.key: ir.ANY for encoding in content.encodings}
    for shape in schema.alternatives(content.type):
        if record := schema.record(shape):
            found |= {field.key: field.type for field in record.fields}
        elif isinstance(shape, ir.ListOf):
            found |= dict.fromkeys(["*", *map(str, range(len(found)))], shape.item)
        else:
            found["*"] = shape.value if isinstance(shape, ir.MapOf) else ir.ANY
    return found


def _encoding(content: Content, key: str) -> Encoding:
    own = (encoding for encoding in content.encodings if encoding.key == key)
    return next(own, Encoding(key, style=content.style))


def _writing(
    schema: ir.Schema, encoding: Encoding, type_: ir.Type, kinds: Collection[str]
) -> _Writing:
    """With nothing said, a list is repeated, an object is JSON, and a file is anything."""
    shapes = schema.alternatives(type_)
    items = [shape.item for shape in shapes if isinstance(shape, ir.ListOf)]
    has_objects = any("object" in schema.kinds(each) for each in (type_, *items))
    repeated = styles.on_the_wire(FORM, kinds)
    if style := encoding.style:
        written = styles.on_the_wire(style, kinds)
        media = [] if has_objects else ["text/plain"]
        is_usual = written == repeated and not (has_objects or style.allow_reserved)
        identity = None if is_usual else (written, style.allow_reserved)
        return _Writing(identity, media, styles.described(style))
    usual = JSON_MEDIA if has_objects else "text/plain"
    if any(_is_file(schema, each) for each in (type_, *items)):
        usual = "*/*"
    listed = (encoding.media or usual).replace("application/octet-stream", "*/*")
    media = sorted(each.strip() for each in listed.split(","))
    return _Writing(None, media, encoding.media or usual)


def _is_file(schema: ir.Schema, type_: ir.Type) -> bool:
    """As OpenAPI 3.0 says it, or as 3.1 does."""
    type_ = schema.resolve(type_)
    given = type_.constraints if isinstance(type_, ir.Constrained) else ir.UNCONSTRAINED
    is_raw = "content_media_type" in given and "content_encoding" not in given
    return is_raw or given.get("format") == "binary"
