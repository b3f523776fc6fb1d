"""The patterns that a method can follow in place of a plain call."""

import math
from collections.abc import Callable, Mapping
from typing import Any, get_args

from ... import ir
from ...ir.patterns import (
    Bind,
    Download,
    Pages,
    Pattern,
    Poll,
    Source,
    SourceKind,
    Upload,
)
from ...support.documents import Node
from .attributes import attributes
from .form import Form, one_or_more


def _needed(form: Form, node: Node, *keys: str) -> list[str]:
    entries = [form.need(node, key) for key in keys]
    for entry in entries:
        if entry and entry.value == "":
            form.expected("text that is not empty", entry)
    return list(map(form.text, entries))


def _pages(form: Form, node: Node) -> Pages:
    keys = ("items", "next", "cursor", "offset", "page", "next_url", "more", "total")
    form.allow(node, (*keys, "link", "handle"))
    given = [key for key in keys if node.get(key)]
    if "next" in given or "cursor" in given:
        given = list(dict.fromkeys([*given, "next", "cursor"]))
    pages = Pages(
        handle=form.text(node.get("handle")) or None,
        link=form.flag(node.get("link")),
        **dict(zip(given, _needed(form, node, *given))),
    )
    if len(pages.kinds) > 1 or not (pages.kinds or "cursor" in given):
        ways = "`next` with `cursor`, `offset`, `page`, `next_url` or `link: true`"
        form.expected(f"one way to the next page: {ways}", node)
    return pages


def _poll(form: Form, node: Node) -> Poll:
    form.allow(node, ("until", "progress", "interval", "max_interval"))
    until = form.need(node, "until")
    entries = list(form.entries(until))
    if until and (len(entries) != 1 or until.get("")):
        form.expected("one key and its final values, such as {status: [done]}", until)
    key, final = entries[0] if entries else ("", None)
    return Poll(
        key,
        tuple(ir.Value(value.value) for value in one_or_more(final)),
        tuple(map(form.text, one_or_more(node.get("progress")))),
        **{
            name: _seconds(form, entry)
            for name in ("interval", "max_interval")
            if (entry := node.get(name))
        },
    )


def _seconds(form: Form, node: Node) -> float:
    if type(node.value) in (int, float) and 0 < node.value < 1e9:
        return float(node.value)
    form.expected("a number of seconds above 0", node)
    return math.nan


def _upload(form: Form, node: Node) -> Upload:
    form.allow(node, ("sources", "body_part", "skip"))
    sources = form.entries(form.need(node, "sources"))
    return Upload(
        tuple(_source(form, name, entry) for name, entry in sources),
        form.text(node.get("body_part")) or "body",
        tuple(map(form.text, form.items(node.get("skip")))),
    )


def _source(form: Form, name: str, node: Node) -> Source:
    written: Node | None = node
    if type(node.value) is dict:
        form.allow(node, ("kind", "part"))
        written = form.need(node, "kind")
    kind: Any = form.choice(written, get_args(SourceKind), "text")
    return Source(name, kind, form.text(node.get("part")) or name)


def _download(form: Form, node: Node) -> Download:
    form.allow(node, ("filename", "sha256_header", "ranges"))
    return Download(
        form.text(node.get("filename")) or "download",
        form.text(node.get("sha256_header")) or None,
        form.flag(node.get("ranges")),
    )


def _bind(form: Form, node: Node) -> Bind:
    form.allow(node, ("service", "path"))
    return Bind(*_needed(form, node, "service", "path"))


PATTERNS: Mapping[str, Callable[[Form, Node], Pattern]] = {
    "pages": _pages,
    "poll": _poll,
    "upload": _upload,
    "download": _download,
    "bind": _bind,
}


def write_pattern(pattern: Pattern) -> dict[str, Any]:
    if isinstance(pattern, Poll):
        until = {pattern.key: [value.data for value in pattern.final]}
        return {"until": until} | attributes(pattern, "key", "final")
    if isinstance(pattern, Upload):
        sources = {
            source.name: attributes(source, "name") for source in pattern.sources
        }
        return {"sources": sources} | attributes(pattern, "sources")
    return attributes(pattern)
