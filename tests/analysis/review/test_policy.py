import json
import subprocess

import pytest

from support import HEADER, schema
from wiresmith.analysis.review import Change, Policy, reports
from wiresmith.cli import main
from wiresmith.project.reviewing import Gate

SHOP = """
version: 1.2.0
services:
  Orders:
    methods:
      get: {route: "GET /orders/{id}", query: {"limit?": integer}, returns: Order}
      legacy: {route: GET /old, returns: Receipt, deprecated: true}
vocabularies:
  Status: [open, paid]
types:
  Order:
    fields: {status: Status, note: string(max_length=9)}
  Receipt: {fields: {total: number}}
"""
NO_LEGACY = (
    "      legacy: {route: GET /old, returns: Receipt, deprecated: true}\n",
    "",
    "  Receipt: {fields: {total: number}}\n",
    "",
)
NEW_VALUE = "open, paid", "open, paid, lost"
NEW_DEFAULT = '"limit?": integer', '"limit?": {type: integer, default: 5}'
NO_LIMIT = '"limit?": integer', ""


def edited(*edits):
    text = SHOP
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in text
        text = text.replace(old, new)
    return text


def review(*edits, **policy):
    return Gate(Policy(**policy)).review([(schema(SHOP), schema(edited(*edits)))])


@pytest.mark.parametrize(
    ("edits", "policy", "fails"),
    [
        (NEW_VALUE, {}, True),
        (NEW_VALUE, {"lenient_readers": True}, False),
        (("max_length=9", "max_length=20"), {"lenient_readers": True}, False),
        (("status: Status", "status: Status | null"), {"lenient_readers": True}, True),
        (("open, paid", "open"), {"ignore": ["value_removed"]}, False),
        (NEW_DEFAULT, {}, False),
        (NEW_DEFAULT, {"fail_on": ["behaviour"]}, True),
        (NEW_DEFAULT, {"fail_on": ["default_changed"]}, True),
        (NO_LEGACY, {}, True),
        (NO_LEGACY, {"deprecate_first": True}, False),
        (NO_LIMIT, {"fail_on": []}, False),
        (NO_LIMIT, {"fail_on": [], "deprecate_first": True}, True),
        (NEW_DEFAULT, {"check_version": True}, True),
        ((*NEW_DEFAULT, "1.2.0", "1.3.0"), {"check_version": True}, False),
    ],
)
def test_a_policy_decides_what_fails(edits, policy, fails):
    assert review(*edits, **policy).fails == fails


PAYMENTS = """
services: {Till: {methods: {get: {route: GET /a, returns: Bill}}}}
types:
  Bill: {fields: {"tip?": decimal, note: string | null, sum: number, paid: Card | Cash}}
  Card: {fields: {kind: 'Literal["card"]'}}
  Cash: {fields: {kind: 'Literal["cash"]'}}
  Gift: {fields: {kind: 'Literal["gift"]', code: string}}
  Loan: {fields: {months: integer}}
"""


@pytest.mark.parametrize(
    ("old", "new", "fails"),
    [
        ("decimal", "decimal | null", False),
        ("note:", '"note?":', False),
        ("Card | Cash", "Card | Cash | Gift", False),
        ("sum: number", "sum: number | null", True),
        ("sum:", '"sum?":', True),
        ("decimal", "decimal | boolean", True),
        ("Card | Cash", "Card | Cash | string", True),
        ("Card | Cash", "Card | Cash | Loan", True),
    ],
)
def test_lenient_readers_take_what_generated_clients_do(old, new, fails):
    pair = schema(PAYMENTS), schema(PAYMENTS.replace(old, new))
    assert Gate().review([pair]).fails
    assert Gate(Policy(lenient_readers=True)).review([pair]).fails == fails


def test_a_lenient_reader_takes_any_string_where_a_few_were_listed():
    old, new = (schema(f"types: {{A: '{t}'}}") for t in ('Literal["a", "b"]', "string"))
    assert Gate().review([(old, new)]).fails
    assert not Gate(Policy(lenient_readers=True)).review([(old, new)]).fails


def test_a_lenient_reader_takes_no_new_member_where_it_has_no_union():
    old = PAYMENTS.replace("Card | Cash", "Card")
    pair = schema(old), schema(PAYMENTS.replace("Card | Cash", "Card | Gift"))
    assert Gate(Policy(lenient_readers=True)).review([pair]).fails


def test_code_that_the_policy_lets_change_does_not_bury_what_fails():
    found = review(*NEW_VALUE, "get:", "fetch:", fail_on=["readers"])
    assert [(title, [c.kind for c in own]) for title, own in found.sections()] == [
        ("Breaking", ["value_added"]),
        ("Generated code", ["method_renamed"]),
    ]
    assert "method_renamed:" not in reports.text_report(found)


def test_a_lenient_reader_does_not_survive_a_value_of_another_kind():
    old, new = (schema(f"types: {{A: 'Literal[{v}]'}}") for v in ("1", '1, "a"'))
    assert Gate(Policy(lenient_readers=True)).review([(old, new)]).fails


@pytest.mark.parametrize(
    ("old", "new", "is_enough"),
    [
        ("1.2.0", "2.0.0", True),
        ("v1", "v2", True),
        ("1.2.0", "1.10.0", False),
        ("2.0.0", "1.0.0", False),
        ("0.2.1", "0.3.0", True),
        ("0.2.1", "0.2.2", False),
        ("2.0.0-rc.1", "2.0.0-rc.2", True),
        ("2024-01-05", "2024-02-01", True),
        ("", "", False),
    ],
)
def test_the_step_that_a_break_needs(old, new, is_enough):
    broken = Change("null_added", "A", "", "key", ["readers"])
    judged = Policy(check_version=True).apply([broken], (old, new))
    assert (judged == [broken]) == is_enough


def test_a_change_of_behaviour_stands_apart():
    found = review(*NEW_DEFAULT, "note: ", '"tip?": number, note: ')
    assert [title for title, _ in found.sections()] == ["Behaviour", "Compatible"]
    assert found.verdict.startswith("No breaking changes, 1 change of behaviour.")


def test_the_changelog_is_by_operation_and_leaves_out_generated_names():
    found = review(*NEW_VALUE, *NEW_DEFAULT, *NO_LEGACY, "get:", "fetch:")
    assert reports.changelog_report(found).splitlines() == [
        "### `GET /old`",
        "",
        "- **Breaking:** This operation is removed: GET `/old`",
        "",
        "### `GET /orders/{id}`",
        "",
        '- **Breaking:** `Status` gains the value `"lost"`',
        "- **Behaviour:** `limit` gains the default 5",
    ]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A repository whose first commit has two schemas."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.yaml").write_text(HEADER + SHOP)
    (tmp_path / "pets.json").write_text('{"title": "Pet", "properties": {"a": {}}}')
    (tmp_path / "names.yaml").write_text("overlay: 1\n")
    (tmp_path / "wiresmith.toml").write_text(
        '[[schemas]]\nsource = "shop.yaml"\n'
        '[[schemas]]\nsource = "pets.json"\noverlay = "names.yaml"\n'
    )
    identity = "-c", "user.name=t", "-c", "user.email=t@example.com"
    for command in ("init -q", "add .", "commit -qm First"):
        subprocess.run(["git", *identity, *command.split()], check=True)
    return tmp_path


def test_a_base_stands_for_every_schema_with_its_overlay_of_that_time(project, capsys):
    assert main(["diff", "--base", "HEAD"]) == 0
    assert capsys.readouterr().out == "No changes.\n"
    (project / "shop.yaml").write_text(HEADER + edited(*NEW_VALUE))
    (project / "names.yaml").write_text("overlay: 1\ntypes: {Pet: {rename: Animal}}\n")
    assert main(["diff", "--base", "HEAD", "--format", "json"]) == 1
    found = json.loads(capsys.readouterr().out)["changes"]
    assert [(change["schema"], change["kind"]) for change in found] == [
        ("test", "value_added"),
        ("pet", "type_renamed"),
    ]


def test_among_several_schemas_a_waiver_names_its_own(project, capsys):
    (project / "shop.yaml").write_text(HEADER + edited(*NEW_VALUE))
    alone = ["diff", "--base", "HEAD", "shop.yaml"]
    main([*alone, "--format", "json"])
    [key] = (change["key"] for change in json.loads(capsys.readouterr().out)["changes"])
    for written, among_several in ((key, 1), (f"{key}:pet", 1), (f"{key}:test", 0)):
        waivers = {"wiresmith_waivers": 1, "waivers": {written: "Agreed."}}
        (project / "wiresmith-waivers.yaml").write_text(json.dumps(waivers))
        assert main(alone[:-1]) == among_several
    assert main(alone) == 0


def test_the_settings_hold_the_policy_and_a_flag_overrides_it(project, capsys):
    (project / "shop.yaml").write_text(HEADER + edited(*NEW_VALUE))
    settings = project / "wiresmith.toml"
    settings.write_text("[review]\nlenient-readers = true\n")
    command = ["diff", "--base", "HEAD", "shop.yaml"]
    assert main(command) == 0
    assert main([*command, "--fail-on", "value_added"]) == 1
    settings.write_text('[review]\nfail-on = ["reader"]\n')
    assert main(command) == 2
    assert 'did you mean "readers"' in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [[], ["shop.yaml"], ["a", "b", "--base", "HEAD"]])
def test_two_sides_are_needed(arguments, capsys):
    assert main(["diff", *arguments]) == 2
    assert "give OLD and NEW" in capsys.readouterr().err


def test_a_waiver_does_not_accept_the_next_change_of_a_route(project, capsys):
    def status(route, key):
        (project / "shop.yaml").write_text(HEADER + edited("GET /old", route))
        waivers = f"wiresmith_waivers: 1\nwaivers:\n  {key}: Agreed.\n"
        (project / "wiresmith-waivers.yaml").write_text(waivers)
        return main(["diff", "--base", "HEAD", "shop.yaml"])

    key = "route_changed:Orders.legacy:GET /older"
    assert (status("GET /older", key), status("GET /oldest", key)) == (0, 1)
    assert status("GET /older", "route_changed:Orders.legacy") == 1
    assert f'later changes too: write "{key}"' in capsys.readouterr().err
