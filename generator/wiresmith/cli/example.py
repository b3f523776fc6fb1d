"""Print valid, believable values of a type, the same on every run.

wiresmith example shop.yaml Order
wiresmith example shop.yaml 'Page[Order]' --count 100 --seed 7 > pages.jsonl
wiresmith example shop.yaml Orders.get --cover
"""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from . import schemas


def configure(parser: ArgumentParser) -> None:
    schemas.add_schema(parser)
    add = parser.add_argument
    add("type", metavar="TYPE", help="a name, a type expression, or Service.method")
    amount = parser.add_mutually_exclusive_group().add_argument
    amount("--count", type=_count, metavar="N", help="print N values, as JSON Lines")
    amount(
        "--cover",
        action="store_true",
        help="print one line for each member of a union, or each response of a method",
    )
    add("--seed", type=int, metavar="S", help="another number gives other values")
    schemas.add_options(parser)


def run(arguments: Namespace) -> int:
    from ..project.sampling import each_example

    schema = schemas.load(schemas.source(arguments))
    is_one = arguments.count is None and not arguments.cover
    count = 1 if is_one else arguments.count
    for value in each_example(schema, arguments.type, count, arguments.seed):
        print(json.dumps(value, indent=2 if is_one else None, ensure_ascii=False))
    return 0


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise ArgumentTypeError("give a whole number, such as 10")
    return int(text)
