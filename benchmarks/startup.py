"""How long a program takes to start when it uses one type of GitHub's description."""

import json
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import wiresmith

from .measuring import Row, process
from .workloads import Workload, generate, load

_DECODE = {
    "python": "from github_python import Issue; Issue.from_json({issue})",
    "pydantic": "from github_pydantic import Issue; Issue.model_validate_json({issue})",
}
_CALL = """
from github_python.client import Client
Client(base_url={url!r}).issues.get("octocat", "hello", 1).title
"""
_PEERS_CALL = """
from githubkit import GitHub
api = GitHub(base_url={url!r}, http_cache=False)
api.rest.issues.get("octocat", "hello", 1).parsed_data.title
"""


def startup(github: Workload, scratch: Path) -> Iterator[Row]:
    schema, first, later = load(github), {}, {}
    issue = json.dumps(wiresmith.example(schema, "Issue")).encode()
    for target, program in _DECODE.items():
        package = scratch / f"github_{target}"
        generate(schema, package, target)
        command = [sys.executable, "-c", program.format(issue=issue)]
        forget = partial(_remove_bytecode, package)
        first[target] = process(command, 2, forget, cwd=scratch)
        later[target] = process(command, cwd=scratch)
    for start, usages in (("first start", first), ("later starts", later)):
        ours, theirs = usages.values()
        what = f"github: import and decode an Issue, {start}"
        yield Row(what, ours.seconds, "s", "pydantic", theirs.seconds)
        yield Row(f"{what}, memory", ours.megabytes, "MB", "pydantic", theirs.megabytes)
    yield _one_call(issue, scratch)
    files = (scratch / "github_python").rglob("*.py")
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    yield Row("github: generated Python", lines, "lines")


def _one_call(issue: bytes, scratch: Path) -> Row:
    """Beside githubkit, if that is installed (version 0.16 needs `hishel<2`)."""
    what = "github: import and make one call, later starts"
    with _serving(issue) as url:

        def seconds(program: str) -> float:
            command = [sys.executable, "-c", program.format(url=url)]
            return process(command, 4, cwd=scratch).seconds

        if find_spec("githubkit"):
            return Row(what, seconds(_CALL), "s", "githubkit", seconds(_PEERS_CALL))
        return Row(what, seconds(_CALL), "s")


def _remove_bytecode(package: Path) -> None:
    for folder in list(package.rglob("__pycache__")):
        shutil.rmtree(folder)


@contextmanager
def _serving(body: bytes) -> Iterator[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
