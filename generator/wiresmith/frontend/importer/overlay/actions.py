"""The actions of the OpenAPI Overlay Specification, versions 1.0 and 1.1."""

from collections.abc import Callable
from typing import Any

import jsonpath

from ....support.diagnostics import Diagnostic, fault
from ....support.documents import MAX_DEPTH, Node
from .patching import Draft, Key

MAX_ADDED_VALUES = 1_000_000

Path = tuple[Key, ...]


class _Queries(jsonpath.JSONPathEnvironment):
    max_recursion_depth = MAX_DEPTH + 1


def run_actions(
    root: Node, actions: list[Node], warn: Callable[[Diagnostic], None], is_strict: bool
) -> Node:
    """The edited document. From 1.1 on, which is strict, kinds of value must agree."""
    editor = _Editor(root, is_strict)
    for action in actions:
        if paths := editor.select(action["target"]):
            editor.run(action, paths)
        else:
            warn(Diagnostic("this selects nothing", action["target"], "", "warning"))
    return editor.root.as_root()


class _Editor:
    def __init__(self, root: Node, is_strict: bool) -> None:
        self.root = Draft(root)
        self.is_strict = is_strict
        self.queries = _Queries()
        self.added = 0

    def select(self, query: Node) -> list[Path]:
        """Later items and inner values come first, so that no edit moves a later one."""
        try:
            matches = self.queries.finditer(query.value, self.root.value)
            paths = list(dict.fromkeys(match.parts for match in matches))
        except jsonpath.JSONPathError as error:
            message = f"this is not JSONPath (RFC 9535): {error.message}"
            raise fault(message, query) from None
        if not all(map(self.exists, paths)):
            raise fault("this selects what is no value of the document", query)
        return sorted(paths, reverse=True)

    def exists(self, path: Path) -> bool:
        """The library has selectors of its own, for keys."""
        value = self.root.value
        for key in path:
            if type(value) is dict and key not in value:
                return False
            value = value[key]
        return True

    def run(self, action: Node, paths: list[Path]) -> None:
        if action.value.get("remove"):
            if () in paths:
                raise fault("the whole document cannot be removed", action["target"])
            for *holder, key in paths:
                self.root.enter(*holder).remove(key)
        elif addition := self.addition(action):
            count, depth = _measure(addition.value)
            self.added += count * len(paths)
            if self.added > MAX_ADDED_VALUES:
                message = f"actions add more than {MAX_ADDED_VALUES:,} values"
                raise fault(message, action["target"])
            if depth + max(map(len, paths)) > MAX_DEPTH:
                message = f"this nests deeper than {MAX_DEPTH} levels"
                raise fault(message, action["target"])
            for path in paths:
                self.update(path, addition.clone())

    def addition(self, action: Node) -> Draft | None:
        if query := action.get("copy"):
            found = self.select(query)
            if len(found) != 1:
                raise fault(f"this must select one value, not {len(found)}", query)
            return self.root.enter(*found[0]).clone()
        update = action.get("update")
        return Draft(update) if update else None

    def update(self, path: Path, addition: Draft) -> None:
        target = self.root.enter(*path)
        if type(target.value) is list and type(addition.value) is not list:
            target.append(addition)
        elif _kind(target) == _kind(addition) != "a plain value":
            self.merge(target, addition)
        elif path and _kind(target) == _kind(addition):
            self.root.enter(*path[:-1]).put(path[-1], addition)
        else:
            raise _mismatch(target, addition)

    def merge(self, target: Draft, addition: Draft) -> None:
        for key in addition.keys():  # noqa: SIM118
            part = addition.peek(key)
            if type(target.value) is list:
                target.append(part)
            elif key not in target.value:
                target.put(key, part)
            elif _kind(held := target.enter(key)) == _kind(part) != "a plain value":
                self.merge(held, part)
            elif self.is_strict and _kind(held) != _kind(part):
                raise _mismatch(held, part)
            elif part.value is not None or _kind(held) == _kind(part):
                target.put(key, part)


def _kind(draft: Draft) -> str:
    if type(draft.value) is dict:
        return "an object"
    return "an array" if type(draft.value) is list else "a plain value"


def _mismatch(target: Draft, addition: Draft) -> Exception:
    message = f"{_kind(addition)} cannot be merged into {_kind(target)}"
    hint = f"remove what is at {target.origin.locate()} first"
    return fault(message, addition.origin, hint)


def _measure(value: Any) -> tuple[int, int]:
    """How many values it holds, and on how many levels."""
    level, count, depth = [value], 0, 0
    while level:
        count, depth = count + len(level), depth + 1
        level = [
            part
            for each in level
            if type(each) in (dict, list)
            for part in (each.values() if type(each) is dict else each)
        ]
    return count, depth
