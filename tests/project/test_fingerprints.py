import pytest

from wiresmith.project.vendor.fingerprints import fingerprint


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("a.py", "f(a, 'b')", 'f(\n\ta,\n\t("b"),\n)'),
        (
            "a.py",
            "from a import b, c\nimport d",
            "import d\nfrom a import c\nfrom a import b",
        ),
        ("a.py", 'def f():\n  """ Doc.\n  """', 'def f():\n    """Doc."""'),
        ("a.py", "x = f'{a}' 'b'  #c", 'x = f"{a}b"  # c'),
        ("a.pyi", "a: Literal['b']", 'a: Literal["b"]'),
        ("a.ts", 'f(a, "b");', "f(\n  a,\n  'b',\n)"),
        ("a.ts", "type A = B | C;", "type A =\n  | B\n  | C"),
        ("a.ts", "x = { a: 1, 'b': 2.50E+03 }", 'x = { "a": 1, b: 2.5e3 }'),
        ("a.ts", "f((x) => (x ? a : b))", "f(x => x ? a : b)"),
        ("a.ts", "return a && b || c", "return (\n  (a && b) ||\n  c\n)"),
        ("a.ts", 'x = `a ${f("b")} c`', "x = `a ${f('b')} c`"),
        ("a.ts", "/**\n * Doc.\n */", "/**\n\t * Doc.\n\t */"),
    ],
)
def test_formatting_is_no_edit(name, one, other):
    assert fingerprint(name, one) == fingerprint(name, other)


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("a.py", "x = 'a b'", "x = 'a  b'"),
        ("a.py", "x = 1", "x = 1.0"),
        ("a.py", "x = '\\\\'  # It's a.", "x = '\\\\'  # It's b."),
        ("a.py", "x = (a,)", "x = (a)"),
        ("a.py", "x = 1", "x = 1  # type: ignore"),
        ("a.py", "if a:\n  b\n  c", "if a:\n  b\nc"),
        ("a.py", "from .a import b", "from ..a import b"),
        ("a.py", "x = 1", "x = 1\n<<<<<<< ours"),
        ("a.ts", 'x = "a b"', 'x = "a  b"'),
        ("a.ts", "x = `a b`", "x = `a  b`"),
        ("a.ts", "x = /a b/", "x = /a  b/"),
        ("a.ts", "x = a", 'x = "a"'),
        ("a.ts", "x = c ? a : b", 'x = c ? "a" : b'),
        ("a.ts", "case a: b", 'case "a": b'),
        ("a.ts", "x = f", "x = f()"),
        ("a.ts", "x = a || b && c", "x = (a || b) && c"),
        ("a.ts", "x = a - b - c", "x = a - (b - c)"),
        ("a.ts", "x = !a && b", "x = !(a && b)"),
        ("a.ts", "type A = B | C[]", "type A = (B | C)[]"),
        ("a.ts", "a: string", "a?: string"),
        ("a.ts", "x = 1", "x = 1 // Ours."),
    ],
)
def test_the_least_edit_is_seen(name, one, other):
    assert fingerprint(name, one) != fingerprint(name, other)
