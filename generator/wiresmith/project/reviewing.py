"""From two sources to the changes between them, judged by the project's policy."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import ir
from ..analysis import review as analysis
from ..analysis.review import Change, Policy, Review, operations
from ..analysis.review.compare.http.connections import without_origin
from ..analysis.review.verdicts import waivers
from ..analysis.review.verdicts.policy import CAN_FAIL
from ..analysis.review.verdicts.table import VERDICTS
from ..support import names
from ..support.locations import is_web, working_path
from . import loading, sources
from .settings import Project
from .sources import SchemaSource

Load = Callable[[SchemaSource], ir.Schema]
Revisions = tuple[ir.Schema, ir.Schema]
"""The old schema and the new."""

_SETTINGS = {
    "fail-on": list[str],
    "ignore": list[str],
    "lenient-readers": bool,
    "deprecate-first": bool,
    "check-version": bool,
}


@dataclass(frozen=True)
class Gate:
    """What decides whether changes pass: a policy, and the waivers of single changes."""

    policy: Policy = field(default_factory=Policy)
    accepted: waivers.Waivers = field(default_factory=dict)

    @classmethod
    def of(cls, project: Project | None, waivers_file: Path | None = None) -> "Gate":
        """The waivers are by default in the current folder, or beside the settings."""
        choices = {"fail-on": CAN_FAIL, "ignore": VERDICTS}
        table = project.section("review", _SETTINGS, choices) if project else {}
        policy = Policy(**{key.replace("-", "_"): v for key, v in table.items()})
        folders = [Path(), project.file.parent] if project else [Path()]
        usual = (folder / waivers.DEFAULT_FILE for folder in folders)
        file = waivers_file or next(filter(Path.exists, usual), None)
        return cls(policy, waivers.read_waivers(file) if file else {})

    def review(self, revisions: Iterable[Revisions]) -> Review:
        """Of several schemas, each change says which one it belongs to."""
        pairs = list(revisions)
        changes: list[Change] = []
        routes = {}
        for old, new in pairs:
            name = new.name if len(pairs) > 1 else None
            found = self.policy.apply(_changes(old, new), (old.version, new.version))
            keyed = waivers.keyed_by_schema(
                found, new.name, self.accepted, is_needed=bool(name)
            )
            changes += (replace(change, schema=name) for change in keyed)
            for operation in (*operations(old), *operations(new)):
                routes[name, operation.path] = operation.title
        changes = waivers.waive(changes, self.accepted)
        return Review(
            changes, self.policy, waivers.unused(changes, self.accepted), routes
        )


def review(old: ir.Schema, new: ir.Schema, project: Project | None = None) -> Review:
    return Gate.of(project).review([(old, new)])


def diff(
    old: ir.Schema | str | os.PathLike[str], new: ir.Schema | str | os.PathLike[str]
) -> list[Change]:
    """The changes, breaking ones first. Takes schemas, or what `load` takes."""
    if isinstance(old, ir.Schema) or isinstance(new, ir.Schema):
        sides = (s if isinstance(s, ir.Schema) else loading.load(s) for s in (old, new))
        return _changes(*sides)
    given = {os.fspath(source): source for source in (old, new)}

    def load(source: SchemaSource) -> ir.Schema:
        return loading.load(given[source.location], source.root)

    before, after = SchemaSource(os.fspath(old)), SchemaSource(os.fspath(new))
    return _changes(*load_revisions(before, after, load))


def has_incomparable_rules(old: ir.Schema, new: ir.Schema) -> bool:
    """Whether rules only seem to have gone, as the new side's format cannot state any."""
    is_converted = new.is_imported and not old.is_imported
    return is_converted and _has_rules(old) and not _has_rules(new)


def _changes(old: ir.Schema, new: ir.Schema) -> list[Change]:
    if has_incomparable_rules(old, new):
        old = _without_rules(old)
    return analysis.diff(old, new)


def _has_rules(schema: ir.Schema) -> bool:
    return any(record.rules or record.expects for record in schema.records)


def _without_rules(schema: ir.Schema) -> ir.Schema:
    bare = {each.name: replace(each, rules=(), expects=()) for each in schema.records}
    return replace(schema, definitions={**schema.definitions, **bare})


def load_revisions(old: SchemaSource, new: SchemaSource, load: Load) -> Revisions:
    """Read two schemas, leaving out the differences that come of where they are kept."""
    after = load(new)
    try:
        before = load(old)
    except sources.NotAtRef:
        # A pull request that adds a schema has nothing to break. A typo must not pass.
        if working_path(old.location) != new.location:
            raise
        return ir.Schema(after.name, doc=after.doc, naming=after.naming), after
    has_other_root = before.root and after.root and after.root not in before.definitions
    if has_other_root and _is_named_after(before, old) and _is_named_after(after, new):
        before = load(replace(old, root=after.root))
    if is_web(old.location) or is_web(new.location):
        # A running server names its own host, which need not be the contract's.
        return _without_hosts(before), _without_hosts(after)
    return before, after


def load_since(ref: str, source: SchemaSource, load: Load) -> Revisions:
    """A schema as it was at a commit, with its overlay of that time, and as it is."""
    old = replace(source, location=f"git:{ref}:{source.location}", overlay=None)
    with ExitStack() as stack:
        if source.overlay:
            with suppress(sources.NotAtRef):
                at_ref = f"git:{ref}:{source.overlay.as_posix()}"
                old = replace(
                    old, overlay=stack.enter_context(sources.opened(at_ref))[0]
                )
        return load_revisions(old, source, load)


def _is_named_after(schema: ir.Schema, source: SchemaSource) -> bool:
    """A JSON Schema without a title takes its names from its file."""
    file = Path(working_path(source.location)).name
    return names.snake_case(file).startswith(schema.name)


def _without_hosts(schema: ir.Schema) -> ir.Schema:
    services = {}
    for name, service in schema.services.items():
        servers = tuple(map(without_origin, service.connection.servers))
        connection = replace(service.connection, servers=servers)
        services[name] = replace(service, connection=connection)
    return replace(schema, services=services)
