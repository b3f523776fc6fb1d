"""Start a project: a small schema, and the settings that generate from it.

wiresmith init
wiresmith generate
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..support.diagnostics import SchemaError, fault
from . import terminal

_META_SCHEMA = "wiresmith.schema.json"

_SCHEMA = f"""\
# yaml-language-server: $schema={_META_SCHEMA}
wiresmith: 1
name: shop

vocabularies:
  OrderStatus: [open, paid, shipped]

types:
  Order:
    doc: One basket, from first item to delivery.
    fields:
      id: string
      status: OrderStatus
      lines: list[Line](min_items=1)
      coupon?: string # ? means that the key may be absent.
  Line:
    fields:
      sku: string
      quantity: integer(minimum=1)
"""

_SETTINGS = """\
version = 1

[[schemas]]
source = "schema/shop.yaml"
outputs = [
    {{ target = "python", out = "{out}" }},
    # {{ target = "typescript", out = "web/shop" }},
]
"""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", default=".", type=Path, metavar="DIR", help="by default, ."
    )


def run(arguments: Namespace) -> int:
    from importlib import resources

    from ..project import settings
    from ..project.output import disk, in_the_way

    folder: Path = arguments.folder
    meta_schema = resources.files("wiresmith.schema") / _META_SCHEMA
    out = "src/shop" if (folder / "src").is_dir() else "shop"
    files = {
        "schema/shop.yaml": _SCHEMA,
        f"schema/{_META_SCHEMA}": meta_schema.read_text("utf-8"),
        settings.FILE: _SETTINGS.format(out=out),
    }
    with disk.locked(folder):
        if project := settings.read(folder):
            raise fault(f"{project.file} holds this project's settings already")
        if taken := [
            n for n, text in files.items() if disk.read(folder, n) not in (None, text)
        ]:
            raise SchemaError(in_the_way(folder / name) for name in taken)
        with disk.applied(folder, files.items()):
            pass
    for name in files:
        terminal.note(f"wrote {folder / name}")
    terminal.note("next: wiresmith generate")
    return 0
