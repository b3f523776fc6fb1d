import subprocess
import sys

import pytest

import wiresmith
from support import ROOT, manual, schema
from wiresmith import SchemaError, backends

SHOP = ROOT / "tests/cases/shop/schema.yaml"


@pytest.fixture
def render(tmp_path):
    def render(target, files, source=SHOP):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode() if type(text) is str else text)
        source = schema(source) if "\n" in str(source) else wiresmith.load(source)
        return backends.render(source, target, tmp_path)

    return render


def test_the_manual_holds(tmp_path):
    promised, printed = manual.follow("templates.md", tmp_path)
    assert printed == promised


def test_the_manual_s_python_class_has_its_method(tmp_path):
    manual.follow("templates.md", tmp_path)
    schema = wiresmith.load(tmp_path / "shop.yaml")
    for name, text in backends.render(schema, "python", tmp_path / "templates").items():
        (tmp_path / "shop" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "shop" / name).write_text(text, encoding="utf-8")
    program = "import shop; print(shop.OrderLine(quantity=1, status='open').label())"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert printed.split() == [b"OrderLine"]


@pytest.mark.parametrize("target", backends.TARGETS)
def test_a_folder_without_overrides_changes_nothing(render, target):
    assert render(target, {}) == backends.render(wiresmith.load(SHOP), target)


def test_an_override_can_wrap_the_original(render):
    text = (
        '{% include "builtin/python/models.py.jinja" %}\n\nAPI = "{{ schema.name }}"\n'
    )
    models = render("python", {"python/models.py.jinja": text})["models.py"]
    assert "class Order(" in models
    assert models.endswith('API = "shop"\n')


def test_a_target_renders_templates_and_copies_the_rest(render):
    files = {
        "macros.jinja": "{% macro loud(text) %}{{ text | upper }}{% endmacro %}",
        "mine/a/name.txt.jinja": '{% from "macros.jinja" import loud %}{{ loud(schema.name) }}',
        "mine/kept.txt": "{{ as it is }}",
        "mine/.DS_Store": b"\xff\0",
    }
    assert render("mine", files) == {"a/name.txt": "SHOP", "kept.txt": "{{ as it is }}"}


def test_a_template_saved_on_windows_gives_the_same_text(render):
    files = {"mine/a.jinja": "\ufeff{% if true %}\r\né\r\n{% endif %}\r\n"}
    assert render("mine", files) == {"a": "é\n"}


def test_types_are_given_as_trees(render):
    text = """{% set type = schema.aliases[0].type %}{% set list, null = type.args %}
{{ type }}; {{ type.kind }} {{ type.nullable }} {{ null.kind }} {{ list.constraints }}
{{ list.args[0].kind }} {{ list.args[0].name }} {{ list.args[0].values }}"""
    source = "vocabularies: {V: [a]}\ntypes:\n  A: list[V](max_items=2) | null"
    assert render("mine", {"mine/a.jinja": text}, source)["a"].split("\n") == [
        "list[V](max_items=2) | null; union True null {'max_items': 2}",
        "vocabulary V ['a']",
    ]


def test_a_union_is_given_with_its_dispatch(render):
    text = """{% set type = schema.records[0].fields[0].type %}{{ type.tag }}
{% for member in type.dispatch.members %}
{{ member.type }} {{ member.kinds }} {{ member.tags }}
{% endfor %}"""
    source = """
        types:
          Box: {fields: {pet: Pet}}
          Cat: {fields: {kind: 'Literal["cat"]'}}
          Dog: {fields: {kind: 'Literal["dog", "pup"]'}}
          Pet: Cat | Dog | string
    """
    assert render("mine", {"mine/a.jinja": text}, source)["a"].splitlines() == [
        "kind",
        "Cat [] ['cat']",
        "Dog [] ['dog', 'pup']",
        "string ['string'] []",
    ]


def test_functions_and_the_http_contract_are_given(render):
    text = """{% set f, s = schema.functions[0], schema.security_schemes[0] %}
{% set m = schema.services[0].methods[0] %}
{{ f.name }}({{ f.params[0].name }}: {{ f.params[0].type }}) {{ f.returns }} {{ f.source }}
{{ s.name }} {{ s.place }} {{ s.key }} {{ m.security }} {{ schema.services[0].servers }}
{{ m.parameters[0].style }} {{ m.contents[0].media }} {{ m.contents[0].encodings[0].media }}
{{ m.responses[0].name }} {{ m.responses[0].contents[0].stream }}"""
    source = """
        security: {key: {header: X-Key}}
        functions:
          twice: {params: {n: integer}, returns: integer, body: n * 2}
        services:
          connection: {base_url: "https://example.com", security: key}
          Reports:
            methods:
              add:
                route: POST /reports
                query: {ids: {type: "list[string]", style: pipe}}
                body:
                  media: multipart/form-data
                  fields: {page: string(format="binary")}
                  encoding: {page: application/pdf}
                answers: {200: {type: number, media: application/jsonl, stream: true}}
    """
    assert render("mine", {"mine/a.jinja": text}, source)["a"].splitlines() == [
        "twice(n: integer) integer n * 2",
        "key header X-Key [{'key': []}] ['https://example.com']",
        "pipe multipart/form-data application/pdf",
        "200 True",
    ]


@pytest.mark.parametrize("name", ["mine/a.jinja", "python/models.py.jinja"])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{% fro x in y %}", "unknown tag 'fro'"),
        ("{{ schema.recods }}", "no attribute 'recods'"),
        ("{{ schema.name | shout }}", "No filter named 'shout'"),
        ("{{ 1 // 0 }}", "by zero"),
        ('{% include "gone.jinja" %}', 'there is no template "gone.jinja"'),
        ('{% include "../outside.txt" %}', "there is no template"),
        ("{{ schema.__class__.__mro__ }}", "unsafe"),
        ("{{ schema.records[0].extra._schema }}", "unsafe"),
    ],
)
def test_a_fault_is_placed(render, name, line, message):
    with pytest.raises(SchemaError, match=message) as raised:
        render(name.partition("/")[0], {name: f"# first\n{line}\n"})
    [diagnostic] = raised.value.diagnostics
    assert diagnostic.at.file.endswith(name)
    assert diagnostic.at.line == 2


def test_a_template_that_includes_itself_is_a_fault(render):
    with pytest.raises(SchemaError, match="recursion"):
        render("mine", {"mine/a.jinja": '{% include "mine/a.jinja" %}'})


def test_an_override_that_writes_no_python_is_a_fault(render):
    with pytest.raises(SchemaError, match="models.py"):
        render("python", {"python/models.py.jinja": "x = (" + "é " * 60 + "\n"})


def test_a_misspelt_override_is_refused(render):
    with pytest.raises(SchemaError, match='did you mean "python/models.py.jinja"'):
        render("python", {"python/model.py.jinja": ""})


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(SchemaError, match="no folder of templates"):
        backends.render(wiresmith.load(SHOP), "python", tmp_path / "gone")
