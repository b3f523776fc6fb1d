import importlib.util
import pickle
import subprocess
import sys
from pathlib import Path

import black
import pytest

from support import CASES, HEADER, case_values, codec
from support.projects import SHOP, edit, run, write

# Names that the runtime defines, imports or takes from the builtins.
COLLIDING = """
constants: {NUMBERS: 3, ANY: 1}
types:
  ValueError: {fields: {value: Shape, cls: "list[Exception]"}}
  Exception: string(pattern="^x")
  Shape:
    fields: {size: integer}
    rules: {is_small: show(size) < NUMBERS}
  Callable[T]: {fields: {json: T, at?: datetime}}
  Enum: Callable[Shape] | Decimal
  Decimal: list[Enum]
functions:
  show: {params: {re: integer}, returns: integer, body: re + ANY}
  isinstance: {params: {x: integer}, returns: integer, body: show(x)}
  json: {params: {x: integer}, returns: integer, body: x}
"""


@pytest.fixture
def vendored(monkeypatch):
    def vendor(schema, name="single"):
        status, _, err = run(f"vendor add {schema} {name}.py")
        assert status == 0, err
        spec = importlib.util.spec_from_file_location(name, f"{name}.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, name, module)
        spec.loader.exec_module(module)
        return module

    return vendor


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_one_file_judges_values_as_the_package_does(case, vendored):
    module = vendored(case / "schema.yaml")
    for row in case_values(case):
        problems = codec(module, row["type"]).validate(row["value"])
        assert sorted({p.pointer for p in problems}) == sorted(set(row["pointers"]))


def test_no_name_of_the_schema_collides_with_the_runtime(vendored):
    write({"schema.yaml": HEADER + COLLIDING})
    module = vendored("schema.yaml")
    data = {"value": {"size": 1}, "cls": ["x"]}
    model = module.codecs.ValueError.from_dict(data)
    assert type(model) is module.ValueError and module.isinstance(1) == 2
    assert pickle.loads(pickle.dumps(model)).to_dict() == data
    with pytest.raises(ValueError, match="is_small"):
        module.ValueError.from_json('{"value": {"size": 2}, "cls": []}')

    text = Path("single.py").read_text()
    assert black.format_str(text, mode=black.Mode()) == text

    write({"use.py": """
        import single
        reveal_type(single.codecs.Callable(single.codecs.Shape).from_dict({}).json)
        """})
    mypy = [sys.executable, "-m", "mypy", "--strict", "use.py"]
    checked = subprocess.run(mypy, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout
    assert 'type is "single.Shape"' in checked.stdout


@pytest.mark.parametrize(
    "declaration",
    [
        "constants: {TYPE_CHECKING: 1}",
        "functions: {super: {params: {x: integer}, returns: integer, body: x}}",
    ],
)
def test_a_name_that_python_treats_as_magic_needs_a_folder(declaration):
    write({"schema.yaml": HEADER + declaration})
    status, _, err = run("vendor add schema.yaml single.py")
    assert status == 2 and "one file cannot export" in err


def test_two_files_in_one_folder_are_checked_and_updated_apart(vendored):
    write({"shop.yaml": SHOP})
    one, two = vendored("shop.yaml", "one"), vendored("shop.yaml", "two")
    assert one.Line.from_dict({"sku": "a"}) != two.Line.from_dict({"sku": "a"})
    edit("one.py", "sku: str\n", "sku: object\n")
    assert run("vendor check one.py")[:2] == (1, "edited: one.py\n")
    assert run("vendor check two.py").status == 0
    edit("two.wiresmith-vendor.yaml", "\nfiles:\n", "\nfiles:\n  one.py: abc\n")
    assert run("vendor update two.py --force").status == 0
    assert "sku: object" in Path("one.py").read_text()
