"""Comparing what a schema promises of a value without asserting it.

No validator checks `format` or the `content_*` keywords, but programs rely on them: a
client that stores an `int32` fails on an `int64`.
"""

from collections.abc import Iterable
from math import inf
from typing import Any

from .... import ir
from ....ir.spelling import spell_constraints
from ..facts import Context
from .differ import Differ
from .members import Member

KEYWORDS = (
    "format",
    "content_encoding",
    "content_media_type",
    "content_schema",
    "unchecked_pattern",
)

_RANGES = {
    **{f"int{n}": (-(2 ** (n - 1)), 2 ** (n - 1) - 1) for n in (8, 16, 32, 64)},
    **{f"uint{n}": (0, 2**n - 1) for n in (8, 16, 32, 64)},
}
# Each format, with those that admit all of its values.
_WIDER = {
    "uri": ("uri-reference", "iri", "iri-reference", "url"),
    "url": ("uri", "uri-reference", "iri", "iri-reference"),
    "uri-reference": ("iri-reference",),
    "iri": ("iri-reference",),
    "email": ("idn-email",),
    "hostname": ("idn-hostname",),
    "uuid4": ("uuid",),
    **dict.fromkeys(_RANGES, ("float",)),
}
_ADMIT_ALL = {"password", "double", "bigint", "string", "text", "integer", "number"}

# What each native scalar is on the wire.
_NATIVE = {
    ir.Scalar(name): ir.Constraints({"format": format_})
    for name, format_ in {
        "datetime": "date-time",
        "date": "date",
        "uuid": "uuid",
        "decimal": "decimal",
        "bytes": "byte",
    }.items()
}


def as_formatted_string(member: Member, other: Member) -> Member:
    """A native scalar as a string with a format, if the other member is such a string."""
    is_formatted = other.shape == ir.STRING and _promises(other)
    if member.shape in _NATIVE and is_formatted:
        return Member(ir.STRING, (_NATIVE[member.shape], *member.constraints))
    return member


def compare_formats(differ: Differ, old: Member, new: Member, where: Context) -> None:
    before, after = _promises(old), _promises(new)
    if old.value or not (before or after):
        return
    if "content_schema" in before and "content_schema" in after:
        inner = where._replace(path=f"{where.path}(content_schema)").on_the_wire()
        differ.compare(before.pop("content_schema"), after.pop("content_schema"), inner)
    narrows = not all(_keeps(old, before, *promise) for promise in after.items())
    widens = not all(_keeps(new, after, *promise) for promise in before.items())
    if narrows or widens:
        kind = "changed" if narrows and widens else "narrowed" if narrows else "widened"
        was, now = _spelled(before, after), _spelled(after, before)
        message = f"has {now} in place of {was}"
        if not (was and now):
            message = f"gains {now}" if now else f"loses {was}"
        outcome = ", ".join(
            ir.spell(each) if name == "content_schema" else each
            for name, each in after.items()
        )
        differ.note(f"format_{kind}", where, message, outcome=outcome or "none")


def keeps_promises(value: Member, other: Member) -> bool:
    """Whether a listed value has the other member's format, which no validator can tell."""
    assert value.value
    if value.value.kind == "number":
        format_ = _promises(other).get("format", "")
        low, high = _RANGES.get(format_, (-inf, inf))
        return bool(low <= value.value.data <= high)
    own = _promises(value)
    return all(_keeps(value, own, *promise) for promise in _promises(other).items())


def _promises(member: Member) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for given in member.constraints:
        found |= {name: given[name] for name in KEYWORDS if name in given}
    if found.get("format") == "byte":  # As OpenAPI 3.0 spells it.
        del found["format"]
        found["content_encoding"] = "base64"
    if found.get("content_media_type") == "application/octet-stream":
        del found["content_media_type"]
        if "content_encoding" not in found:
            found.setdefault("format", "binary")
    if found.get("format") in _ADMIT_ALL:
        del found["format"]
    return found


def _keeps(member: Member, own: dict[str, Any], name: str, promised: Any) -> bool:
    """Whether every value of the member keeps another side's promise."""
    if name != "format":
        return bool(own.get(name) == promised)
    format_ = own.get("format", "")
    if promised in _RANGES:
        low, high = _RANGES.get(format_, (-inf, inf))
        low = max([low, *_limits(member, ("minimum", "exclusive_minimum"))])
        high = min([high, *_limits(member, ("maximum", "exclusive_maximum"))])
        return bool(_RANGES[promised][0] <= low and high <= _RANGES[promised][1])
    return promised in (format_, *_WIDER.get(format_, ()))


def _limits(member: Member, names: Iterable[str]) -> list[float]:
    return [given[n] for n in names for given in member.constraints if n in given]


def _spelled(own: dict[str, Any], other: dict[str, Any]) -> str:
    differing = {name: own[name] for name in own if own[name] != other.get(name)}
    return spell_constraints(ir.Constraints(differing))
