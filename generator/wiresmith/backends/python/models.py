"""models.py: the file that people read, and that reviewers see change."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ..emit.templating import Templates
from .annotations import Annotations
from .classes import classes
from .naming import KEY_MAPS, exported
from .text import docstring, literal, notes, tuple_of


class Assignment(NamedTuple):
    name: str
    annotation: str
    value: str
    doc: str = ""


class Vocabulary(NamedTuple):
    name: str
    literal: str
    list_name: str
    annotation: str
    values: str
    doc: str


def exports(schema: ir.Schema) -> list[str]:
    lists = (vocabulary.list_name for vocabulary in schema.vocabularies)
    declared = (*schema.definitions, *lists, *schema.constants)
    return [*(exported(schema, name) for name in declared), *KEY_MAPS]


def render_models(schema: ir.Schema, templates: Templates, reads_only: bool) -> str:
    module = _Module(schema)
    return templates.render(
        "python/models.py.jinja",
        type_variables=list(module.type_variables()),
        constants=[*module.constants(), *module.key_maps()],
        vocabularies=list(map(module.vocabulary, schema.vocabularies)),
        classes=list(classes(module, reads_only)),
        aliases=list(module.aliases()),
        imports=module.needs,
    )


class _Module(Annotations):
    def __init__(self, schema: ir.Schema) -> None:
        super().__init__(schema)
        self.params = sorted({p for d in schema.definitions.values() for p in d.params})
        self.taken = {*exports(schema), *self.params}
        self.needs.add("__future__", "annotations")

    def type_variables(self) -> Iterator[Assignment]:
        for name in map(self.name, self.params):
            yield Assignment(name, "", f'{self.helper("typing", "TypeVar")}("{name}")')

    def constants(self) -> Iterator[Assignment]:
        for name, constant in sorted(self.schema.constants.items()):
            data = constant.value.data
            value = (
                tuple_of(list(map(literal, data)))
                if type(data) is list
                else literal(data)
            )
            final = self.helper("typing", "Final")
            yield Assignment(self.name(name), final, value, docstring(notes(constant)))

    def key_maps(self) -> Iterator[Assignment]:
        """A key that means different names in different records is in neither map."""
        records = map(self.schema.flatten, self.schema.records)
        fields = (
            f for record in records if not record.typed_dict for f in record.fields
        )
        pairs = {(field.key, self.schema.python_name(field)) for field in fields}
        pairs.update(self.schema.naming.exceptions)
        keys, attributes = (Counter(pair[side] for pair in pairs) for side in (0, 1))
        renamed = sorted(pair for pair in pairs if pair[0] != pair[1])
        forward = {key: name for key, name in renamed if keys[key] == 1}
        attributes.subtract(name for key, name in pairs if key == name)
        backward = {name: key for key, name in renamed if attributes[name] == 1}
        annotation = f"{self.helper('typing', 'Final')}[dict[str, str]]"
        docs = ("Wire keys that Python spells differently.", "The same, the other way.")
        for name, mapping, doc in zip(KEY_MAPS, (forward, backward), docs):
            yield Assignment(name, annotation, literal(mapping), docstring(doc))

    def vocabulary(self, vocabulary: ir.Vocabulary) -> Vocabulary:
        name = self.name(vocabulary.name)
        described = (f"- `{t.value}`: {notes(t)}" for t in vocabulary.terms if notes(t))
        return Vocabulary(
            name,
            self.of(ir.literal(*vocabulary.values)),
            self.name(vocabulary.list_name),
            f"{self.helper('typing', 'Final')}[tuple[{name}, ...]]",
            tuple_of(list(map(literal, vocabulary.values))),
            docstring("\n".join([notes(vocabulary), "", *described])),
        )

    def aliases(self) -> Iterator[Assignment]:
        """Each after those that it needs; within a cycle, inner mentions are quoted."""
        aliases = {alias.name: alias for alias in self.schema.aliases}
        self.undefined = pending = set(aliases)

        def needed(name: str) -> list[str]:
            return [n for n in graph.names_in([aliases[name].type]) if n in aliases]

        for group in map(set, graph.components(aliases, needed)):
            outer = {n: sorted(group & self._outer(aliases[n].type)) for n in group}
            for [name] in graph.components(sorted(group), outer.__getitem__):
                yield Assignment(
                    self.name(name),
                    self.helper("typing", "TypeAlias"),
                    self.of(self._evaluable(aliases[name].type)),
                    docstring(notes(aliases[name])),
                )
                # Quotes hide a T from Python, which then refuses to subscript the alias.
                if not (aliases[name].params and group.intersection(needed(name))):
                    pending.remove(name)
        self.undefined = ()

    def _outer(self, type_: ir.Type) -> set[str]:
        return {m.name for m in self.members(type_) if isinstance(m, ir.Ref)}

    def _evaluable(self, type_: ir.Type) -> ir.Type:
        """With each member spelled out that would have to be quoted."""
        return ir.union(
            (
                self._evaluable(self.schema.resolve(member))
                if isinstance(member, ir.Ref) and member.name in self.undefined
                else member
            )
            for member in self.members(type_)
        )
