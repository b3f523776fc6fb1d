"""The likely cause of a syntax error, where the parser's own message hides it."""

import re

from .node import Text

_HINTS = {
    r"^ *```": "remove the Markdown fence",
    r"\xa0": "a no-break space stands here or just above; use a plain one",
    r"[“”‘’]": "use straight quotes",
    r"^(<{7}|={7}|>{7})": "resolve the merge conflict",
}
_YAML_HINTS = {
    r"^ *\t": "indent with spaces",
    r"[\[{][^\]}'\"\n]*\w\[": "in {braces} or [brackets], quote a value that holds a [",
    r": (['\"])[^'\"\n]*\1 *[^\s#,\]}]": "quote the whole value if it starts with a quote",
    r": [^'\"{\[\n]*: ": "quote a value that holds a colon and a space",
}
_JSON_HINTS = {
    r"(^|\s)(//|/\*|#)": "JSON has no comments",
    r",\s*[\]}]": "JSON allows no comma after the last item",
    r"'": "JSON strings take double quotes",
}


def likely_cause(text: Text, offset: int, is_json: bool = False) -> str:
    """Judged by the line of the error and the one before it."""
    line = text.location(offset).line
    start = max(text.line_starts[max(line - 2, 0)], offset - 200)
    nearby = text.content[start : min(text.line_starts[line], offset + 200)]
    hints = _HINTS | (_JSON_HINTS if is_json else _YAML_HINTS)
    found = (hint for sign, hint in hints.items() if re.search(f"(?m){sign}", nearby))
    return next(found, "")
