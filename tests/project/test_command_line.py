import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from support.projects import SHOP, edit, run, write
from wiresmith import cli
from wiresmith.cli.parser import build_parser

COMMAND = [sys.executable, "-m", "wiresmith"]
NAMES = [name.rstrip("_") for name in cli.COMMANDS]


@pytest.fixture(autouse=True)
def project(in_scratch_folder):
    write({"shop.yaml": SHOP})


def start(arguments, **options):
    options = {"stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen([*COMMAND, *arguments.split()], **options)


def test_the_version():
    assert run("--version").out == f"wiresmith {version('wiresmith')}\n"


@pytest.mark.parametrize("name", ["", *NAMES, "vendor add", "vendor update"])
def test_each_help_has_examples_that_the_parser_accepts(name):
    examples = run(f"{name} --help").out.partition("examples:\n")[2].splitlines()
    commands = [line for line in examples if line.startswith("  wiresmith ")]
    assert commands
    for line in commands:
        words = shlex.split(re.split(" [<>|#] ", line)[0])
        build_parser(cli.COMMANDS).parse_args(words[1:])


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    imported = subprocess.run(
        command, capture_output=True, text=True, check=True
    ).stderr
    assert not {"yaml", "jinja2", "black", "httpx", "wiresmith.ir"} & set(
        imported.split()
    )


def test_a_misspelt_command_gets_a_suggestion():
    status, _, err = run("genrate")
    assert status == 2 and 'did you mean "generate"?' in err


@pytest.mark.parametrize("arguments", [[""], ["shop.yaml", "--out", ""]])
def test_an_empty_argument_is_not_the_current_folder(arguments, capsys):
    with pytest.raises(SystemExit):
        cli.main(["generate", *arguments])
    assert "cannot be empty" in capsys.readouterr().err


def test_each_target_has_a_default_folder_of_its_own():
    Path("shop.yaml").write_text(SHOP)
    run("generate shop.yaml")
    run("generate shop.yaml --target typescript")
    assert (
        Path("shop/models.py").exists() and Path("shop_typescript/models.ts").exists()
    )


def test_bash_completes_a_command():
    script = run("completion bash").out
    script += "\nCOMP_WORDS=(wiresmith vendor up) COMP_CWORD=2; _shtab_wiresmith"
    command = ["bash", "-c", script + "; echo $COMPREPLY"]
    assert subprocess.check_output(command, text=True) == "update\n"


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour(no_color, is_coloured):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    start("generate nothing.yaml", stderr=terminal, env=environment).wait()
    assert (b"\x1b[31merror:" in os.read(screen, 1000)) == is_coloured
    os.close(screen)
    os.close(terminal)


def test_a_pipe_gets_plain_utf8_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    _, err = start("generate größe.yaml", env=environment, text=False).communicate()
    assert err.decode().startswith("error: cannot read größe.yaml")


def test_a_closed_pipe_ends_the_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    process = start("generate shop.yaml --check", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


def test_trouble_with_the_disk_is_no_traceback():
    status, _, err = run("generate shop.yaml --out shop.yaml/inner")
    assert (status, err) == (2, "error: shop.yaml/inner: Not a directory\n")


def test_watch_follows_saves_outlives_a_fault_and_stops_quietly():
    write({"api/order.json": '{"properties": {"a": {"$ref": "parts/line.json"}}}'})
    write({"api/parts/line.json": '{"properties": {"sku": {"type": "string"}}}'})
    process = start(
        "generate api/order.json --out out --watch",
        preexec_fn=lambda: (
            signal.signal(signal.SIGINT, signal.SIG_DFL),
            signal.alarm(60),
        ),
    )

    def models_once(said):
        assert any(said in line for line in process.stderr)
        return Path("out/models.py").read_text()

    with process:
        try:
            first = models_once("out: wrote")
            edit("api/parts/line.json", '"string"', '"strin"')
            assert models_once("the output stays as it was") == first
            edit("api/parts/line.json", '"strin"', '"integer"')
            assert "sku: int" in models_once("out: wrote")
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
