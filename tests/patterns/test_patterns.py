import json
import random
import re
import subprocess

import pytest

from support import node_tool
from wiresmith.support.regex import PatternError, to_javascript, to_python


@pytest.mark.parametrize(
    ("pattern", "matches", "misses"),
    [
        ("^a$", "a", "a\n"),
        (r"^\d\w$", "1a", "١é"),
        (r"^\s$", "\ufeff", "\x1c"),
        ("^.$", "😀", "\u2028"),
        (r"\bx", "éx", "ax"),
        (r"^(?<twice>.)\k<twice>$", "aa", "ab"),
        (r"^(a)?b\1$", "b", "ab"),
        (r"^\p{L}\P{L}$", "é1", "éé"),
        (r"^\p{Script=Greek}$", "π", "p"),
        (r"^[^]$", "\n", ""),
        (r"^[\w-.]+$", "a-.", ","),
        (r"^\uD83D\uDE00\u{1F600}\cJ$", "😀😀\n", "😀"),
        ("^a{,2}$", "a{,2}", "aa"),
        (r"^\-\_{$", "-_{", "-"),
        ("^[[a]$", "[", "]"),
        ("(?i)^a$", "A", "b"),
        ("^(?s).$", "\n", "ab"),
    ],
)
def test_python_reads_a_pattern_as_ecma_262_does(pattern, matches, misses):
    assert re.search(to_python(pattern), matches)
    assert not re.search(to_python(pattern), misses)


@pytest.mark.parametrize(
    "pattern",
    [
        "(",
        ")",
        "[a",
        "*",
        "a++",
        "[z-a]",
        "a{2,1}",
        "\\",
        r"\q",
        r"\1",
        r"\p{Nope}",
        "(?x)",
        "(?<=a+)",
    ],
)
def test_a_faulty_pattern_is_refused(pattern):
    with pytest.raises(PatternError):
        to_python(pattern)


def test_both_spellings_agree_with_a_javascript_engine():
    rng = random.Random(0)
    parts = r"a b . \d \W \s \S [a-c] [^a\s] [\D] ^ $ \b * +? {2} | (a|b) (?:a) (?!a) (?<=a) 😀 \/"
    texts = ["".join(rng.choices("ab1 \n/é😀", k=rng.randrange(4))) for _ in range(30)]
    rows, expected = [], []
    while len(rows) < 300:
        pattern = "".join(rng.choices(parts.split(), k=rng.randint(1, 4)))
        try:
            search = re.compile(to_python(pattern)).search
        except PatternError:
            continue
        rows += [(pattern, "u"), to_javascript(pattern)]
        expected += [[bool(search(text)) for text in texts]] * 2
    script = f"""
        const test = ([p, flags]) => {json.dumps(texts)}.map((t) => RegExp(p, flags).test(t));
        console.log(JSON.stringify({json.dumps(rows)}.map(test)));
    """
    answers = json.loads(subprocess.check_output([node_tool("node"), "-e", script]))
    assert [row for row, a, b in zip(rows, answers, expected) if a != b] == []
