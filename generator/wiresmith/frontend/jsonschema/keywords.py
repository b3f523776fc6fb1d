"""What each keyword of JSON Schema adds to the subschema that holds it."""

import difflib
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from ...support import regex
from ...support.diagnostics import Position, fault, quote, suggest
from ...support.documents import Node
from ...support.names import snake_case
from .discriminators import discriminator_of
from .notes import value_of
from .subschema import KINDS_OF_TYPE, NO_KIND, Choice, Subschema

NOTES = frozenset(
    {"title", "description", "default", "deprecated", "readOnly", "writeOnly"}
    | {"example", "examples", "externalDocs", "discriminator", "xml"}
    | {"$schema", "$id", "id", "$comment", "$defs", "definitions", "$vocabulary"}
    | {"$anchor", "$dynamicAnchor", "$recursiveAnchor"}
    | {"name", "in", "collectionFormat", "allowEmptyValue"}  # Of Swagger's parameters.
)
# Holds a pattern that our engines cannot run, so that reviews still compare it.
UNCHECKED_PATTERN = "x-unchecked-pattern"


class SubschemaReader(Protocol):
    def inner(self, node: Node, label: str = "") -> Subschema: ...

    def target(self, ref: Node) -> Subschema: ...


@dataclass(slots=True)
class Reading:
    reader: SubschemaReader
    sub: Subschema
    said: Mapping[str, Any]
    """The subschema's keywords, less any that are waived."""

    def type(self, node: Node) -> None:
        if type(node.value) is str and node.value in KINDS_OF_TYPE:
            self.sub.kinds = KINDS_OF_TYPE[node.value]
        else:
            names = node if type(node.value) is list else [node]
            self.sub.kinds = NO_KIND.union(*map(self._kinds, names))

    def _kinds(self, node: Node) -> frozenset[str]:
        if node.value == "file":  # Swagger's word for an upload or a download.
            self._limit("format", "binary")
            return KINDS_OF_TYPE["string"]
        # In YAML, `type: [string, null]` holds null itself.
        if node.value is None and not node.locate().length:
            raise fault("type is empty", node.at_key())
        name = "null" if node.value is None else str(node.value)
        if name not in KINDS_OF_TYPE:
            hint = suggest(name, KINDS_OF_TYPE) or f"use {', '.join(KINDS_OF_TYPE)}"
            raise fault(f"unknown type {quote(name)}", node, hint)
        return KINDS_OF_TYPE[name]

    def nullable(self, node: Node) -> None:
        self.sub.nullable |= expect(node, bool)

    def enum(self, node: Node) -> None:
        listed = [node.value] if node.key == "const" else expect(node, list)
        values = dict.fromkeys(map(value_of, listed))
        earlier = self.sub.values
        kept = (value for value in values if earlier is None or value in earlier)
        self._set("values", tuple(kept))

    def note(self, node: Node) -> None:
        if node.value and type(node.value) is str:
            self._limit(_name(node), node.value)

    def bound(self, node: Node) -> None:
        name = _name(node)
        if type(node.value) is bool and name.startswith("exclusive"):
            return  # Draft 4's flag, which is read with its bound.
        if self.said.get(f"exclusive{name.title()}") is True:
            name = f"exclusive_{name}"
        self._limit(name, _number(node))

    def step(self, node: Node) -> None:
        if _number(node) <= 0:
            raise fault("multipleOf must be above zero", node)
        self._limit("multiple_of", _number(node))

    def count(self, node: Node) -> None:
        if (count := _number(node)) < 0 or count != int(count):
            raise fault(f"{node.key} must be a whole number, zero or more", node)
        name = _name(node)
        if name.endswith("contains"):
            if "contains" in self.said:
                self._limit(name, int(count))
        elif count or name.startswith("max"):
            self._limit(name, int(count))

    def unique(self, node: Node) -> None:
        if expect(node, bool):
            self._limit("unique_items", True)

    def pattern(self, node: Node) -> None:
        self._limit("pattern", _pattern(expect(node, str), node))

    def required(self, node: Node) -> None:
        if type(node.value) is not bool:  # The reader sees to a flag.
            self._set("required", _keys(node))

    def properties(self, node: Node) -> None:
        expect(node, dict)
        inner = self.reader.inner
        self._set("properties", {k: inner(node[k], k) for k in node.value})

    def patterns(self, node: Node) -> None:
        found = {}
        for pattern in sorted(expect(node, dict)):
            label = "Value" if len(node.value) == 1 else f"{pattern} Value"
            entry = node[pattern]
            found[_pattern(pattern, entry.at_key())] = self.reader.inner(entry, label)
        self._set("patterns", found)

    def additional(self, node: Node) -> None:
        self._set("additional", self.reader.inner(node, "Value"))

    def dependencies(self, node: Node) -> None:
        keys = dict(self.sub.limits.get("dependent_required", ()))
        schemas = dict(self.sub.dependents)
        for key in expect(node, dict):
            if type(node[key].value) is list or node.key == "dependentRequired":
                keys[key] = _keys(node[key])
            else:
                schemas[key] = self.reader.inner(node[key], f"With {key}")
        if needed := tuple(sorted(pair for pair in keys.items() if pair[1])):
            self._limit("dependent_required", needed)
        self._set("dependents", dict(sorted(schemas.items())))

    def items(self, node: Node) -> None:
        if node.key == "prefixItems" or type(node.value) is list:
            expect(node, list)
            prefix = (self.reader.inner(n, f"Item{i}") for i, n in enumerate(node))
            self._set("prefix", tuple(prefix))
        else:
            self._set("items", self.reader.inner(node, "Item"))

    def additional_items(self, node: Node) -> None:
        if type(self.said.get("items")) is list:
            self._set("items", self.reader.inner(node, "Item"))

    def test(self, node: Node) -> None:
        if node.key not in ("then", "else") or "if" in self.said:
            test = self.reader.inner(node, str(node.key))
            self._set("tests", {**self.sub.tests, _name(node): test})

    def unevaluated(self, node: Node) -> None:
        label = "Item" if node.key == "unevaluatedItems" else "Value"
        rest = self.reader.inner(node, label)
        self._set("unevaluated", {**self.sub.unevaluated, node.key: rest})

    def ref(self, node: Node) -> None:
        self._set("parts", (self.reader.target(node), *self.sub.parts))

    def all_of(self, node: Node) -> None:
        self._set("parts", self.sub.parts + self._members(node))

    def choice(self, node: Node) -> None:
        found = discriminator_of(self.said)
        tag = found.key if found else None
        if node.key == "oneOf":
            choice = Choice(self._members(node), True, tag)
        else:
            choice = Choice(tuple(map(self.reader.inner, _distinct(node))), False, tag)
        choices = sorted((*self.sub.choices, choice), key=lambda c: not c.exclusive)
        self._set("choices", tuple(choices))

    def _members(self, node: Node) -> tuple[Subschema, ...]:
        expect(node, list)
        return tuple(map(self.reader.inner, node))

    def _limit(self, name: str, argument: Any) -> None:
        self.sub.limits = {**self.sub.limits, name: argument}

    def _set(self, attribute: str, value: Any) -> None:
        setattr(self.sub, attribute, value)
        self.sub.plain = False


_KEYWORDS_OF: Mapping[Callable[[Reading, Node], None], str] = {
    Reading.type: "type",
    Reading.nullable: "nullable x-nullable",
    Reading.enum: "enum const",
    Reading.note: f"format contentEncoding contentMediaType {UNCHECKED_PATTERN}",
    Reading.bound: "minimum maximum exclusiveMinimum exclusiveMaximum",
    Reading.step: "multipleOf",
    Reading.count: "minLength maxLength minItems maxItems"
    " minContains maxContains minProperties maxProperties",
    Reading.unique: "uniqueItems",
    Reading.pattern: "pattern",
    Reading.required: "required",
    Reading.properties: "properties",
    Reading.patterns: "patternProperties",
    Reading.additional: "additionalProperties",
    Reading.dependencies: "dependencies dependentRequired dependentSchemas",
    Reading.items: "items prefixItems",
    Reading.additional_items: "additionalItems",
    Reading.test: "not if then else contains propertyNames contentSchema",
    Reading.unevaluated: "unevaluatedItems unevaluatedProperties",
    Reading.ref: "$ref $dynamicRef $recursiveRef",
    Reading.all_of: "allOf",
    Reading.choice: "anyOf oneOf",
}
KEYWORDS = {key: read for read, keys in _KEYWORDS_OF.items() for key in keys.split()}

_MAX_WRONG_LETTERS = 2.2
_CALLED = {bool: "true or false", str: "a string", list: "a list", dict: "a mapping"}


@lru_cache(maxsize=1024)
def likely_keyword(key: str) -> str | None:
    """The keyword that an unknown key is a typo for, if it looks like one."""
    known = {k.lower(): k for k in KEYWORDS if abs(len(k) - len(key)) <= 2}
    # A long keyword may not be further off than a short one, by letters.
    cutoff = max(0.75, 1 - _MAX_WRONG_LETTERS / (len(key) + 1))
    close = difflib.get_close_matches(key.lower(), known, n=1, cutoff=cutoff)
    return known[close[0]] if close and not key.startswith("x-") else None


def expect(node: Node, kind: type) -> Any:
    """A node's value, which must be of this class."""
    if type(node.value) is not kind:
        subject = node.key if node.key and type(node.key) is str else "this"
        raise fault(f"{subject} must be {_CALLED[kind]}", node)
    return node.value


def _distinct(any_of: Node) -> Iterator[Node]:
    """Its members, less any allOf that is repeated, as it would become a second class."""
    expect(any_of, list)
    seen = set()
    for member in any_of:
        if member.get("allOf"):
            if (text := json.dumps(member.value, sort_keys=True)) in seen:
                continue
            seen.add(text)
        yield member


def _name(keyword: Node) -> str:
    return snake_case(str(keyword.key).removeprefix("x-"))


def _number(node: Node) -> float:
    number: float = node.value
    if type(number) not in (int, float):
        raise fault(f"{node.key} must be a number", node)
    return int(number) if abs(number) < 2**53 and number == int(number) else number


def _keys(node: Node) -> tuple[str, ...]:
    expect(node, list)
    # YAML leaves the key `200:` as text, but reads the 200 in this list as a number.
    keys = (str(n.value) if type(n.value) is int else expect(n, str) for n in node)
    return tuple(sorted(set(keys)))


def _pattern(pattern: str, at: Position) -> str:
    try:
        regex.to_python(pattern)
    except regex.PatternError as error:
        raise fault(
            f"unusable pattern: {error}", at, "an overlay can waive it"
        ) from None
    return pattern
