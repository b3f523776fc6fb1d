"""Finding a payload that shows a break, and running both validators on it.

A search starts with a value where the change is, and wraps it outwards until it is a
value of a named type.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from .... import ir
from ...examples import LEAN, NoValue, Sampler, Style
from ...examples.sampler import MAX_PARTS
from ..changes import Witness
from ..facts import Fact, Party, Within
from ..hints import exactly, holding, such_that
from ..verdicts.propagation import PayloadPath

# How many parts of values one search may build before it gives up.
_EFFORT = 500
_ITEM_EFFORT = 10  # More for each item, where it takes many to pass a limit.
_PATHS = 3
_RANDOM = [Style(depth, 1) for depth in (1, 1, 2, 1, 3) * 6]
_ODD_VALUES: Sequence[Any] = ("", 0.5, True, [], {}, None, 1, "x", -1)
# A problem in these words names no key or rule, whichever is its cause.
_OF_ALTERNATIVES = ("alternatives", "of this form")


class Claim(NamedTuple):
    """That the change with this key breaks that party."""

    key: str
    party: Party


def find_witnesses(
    old: ir.Schema,
    new: ir.Schema,
    claims: Mapping[Claim, Sequence[tuple[Fact, Iterable[PayloadPath]]]],
) -> dict[Claim, Witness]:
    """Try the nearest named type first, and build validators for others only if that fails."""
    found: dict[Claim, Witness] = {}
    candidates = {claim: _best(facts) for claim, facts in claims.items()}
    for part in (slice(1), slice(1, 1 + _PATHS)):
        tasks = [
            (c, *candidate)
            for c in candidates
            if c not in found
            for candidate in candidates[c][part]
        ]
        if not tasks:
            break
        samplers = [
            Sampler(schema, (ir.unbound(path.types[side]) for *_, path in tasks))
            for side, schema in enumerate((old, new))
        ]
        for claim, fact, path in tasks:
            search = _Search(samplers, int(claim.party == "readers"), fact, path)
            if claim not in found and (witness := search.run()):
                found[claim] = witness
    return found


def _best(
    facts: Iterable[tuple[Fact, Iterable[PayloadPath]]],
) -> list[tuple[Fact, PayloadPath]]:
    """Of the nearest, first those whose type has one plain name in both schemas."""

    def is_unnamed(path: PayloadPath) -> bool:
        old, new = path.types
        return not (old == new and isinstance(old, ir.Ref) and not old.args)

    candidates = []
    for fact, payload_paths in facts:
        nearest = dict.fromkeys(islice(payload_paths, 3 * _PATHS))
        candidates += [
            (fact, path) for path in sorted(nearest, key=is_unnamed)[:_PATHS]
        ]
    return sorted(candidates, key=lambda candidate: is_unnamed(candidate[1]))


class _Search:
    def __init__(
        self, samplers: list[Sampler], sender: int, fact: Fact, path: PayloadPath
    ) -> None:
        self.side = sender
        self.sender, self.receiver = samplers[sender], samplers[1 - sender]
        self.fact = fact
        self.effort = _EFFORT + min(MAX_PARTS, _ITEM_EFFORT * _size_asked(fact.hints))
        self.limit = self.spent + self.effort
        self.path = path
        self.sent, self.received = (
            ir.unbound(path.types[s]) for s in (sender, 1 - sender)
        )

    @property
    def spent(self) -> int:
        return self.sender.spent + self.receiver.spent

    def sample(
        self,
        *types: ir.Type,
        style: Style = LEAN,
        seed: int = 0,
        of: Sampler | None = None,
    ) -> Any:
        sampler = of or self.sender
        if self.spent > self.limit or not all(map(sampler.knows, types)):
            raise NoValue
        return sampler.sample(*types, style=style, seed=seed, effort=self.effort)

    def run(self) -> Witness | None:
        seen = set()
        for leaf in self.leaves():
            if (key := ir.Value(leaf)) not in seen:
                seen.add(key)
                with suppress(NoValue):
                    if witness := self.confirm(*self.wrap(leaf)):
                        return witness
        self.limit = self.spent + _EFFORT // 2
        is_done = not self.path.steps and self.path.types == self.fact.where.types
        for seed, style in enumerate(() if is_done else _RANDOM):
            with suppress(NoValue):
                value = self.sample(self.sent, style=style, seed=seed)
                if witness := self.confirm(value, None):
                    return witness
        return None

    def leaves(self) -> Iterator[Any]:
        where = self.fact.where
        uses = [outer for outer, _ in where.node.uses]
        types = where.types or next((s.types for s in uses if s.types), self.path.types)
        own, other = ir.unbound(types[self.side]), ir.unbound(types[1 - self.side])
        hints = [ir.unbound(hint) for hint in (*self.fact.hints, *where.node.hints)]
        kinds = self.sender.schema.kinds(own)
        odd = [exactly(v) for v in _ODD_VALUES if ir.Value(v).kind in kinds]
        tries = [(self.sender, [hint, own], LEAN) for hint in (*hints, ir.ANY, *odd)]
        # Under `not` or in a `one_of`, a sender sends what its own inner type refuses.
        tries += ((self.receiver, [hint, other], LEAN) for hint in (*hints[:6], ir.ANY))
        for index, style in enumerate(_RANDOM):
            tries.append((self.sender, [own], style))
            tries += (
                (self.sender, [a, own], style) for a in hints[index :: len(_RANDOM)]
            )
            if index % 5 == 0:
                tries.append((self.receiver, [other], style))
        for seed, (sampler, wanted, style) in enumerate(tries):
            with suppress(NoValue):
                yield self.sample(*wanted, style=style, seed=seed, of=sampler)

    def wrap(self, value: Any) -> tuple[Any, str]:
        """The payload that holds the value where the change is, and the pointer to it."""
        pointer = ""
        for container, to in reversed(self.path.steps):
            pinned = exactly(value)
            if isinstance(to, str):
                hint = holding(to, pinned)
            elif to is Within.KEY:
                hint = holding(str(value))
            elif to is Within.VALUE:
                to = self.free_key(ir.unbound(container[self.side]))
                hint = holding(to, pinned)
            else:
                to = 0 if to is Within.ITEM else to
                hint = such_that(
                    min_items=to + 1, prefix_items=(*[ir.ANY] * to, pinned)
                )
            token = str(value if to is Within.KEY else to)
            value = self.sample(ir.unbound(container[self.side]), hint)
            pointer = f"/{token.replace('~', '~0').replace('/', '~1')}{pointer}"
        return value, pointer

    def free_key(self, container: ir.Type) -> str:
        schema = self.sender.schema
        records = filter(None, map(schema.record, schema.alternatives(container)))
        fields = {field.key for record in records for field in record.fields}
        with suppress(NoValue):
            full = such_that(min_properties=len(fields) + 1)
            value = self.sample(container, full)
            return next((key for key in value if key not in fields), "other")
        return "other"

    def confirm(self, value: Any, pointer: str | None) -> Witness | None:
        if self.sender.codecs[self.sent].validate(value):
            return None
        try:
            self.receiver.codecs[self.received].from_dict(value)
        except ValueError as error:
            for problem in vars(error)["problems"]:
                if self.explains(problem, pointer):
                    said = str(problem) if problem.pointer else problem.message
                    sent, received = map(ir.spell, (self.sent, self.received))
                    return Witness(sent, value, said, received)
        return None

    def explains(self, problem: Any, pointer: str | None) -> bool:
        """Whether a problem is this change's, where several changes refuse a value."""
        if pointer is None:
            keys = (step.to for step in self.path.steps)
            tokens = problem.pointer.split("/")[1:]
            if any(
                isinstance(key, str) and key != token
                for key, token in zip(keys, tokens)
            ):
                return False
        elif not f"{problem.pointer}/".startswith(f"{pointer}/"):
            return (
                pointer.startswith(f"{problem.pointer}/")
                and "missing" not in problem.message
            )
        words = (*self.fact.problem_words, *_OF_ALTERNATIVES)
        return not self.fact.problem_words or any(
            word in str(problem) for word in words
        )


def _size_asked(hints: Iterable[ir.Type]) -> int:
    asked = (hint.constraints for hint in hints if isinstance(hint, ir.Constrained))
    sizes = (c.get(name, 0) for c in asked for name in ("min_items", "min_properties"))
    return max(sizes, default=0)
