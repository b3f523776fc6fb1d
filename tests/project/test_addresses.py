"""An address as a SCHEMA: what is fetched, with which credentials, and within what limits."""

import gzip
import json
import time
from pathlib import Path

import pytest

import wiresmith
from support.projects import files, run, write
from support.web import reply
from wiresmith import SchemaError
from wiresmith.project.remote import fetching

PET = json.dumps({"type": "object", "properties": {"name": {"type": "string"}}})


def referring_to(address):
    return json.dumps({"type": "object", "properties": {"pet": {"$ref": address}}})


def api(**more):
    paths = {"/a": {"get": {"responses": {"204": {"description": ""}}}}}
    info = {"title": "api", "version": "1"}
    return json.dumps({"openapi": "3.1.0", "info": info, "paths": paths, **more})


def refusal(source, **options):
    with pytest.raises(SchemaError) as raised:
        wiresmith.load(source, **options)
    return str(raised.value)


def test_references_on_its_origin_are_followed_from_where_it_was_found(site):
    site.pages["/latest"] = reply("", 302, Location="/v2/owner.json")
    site.pages["/v2/owner.json"] = referring_to("../common/pet")
    site.pages["/common/pet"] = reply(
        gzip.compress(b"type: object\nproperties: {a: {}}"), Content_Encoding="gzip"
    )
    assert wiresmith.load(f"{site.origin}/latest").definitions.keys() == {
        "Owner",
        "Pet",
    }


@pytest.mark.parametrize("way", ["reference", "redirect", "local file"])
def test_another_origin_needs_the_users_word(site, other_site, way):
    source, elsewhere = f"{site.origin}/a.json", f"{other_site.origin}/pet.json"
    other_site.pages["/pet.json"] = PET
    site.pages["/a.json"] = referring_to(elsewhere)
    if way == "redirect":
        site.pages["/a.json"] = reply("", 307, Location=elsewhere)
    elif way == "local file":
        write({(source := "a.json"): referring_to(elsewhere)})
    assert f"--allow-origin {other_site.origin}" in refusal(source)
    assert other_site.paths == []
    assert run(f"example {source} Pet --allow-origin {other_site.origin}").status == 0


@pytest.mark.parametrize("ref", ["pet.json", "{path}", "{uri}"])
@pytest.mark.parametrize("claims_a_local_id", [False, True])
def test_a_fetched_document_reaches_no_local_file(site, ref, claims_a_local_id):
    write({"pet.json": PET})
    local = Path("pet.json").resolve()
    root = json.loads(referring_to(ref.format(path=local, uri=local.as_uri())))
    if claims_a_local_id:
        root["$id"] = local.with_name("a.json").as_uri()
    site.pages["/a.json"] = json.dumps(root)
    assert "cannot fetch" in refusal(f"{site.origin}/a.json")


def test_a_fetched_wiresmith_schema_reads_no_local_extension(site):
    write({"extension.py": "SECRET = 1"})
    service = "{A: {extension: {python: extension.py}, methods: {a: {route: GET /a}}}}"
    site.pages["/a.yaml"] = f"wiresmith: 1\nname: a\nservices: {service}"
    assert 'no file "extension.py"' in refusal(f"{site.origin}/a.yaml")


@pytest.mark.parametrize(
    ("servers", "expected"),
    [
        ([], "{origin}"),
        ([{"url": "/api"}], "{origin}/api"),
        ([{"url": "v2"}], "{origin}/docs/v2"),
        ([{"url": "{at}", "variables": {"at": {"default": "/v3"}}}], "{origin}/v3"),
        ([{"url": "https://api.example.com"}], "https://api.example.com"),
    ],
)
def test_a_relative_server_leads_from_the_address(site, servers, expected):
    site.pages["/docs/api?format=json"] = api(servers=servers)
    [service] = wiresmith.load(f"{site.origin}/docs/api?format=json").services.values()
    assert service.connection.base_url == expected.format(origin=site.origin)


def test_a_running_server_is_checked_against_its_contract(site):
    write({"contract.json": api(servers=[{"url": "https://api.example.com"}])})
    site.pages["/openapi.json"] = api()
    assert run(f"diff contract.json {site.origin}/openapi.json").status == 0
    site.pages["/openapi.json"] = api(paths={})
    assert run(f"diff contract.json {site.origin}/openapi.json").status == 1


@pytest.mark.parametrize(
    "command", ["generate {} --out out", "vendor add {} out", "init {}", "lint {}"]
)
def test_credentials_stay_with_their_origin_and_out_of_every_file(
    site, other_site, monkeypatch, command
):
    monkeypatch.setenv("WIRESMITH_CREDENTIALS", f"{site.origin} X-Key: hunter1")
    schemas = {"Pet": {"$ref": "moved"}}
    root = reply(api(components={"schemas": schemas}), Set_Cookie="id=hunter4")
    site.pages["/a?v=1&token=hunter3"] = root
    site.pages["/moved?token=hunter3"] = reply(
        "", 302, Location=f"{other_site.origin}/pet"
    )
    other_site.pages["/pet"] = PET
    typed = site.origin.replace("//", "//ann:hunter2@") + "/a?token=hunter3&v=1"
    status, out, err = run(
        f"{command.format(typed)} --allow-origin {other_site.origin}"
    )
    assert status < 2, err
    sent = {(each["Authorization"], each["X-Key"]) for each in site.headers}
    assert sent == {("Basic YW5uOmh1bnRlcjI=", "hunter1")}
    [elsewhere] = other_site.headers
    assert not {"Authorization", "X-Key", "Cookie"} & set(elsewhere)
    assert "hunter" not in f"{out}{err}{other_site.paths}{files()}"


def test_no_error_shows_a_credential(site, monkeypatch):
    typed = site.origin.replace("//", "//ann:hunter2@") + "/a?api_key=hunter3"
    shown = refusal(typed) + refusal("http://ann:hunter/2@127.0.0.1:1/a")
    monkeypatch.setenv("WIRESMITH_CREDENTIALS", "X-Key: hunter1")
    shown += refusal(typed)
    assert "status 404" in shown and "line 1 of" in shown and "hunter" not in shown


def dripping(handler):
    for byte in b"HTTP/1.0 200 OK\r\n" + b"Slow: yes\r\n" * 100:
        handler.wfile.write(bytes([byte]))
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (reply("{}", 500), "status 500"),
        (reply("", 401), "credentials go in WIRESMITH_CREDENTIALS"),
        (reply("\n<!doctype html><p>Log in"), "is a web page"),
        (reply(""), "is empty"),
        (reply("type: object", Content_Length=99), "without sending complete"),
        (reply(gzip.compress(PET.encode())[:-9], Content_Encoding="gzip"), "cut off"),
        (reply(" " * 3000), "larger than the limit"),
        (reply(gzip.compress(b" " * 99_999), Content_Encoding="gzip"), "larger than"),
        (reply("", 302, Location="/a"), "redirects more than 10 times"),
        (reply("", 302, Location="file:///a.json"), "no http or https address"),
        (reply("", 302, Location="http://["), "cannot fetch"),
        (lambda _: time.sleep(1), "was silent for"),
        (dripping, "took longer than the limit"),
    ],
)
def test_what_is_no_whole_document_is_refused(site, monkeypatch, page, reason):
    monkeypatch.setattr(fetching, "MAX_BYTES", 2000)
    if "silent" in reason:
        monkeypatch.setattr(fetching, "SILENCE_S", 0.1)
    if "longer" in reason:
        monkeypatch.setattr(fetching, "DOCUMENT_S", 0.1)
    site.pages["/a"] = page
    assert reason in refusal(f"{site.origin}/a")


def test_json_may_have_comments_where_its_name_says_so(site):
    site.pages["/pet.jsonc"] = f"// A pet.\n{PET}"
    assert "Pet" in wiresmith.load(f"{site.origin}/pet.jsonc").definitions


def test_references_without_end_are_refused(site, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_DOCUMENTS", 5)
    site.pages = {f"/{n}": referring_to(str(n + 1)) for n in range(9)}
    assert "more than 5 documents" in refusal(f"{site.origin}/0")


@pytest.mark.parametrize("origin", ["example.com", "https://example.com/schemas", "*"])
def test_an_origin_is_a_scheme_and_a_host(origin):
    write({"pet.json": PET})
    assert "is no origin" in refusal("pet.json", allow_origins=[origin])
