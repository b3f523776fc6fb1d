import json
import re

import pytest

from support import HEADER, wiresmith
from support.diffing import changes
from wiresmith import SchemaError
from wiresmith.analysis.review import Change, Review, reports
from wiresmith.analysis.review.verdicts.waivers import read_waivers

OLD = HEADER + "vocabularies:\n  Status: [open, paid]\n"
NEW = HEADER + "vocabularies:\n  Status: [open, paid, lost]\n"
HOSTILE = "@octocat <img src=x> [a](b) ``` #1\n::error::x ##[error]y \x1b[2J"


@pytest.fixture
def diff(tmp_path):
    (tmp_path / "old.yaml").write_text(OLD)
    (tmp_path / "new.yaml").write_text(NEW)
    return lambda *options: wiresmith(
        "diff", "old.yaml", "new.yaml", *options, cwd=tmp_path
    )


@pytest.fixture(scope="module")
def hostile():
    text = json.dumps(HOSTILE)
    record = "types:\n  Note:\n    fields:\n      a: string\n"
    field = f"b: {{wire: {json.dumps('::' + HOSTILE)}, type: string}}"
    return Review(
        changes(record, "a: string", f"a: {{type: string, doc: {text}}}\n      {field}")
    )


def test_json_has_the_change_and_its_witness(diff):
    done = diff("--format", "json")
    [change] = json.loads(done.stdout)["changes"]
    assert done.returncode == 1
    assert (change["kind"], change["path"]) == ("value_added", "Status")
    assert (change["breaks"], change["file"], change["line"]) == (
        ["readers"],
        "new.yaml",
        4,
    )
    assert change["witness"] == {"type": "Status", "value": "lost"}


def test_the_user_chooses_what_fails(diff):
    done = diff("--fail-on", "writers,code", "--format", "github")
    assert done.returncode == 0
    assert done.stdout.startswith(
        "::warning file=new.yaml,line=4,title=Breaks readers::Status gains the value"
    )
    assert diff("--fail-on", "reader").returncode == 2


def test_a_waiver_accepts_one_break_and_an_unused_one_is_reported(diff, tmp_path):
    (tmp_path / "wiresmith-waivers.yaml").write_text(
        "wiresmith_waivers: 1\nwaivers:\n"
        "  value_added:Status:lost: Clients read leniently.\n"
        "  value_added:Status:gone: Long ago.\n"
    )
    done = diff()
    assert done.returncode == 0
    assert "Clients read leniently." in done.stdout
    assert "wiresmith-waivers.yaml:4:3: warning: the waiver" in done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("waivers: {}", "no file of waivers"),
        ("wiresmith_waivers: 2", "expected the number 1"),
        ("wiresmith_waivers: 1\nwaivers: [a]", "must map"),
        (
            "wiresmith_waivers: 1\nwaivers:\n  value_added:Status:lost:",
            "needs a reason",
        ),
    ],
)
def test_a_faulty_file_of_waivers_is_refused(tmp_path, text, message):
    (tmp_path / "w.yaml").write_text(text)
    with pytest.raises(SchemaError, match=message):
        read_waivers(tmp_path / "w.yaml")


@pytest.mark.parametrize(
    ("kind", "breaks", "step"),
    [
        ("description_changed", [], "patch"),
        ("field_added", [], "minor"),
        ("type_renamed", ["code"], "major"),
    ],
)
def test_the_version_step(kind, breaks, step):
    assert Review([Change(kind, "A", "", "key", breaks)]).version_step == step


def test_markdown_holds_the_schemas_text_only_in_code_spans(hostile):
    report = reports.markdown_report(hostile)
    outside = re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", report)
    assert "@octocat" in report
    assert not re.search(r"@|<img|\[a\]|#1|`|::", outside)


def test_the_schemas_text_starts_no_command_and_steers_no_terminal(hostile):
    for report in (reports.text_report(hostile), reports.markdown_report(hostile)):
        assert not re.search(r"^\s*::|##\[|\x1b", report, re.MULTILINE)
    command, verdict = reports.github_report(hostile).split("\n")
    assert re.fullmatch(r"::error file=test.yaml,line=7,title=[^:,]*::.*", command)
    assert verdict == hostile.verdict


def test_annotations_say_when_github_will_drop_some():
    many = [
        Change("type_removed", f"T{i}", "goes", f"k{i}", ["code"]) for i in range(11)
    ]
    assert "::notice" not in reports.github_report(Review(many[:10]))
    assert "the log has all" in reports.github_report(Review(many))


@pytest.mark.parametrize("value", ["plain words", "a: b", "C #", "why:", "a\nb"])
def test_a_key_can_be_pasted_into_the_waivers_as_it_is_shown(value, tmp_path):
    [change] = changes("vocabularies: {V: [a, z]}", "z", f"z, {json.dumps(value)}")
    [shown] = re.findall(r"  key +(.*)", reports.text_report(Review([change])))
    (tmp_path / "w.yaml").write_text(f"wiresmith_waivers: 1\nwaivers:\n  {shown}: So.")
    assert list(read_waivers(tmp_path / "w.yaml")) == [change.key]


def test_a_witness_that_is_read_as_another_type_says_so():
    text = """
        services: {Pets: {methods: {get: {route: GET /pet, returns: Cat}}}}
        types: {Cat: {fields: {lives: integer}}, Car: {fields: {seats: integer}}}
    """
    review = Review(changes(text, "returns: Cat", "returns: Car"))
    [change] = json.loads(reports.json_report(review))["changes"]
    witness = change["witnesses"]["readers"]
    assert (witness["type"], witness["read_as"]) == ("Car", "Cat")
    assert "witness" not in change  # Both schemas accept it as a Car.


def test_markdown_fits_in_a_comment_and_says_what_it_leaves_out():
    many = [
        Change("field_removed", f"Tÿpe.key{i}", "is removed" * 9, f"key{i}", breaks)
        for breaks in (["readers"], [])
        for i in range(2_000)
    ]
    report = reports.markdown_report(Review(many))
    assert 60_000 < len(report.encode()) < 65_536
    assert report.startswith("### Schema review: 2,000 breaking changes")
    assert report.count("more, which") == report.count("</details>") == 2
