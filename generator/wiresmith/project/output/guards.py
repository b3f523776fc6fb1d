"""The reasons not to change a folder: each is somebody's work that would be lost."""

import os
import posixpath
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ... import backends
from ...support.diagnostics import Diagnostic, SchemaError, fault
from . import journal, ledger
from .comparing import Change, Rendered
from .ledger import Ledger

_VENDOR_MANIFEST = "wiresmith-vendor.yaml"
_BUNDLE_SUFFIXES = {
    row.language.suffix
    for row in backends.TARGETS.values()
    if row.language and row.bundles
}


def check(
    folder: Path,
    rendered: Rendered,
    planned: list[Change],
    *,
    force: bool,
    warn: Callable[[Diagnostic], None],
) -> None:
    """Raises SchemaError. Not even `force` replaces a file that was never wiresmith's."""
    listed = Ledger.read(folder)
    _refuse_vendored(folder, planned)
    replaced = {c: c.old for c in planned if c.old is not None}
    if foreign := [
        change.path
        for change, old in replaced.items()
        if not (ledger.has_header(old) or listed.claims(change.name, old))
        and not (force and change.name in listed.names)
    ]:
        raise SchemaError(map(in_the_way, foreign))
    if force:
        return
    _refuse_other_output(folder, rendered, listed)
    _refuse_nested_output(c for c in replaced if c.name not in listed.names)
    refuse_shadowing(planned)
    unsure = [c for c, old in replaced.items() if not listed.has_digest(c.name, old)]
    if listed.entries and not listed.owners:
        _back_up(unrecoverable(unsure), warn)
    else:
        refuse_edits(unsure)


def in_the_way(path: Path) -> Diagnostic:
    message = f"will not overwrite {path}, which wiresmith did not write"
    return Diagnostic(message, hint="move it away, or choose another folder")


def manifest_of(copy: Path) -> Path:
    """Where a vendored copy has its manifest: in its folder, or beside its one file."""
    if copy.suffix in _BUNDLE_SUFFIXES and not copy.is_dir():
        return copy.with_suffix(f".{_VENDOR_MANIFEST}")
    return copy / _VENDOR_MANIFEST


def unrecoverable(planned: Iterable[Change]) -> list[Change]:
    """The changes, in one folder, to text that is neither wiresmith's nor in git."""
    unknown = [each for each in planned if each.old and not journal.knows(each.old)]
    if not unknown:
        return []
    from .. import git

    held = git.holds(unknown[0].folder, [change.name for change in unknown])
    return [change for change in unknown if change.name not in held]


def refuse_edits(planned: Iterable[Change]) -> None:
    hint = "move the edit elsewhere or commit it; --force overwrites it"
    if edited := unrecoverable(planned):
        reason = (
            "wiresmith did not write this text on this machine, and it is not committed"
        )
        raise SchemaError(
            Diagnostic(f"{change.path} has been edited: {reason}", hint=hint)
            for change in edited
        )


def refuse_shadowing(planned: list[Change]) -> None:
    """Python imports only one of `services.py` and `services/`."""
    removed = {change.path.resolve() for change in planned if change.new is None}
    faults = [
        Diagnostic(
            f"{change.path} and your {rival} would be imported by the same name",
            hint="rename yours or choose another folder",
        )
        for change in planned
        if change.old is None
        for rival in _same_module(change.path)
        if rival.resolve() not in removed
    ]
    if faults:
        raise SchemaError(faults)


def provenance(folder: Path, rendered: Rendered, spelled_name: str) -> str:
    """The journal's entry for a source that has filled a folder under a name."""
    return f"{folder.resolve()}\0{rendered.source}\0{spelled_name}"


def _same_module(path: Path) -> Iterator[Path]:
    language = backends.LANGUAGES.get(path.suffix)
    if not (language and language.package_file):
        return
    if path.name != language.package_file:
        yield from sorted(path.with_suffix("").glob(f"*{language.suffix}"))[:1]
    elif (file := Path(os.path.abspath(path.parent) + language.suffix)).is_file():
        yield Path(os.path.relpath(file))


def _refuse_vendored(folder: Path, planned: list[Change]) -> None:
    """A copy's files have the header too, but their edits are not ours to lose."""
    parents = map(Path, {posixpath.dirname(change.name) for change in planned})
    folders = {folder / up for parent in parents for up in (parent, *parent.parents)}
    for path in (folder, *sorted(folders), *(change.path for change in planned)):
        if manifest_of(path).exists():
            hint = "use `wiresmith vendor update`"
            raise fault(f"{path} is a vendored copy", hint=hint)


def _refuse_other_output(folder: Path, rendered: Rendered, listed: Ledger) -> None:
    names = {ledger.spelled(n) for n in (rendered.schema, rendered.former_schema) if n}

    def is_this_one(target: str, name: str) -> bool:
        is_renamed = rendered.source and journal.knows(
            provenance(folder, rendered, name)
        )
        return target == rendered.target and bool(name in names or is_renamed)

    hint = "choose another folder, or pass --force to replace it"
    if listed.owners and not any(is_this_one(*owner) for owner in listed.owners):
        target, name = min(listed.owners)
        raise fault(
            f"{folder} holds the {target} output of the schema {name}", hint=hint
        )
    if listed.names and not listed.owners and listed.names.isdisjoint(rendered.files):
        raise fault(f"{folder} holds the output of another target", hint=hint)


def _refuse_nested_output(unlisted: Iterable[Change]) -> None:
    for change in unlisted:
        path = change.path.resolve()
        for folder in path.parents:
            if path.relative_to(folder).as_posix() in Ledger.read(folder).names:
                hint = "choose another folder, or pass --force to replace it"
                raise fault(
                    f"{change.path} is a part of the output {folder}", hint=hint
                )


def _back_up(planned: list[Change], warn: Callable[[Diagnostic], None]) -> None:
    """Release 0.1.0 kept no journal, so an edit to its output cannot be told from it."""
    if not planned:
        return
    backup = Path(tempfile.mkdtemp(prefix="wiresmith-replaced-"))
    for change in planned:
        (backup / change.name).parent.mkdir(parents=True, exist_ok=True)
        (backup / change.name).write_bytes(change.path.read_bytes())
    message = (
        f"an earlier wiresmith wrote {planned[0].folder}, and git does not hold it"
    )
    hint = f"in case you had edited it, the replaced files are kept in {backup}"
    warn(Diagnostic(message, hint=hint, severity="warning"))
