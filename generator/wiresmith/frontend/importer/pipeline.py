"""The steps of an import that no format changes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ... import ir
from ...ir.services import Service
from ...support.diagnostics import Diagnostic
from ...support.documents import Node
from .. import ImportOptions
from .naming import assign_names, digest
from .overlay import Overlay, read_overlay
from .sharing import share_structures


@dataclass(frozen=True)
class Job:
    """What a format is asked to import."""

    root: Node
    path: Path
    options: ImportOptions
    overlay: Overlay


class Imported(NamedTuple):
    """What a format makes of it."""

    schema: ir.Schema
    unnamed: set[str]
    """The definitions whose names were derived, as the source gives them none."""
    warnings: list[Diagnostic]


def run(
    convert: Callable[[Job], Imported], root: Node, path: Path, options: ImportOptions
) -> ir.Schema:
    """The schema, yet to be checked. Raises SchemaError, with every fault found."""
    overlay = read_overlay(options.overlay) if options.overlay else Overlay()
    job = Job(overlay.patch(root, options.warn), path, options, overlay)
    schema, unnamed, warnings = _converted(convert, job)
    for warning in warnings:
        options.warn(warning)
    schema = overlay.apply(_name_services(schema))
    return share_structures(schema, unnamed - overlay.edited)


def _converted(convert: Callable[[Job], Imported], job: Job) -> Imported:
    """An overlay that knows a `Pet` with no type as `PetObject` gets the exact reading.

    That was the default of release 0.1.0, so its overlays do not ask for it.
    """
    imported, overlay = convert(job), job.overlay
    missing = overlay.mentioned - imported.schema.definitions.keys()
    classes = {name for name in missing if name.endswith("Object") and name != "Object"}
    if classes and overlay.imply_types is None:
        exact = convert(replace(job, overlay=replace(overlay, imply_types=False)))
        if not classes.isdisjoint(exact.schema.definitions):
            return exact
    return imported


def _name_services(schema: ir.Schema) -> ir.Schema:
    """Services share a namespace with types, and give way to them."""
    candidates = {n: (n, f"{n}Service", f"{n}_{digest(n)}") for n in schema.services}
    taken = [*schema.definitions, *(v.list_name for v in schema.vocabularies)]
    assigned = assign_names(candidates, taken)
    named = {assigned[n]: _renamed(s, assigned[n]) for n, s in schema.services.items()}
    return replace(schema, services=dict(sorted(named.items())))


def _renamed(service: Service, name: str) -> Service:
    """A method that has no tags goes by its service's name, so it keeps the old one."""
    if name == service.name:
        return service
    methods = (replace(m, tags=m.tags or (service.name,)) for m in service.methods)
    return replace(service, name=name, methods=tuple(methods))
