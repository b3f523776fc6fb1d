"""Building a value from its parts, and having the generated validator confirm it."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count
from typing import Any

from ... import ir
from ...backends.python import live
from ...ir import graph
from ...ir.types import asserted_types, children
from . import containers, scalars
from .choices import VARIED, Context, NoValue, Stream, Style
from .depths import MinDepths
from .goals import Goal, goal_of
from .repair import Repairer

MAX_DEPTH = 100
MAX_PARTS = 20_000

_TRIES = 12
_BUILT_RIGHT = {"format", "min_items", "max_items"} | {
    name
    for name, keyword in ir.KEYWORDS.items()
    if keyword.kind in ("number", "string")
}


class _Exhausted(Exception):
    """Ends a whole search, where NoValue ends one try."""


class Sampler:
    """Values of the given types. Their validator is built once, so list them all.

    A record gets no key that it does not declare, unless a constraint asks for one.
    """

    def __init__(self, schema: ir.Schema, types: Iterable[ir.Type]) -> None:
        self.schema = schema
        roots = list(types)
        reached = graph.reachable(roots, self._parts)
        self._unsure = set(filter(self._is_unsure, reached))
        self.codecs = live.codecs(schema, [*roots, *self._unsure])
        self._depths = MinDepths(schema, {t.name for t in reached if type(t) is ir.Ref})
        self._repairer = Repairer(schema, self._value)
        self._calls = count()
        self._limit = 0
        self.spent = 0
        """How many parts have been built, which measures work without a clock."""

    def sample(
        self,
        *types: ir.Type,
        style: Style = VARIED,
        seed: int | None = None,
        effort: int = MAX_PARTS,
    ) -> Any:
        """A value of all the types at once. Raises NoValue.

        Those that the sampler was made for confirm it; others only steer. Without a
        seed, each call gives the next value of a fixed sequence.
        """
        stream = (
            Stream(seed) if seed is not None else Stream(0).branch(next(self._calls))
        )
        judges = [type_ for type_ in types if type_ in self.codecs]
        styles = [style, Style(0, 0, zeroes=True)]
        if style.believable:
            styles.insert(1, Style(0, 0, zeroes=True, believable=True))
        for each in styles:
            self._limit = self.spent + effort
            self._repairer.slots.clear()
            context = Context(stream, each)
            try:
                return self._value(types, context, judges)
            except (NoValue, _Exhausted) as error:
                reason = str(error)
        raise NoValue(reason)

    def knows(self, type_: ir.Type) -> bool:
        """Whether the type is one that this sampler can steer by."""
        return all(name in self._depths.known for name in graph.names_in([type_]))

    def _value(
        self, types: Sequence[ir.Type], context: Context, judges: Sequence[ir.Type] = ()
    ) -> Any:
        for attempt in range(_TRIES):
            self.spent += 1
            if self.spent > self._limit or context.depth > MAX_DEPTH:
                raise _Exhausted("its values are too large or too deeply nested")
            loose = _loosened(context, attempt)
            goal = goal_of(types, self._depths, loose)
            doubts = [*judges, *(t for t in goal.passed if t in self._unsure)]
            try:
                return self._try(goal, loose, dict.fromkeys(doubts), len(types) > 1)
            except NoValue as error:
                reason = error
            if not (doubts or any(isinstance(t, ir.Union) for t in goal.passed)):
                break  # Its parts have had their tries, and it has no choice of its own.
        raise reason

    def _try(
        self, goal: Goal, context: Context, judges: Iterable[ir.Type], is_steered: bool
    ) -> Any:
        codecs = [self.codecs[type_] for type_ in judges]
        # A varied value takes the schema's own examples only now and then.
        chance = context.style.chance
        if codecs and (not chance or context.random.random() > 0.8 * chance):
            given = (v for t in goal.passed for v in _examples(self.schema.lookup(t)))
            for data in (deepcopy(value.data) for value in given):
                if not any(codec.validate(data) for codec in codecs):
                    if not is_steered:
                        return data
                    goal.start = data if isinstance(data, dict) else {}
        first_slot = len(self._repairer.slots)
        value = self._build(goal, context)
        self._repairer.mend(value, codecs, first_slot, context)
        return value

    def _build(self, goal: Goal, context: Context) -> Any:
        if goal.values is not None:
            left = [v.data for v in goal.values if v.kind in goal.kinds]
            left = [value for value in left if scalars.admits(goal, value)]
            hinted = [value for value in left if value in context.hints]
            return deepcopy(context.pick(hinted or left))
        if not context.name:
            named = (t.name for t in goal.passed if isinstance(t, ir.Ref))
            context = context._replace(name=next(named, ""))
        kinds = goal.likely_kinds()
        match context.pick(kinds):
            case "object":
                return containers.mapping(
                    goal, context, self._value, self._repairer.slots
                )
            case "array":
                return containers.array(
                    goal, context, self._value, self._repairer.slots
                )
            case "string":
                return scalars.string(goal, context)
            case "number":
                return scalars.number(goal, context)
            case "boolean":
                return context.pick((True, False))
        return None

    def _parts(self, type_: ir.Type) -> Sequence[ir.Type]:
        if expanded := self.schema.expand(type_):
            return [expanded]
        if record := self.schema.record(type_):
            asserted = asserted_types(record.constraints)
            return [*(f.type for f in record.fields), record.extra, *asserted]
        return children(type_)

    def _is_unsure(self, type_: ir.Type) -> bool:
        """Whether a value that is built from valid parts can still be invalid."""
        if isinstance(type_, ir.Constrained):
            return not _BUILT_RIGHT.issuperset(type_.constraints)
        definition = self.schema.lookup(type_)
        if isinstance(definition, ir.Record):
            record = self.schema.flatten(definition)
            if record.rules or record.expects or record.constraints:
                return True
        return bool(_examples(definition)) or (
            isinstance(type_, ir.Union) and type_.exclusive
        )


def _examples(definition: ir.Definition | None) -> tuple[ir.Value, ...]:
    return definition.examples if isinstance(definition, ir.Record | ir.Alias) else ()


def _loosened(context: Context, attempt: int) -> Context:
    """First as asked, then with only what it must hold, then more and more by chance."""
    if attempt == 0:
        return context
    context = context.again(("attempt", attempt))
    if attempt % 2:
        context = context.styled(depth=context.depth, zeroes=True)
    return context.looser(min(1, attempt // 4 / 2))
