"""Type expressions: Python's syntax, parsed by `ast` and never evaluated."""

import ast
import re
import warnings
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from ... import ir
from ...ir import KEYWORDS, Takes, Type
from ...support.diagnostics import Position, quote, suggest
from ...support.documents import Node
from .arguments import PLAIN_ARGUMENTS
from .form import Form

MAX_NESTING = 64
TOO_DEEP = f"types nest deeper than the limit of {MAX_NESTING}"

_TOO_LARGE = 10**4300  # Python reads and writes no more digits.
_WORDS = {"true": True, "false": False, "null": None}
_CONTAINERS: dict[str, tuple[str, dict[int, Callable[..., Type]]]] = {
    "list": ("list[A]", {1: ir.ListOf}),
    "map": ("map[V] or map[K, V]", {1: lambda v: ir.MapOf(ir.STRING, v), 2: ir.MapOf}),
}
# Signs of another language's syntax in a faulty expression, each with its advice.
_SYNTAX_HINTS = {
    r"\?": "put ? after the field's name if it may be absent, or write `A | null`",
    r"\[\]": "an array is written list[A]",
    r"\w<": "type arguments go in [square brackets]",
    r"\bor\b": "a union is written A | B",
    r"^[^(]*=": "give the field a `type` and a `default`",
}


class _Fault(Exception):
    """Carries a message, the node that it concerns, and perhaps a hint."""


def parse_type(
    form: Form, node: Node, params: Collection[str], nested: Type | None = None
) -> Type:
    """The type that a string spells; `nested` is what `...` stands for."""
    return _Parser(form, node, params, nested).parse()


class _Parser:
    def __init__(
        self, form: Form, node: Node, params: Collection[str], nested: Type | None
    ) -> None:
        self.form, self.node, self.params, self.nested = form, node, params, nested
        self.source: str = node.value

    def parse(self) -> Type:
        if self.source.isascii() and self.source.isidentifier():
            return self.name(self.source, self.node)
        # One line, with every offset where it was.
        line = re.sub(r"[\r\n]", " ", self.source)
        self.indent = len(line) - len(line.lstrip())
        try:
            self.encoded = line.lstrip().encode()
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(line.lstrip(), mode="eval")
        except SyntaxError as error:
            start = min(self.indent + max((error.offset or 0) - 1, 0), len(line) - 1)
            at = self.node.at_slice(start, start + 1)
            self.form.report(
                f"invalid type expression: {error.msg}", at, self.syntax_hint()
            )
        except (ValueError, RecursionError, MemoryError):
            hint = "write a long union as a list under `union`"
            self.form.report("this type expression cannot be read", self.node, hint)
        else:
            if b"#" not in self.encoded[tree.body.end_col_offset :]:
                return self.type(tree.body)
            # It would hide the lines below it too.
            self.form.report("a type expression cannot hold a comment", self.node)
        return ir.FAULTY

    def syntax_hint(self) -> str:
        hints = (
            hint for sign, hint in _SYNTAX_HINTS.items() if re.search(sign, self.source)
        )
        return next(hints, "")

    def at(self, tree: ast.expr | ast.keyword) -> Position:
        start, end = tree.col_offset, tree.end_col_offset or 0
        if not self.source.isascii():
            start, end = (len(self.encoded[:n].decode()) for n in (start, end))
        return self.node.at_slice(self.indent + start, self.indent + end)

    def type(self, tree: ast.expr) -> Type:
        self.form.depth += 1
        try:
            if self.form.depth > MAX_NESTING:
                raise _Fault(TOO_DEEP, tree)
            return self.shape(tree)
        except _Fault as fault:
            message, where, *hint = fault.args
            self.form.report(message, self.at(where), *hint)
            return ir.FAULTY
        finally:
            self.form.depth -= 1

    def shape(self, tree: ast.expr) -> Type:
        match tree:
            case ast.Name(name):
                return self.name(name, self.at(tree))
            case ast.Constant(None | True | False):
                return self.name(str(tree.value), self.at(tree))
            case ast.Constant(value) if value is ... and self.nested:
                return self.nested
            case ast.BinOp(op=ast.BitOr()):
                members = []
                while isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.BitOr):
                    members.append(self.type(tree.right))
                    tree = tree.left
                return ir.union([self.type(tree), *reversed(members)])
            case ast.Subscript(ast.Name(name) as head, inner):
                items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
                return self.subscript(name, head, items)
            case ast.Call(base, [], keywords):
                return self.constrained(self.type(base), keywords, tree)
            case ast.Call(_, [first, *_]):
                raise _Fault("a constraint needs its name, as in min_length=1", first)
            case ast.Constant(value) if value is ...:
                raise _Fault("... stands for `fields` or `values` beside it", tree)
            case ast.Constant():
                hint = f"write Literal[{ir.spelling.spell_value(self.data(tree))}]"
                raise _Fault("a value is not a type", tree, hint)
        raise _Fault("this is not a type", tree, self.syntax_hint())

    def name(self, name: str, at: Position) -> Type:
        if name in ir.SCALARS:
            return ir.Scalar(name)
        return ir.Param(name) if name in self.params else ir.Ref(name, (), at)

    def subscript(self, name: str, head: ast.Name, items: list[ast.expr]) -> Type:
        if name == "Literal":
            values = [self.data(item) for item in items]
            if not values or any(isinstance(v, list | dict) for v in values):
                hint = "use any(enum=[...]) for arrays and objects"
                raise _Fault("Literal takes strings, numbers and booleans", head, hint)
            return ir.literal(*values)
        args = tuple(map(self.type, items))
        if name == "tuple":
            return ir.TupleOf(args)
        if name == "one_of":
            return ir.union(args, exclusive=True)
        if name in _CONTAINERS:
            usage, builders = _CONTAINERS[name]
            if len(args) not in builders:
                raise _Fault(f"{name} is written {usage}", head)
            return builders[len(args)](*args)
        if name in ir.SCALARS or name in self.params:
            raise _Fault(f"{name} takes no type arguments", head)
        return ir.Ref(name, args, self.at(head))

    def constrained(
        self, base: Type, keywords: list[ast.keyword], call: ast.Call
    ) -> Type:
        arguments: dict[str, Any] = {}
        for keyword in keywords:
            name = (keyword.arg or "**").removesuffix("_")
            if name in arguments:
                raise _Fault(f"{name} is given twice", keyword)
            if name == "tag":
                base = self.tagged(base, keyword.value)
            elif name in KEYWORDS:
                arguments[name] = self.argument(name, keyword.value)
            else:
                message = f"unknown constraint {quote(name)}"
                self.form.report(message, self.at(keyword), suggest(name, KEYWORDS))
        return ir.constrain(base, arguments, self.at(call))

    def tagged(self, base: Type, tree: ast.expr) -> Type:
        if type(tag := self.data(tree)) is not str:
            raise _Fault("tag takes a key, as text", tree)
        if isinstance(base, ir.Union):
            return replace(base, tag=tag)
        return ir.union([base], tag)

    def argument(self, name: str, tree: ast.expr) -> Any:
        match KEYWORDS[name].takes, tree:
            case Takes.TYPE, _:
                return self.type(tree)
            case Takes.TYPES, ast.List(items):
                return tuple(map(self.type, items))
            case Takes.TYPES, _:
                raise _Fault(f"{name} takes a list of types", tree)
            case Takes.TYPE_BY_KEY, ast.Dict():
                return tuple(self.entries(tree, self.type).items())
            case Takes.TYPE_BY_KEY, _:
                raise _Fault(f"{name} takes a mapping to types", tree)
        plain = PLAIN_ARGUMENTS[KEYWORDS[name].takes]
        if not plain.fits(data := self.data(tree)):
            raise _Fault(f"{name} takes {plain.expected}", tree)
        if name == "pattern" and "\b" in data and r"\x08" not in self.source:
            raise _Fault(
                r'"\b" is a backspace here', tree, 'write the pattern as r"..."'
            )
        return plain.freeze(data)

    def entries(
        self, tree: ast.Dict, read: Callable[[ast.expr], Any]
    ) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in zip(tree.keys, tree.values):
            if not (isinstance(key, ast.Constant) and isinstance(key.value, str)):
                raise _Fault("a key must be quoted text", key or value)
            if key.value in entries:
                raise _Fault(f"duplicate key {quote(key.value)}", key)
            entries[key.value] = read(value)
        return entries

    def data(self, tree: ast.expr) -> Any:
        match tree:
            case ast.Constant(None | str() | bool() as value):
                return value
            case ast.Constant(int() | float() as number):
                if number >= _TOO_LARGE:
                    raise _Fault("this number is not finite, or too long", tree)
                return number
            case ast.UnaryOp(ast.USub(), ast.Constant() as operand):
                if type(number := self.data(operand)) in (int, float):
                    return -number
            case ast.Name(word) if word in _WORDS:
                return _WORDS[word]
            case ast.List(items):
                return [self.data(item) for item in items]
            case ast.Dict():
                return self.entries(tree, self.data)
        raise _Fault("expected a JSON value", tree, "text needs quotes")
