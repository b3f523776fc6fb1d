"""Following an API that a server on the loopback interface describes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from support.projects import commit, edit, files, git, run
from support.web import reply
from wiresmith.project.remote import fetching

COPY = "schema/openapi.json"


def operation(name, schema):
    content = {"application/json": {"schema": schema}}
    responses = {"200": {"description": "", "content": content}}
    return {"get": {"operationId": name, "tags": ["orders"], "responses": responses}}


def publish(site, total="number", count="integer", title="Shop", method="latest"):
    order = {"type": "object", "properties": {"total": {"type": total}}}
    paths = {
        "/latest": operation(method, {"$ref": "../models/order.json"}),
        "/count": operation("count", {"type": count}),
    }
    info = {"title": title, "version": "1"}
    site.pages["/models/order.json"] = json.dumps(order)
    site.pages["/v1/openapi.json"] = json.dumps(
        {"openapi": "3.1.0", "info": info, "paths": paths}
    )


@pytest.fixture(autouse=True)
def following(in_scratch_folder, site):
    publish(site)
    assert run(f"init {site.origin}/v1/openapi.json --only Orders.latest").status == 0
    assert run("generate").status == 0


def test_a_change_travels_from_upstream_to_a_review(site):
    assert run("pull --check")[:2] == (0, "")
    commit()
    publish(site, total="string")
    before, requests = files(), len(site.paths)
    assert run("generate --check").status == 0 and len(site.paths) == requests

    status, out, _ = run("pull --check")
    assert status == 1 and "Order.total" in out and files() == before

    status, out, _ = run("pull --comment review.md")
    assert status == 0 and "Order.total" in out and "readers" in out
    assert "Order.total" in Path("review.md").read_text()
    assert "total: str" in Path("shop/models.py").read_text()
    assert run("generate --check").status == run("pull --check").status == 0
    assert "Order.total" in run(f"diff git:main:{COPY} {COPY}").out


def test_the_copy_has_a_line_for_each_value_and_knows_its_server(site):
    served = json.loads(site.pages["/v1/openapi.json"])
    assert Path(COPY).read_text() == json.dumps(served, indent=2) + "\n"
    assert site.origin.encode() in b"".join(files("shop").values())


def test_a_change_in_what_is_not_used_is_taken_without_a_review(site):
    publish(site, count="string", title="Shop 2")
    assert run("pull --check")[:2] == (0, "")
    assert run("pull --comment review.md")[:2] == (0, "")
    assert "Shop 2" in Path(COPY).read_text() and not Path("review.md").read_text()


def test_a_used_method_that_has_gone_is_reviewed_and_nothing_is_written(site):
    publish(site, method="latest_one")
    root = "/v1/openapi.json"
    site.pages[root] = site.pages[root].replace("/latest", "/other")
    before = files()
    status, out, _ = run("pull --check")
    assert status == 1 and "Orders.latest is removed" in out
    status, _, err = run("pull")
    assert status == 2 and 'has no "Orders.latest"' in err and files() == before
    assert "take it out of `only`" in err


@pytest.mark.parametrize("prefix", ["Orders.", ""])
def test_a_used_method_that_is_renamed_is_reviewed_as_such(site, prefix):
    edit("wiresmith.toml", "Orders.latest", f"{prefix}latest")
    publish(site, method="newest")
    status, out, err = run("pull --check")
    assert status == 1 and "is renamed to Orders.newest" in out and "removed" not in out
    assert f'replace it with "{prefix}newest"' in err
    assert run("pull").status == 2
    edit("wiresmith.toml", "latest", "newest")
    status, out, _ = run("pull")
    assert status == 0 and "is renamed to Orders.newest" in out and "is new" not in out


def test_what_is_not_kept_is_not_said_at_every_run(site):
    root = "/v1/openapi.json"
    link = '"externalDocs": {"url": "/docs"}, "tags"'
    site.pages[root] = site.pages[root].replace('"tags"', link)
    assert "not kept" in run(f"init {site.origin}{root} other").err
    for command in (f"lint other/{COPY}", f"import other/{COPY} --out shop.yaml"):
        assert "not kept" in run(command).err
    for command in ("pull", "generate"):
        status, _, err = run(command)
        assert status == 0 and "not kept" not in err


@pytest.mark.parametrize("path", ["/v1/openapi.json", "/models/order.json"])
@pytest.mark.parametrize(
    "page",
    [reply("<html>"), reply('{"type": '), lambda _: time.sleep(2)],
    ids=["html", "cut off", "slow"],
)
def test_a_server_in_trouble_changes_nothing(site, monkeypatch, path, page):
    monkeypatch.setattr(fetching, "SILENCE_S", 0.5)
    publish(site, total="string")
    site.pages[path] = page
    before = files()
    status, _, err = run("pull")
    assert status == 2 and site.origin + path in err and files() == before


def test_a_server_that_is_down_changes_nothing(site):
    site.__exit__()
    before = files()
    assert run("pull").status == run("pull --check").status == 2
    assert run("generate").status == 0 and files() == before


@pytest.mark.parametrize(
    ("file", "word"), [(COPY, "Shop"), ("shop/models.py", "total")]
)
def test_an_edit_stops_the_copy_and_the_outputs_alike(site, file, word):
    edit(file, word, "ours")
    publish(site, total="string")
    before = files()
    status, _, err = run("pull")
    assert status == 2 and f"{file} has been edited" in err and files() == before
    assert run("pull --force").status == 0


def test_a_document_that_is_no_longer_referred_to_is_removed(site):
    root = site.pages["/v1/openapi.json"]
    site.pages["/v1/openapi.json"] = root.replace("../models/order.json", "order")
    site.pages["/v1/order"] = site.pages["/models/order.json"]
    before = files(f"{COPY}.upstream")
    assert run("pull").status == 0
    after = files(f"{COPY}.upstream")
    assert len(after) == len(before) == 2 and after.keys() != before.keys()


def test_the_copy_reaches_no_local_file_and_generate_no_server(site):
    Path("schema/mine.json").write_text("{}")
    edit(COPY, "../models/order.json", "mine.json")
    requests = len(site.paths)
    assert "run `wiresmith pull`" in run("generate").err
    assert len(site.paths) == requests


def test_a_first_pull_makes_the_copy():
    Path("schema").rename("unused")
    assert "fetch it with `wiresmith pull`" in run("generate").err
    assert run("pull --check").status == 1
    assert run("pull").status == 0
    assert files("schema") == files("unused")


def test_a_failed_init_leaves_nothing(site):
    assert run(f"init {site.origin}/v1/openapi.json new --only Nothing").status == 2
    assert not Path("new").exists()


def test_the_workflow_of_an_inner_project_lies_at_the_top(site):
    commit()
    os.chdir("schema")
    assert run(f"init {site.origin}/v1/openapi.json inner").status == 0
    workflow = Path("../.github/workflows/wiresmith-pull-schema-inner.yaml").read_text()
    assert 'working-directory: "schema/inner"' in workflow


GH = """#!/bin/sh
echo "$2" >> "$RUNNER_TEMP/calls"
if [ "$2" = list ] && grep -q create "$RUNNER_TEMP/calls"; then echo 7; fi
"""


def test_the_workflow_keeps_one_pull_request_current(site, tmp_path_factory):
    runner = tmp_path_factory.mktemp("runner")
    (runner / "gh").write_text(GH)
    (runner / "gh").chmod(0o755)
    commit()
    git("clone", "--bare", ".", runner / "origin")
    git("remote", "add", "origin", runner / "origin")
    workflow = yaml.safe_load(Path(".github/workflows/wiresmith-pull.yaml").read_text())
    *_, pull, publish_branch = workflow["jobs"]["pull"]["steps"]
    path = [str(runner), str(Path(sys.executable).parent), os.environ["PATH"]]
    environment = (
        os.environ
        | workflow["env"]
        | {
            "PATH": os.pathsep.join(path),
            "RUNNER_TEMP": str(runner),
            "GITHUB_OUTPUT": str(runner / "output"),
            "GIT_CONFIG_GLOBAL": os.devnull,
        }
    )

    def gh_calls_once(total):
        publish(site, total=total)
        git("switch", "main")
        git("update-ref", "-d", "refs/heads/wiresmith-pull")
        for step in (pull, publish_branch):
            subprocess.run(["bash", "-ec", step["run"]], env=environment, check=True)
        assert "moved=true" in (runner / "output").read_text()
        return [
            call for call in (runner / "calls").read_text().split() if call != "list"
        ]

    assert gh_calls_once("string") == ["create"]
    assert gh_calls_once("boolean") == ["create", "edit"]
    git("commit", "--allow-empty", "--message=Adapt our callers")
    git("push", "origin", "wiresmith-pull")
    assert gh_calls_once("integer") == ["create", "edit"]
    assert "Adapt" in git("log", "-1", "wiresmith-pull", cwd=runner / "origin")


def test_an_overlay_mends_the_copy_and_what_is_pulled_alike(site):
    action = {"target": "$.paths['/latest'].get", "update": {"description": "Ours."}}
    info = {"title": "Ours", "version": "1"}
    overlay = {"overlay": "1.0.0", "info": info, "actions": [action]}
    Path("ours.json").write_text(json.dumps(overlay))
    edit("wiresmith.toml", "upstream", 'overlay = "ours.json"\nupstream')
    publish(site, total="string")
    status, out, _ = run("pull")
    assert status == 0 and "Order.total" in out and "Ours." not in out
    assert b"Ours." in b"".join(files("shop").values())
    assert run("generate --check").status == 0
