"""One way to call both generated clients, so that a scenario is written once.

A call is spelled as in Python, and gives JSON values or bytes. `body` is a last positional
argument in TypeScript, and any other keyword is a key of its options.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import nullcontext
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

import support
from wiresmith.support import names

KEY = "sk-very/secret-key"
SETTINGS = ("api_key", "base_url", "max_retries", "max_response_bytes")
OWN_OPTIONS = ("include_files", "exclude_files", "last_event_id")
CALLBACKS = ("on_progress", "on_upload_progress")


class Failed(Exception):
    def __init__(self, kind, shown, **parts):
        super().__init__(shown)
        self.kind, self.shown = kind, shown
        vars(self).update(parts)


@dataclass
class Driver:
    package: str
    factory: str
    settings: dict
    hurry: bool = True
    """Whether waits are only recorded."""
    waits: list = field(default_factory=list)
    progress: list = field(default_factory=list)
    bound: tuple = ()
    """A method and its arguments, which give the client to call."""

    def __call__(self, method, *arguments, **options):
        return self.run(method, list(arguments), options, False)

    def every(self, method, *arguments, **options):
        return self.run(method, list(arguments), options, True)

    def failure(self, method, *arguments, **options):
        with pytest.raises(Failed) as raised:
            self(method, *arguments, **options)
        return raised.value


class Python(Driver):
    def run(self, method, arguments, options, iterate):
        package = sys.modules[self.package]
        options |= {name: self._note for name in CALLBACKS if name in options}
        sleep = self._wait if self.hurry else asyncio.sleep
        try:
            with mock.patch("asyncio.sleep", sleep), self._without_pauses():
                result = asyncio.run(self._call(method, arguments, options, iterate))
        except import_module(f"{self.package}.services").ApiError as error:
            raise Failed("ApiError", f"{error} {error!r} {vars(error)}", **vars(error))
        except package.ValidationError as error:
            pointers = [problem.pointer for problem in error.problems]
            raise Failed("ValidationError", str(error), pointers=pointers)
        except ValueError as error:
            raise Failed("usage", str(error))
        return result if isinstance(result, bytes) else package._runtime.encode(result)

    def _without_pauses(self):
        return nullcontext()

    def describe(self):
        client = self._client()
        return f"{client!r} {vars(client)}"

    def _client(self):
        module = import_module(f"{self.package}.client")
        return getattr(module, self.factory)(**self.settings)

    async def _call(self, method, arguments, options, iterate):
        client = self._client()
        if self.bound:
            client = getattr(client, self.bound[0])(*self.bound[1:])
        pending = getattr(client, method)(*arguments, **options)
        return [item async for item in pending] if iterate else await pending

    def _note(self, *values):
        self.progress.append(list(values))

    async def _wait(self, seconds, real=asyncio.sleep):
        self.waits += [seconds] if seconds else []
        await real(0)


class BlockingPython(Python):
    def _client(self):
        client = import_module(f"{self.package}.client").Client(**self.settings)
        return getattr(client, self.factory)

    async def _call(self, method, arguments, options, iterate):
        client = self._client()
        if self.bound:
            client = getattr(client, self.bound[0])(*self.bound[1:])
        result = getattr(client, method)(*arguments, **options)
        if iterate:
            return list(result)
        return result.page() if hasattr(result, "page") else result

    def _without_pauses(self):
        pause = self.waits.append if self.hurry else time.sleep
        clock = SimpleNamespace(sleep=lambda seconds: seconds and pause(seconds))
        return mock.patch(f"{self.package}.client._network.time", clock)


class TypeScript(Driver):
    node = None

    def run(self, method, arguments, options, iterate):
        if method in ("create", "attach"):
            given = options.keys() & {"directory", "dataset", "file"}
            options["source"] = {name: options.pop(name) for name in given}
        if "body" in options:
            arguments.append(options.pop("body"))
        return self._ask(
            method=names.camel_case(method),
            arguments=arguments,
            options=_spelled(options),
            iterate=iterate,
        )

    def describe(self):
        return self._ask()

    def _ask(self, **call):
        request = {
            "package": self.package,
            "factory": self.factory,
            "settings": _spelled(self.settings),
            "bound": self.bound and [names.camel_case(self.bound[0]), *self.bound[1:]],
            "hurry": self.hurry,
            "env": {k: v for k, v in os.environ.items() if k.startswith("EVOLVE_")},
            **call,
        }
        print(json.dumps(request, default=_as_json), file=self.node.stdin, flush=True)
        answer = json.loads(self.node.stdout.readline())
        self.waits += [ms / 1000 for ms in answer["waits"] if ms]
        self.progress += answer["progress"]
        if "error" in answer:
            raise Failed(**answer["error"])
        return bytes.fromhex(answer["hex"]) if "hex" in answer else answer.get("result")


def start_node(folder):
    command = [support.node_tool("node"), Path(__file__).with_name("driver.js"), folder]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )


def _spelled(options):
    spelled = {}
    for name, value in options.items():
        if name in ("poll_interval_s", "timeout_s"):
            name, value = f"{name[:-2]}_ms", value * 1000
        is_own = name.endswith("_ms") or name in (*CALLBACKS, *OWN_OPTIONS, *SETTINGS)
        spelled[names.camel_case(name) if is_own else name] = value
    return spelled


def _as_json(value):
    return {"hex": value.hex()} if isinstance(value, bytes) else str(value)
