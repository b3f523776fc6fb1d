"""The parts of an address, which may be relative or hold variables."""

import re

ORIGIN = re.compile(r"(?:[^/:]+:)?//[^/]*")

_USUAL_PORTS = {"http": ":80", "https": ":443", "ws": ":80", "wss": ":443"}


def path_of(address: str) -> str:
    origin = ORIGIN.match(address)
    return address[origin.end() if origin else 0 :].rstrip("/")


def canonical(address: str) -> str:
    """With its scheme and host in lower case, and without the scheme's usual port."""
    if not (found := ORIGIN.match(address)):
        return address
    # A variable and a user's name keep their case.
    origin = re.sub(
        r"(\{[^}]*\}|//.*@)|[A-Z]", lambda part: part[1] or part[0].lower(), found[0]
    )
    port = _USUAL_PORTS.get(origin.partition(":")[0], "")
    return origin.removesuffix(port) + address[found.end() :]
