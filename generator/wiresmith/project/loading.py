"""From what the user names to a checked schema."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from urllib.parse import urljoin

from .. import frontend, ir
from ..frontend import checks, native
from ..ir.messages import Parameter
from ..ir.services import Server, Service
from ..support import documents
from ..support.collector import gc_paused
from ..support.diagnostics import Diagnostic, SchemaError, quote
from ..support.locations import is_web
from . import sources
from .folders import read_folder
from .remote import Fetcher, RemoteDocuments, Snapshot
from .sources import SchemaSource

Warn = Callable[[Diagnostic], None]
Progress = Callable[[str], None]


def python_warning(diagnostic: Diagnostic) -> None:
    """A diagnostic has a place of its own, so no line of Python is blamed."""
    warnings.warn_explicit(str(diagnostic), UserWarning, "wiresmith", 0)


def load(
    source: str | PathLike[str],
    root: str | None = None,
    *,
    overlay: str | PathLike[str] | None = None,
    native_formats: bool = False,
    allow_origins: Iterable[str] = (),
    progress: Progress | None = None,
    warn: Warn = python_warning,
) -> ir.Schema:
    """Read a wiresmith, OpenAPI or JSON Schema source. Raises SchemaError.

    `root` names the type at the root of a JSON Schema file. `warn` is told of what is
    doubtful in an imported source, such as a likely typo. `allow_origins` are those
    that a $ref may be fetched from, beside that of a source that is an address.
    """
    location = source if isinstance(source, str) else sources.path_location(source)
    overlay_path = Path(overlay) if overlay else None
    described = SchemaSource(
        location, root, overlay_path, native_formats, tuple(allow_origins)
    )
    return load_source(described, warn=warn, progress=progress)


def load_source(
    source: SchemaSource, *, warn: Warn, progress: Progress | None = None
) -> ir.Schema:
    address = source.location if is_web(source.location) else None
    with closing(Fetcher(address, source.allow_origins)) as web:
        remote = RemoteDocuments(web.get)
        if address:
            download = web.get_root()
            roots = [remote.parse(download, source.name)]
            path = Path(download.stem + download.suffix)
            return load_documents(source, roots, path, remote, warn, progress)
        with sources.opened(source.location) as (path, name), gc_paused():
            if path.is_dir():
                roots = read_folder(path, name, warn)
            elif snapshot := Snapshot.read(path):
                remote = RemoteDocuments(snapshot.get)
                roots = [remote.parse(snapshot.get_root(), name)]
            else:
                roots = [documents.read(path, name)]
            return load_documents(source, roots, path, remote, warn, progress)


@gc_paused()
def load_documents(
    source: SchemaSource,
    roots: list[documents.Node],
    path: Path,
    remote: RemoteDocuments,
    warn: Warn,
    progress: Progress | None = None,
) -> ir.Schema:
    """The schema of a source whose own files have been parsed."""
    options = frontend.ImportOptions(
        root_name=source.root,
        overlay=source.overlay,
        native_formats=source.native_formats,
        progress=progress or (lambda _: None),
        warn=warn,
        fetch=remote.fetch,
    )
    schema = checked(*frontend.read(roots, path, options))
    if address := roots[0].document.address:
        # OpenAPI takes a description without servers to be served by the API itself.
        default = () if frontend.is_native(roots[0]) else (Server("/"),)
        services = {
            n: _served_from(s, address, default) for n, s in schema.services.items()
        }
        schema = replace(schema, services=services)
    return schema


def _served_from(
    service: Service, address: str, default: tuple[Server, ...]
) -> Service:
    servers = (
        _resolved(each, address) for each in service.connection.servers or default
    )
    return replace(
        service, connection=replace(service.connection, servers=tuple(servers))
    )


def _resolved(server: Server, address: str) -> Server:
    """A relative server leads from the address of its description."""
    if server.url.startswith("{"):  # Only the variable's value tells what it is.
        if "://" in server.address:
            return server
        server = replace(server, url=server.address, variables=())
    if "://" in server.url:
        return server
    try:
        url = urljoin(address.partition("?")[0], server.url)
    except ValueError:
        return server
    return replace(server, url=url.removesuffix("/"))


def loads(text: str, name: str = "<schema>") -> ir.Schema:
    """Read a wiresmith schema from its text."""
    return checked(*native.read_schema(documents.parse(text, name)))


def checked(schema: ir.Schema, known: list[Diagnostic] | None = None) -> ir.Schema:
    faults, sound = checks.examine(schema)
    faults += known or ()
    faults += _bad_defaults(sound, is_checked=not faults)
    if faults:
        raise SchemaError(faults)
    return schema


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
