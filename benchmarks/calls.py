"""Calls over loopback, beside bare httpx and openapi-python-client; and large transfers.

The server is a process of its own (`python -m benchmarks.calls`), so that only the
client's time and memory are counted.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path

import httpx

import wiresmith

from .measuring import BIN, ROOT, Row, process, race

PEER = "openapi-python-client"
BARE = "httpx and json.loads"
GIGABYTE = 2**30
IN_A_ROW = 20

SCHEMA = """
wiresmith: 1
name: shop
security: {token: bearer}
services:
  connection: {security: token}
  Orders:
    methods:
      get:
        route: GET /orders/{id}
        query: {"currency?": string}
        answers: {200: Order}
      save: {route: "PUT /orders/{id}", body: Order, answers: {200: Order}}
  Files:
    methods:
      upload:
        route: POST /files
        body: {type: Scan, media: multipart/form-data}
      download: {route: GET /files, download: {}}
      follow:
        route: GET /lines
        returns: {type: Line, media: application/jsonl, stream: true}
types:
  Scan: {fields: {file: 'string(format="binary")'}}
  Line: {fields: {sku: string, quantity: integer(minimum=1), price: number}}
  Order:
    fields:
      id: string
      status: Literal["open", "paid"]
      note: string | null
      lines: list[Line]
"""
LINES = [{"sku": f"sku-{n}", "quantity": n, "price": n / 4} for n in range(1, 11)]
ORDER = {"id": "o-1", "status": "open", "note": None, "lines": LINES}
TRANSFERS = {
    "upload": "api.files.upload(models.Scan(file=Path('large')))",
    "download": "api.files.download(to='saved')",
    "stream": "sum(1 for _ in api.files.follow())",
}


def calls(scratch: Path) -> Iterator[Row]:
    _generate(scratch)
    shop, clients = import_module("timed_shop"), import_module("timed_shop.client")
    order, headers = shop.Order.from_dict(ORDER), {"authorization": "Bearer key"}
    with (
        _server() as url,
        clients.Client(base_url=url, api_key="key") as api,
        httpx.Client(base_url=url, headers=headers) as bare,
    ):
        get: dict[str, Callable[[], object]] = {
            BARE: lambda: json.loads(
                bare.get("/orders/o-1", params={"currency": "eur"}).content
            )
        }
        put: dict[str, Callable[[], object]] = {
            BARE: lambda: json.loads(bare.put("/orders/o-1", json=ORDER).content)
        }
        if peer := _peer_calls(scratch, url):
            get[PEER], put[PEER] = peer
        yield from _rows("GET", lambda: api.orders.get("o-1", currency="eur"), get)
        yield from _rows("PUT", lambda: api.orders.save("o-1", order), put)
        yield from _asynchronous(url)


def transfers(scratch: Path) -> Iterator[Row]:
    _generate(scratch)
    with (scratch / "large").open("wb") as file:
        file.truncate(GIGABYTE)
    with _server() as url:
        start = f"""from pathlib import Path
from timed_shop import models
from timed_shop.client import Client
api = Client(base_url="{url}")
"""
        for name, code in TRANSFERS.items():
            usage = process([sys.executable, "-c", start + code], 1, cwd=scratch)
            yield Row(f"client: {name} 1 GB, memory", usage.megabytes, "MB")
    shutil.rmtree(scratch / "saved")


def _rows(
    verb: str, ours: Callable[[], object], peers: dict[str, Callable[[], object]]
) -> Iterator[Row]:
    own, *others = race(ours, *peers.values())
    for peer, theirs in zip(peers, others):
        yield Row(f"client: {verb} over loopback", own, "µs", peer, theirs)


def _asynchronous(url: str) -> Iterator[Row]:
    api = import_module("timed_shop.client").AsyncClient(base_url=url, api_key="key")
    bare = httpx.AsyncClient(base_url=url, headers={"authorization": "Bearer key"})

    async def ours() -> None:
        for _ in range(IN_A_ROW):
            await api.orders.get("o-1")

    async def theirs() -> None:
        for _ in range(IN_A_ROW):
            json.loads((await bare.get("/orders/o-1")).content)

    with asyncio.Runner() as runner:
        own, other = race(lambda: runner.run(ours()), lambda: runner.run(theirs()))
        runner.run(bare.aclose())
    yield Row("client: async GET", own / IN_A_ROW, "µs", BARE, other / IN_A_ROW)


def _generate(scratch: Path) -> None:
    (scratch / "shop.yaml").write_text(SCHEMA)
    schema = wiresmith.load(scratch / "shop.yaml")
    wiresmith.generate(schema, scratch / "timed_shop")
    # The peer reads no OpenAPI 3.2, which a stream's description needs.
    orders = replace(schema, services={"Orders": schema.services["Orders"]})
    wiresmith.generate(orders, scratch / "shop_openapi", "openapi")
    sys.path.append(str(scratch))


def _peer_calls(
    scratch: Path, url: str
) -> tuple[Callable[[], object], Callable[[], object]] | None:
    """Its GET and its PUT, if it is installed."""
    if not (program := shutil.which(PEER, path=BIN) or shutil.which(PEER)):
        return None
    source, out = scratch / "shop_openapi/openapi.yaml", scratch / "peer_shop"
    (config := scratch / "peer.yaml").write_text("post_hooks: []")  # No formatter.
    paths = f"--path={source}", f"--output-path={out}", f"--config={config}"
    subprocess.check_output([program, "generate", *paths, "--meta=none"])
    client = import_module("peer_shop").AuthenticatedClient(url, token="key")
    order = import_module("peer_shop.models").Order.from_dict(ORDER)
    get, save = (
        import_module(f"peer_shop.api.orders.{file.stem}").sync
        for file in sorted((out / "api/orders").glob("[!_]*.py"))
    )
    return (
        lambda: get("o-1", client=client, currency="eur"),
        lambda: save("o-1", client=client, body=order),
    )


@contextmanager
def _server() -> Iterator[str]:
    command = [sys.executable, "-m", "benchmarks.calls"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as server:
        try:
            assert server.stdout
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.terminate()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def respond(self) -> None:
        left = int(self.headers.get("content-length", 0))
        while left:
            left -= len(self.rfile.read(min(left, 2**20)))
        content, count = json.dumps(ORDER).encode(), 1
        if self.command == "GET" and self.path in ("/files", "/lines"):
            line = json.dumps(LINES[0] | {"sku": "x" * 4000}).encode()
            content = (line.ljust(4095) + b"\n") * 256
            count = GIGABYTE // len(content)
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content) * count))
        self.end_headers()
        for _ in range(count):
            self.wfile.write(content)

    do_GET = do_POST = do_PUT = respond

    def log_message(self, format: str, *args: object) -> None:
        pass


if __name__ == "__main__":
    listener = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    print(listener.server_port, flush=True)
    listener.serve_forever()
