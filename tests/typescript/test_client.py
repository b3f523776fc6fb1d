"""What only JavaScript's client can be asked: client.test.js, and its types and docs."""

from pathlib import Path

import wiresmith
from typescript.harness import build, tool
from wiresmith import backends

HERE = Path(__file__).parent

USAGE = """
    import { type Client, Client_, type Desk, type DeskInput } from "./p/index.js";
    declare const desk: Desk, input: DeskInput, model: Client, file: File;
    const api = new Client_({ auth: { token: async () => model.name }, fetch });
    await api.desks.save(desk.id, desk);
    await api.desks.save(1n, input);
    await api.desks.scan({ pages: [file, new Uint8Array()] });
    (await api.withResponse.desks.get(1)).data satisfies Desk;
    for await (const item of (await api.withResponse.desks.follow()).data) item satisfies number;
    for await (const { data } of api.desks.follow().events()) data satisfies number;
    for await (const chunk of api.desks.photoStream()) chunk satisfies Uint8Array;
    // @ts-expect-error: not a scheme of this API
    api.withOptions({ auth: { tokn: "" } });
    // @ts-expect-error: it may be a bigint
    desk.id + 1;
    // @ts-expect-error: a number is no file
    await api.desks.scan({ pages: [1] });
"""


def test_the_client_is_typed_and_behaves_among_promises_and_streams(tmp_path):
    script = HERE / "client.test.js"
    files = {script.name: script.read_text(encoding="utf-8"), "usage.ts": USAGE}
    schema = wiresmith.load(HERE / "client.yaml")
    build(tmp_path, {"p": schema}, files, lib=("es2020", "dom"))
    assert "# fail 0" in tool("node", "--test-reporter=tap", tmp_path / script.name)


def test_an_editor_shows_parameters_and_errors():
    source = backends.render(wiresmith.load(HERE / "client.yaml"), "typescript")
    for text in (
        "   * @param id Which desk.\n",
        "   * @throws ApiError, whose `data` for 404 is `Missing`.\n",
        "  /** @deprecated Use new. */\n  old?: string | undefined;\n",
    ):
        assert text in source["services.ts"]
