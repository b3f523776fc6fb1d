"""Pairing the named types of two schemas, and comparing what their names stand for."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from os.path import commonprefix

from .... import ir
from ....ir import graph
from ....ir.messages import Body, Parameter
from ....ir.services import Method
from ....support.diagnostics import quote
from ...usage import in_messages, reached
from ..facts import PARTIES, Context, Message, Node
from .differ import Differ
from .pairing import take_pairs
from .types import definition_node, finish


def find_renames(differ: Differ) -> None:
    """Pair types by `renamed_from` or equal structure. Others are paired by their uses."""
    lost = [d for d in differ.old.definitions.values() if _is_unpaired(differ, d)]
    gained = [d for d in differ.new.definitions.values() if _is_unpaired(differ, d)]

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


def compare_roots(differ: Differ) -> None:
    """Two JSON Schemas describe the same documents, whatever their roots are called."""
    if differ.old.root and differ.new.root:
        old, new = ir.Ref(differ.old.root), ir.Ref(differ.new.root)
        differ.rename(old, new)
        if not differ.is_paired(old, new):
            node = Node((old, new), messages=list(map(Message, PARTIES)))
            at = differ.new.definitions[new.name].at
            differ.compare(old, new, Context(node, new.name, at))


def _is_unpaired(differ: Differ, definition: ir.Definition) -> bool:
    return differ.is_unpaired(ir.Ref(definition.name))


def compare_definitions(differ: Differ) -> None:
    """Call it after comparing the services, which pairs the types that they reach."""
    old_reached, new_reached = (
        reached(schema, in_messages(schema)) for schema in (differ.old, differ.new)
    )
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
                node.messages += map(Message, PARTIES)
            _compare_declared(differ, old, new, Context(node, new.name, new.at))
        done.update(names)
        finish(differ)
    _note_unpaired(differ)
    _note_inputs(differ)


def _note_unpaired(differ: Differ) -> None:
    """A type that goes with a deprecated method or field counts as deprecated too."""
    removed = (fact.before for fact in differ.facts)
    retired = reached(
        differ.old,
        (
            t
            for part in removed
            if part and part.deprecated is not None
            for t in _types(part)
        ),
    )
    inputs = {name for pair in differ.declared_inputs for name in pair}
    inputs &= {name for side in differ.input_names for name in side.values()}
    for name, old in differ.old.definitions.items():
        if _is_unpaired(differ, old) and name not in inputs:
            before = replace(old, deprecated="") if name in retired else old
            where = Context(Node(), name, old.at)
            differ.note("type_removed", where, "is removed", before=before)
    for name, new in differ.new.definitions.items():
        if _is_unpaired(differ, new) and name not in inputs:
            differ.note("type_added", Context(Node(), name, new.at), "is new")


def _types(part: ir.Declared) -> Iterable[ir.Type]:
    if isinstance(part, ir.Field | Parameter):
        return [part.type]
    return part.types() if isinstance(part, Method | Body) else ()


def _note_inputs(differ: Differ) -> None:
    """A type's form in requests has a generated name, which can come and go."""
    before, after = differ.input_names
    for old, new in differ.new_names.items():
        if {(old, before.get(old)), (after.get(new), new)} & differ.declared_inputs:
            continue
        at = differ.new.definitions[new].at
        if old in before and new not in after:
            message = f"is removed, since requests now take {new} itself"
            differ.note("type_removed", Context(Node(), before[old], at), message)
        elif new in after and old not in before:
            message = f"is new, as the form of {new} in requests"
            differ.note("type_added", Context(Node(), after[new], at), message)
        elif old == new and before.get(old) != after.get(new):
            message = f"is renamed to {after[new]}"
            differ.note("type_renamed", Context(Node(), before[old], at), message)


def _compare_declared(
    differ: Differ, old: ir.Definition, new: ir.Definition, where: Context
) -> None:
    differ.compare_rest(old, new, where)
    if old.name != new.name:
        outer, inner = _renamed_with(differ, old.name, new.name)
        renamed = where._replace(path=outer, at=differ.new.definitions[inner].at)
        differ.note("type_renamed", renamed, f"is renamed to {inner}")
    if message := next(_model_changes(differ, old, new), None):
        differ.note("model_changed", where, message)
    if isinstance(old, ir.Vocabulary) and isinstance(new, ir.Vocabulary):
        _compare_vocabularies(differ, old, new, where)


def _renamed_with(differ: Differ, old: str, new: str) -> tuple[str, str]:
    """The rename that this one follows from: `OrderLine` is named after `Order`."""
    shared = len(commonprefix([old[::-1], new[::-1]]))
    for length in range(shared, 0, -1):
        if differ.new_names.get(old[:-length]) == new[:-length] != old[:-length]:
            return old[:-length], new[:-length]
    return old, new


def _compare_vocabularies(
    differ: Differ, old: ir.Vocabulary, new: ir.Vocabulary, where: Context
) -> None:
    """The values of closed ones are compared with other types' values."""
    if old.list_name != new.list_name and (old.name == new.name or old.listed_as):
        message = f"is listed as {new.list_name}, in place of {old.list_name}"
        differ.note("list_renamed", where, message, outcome=new.list_name)
    lost, gained = list(old.terms), list(new.terms)
    for before, after in take_pairs(lost, gained, lambda term: term.value):
        differ.compare_rest(before, after, where._replace(at=after.at), after.value)
    if not new.open:
        return
    for term in lost:
        message = f"no longer lists the value {quote(term.value)}"
        differ.note(
            "known_value_removed", where, message, subject=term.value, before=term
        )
    for term in gained:
        message = f"lists the value {quote(term.value)}"
        own = where._replace(at=term.at)
        differ.note("known_value_added", own, message, subject=term.value)


def _model_changes(
    differ: Differ, old: ir.Definition, new: ir.Definition
) -> Iterator[str]:
    """What changes the generated type, and perhaps nothing on the wire."""
    if len(old.params) != len(new.params):
        yield f"takes {_params(new)}, in place of {_params(old)}"
    # An alias of a record or a vocabulary serves as one.
    now = differ.new.lookup(differ.new.resolve(ir.ref_to(new)))
    if type(old) is not type(now) and not isinstance(old, ir.Alias):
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
