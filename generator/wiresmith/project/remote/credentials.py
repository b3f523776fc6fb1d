"""What proves the user to each origin. None of it is ever shown or written."""

import os
import re
from base64 import b64encode
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes, urlsplit

from ...support.diagnostics import fault
from ...support.locations import is_secret_parameter, origin_of

VARIABLE = "WIRESMITH_CREDENTIALS"

_LINE = re.compile(
    r"(?P<origin>\S+) +(?:\?(?P<query>[!-~]+)|(?P<name>[\w-]+): *(?P<value>[ -~]+))",
    re.ASCII,
)


@dataclass(repr=False)
class Credentials:
    headers: dict[str, str] = field(default_factory=dict)
    parameters: list[str] = field(default_factory=list)
    """Each `name=value` of a query, as it is sent."""

    def added_to(self, query: str) -> str:
        present = query.split("&") if query else []
        names = {parameter.partition("=")[0] for parameter in present}
        missing = (p for p in self.parameters if p.partition("=")[0] not in names)
        return "&".join([*present, *missing])


def by_origin(typed: str | None) -> dict[str | None, Credentials]:
    """Those of the environment, and those in the address that the user typed.

    The variable names each origin itself, so no file of settings can send it elsewhere.
    """
    found: dict[str | None, Credentials] = defaultdict(Credentials)
    lines = map(str.strip, os.environ.get(VARIABLE, "").splitlines())
    for number, line in enumerate(filter(None, lines), 1):
        match = _LINE.fullmatch(line)
        if not match or not (origin := origin_of(match["origin"])):
            hint = 'write "https://HOST Header: value", or "https://HOST ?name=value"'
            raise fault(f"line {number} of {VARIABLE} cannot be read", hint=hint)
        if match["query"]:
            found[origin].parameters += match["query"].split("&")
        else:
            found[origin].headers[match["name"].title()] = match["value"]
    if typed:
        parts, own = urlsplit(typed), found[origin_of(typed)]
        own.parameters += filter(is_secret_parameter, parts.query.split("&"))
        if parts.username or parts.password:
            pair = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
            own.headers["Authorization"] = f"Basic {b64encode(pair).decode()}"
    return found
