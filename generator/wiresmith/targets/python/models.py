"""models.py: the file that people read, and that reviewers see change."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ...names import is_attribute_name
from ...templating import Templates
from .annotations import Annotations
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


class Class(NamedTuple):
    name: str
    bases: str
    preamble: list[str]
    doc: str
    attributes: list[tuple[str, str]]


def exports(schema: ir.Schema) -> list[str]:
    lists = (vocabulary.list_name for vocabulary in schema.vocabularies)
    declared = (*schema.definitions, *lists, *schema.constants)
    return [*(exported(schema, name) for name in declared), *KEY_MAPS]


def base_class(schema: ir.Schema, record: ir.Record) -> ir.Ref | None:
    """Type checkers let no subclass retype an attribute, so such a record stands alone."""
    if not record.extends or not (base := schema.record(record.extends)):
        return None
    retypes = {f.key for f in base.fields} & {f.key for f in record.fields}
    flat = schema.flatten(record)
    same = flat.typed_dict == base.typed_dict and flat.extra == base.extra
    return record.extends if same and not retypes else None


def render_models(schema: ir.Schema, templates: Templates) -> str:
    module = _Module(schema)
    return templates.render(
        "python/models.py.jinja",
        type_variables=list(module.type_variables()),
        constants=[*module.constants(), *module.key_maps()],
        vocabularies=list(map(module.vocabulary, schema.vocabularies)),
        classes=list(module.classes()),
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
        fields = (f for record in self.schema.records for f in record.fields)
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

    def classes(self) -> Iterator[Class]:
        bases = {r.name: base_class(self.schema, r) for r in self.schema.records}
        for [name] in graph.components(
            bases, lambda n: [b.name for b in [bases[n]] if b]
        ):
            record = self.schema.definitions[name]
            assert isinstance(record, ir.Record)
            flat = self.schema.flatten(record)
            fields = record.fields if bases[name] else flat.fields
            if flat.typed_dict:
                yield from self.typed_dict(flat, fields, bases[name])
            else:
                yield self.dataclass(flat, fields, bases[name])

    def dataclass(
        self, record: ir.Record, fields: tuple[ir.Field, ...], base: ir.Ref | None
    ) -> Class:
        # A base's arguments are evaluated at once, before later types exist.
        self.undefined = self.schema.definitions
        bases = [self.of(base) if base else self.helper("._runtime", "Model")]
        self.undefined = ()
        if record.params:
            params = ", ".join(map(self.name, record.params))
            bases.append(f"{self.helper('typing', 'Generic')}[{params}]")
        decorator = (
            f"@{self.helper('dataclasses', 'dataclass')}(slots=True, kw_only=True)"
        )
        self.shadowed = {self.schema.python_name(field) for field in fields}
        attributes = [
            (self.attribute(record, f), docstring(notes(f), 4)) for f in fields
        ]
        if not base and record.extra not in (ir.ANY, ir.NEVER):
            extra = self.of(ir.MapOf(ir.STRING, record.extra))
            attributes.append((f"extra_fields: {extra} | None = None", ""))
        self.shadowed = ()
        doc = docstring(notes(record), 4)
        return Class(
            self.name(record.name), ", ".join(bases), [decorator], doc, attributes
        )

    def attribute(self, record: ir.Record, field: ir.Field) -> str:
        declaration = f"{self.schema.python_name(field)}: {self.of_field(field)}"
        if field.optional and self.schema.nullable(field.type):
            return f"{declaration} = {self.helper('._runtime', 'ABSENT')}"
        if field.optional:
            return f"{declaration} = None"
        if field.default is None:
            return declaration
        if (constant := constant_default(self.schema, field)) is not None:
            return f"{declaration} = {constant}"
        if field.default.data == [] and isinstance(
            self.schema.resolve(field.type), ir.ListOf
        ):
            factory = self.helper("builtins", "list")
        else:
            default_of = self.helper("._runtime", "default_of")
            factory = (
                f"lambda: {default_of}({self.name(record.name)}, {literal(field.key)})"
            )
        return f"{declaration} = {self.helper('dataclasses', 'field')}(default_factory={factory})"

    def typed_dict(
        self, record: ir.Record, fields: tuple[ir.Field, ...], base: ir.Ref | None
    ) -> Iterator[Class]:
        """Python 3.10 has no NotRequired, so optional keys go in a class of their own."""
        name, root = self.name(record.name), self.helper("typing", "TypedDict")
        bases, preamble = [self.of(base)] if base else [], []
        groups = {
            "Required": [f for f in fields if not f.optional],
            "Optional": [f for f in fields if f.optional],
        }
        for part, group in groups.items():
            if odd := [f for f in group if not is_attribute_name(f.key)]:
                keys = literal({f.key: self.of(f.type) for f in odd})
                total = ", total=False" * (part == "Optional")
                bases.append(f"_{name}{part}Keys")
                preamble += [f'{bases[-1]} = {root}("{bases[-1]}", {keys}{total})']
        preamble += ["", ""] * bool(preamble)
        self.shadowed = {field.key for field in fields}
        required, optional = (
            [
                (f"{f.key}: {self.of(f.type)}", docstring(notes(f), 4))
                for f in group
                if is_attribute_name(f.key)
            ]
            for group in groups.values()
        )
        self.shadowed = ()
        heading = ", ".join(bases) or root
        if required and optional:
            yield Class(f"_{name}Required", heading, preamble, "", required)
            heading, preamble = f"_{name}Required", []
        heading += ", total=False" * bool(optional)
        yield Class(
            name, heading, preamble, docstring(notes(record), 4), optional or required
        )

    def aliases(self) -> Iterator[Assignment]:
        """Each after those that it needs; within a cycle, inner mentions are quoted."""
        aliases = {alias.name: alias for alias in self.schema.aliases}
        self.undefined = pending = set(aliases)

        def needed(name: str) -> list[str]:
            return [n for n in graph.names_in([aliases[name].type]) if n in aliases]

        for group in map(set, graph.components(aliases, needed)):

            def members(name: str, group: set[str] = group) -> list[str]:
                outer = self.members(aliases[name].type)
                return [
                    m.name for m in outer if isinstance(m, ir.Ref) and m.name in group
                ]

            for [name] in graph.components(sorted(group), members):
                yield Assignment(
                    self.name(name),
                    self.helper("typing", "TypeAlias"),
                    self.of(aliases[name].type),
                    docstring(notes(aliases[name])),
                )
                pending.remove(name)
        self.undefined = ()


def constant_default(schema: ir.Schema, field: ir.Field) -> str | None:
    """A default that is its own model and can be shared, as an expression."""
    if field.default is None or field.default.kind in ("array", "object"):
        return None
    shapes = schema.alternatives(field.type)
    natives = (isinstance(s, ir.Scalar) and s.name in ir.NATIVE_SCALARS for s in shapes)
    data = field.default.data
    if type(data) is str and any(natives):
        return None
    whole = type(data) is float and data.is_integer() and ir.NUMBER not in shapes
    return literal(int(data) if whole else data)
