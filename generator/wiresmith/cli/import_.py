"""Write OpenAPI, JSON Schema or example values as a wiresmith schema.

wiresmith import openapi.yaml --out api.yaml
wiresmith import openapi.yaml --out api.yaml --overlay api.overlay.yaml
wiresmith import orders.jsonl --out orders.yaml --root Order
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..support.diagnostics import fault
from ..support.digests import digest
from ..support.locations import is_local
from . import schemas, terminal

if TYPE_CHECKING:
    from ..ir import Schema


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a schema, or a file of samples")
    add("more", nargs="*", metavar="FILE", help="further files of samples")
    add("--out", required=True, type=Path, metavar="PATH", help="the file to write")
    add("--samples", action="store_true", help="read SOURCE as example values")
    add("--force", action="store_true", help="replace PATH even if it has been edited")
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from ..frontend.native.writer import write_schema
    from ..project import output

    paths = [Path(source) for source in (arguments.source, *arguments.more)]
    schema = _read(arguments, paths)
    out: Path = arguments.out
    if out.is_dir():
        out /= f"{schema.name}.yaml"
    if out.suffix == ".json":
        raise fault(f"{out} would hold YAML", hint="give it a name that ends in .yaml")
    if out.exists():
        inputs = filter(None, [*paths, arguments.overlay])
        if any(path.exists() and out.samefile(path) for path in inputs):
            raise fault(f"{out} is an input", hint="give --out another path")
        if not (arguments.force or _is_as_written(out)):
            hint = "keep your changes in an overlay, or pass --force to lose them"
            raise fault(f"{out} holds what `wiresmith import` did not write", hint=hint)
    body = write_schema(schema)
    output.replace_file(out.resolve(), f"{_checksum_line(body)}\n{body}".encode())
    terminal.note(f"wrote {terminal.counted(len(schema.definitions), 'type')} to {out}")
    return 0


def _read(arguments: Namespace, paths: list[Path]) -> "Schema":
    from ..frontend.importer import samples
    from ..project import loading

    are_files = is_local(arguments.source)
    if arguments.samples or (are_files and all(map(samples.holds_samples, paths))):
        terminal.note("drafting a schema from samples, for you to review")
        draft = samples.draft_schema(paths, arguments.root, arguments.overlay)
        return loading.checked(draft)
    if arguments.more:
        hint = "import one at a time, or pass --samples if these are example values"
        raise fault("there is a schema among several sources", hint=hint)
    return schemas.load(schemas.source(arguments, "source"), omissions=True)


def _checksum_line(body: str) -> str:
    """The first line, by which a later import knows that nothing would be lost."""
    checksum = digest(body, 12)
    return f"# Written by `wiresmith import` (checksum {checksum})."


def _is_as_written(path: Path) -> bool:
    first, _, body = path.read_text("utf-8-sig", "replace").partition("\n")
    return first == _checksum_line(body) or not (first or body)
