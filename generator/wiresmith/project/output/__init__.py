"""Bringing output folders up to date, and losing nobody's work.

`write` compares each folder with its files (`comparing`), asks `guards` whether anything
would be lost, and has `disk` make all the changes or none. The `ledger` in the folder
says which files are wiresmith's, and the `journal` on this machine which texts are.

When `models.py` is out of date, for example, it is replaced if the journal knows its
text or git holds it. Otherwise somebody has edited it, and the run stops.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from ...support.diagnostics import Diagnostic, fault, quote
from . import disk, guards, journal, ledger
from .comparing import Change, Rendered, as_read, changes, summary
from .disk import replace_file
from .guards import in_the_way, manifest_of
from .ledger import Ledger

__all__ = [
    "Change",
    "Rendered",
    "changes",
    "in_the_way",
    "manifest_of",
    "refuse_clashes",
    "replace_file",
    "summary",
    "write",
]


def write(
    outputs: Mapping[Path, Rendered],
    along_with: Sequence[Change] = (),
    *,
    force: bool = False,
    warn: Callable[[Diagnostic], None] = lambda _: None,
) -> dict[Path, list[Change]]:
    """Make each folder hold its files. If that fails, no folder is changed.

    `along_with` are other changes that stand or fall with these.
    """
    refuse_clashes(outputs)
    folders = {f.resolve(): f for f in (*(c.folder for c in along_with), *outputs)}
    steps: dict[Path, list[disk.Step]] = defaultdict(list)
    texts = [as_read(change.new) for change in along_with if change.new]
    for change in along_with:
        steps[change.folder.resolve()].append((change.name, change.new))
    with ExitStack() as stack:
        for real in sorted(folders):  # One order, so no deadlock.
            stack.enter_context(disk.locked(folders[real]))
        planned = {out: changes(each.files, out) for out, each in outputs.items()}
        for out, each in outputs.items():
            guards.check(out, each, planned[out], force=force, warn=warn)
            steps[out.resolve()] += _steps(out, each, planned[out])
            texts += map(as_read, each.files.values())
            texts.append(guards.provenance(out, each, ledger.spelled(each.schema)))
        journal.remember(texts)  # First, so that a run can follow a killed one.
        for real, taken in steps.items():
            stack.enter_context(disk.applied(folders[real], taken))
    return planned


def refuse_clashes(outputs: Mapping[Path, Rendered]) -> None:
    """Two files can meet in nested folders, or where case does not count."""
    seen: dict[str, str] = {}
    for folder, rendered in outputs.items():
        real = folder.resolve().as_posix()
        for name in (ledger.FILE, *rendered.files):
            key, shown = f"{real}/{name}".casefold(), f"{quote(name)} in {folder}"
            if key in seen:
                raise fault(f"{seen[key]} and {shown} are one file on some systems")
            seen[key] = shown


def _steps(folder: Path, rendered: Rendered, planned: list[Change]) -> list[disk.Step]:
    after = Ledger.of(rendered.files, rendered.target, rendered.schema)
    steps = [(change.name, change.new) for change in planned]
    if disk.read(folder, ledger.FILE) == str(after):
        return steps
    # Until the end both versions are listed, so that a run can follow a killed one.
    during = Ledger.read(folder) | after
    return [(ledger.FILE, str(during)), *steps, (ledger.FILE, str(after))]
