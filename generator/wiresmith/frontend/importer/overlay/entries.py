"""What the entries for types and for services have in common."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from .... import ir
from ....support.diagnostics import quote, suggest
from ....support.documents import Node
from ...native.form import Form

Described = TypeVar("Described", bound=ir.Declared)


def described(form: Form, thing: Described, entry: Node) -> Described:
    """With the doc, deprecation and former name that the entry states."""
    stated: dict[str, Any] = {
        k: v for k, v in form.notes(entry).items() if entry.get(k)
    }
    return replace(thing, **stated)


def report_gone(form: Form, what: str, entry: Node, known: Iterable[str]) -> None:
    name = str(entry.key)
    hint = suggest(name, known) or "remove this entry if it has gone"
    form.report(f"the source has no {what} {quote(name)}", entry.at_key(), hint)
