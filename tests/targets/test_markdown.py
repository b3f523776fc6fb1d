"""The reference, as GitHub's own parser renders it."""

import json
import posixpath
import re
from html.parser import HTMLParser
from pathlib import Path

import cmarkgfm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wiresmith
from support import CASES, ROOT, package, schema
from wiresmith import ir
from wiresmith.analysis.examples.reference import MAX_DEPTH
from wiresmith.backends.markdown.diagram import MAX_NODES
from wiresmith.backends.markdown.pages import MAX_TYPES
from wiresmith.ir import messages, services
from wiresmith.project import generation
from wiresmith.project.settings import Output


class Rendered(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.headings, self.text = [], [], [], ""
        unsafe = cmarkgfm.Options.CMARK_OPT_UNSAFE
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, unsafe))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.start = len(self.text)
        self.links += [link for name, link in attributes if name == "href"]

    def handle_endtag(self, tag):
        if tag == "h2":
            self.headings.append(self.text[self.start :])

    def handle_data(self, data):
        self.text += data


def reference(source):
    source = schema(source) if isinstance(source, str) else source
    return generation.render(source, Output(Path(), "markdown"), print)


def assert_links_work(files):
    pages = {path: Rendered(text) for path, text in files.items()}
    for path, page in pages.items():
        assert page.links
        for link in page.links:
            file, _, anchor = link.partition("#")
            target = posixpath.join(posixpath.dirname(path), file) if file else path
            headings = pages[posixpath.normpath(target)].headings
            assert not anchor or anchor in map(str.lower, headings), (path, link)


@pytest.fixture(scope="module")
def evolve():
    return reference(wiresmith.load("builtin:evolve"))


def test_the_committed_reference_is_current(evolve):
    folder = ROOT / "generated/markdown"
    paths = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*.md")}
    assert evolve == {name: p.read_text(encoding="utf-8") for name, p in paths.items()}


def test_each_area_of_evolve_has_a_page_with_a_diagram(evolve):
    assert_links_work(evolve)
    for name, definition in wiresmith.load("builtin:evolve").definitions.items():
        area = posixpath.basename(definition.at.file).removesuffix(".yaml")
        assert f"\n## {name}\n" in evolve[f"types/{area}.md"]
        assert "```mermaid" in evolve[f"types/{area}.md"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_links_work_and_examples_are_valid(case):
    source = wiresmith.load(case / "schema.yaml")
    files, codecs = reference(source), package(source).codecs
    assert_links_work(files)
    shown = re.findall(
        r"## (\w+)\n(?:(?!\n## ).)*```json\n(.*?)\n```",
        files["types/types.md"],
        re.DOTALL,
    )
    assert shown
    for name, text in shown:
        if name in codecs.__all__ and not source.definitions[name].params:
            assert getattr(codecs, name).validate(json.loads(text)) == []


def test_a_type_shows_its_fields_rules_and_python_names():
    files = reference(wiresmith.load(ROOT / "tests/cases/shop/schema.yaml"))
    text = " ".join(Rendered(files["types/types.md"]).text.split())
    for expected in (
        "coupon (optional) string | null",
        "lines list[Line](min_items=1)",
        "nextCursor string | null In Python: next_cursor.",
        'open_orders_are_unpaid (status == "open") == (payment is None)',
        'ORDER_STATUSES: "open", "paid", "shipped".',
        '"card" CardPayment',
    ):
        assert expected in text
    assert "| `MAX_LINES` | `200` |" in files["README.md"]


def test_a_service_shows_its_routes_parameters_and_answers():
    method = services.Method(
        "list_pets",
        services.Route("get", "/pets/{owner}"),
        (
            messages.Parameter(
                "owner", ir.STRING, "path", messages.SIMPLE, doc="Whose."
            ),
        ),
        responses=(
            messages.Response("200", (messages.Content(ir.ListOf(ir.Ref("Pet"))),)),
        ),
    )
    files = reference(
        ir.Schema(
            "zoo",
            definitions={"Pet": ir.Record("Pet")},
            services={"Pets": services.Service("Pets", (method,))},
        )
    )
    assert_links_work(files)
    text = " ".join(Rendered(files["services/pets.md"]).text.split())
    for expected in ("GET /pets/{owner}", "owner path string Whose.", "200 list[Pet]"):
        assert expected in text


def test_a_large_service_is_split_too():
    names = [f"{verb}_x{n}" for verb in ("get", "put") for n in range(MAX_TYPES)]
    methods = tuple(services.Method(n, services.Route("get", "/")) for n in names)
    files = reference(ir.Schema("zoo", services={"S": services.Service("S", methods)}))
    assert_links_work(files)
    assert len(Rendered(files["services/s-put.md"]).headings) == MAX_TYPES
    assert len(Rendered(files["services/s.md"]).links) == len(names) + 1


def test_a_large_schema_is_split_into_pages_that_can_be_drawn():
    words = [f"{a}{b}" for a in ("Hook", "HookPush", "Pull", "") for b in "ABCDEFGH"]
    names = [f"{word}x{n}" for word in words for n in range(12)]
    pairs = zip(names, names[1:] + names[:1])
    files = reference("\n".join(["types:", *(f"  {a}: list[{b}]" for a, b in pairs)]))
    assert_links_work(files)
    pages = [text for path, text in files.items() if path.startswith("types/")]
    assert sum(page.count("\n## ") for page in pages) == len(names)
    assert max(page.count("\n## ") for page in pages) <= MAX_TYPES
    assert max(page.count('(["') for page in pages) <= MAX_NODES


PIECES = [
    *"\\`*_[]()<>&|~$#!-+=:. \n\t\r\0é\u2028",
    *("a", "1", "```", "---", "    ", "\n\n", "&amp;", "[^1]", "[a]: b", "![a](b)"),
    *("<img src=x>", "<!--", "</code>", "http://a.bc/", "www.a.bc", "**a**", "1. "),
]


def _described(text):
    said = {"doc": text, "deprecated": text, "renamed_from": text}
    field = ir.Field(
        text, ir.union([ir.literal(text), ir.Ref("V")]), python_name="_", **said
    )
    parameter = messages.Parameter(text, ir.STRING, "query", messages.FORM, **said)
    method = services.Method(
        "get", services.Route("get", f"/{text}"), (parameter,), **said
    )
    return ir.Schema(
        f"n {text}",
        text,
        text,
        definitions={
            "R": ir.Record("R", (field,), **said),
            "V": ir.Vocabulary("V", (ir.Term(text, **said),), **said),
        },
        constants={"C": ir.Constant("C", ir.Value(text), **said)},
        services={"S": services.Service("S", (method,), **said)},
    )


def _structure(files):
    """Text may add paragraphs, breaks and code spans, and nothing else."""
    pages = {path: Rendered(text) for path, text in files.items()}
    return {
        path: ([t for t in page.tags if t not in ("p", "br", "code")], page.links)
        for path, page in pages.items()
    }


@pytest.fixture(scope="module")
def plain():
    return _structure(reference(_described("! a")))


@settings(max_examples=60)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=8))
def test_schema_text_stays_text(plain, pieces):
    text = "".join(pieces) + " z!"
    files = reference(_described(text))
    assert _structure(files) == plain
    shown, written = (
        re.sub(r"[\s`\0]", "", each)
        for each in (Rendered(files["README.md"]).text, text)
    )
    assert shown.count(written) >= 5


@pytest.mark.parametrize(
    "link", ["{fields: {a: Next}}", "Next | null", "{extends: Next}"]
)
def test_only_the_end_of_a_long_chain_has_examples(link):
    chain = (f"  A{i}: {link.replace('Next', f'A{i + 1}')}\n" for i in range(60))
    files = reference(f"types:\n{''.join(chain)}  A60: {{fields: {{}}}}")
    assert files["types/types.md"].count("<details>") == MAX_DEPTH


def test_the_whole_contract_is_shown():
    files = reference(wiresmith.load(ROOT / "tests/frontend/native/contract.yaml"))
    assert_links_work(files)
    text = " ".join(Rendered("\n\n".join(files.values())).text.split())
    for expected in (
        "key A key in the query, under api_key.",
        "The client credentials flow at https://id.example.com/token grants parcels:read.",
        "It needs token, or oauth (parcels:read), or key with account.",
        "It needs no credential.",
        'region is "eu" by default, of "eu", "us".',
        "Written in the matrix style, exploded.",
        "Written as application/json.",
        "A stream of Parcel as application/jsonl",
        "200 X-Total integer On all pages.",
        "label is image/png.",
        "send: the callback delivered",
        "Its event is parcel.lost.",
        "Any string, such as those listed in CARRIERS",
        "In a request it is ParcelInput.",
        "has_weight grams > 0 weigh it first",
    ):
        assert expected in text
