"""Comparing what two OpenAPI operations say beyond their models."""

from collections.abc import Callable

from .....ir.media import essence
from .....ir.services import Method, Terms
from ...facts import Context, Party
from ..differ import Differ

_NONE = frozenset([frozenset[str]()])


def compare_terms(
    differ: Differ,
    old: Method,
    new: Method,
    context_of: Callable[[Party, str], Context],
) -> None:
    """Only what is taken away. The medium that the models use is told of with them."""
    before, after = old.terms, new.terms
    if not (before and after):
        return
    if old.body and new.body and "*/*" not in after.takes:
        for media in before.takes - after.takes - {essence(old.body.media)}:
            where = context_of("writers", ".body")
            differ.note(
                "encoding_changed",
                where,
                f"is no longer taken as {media}",
                subject=media,
            )
    kept = {response.status for response in new.responses}
    for response in (response for response in old.responses if response.status in kept):
        where, status = context_of("readers", f".{response.status}"), response.status
        told = {(status, essence(response.media)), (status, "*/*")}
        for lost, message in (
            (before.gives - after.gives - told, "no longer comes as"),
            (before.headers - after.headers, "may now lack the header"),
        ):
            for name in (name for own, name in lost if own == status):
                differ.note(
                    "encoding_changed", where, f"{message} {name}", subject=name
                )


def compare_access(differ: Differ, old: Terms, new: Terms, where: Context) -> None:
    """Many methods share these, so the same change to several is told once."""
    if old.server != new.server and old.server[:1] == new.server[:1] == "/":
        message = f"was {old.server}, and is now {new.server}"
        where = where._replace(path="connection.server")
        differ.note("connection_changed", where, message, subject=new.server)
    before, after = old.credentials or _NONE, new.credentials or _NONE
    if before != after:
        is_kept = all(any(needed <= held for needed in after) for held in before)
        was, now = _spelled(before), _spelled(after)
        differ.note(
            "client_changed" if is_kept else "connection_changed",
            where._replace(path="connection.security"),
            f"needs {now}, in place of {was}",
            subject=now,
        )


def _spelled(options: frozenset[frozenset[str]]) -> str:
    return " or ".join(sorted(" and ".join(sorted(o)) or "nothing" for o in options))
