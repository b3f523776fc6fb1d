"""What is left of TypeScript when all that a formatter may change is taken out.

That is white space, the kind of quotes and whether a key has any, commas and
semicolons, a leading `|`, and the parentheses that precedence makes needless.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/
    |"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'
    |\d[\w.]*(?:(?<=[eE])[+-]\d+)?|[\w$\#]+
    |[=!]==?|[<>]=|=>|&&=?|\|\|=?|\?\?=?|\?\.|\*\*|\+\+|--|[-+*/%]=|\.\.\.|\S""",
    re.VERBOSE,
)
_TEMPLATE_PIECE = re.compile(r"[`}](?:[^`\\$]|\\[\s\S]|\$(?!\{))*(?:`|\$\{)")
_REGEXP = re.compile(r"/(?![/*])(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/\w*")
_OPERAND_END = re.compile(r"""[\w$)\]"'`]""")
_PREFIX_WORDS = frozenset(
    {"as", "await", "case", "else", "extends", "in", "instanceof", "is", "keyof", "new"}
    | {"of", "readonly", "return", "satisfies", "throw", "typeof", "void", "yield"}
)
# The operators from loosest to tightest. `<` and `>` are left out: they bracket types.
_LEVELS = (
    "= += -= *= /= ??= ||= &&=",
    "? =>",
    "|| ??",
    "&&",
    "|",
    "^",
    "&",
    "== != === !==",
    "<= >= as satisfies in instanceof",
    "+ -",
    "* / %",
    "**",
    "! await typeof keyof",
    ". ?. [",
)
_PRECEDENCE = {op: n for n, ops in enumerate(_LEVELS) for op in ops.split()}
_ARITHMETIC = _PRECEDENCE["+"]


def outline(text: str) -> Iterator[str]:
    """Raises ValueError for what is not TypeScript."""
    tokens: list[str] = []
    for token in _tokens(text):
        if token.startswith(("//", "/*")):
            yield re.sub(r"[\s*]", "", token)
        elif (
            token not in "|&" or _ends_operand(tokens) or tokens[-1:] in (["}"], [">"])
        ):
            tokens.append(token)
    needless = set(_needless_parentheses(tokens))
    for place, token in enumerate(tokens):
        if place not in needless and token not in ",;":
            yield _plain(token, _is_key(tokens, place))


def _is_key(tokens: list[str], place: int) -> bool:
    following = "".join(tokens[place + 1 : place + 3])
    is_operand = tokens[place - 1] in _PRECEDENCE or tokens[place - 1] == "case"
    return following.startswith((":", "?:", "(")) and not is_operand


def _tokens(text: str) -> list[str]:
    tokens: list[str] = []
    in_template: list[bool] = []  # For each open brace.
    place = 0
    while found := _TOKEN.search(text, place):
        if found[0] == "`" or (found[0] == "}" and in_template and in_template.pop()):
            if not (found := _TEMPLATE_PIECE.match(text, found.start())):
                raise ValueError("a template is left open")
            if found[0].endswith("{"):
                in_template.append(True)
        elif found[0] == "{":
            in_template.append(False)
        elif found[0] in ("/", "/=") and not _ends_operand(tokens):
            found = _REGEXP.match(text, found.start()) or found
        tokens.append(found[0])
        place = found.end()
    return tokens


def _ends_operand(tokens: list[str]) -> bool:
    last = tokens[-1] if tokens else " "
    is_keyword = last in _PREFIX_WORDS and tokens[-2:-1] != ["."]
    return not is_keyword and bool(_OPERAND_END.match(last[-1]))


def _needless_parentheses(tokens: list[str]) -> Iterator[int]:
    open_: list[tuple[int, list[int]]] = []  # Each bracket, with the operators in it.
    for place, token in enumerate(tokens):
        if token in _PRECEDENCE and token != "[" and open_:
            open_[-1][1].append(_PRECEDENCE[token])
        if token in ("(", "[", "{"):
            open_.append((place, []))
        elif token in (")", "]", "}") and open_:
            start, operators = open_.pop()
            if token == ")" and not _matter(tokens, start, place, operators):
                yield from (start, place)


def _matter(tokens: list[str], start: int, end: int, operators: list[int]) -> bool:
    """Whether a pair of parentheses makes a call, or overrules precedence."""
    before, after = tokens[max(start - 2, 0) : start], "".join(
        tokens[end + 1 : end + 2]
    )
    if after == "=>":
        return False
    if _ends_operand(before):
        return True
    loosest = min(operators, default=len(_LEVELS))
    opener = "".join(before[-1:])
    left = -1 if opener in ("[", "?", "=>") else _PRECEDENCE.get(opener, -1)
    right = _PRECEDENCE.get(after, -1)
    return loosest < max(left, right) or loosest == left >= _ARITHMETIC


def _plain(token: str, is_key: bool) -> str:
    if token[0] in "\"'":
        text = re.sub(r"""\\(["'])|(\\.)""", r"\1\2", token[1:-1])
        return text if is_key else f'"{text}"'
    if token[0].isdigit():
        with suppress(ValueError):
            return repr(float(token))
        return token.lower()
    return token
