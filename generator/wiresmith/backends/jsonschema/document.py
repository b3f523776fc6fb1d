"""The IR as JSON Schema, draft 2020-12. Several targets are made from it."""

import hashlib
import re
from collections.abc import Iterable
from typing import Any, assert_never
from urllib.parse import quote

from ... import ir
from ...ir import KEYWORDS, Takes, graph
from ...support import names, regex
from ...support.diagnostics import fault

DIALECT = "https://json-schema.org/draft/2020-12/schema"
MAX_INSTANCES = 10_000

Json = dict[str, Any]

_YEAR = "(?:[0-9]{3}[1-9]|[0-9]{2}[1-9]0|[0-9][1-9]00|[1-9]000)"
_FOURTH = "(?:0[48]|[2468][048]|[13579][26])"
_DAY = (
    "(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])"
    "|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
)
_DATE = f"(?:{_YEAR}-{_DAY}|(?:[0-9]{{2}}{_FOURTH}|{_FOURTH}00)-02-29)"
_CLOCK = "(?:[01][0-9]|2[0-3]):[0-5][0-9]"
_TIME = rf"{_CLOCK}:(?:[0-5][0-9]|60)(?:\.[0-9]+)?(?:[Zz]|[+-]{_CLOCK})"
_BASE64 = "[A-Za-z0-9+/]"

# Most validators take a format for a note, so each has a pattern that says the same.
NATIVES = {
    "datetime": ("date-time", f"^{_DATE}[Tt]{_TIME}$"),
    "date": ("date", f"^{_DATE}$"),
    "uuid": ("uuid", "^[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"),
    "decimal": ("decimal", r"^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?$"),
    "bytes": (
        "byte",
        f"^(?:{_BASE64}{{4}})*(?:{_BASE64}[AQgw]==|{_BASE64}{{2}}[AEIMQUYcgkosw048]=)?$",
    ),
}

_KEYWORD_NAMES = {name: names.camel_case(name) for name in KEYWORDS}
_KEYWORD_NAMES["unchecked_pattern"] = "x-unchecked-pattern"
# Keywords of one group are read together, if they stand in the same object.
_GROUPS = {names.camel_case(name): ir.keyword_group(name) for name in KEYWORDS}

_ESCAPE = r"\\[\\^$.*+?()\[\]{}|/dDwWsSbBtnvfr0-9cxk]|\\[pPu](?:\{[\w=]+\})?"
_SET = r"\\(?:[dDwWsS]|[pP]\{[\w=]+\})"
_RANGE_OF_SETS = rf"{_SET}-[^\]]|(?<!\[)(?<!\[\^)-{_SET}"
_STRICT_PATTERN = re.compile(
    rf"(?>{_ESCAPE}|\[(?>(?!{_RANGE_OF_SETS})(?:{_ESCAPE}|\\-|[^\]\\]))*\]"
    r"|\{[0-9]+(?:,[0-9]*)?\}|\((?!\?[iP])|[^\\\[\]{}(])*"
)


class Writer:
    """Writes each type once, and a generic one again for each list of arguments."""

    pointer = "#/$defs/"
    """What each $ref starts with."""

    def __init__(self, schema: ir.Schema) -> None:
        self.schema = schema
        self.names: dict[ir.Ref | ir.Scalar, str] = {}
        self.taken = set(schema.definitions)
        self.pending: list[ir.Ref | ir.Scalar] = []

    def definitions(self) -> Json:
        """The `$defs`: all that the schema names, and all that `type` has referred to."""
        for name in sorted(self.schema.definitions):
            unbound = (ir.ANY,) * len(self.schema.definitions[name].params)
            self.name(ir.Ref(name, unbound))
        for type_ in sorted(_closed_instances(self.schema), key=ir.spell):
            self.name(type_)
        return self.referred_to()

    def referred_to(self) -> Json:
        """The definitions of the types named so far, and of all that they refer to."""
        written = {self.names[type_]: self.definition(type_) for type_ in self.pending}
        return dict(sorted(written.items()))

    def address(self, type_: ir.Ref | ir.Scalar) -> str:
        return self.pointer + quote(self.name(type_))

    def name(self, type_: ir.Ref | ir.Scalar) -> str:
        if type_ not in self.names:
            name = type_.name
            if isinstance(type_, ir.Ref) and set(type_.args) - {ir.ANY}:
                name = self.instance_name(type_)
            self.names[type_] = name
            self.pending.append(type_)
        return self.names[type_]

    def instance_name(self, ref: ir.Ref) -> str:
        """`PageOfOrder`, with a digest where words alone would be ambiguous."""
        spelling = ir.spell(ref)
        if len(self.taken) - len(self.schema.definitions) >= MAX_INSTANCES:
            message = f"generic types expand past the limit of {MAX_INSTANCES:,}"
            raise fault(message, ref.at)
        name = names.pascal_case(spelling.replace("[", " of ").replace(",", " and "))
        if name in self.taken or not re.fullmatch(r"[\w\[\], ]{,80}", spelling):
            digest = hashlib.blake2s(spelling.encode(), digest_size=4).hexdigest()
            name = name[:60] + digest.upper()
        self.taken.add(name)
        return name

    def definition(self, type_: ir.Ref | ir.Scalar) -> Json:
        if isinstance(type_, ir.Scalar):
            format_, pattern = NATIVES[type_.name]
            return {"type": "string", "format": format_, "pattern": pattern}
        definition = self.schema.definitions[type_.name]
        if isinstance(definition, ir.Vocabulary):
            terms = (f"- `{t.value}`: {t.doc}" for t in definition.terms if t.doc)
            return notes(definition, "\n".join(terms)) | self.vocabulary(definition)
        if expanded := self.schema.expand(type_):
            body = self.type(expanded)
        else:
            record = self.schema.record(type_)
            assert record
            body = self.record(record)
        if examples := [example.data for example in definition.examples]:
            body["examples"] = examples
        return {**notes(definition), **body}

    def vocabulary(self, vocabulary: ir.Vocabulary) -> Json:
        known = ir.literal(*vocabulary.values)
        return self.type(ir.union([known, ir.STRING]) if vocabulary.open else known)

    def record(self, record: ir.Record) -> Json:
        body: Json = {"type": "object"}
        # Without the keyword, an open record would be read as a map.
        if record.fields or not record.closed:
            body["properties"] = {f.key: self.field(f) for f in record.fields}
        if required := [field.key for field in record.fields if field.required]:
            body["required"] = required
        if record.extra != ir.ANY or record.states_any_extra:
            body["additionalProperties"] = self.subschema(record.extra)
        body = self.constrained(body, record.constraints)
        unsaid = [f"rule {rule.name}: {rule.source}" for rule in record.rules]
        unsaid += (f"expectation {r.name}: {r.source}" for r in record.expects)
        if unsaid:
            body["$comment"] = "\n".join(["Not checked by this schema:", *unsaid])
        return body

    def field(self, field: ir.Field) -> Json:
        body = {**notes(field), **self.type(field.type)}
        if field.default:
            body["default"] = field.default.data
        if field.access:
            body[names.camel_case(field.access)] = True
        if field.examples:
            body["examples"] = [example.data for example in field.examples]
        return body

    def type(self, type_: ir.Type) -> Json:
        match type_:
            case ir.Scalar("any") | ir.Param():
                return {}
            case ir.Scalar("never"):
                return {"not": {}}
            case ir.Scalar(name) if name not in NATIVES:
                return {"type": name}
            case ir.Scalar() | ir.Ref():
                return {"$ref": self.address(type_)}
            case ir.Literal(values):
                data = [value.data for value in values]
                body = {"enum": data} if data[1:] else {"const": data[0]}
                is_text = all(value.kind == "string" for value in values)
                return {"type": "string", **body} if is_text else body
            case ir.ListOf(item):
                return {"type": "array", "items": self.subschema(item)}
            case ir.TupleOf(items):
                prefix = {"prefixItems": self.subschemas(items)} if items else {}
                size = {"minItems": len(items), "maxItems": len(items)}
                return {"type": "array", **prefix, **size}
            case ir.MapOf(key, value):
                keys = {} if key == ir.STRING else {"propertyNames": self.type(key)}
                entries = {**keys, "additionalProperties": self.subschema(value)}
                return {"type": "object", **entries}
            case ir.Union():
                return self.union(type_)
            case ir.Constrained(base, constraints):
                return self.constrained(self.type(base), constraints)
        assert_never(type_)

    def subschema(self, type_: ir.Type) -> Json | bool:
        return type_ != ir.NEVER and (self.type(type_) or True)

    def subschemas(self, types: Iterable[ir.Type]) -> list[Json | bool]:
        return [self.subschema(type_) for type_ in types]

    def union(self, union: ir.Union) -> Json:
        members = [self.type(member) for member in union.members]
        if not union.exclusive and all(list(m) == ["type"] for m in members):
            kinds = [member["type"] for member in members]
            if all(isinstance(kind, str) for kind in kinds):
                return {"type": list(dict.fromkeys(kinds))}
        return {"oneOf" if union.exclusive else "anyOf": members}

    def constrained(self, base: Json, constraints: ir.Constraints) -> Json:
        added = {
            _KEYWORD_NAMES[name]: self.argument(name, argument)
            for name, argument in constraints.items()
            if name not in ("discriminator", "mapping")
            if (name, argument) != ("prefix_items", ())
        }
        if key := constraints.get("discriminator"):
            base = base | self.discriminator(key, constraints.get("mapping", ()))
        if set(map(_GROUPS.get, base)).isdisjoint(map(_GROUPS.get, added)):
            return {**base, **added}
        return {**base, "allOf": [*base.get("allOf", ()), added]}

    def discriminator(self, key: str, mapping: Iterable[tuple[str, ir.Type]]) -> Json:
        """OpenAPI's note on which member a value picks. It can only point to names."""
        named = ((value, unconstrained(type_)) for value, type_ in mapping)
        addresses = {v: self.address(t) for v, t in named if isinstance(t, ir.Ref)}
        said = {"propertyName": key} | ({"mapping": addresses} if addresses else {})
        return {"discriminator": said}

    def argument(self, name: str, argument: Any) -> Any:
        match KEYWORDS[name].takes:
            case Takes.TYPE:
                return self.subschema(argument)
            case Takes.TYPES:
                # JSON Schema allows no empty list here.
                return self.subschemas(argument) or [name == "all_of"]
            case Takes.TYPE_BY_KEY:
                return self.by_key(argument, name == "pattern_properties")
            case Takes.KEYS:
                return list(dict.fromkeys(argument))
            case Takes.KEYS_BY_KEY:
                return {key: list(dict.fromkeys(keys)) for key, keys in argument}
            case Takes.VALUES:
                return [value.data for value in dict.fromkeys(argument)]
            case Takes.PATTERN:
                return strict_pattern(argument)
            case _:
                return argument

    def by_key(self, entries: Iterable[tuple[str, ir.Type]], is_pattern: bool) -> Json:
        found: Json = {}
        for written, type_ in entries:
            key = strict_pattern(written) if is_pattern else written
            body = self.subschema(type_)
            found[key] = {"allOf": [found[key], body]} if key in found else body
        return found


def notes(thing: ir.Declared, more: str = "") -> Json:
    advice = f"Deprecated: {thing.deprecated}" if thing.deprecated else ""
    text = "\n\n".join(filter(None, (thing.doc, more, advice)))
    found = {"description": text, "deprecated": thing.deprecated is not None}
    return {keyword: value for keyword, value in found.items() if value}


def unconstrained(type_: ir.Type) -> ir.Type:
    return unconstrained(type_.base) if isinstance(type_, ir.Constrained) else type_


def strict_pattern(pattern: str) -> str:
    """As it is written, unless it has one of the forms that only wiresmith forgives."""
    if _STRICT_PATTERN.fullmatch(pattern):
        return pattern
    source, flags = regex.to_javascript(pattern)
    # The character itself is read by more engines than its escape.
    source = re.sub(
        r"\\\\|\\u\{(\w+)\}", lambda m: chr(int(m[1], 16)) if m[1] else m[0], source
    )
    return f"(?i:{source})" if "i" in flags else source


def _closed_instances(schema: ir.Schema) -> set[ir.Ref]:
    """Such as `Page[Order]`, also where only a service or a function mentions it."""
    return {
        type_
        for type_ in ir.walk(*graph.all_types(schema))
        if isinstance(type_, ir.Ref) and type_.args
        if not any(isinstance(inner, ir.Param) for inner in ir.walk(type_))
    }
