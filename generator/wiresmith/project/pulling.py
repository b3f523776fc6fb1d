"""Fetching a schema's upstream, and working out what that would change."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from .. import ir
from ..analysis.review import Operation, operations, pair_methods
from ..support.diagnostics import Diagnostic, SchemaError, quote
from . import loading, output
from .loading import Progress, Warn
from .output import disk
from .remote import Download, Fetcher, RemoteDocuments, snapshot
from .selection import known_names, select_remaining
from .settings import Output
from .sources import SchemaSource


@dataclass(frozen=True)
class Pulled:
    """Upstream as it is now. Nothing has been written."""

    schema: ir.Schema
    copy: Path
    files: dict[str, str]
    """Those of the checked-in copy, by their paths from its folder."""

    def changes(self) -> list[output.Change]:
        folder, names = self.copy.parent, snapshot.stored_names(self.copy)
        every = (
            output.Change(folder, name, disk.read(folder, name), self.files.get(name))
            for name in sorted({*names, *self.files})
        )
        return [change for change in every if change.old != change.new]


def fetch(
    upstream: SchemaSource,
    copy_for: Callable[[Download], Path],
    warn: Warn,
    progress: Progress | None = None,
) -> Pulled:
    """The schema is read just as it will be from the copy, under the copy's name.

    `copy_for` gives the path of the copy, once the root document has been downloaded.
    """
    with closing(Fetcher(upstream.location, upstream.allow_origins)) as web:

        def get(address: str) -> Download:
            if progress:
                progress(f"fetching {address}")
            return snapshot.readable(web.get(address))

        remote, root = RemoteDocuments(get), snapshot.readable(web.get_root())
        copy = copy_for(root)
        try:
            roots = [remote.parse(root, copy.as_posix())]
            schema = loading.load_documents(
                upstream, roots, copy, remote, warn, progress
            )
        except SchemaError as error:
            raise SchemaError(
                _at_upstream(d, copy, upstream) for d in error.diagnostics
            ) from None
    return Pulled(schema, copy, snapshot.files_of(copy, root, remote.referenced))


def used_parts(
    old: ir.Schema, new: ir.Schema, outputs: Sequence[Output]
) -> tuple[ir.Schema, ir.Schema]:
    """What any of the outputs holds. Without outputs, the copy itself is what is used.

    A method that has another name on the other side is kept on both.
    """
    if not outputs or any(each.only is None for each in outputs):
        return old, new
    only = _only(outputs)
    before, after = (_methods(select_remaining(side, only)) for side in (old, new))
    pairs = [
        (was.path, now.path)
        for was, now in pair_methods(old, new)[0]
        if was.path in before or now.path in after
    ]
    return (
        select_remaining(old, [*only, *(was for was, _ in pairs)]),
        select_remaining(new, [*only, *(now for _, now in pairs)]),
    )


def outdated_names(
    old: ir.Schema, new: ir.Schema, outputs: Sequence[Output]
) -> list[Diagnostic]:
    """An error for each name in `only` that the old schema has and the new one lacks."""
    only = _only(outputs)
    gone = known_names(old, only) - known_names(new, only)
    pairs = pair_methods(old, new)[0] if gone else []
    return [
        Diagnostic(
            f"{new.name} has no {quote(name)} any more", hint=_advice(old, name, pairs)
        )
        for name in sorted(gone)
    ]


def _advice(old: ir.Schema, name: str, pairs: list[tuple[Operation, Operation]]) -> str:
    """A similar name is no guide, as it is mostly that of another operation."""
    named = _methods(select_remaining(old, [name]))
    successors = [
        (was.method.operation_id == name and now.method.operation_id) or now.path
        for was, now in pairs
        if was.path in named
    ]
    if not successors:
        return "take it out of `only`, or name what has replaced it"
    return f"in `only`, replace it with {', '.join(map(quote, successors))}"


def _only(outputs: Sequence[Output]) -> list[str]:
    return [name for each in outputs for name in each.only or ()]


def _methods(schema: ir.Schema) -> set[str]:
    return {each.path for each in operations(schema) if each.service}


def _at_upstream(
    diagnostic: Diagnostic, copy: Path, upstream: SchemaSource
) -> Diagnostic:
    """The copy stays as it was, so a fault in the new text is not to be found there."""
    if not diagnostic.at or diagnostic.at.file != copy.as_posix():
        return diagnostic
    return replace(diagnostic, at=replace(diagnostic.at.locate(), file=upstream.name))
