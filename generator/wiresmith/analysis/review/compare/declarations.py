"""Comparing what a schema declares beside its types: constants, functions and naming."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from .... import ir
from ....frontend.expressions import is_exported
from ..facts import PARTIES, Context, Message, Node
from ..wording import shortened
from .differ import Differ
from .pairing import take_pairs

Named = TypeVar("Named", ir.Constant, ir.Function)


def compare_constants(differ: Differ) -> None:
    found = _paired(
        differ,
        "constant",
        differ.old.constants,
        differ.new.constants,
        lambda _, c: c.value,
    )
    for old, new, where in found:
        if old.value != new.value:
            before, after = shortened(str(old.value)), shortened(str(new.value))
            also = () if _kinds(new.value) <= _kinds(old.value) else ("model_changed",)
            message = f"was {before}, and is now {after}"
            differ.note(
                "constant_changed", where, message, also=also, outcome=str(new.value)
            )


def _kinds(value: ir.Value) -> set[str]:
    """The JSON kinds of a constant and of its items."""
    items = value.data if value.kind == "array" else ()
    return {value.kind, *(f"{ir.Value(item).kind} item" for item in items)}


def compare_functions(differ: Differ) -> None:
    meanings = differ.old_meanings.of_function, differ.new_meanings.of_function
    found = _paired(
        differ,
        "function",
        differ.old.functions,
        differ.new.functions,
        lambda is_new, function: meanings[is_new](function).whole,
    )
    for old, new, where in found:
        before, after = meanings[0](old), meanings[1](new)
        if before.own != after.own and before.whole != after.whole:
            text = shortened(" ".join(new.source.split()), 200)
            differ.note(
                "function_changed", where, f"is now {text}", outcome=after.whole[:8]
            )
        was, now = _signature(old, differ.translated), _signature(new, lambda t: t)
        if is_exported(old) and was != now:
            differ.note(
                "signature_changed", where, f"was {was}, and is now {now}", outcome=now
            )


def compare_headers(differ: Differ) -> None:
    old, new = differ.old, differ.new
    where = Context(Node(), "naming", new.naming.at)
    if old.naming.wire != new.naming.wire:
        differ.note(
            "naming_changed",
            where,
            f"was {old.naming.wire}, and is now {new.naming.wire}",
        )
    before, after = dict(old.naming.exceptions), dict(new.naming.exceptions)
    for key in sorted(before.keys() | after.keys()):
        if before.get(key) != after.get(key):
            message = (
                f"maps {key} to {after[key]}"
                if key in after
                else f"no longer maps {key}"
            )
            also = (
                ("python_name_changed",) if _renames_an_attribute(differ, key) else ()
            )
            differ.note(
                "naming_changed",
                where,
                message,
                subject=key,
                also=also,
                outcome=after.get(key, "none"),
            )
    whole = Context(Node(messages=list(map(Message, PARTIES))), "doc", None)
    differ.compare_rest(old, new, whole)
    differ.compare_rest(old.naming, new.naming, whole._replace(path="naming"))


def _renames_an_attribute(differ: Differ, key: str) -> bool:
    """Whether a field that stays, and has no name of its own, gets another one."""

    def attribute(schema: ir.Schema, name: str) -> str | None:
        record = schema.definitions[name]
        fields = schema.flatten(record).fields if type(record) is ir.Record else ()
        mapped = (f for f in fields if f.key == key and not f.python_name)
        return next(map(schema.python_name, mapped), None)

    return any(
        (name := attribute(differ.old, old))
        and attribute(differ.new, new) not in (name, None)
        for old, new in differ.new_names.items()
    )


def _paired(
    differ: Differ,
    noun: str,
    old: Mapping[str, Named],
    new: Mapping[str, Named],
    content: Callable[[bool, Named], Hashable],
) -> Iterator[tuple[Named, Named, Context]]:
    """Note those that go, come or are renamed, and give those that stay."""

    def where(named: Named) -> Context:
        return Context(differ.node(named.name)[0], named.name, named.at)

    lost, gained = list(old.values()), list(new.values())
    pairs = take_pairs(lost, gained, lambda each: each.name)
    pairs += take_pairs(
        lost, gained, lambda each: each.name, lambda each: each.renamed_from
    )
    pairs += take_pairs(
        lost,
        gained,
        lambda e: content(False, e),
        lambda e: content(True, e),
        only_unique=True,
    )
    for outcome, message, found in (
        ("removed", "is removed", lost),
        ("added", "is new", gained),
    ):
        for named in filter(_is_public, found):
            removed = named if found is lost else None
            differ.note(f"{noun}_{outcome}", where(named), message, before=removed)
    for before, after in pairs:
        if before.name != after.name and _is_public(before):
            renamed = where(replace(after, name=before.name))
            differ.note(f"{noun}_renamed", renamed, f"is renamed to {after.name}")
        differ.compare_rest(before, after, where(after))
        yield before, after, where(after)


def _is_public(named: ir.Constant | ir.Function) -> bool:
    return isinstance(named, ir.Constant) or is_exported(named)


def _signature(function: ir.Function, change: Callable[[ir.Type], ir.Type]) -> str:
    params = ", ".join(f"{name}: {ir.spell(change(t))}" for name, t in function.params)
    return f"({params}) -> {ir.spell(change(function.returns))}"
