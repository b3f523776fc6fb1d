"""Finding a payload that shows a break, and running both validators on it.

A search starts with a value at the changed site, and wraps it outwards until it is a
value of a named type.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ... import ir
from ..examples import LEAN, NoValue, Sampler, Style
from ..examples.sampler import MAX_PARTS
from .aims import exactly, holding, such_that
from .changes import Witness
from .facts import Fact, Within
from .reach import Route
from .verdicts import Victim

# In parts of values built. A hopeless search spends it all, so it is what one costs.
_EFFORT = 500
_ITEM_EFFORT = 10  # More for each item, where it takes many to pass a limit.
_ROUTES = 3
_RANDOM = [Style(depth, 1) for depth in (1, 1, 2, 1, 3) * 6]
_ODD_VALUES: Sequence[Any] = ("", 0.5, True, [], {}, None, 1, "x", -1)
# A problem in these words names no key or rule, whichever is its cause.
_OF_ALTERNATIVES = ("alternatives", "of this form")


class Claim(NamedTuple):
    """That the change with this key breaks that victim."""

    key: str
    victim: Victim


def find_witnesses(
    old: ir.Schema,
    new: ir.Schema,
    claims: Mapping[Claim, Sequence[tuple[Fact, Iterable[Route]]]],
) -> dict[Claim, Witness]:
    """The nearest named type mostly does. Only then are validators built for others."""
    found: dict[Claim, Witness] = {}
    leads = {claim: _best(facts) for claim, facts in claims.items()}
    for part in (slice(1), slice(1, 1 + _ROUTES)):
        tasks = [(c, *lead) for c in leads if c not in found for lead in leads[c][part]]
        if not tasks:
            break
        samplers = [
            Sampler(schema, (ir.unbound(route.types[side]) for *_, route in tasks))
            for side, schema in enumerate((old, new))
        ]
        for claim, fact, route in tasks:
            search = _Search(samplers, int(claim.victim == "readers"), fact, route)
            if claim not in found and (witness := search.run()):
                found[claim] = witness
    return found


def _best(facts: Iterable[tuple[Fact, Iterable[Route]]]) -> list[tuple[Fact, Route]]:
    """Of the nearest, first those whose type has one plain name in both schemas."""

    def is_unnamed(route: Route) -> bool:
        old, new = route.types
        return not (old == new and isinstance(old, ir.Ref) and not old.args)

    leads = []
    for fact, routes in facts:
        nearest = dict.fromkeys(islice(routes, 3 * _ROUTES))
        leads += [(fact, route) for route in sorted(nearest, key=is_unnamed)[:_ROUTES]]
    return sorted(leads, key=lambda lead: is_unnamed(lead[1]))


class _Search:
    def __init__(
        self, samplers: list[Sampler], sender: int, fact: Fact, route: Route
    ) -> None:
        self.side = sender
        self.sender, self.receiver = samplers[sender], samplers[1 - sender]
        self.fact = fact
        self.effort = _EFFORT + min(MAX_PARTS, _ITEM_EFFORT * _size_asked(fact.aims))
        self.limit = self.spent + self.effort
        self.route = route
        self.sent, self.received = (
            ir.unbound(route.types[s]) for s in (sender, 1 - sender)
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
        is_done = not self.route.steps and self.route.types == self.fact.site.types
        for seed, style in enumerate(() if is_done else _RANDOM):
            with suppress(NoValue):
                value = self.sample(self.sent, style=style, seed=seed)
                if witness := self.confirm(value, None):
                    return witness
        return None

    def leaves(self) -> Iterator[Any]:
        site = self.fact.site
        uses = [outer for outer, _ in site.place.uses]
        types = site.types or next((s.types for s in uses if s.types), self.route.types)
        own, other = ir.unbound(types[self.side]), ir.unbound(types[1 - self.side])
        aims = [ir.unbound(aim) for aim in (*self.fact.aims, *site.place.aims)]
        kinds = self.sender.schema.kinds(own)
        odd = [exactly(v) for v in _ODD_VALUES if ir.Value(v).kind in kinds]
        tries = [(self.sender, [aim, own], LEAN) for aim in (*aims, ir.ANY, *odd)]
        # Under `not` or among rivals, a sender sends what its own inner type refuses.
        tries += ((self.receiver, [aim, other], LEAN) for aim in (*aims[:6], ir.ANY))
        for index, style in enumerate(_RANDOM):
            tries.append((self.sender, [own], style))
            tries += (
                (self.sender, [a, own], style) for a in aims[index :: len(_RANDOM)]
            )
            tries += [(self.receiver, [other], style)] * (index % 5 == 0)
        for seed, (sampler, wanted, style) in enumerate(tries):
            with suppress(NoValue):
                yield self.sample(*wanted, style=style, seed=seed, of=sampler)

    def wrap(self, value: Any) -> tuple[Any, str]:
        """The payload that holds the value at the site, and the pointer to it."""
        pointer = ""
        for container, to in reversed(self.route.steps):
            pinned = exactly(value)
            if isinstance(to, str):
                aim = holding(to, pinned)
            elif to is Within.KEY:
                aim = holding(str(value))
            elif to is Within.VALUE:
                to = self.free_key(ir.unbound(container[self.side]))
                aim = holding(to, pinned)
            else:
                to = 0 if to is Within.ITEM else to
                aim = such_that(min_items=to + 1, prefix_items=(*[ir.ANY] * to, pinned))
            token = str(value if to is Within.KEY else to)
            value = self.sample(ir.unbound(container[self.side]), aim)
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
            keys = (step.to for step in self.route.steps)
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
        words = (*self.fact.clue, *_OF_ALTERNATIVES)
        return not self.fact.clue or any(word in str(problem) for word in words)


def _size_asked(aims: Iterable[ir.Type]) -> int:
    asked = (aim.constraints for aim in aims if isinstance(aim, ir.Constrained))
    sizes = (c.get(name, 0) for c in asked for name in ("min_items", "min_properties"))
    return max(sizes, default=0)
