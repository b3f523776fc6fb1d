"""What an expression means, whatever its layout and the names of its variables."""

from dataclasses import dataclass, field, fields
from hashlib import sha256
from typing import Any

from .... import ir
from ....frontend import expressions
from ....frontend.expressions import nodes


@dataclass
class Meaning:
    own: str = ""
    """A digest in which constants and functions stand by name."""
    whole: str = ""
    """A digest in which they stand by what they are."""
    uses: set[str] = field(default_factory=set)
    """Those constants and functions, however deep."""
    keys: set[str] = field(default_factory=set)
    """The keys that it reads."""
    scalars: list[Any] = field(default_factory=list)


class Meanings:
    def __init__(self, schema: ir.Schema) -> None:
        self._schema = schema
        self._functions: dict[str, Meaning] = {}

    def of_rule(self, record: ir.Record, rule: ir.Rule) -> Meaning:
        return self._read(expressions.rule_tree(self._schema, record, rule), [])

    def of_function(self, function: ir.Function) -> Meaning:
        if function.name not in self._functions:
            tree = expressions.function_tree(self._schema, function)
            self._functions[function.name] = self._read(
                tree, list(dict(function.params))
            )
        return self._functions[function.name]

    def _read(self, tree: nodes.Expression, variables: list[str]) -> Meaning:
        meaning = Meaning()

        def variable(name: str) -> str:
            if name not in variables:
                variables.append(name)
            return f"${variables.index(name)}"

        def spell(node: Any, is_expanded: bool) -> str:
            def of(*parts: Any) -> str:
                return f"({','.join(spell(part, is_expanded) for part in parts)})"

            match node:
                case nodes.Constant(name=name) if (
                    name in self._schema.constants and not is_expanded
                ):
                    meaning.uses.add(name)
                    return name
                case nodes.Constant(value=value) | nodes.Literal(value=value):
                    meaning.scalars += (
                        value.data if value.kind == "array" else [value.data]
                    )
                    return str(value)
                case nodes.Variable(name=name):
                    return variable(name)
                case nodes.Loop():
                    return of(node.array) + variable(node.variable) + of(node.condition)
                case nodes.Field(owner=owner, field=own):
                    meaning.keys.add(own.key)
                    return of(owner, own.key, None if own.optional else own.default)
                case nodes.Narrowed(value=inner):
                    return spell(inner, is_expanded)
                case nodes.Binary(operator="=="):
                    return "==".join(sorted([of(node.left), of(node.right)])).join("()")
                case nodes.Binary(operator=">" | ">=" as sign, left=left, right=right):
                    turned = "<=" if sign == ">=" else "<"
                    return type(node).__name__ + of(turned, right, left)
                case nodes.Call(function=function):
                    called = self.of_function(function)
                    meaning.uses |= {function.name, *called.uses}
                    meaning.keys |= called.keys
                    meaning.scalars += called.scalars[:20]
                    return (called.whole if is_expanded else function.name) + of(
                        *node.arguments
                    )
                case nodes.Typed():
                    parts = (
                        getattr(node, f.name) for f in fields(node) if f.name != "type"
                    )
                    return type(node).__name__ + of(*parts)
                case tuple():
                    return of(*node)
            return repr(node)

        meaning.own, meaning.whole = (
            sha256(ascii(spell(tree, is_expanded)).encode()).hexdigest()
            for is_expanded in (False, True)
        )
        return meaning
