"""Every attribute of every node of the IR is changed in turn, and must be noticed."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from support import schema
from wiresmith import SchemaError, diff, ir
from wiresmith.analysis.review.compare import attributes, find_facts
from wiresmith.ir.messages import Parameter

SCHEMA = schema("""
    root: Order
    naming: {exceptions: {nextPage: next_page}}
    constants: {MOST: 3, SPARE: a}
    functions:
      is_small: {params: {n: integer}, returns: boolean, body: n <= MOST}
      spare: {params: {n: integer}, returns: boolean, body: n > 0}
    security:
      token: bearer
      spare: basic
      key: {header: X-Key}
      login:
        oauth2:
          password: {token_url: "https://a.test/token", scopes: {read: Reads.}}
    vocabularies:
      Status: [open, paid]
      Spare: [a]
    types:
      Base: {fields: {id: string}}
      Box[T]: {fields: {item: T}}
      Pet: (Cat | Dog)(tag="kind")
      Cat: {fields: {kind: 'Literal["cat"]'}}
      Dog: {fields: {kind: 'Literal["dog"]'}}
      Many[T]: list[T]
      Lone: {fields: {}}
      Either: integer | number
      Order:
        extends: Base
        fields:
          size: {type: integer(minimum=1), default: 1}
          status: Status
          pair: tuple[string, Box[string]]
          tags: map[list[string]]
        rules: {small: is_small(size)}
        expects: {some: size > 0}
      Page: {fields: {items: "list[Order]", nextPage: string}}
    services:
      connection:
        servers: [{url: "https://{region}.a.test", variables: {region: eu}}]
        security: [token, key, {login: [read]}]
      Orders:
        extension: {python: {code: "x = 1"}}
        methods:
          place:
            route: POST /orders
            query: {ids: "list[string]"}
            body:
              type: Order
              media: multipart/form-data
              encoding: {id: text/plain, pair: {style: pipe, headers: {X-Sum: string}}}
            answers:
              200: {type: Order, headers: {X-Left: integer}}
            callbacks:
              done: {route: "POST {$request.body#/url}", body: Order}
          list:
            route: GET /orders
            query: {cursor?: string}
            returns: Page
            pages: {items: items, next: nextPage, cursor: cursor}
          wait: {route: GET /wait, returns: Order, poll: {until: {status: paid}}}
          save: {route: GET /file, download: {}}
          send: {route: POST /file, body: Base, upload: {sources: {path: {kind: file, part: data}}}}
          read:
            route: GET /read/{id}
            returns: Order
            result: any
            overloads: [{when: {id: string}, result: string}]
          files: {bind: {service: Files, path: /files}}
      Files:
        connection: {}
        methods: {list: {route: GET /all}}
    webhooks:
      paid: {body: {content: {application/json: Order, text/plain: string}}}
""")

# These reach neither the wire nor a generated name. `inputs` follows from the rest.
SILENT = {"Schema.name", "Schema.version", "Schema.inputs", "Rule.name"}


def others(value, hint):
    """Values that the attribute may have in place of this one."""
    if get_origin(hint) in (Union, UnionType) and hint != ir.Type:
        if ir.Scalar in get_args(hint):
            yield from others(value, ir.Type)
            return
        yield from (found for part in get_args(hint) for found in others(value, part))
    elif hint == ir.Type:
        yield from (ir.BOOLEAN, ir.ListOf(ir.BOOLEAN))
    elif get_origin(hint) is Literal:
        yield from get_args(hint)
    elif (
        isinstance(value, Mapping | tuple)
        and value
        and not isinstance(value, ir.Constraints)
    ):
        items = list(value.items() if isinstance(value, Mapping) else value)
        for index in range(len(items)):
            yield type(value)(items[:index] + items[index + 1 :])
    elif get_origin(hint) is tuple:
        parts = [part for part in get_args(hint) if part is not ...]
        made = tuple(next(others(None, part), None) for part in parts)
        if None not in made:
            yield made
    else:
        yield from {
            str: ["other", "Base", "Cat", "key", "boolean", "n > 5"],
            bool: [True, False],
            float: [7.0],
            type(None): [None],
            ir.About: [ir.About("Other")],
            ir.Naming: [ir.Naming()],
            ir.Value: [ir.Value(2)],
            ir.Constraints: [ir.Constraints({"not": ir.ANY})],
        }.get(hint) or SEEN.get(hint, [])


def nodes(value, rebuild):
    """Each node below a value, with a function that puts another in its place."""
    if is_dataclass(value):
        yield value, rebuild
        for name in (field.name for field in fields(value) if field.compare):
            yield from nodes(
                getattr(value, name),
                lambda v, n=name: rebuild(replace(value, **{n: v})),
            )
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from nodes(item, lambda v, k=key: rebuild({**value, k: v}))
    elif isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from nodes(
                item, lambda v, i=at: rebuild((*value[:i], v, *value[i + 1 :]))
            )


NODES = list(nodes(SCHEMA, lambda whole: whole))
SEEN = {}
for each, _ in NODES:
    SEEN.setdefault(type(each), []).append(each)


def node_classes():
    """Every class that a schema can hold."""

    def held(hint):
        return get_type_hints(hint).values() if is_dataclass(hint) else get_args(hint)

    found = ir.graph.reachable([ir.Schema], held)
    return sorted(filter(is_dataclass, found), key=lambda class_: class_.__name__)


def is_noticed(node, rebuild, name, value):
    edited = rebuild(replace(node, **{name: value}))
    parts = {
        part: {named.name: named for named in getattr(edited, part).values()}
        for part in ("definitions", "constants", "functions")
    }
    edited = replace(edited, **parts)
    try:
        return bool(find_facts(SCHEMA, edited))
    except (LookupError, SchemaError):  # No reader gives such a schema: try another.
        return False


@pytest.mark.parametrize("class_", node_classes(), ids=lambda class_: class_.__name__)
def test_a_change_to_any_attribute_is_noticed(class_):
    hints = get_type_hints(class_)
    unnoticed = {
        f"{class_.__name__}.{name}"
        for name in (field.name for field in fields(class_) if field.compare)
        if name != "renamed_from"
        and not any(
            is_noticed(node, rebuild, name, value)
            for node, rebuild in NODES
            if type(node) is class_
            for value in others(getattr(node, name), hints[name])
            if value != getattr(node, name)
        )
    }
    assert sorted(unnoticed - SILENT) == []


def test_an_attribute_that_no_rule_knows_is_an_unproven_break(monkeypatch):
    monkeypatch.setattr(
        attributes,
        "unknown_attributes",
        lambda class_: ["examples"] if class_ is Parameter else [],
    )
    text = "services: {A: {methods: {a: {route: GET /, query: {n: {type: string}}}}}}"
    new = text.replace("string", "string, examples: [a]")
    change = diff(schema(text), schema(new))[0]
    assert (change.kind, change.breaks) == ("unexplained", ["writers"])
    assert change.unproven == ["writers"]
