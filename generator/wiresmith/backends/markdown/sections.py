"""What the reference says of each type, constant and function, as Markdown."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ...ir import graph
from ...ir.dispatch import members_of, tags_of
from ...support import names
from .pages import Links
from .text import cell, code, escape, notes, prose, value

_SHOWN_USERS = 12
_ACCESS = {"read_only": "Only servers send it.", "write_only": "Only clients send it."}


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


class Section(NamedTuple):
    title: str
    paragraphs: list[str]
    tables: list[Table]
    example: str = ""
    used_by: str = ""


def table(headings: list[str], rows: list[list[str]]) -> list[Table]:
    """Without its empty columns, and no table at all without rows."""
    kept = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    heading, *body = ([row[index] for index in kept] for row in (headings, *rows))
    return [Table(heading, body)] if rows else []


def users(schema: ir.Schema) -> dict[str, list[str]]:
    found = defaultdict(list)
    for name, definition in sorted(schema.definitions.items()):
        for used in set(graph.names_in(ir.types_in(definition))) - {name}:
            found[used].append(name)
    return found


def type_section(
    schema: ir.Schema, links: Links, name: str, used_by: list[str], example: str
) -> Section:
    definition = schema.definitions[name]
    facts = []
    if definition.params:
        usage = f"{name}[{', '.join(definition.params)}]"
        facts.append(f"Generic: {code(usage)}.")
    if name in schema.inputs:
        facts.append(f"In a request it is {links.name(schema.inputs[name])}.")
    match definition:
        case ir.Record():
            flat = schema.flatten(definition)
            facts += _record_facts(links, flat)
            tables = _fields(schema, links, flat) + _rules(flat)
        case ir.Alias(type=ir.Union(tag=str(tag)) as union):
            facts.append(f"One of these, told apart by {code(tag)}.")
            tables = _members(schema, links, union, tag)
        case ir.Alias():
            facts.append(f"Stands for {links.type(definition.type)}.")
            tables = []
        case ir.Vocabulary():
            kind = (
                "Any string, such as those" if definition.open else "One of the strings"
            )
            facts.append(f"{kind} listed in {code(definition.list_name)}:")
            rows = [[value(term.value), cell(term)] for term in definition.terms]
            tables = table(["Value", "Meaning"], rows)
            if not any(said for _, said in rows):
                facts.append(", ".join(term for term, _ in rows) + ".")
                tables = []
    shown = ", ".join(map(links.name, used_by[:_SHOWN_USERS]))
    if hidden := len(used_by[_SHOWN_USERS:]):
        shown += f" and {hidden:,} more"
    paragraphs = list(filter(None, [notes(definition), " ".join(facts)]))
    return Section(escape(name), paragraphs, tables, example, shown)


def _record_facts(links: Links, record: ir.Record) -> Iterator[str]:
    if record.extends:
        yield f"Extends {links.type(record.extends)}."
    if record.closed:
        yield "No other key is allowed."
    elif record.extra != ir.ANY:
        yield f"Other keys hold {links.type(record.extra)}."
    elif not record.fields:
        yield "An object with any keys."
    if record.constraints:
        yield f"It must also be {links.type(ir.Constrained(ir.ANY, record.constraints))}."


def _fields(schema: ir.Schema, links: Links, record: ir.Record) -> list[Table]:
    rows = []
    for field in record.fields:
        python = field.key if record.typed_dict else schema.python_name(field)
        rows.append(
            [
                key_cell(field.key, field.required),
                links.type(field.type),
                cell(
                    field,
                    default_note(field.default, field.optional),
                    _ACCESS.get(field.access or "", ""),
                    f"In Python: {code(python)}." if python != field.key else "",
                ),
            ]
        )
    return table(["Field", "Type", "Meaning"], rows)


def key_cell(key: str, required: bool) -> str:
    shown = code(key or '""')
    return shown if required else f"{shown} (optional)"


def default_note(default: ir.Value | None, is_assumed: bool) -> str:
    label = "Assumed when absent" if is_assumed else "Default"
    return f"{label}: {value(default.data)}." if default else ""


def _rules(record: ir.Record) -> list[Table]:
    kinds = {"Rule": record.rules, "Expectation": record.expects}
    return [
        found
        for kind, rules in kinds.items()
        for found in table(
            [kind, "Condition", "Message"],
            [
                [escape(r.name), cell(r, _expression(r.source)), prose(r.message, " ")]
                for r in rules
            ],
        )
    ]


def _expression(source: str) -> str:
    return code(" ".join(line.strip() for line in source.strip().split("\n")))


def _members(schema: ir.Schema, links: Links, union: ir.Union, tag: str) -> list[Table]:
    rows = []
    for member in members_of(schema, union):
        own = tags_of(schema, member).get(tag)
        values = ", ".join(
            value(v.data) for v in dict.fromkeys(own.values if own else ())
        )
        rows.append([values, links.type(member)])
    return table([code(tag), "Type"], rows)


def constants(schema: ir.Schema) -> list[Table]:
    rows = [
        [code(name), value(constant.value.data), cell(constant)]
        for name, constant in sorted(schema.constants.items())
    ]
    return table(["Constant", "Value", "Meaning"], rows)


def function_section(links: Links, function: ir.Function) -> Section:
    script = names.camel_case(function.name)
    paragraphs = [
        notes(
            function,
            f"In TypeScript: {code(script)}." if script != function.name else "",
        ),
        f"Returns {links.type(function.returns)}: {_expression(function.source)}",
    ]
    rows = [[code(name), links.type(type_)] for name, type_ in function.params]
    tables = table(["Parameter", "Type"], rows)
    return Section(escape(function.name), list(filter(None, paragraphs)), tables)
