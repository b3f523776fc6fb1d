"""Wrapping long lines as black would.

black formats a few thousand lines a second, too slow for a large schema. So templates
write one statement a line, the plain kinds of long line are wrapped here, and only the
others go to black.
"""

import re
from functools import lru_cache
from itertools import pairwise

from .text import STRING, WIDTH

_LONG_LINE_OR_DOCSTRING = re.compile(
    rf'^ *"""(?:[^"\\]|\\.|"(?!""))*"""$|^.{{{WIDTH + 1},}}$', re.MULTILINE
)
_BRACKET = re.compile(r"[()\[\]{}]")
# With strings and the insides of brackets masked: a name, perhaps with one bracket.
_PRIMARY = r"[\w.]*(?:[(\[{]#*[)\]}])?"
_ATOM = re.compile(r'[\w.]+|r?"#*"')
_ELEMENT = re.compile(rf'(?:\w+=|lambda: |"#*": |\w+: )?(?:{_PRIMARY}|r?"#*")')
_STEP = "    "


class _NotPlain(Exception):
    pass


def tidy(source: str) -> str:
    return _LONG_LINE_OR_DOCSTRING.sub(_replacement, source)


def _replacement(found: re.Match[str]) -> str:
    line = found[0]
    return line if line.lstrip().startswith(('"""', "#")) else _wrap(line)


@lru_cache(maxsize=1 << 14)
def _wrap(line: str) -> str:
    code = line.lstrip()
    indent = line[: len(line) - len(code)]
    try:
        if not line.isascii():  # black measures wide letters as two columns.
            raise _NotPlain
        if code.endswith(","):
            return _element(code[:-1], indent, ",")
        return _statement(code, indent)
    except _NotPlain:
        return _by_black(code, indent)


def _outline(code: str) -> str:
    """The code with # for all that is inside its strings and its outer brackets."""
    if '"' in code or "'" in code:
        code = STRING.sub(lambda s: f'"{"#" * (len(s[0]) - 2)}"', code)
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(code):
        if bracket[0] in "([{":
            depth += 1
            if depth == 1:
                pieces.append(code[start : bracket.end()])
                start = bracket.end()
        else:
            depth -= 1
            if depth == 0:
                pieces.append("#" * (bracket.start() - start))
                start = bracket.start()
    return "".join(pieces) + code[start:]


def _split(code: str, outline: str, before: str) -> list[str]:
    """Cut the code at each match of a pattern in its outline."""
    cuts = [0, *(m.start() for m in re.finditer(before, outline)), len(code)]
    return [code[start:end].strip() for start, end in pairwise(cuts)]


def _fits(*parts: str) -> bool:
    return sum(map(len, parts)) <= WIDTH


def _statement(code: str, indent: str) -> str:
    outline = _outline(code)
    if code.startswith("from "):
        module, _, names = code.partition(" import ")
        lines = (f"{indent}{_STEP}{name}," for name in names.split(", "))
        return "\n".join([f"{indent}{module} import (", *lines, f"{indent})"])
    if re.fullmatch(r"class \w+\(#*\):", outline):
        return _open(code[:-1], outline[:-1], indent, ":")
    if signature := re.fullmatch(r"(def \w+\(#+\))( -> \w+:)", outline):
        return _open(code[: signature.end(1)], signature[1], indent, signature[2])
    if re.fullmatch(r"[\w.]+\(#+\)", outline):
        return _open(code, outline, indent)
    if not (head := re.match(r"return |[\w.]+(\[#+\])?(: [^=]+)? = |\w+: ", outline)):
        raise _NotPlain
    return _assignment(code, outline, head.end(), indent)


def _assignment(code: str, outline: str, start: int, indent: str) -> str:
    head, value, shape = code[:start], code[start:], outline[start:]
    inner = indent + _STEP
    if not _fits(indent, head, "("):
        raise _NotPlain
    if _ATOM.fullmatch(shape):
        if _fits(inner, value):
            return f"{indent}{head}(\n{inner}{value}\n{indent})"
        if "." in shape:
            raise _NotPlain
        return indent + code
    if re.fullmatch(_PRIMARY, shape):
        if _fits(indent, head, shape[: shape.find("#")]) and "#" in shape:
            return _open(code, outline, indent)
        raise _NotPlain
    if shape.count(" if ") == 1 or shape.count(" | ") > 1:
        return f"{indent}{head}(\n{_element(value, inner)}\n{indent})"
    raise _NotPlain


def _element(code: str, indent: str, comma: str = "") -> str:
    """What stands on a line of its own between brackets."""
    if _fits(indent, code, comma):
        return indent + code + comma
    outline = _outline(code)
    if _ELEMENT.fullmatch(outline):
        if outline.endswith(("#)", "#]", "#}")):
            return _open(code, outline, indent, comma)
        if outline.count(".") > 1:
            raise _NotPlain
        return indent + code + comma
    if comma and " if " in outline:
        if not (key := re.match(r'"#*": ', outline)):
            raise _NotPlain
        value = _element(code[key.end() :], indent + _STEP)
        return f"{indent}{code[: key.end()]}(\n{value}\n{indent}){comma}"
    for operators in (r" (?=for )", r" (?=if |else )", r" (?=\| )"):
        *parts, last = _split(code, outline, operators)
        if parts:
            return "\n".join(
                [*(_operand(p, indent) for p in parts), _operand(last, indent, comma)]
            )
    raise _NotPlain


def _operand(code: str, indent: str, comma: str = "") -> str:
    if _fits(indent, code, comma):
        return indent + code + comma
    outline = _outline(code)
    if re.fullmatch(rf"(\| |else )?{_PRIMARY}", outline):
        if "#" in outline:
            return _open(code, outline, indent, comma)
        if outline.count(".") < 2:
            return indent + code + comma
    raise _NotPlain


def _open(code: str, outline: str, indent: str, tail: str = "") -> str:
    """Put what is in the last bracket on lines of its own."""
    start = len(outline[:-1].rstrip("#"))
    head, body, inner = code[:start], code[start:-1], indent + _STEP
    is_display = not head[-2:-1].isalnum() and head[-2:-1] != "_"
    items = [
        i.removeprefix(", ") for i in _split(body, _outline(body), ",") if i != ","
    ]
    if body.endswith(",") and len(items) == 1:  # A tuple of one.
        lines = [_element(items[0], inner, ",")]
    elif len(items) == 1:
        is_def = head.startswith("def ")
        lines = [_element(body, inner, "," * is_def)]
    elif not is_display and _fits(inner, body):
        lines = [inner + body]
    else:
        lines = [_element(item, inner, ",") for item in items]
    return "\n".join([indent + head, *lines, indent + code[-1] + tail])


def _by_black(code: str, indent: str) -> str:
    import black

    before, after = "", ""
    depth = len(indent) // len(_STEP)
    if code.endswith(","):  # An entry of a dict display.
        before, after, depth = "{\n", "\n}", depth - 1
    elif code.endswith(":"):
        after = " pass"
    nest = "".join(f"{_STEP * level}if _:\n" for level in range(depth))
    mode = black.Mode()
    source = f"{nest}{_STEP * depth}{before}{code}{after}\n"
    lines = black.format_str(source, mode=mode).splitlines()[depth + bool(before) :]
    return "\n".join(lines[:-1] if after else lines).strip("\n")
