"""Strings on the wire that are decoded to Python's own classes."""

import base64
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Final
from uuid import UUID

from .encoding import ENCODERS
from .fast import STRICT, Mode
from .problems import Path, Unwritable
from .reading import Run, Shape

_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_DATETIME = re.compile(
    rf"({_DATE})[Tt]((?:[01][0-9]|2[0-3]):[0-5][0-9]):([0-5][0-9]|60)(?:\.([0-9]+))?"
    r"([Zz]|[+-][0-9]{2}:[0-5][0-9])"
)


class Native(Shape):
    def __init__(
        self, name: str, expected: str, form: str, parse: Callable[[str], Any]
    ) -> None:
        super().__init__(name)
        self.expected = expected
        self.form = re.compile(form)
        self.parse = parse

    def keywords(self) -> dict[str, Any]:
        format_ = {"datetime": "date-time", "bytes": "byte"}.get(self.name, self.name)
        return {"type": "string", "format": format_}

    def decode(self, value: Any, mode: Mode = STRICT) -> Any:
        if not (isinstance(value, str) and self.form.fullmatch(value)):
            raise ValueError(value)
        return self.parse(value)

    def read(self, value: Any, at: Path, run: Run) -> Any:
        try:
            return self.decode(value)
        except ValueError:
            pass
        if (
            self is DATETIME
            and isinstance(value, str)
            and self.form.fullmatch(f"{value}Z")
        ):
            return run.fail(at, "the time has no offset from UTC, such as Z or +01:00")
        return run.mismatch(at, self.expected, value)


# One value can have several spellings, and a round trip must keep the one that came.
# What is derived from such a value has no `text`, and is written the usual way.


def _parse_datetime(text: str) -> datetime:
    day, minute, second, fraction, zone = _DATETIME.findall(text)[0]
    if second == "60":  # Python has no leap seconds.
        second, fraction = "59", "999999"
    zone = "+00:00" if zone in "Zz" else zone
    usual = f"{day}T{minute}:{second}.{fraction[:6]:0<6}{zone}"
    moment = datetime.fromisoformat(usual)
    if _write_datetime(moment) != text:
        moment = SpelledDatetime.fromisoformat(usual)
        vars(moment)["text"] = text
    return moment


def _write_datetime(moment: datetime) -> str:
    offset = moment.utcoffset()
    if offset is None:
        raise Unwritable(
            "the datetime has no offset from UTC: give it a tzinfo, such as timezone.utc"
        )
    if offset % timedelta(minutes=1):
        raise Unwritable("the datetime's offset from UTC must be whole minutes")
    if text := getattr(moment, "text", ""):
        return text
    in_millis = moment.microsecond and not moment.microsecond % 1000
    text = moment.isoformat(timespec="milliseconds" if in_millis else "auto")
    return text.replace("+00:00", "Z")


def _parse_uuid(text: str) -> UUID:
    if text == text.lower():
        return UUID(text)
    value = SpelledUUID(text)
    vars(value)["text"] = text
    return value


def _parse_bytes(text: str) -> bytes:
    if len(text) % 4:
        raise ValueError(text)
    return base64.b64decode(text)


def _write_decimal(number: Decimal) -> str:
    if not number.is_finite():
        raise Unwritable(f"the decimal {number} is not a finite number")
    return format(number, "f")


class SpelledDatetime(datetime):
    def __reduce_ex__(self, protocol: Any) -> Any:
        if text := getattr(self, "text", ""):
            return _parse_datetime, (text,)
        return super().__reduce_ex__(protocol)


class SpelledUUID(UUID):
    def __reduce_ex__(self, protocol: Any) -> Any:
        return _parse_uuid, (getattr(self, "text", str(self)),)


DATETIME: Final[Native] = Native(
    "datetime", "an RFC 3339 date and time", _DATETIME.pattern, _parse_datetime
)
DATE: Final[Native] = Native("date", "an RFC 3339 date", _DATE, date.fromisoformat)
UNIQUE_ID: Final[Native] = Native(
    "uuid",
    "a UUID",
    r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    _parse_uuid,
)
DECIMAL: Final[Native] = Native(
    "decimal", 'a decimal such as "12.50"', r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", Decimal
)
BYTES: Final[Native] = Native(
    "bytes",
    "padded base64",
    r"[A-Za-z0-9+/]*(?:[AQgw]==|[AEIMQUYcgkosw048]=)?",
    _parse_bytes,
)

ENCODERS[datetime] = _write_datetime
ENCODERS[date] = date.isoformat
ENCODERS[UUID] = lambda value: getattr(value, "text", str(value))
ENCODERS[Decimal] = _write_decimal
ENCODERS[bytes] = lambda value: base64.b64encode(value).decode()
