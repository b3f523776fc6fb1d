"""What changed between two schemas, whom it breaks, and an example that proves it.

A review has four stages, each in its own folder. Say that `Address.city` gains
`max_length=40`, and that the method `Orders.place` takes a `Basket` with an `Address`.

1. `compare` pairs the two schemas' methods and types, and notes each difference as a
   `Fact`: "`Address.city` gains max_length=40". On the way it records what uses what:
   `Address` is used by `Basket`, which is the body of `Orders.place`.
2. `verdicts` looks up what that kind of fact does (it narrows the type), and follows the
   uses out to the methods. A narrower request breaks writers, in `Orders.place`.
3. `witnesses` builds an `Address` with a city of 41 characters, and checks that the old
   validator accepts it and the new one refuses it.
4. `reports` prints the resulting `Change`, for a terminal, a pull request or a program.
"""

from ... import ir
from ...support.collector import gc_paused
from .changes import Change, Witness
from .compare import find_facts
from .compare.http.methods import operations, pair_methods
from .compare.http.operations import Operation
from .judgement import judge
from .review import Review
from .verdicts.policy import Policy

__all__ = [
    "Change",
    "Operation",
    "Policy",
    "Review",
    "Witness",
    "diff",
    "operations",
    "pair_methods",
]


def diff(old: ir.Schema, new: ir.Schema) -> list[Change]:
    """The changes, breaking ones first."""
    with gc_paused():
        return judge(old, new, find_facts(old, new))
