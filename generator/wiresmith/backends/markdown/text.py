"""Schema text as Markdown, where it must stay text."""

import json
import re
from typing import Any

from ... import ir
from ...support.diagnostics import printable

_MARKUP = re.compile(
    r"[\\`*\[\]<>&|~$#]"
    r"|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])"  # Inside a word, it marks nothing.
    r"|:(?=//)|(?<=www)\."  # GitHub's link to an address would swallow the next escape.
)
_LIST_START = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")
_CODE_SPAN = re.compile(r"(?<!`)`([^`\s](?:[^`]*[^`\s])?)`(?!`)")
_BREAK = re.compile(r"\n(?=[ \t]*(?:\n|[-*] |\d+\. ))")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def code(text: str) -> str:
    """Safe in a table too, where a bar ends the cell even between backticks."""
    text = printable(text)
    if "|" in text or "`" in text or text != text.strip() or not text:
        return f"<code>{escape(text)}</code>"
    return f"`{text}`"


def value(data: Any) -> str:
    return code(ir.spelling.spell_value(data))


def prose(text: str, separator: str = "\n\n") -> str:
    """Paragraphs. Of Markdown's own marks, only `code` is honoured."""
    paragraphs = []
    for paragraph in _BREAK.split(text):
        parts = _CODE_SPAN.split(" ".join(printable(paragraph).split()))
        line = "".join(code(p) if i % 2 else escape(p) for i, p in enumerate(parts))
        paragraphs.append(_LIST_START.sub(r"\1\\\2", line))
    return separator.join(filter(None, paragraphs))


def notes(thing: ir.Declared, *facts: str, separator: str = "\n\n") -> str:
    """What is said of a thing: its doc, then any facts, which are Markdown already."""
    said = [prose(thing.doc, separator), " ".join(filter(None, facts))]
    if thing.deprecated is not None:
        said.insert(0, f"**Deprecated.** {prose(thing.deprecated, ' ')}".strip())
    if thing.renamed_from:
        said.append(f"Formerly {code(thing.renamed_from)}.")
    return separator.join(filter(None, said))


def cell(thing: ir.Declared, *facts: str) -> str:
    return notes(thing, *facts, separator="<br>")


def json_lines(data: Any) -> str:
    """For a fenced block. No line of JSON can start with a backtick."""
    lines = json.dumps(data, ensure_ascii=False, indent=2).split("\n")
    return "\n".join(
        (
            "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in line)
            if not line.isprintable()
            else line
        )
        for line in lines
    )
