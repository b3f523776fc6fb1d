"""The `services` section: reading it, writing it back, and what is refused."""

import copy
import json
import random
from pathlib import Path

import pytest

import support
import wiresmith
from wiresmith import backends
from wiresmith.backends.emit.templating import Templates
from wiresmith.backends.python import client as python_client
from wiresmith.backends.typescript import client as typescript_client
from wiresmith.frontend.native.writer import write_schema
from wiresmith.ir import graph
from wiresmith.project import loading
from wiresmith.support import documents

TEMPLATES = Templates()

TYPES = """
types:
  Job: {fields: {state: 'Literal["on", "off"]', steps: "list[Job]", next: string | null}}
"""
GET = "route: GET /a/{id}"


def faults(method):
    entries = "".join(f"        {entry}\n" for entry in method.split("; "))
    return support.faults(f"services:\n  S:\n    methods:\n      m:\n{entries}{TYPES}")


def test_services_read_back_from_canonical_yaml(schemas):
    for schema in schemas.values():
        assert loading.loads(write_schema(schema)).services == schema.services


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("returns: Job", '"route" is missing'),
        ("route: /a", '"route" needs a verb and a path, such as GET /orders/{id}'),
        ("route: GET a", 'the path "a" must start with /'),
        (f"{GET}; retruns: Job", 'unknown key "retruns"'),
        (f"{GET}; returns: Jbo", 'unknown type "Jbo"'),
        (
            f"{GET}; answers: {{ok: Job}}",
            '"ok" is no status, such as 200, 4XX or default',
        ),
        (f"{GET}; path: {{key: integer}}", "the path has no {key}"),
        (
            f"{GET}; path: {{'id?': string}}",
            '"id" is in the path, so it cannot be optional',
        ),
        (f"{GET}; query: {{a: string, 'a?': string}}", 'the query has "a" twice'),
        (
            f"{GET}; query: {{a: {{type: integer, default: x}}}}",
            'the default of "a" is invalid: expected an integer, got the string "x"',
        ),
        (f"{GET}; options: Job", "Job is defined twice"),
        (f"{GET}; options: job", '"job" is no type name'),
        (
            f"{GET}; body: {{type: string, spread: true}}",
            "this body must be a JSON record, and is string",
        ),
        (f"{GET}; result: Job", "a `result` is made by an extension"),
        (
            f"{GET}; overloads: [{{when: {{id: string}}, result: Job}}]",
            "overloads narrow a `result`, and this method has none",
        ),
        (
            f"{GET}; download: {{}}; upload: {{sources: {{f: file}}}}",
            "a method has one of pages, poll, upload, download, bind",
        ),
        (f"{GET}; download: {{filename: ../a}}", '"../a" is no plain file name'),
        (f"{GET}; download: {{filename: '{{key}}.zip'}}", "the path has no {key}"),
        (f"{GET}; download: true", '"download" needs a mapping'),
        ("route: PUT /a; upload: {sources: {}}", "an upload needs a source"),
        (
            "route: PUT /a; upload: {sources: {f: {kind: file, part: 'a\"'}}}",
            '"a\\"" cannot name a part of an upload',
        ),
        (
            "route: PUT /a; body: {fields: {source: string}}; upload: {sources: {f: file}}",
            'TypeScript\'s input has a "source", so the body cannot',
        ),
        ("bind: {service: '', path: /a}", '"service" needs text that is not empty'),
        ("bind: {service: T, path: /a}", 'unknown service "T"'),
        (
            f"{GET}; bind: {{service: S, path: /a}}",
            "a method that binds sends no request, and takes only its path",
        ),
        (
            f"{GET}; poll: {{until: {{state: 'on'}}}}",
            "this method must return one record",
        ),
        (
            f"{GET}; returns: Job; poll: {{until: {{state: done}}}}",
            '"state" is never "done"',
        ),
        (
            f"{GET}; returns: Job; poll: {{until: {{state: 'on'}}, progress: steps.age}}",
            'Job has no "steps.age"',
        ),
        (
            f"{GET}; returns: Job; poll: {{until: {{steps.state: 'on'}}}}",
            'Job has no "steps.state"',
        ),
        (
            f"{GET}; returns: Job; poll: {{until: {{state: 'on'}}, interval: 0}}",
            '"interval" needs a number of seconds above 0',
        ),
        (
            "route: POST /a; returns: Job; poll: {until: {state: 'on'}}",
            "polling repeats its request, so that must be a GET",
        ),
        (
            f"{GET}; returns: Job; pages: {{items: steps, next: next, cursor: c}}",
            'the query has no "c"',
        ),
        (
            f"{GET}; returns: Job; query: {{c: string}}; pages: {{items: next, next: next, cursor: c}}",
            '"next" is no list',
        ),
    ],
)
def test_a_faulty_method_is_refused(method, message):
    assert faults(method) == [message]


def extended(folder, name):
    text = f"{support.HEADER}services:\n  S: {{extension: {{python: {name}}}}}"
    (folder / "schema").mkdir(exist_ok=True)
    (folder / "schema/s.yaml").write_text(text)
    return wiresmith.load(folder / "schema")


def test_an_extension_is_copied_and_never_run(tmp_path):
    (tmp_path / "schema").mkdir()
    (tmp_path / "schema/e.py").write_bytes(b"\xef\xbb\xbfimport os\r\nos._exit(1)\r\n")
    files = backends.render(extended(tmp_path, "e.py"), "python")
    assert files["client/_s_extension.py"].endswith("\nimport os\nos._exit(1)\n")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("../secret.py", "needs the name of a .py file beside this one"),
        ("s.yaml", "needs the name of a .py file beside this one"),
        ("link.py", "is a link out of the schema's folder"),
        ("missing.py", "there is no file"),
    ],
)
def test_an_extension_comes_from_the_schema_s_folder(tmp_path, name, message):
    (tmp_path / "schema").mkdir()
    (tmp_path / "secret.py").write_text("KEY = 1")
    (tmp_path / "schema/link.py").symlink_to(tmp_path / "secret.py")
    with pytest.raises(wiresmith.SchemaError, match=message):
        extended(tmp_path, name)


def test_a_subset_keeps_a_service_s_extension_and_the_services_that_it_binds(schemas):
    evolve = schemas["evolve_client"]
    assert graph.subset(evolve, ["Checks"]).services == evolve.services
    assert graph.subset(evolve, ["Check"]).services == {}


def test_any_edit_of_a_service_is_refused_or_gives_code():
    for source in edited_services(random.Random(8), 150):
        try:
            schema = loading.loads(source)
        except wiresmith.SchemaError:
            continue
        assert loading.loads(write_schema(schema)).services == schema.services, source
        assert typescript_client.render(schema, TEMPLATES)[0], source
        for path, code in python_client.render(schema, TEMPLATES).items():
            if path.endswith(("__init__.py", "_service.py")):
                compile(code, path, "exec")


def edited_services(rng, count):
    """The awkward schema with one of its methods, in which one value is changed."""
    whole = documents.read(Path(__file__).with_name("awkward.yaml")).value
    methods = [
        m for s in whole["services"].values() for m in s.get("methods", {}).values()
    ]
    values = [
        "",
        "a b",
        '"\n',
        "after",
        "never",
        "null",
        "Note",
        0,
        1e-9,
        True,
        None,
        [],
        {},
    ]
    for _ in range(count):
        method = copy.deepcopy(rng.choice(methods))
        holder = method
        while (
            type(inner := holder[key := rng.choice(list(holder))]) is dict
            and inner
            and rng.random() < 0.8
        ):
            holder = inner
        if rng.random() < 0.3:
            holder[str(rng.choice(values))] = holder.pop(key)
        else:
            holder[key] = rng.choice(values)
        method |= rng.choice([{}, {}, rng.choice(methods)])
        yield json.dumps(whole | {"services": {"Promise": {"methods": {"m": method}}}})
