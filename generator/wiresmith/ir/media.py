"""Media types, and what a body of each holds."""

import typing

JSON_MEDIA = "application/json"
FORM_MEDIA = "application/x-www-form-urlencoded"
MULTIPART_MEDIA = "multipart/form-data"
EVENTS_MEDIA = "text/event-stream"

Framing = typing.Literal["events", "lines", "json_seq"]

_LINES = ("jsonl", "x-jsonl", "jsonlines", "x-jsonlines", "ndjson", "x-ndjson")


def essence(media: str) -> str:
    """A media type without its parameters."""
    return media.partition(";")[0].strip().lower()


def is_json(media: str) -> bool:
    return essence(media).endswith(("/json", "+json"))


def framing(media: str) -> Framing | None:
    """How a body of this type is cut into items, if it is a sequence of them."""
    subtype = essence(media).partition("/")[2]
    if essence(media) == EVENTS_MEDIA:
        return "events"
    if subtype.rpartition("+")[2] == "json-seq":
        return "json_seq"
    return "lines" if subtype.rpartition("+")[2] in _LINES else None


def parameters(media: str) -> set[str]:
    """Such as `version=2`, in lower case."""
    return set(media.lower().replace(" ", "").replace('"', "").split(";")[1:]) - {""}


def normalised(media: str) -> str:
    """In one spelling, and without the charset that goes without saying."""
    return ";".join([essence(media), *sorted(parameters(media) - {"charset=utf-8"})])
