"""Each documented form of call. It is type-checked, never run."""

from pathlib import Path
from typing import Protocol, assert_type

from evolve_client import (
    Check,
    CheckDefaults,
    JobShares,
    Page,
    SandboxFrame,
    TaskCheck,
    TaskCheckTranscript,
)
from evolve_client.client import AsyncClient, Client, Response, checks
from evolve_client.services import CheckList, ChecksClient, RunFilesystem


async def documented(client: ChecksClient, id: str, to: str | None) -> None:
    assert_type(await client.create("./tasks", n_tasks=2), Check)
    await client.create(
        Path(), on_upload_progress=lambda sent, total: print(sent / total)
    )
    await client.create(
        dataset="tasks@1.0", sandbox_provider="e2b", include_task_names=["a*"]
    )
    assert_type((await client.get(check_id=id))["results"], list[TaskCheck])
    assert_type(client.list(), CheckList)
    assert_type(
        await client.list(dataset="tasks@1.0", status=["completed"]), Page[Check]
    )
    async for check in client.list(scope="org", limit=10, cursor=None):
        assert_type(check, Check)
    assert_type(await client.defaults(), CheckDefaults)
    assert_type(await client.watch(id, on_progress=lambda c: print(c["status"])), Check)
    await client.watch(id, poll_interval_s=0.5, timeout_s=None)
    assert_type(await client.task(id), TaskCheck)
    assert_type(await client.transcript(id, since=0), TaskCheckTranscript)
    assert_type(await client.artifact(id, "trace-stderr"), str | None)
    assert_type(await client.artifact(id, "agent-home"), dict[str, str] | None)
    assert_type(await client.download(id), bytes)
    assert_type(await client.download(id, to="./results"), str)
    assert_type(await client.download(id, to=to), bytes | str)
    assert_type(client.task_filesystem(id, id), RunFilesystem)
    assert_type(await client.task_filesystem(id, id).read("a", suffix=9), bytes)
    assert_type(await client.share(id, link=True), JobShares)
    assert_type(await client.unshare(id, emails=["a@example.com"]), JobShares)
    assert_type(await client.shares(id), JobShares)


async def made() -> None:
    async with checks(api_key=None, base_url=None) as client:
        await documented(client, "", None)


class Vendor(Protocol):
    async def download(self, id: str, *, to: str | None = None) -> bytes | str: ...


def as_the_vendor_documents_it(client: ChecksClient) -> list[Vendor]:
    return [client, checks()]


def blocking(id: str) -> None:
    with Client(auth={"api_key": lambda: "key"}) as api:
        assert_type(api.with_options(timeout_s=5).checks.get(id), Check)
        assert_type(api.with_response.checks.get(id), Response[Check])
        assert_type(api.with_response.checks.list(limit=1), Response[Page[Check]])
        assert_type(list(api.checks.list()), list[Check])
        assert_type(next(api.checks.task_filesystem(id, id).events()), SandboxFrame)
        api.with_response.checks.get(1)  # type: ignore[arg-type]


async def asynchronous(id: str) -> None:
    async with AsyncClient() as api:
        await documented(api.checks, id, None)
        assert_type(await api.with_response.checks.get(id), Response[Check])
        assert_type(await api.with_response.checks.list(), Response[Page[Check]])
        async for frame in api.checks.task_filesystem(id, id).events():
            assert_type(frame, SandboxFrame)


async def mistaken(client: ChecksClient) -> None:
    """Strict checking reports an `ignore` that is not needed."""
    await client.get(1)  # type: ignore[arg-type]
    await client.list(status=["done"])  # type: ignore[list-item]
    await client.artifact("", "home")  # type: ignore[call-overload]
    await client.download("", stream=True)  # type: ignore[call-overload]
