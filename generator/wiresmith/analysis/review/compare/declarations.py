"""Comparing what the schemas name: types, constants, functions and the naming map."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from .... import ir
from ....frontend.expressions import is_exported
from ....ir import graph
from ..facts import Context, Node
from ..verdicts.table import BROKEN_BY
from ..wording import rewording, shortened
from .differ import Differ
from .pairing import take_pairs
from .types import definition_node, finish

Named = TypeVar("Named", ir.Constant, ir.Function)


def find_renames(differ: Differ) -> None:
    """Pair types by `renamed_from` or equal structure. Others are paired by their uses."""
    lost = [
        d for n, d in differ.old.definitions.items() if n not in differ.new.definitions
    ]
    gained = [
        d for n, d in differ.new.definitions.items() if n not in differ.old.definitions
    ]

    def outline(definition: ir.Definition) -> Hashable:
        def blank(type_: ir.Type) -> ir.Type:
            return ir.Ref("") if differ.is_unpaired(type_) else type_

        if isinstance(definition, ir.Vocabulary):
            return frozenset(definition.values)
        blanked = graph.map_types(definition, lambda t: ir.rewrite(t, blank))
        if isinstance(blanked, ir.Alias):
            return blanked.type
        assert isinstance(blanked, ir.Record)
        return frozenset((f.key, f.type, f.optional) for f in blanked.fields) or None

    pairs = take_pairs(lost, gained, lambda d: d.name, lambda d: d.renamed_from)
    for old, new in pairs + take_pairs(lost, gained, outline, only_unique=True):
        differ.rename(ir.Ref(old.name), ir.Ref(new.name))


def compare_definitions(differ: Differ) -> None:
    """Call it after comparing the services, which pairs the types that they reach."""
    old_reached, new_reached = _reached(differ.old), _reached(differ.new)
    done: set[str] = set()
    while names := sorted(differ.changed.intersection(differ.new_names) - done):
        for name in names:
            old, new = (
                differ.old.definitions[name],
                differ.new.definitions[differ.new_names[name]],
            )
            params = tuple(map(ir.Param, new.params))
            old_params = (
                params
                if len(old.params) == len(params)
                else tuple(map(ir.Param, old.params))
            )
            node = definition_node(
                differ, (ir.Ref(name, old_params), ir.Ref(new.name, params))
            )
            if old.name not in old_reached or new.name not in new_reached:
                node.messages += ((party, "") for party in BROKEN_BY)
            _compare_declared(differ, old, new, Context(node, new.name, new.at))
        done.update(names)
        finish(differ)
    for kind, schema, message in (
        ("removed", differ.old, "is removed"),
        ("added", differ.new, "is new"),
    ):
        for name, definition in schema.definitions.items():
            if differ.is_unpaired(ir.Ref(name)):
                differ.note(
                    f"type_{kind}", Context(Node(), name, definition.at), message
                )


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
            differ.note("constant_changed", where, message, also=also)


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
            differ.note("function_changed", where, f"is now {text}")
        was, now = _signature(old, differ.translated), _signature(new, lambda t: t)
        if is_exported(old) and was != now:
            differ.note("signature_changed", where, f"was {was}, and is now {now}")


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
            differ.note("naming_changed", where, message, subject=key, also=also)
    if old.doc.split() != new.doc.split():
        differ.note(
            "description_changed",
            Context(Node(), "doc", None),
            rewording(old.doc, new.doc),
        )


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


def _reached(schema: ir.Schema) -> set[str]:
    def uses(name: str) -> list[str]:
        return graph.names_in(ir.types_in(schema.definitions[name]))

    types = (type_ for service in schema.services.values() for type_ in service.types())
    return graph.reachable(graph.names_in(types), uses)


def _compare_declared(
    differ: Differ, old: ir.Definition, new: ir.Definition, where: Context
) -> None:
    differ.compare_notes(old, new, where)
    if old.name != new.name:
        differ.note(
            "type_renamed", where._replace(path=old.name), f"is renamed to {new.name}"
        )
    if message := next(_model_changes(differ, old, new), None):
        differ.note("model_changed", where, message)
    if isinstance(old, ir.Vocabulary) and isinstance(new, ir.Vocabulary):
        if old.list_name != new.list_name and (old.name == new.name or old.listed_as):
            differ.note(
                "list_renamed",
                where,
                f"is listed as {new.list_name}, in place of {old.list_name}",
            )
        terms = {term.value: term for term in old.terms}
        for term in new.terms:
            if term.value in terms:
                differ.compare_notes(
                    terms[term.value], term, where._replace(at=term.at), term.value
                )


def _model_changes(
    differ: Differ, old: ir.Definition, new: ir.Definition
) -> Iterator[str]:
    """What changes the generated type, and perhaps nothing on the wire."""
    if len(old.params) != len(new.params):
        yield f"takes {_params(new)}, in place of {_params(old)}"
    if type(old) is not type(new) and not isinstance(old, ir.Alias):
        yield f"is no longer a {type(old).__name__.lower()}"
    if isinstance(old, ir.Record) and isinstance(new, ir.Record):
        is_dict = differ.new.flatten(new).typed_dict
        is_own = old.typed_dict != new.typed_dict or old.extends != new.extends
        if is_own and differ.old.flatten(old).typed_dict != is_dict:
            yield f"is now a {'TypedDict' if is_dict else 'dataclass'} in Python"
        base = old.extends and differ.new_names.get(old.extends.name)
        if base and base not in (record.name for record in differ.new.lineage(new)):
            yield f"no longer extends {base}"


def _params(definition: ir.Definition) -> str:
    return f"[{', '.join(definition.params)}]" if definition.params else "no type"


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
            differ.note(f"{noun}_{outcome}", where(named), message)
    for before, after in pairs:
        if before.name != after.name and _is_public(before):
            renamed = where(replace(after, name=before.name))
            differ.note(f"{noun}_renamed", renamed, f"is renamed to {after.name}")
        differ.compare_notes(before, after, where(after))
        yield before, after, where(after)


def _is_public(named: ir.Constant | ir.Function) -> bool:
    return isinstance(named, ir.Constant) or is_exported(named)


def _signature(function: ir.Function, change: Callable[[ir.Type], ir.Type]) -> str:
    params = ", ".join(f"{name}: {ir.spell(change(t))}" for name, t in function.params)
    return f"({params}) -> {ir.spell(change(function.returns))}"
