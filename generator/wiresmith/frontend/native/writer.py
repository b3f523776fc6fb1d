"""A schema as canonical YAML, which reads back to an equal schema."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

from ... import ir
from ...ir import KEYWORDS, Takes, Type, graph
from ...support.names import Namespace
from .attributes import attributes
from .connections import write_scheme
from .definitions import RECORD_KEYS, Place
from .form import NOTE_KEYS
from .layout import WIDTH, lay_out, stated
from .reader import FORMAT_VERSION
from .services_writer import write_method, write_services

Form: TypeAlias = dict[str, Any]

_CLASS_KEYS = (*RECORD_KEYS, "values")
_NESTED = ir.Ref("...")
_MAX_NESTING = 6  # Of definitions inside one another; deeper ones start afresh.
_LONG = WIDTH - 20  # An expression longer than this is broken up, if it can be.


def write_schema(schema: ir.Schema) -> str:
    naming = stated(
        wire=schema.naming.wire if schema.naming.wire != "any" else None,
        exceptions=dict(schema.naming.exceptions),
    )
    writer = _Writer(schema)
    definitions = writer.definitions()
    vocabularies = {v.name for v in schema.vocabularies}
    header = stated(version=schema.version, doc=schema.doc, root=schema.root)
    sections = stated(
        about=attributes(schema.about),
        naming=naming,
        vocabularies={n: d for n, d in definitions.items() if n in vocabularies},
        constants={n: _constant(c) for n, c in sorted(schema.constants.items())},
        types={n: d for n, d in definitions.items() if n not in vocabularies},
        functions={n: writer.function(f) for n, f in sorted(schema.functions.items())},
        security={
            n: write_scheme(s) for n, s in sorted(schema.security_schemes.items())
        },
        services=write_services(schema),
        webhooks={n: write_method(w) for n, w in sorted(schema.webhooks.items())},
    )
    head = {"wiresmith": FORMAT_VERSION, "name": schema.name, **header}
    return lay_out(head | sections, spaced=2)


class _Writer:
    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.uses = Counter(graph.names_in(graph.all_types(schema)))
        self.written: set[str] = set()
        self.depth = 0

    def definitions(self) -> Form:
        """By heading. A nested name starts with its holder's, so it sorts after it."""
        forms = {}
        for name, definition in sorted(self.schema.definitions.items()):
            if name not in self.written:
                self.written.add(name)
                forms[ir.spell(ir.ref_to(definition))] = self.definition(definition)
        return forms

    def definition(self, definition: ir.Definition) -> Any:
        notes = _notes(definition)
        if isinstance(definition, ir.Alias):
            place = Place(definition.name).below("Item")
            examples = stated(examples=[value.data for value in definition.examples])
            type_ = self.type(definition.type, place, definition.name)
            if type(type_) is dict and not type_.keys().isdisjoint(_CLASS_KEYS):
                # The alias must not pass for its class, nor share examples with it.
                is_mixed = examples or "examples" in type_ or "type" not in type_
                type_ = {"type": type_} if is_mixed else type_
            return _joined(notes, type_, examples)
        form = notes | self.body(definition)
        return form["values"] if list(form) == ["values"] else form

    def body(self, definition: ir.Record | ir.Vocabulary) -> Form:
        if isinstance(definition, ir.Vocabulary):
            terms = [
                {"value": t.value, **n} if (n := _notes(t)) else t.value
                for t in definition.terms
            ]
            return stated(list=definition.listed_as, open=definition.open) | {
                "values": terms
            }
        record, place = definition, Place(definition.name)
        is_stated = record.states_any_extra or record.extra not in (ir.ANY, ir.NEVER)
        form = stated(
            extends=record.extends and ir.spell(record.extends),
            closed=record.closed,
            typed_dict=record.typed_dict,
            fields=dict(self.fields(record)),
            extra=is_stated
            and self.type(record.extra, place.below("Extra"), record.name),
        )
        return (
            (form or {"fields": {}})
            | self.constraints(record.constraints)
            | stated(
                rules={rule.name: _rule(rule) for rule in record.rules},
                expects={rule.name: _rule(rule) for rule in record.expects},
                examples=[value.data for value in record.examples],
            )
        )

    def fields(self, record: ir.Record) -> Iterator[tuple[str, Any]]:
        entries = Namespace(field.key for field in record.fields)
        for field in record.fields:
            key = field.key
            name = entries.claim(f"{key}_") if key.endswith("?") else key
            details = stated(
                python=field.python_name, wire=name != field.key and field.key
            )
            if field.default is not None:
                details["default"] = field.default.data
            if field.access:
                details[field.access] = True
            type_ = self.type(field.type, Place(record.name).below(name), record.name)
            if field.examples:
                details["examples"] = [value.data for value in field.examples]
                if type(type_) is dict and not type_.keys().isdisjoint(RECORD_KEYS):
                    type_ = {"type": type_}  # Beside its fields, they are the record's.
            heading = f"{name}?" if field.optional else name
            yield heading, _joined(_notes(field), type_, details)

    def function(self, function: ir.Function) -> Form:
        return _notes(function) | stated(
            params={name: self.type(type_) for name, type_ in function.params},
            returns=self.type(function.returns),
            body=function.source,
        )

    def type(self, type_: Type, place: Place | None = None, holder: str = "") -> Any:
        """An expression or a long form. What was named after `holder` is nested."""
        inner = [d for t in _shapes(type_) if (d := self.nestable(t, holder))]
        spelled = ir.spell(type_)
        is_long = len(spelled) > _LONG
        if isinstance(type_, ir.Union) and (inner[1:] or (is_long and not inner)):
            members = [self.type(member, None, holder) for member in type_.members]
            return stated(tag=type_.tag, exclusive=type_.exclusive, union=members)
        if isinstance(type_, ir.Constrained) and (is_long or inner[1:]):
            base = self.type(type_.base, place, holder)
            is_open = type(base) is dict and base.keys() <= {
                "tag",
                "exclusive",
                "union",
            }
            return (base if is_open else {"type": base}) | self.constraints(
                type_.constraints
            )
        if len(inner) == 1:
            return self.nested(type_, inner[0], place)
        return spelled

    def nestable(self, type_: Type, holder: str) -> ir.Record | ir.Vocabulary | None:
        definition = self.schema.lookup(type_)
        if isinstance(definition, ir.Alias) or not definition or definition.params:
            return None
        name = definition.name
        is_own = holder and name.startswith(holder) and self.uses[name] == 1
        return (
            definition
            if is_own and name not in self.written and self.depth < _MAX_NESTING
            else None
        )

    def nested(
        self, type_: Type, definition: ir.Record | ir.Vocabulary, place: Place | None
    ) -> Form:
        self.written.add(definition.name)
        marked = ir.rewrite(
            type_, lambda t: _NESTED if t == ir.Ref(definition.name) else t
        )
        self.depth += 1
        body = self.body(definition)
        self.depth -= 1
        head = stated(
            type=marked != _NESTED and ir.spell(marked),
            name=(not place or place.name != definition.name) and definition.name,
        )
        return head | _notes(definition) | body

    def constraints(self, constraints: ir.Constraints) -> Form:
        return {name: self.argument(name, a) for name, a in constraints.items()}

    def argument(self, name: str, argument: Any) -> Any:
        match KEYWORDS[name].takes:
            case Takes.TYPE:
                return self.type(argument)
            case Takes.TYPES:
                return [self.type(type_) for type_ in argument]
            case Takes.TYPE_BY_KEY:
                return {key: self.type(type_) for key, type_ in argument}
            case _:
                return ir.plain_argument(name, argument)


def _shapes(type_: Type) -> list[Type]:
    """The parts of a type that shape its model."""
    found = [type_]
    for part in found:
        found += (
            [part.base] if isinstance(part, ir.Constrained) else ir.types.children(part)
        )
    return found


def _joined(notes: Form, type_: Any, details: Form) -> Any:
    """A type with what is said about it, on one line if that is all."""
    if type(type_) is str:
        return {"type": type_} | notes | details if notes or details else type_
    if not type_.keys().isdisjoint(NOTE_KEYS):  # They are the nested type's own.
        type_ = {"type": type_}
    short = {key: type_[key] for key in ("type", "name") if type(type_.get(key)) is str}
    return short | notes | details | type_


def _rule(rule: ir.Rule) -> Any:
    if rule.message:
        return {"holds": rule.source, "message": rule.message}
    return rule.source


def _constant(constant: ir.Constant) -> Any:
    notes = _notes(constant)
    return {"value": constant.value.data, **notes} if notes else constant.value.data


def _notes(thing: ir.Declared) -> Form:
    deprecated = thing.deprecated is not None and (thing.deprecated or True)
    return stated(doc=thing.doc, deprecated=deprecated, renamed_from=thing.renamed_from)
