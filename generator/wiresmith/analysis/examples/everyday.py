"""Strings and numbers that a person would believe, by a format or by a key's words."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from ...support import names
from .choices import Context

_START = datetime(2025, 1, 15, 9, 30, tzinfo=UTC)
_LATE_WORDS = frozenset(
    [
        "finished",
        "ended",
        "end",
        "completed",
        "closed",
        "updated",
        "modified",
        "expires",
    ]
)
_PEOPLE = frozenset(
    [
        "user",
        "person",
        "author",
        "owner",
        "customer",
        "member",
        "contact",
        "full",
        "display",
    ]
)
_FILLERS = frozenset(
    ["info", "data", "object", "item", "request", "response", "input", "details", "ref"]
)
_MOMENTS = ("date-time", "datetime", "at", "time", "timestamp")
_FIRST_NAMES = ("Alex", "Sam", "Noor", "Mei", "Jonas", "Zo\u00eb")
_LAST_NAMES = ("Rivera", "Okafor", "Lindqvist", "Tanaka", "Novak")
_LOGINS = ("alex", "sam", "noor", "mei", "jonas", "zoe")
_ADJECTIVES = ("example", "first", "weekly", "shared", "backup", "draft", "spring")


def _by_word(table: Mapping[str, Sequence[Any]]) -> dict[str, Sequence[Any]]:
    return {word: values for words, values in table.items() for word in words.split()}


_TEXTS = _by_word(
    {
        "uri url uri-reference iri href homepage link website endpoint": (
            "https://example.com",
            "https://example.com/docs",
            "https://api.example.org/v1",
        ),
        "email idn-email": [f"{login}@example.com" for login in _LOGINS],
        "login username handle nickname": _LOGINS,
        "firstname givenname": _FIRST_NAMES,
        "lastname surname familyname": _LAST_NAMES,
        "hostname host domain": ("example.com", "api.example.org"),
        "ipv4 ip": ("192.0.2.1", "198.51.100.7", "203.0.113.42"),
        "ipv6": ("2001:db8::1", "2001:db8::8a2e"),
        "phone mobile phonenumber": ("+12025550142", "+12025550187"),
        "street address": ("12 Harbour Street", "480 Mill Lane"),
        "city": ("Lisbon", "Nairobi", "Osaka", "Toronto"),
        "country countrycode": ("PT", "KE", "JP", "CA"),
        "zip zipcode postcode postalcode": ("10115", "94107"),
        "locale language lang": ("en", "de", "pt"),
        "timezone": ("Europe/Lisbon", "Asia/Tokyo"),
        "currency": ("usd", "eur", "jpy"),
        "color colour": ("#1f6feb", "#d73a49"),
        "version": ("1.0.0", "1.4.2", "2.0.0"),
        "branch": ("main", "release"),
        "path file filename": ("reports/summary.txt", "data/input.csv"),
        "contenttype mimetype mediatype": ("application/json", "text/plain"),
        "title subject summary label": (
            "Quarterly report",
            "Launch plan",
            "Team lunch",
        ),
        "description text body comment note notes content bio": (
            "A few words of explanation.",
            "Checked, and ready to go.",
        ),
        "message reason detail error": (
            "The request took too long.",
            "Try again later.",
        ),
        "password secret token": ("not-a-real-secret",),
        "birthday birthdate ofbirth dob": ("1990-04-12", "1978-11-30"),
        "last4 lastfour": ("4242", "1881"),
        "duration": ("PT15M", "P1D"),
        "time-of-day": ("09:30:00Z", "17:45:00Z"),
        "decimal": ("12.50", "3.99", "120.00"),
        "byte bytes": ("aGVsbG8=", "d29ybGQ="),
        "binary": ("The file's content.",),
    }
)

_NUMBERS = _by_word(
    {
        "id": (1042, 2718, 3141, 5077, 8192, 9310),
        "port": (8080, 443, 5432),
        "year": (2025, 2024, 2019),
        "age": (34, 7, 58),
        "status": (200, 404),
        "size bytes length": (2048, 512, 73_400),
        "tokens": (1200, 350, 8000),
        "limit max": (20, 50, 100),
        "sec seconds timeout duration": (30, 60, 600),
        "percent percentage": (75, 20, 100),
        "score reward ratio probability": (0.8, 0.5, 1),
        "price amount cost usd balance fee": (12.5, 3.99, 120, 45),
        "lat latitude": (38.72, -1.29),
        "lon lng longitude": (-9.14, 36.82),
        "at created updated timestamp": (1_736_933_400, 1_738_411_200),
    }
)
_OTHER_NUMBERS = (1.5, 1, 2, 3, 5, 12, 0.5)


def text(formats: Sequence[str], context: Context) -> str:
    words = _words(context.name)
    formats = ["time-of-day" if name == "time" else name for name in formats]
    for clue in (*formats, "".join(words[-2:]), *words[-1:]):
        if clue in _MOMENTS:
            return _moment(words, context).strftime("%Y-%m-%dT%H:%M:%SZ")
        if clue == "date":
            return _moment(words, context).strftime("%Y-%m-%d")
        if clue == "uuid":
            return str(UUID(_digits(context, 32), version=4))
        if clue in _TEXTS:
            return str(context.pick(_TEXTS[clue]))
    *others, last = words or ["text"]
    subjects = (
        w for w in reversed([*_words(context.owner), *others]) if w not in _FILLERS
    )
    subject = next(subjects, "item")
    if last == "id":
        return f"{subject}_{_digits(context, 8)}"
    if last in ("sha", "commit", "sha256"):
        return _digits(context, 64 if last == "sha256" else 40)
    if last == "name" and subject in _PEOPLE:
        return f"{context.pick(_FIRST_NAMES)} {context.pick(_LAST_NAMES)}"
    noun = subject if last == "name" else "-".join([*others[-1:], last])
    return f"{context.pick(_ADJECTIVES)}-{noun}"


def numbers(context: Context) -> list[float]:
    """The likeliest first."""
    words = _words(context.name)
    known = list(_NUMBERS.get(words[-1], ())) if words else []
    others = list(_OTHER_NUMBERS)
    if context.by_chance():
        if words[-1:] == ["id"]:
            known = [context.random.randrange(1000, 1_000_000)]
        context.random.shuffle(known)
        context.random.shuffle(others)
    return known + others


def _words(name: str) -> list[str]:
    return [word.lower() for word in names.words(name)]


def _moment(words: list[str], context: Context) -> datetime:
    """What ends does so after anything has begun."""
    is_late = not _LATE_WORDS.isdisjoint(words)
    if context.by_chance():
        offset = timedelta(seconds=context.random.randrange(30 * 86_400))
        return _START + offset if is_late else _START - offset
    return _START + timedelta(minutes=15 if is_late else 0)


def _digits(context: Context, count: int) -> str:
    if context.by_chance():
        return f"{context.random.getrandbits(4 * count):0{count}x}"
    return ("3f2b8c1e5d4a4e6f9a7b1c2d3e4f5a6b" * 2)[:count]
