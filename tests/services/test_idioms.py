"""Each client among its own language's event loops, promises and exceptions."""

import asyncio
import pickle
from importlib import import_module

import pytest

from services.samples import COMPLETED, QUEUED, page, refusal
from services.server import Reply
from typescript import harness


@pytest.fixture
def client(python_folder, server):
    return import_module("evolve_client.client").checks("key", server.url)


@pytest.fixture
def script(typescript_folder, server):
    """Runs JavaScript that has `checks` and a `client`, and gives what it prints."""
    index = (typescript_folder / "evolve_client/index.js").as_uri()
    start = f"""import {{ checks }} from "{index}";
        const client = checks({{ apiKey: "key", baseUrl: "{server.url}" }});"""
    return lambda code: harness.tool("node", "--input-type=module", stdin=start + code)


def test_connections_stay_open_only_inside_async_with(client, server):
    async def connections():
        server.peers.clear()
        server.will_reply(QUEUED, QUEUED)
        await client.get("a"), await client.get("b")
        return len(server.peers)

    async def main():
        async with client:
            shared = await connections()
        return shared, await connections()

    assert asyncio.run(main()) == (1, 2)


def test_a_call_outlives_the_async_with_that_it_started_in(client, server):
    server.will_reply(Reply(b"slowly", then="drip"))

    async def main():
        async with client:
            pending = asyncio.create_task(client.download("a"))
            while not server.received:
                await asyncio.sleep(0.005)
        return await pending

    assert asyncio.run(main()) == b"slowly"


def test_event_loops_share_a_client_but_no_connection(client, server):
    server.will_reply(QUEUED, QUEUED)

    async def main():
        async with client:
            await client.get("a")
            return await asyncio.to_thread(asyncio.run, client.get("b"))

    assert asyncio.run(main()) == QUEUED and len(server.peers) == 2


def test_a_python_callback_may_be_async(client, server, tmp_path):
    server.will_reply(QUEUED, COMPLETED)
    seen = []

    async def note(*values):
        seen.append(values)

    asyncio.run(client.create(tmp_path, on_upload_progress=note))
    asyncio.run(client.watch("a", on_progress=note))
    (sent, total), progress = seen
    assert sent == total and progress == (COMPLETED,)


def test_a_python_timeout_is_a_timeout_error_and_can_be_pickled(client, server):
    server.will_reply(Reply(then="hang"))
    with pytest.raises(TimeoutError) as raised:
        asyncio.run(client.watch("c1", timeout_s=0.05))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == "timeout: /api/checks/c1 had no final status after 0.05 s"


def test_a_typescript_callback_that_rejects_fails_its_call(script, server):
    server.will_reply(COMPLETED)
    code = """const onProgress = () => Promise.reject("mine");
        await client.watch("a", { onProgress }).catch(console.log);"""
    assert script(code) == "mine\n"


def test_a_list_handle_is_used_like_a_promise(script, server):
    server.will_reply(refusal(404), page())
    code = """await client.list().catch((error) => console.log(error.status));
        await client.list().finally(() => console.log("done"));"""
    assert script(code) == "404\ndone\n"


def test_javascript_s_wrong_arguments_are_refused(script, server):
    code = """try { checks("key") } catch (error) { console.log(error.message) }
        await client.download("a", { to: 5 }).catch((error) => console.log(error.name));"""
    assert script(code) == "expected { apiKey, baseUrl }\nValidationError\n"
    assert not server.received
