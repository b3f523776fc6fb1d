"""Comparing what two OpenAPI operations say beyond their models."""

from collections.abc import Callable

from ...ir.media import essence
from ...ir.services import Method, Terms
from .facts import Site
from .verdicts import Victim
from .walk import Walk

_NONE = frozenset([frozenset[str]()])


def compare_terms(
    walk: Walk, old: Method, new: Method, site_of: Callable[[Victim, str], Site]
) -> None:
    """Only what is taken away. The medium that the models use is told of with them."""
    before, after = old.terms, new.terms
    if not (before and after):
        return
    if old.body and new.body and "*/*" not in after.takes:
        for media in before.takes - after.takes - {essence(old.body.media)}:
            site = site_of("writers", ".body")
            walk.note(
                "encoding_changed",
                site,
                f"is no longer taken as {media}",
                subject=media,
            )
    kept = {answer.status for answer in new.responses}
    for answer in (answer for answer in old.responses if answer.status in kept):
        site, status = site_of("readers", f".{answer.status}"), answer.status
        told = {(status, essence(answer.media)), (status, "*/*")}
        for lost, message in (
            (before.gives - after.gives - told, "no longer comes as"),
            (before.headers - after.headers, "may now lack the header"),
        ):
            for name in (name for own, name in lost if own == status):
                walk.note("encoding_changed", site, f"{message} {name}", subject=name)


def compare_access(walk: Walk, old: Terms, new: Terms, site: Site) -> None:
    """Many methods share these, so the same change to several is told once."""
    if old.server != new.server and old.server[:1] == new.server[:1] == "/":
        message = f"was {old.server}, and is now {new.server}"
        where = site._replace(path="connection.server")
        walk.note("connection_changed", where, message, subject=new.server)
    before, after = old.credentials or _NONE, new.credentials or _NONE
    if before != after:
        is_kept = all(any(needed <= held for needed in after) for held in before)
        was, now = _spelled(before), _spelled(after)
        walk.note(
            "client_changed" if is_kept else "connection_changed",
            site._replace(path="connection.security"),
            f"needs {now}, in place of {was}",
            subject=now,
        )


def _spelled(options: frozenset[frozenset[str]]) -> str:
    return " or ".join(sorted(" and ".join(sorted(o)) or "nothing" for o in options))
