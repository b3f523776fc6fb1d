"""How a file is named in a SCHEMA argument and in diagnostics."""

import posixpath
import re
from pathlib import Path

# A ref holds no colon, and must not pass for an option or a refspec.
AT_REF = re.compile(r"git:(?P<ref>[^:-][^:]*):(?P<path>.*)", re.DOTALL)
ELSEWHERE = re.compile(
    r"git\+(?P<repository>[^#-][^#]*)#(?P<ref>[^:+^-][^:*]*):(?P<path>.*)", re.DOTALL
)
WEB = ("http://", "https://")


def is_local(location: str) -> bool:
    """Whether it names a file or folder as it stands on disk."""
    return not location.startswith(("builtin:", "git:", "git+", *WEB))


def working_path(file: str) -> str:
    """The name of a file in a diagnostic, without the git ref that it may start with."""
    found = AT_REF.fullmatch(file) or ELSEWHERE.fullmatch(file)
    return found["path"] if found else file


def name_beside(file: str, relative: str) -> str:
    """The name in diagnostics of a file that another refers to."""
    path = working_path(file)
    sibling = posixpath.join(posixpath.dirname(path), Path(relative).as_posix())
    return file.removesuffix(path) + posixpath.normpath(sibling)
