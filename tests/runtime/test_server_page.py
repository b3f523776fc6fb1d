"""The manual's server, with the generated client and the review against it."""

import re
import shlex
import socket
import subprocess
import sys

import pytest

from support import ROOT, wiresmith

PAGE = (ROOT / "docs/servers.md").read_text(encoding="utf-8")
GENERATE, DIFF = re.findall(r"```sh\nwiresmith (.*)\n```", PAGE)


@pytest.mark.skipif(sys.platform == "win32", reason="uvicorn takes no --fd there")
def test_the_server_keeps_its_contract(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, fd = str(listener.getsockname()[1]), listener.fileno()
        for name, text in re.findall(r"(?s)`([\w.]+)`:\n\n```\w+\n(.*?)```", PAGE):
            (tmp_path / name).write_text(text.replace("8000", port), encoding="utf-8")
        assert wiresmith(*shlex.split(GENERATE), cwd=tmp_path).returncode == 0
        serve = [sys.executable, "-m", "uvicorn", "server:app", "--fd", str(fd)]
        with subprocess.Popen(serve, cwd=tmp_path, pass_fds=[fd]) as server:
            try:
                subprocess.run([sys.executable, "cook.py"], cwd=tmp_path, check=True)
                diff = shlex.split(DIFF.replace("8000", port))
                kept = wiresmith(*diff, cwd=tmp_path)
                contract = tmp_path / "kitchen.yaml"
                text = contract.read_text().replace("minimum=0", "minimum=-1")
                contract.write_text(text)
                broken = wiresmith(*diff, cwd=tmp_path)
            finally:
                server.terminate()
    assert kept.returncode == 0, kept.stdout + kept.stderr
    assert broken.returncode == 1 and "cookMinutes" in broken.stdout
