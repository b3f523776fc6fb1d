"""Whole processes: generation beside datamodel-code-generator, and the other commands."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from wiresmith.support import documents

from .measuring import BIN, ROOT, Row, process
from .workloads import Workload, page_of_trials

WIRESMITH = BIN / "wiresmith"
PEER = "datamodel-code-generator"
SMALL_BYTES = 500_000


def generation(workload: Workload, scratch: Path) -> Iterator[Row]:
    source, out = Path(workload.source), scratch / "timed"
    is_small = source.stat().st_size < SMALL_BYTES
    rounds, clear = 2, partial(shutil.rmtree, out, True)
    kind = "openapi" if documents.read(source).get("openapi") else "jsonschema"
    ours = process([WIRESMITH, "generate", source, "--out", out], rounds, clear)
    options = "--input-file-type", kind, "--formatters", "builtin"
    peer: list[str | Path] = [
        BIN / "datamodel-codegen",
        "--input",
        source,
        *options,
        "--output",
    ]
    try:
        theirs = process([*peer, out / "models.py"], rounds, clear)
    except RuntimeError:  # Dotted names make it want a package.
        theirs = process([*peer, out / "package"], rounds, clear)
    what = f"{workload.name}: generate"
    yield Row(what, ours.seconds, "s", PEER, theirs.seconds)
    if not is_small:
        yield Row(f"{what}, memory", ours.megabytes, "MB", PEER, theirs.megabytes)
        # By default the peer skips operations, whose types wiresmith generates.
        scopes = "--openapi-scopes", "schemas", "paths", "parameters"
        whole = (
            process([*peer, out / "package", *scopes], 1, clear)
            if kind == "openapi"
            else None
        )
        if whole:
            yield Row(what, ours.seconds, "s", f"{PEER}, with paths", whole.seconds)


def schema_commands(name: str, source: str | Path, scratch: Path) -> Iterator[Row]:
    out = scratch / "timed"
    commands: dict[str, list[str | Path]] = {
        "generate": ["generate", source, "--out", out],
        "generate TypeScript": [
            "generate",
            source,
            "--target",
            "typescript",
            "--out",
            out,
        ],
        "lint": ["lint", source],
        "diff": ["diff", source, source],
        "vendor add": ["vendor", "add", source, out],
    }
    if isinstance(source, Path):
        commands["import"] = ["import", source, "--out", out / "schema.yaml"]
    seconds = {}
    for what, command in commands.items():
        clear = partial(shutil.rmtree, out, True)
        statuses = ("0", "1") if what == "lint" else ("0",)  # Findings are no failure.
        usage = process([WIRESMITH, *command], 2, clear, statuses=statuses)
        seconds[what] = usage.seconds
        yield Row(f"{name}: {what}", usage.seconds, "s")
        if what == "vendor add":
            usage = process([WIRESMITH, "vendor", "check", out], 2)
            what = f"{name}: vendor check"
            yield Row(what, usage.seconds, "s", "generate", seconds["generate"])


def other_commands(scratch: Path) -> Iterator[Row]:
    yield Row("--help", process([WIRESMITH, "--help"]).seconds, "s")
    lines = scratch / "trials.jsonl"
    lines.write_text("\n".join(map(json.dumps, page_of_trials(10_000)["items"])))
    usage = process([WIRESMITH, "validate", "builtin:evolve", "Trial", lines])
    yield Row("Evolve: validate 10,000 trials", usage.seconds, "s")
    yield Row("Evolve: --watch, from save to output", _watch(scratch), "s")


def _watch(scratch: Path) -> float:
    source = Path(shutil.copytree(ROOT / "schema/evolve", scratch / "watched"))
    models = scratch / "watched_out/models.py"

    def wait_for(text: str) -> float:
        start = time.perf_counter()
        while not (models.exists() and text in models.read_text(encoding="utf-8")):
            if time.perf_counter() - start > 30:
                raise TimeoutError("--watch did not regenerate")
            time.sleep(0.005)
        return time.perf_counter() - start

    command: list[str | Path] = [WIRESMITH, "generate", source, "--watch"]
    with subprocess.Popen(
        [*command, "--out", models.parent], stderr=subprocess.DEVNULL
    ) as watcher:
        try:
            wait_for("class")
            time.sleep(1)
            (source / "added.yaml").write_text("types: {AddedLater: string}")
            return wait_for("AddedLater")
        finally:
            watcher.terminate()
