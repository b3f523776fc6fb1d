"""Compiling generated TypeScript, running it, and holding it to the generated Python."""

import json
import subprocess
from pathlib import Path

import support
from wiresmith import backends, ir

STRICTEST = support.ROOT / "templates/typescript/tsconfig.json"
JUDGE = Path(__file__).with_name("judge.js")


def tool(name, *arguments, stdin=None):
    command = [support.node_tool(name), *arguments]
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[:5000]
    return done.stdout


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def build(folder, schemas, files=None, lib=("es2020",)):
    """Generate each schema under its key, and compile all with the strictest flags."""
    for name, schema in schemas.items():
        write(folder / name, backends.render(schema, "typescript"))
    options = {"noEmit": False, "lib": lib}
    config = {
        "extends": str(STRICTEST),
        "compilerOptions": options,
        "include": ["**/*"],
    }
    settings = {
        "package.json": '{"type": "module"}',
        "tsconfig.json": json.dumps(config),
    }
    write(folder, settings | (files or {}))
    tool("tsc", "-p", folder)


def disagreements(folder, schemas, rows):
    """Where the languages differ. A row is a schema's key, a type's name and a value."""
    answers = json.loads(tool("node", JUDGE, folder, stdin=json.dumps(rows)))
    packages = {name: support.package(schema) for name, schema in schemas.items()}
    return [
        (row, mode, {"python": expected, "typescript": answer[mode]})
        for row, answer in zip(rows, answers, strict=True)
        for mode, expected in _python_says(packages[row[0]], *row[1:]).items()
        if _comparable(answer[mode]) != _comparable(expected)
        # A JavaScript number cannot hold such an integer; runtime.test.js has those cases.
        and "is beyond 2^53" not in json.dumps(answer)
    ]


def _python_says(package, type_, value):
    codec = support.codec(package, type_)

    def parse(**options):
        try:
            return {"value": codec.to_dict(codec.from_dict(value, **options))}
        except package.ValidationError as error:
            return error.problems

    parsed = parse()
    return {
        "parse": parsed,
        "parse leniently": parse(lenient=True),
        "is": _comparable(parsed) == _comparable({"value": value}),
        "validate": codec.validate(value),
        "validate leniently": codec.validate(value, lenient=True),
        "validate undeclared": codec.validate(value, undeclared=True),
    }


def _comparable(outcome):
    """The order of problems is free, and so is the way that a message spells a value."""
    if not isinstance(outcome, list):
        return ir.Value(json.loads(json.dumps(outcome), parse_int=float))
    return sorted(
        (pointer, message if message.startswith("breaks") else message.split()[0])
        for pointer, message in outcome
        for message in ["is not" if message.startswith('"') else message]
    )
