"""Start a project: a schema, and the settings that generate from it.

With an ADDRESS, the schema is a copy of what is there, which `pull` and a scheduled
workflow keep current. Without one, it is a small example.

wiresmith init
wiresmith init https://example.com/openapi.json --only Orders.get,Customer
wiresmith generate
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import backends
from ..project.sources import SchemaSource
from ..support.diagnostics import fault
from ..support.locations import is_web
from . import schemas, terminal


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("address", nargs="?", metavar="ADDRESS", help="of OpenAPI or a JSON Schema")
    add("folder", nargs="?", metavar="DIR", help="by default, .")
    schemas.add_target(parser, backends.TARGETS)
    schemas.add_only(parser)
    schemas.add_allow_origin(parser)


def run(arguments: Namespace) -> int:
    from ..project.starting import NewProject

    address, folder = arguments.address, arguments.folder
    if address and not is_web(address):
        if folder:
            raise fault("ADDRESS must start with http:// or https://")
        address, folder = None, address
    project = NewProject(Path(folder or "."), schemas.target(arguments), arguments.only)
    if address:
        upstream = SchemaSource(address, allow_origins=tuple(arguments.allow_origin))
        with schemas.reporting(omissions=True) as (warn, progress):
            paths = project.following(upstream, warn, progress)
        schemas.note_dropped_credentials(upstream)
    else:
        paths = project.with_example()
    for path in paths:
        terminal.note(f"wrote {path}")
    terminal.note("next: wiresmith generate")
    return 0
