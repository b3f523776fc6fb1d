"""Generate models from a schema.

wiresmith generate shop.yaml --out shop
"""

from argparse import ArgumentParser, Namespace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("schema")
    parser.add_argument("--target", default="python")
    parser.add_argument("--out", required=True)
    parser.add_argument("--root")


def run(arguments: Namespace) -> int:
    from .. import generate, load

    generate(load(arguments.schema, arguments.root), arguments.out, arguments.target)
    return 0
