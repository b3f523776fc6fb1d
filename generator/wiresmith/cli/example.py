"""Print a valid value of a type, the same on every run.

wiresmith example shop.yaml Order
wiresmith example shop.yaml 'Page[Order]' > fixture.json
"""

import json
from argparse import ArgumentParser, Namespace

from . import schemas


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser)
    parser.add_argument("type", metavar="TYPE", help="a name, or a type expression")
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from ..analysis.examples import example
    from ..frontend.type_argument import read_type

    schema = schemas.load(schemas.source(arguments))
    name = arguments.type
    value = example(
        schema, name if name in schema.definitions else read_type(schema, name)
    )
    print(json.dumps(value, indent=2, ensure_ascii=False))
    return 0
