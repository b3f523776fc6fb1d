"""Mending a value that breaks rules, by a local search among the keys that they read."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from ... import ir
from ...ir import graph
from .choices import LEAN, Context, NoValue, Stream
from .containers import Fill, Slot
from .matching import matching

_PATIENCE = 60  # Steps without progress.
_MISSING = object()


@dataclass
class _Mentions:
    """What a rule mentions, with the functions and constants that it uses."""

    words: set[str] = field(default_factory=set)
    scalars: list[Any] = field(default_factory=list)
    prefixes: list[str] = field(default_factory=list)


class Repairer:
    def __init__(self, schema: ir.Schema, fill: Fill) -> None:
        self.schema = schema
        self.fill = fill
        self.slots: list[Slot] = []

    def mend(
        self, value: Any, codecs: Sequence[Any], first: int, context: Context
    ) -> None:
        """Change the slots from `first` on until the codecs accept. Raises NoValue."""
        problems = _problems(codecs, value)
        step, search = 0, context.again("repair")
        while problems and self._are_rules(problems) and step < _PATIENCE:
            step += 1
            mentions = self._mentions[search.random.choice(problems).rule]
            slots = [s for s in self.slots[first:] if self._is_read(s, mentions)]
            if not slots:
                break
            hints = (*mentions.scalars, *_derived(slots, mentions.prefixes))
            chosen = search.random.choices(slots, k=1 + step % 3 // 2)
            count = len(self.slots)
            undo = [(slot, self._refill(slot, hints, search.random)) for slot in chosen]
            after = _problems(codecs, value)
            # Steps sideways make a value odder, so they wait until progress stalls.
            allowed = len(problems) - (step < _PATIENCE // 2 or step % 2)
            if len(after) <= allowed and self._are_rules(after):
                step = 0 if len(after) < len(problems) else step
                problems = after
                continue
            del self.slots[count:]
            for slot, before in reversed(undo):
                _store(slot, before)
        if problems:
            raise NoValue(str(problems[0]))

    def _refill(self, slot: Slot, hints: tuple[Any, ...], random: Random) -> Any:
        """Give the slot another value, or none. Returns what it held."""
        before = _held(slot)
        if slot.optional and random.random() < 0.2:
            _store(slot, _MISSING)
            return before
        depth = slot.context.depth + random.randrange(2)
        context = slot.context.again(random.random())
        if random.random() < (0.6 if isinstance(before, list | dict) else 0.2):
            context = context.styled(
                depth=depth, chance=0, zeroes=random.random() < 0.5
            )
        else:
            context = context.styled(depth=depth, chance=1, zeroes=False)
            context = context._replace(hints=hints)
        with suppress(NoValue):
            _store(slot, self.fill(slot.types, context))
        return before

    def _are_rules(self, problems: Sequence[Any]) -> bool:
        """Any other problem would hide the value's own rules."""
        return all(not p.pointer and p.rule in self._mentions for p in problems)

    def _is_read(self, slot: Slot, mentions: _Mentions) -> bool:
        name = slot.context.name
        spellings = (name, f"{name}s", self._python_names.get(name))
        return not mentions.words.isdisjoint(spellings)

    @cached_property
    def _python_names(self) -> dict[str, str]:
        fields = (f for record in self.schema.records for f in record.fields)
        return {f.key: self.schema.python_name(f) for f in fields}

    @cached_property
    def _mentions(self) -> dict[str, _Mentions]:
        found: dict[str, _Mentions] = {}
        for record in self.schema.records:
            for rule in record.rules + record.expects:
                mentions = found.setdefault(rule.name, _Mentions())
                for source in sorted(graph.reachable([rule.source], self._called)):
                    mentions.words.update(_words(source))
                    mentions.scalars += self._scalars(source)
                    mentions.prefixes += _prefixes(source)
        return found

    def _called(self, source: str) -> list[str]:
        functions = self.schema.functions
        return [functions[word].source for word in _words(source) if word in functions]

    def _scalars(self, source: str) -> Iterator[Any]:
        fitting = []
        for node in _nodes(source):
            match node:
                case ast.Constant(value):
                    yield value
                case ast.Name(name) if name in self.schema.constants:
                    data = self.schema.constants[name].value.data
                    yield from data if isinstance(data, list) else [data]
                case ast.Call(ast.Name("glob"), [_, ast.Constant(str(text))]):
                    fitting.append(text.replace("*", "").replace("?", "x"))
                case ast.Call(ast.Name("matches"), [_, ast.Constant(str(pattern))]):
                    with suppress(NoValue):
                        fitting.append(matching(pattern, Context(Stream(0), LEAN), 3))
        yield from fitting
        if fitting:
            yield " ".join(fitting)


def _nodes(source: str) -> Iterator[ast.AST]:
    return ast.walk(ast.parse(f"(\n{source}\n)", mode="eval"))


def _words(source: str) -> Iterator[str]:
    for node in _nodes(source):
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr
        elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            yield str(node.slice.value)


def _prefixes(source: str) -> Iterator[str]:
    for node in _nodes(source):
        match node:
            case ast.BinOp(ast.Constant(str(prefix)), ast.Add()):
                yield prefix


def _derived(slots: Sequence[Slot], prefixes: Sequence[str]) -> list[Any]:
    """Values that a rule may want a slot to equal: its neighbours, and their totals."""
    held = [_held(slot) for slot in slots]
    sizes = [len(value) for value in held if isinstance(value, list | dict)]
    numbers = [value for value in held if type(value) in (int, float)]
    totals = [sum(numbers) - number for number in numbers]
    for value in held:
        parts = value.values() if isinstance(value, dict) else value
        if isinstance(value, list | dict) and all(type(n) is int for n in parts):
            totals.append(sum(parts))
    texts = [value for value in held if type(value) is str]
    texts += [prefix + text for text in texts for prefix in prefixes]
    return [0, 1, *texts, *sizes, *numbers, *totals, *(n + 1 for n in numbers)]


def _held(slot: Slot) -> Any:
    is_there = isinstance(slot.holder, list) or slot.key in slot.holder
    return slot.holder[slot.key] if is_there else _MISSING


def _store(slot: Slot, value: Any) -> None:
    if value is _MISSING:
        slot.holder.pop(slot.key, None)
    else:
        slot.holder[slot.key] = value


def _problems(codecs: Sequence[Any], value: Any) -> list[Any]:
    return list(dict.fromkeys(p for codec in codecs for p in codec.validate(value)))
