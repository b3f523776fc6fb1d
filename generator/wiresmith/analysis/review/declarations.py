"""Comparing what the schemas name: types, constants, functions and the naming map."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from ... import ir
from ...frontend.expressions import is_exported
from ...ir import graph
from .comparison import definition_place, finish
from .facts import Place, Site
from .pairing import take_pairs
from .verdicts import HURT_BY
from .walk import Walk, rewording, shortened

Named = TypeVar("Named", ir.Constant, ir.Function)


def find_renames(walk: Walk) -> None:
    """Those that are declared or exact. The walk finds others where they are used."""
    lost = [d for n, d in walk.old.definitions.items() if n not in walk.new.definitions]
    gained = [
        d for n, d in walk.new.definitions.items() if n not in walk.old.definitions
    ]

    def outline(definition: ir.Definition) -> Hashable:
        def blank(type_: ir.Type) -> ir.Type:
            return ir.Ref("") if walk.is_lone(type_) else type_

        if isinstance(definition, ir.Vocabulary):
            return frozenset(definition.values)
        blanked = graph.map_types(definition, lambda t: ir.rewrite(t, blank))
        if isinstance(blanked, ir.Alias):
            return blanked.type
        assert isinstance(blanked, ir.Record)
        return frozenset((f.key, f.type, f.optional) for f in blanked.fields) or None

    pairs = take_pairs(lost, gained, lambda d: d.name, lambda d: d.renamed_from)
    for old, new in pairs + take_pairs(lost, gained, outline, only_unique=True):
        walk.rename(ir.Ref(old.name), ir.Ref(new.name))


def compare_definitions(walk: Walk) -> None:
    """After the services, whose walk has paired all that they reach."""
    old_reached, new_reached = _reached(walk.old), _reached(walk.new)
    done: set[str] = set()
    while names := sorted(walk.touched.intersection(walk.successors) - done):
        for name in names:
            old, new = (
                walk.old.definitions[name],
                walk.new.definitions[walk.successors[name]],
            )
            params = tuple(map(ir.Param, new.params))
            old_params = (
                params
                if len(old.params) == len(params)
                else tuple(map(ir.Param, old.params))
            )
            place = definition_place(
                walk, (ir.Ref(name, old_params), ir.Ref(new.name, params))
            )
            if old.name not in old_reached or new.name not in new_reached:
                place.flows += ((victim, "") for victim in HURT_BY)
            _compare_declared(walk, old, new, Site(place, new.name, new.at))
        done.update(names)
        finish(walk)
    for kind, schema, message in (
        ("removed", walk.old, "is removed"),
        ("added", walk.new, "is new"),
    ):
        for name, definition in schema.definitions.items():
            if walk.is_lone(ir.Ref(name)):
                walk.note(f"type_{kind}", Site(Place(), name, definition.at), message)


def compare_constants(walk: Walk) -> None:
    found = _paired(
        walk, "constant", walk.old.constants, walk.new.constants, lambda _, c: c.value
    )
    for old, new, site in found:
        if old.value != new.value:
            before, after = shortened(str(old.value)), shortened(str(new.value))
            also = ("model_changed",) * (not _kinds(new.value) <= _kinds(old.value))
            message = f"was {before}, and is now {after}"
            walk.note("constant_changed", site, message, also=also)


def _kinds(value: ir.Value) -> set[str]:
    """Of a constant, and of its items."""
    items = value.data if value.kind == "array" else ()
    return {value.kind, *(f"{ir.Value(item).kind} item" for item in items)}


def compare_functions(walk: Walk) -> None:
    meanings = walk.old_meanings.of_function, walk.new_meanings.of_function
    found = _paired(
        walk,
        "function",
        walk.old.functions,
        walk.new.functions,
        lambda is_new, function: meanings[is_new](function).whole,
    )
    for old, new, site in found:
        before, after = meanings[0](old), meanings[1](new)
        if before.own != after.own and before.whole != after.whole:
            text = shortened(" ".join(new.source.split()), 200)
            walk.note("function_changed", site, f"is now {text}")
        was, now = _signature(old, walk.translated), _signature(new, lambda t: t)
        if is_exported(old) and was != now:
            walk.note("signature_changed", site, f"was {was}, and is now {now}")


def compare_headers(walk: Walk) -> None:
    old, new = walk.old, walk.new
    site = Site(Place(), "naming", new.naming.at)
    if old.naming.wire != new.naming.wire:
        walk.note(
            "naming_changed",
            site,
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
            also = ("python_name_changed",) * _renames_an_attribute(walk, key)
            walk.note("naming_changed", site, message, subject=key, also=also)
    if old.doc.split() != new.doc.split():
        walk.note(
            "description_changed",
            Site(Place(), "doc", None),
            rewording(old.doc, new.doc),
        )


def _renames_an_attribute(walk: Walk, key: str) -> bool:
    """Whether a field that stays, and has no name of its own, gets another one."""

    def attribute(schema: ir.Schema, name: str) -> str | None:
        record = schema.definitions[name]
        fields = schema.flatten(record).fields if type(record) is ir.Record else ()
        mapped = (f for f in fields if f.key == key and not f.python_name)
        return next(map(schema.python_name, mapped), None)

    return any(
        (name := attribute(walk.old, old))
        and attribute(walk.new, new) not in (name, None)
        for old, new in walk.successors.items()
    )


def _reached(schema: ir.Schema) -> set[str]:
    def uses(name: str) -> list[str]:
        return graph.names_in(ir.types_in(schema.definitions[name]))

    types = (type_ for service in schema.services.values() for type_ in service.types())
    return graph.reachable(graph.names_in(types), uses)


def _compare_declared(
    walk: Walk, old: ir.Definition, new: ir.Definition, site: Site
) -> None:
    walk.compare_notes(old, new, site)
    if old.name != new.name:
        walk.note(
            "type_renamed", site._replace(path=old.name), f"is renamed to {new.name}"
        )
    if message := next(_model_changes(walk, old, new), None):
        walk.note("model_changed", site, message)
    if isinstance(old, ir.Vocabulary) and isinstance(new, ir.Vocabulary):
        if old.list_name != new.list_name and (old.name == new.name or old.listed_as):
            walk.note(
                "list_renamed",
                site,
                f"is listed as {new.list_name}, in place of {old.list_name}",
            )
        terms = {term.value: term for term in old.terms}
        for term in new.terms:
            if term.value in terms:
                walk.compare_notes(
                    terms[term.value], term, site._replace(at=term.at), term.value
                )


def _model_changes(walk: Walk, old: ir.Definition, new: ir.Definition) -> Iterator[str]:
    """What changes the generated type, and perhaps nothing on the wire."""
    if len(old.params) != len(new.params):
        yield f"takes {_params(new)}, in place of {_params(old)}"
    if type(old) is not type(new) and not isinstance(old, ir.Alias):
        yield f"is no longer a {type(old).__name__.lower()}"
    if isinstance(old, ir.Record) and isinstance(new, ir.Record):
        is_dict = walk.new.flatten(new).typed_dict
        is_own = old.typed_dict != new.typed_dict or old.extends != new.extends
        if is_own and walk.old.flatten(old).typed_dict != is_dict:
            yield f"is now a {'TypedDict' if is_dict else 'dataclass'} in Python"
        base = old.extends and walk.successors.get(old.extends.name)
        if base and base not in (record.name for record in walk.new.lineage(new)):
            yield f"no longer extends {base}"


def _params(definition: ir.Definition) -> str:
    return f"[{', '.join(definition.params)}]" if definition.params else "no type"


def _paired(
    walk: Walk,
    noun: str,
    old: Mapping[str, Named],
    new: Mapping[str, Named],
    content: Callable[[bool, Named], Hashable],
) -> Iterator[tuple[Named, Named, Site]]:
    """Note those that go, come or are renamed, and give those that stay."""

    def site(named: Named) -> Site:
        return Site(walk.place(named.name)[0], named.name, named.at)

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
            walk.note(f"{noun}_{outcome}", site(named), message)
    for before, after in pairs:
        if before.name != after.name and _is_public(before):
            renamed = site(replace(after, name=before.name))
            walk.note(f"{noun}_renamed", renamed, f"is renamed to {after.name}")
        walk.compare_notes(before, after, site(after))
        yield before, after, site(after)


def _is_public(named: ir.Constant | ir.Function) -> bool:
    return isinstance(named, ir.Constant) or is_exported(named)


def _signature(function: ir.Function, change: Callable[[ir.Type], ir.Type]) -> str:
    params = ", ".join(f"{name}: {ir.spell(change(t))}" for name, t in function.params)
    return f"({params}) -> {ir.spell(change(function.returns))}"
