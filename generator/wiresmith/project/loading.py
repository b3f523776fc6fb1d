"""From what the user names to a checked schema."""

import warnings
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path

from .. import ir
from ..frontend import checks, native
from ..ir.messages import Parameter
from ..plan.calls import left_out
from ..support import documents
from ..support.collector import gc_paused
from ..support.diagnostics import Diagnostic, SchemaError, fault, quote
from . import sources
from .sources import SchemaSource

Warn = Callable[[Diagnostic], None]
Progress = Callable[[str], None]


def python_warning(diagnostic: Diagnostic) -> None:
    warnings.warn(str(diagnostic), stacklevel=5)


def load(
    source: str | PathLike[str],
    root: str | None = None,
    *,
    overlay: str | PathLike[str] | None = None,
    native_formats: bool = False,
    progress: Progress | None = None,
    warn: Warn = python_warning,
) -> ir.Schema:
    """Read a wiresmith, OpenAPI or JSON Schema source. Raises SchemaError.

    `root` names the type at the root of a JSON Schema file. `warn` is told of what is
    doubtful in an imported source, such as a likely typo.
    """
    location = source if isinstance(source, str) else sources.path_location(source)
    overlay_path = Path(overlay) if overlay else None
    described = SchemaSource(location, root, overlay_path, native_formats)
    return load_source(described, warn=warn, progress=progress)


def load_source(
    source: SchemaSource, *, warn: Warn, progress: Progress | None = None
) -> ir.Schema:
    with sources.opened(source.location) as (path, name), gc_paused():
        roots = _read(path, name)
        if path.is_dir() or _is_native(roots[0]):
            if source.overlay:
                raise fault(
                    f"{name} is a wiresmith schema: edit it in place of an overlay"
                )
            return checked(*native.read_schema(roots))
        from ..frontend import importer

        schema = checked(
            importer.import_schema(
                roots[0],
                path,
                root_name=source.root,
                overlay=source.overlay,
                native_formats=source.native_formats,
                progress=progress,
                warn=warn,
            )
        )
        for diagnostic in _without_client(schema):
            warn(diagnostic)
        return schema


def _without_client(schema: ir.Schema) -> Iterator[Diagnostic]:
    for service, method, reason in left_out(schema):
        message = f"{service.name}.{method.name} has no client: {reason}"
        yield Diagnostic(message, method.at, severity="warning")


def loads(text: str, name: str = "<schema>") -> ir.Schema:
    """Read a wiresmith schema from its text."""
    return checked(*native.read_schema(documents.parse(text, name)))


def checked(schema: ir.Schema, known: list[Diagnostic] | None = None) -> ir.Schema:
    faults = [*(known or ()), *checks.check(schema)]
    sound = checks.check_references(schema)[1] if faults else schema
    faults += _bad_defaults(sound, is_checked=not faults)
    if faults:
        raise SchemaError(faults)
    return schema


def _read(path: Path, name: str) -> list[documents.Node]:
    if not path.is_dir():
        return [documents.read(path, name)]
    roots, faults = [], []
    for file in sorted(path.rglob("*")):
        inner = file.relative_to(path)
        is_hidden = any(part.startswith(".") for part in inner.parts)
        if file.suffix in (".yaml", ".yml") and not is_hidden:
            try:
                roots.append(documents.read(file, f"{name}/{inner.as_posix()}"))
            except SchemaError as error:
                faults += error.diagnostics
    if faults or not roots:
        raise SchemaError(faults or [Diagnostic(f"{name} holds no YAML file")])
    return roots


def _is_native(root: documents.Node) -> bool:
    """One that lacks its `wiresmith` line is told so, not taken for a JSON Schema."""
    if root.value is None or root.get("wiresmith"):
        return True
    foreign = ("$schema", "openapi", "swagger", "type", "properties")
    return any(map(root.get, ("types", "vocabularies"))) and not any(
        map(root.get, foreign)
    )


def _bad_defaults(schema: ir.Schema, is_checked: bool) -> Iterator[Diagnostic]:
    methods = (m for service in schema.services.values() for m in service.methods)
    holders: list[ir.Field | Parameter] = [
        *(parameter for method in methods for parameter in method.parameters),
        *(field for record in schema.records for field in record.fields),
    ]
    filled = [(f, ir.unbound(f.type)) for f in holders if f.default and not f.optional]
    if not filled:
        return
    from ..backends.python import live

    types = [type_ for _, type_ in filled]
    if not is_checked and checks.check(live.isolate(schema, types)[0]):
        return  # No validator can be built until those faults are mended.
    codecs = live.codecs(schema, types)
    for field, type_ in filled:
        assert field.default
        for problem in codecs[type_].validate(field.default.data):
            where = f" at {problem.pointer}" if problem.pointer else ""
            message = f"the default of {quote(field.key)} is invalid{where}"
            yield Diagnostic(f"{message}: {problem.message}", field.at)
