"""How a file is named in a SCHEMA argument and in diagnostics."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

# A ref holds no colon, and must not pass for an option or a refspec.
AT_REF = re.compile(r"git:(?P<ref>[^:-][^:]*):(?P<path>.*)", re.DOTALL)
IN_REPOSITORY = re.compile(
    r"git\+(?P<repository>[^#-][^#]*)#(?P<ref>[^:+^-][^:*]*):(?P<path>.*)", re.DOTALL
)
UPSTREAM_SUFFIX = ".upstream"
"""Added to the name of a checked-in copy, it names the folder of what that refers to."""

_DEFAULT_PORTS = {"http": 80, "https": 443}
# Over HTTP a user's name may be a token. Over SSH it is needed, and no secret.
_WEB_USER = re.compile(r"(?:(?<=http://)|(?<=https://))[^/]*@", re.IGNORECASE)
_PASSWORD = re.compile(r"(?<=\w):[^/:@]*(?=@)")
_SECRET_NAME = re.compile(
    r"token|secret|passw|signature|credential|(api|access|subscription).?key"
    r"|(^|[^a-z])(key|sig|auth|authorization|code|jwt|pass|pwd|session)$",
    re.IGNORECASE,
)


def is_web(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def is_local(location: str) -> bool:
    """Whether it names a file or folder as it stands on disk."""
    return not (is_web(location) or location.startswith(("builtin:", "git:", "git+")))


def origin_of(address: str) -> str | None:
    """The scheme, host and port in one spelling. None if it is no address on the web."""
    try:
        parts = urlsplit(address)
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if not host or parts.scheme not in _DEFAULT_PORTS:
        return None
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return (
        origin if port in (None, _DEFAULT_PORTS[parts.scheme]) else f"{origin}:{port}"
    )


def is_secret_parameter(parameter: str) -> bool:
    """Whether the name in a query's `name=value` is one that credentials go by."""
    return bool(_SECRET_NAME.search(unquote(parameter.partition("=")[0])))


def without_credentials(location: str) -> str:
    """An address, or text that holds one, as it may be shown and stored."""
    if not is_web(location):
        return _PASSWORD.sub("", _WEB_USER.sub("", location))
    address, _, query = _WEB_USER.sub("", location, count=1).partition("?")
    kept = "&".join(p for p in query.split("&") if not is_secret_parameter(p))
    return f"{address}?{kept}" if kept else address


def working_path(file: str) -> str:
    """The name of a file in a diagnostic, without the git ref that it may start with."""
    found = AT_REF.fullmatch(file) or IN_REPOSITORY.fullmatch(file)
    return found["path"] if found else file


def name_beside(file: str, relative: str) -> str:
    """The name in diagnostics of a file that another refers to."""
    path = working_path(file)
    sibling = posixpath.join(posixpath.dirname(path), Path(relative).as_posix())
    return file.removesuffix(path) + posixpath.normpath(sibling)
