"""Names must be valid, and stay distinct in every target."""

import keyword
import re
from collections.abc import Iterable, Iterator

from ... import ir
from ...ir import Schema
from ...support import names
from ...support.diagnostics import Diagnostic, Position, quote, suggest

_CASES = {
    "snake_case": re.compile(r"_*[a-z0-9]+(_+[a-z0-9]+)*_*"),
    "camelCase": re.compile(r"[a-z][a-zA-Z0-9]*"),
    "any": re.compile(".*", re.DOTALL),
}
_LOWER_CASE = re.compile(r"[a-z][a-z0-9_]*")

Faults = Iterator[Diagnostic]
# A name, who claims it, and where.
Claim = tuple[str, str, Position | None]


def check_names(schema: Schema) -> Faults:
    yield from _spellings(schema)
    yield from _clashes(_exports(schema))
    for vocabulary in schema.vocabularies:
        yield from _repeats((t.value, "value", t.at) for t in vocabulary.terms)
    excepted = set(dict(schema.naming.exceptions))
    for record in schema.records:
        yield from _fields(schema, record, excepted)
    keys = {field.key for record in schema.records for field in record.fields}
    for key in excepted - keys:
        message = f"no field has the key {quote(key)}, which is among the exceptions"
        yield Diagnostic(message, schema.naming.at, suggest(key, keys - excepted))


def _spellings(schema: Schema) -> Faults:
    for definition in schema.definitions.values():
        for name in (definition.name, *definition.params):
            if not names.is_type_name(name):
                better = names.pascal_case(name)
                hint = (
                    f"did you mean {quote(better)}?"
                    if names.is_type_name(better)
                    else ""
                )
                message = (
                    f"{quote(name)} is no type name, which is one capitalised word"
                )
                yield Diagnostic(message, definition.at, hint)
        if definition.params:
            yield from _repeats(
                (p, "parameter", definition.at) for p in definition.params
            )
            if definition.name == "Literal" or any(
                map(keyword.iskeyword, (definition.name, *definition.params))
            ):
                yield Diagnostic("a generic cannot use a reserved word", definition.at)
    constants = [(c.name, c.at) for c in schema.constants.values()]
    constants += [(v.listed_as, v.at) for v in schema.vocabularies if v.listed_as]
    for name, at in constants:
        if not (names.is_type_name(name) and name == name.upper()):
            yield Diagnostic(f"{quote(name)} must be in UPPER_CASE", at)


def _exports(schema: Schema) -> Iterator[Claim]:
    params: dict[str, Position | None] = {}
    for name, definition in schema.definitions.items():
        yield name, f"the type {name}", definition.at
        params |= dict.fromkeys(definition.params, definition.at)
    for name, at in params.items():
        yield name, f"the type parameter {name}", at
    for vocabulary in schema.vocabularies:
        yield vocabulary.list_name, f"the list of {vocabulary.name}", vocabulary.at
    for name, constant in schema.constants.items():
        yield name, f"the constant {name}", constant.at
    for name, function in schema.functions.items():
        yield names.camel_case(name), f"the function {name}", function.at


def _fields(schema: Schema, record: ir.Record, excepted: set[str]) -> Faults:
    yield from _repeats((field.key, "field", field.at) for field in record.fields)
    yield from _repeats((r.name, "rule", r.at) for r in record.rules + record.expects)
    for rule in record.rules + record.expects:
        if not _LOWER_CASE.fullmatch(rule.name):
            yield Diagnostic(f"{quote(rule.name)} must be in snake_case", rule.at)
    wire = schema.naming.wire
    for field in record.fields:
        if field.python_name and not names.is_attribute_name(field.python_name):
            message = f"{quote(field.python_name)} cannot be a field's Python name"
            yield Diagnostic(message, field.at)
        elif not (
            field.python_name
            or _CASES[wire].fullmatch(field.key)
            or field.key in excepted
        ):
            entry = f"{field.key}: {names.attribute_name(field.key)}"
            hint = f"add `{entry}` to naming.exceptions"
            yield Diagnostic(
                f"the key {quote(field.key)} is not {wire}", field.at, hint
            )
    flat = schema.flatten(record)
    if not flat.typed_dict:
        claims = ((schema.python_name(f), quote(f.key), f.at) for f in flat.fields)
        yield from _clashes(claims, " in Python", "give one of them a `python` name")


def _clashes(claims: Iterable[Claim], where: str = "", hint: str = "") -> Faults:
    owners: dict[str, str] = {}
    for name, owner, at in claims:
        if (first := owners.setdefault(name, owner)) != owner:
            yield Diagnostic(f"{first} and {owner} are both {name}{where}", at, hint)


def _repeats(claims: Iterable[Claim]) -> Faults:
    seen = set()
    for name, what, at in claims:
        if name in seen:
            yield Diagnostic(f"duplicate {what} {quote(name)}", at)
        seen.add(name)
