"""Types as OpenAPI's tools and readers expect them, where that is not plain JSON Schema."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ... import ir
from ...ir import KEYWORDS, dispatch, overlap
from ...support import names
from ...support.diagnostics import Diagnostic, Position
from ..jsonschema.document import NATIVES, Json, Writer, unconstrained
from .hierarchies import Hierarchies

# These would judge null too, if it joined a schema's `type`.
_JUDGES_NULL = {"const"} | {
    names.camel_case(name)
    for name, keyword in KEYWORDS.items()
    if keyword.asserted and keyword.kind is None
}


def component_name(name: str) -> str:
    """OpenAPI allows only ASCII letters, digits and `._-` there."""
    spaced = re.sub(r"[^\w.-]", "_", name)
    return spaced if spaced.isascii() else spaced.encode("punycode").decode()


class Components(Writer):
    pointer = "#/components/schemas/"

    def __init__(self, schema: ir.Schema) -> None:
        super().__init__(schema)
        self._hierarchies = Hierarchies(schema)
        self._defaults: list[tuple[Json, Position | None]] = []

    def written(self, examples: Json, warn: Callable[[Diagnostic], None]) -> Json:
        """Every type. A generic one is written only with the arguments that it is given."""
        for name, definition in sorted(self.schema.definitions.items()):
            if not definition.params:
                self.name(ir.Ref(name))
        schemas = self.referred_to()
        for name, value in examples.items():
            if not self.schema.definitions[name].params:
                schemas[self.name(ir.Ref(name))].setdefault("examples", [value])
        if misfits := list(self._misfit_defaults(schemas)):
            for body, _ in misfits:
                del body["default"]
            more = f", like {len(misfits) - 1:,} more" if misfits[1:] else ""
            message = f"this default does not fit its type, and is left out{more}"
            warn(Diagnostic(message, misfits[0][1], severity="warning"))
        return schemas

    def with_default(
        self, body: Json, holder: ir.Field | ir.messages.Parameter
    ) -> Json:
        if holder.default:
            body["default"] = holder.default.data
            self._defaults.append((body, holder.at))
        return body

    def name(self, type_: ir.Ref | ir.Scalar) -> str:
        if hierarchy := self._hierarchies.by_union.get(type_.name):
            type_ = ir.Ref(hierarchy.base)
        if type_ not in self.names:
            self.names[type_] = component_name(super().name(type_))
        return self.names[type_]

    def definition(self, type_: ir.Ref | ir.Scalar) -> Json:
        body = super().definition(type_)
        record = self.schema.lookup(type_)
        if isinstance(record, ir.Record) and (
            rules := list(_rules(self.schema.flatten(record)))
        ):
            told = filter(None, (body.pop("description", ""), *rules))
            return {"description": "\n\n".join(told), **body}
        return body

    def vocabulary(self, vocabulary: ir.Vocabulary) -> Json:
        if vocabulary.open:
            return {"type": "string", "x-extensible-enum": list(vocabulary.values)}
        return super().vocabulary(vocabulary)

    def record(self, record: ir.Record) -> Json:
        bases = [ir.Ref(name) for name in self._hierarchies.bases_of(record.name)]
        if record.extra == ir.ANY and not record.constraints:
            # Otherwise each key must be declared in the very schema that judges the rest.
            above = filter(None, map(self.schema.record, bases))
            inherited = {field for base in above for field in base.fields}
            own = tuple(field for field in record.fields if field not in inherited)
            record = replace(record, fields=own)
        body = super().record(replace(record, rules=(), expects=()))
        if bases:
            body.setdefault("properties", {})  # Or it would be read as an alias.
            body = {"allOf": [*map(self.type, bases), body]}
        if hierarchy := self._hierarchies.headed_by(record.name):
            body |= self.discriminator(hierarchy.key, hierarchy.mapping)
        return body

    def field(self, field: ir.Field) -> Json:
        return self.with_default(super().field(field), field)

    def type(self, type_: ir.Type) -> Json:
        match type_:
            case ir.Scalar(name) if name in NATIVES:
                return {"type": "string", "format": NATIVES[name][0]}
            case ir.Constrained(ir.MapOf(ir.STRING, ir.ANY), constraints):
                return self.constrained({"type": "object"}, constraints)
            case ir.Constrained(ir.Union() as union, notes) if "discriminator" in notes:
                return self.constrained(self.union(self._as_one_of(union)), notes)
            case ir.Union(tag=str(tag)):
                body = self.union(self._as_one_of(type_))
                return body | self.discriminator(tag, self._tags(type_, tag))
        return super().type(type_)

    def union(self, union: ir.Union) -> Json:
        if not union.exclusive:
            # A narrowed copy of a member only tells decoders which one to try first.
            whole = set(union.members)
            members = (
                member
                for member in union.members
                if unconstrained(member) is member or unconstrained(member) not in whole
            )
            union = replace(union, members=tuple(members))
        match body := super().union(union):
            case {"anyOf": [{"type": str(kind)} as one, {"type": "null"}]}:
                if _JUDGES_NULL.isdisjoint(one):
                    return {**one, "type": [kind, "null"]}
        return body

    def _as_one_of(self, union: ir.Union) -> ir.Union:
        """Where that is the same, since most tools heed a discriminator only in a oneOf."""
        exclusive = union.exclusive or not overlap.overlapping(self.schema, union)
        return replace(union, exclusive=exclusive)

    def _tags(self, union: ir.Union, key: str) -> Iterator[tuple[str, ir.Type]]:
        """Each value of the tag that picks one member, with that member."""
        branch = dispatch.dispatch(self.schema, union).branches.get("object")
        for value, members in branch.cases.items() if branch else ():
            if value.kind == "string" and len(members) == 1:
                yield value.data, members[0]

    def _misfit_defaults(self, schemas: Json) -> Iterator[tuple[Json, Position | None]]:
        """A source may have such defaults, and they make a description invalid."""
        if not self._defaults:
            return
        from jsonschema import Draft202012Validator, FormatChecker

        root = {"components": {"schemas": schemas}}
        formats = FormatChecker()
        for bits in (32, 64):
            formats.checks(f"int{bits}")(partial(_fits_in, bits))
        validator = Draft202012Validator(root, format_checker=formats)
        for body, at in self._defaults:
            try:
                if list(validator.descend(body["default"], body)):
                    yield body, at
            except re.error:
                continue  # The pattern is ECMA-262, which that package cannot run.


def _fits_in(bits: int, value: object) -> bool:
    return type(value) is not int or -(1 << bits - 1) <= value < 1 << bits - 1


def _rules(record: ir.Record) -> Iterator[str]:
    """What no schema can assert is told to the reader."""
    lists = {"Every value meets these rules:": record.rules}
    lists["These usually hold, but may not:"] = record.expects
    for heading, rules in lists.items():
        if rules:
            yield "\n".join([heading, "", *map(_rule, rules)])


def _rule(rule: ir.Rule) -> str:
    words = " ".join((rule.doc or rule.message or rule.name.replace("_", " ")).split())
    source = " ".join(rule.source.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", source)), default=0))
    padding = " " if "`" in source else ""
    return f"- {words.removesuffix('.')} ({fence}{padding}{source}{padding}{fence})"
