"""The printer breaks a long line where black would."""

import random

import black
import pytest

from support import random_rules
from wiresmith import backends
from wiresmith.backends.emit.code import call, chain, code, listed
from wiresmith.backends.emit.editing import Edit, edited
from wiresmith.backends.python.printer import PRINTER, wrap_by_black
from wiresmith.backends.python.text import dict_of, list_of, subscript, tuple_of


def statements(A, B, c, d):
    """Each as the parts that a template would print."""
    key, other, attribute = f'"{c}"', f'"{d}"', f"model.{c}"
    optional = chain(" | ", [A, "None"])
    decoded = call(f"decode_{B}", "value", "mode")
    final = subscript("Final", subscript("tuple", B, "..."))
    union = call("rt.Union", list_of([B, A]), f"tag={key}")
    loop = list_of([chain([" for "], [call(B, "item"), f"item in {attribute}"])])
    guarded = chain([" if ", " else "], ["None", "value is None", decoded])
    parameters = listed(["self", code(c, ": ", optional, " = ", "None")])
    return [
        [A, ": ", final, " = ", tuple_of([key, other])],
        [A, ": ", final, " = ", tuple_of([key])],
        [A, " = ", subscript("Literal", key, other)],
        [A, " = ", B],
        [A, ": ", "TypeAlias", " = ", chain(" | ", [subscript("Literal", key), "str"])],
        ["        return ", f"{c}.{A}", "(", listed([f"self.{d}"]), ")"],
        ["    if ", chain([" not in "], ["value", f"shapes.{A}.strings"]), ":"],
        [A, ": ", "TypeAlias", " = ", B],
        [A, ": ", "TypeAlias", " = ", chain(" | ", [B, subscript("list", A)])],
        [A, ": ", subscript("rt.Codec", f"models.{A}"), " = ", call("rt.Codec", B)],
        [A, ": ", subscript("rt.Codec", f"models.{A}")],
        [A, ": ", "rt.Alias", " = ", call("rt.Alias", key, code("lambda: ", union))],
        [c, ": Final = ", dict_of([(key, B), (other, A)])],
        ["class ", A, "(", listed([B]), "):"],
        ["def ", c, "(", listed([code("model", ": ", A)]), ") -> ", "Any", ":"],
        ["def ", c, "() -> ", subscript("Operation", f"models.{A}"), ":"],
        ["    def ", c, "(", parameters, ") -> ", subscript("list", B), ":"],
        ["    async def ", c, "(", parameters, ") -> ", chain(" | ", [A, B]), ":"],
        ["    ", c, ": ", A],
        ["    ", c, ": ", optional],
        ["    ", c, ": ", optional, " = ", "None"],
        ["    ", c, ": ", subscript("Literal", other), " = ", other],
        ["    ", c, ": ", "str", " = ", call("field", "default=None", "repr=False")],
        ["    cls = ", f"models.{A}"],
        ["    value = ", subscript("data", key)],
        ["    ", attribute, " = ", guarded],
        ["    if ", chain(" and ", ["value is not None", f"value not in {c}"]), ":"],
        ["    if ", code("not (", listed([chain(" or ", [c, call(d, c)])]), ")"), ":"],
        ["    return ", chain(" and ", [c, call(d, A, B)])],
        ["    return ", call("bool", chain(" or ", [c, d]))],
        ["    ", call("rt.register", f"shapes.{A}", d)],
        ["        data[", key, "] = ", loop],
        ["        data[", key, "] = ", f"{attribute}.copy()"],
        ["        ", key, ": ", guarded, ","],
    ]


@pytest.mark.parametrize("seed", range(32))
def test_statements_are_broken_as_black_breaks_them(seed):
    rng = random.Random(seed)
    most = rng.choice([30, 60, 110])
    for parts in statements(*(name * rng.randint(1, most) for name in "ABcd")):
        assert PRINTER.print(parts) == wrap_by_black("".join(parts))


def test_random_rules_come_out_as_black_would_have_them():
    rng = random.Random(0)
    schema = random_rules.schema_with(random_rules.expression(rng) for _ in range(150))
    source = backends.render(schema, "python")["_rules.py"]
    assert source.count("def ") > 50
    assert black.format_str(source, mode=black.Mode()) == source


def test_code_that_was_edited_can_still_be_broken():
    line = code("x = ", call("shapes.f", "models.A", chain(" | ", ["b", "models.C"])))
    edits = [Edit(4, 12, "f" * 70), Edit(13, 21, "A"), Edit(27, 35, "C" * 20)]
    assert PRINTER.print([edited(line, edits)]) == (
        f"x = {'f' * 70}(\n    A, b | {'C' * 20}\n)"
    )
