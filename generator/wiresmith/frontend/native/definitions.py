"""Types in their short and long forms, and the definitions that they make."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Literal

from ... import ir
from ...ir import KEYWORDS, Takes, Type
from ...support import names
from ...support.diagnostics import quote, suggest
from ...support.documents import Node
from .arguments import PLAIN_ARGUMENTS
from .form import NOTE_KEYS, Form, Notes
from .type_expressions import MAX_NESTING, TOO_DEEP, parse_type

TYPE_KEYS = ("type", "union", "tag", "exclusive", *KEYWORDS)
RECORD_KEYS = ("fields", "extends", "closed", "extra", "typed_dict", "rules", "expects")
VOCABULARY_KEYS = ("values", "list", "open")
FIELD_KEYS = (
    "default",
    "python",
    "wire",
    "read_only",
    "write_only",
    "examples",
    *NOTE_KEYS,
)

_SHAPE_KEYS = ("type", "union", "fields", "values")
_INHERITED = {"closed": False, "typed_dict": False}
_HEADING = re.compile(r"(\w+)\s*\[([\w\s,]+)\]")


@dataclass(frozen=True)
class Place:
    """Where a type is written: what a record nested there is called, and what T means."""

    name: str = ""
    params: tuple[str, ...] = ()

    def below(self, key: str) -> "Place":
        return replace(self, name=self.name + names.pascal_case(key))


class TypeReader(Form):
    def __init__(self) -> None:
        super().__init__()
        self.definitions: dict[str, ir.Definition] = {}

    def define(self, definition: ir.Definition) -> None:
        first = self.definitions.setdefault(definition.name, definition)
        if first is not definition:
            hint = f"first at {first.at.locate()}" if first.at else ""
            self.report(f"{definition.name} is defined twice", definition.at, hint)

    def read_definition(self, heading: str, node: Node) -> None:
        place = Place(heading)
        if generic := _HEADING.fullmatch(heading):
            place = Place(generic[1], tuple(re.findall(r"\w+", generic[2])))
        notes = self.notes(node)
        if is_record(node) and not node.get("type"):
            self.allow(node, (*RECORD_KEYS, *KEYWORDS, *NOTE_KEYS, "examples"))
            self.define(self.record(node, place, notes))
        elif node.get("values") and not node.get("type"):
            if place.params:
                self.report("a vocabulary takes no type parameters", node.at_key())
            self.read_vocabulary(place.name, node)
        else:
            type_ = self.type(node, place.below("Item"), (*NOTE_KEYS, "examples"))
            self.define(
                ir.Alias(place.name, type_, place.params, self.examples(node), **notes)
            )

    def read_vocabulary(self, name: str, node: Node) -> None:
        if type(node.value) is dict:
            self.allow(node, (*VOCABULARY_KEYS, *NOTE_KEYS))
        self.define(self.vocabulary(node, name, self.notes(node)))

    def type(self, node: Node, place: Place, also: Collection[str] = ()) -> Type:
        """Any type. `also` names the keys of the long form that the caller reads."""
        if type(node.value) is str:
            return parse_type(self, node, place.params)
        if type(node.value) is dict and self.depth + 1 >= MAX_NESTING:
            self.report(TOO_DEEP, node)
            return ir.FAULTY
        if type(node.value) is dict:
            self.depth += 1
            type_ = self.long_form(node, place, also)
            self.depth -= 1
            return type_
        if node.value is None and node.locate().length:
            return ir.NULL
        hint = "write list[A], or put values under `values`"
        self.expected("a type", node, hint if type(node.value) is list else "")
        return ir.FAULTY

    def long_form(self, node: Node, place: Place, also: Collection[str]) -> Type:
        written = node.get("type")
        if is_record(node) or node.get("values"):
            base = self.around(self.nested(node, place, also), written, place)
            if is_record(node):  # It has taken the constraints.
                return base
        elif node.get("union"):
            self.allow(node, (*TYPE_KEYS, *also))
            if written:
                self.report("give a `type` or a `union`, not both", written.at_key())
            base = self.union(node, place)
        elif written:
            self.allow(node, ("type", *KEYWORDS, *also))
            base = self.type(written, place)
        else:
            self.report_shapeless(node)
            return ir.FAULTY
        return ir.constrain(base, self.constraints(node, place), node.at_key())

    def report_shapeless(self, node: Node) -> None:
        for key, entry in node.items():
            if hint := suggest(key, _SHAPE_KEYS):
                return self.report(f"unknown key {quote(key)}", entry.at_key(), hint)
        message = "this needs a `type`, a `union`, `fields` or `values`"
        return self.report(message, node.at_key(), "a record's keys go under `fields`")

    def around(self, nested: Type, written: Node | None, place: Place) -> Type:
        """The `type` beside an unnamed record or vocabulary, if there is one."""
        if written and "..." in self.text(written):
            type_ = parse_type(self, written, place.params, nested)
            if not {nested, ir.FAULTY}.isdisjoint(ir.walk(type_)):
                return type_
        if written:
            hint = "leave `type` out if this is just a record or a vocabulary"
            self.expected("... to mark where the nested type goes", written, hint)
        return nested

    def nested(self, node: Node, place: Place, also: Collection[str]) -> ir.Ref:
        """Define the unnamed record or vocabulary that a long form holds."""
        own = (*RECORD_KEYS, "examples") if is_record(node) else VOCABULARY_KEYS
        self.allow(node, (*own, *KEYWORDS, *NOTE_KEYS, "name", "type", *also))
        name = self.text(node.get("name")) or place.name
        notes = self.notes(node)
        if "doc" in also:  # They describe the field.
            notes.update({"doc": "", "deprecated": None, "renamed_from": None})
        if not name or (name in self.definitions and not node.get("name")):
            hint = f"{name} is taken" if name else ""
            self.report("this type needs a `name`", node.at_key(), hint)
            return ir.FAULTY
        if not is_record(node):
            self.define(self.vocabulary(node, name, notes))
            return ir.Ref(name, (), node)
        record = self.record(node, Place(name, place.params), notes)
        used = ir.walk(*ir.types_in(record))
        params = tuple(p for p in place.params if ir.Param(p) in used)
        self.define(replace(record, params=params))
        return ir.Ref(name, tuple(map(ir.Param, params)), node)

    def union(self, node: Node, place: Place) -> Type:
        tag = self.text(node.get("tag")) or None
        members = [
            self.type(member, replace(place, name=_member_name(member, place, tag)))
            for member in self.items(node["union"])
        ]
        if not members:
            self.expected("at least one member", node["union"])
            return ir.FAULTY
        return ir.union(members, tag, self.flag(node.get("exclusive")))

    def constraints(self, node: Node, place: Place) -> dict[str, Any]:
        place = replace(place, name="")
        arguments: dict[str, Any] = {}
        for name, entry in node.items():
            match KEYWORDS[name].takes if name in KEYWORDS else None:
                case None:
                    pass
                case Takes.TYPE:
                    arguments[name] = self.type(entry, place)
                case Takes.TYPES:
                    arguments[name] = tuple(
                        self.type(t, place) for t in self.items(entry)
                    )
                case Takes.TYPE_BY_KEY:
                    arguments[name] = tuple(
                        (key, self.type(t, place)) for key, t in self.entries(entry)
                    )
                case takes if PLAIN_ARGUMENTS[takes].fits(entry.value):
                    arguments[name] = PLAIN_ARGUMENTS[takes].freeze(entry.value)
                case Takes.KEYS if type(entry.value) is bool:
                    hint = "a field is required unless its name ends with ?"
                    self.expected("a list of keys", entry, hint)
                case takes:
                    self.expected(PLAIN_ARGUMENTS[takes].expected, entry)
        return arguments

    def record(self, node: Node, place: Place, notes: Notes) -> ir.Record:
        fields = self.entries(node.get("fields"))
        for key, inert in _INHERITED.items():
            if (
                node.get("extends")
                and (entry := node.get(key))
                and entry.value == inert
            ):
                message = f"{key} cannot undo what a record inherits"
                self.report(message, entry.at_key(), "leave it out")
        return ir.Record(
            place.name,
            tuple(self.field(key, entry, place) for key, entry in fields),
            place.params,
            self.base(node.get("extends"), place),
            self.extra(node, place),
            ir.Constraints(self.constraints(node, place)),
            self.flag(node.get("typed_dict")),
            self.rules(node.get("rules")),
            self.rules(node.get("expects")),
            self.examples(node),
            bool((extra := node.get("extra")) and extra.value == "any"),
            **notes,
        )

    def base(self, node: Node | None, place: Place) -> ir.Ref | None:
        if node is None:
            return None
        if type(node.value) is str and isinstance(
            base := self.type(node, place), ir.Ref
        ):
            return base
        self.expected("the name of one record", node)
        return ir.FAULTY

    def extra(self, node: Node, place: Place) -> Type:
        closed, extra = self.flag(node.get("closed")), node.get("extra")
        if extra and closed:
            self.report("a closed record has no extra keys", extra.at_key())
        if extra:
            return self.type(extra, place.below("Extra"))
        return ir.NEVER if closed else ir.ANY

    def field(self, entry_name: str, node: Node, place: Place) -> ir.Field:
        name = entry_name.removesuffix("?")
        wire, default = node.get("wire"), node.get("default")
        return ir.Field(
            self.text(wire) if wire else name,
            self.type(node, place.below(name), FIELD_KEYS),
            optional=name != entry_name,
            default=ir.Value(default.value) if default else None,
            python_name=self.text(node.get("python")) or None,
            access=self.access(node),
            examples=() if is_record(node) else self.examples(node),
            **self.notes(node),
        )

    def access(self, node: Node) -> Literal["read_only", "write_only"] | None:
        read, write = (self.flag(node.get(k)) for k in ("read_only", "write_only"))
        if read and write:
            message = "a field cannot be both read_only and write_only"
            self.report(message, node.at_key())
        return "read_only" if read else "write_only" if write else None

    def rules(self, node: Node | None) -> tuple[ir.Rule, ...]:
        rules = (self.rule(name, entry) for name, entry in self.entries(node))
        return tuple(rule for rule in rules if rule.source)

    def rule(self, name: str, node: Node) -> ir.Rule:
        written: Node | None = node
        if type(node.value) is dict:
            self.allow(node, ("holds", "message"))
            written = self.need(node, "holds")
        source, message = self.expression(written), self.text(node.get("message"))
        return ir.Rule(name, source, written, message.strip(), at=node.at_key())

    def expression(self, node: Node | None) -> str:
        if node and node.value == "":
            self.expected("an expression", node)
        return self.written(node)

    def examples(self, node: Node) -> tuple[ir.Value, ...]:
        return tuple(ir.Value(item.value) for item in self.items(node.get("examples")))

    def vocabulary(self, node: Node, name: str, notes: Notes) -> ir.Vocabulary:
        values = self.need(node, "values") if type(node.value) is dict else node
        if values and values.value == []:
            self.expected("at least one value", values)
        terms = tuple(filter(None, map(self.term, self.items(values))))
        listed_as, is_open = self.text(node.get("list")), self.flag(node.get("open"))
        return ir.Vocabulary(name, terms, listed_as or None, is_open, **notes)

    def term(self, node: Node) -> ir.Term | None:
        value = self.noted_value(node)
        if value and type(value.value) is str:
            return ir.Term(value.value, **self.notes(node))
        if value:
            hint = f"quote it, or use {quote('Literal[...]')} for other values"
            self.report("a vocabulary holds strings", value, hint)
        return None


def is_record(node: Node) -> bool:
    return type(node.value) is dict and not node.value.keys().isdisjoint(RECORD_KEYS)


def _member_name(member: Node, union: Place, tag: str | None) -> str:
    """An unnamed record in a tagged union is named after its tag's value."""
    fields = member.get("fields")
    written = fields.get(tag) if fields and tag else None
    value = re.fullmatch(r"Literal\[(.*)\]", str(written.value)) if written else None
    return (
        union.name.removesuffix("Item") + names.pascal_case(value[1])
        if value
        else union.name
    )
