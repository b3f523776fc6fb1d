"""The generated files: how they read, compile and bundle."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import support
import wiresmith
from typescript.harness import build, disagreements, tool, write
from wiresmith import backends, ir
from wiresmith.backends.emit.templating import HEADER
from wiresmith.plan import shapes
from wiresmith.project import loading
from wiresmith.support import names

SHOP = support.ROOT / "tests/cases/shop/schema.yaml"

GLOBALS = [
    "Array",
    "Boolean",
    "Codec",
    "Error",
    "Infinity",
    "JSON",
    "Map",
    "Math",
    "NaN",
    "Number",
    "Object",
    "Partial",
    "Problem",
    "Promise",
    "Record",
    "RegExp",
    "Set",
    "Shape",
    "String",
    "Symbol",
    "ValidationError",
    "Größe",
]

FRAGMENTS = (
    *(
        "*/",
        "/*",
        "//",
        "`",
        "${x}",
        '"',
        "'",
        "\\",
        "\n",
        "\r",
        "\u2028",
        "\0",
        "\x7f",
    ),
    *(
        "@ts-nocheck",
        "@deprecated",
        "#__PURE__",
        "</script>",
        "__proto__",
        "😀",
        "\u202e",
    ),
    *(
        "rt.x",
        "models.",
        ", ",
        " | ",
        " && ",
        " ? ",
        " = ",
        "({",
        "]",
        "a<",
        ">",
        "x" * 60,
    ),
)
AWKWARD = st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join)


def render(schema):
    return backends.render(schema, "typescript")


@pytest.mark.parametrize("case", support.CASES, ids=lambda case: case.name)
def test_golden_typescript(case):
    files = render(wiresmith.load(case / "schema.yaml"))
    assert all(text.startswith(f"// {HEADER}\n") for text in files.values())
    # Evolve's goldens show the other modules.
    support.assert_golden({"models.ts": files["models.ts"]}, case / "typescript")


def test_a_new_field_adds_one_line_to_each_place_that_lists_fields():
    before = render(support.schema("types: {A: {fields: {a: string, z: string}}}"))
    after = render(
        support.schema("types: {A: {fields: {a: string, m: string, z: string}}}")
    )
    old, new = ("".join(files.values()).splitlines() for files in (before, after))
    added = [
        "  m: string;",
        '    ["m", rt.string],',
        '    typeof value.m === "string" &&',
    ]
    assert [line for line in new if line not in added] == old


def test_long_lines_break_between_members_and_never_inside_text():
    a, b = "A" * 50, '"x | y, z && ' + "b" * 50 + '"'
    types = {a: "string", "R": {"fields": {"key": f"list[{a}] | Literal[{b}]"}}}
    source = render(support.schema(f"types: {json.dumps(types)}"))["models.ts"]
    assert f"  key:\n    | {a}[]\n    | {b};\n" in source


def test_the_manuals_examples_print_what_they_say(tmp_path):
    page = (support.ROOT / "docs/typescript.md").read_text(encoding="utf-8")
    examples = re.findall(r"```ts\n(.*?)```", page, re.DOTALL)
    files = {f"example{index}.ts": text for index, text in enumerate(examples)}
    build(tmp_path, {"shop": wiresmith.load(SHOP)}, files, lib=["es2020", "dom"])
    assert files
    for name, text in files.items():
        printed = tool("node", (tmp_path / name).with_suffix(".js"))
        assert printed.splitlines() == re.findall(r"; // (.*)", text)


def test_the_types_refuse_what_the_schema_refuses(tmp_path):
    usage = """
        import { codecs, type Order, type Payment } from "./shop/index.js";
        declare const order: Order, payment: Payment;
        // @ts-expect-error: not in the vocabulary
        order.status = "payed";
        // @ts-expect-error: absent is not undefined
        order.coupon = undefined;
        // @ts-expect-error: only after a test of the tag
        payment.code;
        if (payment.kind === "voucher") payment.code;
        // @ts-expect-error: the argument gives the items their type
        codecs.Page(codecs.Line).parse(null).items[0]?.status;
    """
    build(tmp_path, {"shop": wiresmith.load(SHOP)}, {"usage.ts": usage})


def test_a_bundle_holds_only_what_is_used(tmp_path):
    write(tmp_path, render(wiresmith.load("builtin:evolve")))

    def bundle(source):
        write(tmp_path, {"main.ts": source})
        return tool(
            "esbuild", tmp_path / "main.ts", "--bundle", "--format=esm", "--minify"
        )

    a_list = bundle('export { TRIAL_STATUSES } from "./index.js";')
    assert "QUEUED" in a_list and len(a_list) < 1000
    a_codec = bundle('import * as c from "./codecs.js"; export const r = c.Rubric;')
    assert set(re.findall(r'"(Rubric\w*|Trial\w*|Job\w*)"', a_codec)) == {
        "Rubric",
        "RubricCriterion",
    }
    assert len(a_codec) < 14_000


def test_a_schema_may_use_the_names_of_globals_and_keywords(tmp_path):
    fields = {"n": "integer", "m": "map[list[number]]", "next?": GLOBALS[0]}
    rules = {"small": "delete(n) + abs(n) + len(m) < 9 and all([then(m)])"}
    functions = {
        "delete": {"params": {"new": "integer"}, "returns": "integer", "body": "new"},
        "then": {"params": {"models": "any"}, "returns": "boolean", "body": "True"},
    }
    types = {name: {"fields": fields, "rules": rules} for name in GLOBALS}
    schemas = {
        "p": support.schema(
            f"types: {json.dumps(types)}\nfunctions: {json.dumps(functions)}"
        )
    }
    usage = """
        import { codecs, delete_, type Problem, type Problem_ } from "./p/index.js";
        export const mine: Problem_ = codecs.Problem.parse({ n: delete_(1), m: {} });
        export const theirs: Problem[] = codecs.Problem.validate(mine);
    """
    build(tmp_path, schemas, {"usage.ts": usage})
    rows = [
        ("p", name, {"n": n, "m": {"a": [1]}}) for name in GLOBALS for n in (1, 7, "")
    ]
    assert disagreements(tmp_path, schemas, rows) == []


def test_unusual_shapes_compile(tmp_path):
    schema = support.schema("""
        types:
          Many[T]: list[T]
          Nest: Many[Nest] | string
          Unused[T]: {fields: {a: string}, rules: {always: "True"}}
          Judged[T]: any(not_=T)
          Empty: {fields: {}}
          Sealed: {closed: true, fields: {}}
          Heir: {extends: Empty, fields: {a: string}}
          Base: {fields: {a: string}}
          Changed: {extends: Base, fields: {a: integer}}
          Counted: {extends: Base, extra: integer, fields: {"b?": boolean}}
          BigInt:
            fields:
              a: string(max_length=9223372036854775807)
              b: {type: integer, default: 9223372036854775807}
              c: Literal[9223372036854775807]
              d: list[integer(format="int64")]
              e?: integer(format="int64") | null
              f: map[integer(format="int64")]
            rules:
              small: sum(d) + max(d) < 5 and all(n * 2 > 0 for n in d)
              mapped: e is None or abs(e) + sum(f.values()) + f["a"] > 1
          Keyed[K]: {fields: {by: "map[Literal['a'], K]", none: "tuple[()]", no?: never}}
    """)
    build(tmp_path, {"odd": schema, "empty": support.schema("types: {}")})


@settings(max_examples=3)
@given(st.lists(AWKWARD, min_size=25, max_size=25, unique=True))
def test_text_stays_text(tmp_path_factory, texts):
    definitions, constants, rows = {}, {}, []
    for index, text in enumerate(texts):
        notes = {"doc": text, "deprecated": text}
        words = ir.Vocabulary(f"V{index}", (ir.Term(text, **notes),), **notes)
        pattern = "".join(rf"\u{{{ord(character):x}}}" for character in text)
        limits = {
            "pattern": f"^{pattern}$",
            "enum": (ir.Value(text), ir.Value({text: 1})),
        }
        fields = (
            ir.Field(text, ir.literal(text, text + "2"), python_name="a", **notes),
            ir.Field("b", ir.Ref(words.name), default=ir.Value(text), **notes),
            ir.Field("c", ir.constrain(ir.STRING, limits), default=ir.Value(text)),
        )
        rule = ir.Rule("same", f"c == {text!a} and b == C{index}", **notes)
        record = ir.Record(f"R{index}", fields, rules=(rule,), **notes)
        definitions |= {words.name: words, record.name: record}
        constants[f"C{index}"] = ir.Constant(f"C{index}", ir.Value(text), **notes)
        values = (
            {text: text},
            {text: text, "b": text, "c": text},
            {text: 1, "c": "?"},
            {},
        )
        rows += (("p", record.name, value) for value in values)
    schema = ir.Schema("p", doc=texts[-1], definitions=definitions, constants=constants)
    folder, schemas = tmp_path_factory.mktemp("text"), {"p": loading.checked(schema)}
    build(folder, schemas)
    assert disagreements(folder, schemas, rows) == []


def test_a_keyword_that_no_runtime_asserts_stops_the_generator(monkeypatch):
    schema = support.schema("types: {A: string(min_length=1)}")
    monkeypatch.setattr(shapes, "ASSERTED", shapes.ASSERTED - {"min_length"})
    with pytest.raises(NotImplementedError, match="min_length"):
        render(schema)


def test_the_runtime_reads_every_keyword_that_the_plan_passes_on():
    source = render(support.schema("types: {}"))["_runtime/constraints.ts"]
    declared = re.findall(r"readonly (\w+)\?:", source)
    assert set(map(names.snake_case, declared)) == shapes.ASSERTED
    assert shapes.ASSERTED == {n for n, each in ir.KEYWORDS.items() if each.asserted}


def test_a_doc_cannot_mark_a_type_as_internal():
    schema = support.schema(
        "types: {A: {doc: '@internal */ or me@example.com', type: string}}"
    )
    assert r"/** \@internal *\/ or me@example.com */" in render(schema)["models.ts"]


def test_a_chain_of_thousands_of_types_is_generated():
    links = [ir.Alias(f"T{n}", ir.ListOf(ir.Ref(f"T{n + 1}"))) for n in range(2000)]
    links.append(ir.Alias("T2000", ir.STRING))
    schema = replace(
        support.schema("types: {}"), definitions={a.name: a for a in links}
    )
    assert "export type T0 = T1[];" in render(schema)["models.ts"]
