"""Which media types a range such as `image/*` stands for."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from .....ir.media import essence, parameters
from .....ir.messages import Content


def covers(range_: str, media: str) -> bool:
    """Whether every body of the media type is one of the range."""
    is_within = fnmatchcase(essence(media), essence(range_))
    wanted, given = parameters(range_), parameters(media)
    if not any(each.startswith("charset=") for each in given):
        given.add("charset=utf-8")  # It goes without saying.
    return is_within and wanted <= given


def best_match(content: Content, others: Sequence[Content]) -> Content | None:
    """Of those that cover its media type, the most exact."""
    return max(
        (other for other in others if covers(other.media, content.media)),
        key=lambda other: (
            other.media == content.media,
            -other.media.count("*"),
            len(parameters(other.media)),
        ),
        default=None,
    )
