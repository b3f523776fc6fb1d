"""Accepted breaks: a checked-in file of keys, each with its reason."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ....frontend.native.form import Form
from ....support import documents
from ....support.diagnostics import (
    Diagnostic,
    Position,
    SchemaError,
    fault,
    quote,
    suggest,
)
from ..changes import Change

FORMAT_VERSION = 1
DEFAULT_FILE = "wiresmith-waivers.yaml"

_MARK = "wiresmith_waivers"

Waivers = Mapping[str, documents.Node]
"""Each key's reason, which knows where it stands."""


def read_waivers(path: Path) -> Waivers:
    """Raises SchemaError."""
    root = documents.read(path)
    if not (version := root.get(_MARK)):
        hint = f"start it with `{_MARK}: {FORMAT_VERSION}`"
        raise fault("this is no file of waivers", root, hint)
    if version.value != FORMAT_VERSION or isinstance(version.value, bool):
        message = (
            f"expected the number {FORMAT_VERSION}, the only version that is known"
        )
        raise fault(message, version)
    form = Form()
    form.allow(root, (_MARK, "waivers"))
    faults = [*root.document.faults, *form.diagnostics]
    listed = root.get("waivers")
    if listed and not isinstance(listed.value, dict | None):
        raise fault("`waivers` must map each change's key to a reason", listed)
    waivers = dict(listed.items()) if listed and listed.value else {}
    for key, reason in waivers.items():
        if not (isinstance(reason.value, str) and reason.value.strip()):
            message = f"the waiver {quote(key)} needs a reason, as text"
            faults.append(Diagnostic(message, reason.at_key()))
    if faults:
        raise SchemaError(faults)
    return waivers


def keyed_by_schema(
    changes: Iterable[Change], schema: str, waivers: Waivers, *, is_needed: bool
) -> Iterator[Change]:
    """Ends each key in the schema's name, which `is_needed` in a review of several.

    A review of one does so only where a waiver has that ending, so that it serves both.
    """
    for change in changes:
        key = f"{change.key}:{schema}"
        yield replace(change, key=key) if is_needed or key in waivers else change


def waive(changes: Iterable[Change], waivers: Waivers) -> list[Change]:
    return [
        (
            replace(change, waived=" ".join(waivers[change.key].value.split()))
            if change.key in waivers
            else change
        )
        for change in changes
    ]


def unused(changes: Iterable[Change], waivers: Waivers) -> list[Diagnostic]:
    """Only warnings, or every review after a merge would fail."""
    keys = {change.key for change in changes}
    open_keys = sorted(keys - waivers.keys())
    return [
        Diagnostic(*_complaint(key, open_keys, waivers[key]), severity="warning")
        for key in waivers
        if key not in keys
    ]


def _complaint(
    key: str, open_keys: list[str], reason: documents.Node
) -> tuple[str, Position, str]:
    if exact := [quote(each) for each in open_keys if each.startswith(f"{key}:")]:
        message = (
            f"the waiver {quote(key)} is too broad, as it would fit later changes too"
        )
        return f"{message}: write {' or '.join(exact)}", reason.at_key(), ""
    hint = suggest(key, open_keys) or "remove it"
    return f"the waiver {quote(key)} matches no change", reason.at_key(), hint
