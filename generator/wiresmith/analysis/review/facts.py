"""What changed and where, before anything is said of whom it breaks.

A comparison builds a graph. Each pair of types that it compares is a `Node`, and each
place where one node is used inside another is an edge. A `Fact` is a difference at some
`Context` within a node.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias, get_args

from ... import ir
from ...ir.messages import Content, Parameter, Response
from ...ir.services import Method
from ...support.diagnostics import Position

Party = Literal["readers", "writers"]
"""Old clients, as they read what the API sends or as they write to it."""
PARTIES: tuple[Party, ...] = get_args(Party)

Pair: TypeAlias = tuple[ir.Type, ir.Type]
"""The old type and the new."""

ANY_KEY = "\0"
"""Stands for whichever key a sender may not have declared."""


class Variance(Enum):
    """What widening an inner type does to the type around it."""

    COVARIANT = auto()  # It widens too, as a list does with its items.
    CONTRAVARIANT = auto()  # It narrows, as under `not`.
    INVARIANT = auto()  # It may do either: under `if`, or in a `one_of` that overlaps.
    COVARIANT_IF_DECLARED = auto()  # In a `one_of` whose members differ only in keys.


class Usage(NamedTuple):
    """How an inner type is used. The functions are costly, and so called on demand."""

    variance: Callable[[], Variance] = lambda: Variance.COVARIANT
    exposes: Callable[[str], bool] = lambda key: False
    """Whether a value may hold the key though the inner type does not declare it."""
    parties: tuple[Party, ...] = PARTIES
    """Those whose messages hold it. A `read_only` field concerns only readers."""


class Sent(NamedTuple):
    """A parameter, a header or a form, as its sender's schema has it."""

    method: Method
    response: Response | None
    """None in a request."""
    part: Parameter | Content | None
    """None for what only the receiver's schema has."""


class Message(NamedTuple):
    """A request or a response, which the API sends to readers or takes from writers."""

    party: Party
    method: str = ""
    """Empty for a type that no method reaches, and that anyone may therefore send."""
    sent: Sent | None = None
    """Set where a witness should show the whole message."""
    is_text: bool = False
    """Whether numbers and booleans travel as text, as they do in a query."""


@dataclass(eq=False)
class Node:
    """A pair of types, constants or functions. It is compared once, however often used."""

    types: Pair | None = None
    uses: list[tuple[Context, Usage]] = field(default_factory=list)
    """Where other nodes use it."""
    messages: list[Message] = field(default_factory=list)
    """The requests and responses that it is a direct part of."""
    hints: list[ir.Type] = field(default_factory=list)
    """For a constant or a function: the witness hints of the rules that use it."""


class Within(Enum):
    """Any item of a list, any value or key of a map, or a value as a subschema sees it."""

    ITEM = auto()
    VALUE = auto()
    KEY = auto()
    ITSELF = auto()


class Step(NamedTuple):
    """From a container to a value in it."""

    container: Pair
    to: str | int | Within
    condition: Pair = (ir.ANY, ir.ANY)
    """What the container must be for the step to apply, as under `then`."""

    @property
    def is_into_object(self) -> bool:
        return isinstance(self.to, str) or self.to in (Within.VALUE, Within.KEY)


class Cause(NamedTuple):
    """The edit that a fact is reported as."""

    kind: str
    path: str
    message: str
    subject: str = ""
    outcome: str = ""
    at: Position | None = None


class Context(NamedTuple):
    """Where a comparison stands: in which node, and how far down in its types."""

    node: Node
    path: str
    """As a report shows it, such as `Order.lines[].price`."""
    at: Position | None
    steps: tuple[Step, ...] = ()
    """From the node's types down to here."""
    types: Pair | None = None
    origin: str | None = None
    """The path at which the two schemas began to use types of different names."""
    cause: Cause | None = None
    """Set where all that differs from here on comes of one edit."""
    in_code: bool = True
    """False where the types only validate a value, and generate no names."""

    def into(self, container: Pair, to: str | int | Within, suffix: str) -> Context:
        steps = (*self.steps, Step(container, to))
        return self._replace(path=self.path + suffix, steps=steps)

    def through(self, usage: Usage) -> Context:
        return self._replace(node=Node(uses=[(self, usage)]), steps=())

    def because(self, kind: str, message: str, outcome: str = "") -> Context:
        cause = Cause(kind, self.path, message, outcome=outcome, at=self.at)
        return self._replace(cause=self.cause or cause)

    def on_the_wire(self) -> Context:
        return self._replace(in_code=False)

    def only_for(self, parties: Iterable[Party]) -> Context:
        kept = tuple(parties)
        return self if len(kept) == len(PARTIES) else self.through(Usage(parties=kept))


class Fact(NamedTuple):
    kind: str
    where: Context
    message: str
    subject: str = ""
    """Sets it apart from other facts of the same kind and path."""
    outcome: str = ""
    """What the thing has become, which sets this edit apart from a later one."""
    also: tuple[str, ...] = ()
    """Other kinds whose verdicts it shares: a new field may be `made_required`."""
    keys: tuple[str, ...] = (ANY_KEY,)
    """The undeclared keys that its verdict's `if_undeclared` effect concerns."""
    hints: tuple[ir.Type, ...] = ()
    """A value of one of these types, put at the context, is likely to be a witness."""
    problem_words: tuple[str, ...] = ()
    """The receiver's error for a true witness holds one of these words."""
    problem: str = ""
    """What the receiver would say, where no validator is there to say it."""
    safe_as_text: tuple[Party, ...] = ()
    """Those whom it spares in a query, a header or a form, where 1 is the same as "1"."""
    is_read_leniently: bool = False
    """Whether a lenient reader survives it here, though not every fact of its kind."""
    before: ir.Declared | None = None
    """What is removed, if anything is."""
    after: ir.Declared | None = None
    """The field, parameter or body that is added, if one is."""

    @property
    def kinds(self) -> tuple[str, ...]:
        return self.kind, *self.also

    @property
    def cause(self) -> Cause:
        where = self.where
        return where.cause or Cause(
            self.kind, where.path, self.message, self.subject, self.outcome, where.at
        )
