"""models.py, or one module of `models/`: what people read, and reviewers see change."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ... import ir
from ...ir import graph
from ..emit.code import call
from ..emit.symbols import Symbol
from .classes import classes
from .module import Module
from .naming import KEY_MAPS, exported
from .package import Package
from .scope import FINAL
from .text import docstring, literal, notes, subscript, tuple_of

_TYPE_ALIAS = Symbol("typing", "TypeAlias")
_TYPE_VARIABLE = Symbol("typing", "TypeVar")


class Assignment(NamedTuple):
    name: str
    annotation: str
    value: str
    doc: str = ""


class Vocabulary(NamedTuple):
    alias: Assignment
    values: Assignment


def declared_names(definitions: Iterable[ir.Definition]) -> Iterator[str]:
    for definition in definitions:
        yield definition.name
        if isinstance(definition, ir.Vocabulary):
            yield definition.list_name


def shared_names(schema: ir.Schema) -> list[str]:
    """What `models` exports beside its types and their lists."""
    return [*(exported(schema, name) for name in schema.constants), *KEY_MAPS]


def type_parameters(definitions: Iterable[ir.Definition]) -> list[str]:
    return sorted({name for definition in definitions for name in definition.params})


def models_module(
    package: Package,
    path: str,
    definitions: list[ir.Definition],
    *,
    has_shared: bool,
    reads_only: bool = False,
) -> tuple[Module, dict[str, Any]]:
    """The module, and its template's context. `has_shared` adds `shared_names`."""
    schema = package.schema
    params = type_parameters(package.definitions if has_shared else definitions)
    own = {
        *declared_names(definitions),
        *params,
        *(schema.constants if has_shared else ()),
    }
    module = package.module(
        path, [*(exported(schema, name) for name in own), *KEY_MAPS]
    )
    module.own_models = own
    options: tuple[str, ...] = ("slots=True", "kw_only=True")
    if package.options.frozen:
        options = ("frozen=True", *options, "eq=False")
    elif reads_only:  # Making these methods is most of the cost of a dataclass.
        options += ("init=False", "repr=False", "eq=False")
    records = [d for d in definitions if isinstance(d, ir.Record)]
    aliases = {d.name: d for d in definitions if isinstance(d, ir.Alias)}
    vocabularies = (d for d in definitions if isinstance(d, ir.Vocabulary))
    return module, {
        "type_variables": [_type_variable(module, name) for name in params],
        "constants": [*_constants(module), *_key_maps(module)] if has_shared else [],
        "vocabularies": [_vocabulary(module, each) for each in vocabularies],
        "records": list(classes(package, module, records, options)),
        "aliases": list(_aliases(module, aliases)),
        "anchor": _anchor(module, aliases) if package.homes else "",
        "dataclass": Symbol("dataclasses", "dataclass"),
        "use": lambda origin, name: module.use(Symbol(origin, name)),
    }


def _type_variable(module: Module, parameter: str) -> Assignment:
    name = module.model(parameter)
    return Assignment(name, "", call(module.use(_TYPE_VARIABLE), literal(name)))


def _constants(module: Module) -> Iterator[Assignment]:
    for name, constant in sorted(module.schema.constants.items()):
        data = constant.value.data
        value = (
            tuple_of(list(map(literal, data))) if type(data) is list else literal(data)
        )
        doc = docstring(notes(constant))
        yield Assignment(module.model(name), module.use(FINAL), value, doc)


def _key_maps(module: Module) -> Iterator[Assignment]:
    """A key that means different names in different records is in neither map."""
    schema = module.schema
    records = map(schema.flatten, schema.records)
    fields = (f for record in records if not record.typed_dict for f in record.fields)
    pairs = {(field.key, schema.python_name(field)) for field in fields}
    pairs.update(schema.naming.exceptions)
    keys, attributes = (Counter(pair[side] for pair in pairs) for side in (0, 1))
    renamed = sorted(pair for pair in pairs if pair[0] != pair[1])
    forward = {key: name for key, name in renamed if keys[key] == 1}
    attributes.subtract(name for key, name in pairs if key == name)
    backward = {name: key for key, name in renamed if attributes[name] == 1}
    annotation = subscript(module.use(FINAL), "dict[str, str]")
    docs = ("Wire keys that Python spells differently.", "The same, the other way.")
    for name, mapping, doc in zip(KEY_MAPS, (forward, backward), docs):
        yield Assignment(name, annotation, literal(mapping), docstring(doc))


def _vocabulary(module: Module, vocabulary: ir.Vocabulary) -> Vocabulary:
    """An open one admits `str` as well, and editors still complete its known values."""
    name, type_ = module.model(vocabulary.name), ir.literal(*vocabulary.values)
    described = (f"- `{t.value}`: {notes(t)}" for t in vocabulary.terms if notes(t))
    alias = Assignment(
        name,
        module.use(_TYPE_ALIAS) if vocabulary.open else "",
        module.annotation(ir.union([type_, ir.STRING]) if vocabulary.open else type_),
        docstring("\n".join([notes(vocabulary), "", *described])),
    )
    values = Assignment(
        module.model(vocabulary.list_name),
        subscript(module.use(FINAL), subscript("tuple", name, "...")),
        tuple_of(list(map(literal, vocabulary.values))),
    )
    return Vocabulary(alias, values)


def _anchor(module: Module, aliases: dict[str, ir.Alias]) -> str:
    """The call that ties the quoted names in recursive aliases to this module.

    Python would otherwise look such a name up in each module that uses the alias.
    """
    needed = partial(_aliases_in, aliases)
    if not any(graph.cycles(aliases, needed)):
        return ""
    names = (literal(module.model(name)) for name in aliases if needed(name))
    return module.shapes.build("anchor", "globals()", *names)


def _aliases_in(aliases: dict[str, ir.Alias], name: str) -> list[str]:
    return [n for n in graph.names_in([aliases[name].type]) if n in aliases]


def _aliases(module: Module, aliases: dict[str, ir.Alias]) -> Iterator[Assignment]:
    """Each after those that it needs; within a cycle, inner mentions are quoted."""
    hints, pending = module.hints, set(aliases)
    needed = partial(_aliases_in, aliases)

    def outermost(type_: ir.Type) -> set[str]:
        return {m.name for m in hints.members(type_) if isinstance(m, ir.Ref)}

    def evaluable(type_: ir.Type) -> Iterator[ir.Type]:
        """The members, with each spelled out that would have to be quoted."""
        for member in hints.members(type_):
            if isinstance(member, ir.Ref) and member.name in pending:
                yield from evaluable(module.schema.resolve(member))
            else:
                yield member

    for group in map(set, graph.components(aliases, needed)):
        outer = {name: sorted(group & outermost(aliases[name].type)) for name in group}
        for [name] in graph.components(sorted(group), outer.__getitem__):
            alias = aliases[name]
            with hints.quoting(pending):
                value = hints.of(ir.union(evaluable(alias.type)))
            doc = docstring(notes(alias))
            yield Assignment(module.model(name), module.use(_TYPE_ALIAS), value, doc)
            # Quotes hide a T from Python, which then refuses to subscript the alias.
            if not (alias.params and group.intersection(needed(name))):
                pending.remove(name)
