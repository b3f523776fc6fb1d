"""Finding a payload that shows a break, and running both validators on it.

A search starts with a value where the change is, and wraps it outwards until it is a
value of a named type.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from .... import ir
from ...examples import LEAN, NoValue, Style
from ...examples.sampler import MAX_PARTS
from ..changes import Witness
from ..facts import Fact, Within
from ..hints import exactly, holding, such_that
from ..texts import reread
from ..verdicts.propagation import PayloadPath
from .sides import Peer

EFFORT = 500
"""How many parts one value may have."""

_ITEM_EFFORT = 10  # More for each item, where it takes many to pass a limit.
_RANDOM = [Style(depth, 1) for depth in (1, 1, 2, 1, 3) * 6]
_ODD_VALUES: Sequence[Any] = ("", 0.5, True, [], {}, None, 1, "x", -1)
# A problem in these words names no key or rule, whichever is its cause.
_OF_ALTERNATIVES = ("alternatives", "of this form")


class Evidence(NamedTuple):
    witness: Witness
    is_read_leniently: bool = False
    """Whether the receiver takes it when it reads leniently."""


class Search:
    def __init__(
        self, sender: Peer, receiver: Peer, fact: Fact, path: PayloadPath, patience: int
    ) -> None:
        """`patience` is how many parts of values it may build before it gives up."""
        self.side = int(sender.party == "readers")
        self.sender, self.receiver = sender, receiver
        self.fact = fact
        extra = min(MAX_PARTS, _ITEM_EFFORT * _size_asked(fact.hints))
        self.effort = EFFORT + extra
        self.patience = patience
        self.limit = self.spent + patience + extra
        self.path = path
        self.sent, self.received = path.types[self.side], path.types[1 - self.side]

    @property
    def spent(self) -> int:
        return self.sender.sampler.spent + self.receiver.sampler.spent

    def sample(
        self,
        *types: ir.Type,
        style: Style = LEAN,
        seed: int = 0,
        of: Peer | None = None,
    ) -> Any:
        peer = of or self.sender
        forms = list(map(peer.form, types))
        if not all(map(peer.sampler.knows, forms)):
            raise NoValue
        return peer.sampler.sample(*forms, style=style, seed=seed, effort=self.effort)

    def run(self) -> Evidence | None:
        seen = set()
        for leaf in self.leaves():
            if (key := ir.Value(leaf)) not in seen:
                seen.add(key)
                with suppress(NoValue):
                    if evidence := self.confirm(*self.wrap(leaf)):
                        return evidence
        self.limit = self.spent + self.patience // 2
        is_done = not self.path.steps and self.path.types == self.fact.where.types
        for seed, style in enumerate(() if is_done else _RANDOM):
            if self.spent > self.limit:
                break
            with suppress(NoValue):
                value = self.sample(self.sent, style=style, seed=seed)
                if evidence := self.confirm(value, None):
                    return evidence
        return None

    def leaves(self) -> Iterator[Any]:
        where = self.fact.where
        uses = [outer for outer, _ in where.node.uses]
        types = where.types or next((s.types for s in uses if s.types), self.path.types)
        own, other = types[self.side], types[1 - self.side]
        with suppress(NoValue):
            yield from self.with_and_without_keys(own)
        hints = [*self.fact.hints, *where.node.hints]
        kinds = self.sender.side.schema.kinds(own)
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
            if seed and self.spent > self.limit:
                return
            with suppress(NoValue):
                yield self.sample(*wanted, style=style, seed=seed, of=sampler)

    def with_and_without_keys(self, type_: ir.Type) -> Iterator[Any]:
        """For a change to a record's keys. Its other fields are built only once."""
        if self.fact.problem_words and (rest := self.sender.filler(type_)):
            yield rest
            record = self.sender.side.schema.record(self.sender.form(type_))
            for field in record.fields if record else ():
                if field.key in self.fact.keys:
                    yield {**rest, field.key: self.sample(field.type)}

    def wrap(self, value: Any) -> tuple[Any, str]:
        """The payload that holds the value where the change is, and the pointer to it."""
        pointer = ""
        for container, to, condition in reversed(self.path.steps):
            if to is Within.ITSELF:
                value = self.completed(
                    value, container[self.side], condition[self.side]
                )
                continue
            pinned = exactly(value)
            if isinstance(to, str):
                hint = holding(to, pinned)
            elif to is Within.KEY:
                hint = holding(str(value))
            elif to is Within.VALUE:
                to = self.free_key(container[self.side])
                hint = holding(to, pinned)
            else:
                to = 0 if to is Within.ITEM else to
                hint = such_that(
                    min_items=to + 1, prefix_items=(*[ir.ANY] * to, pinned)
                )
            token = str(value if to is Within.KEY else to)
            if isinstance(to, str) and (
                rest := self.sender.filler(container[self.side])
            ):
                value = {**rest, to: value}
            else:
                value = self.sample(container[self.side], hint)
            pointer = f"/{token.replace('~', '~0').replace('/', '~1')}{pointer}"
        return value, pointer

    def completed(self, value: Any, type_: ir.Type, condition: ir.Type) -> Any:
        """A subschema's value, with the other keys that the constrained type needs."""
        with suppress(NoValue):
            if isinstance(value, dict):
                return (
                    self.sample(type_, condition, ir.MapOf(ir.STRING, ir.ANY)) | value
                )
        return value

    def free_key(self, container: ir.Type) -> str:
        schema = self.sender.side.schema
        records = filter(
            None, map(schema.record, schema.alternatives(self.sender.form(container)))
        )
        fields = {field.key for record in records for field in record.fields}
        with suppress(NoValue):
            full = such_that(min_properties=len(fields) + 1)
            value = self.sample(container, full)
            return next((key for key in value if key not in fields), "other")
        return "other"

    def confirm(self, value: Any, pointer: str | None) -> Evidence | None:
        if self.sender.codec(self.sent).validate(value):
            return None
        for found in self.problems(value):
            problem = self.as_text(found, value) if self.path.is_text else found
            if problem and self.explains(problem, pointer):
                said = str(problem) if problem.pointer else problem.message
                sent = ir.spell(self.sender.form(self.sent))
                received = ir.spell(self.receiver.form(self.received))
                lenient = self.problems(value, lenient=True)
                is_taken = not any(self.explains(each, pointer) for each in lenient)
                return Evidence(Witness(sent, value, said, received), is_taken)
        return None

    def as_text(self, problem: Any, value: Any) -> Any:
        """What is left of a problem if the receiver reads "1" as 1, or 1 as "1"."""
        other = reread(value, problem.pointer.split("/")[1:])
        if ir.Value(other) == ir.Value(value):
            return problem
        left = [p for p in self.problems(other) if p.pointer == problem.pointer]
        if not left:
            return None
        # A complaint about the value's kind comes of the wrong reading.
        return problem if left[0].message.startswith("expected") else left[0]

    def problems(self, value: Any, lenient: bool = False) -> list[Any]:
        try:
            self.receiver.codec(self.received).from_dict(value, lenient=lenient)
        except ValueError as error:
            return list(vars(error)["problems"])
        return []

    def explains(self, problem: Any, pointer: str | None) -> bool:
        """Whether a problem is this change's, where several changes refuse a value."""
        if pointer is None:
            keys = (s.to for s in self.path.steps if s.to is not Within.ITSELF)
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
