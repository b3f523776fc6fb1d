"""Running a page of the manual."""

import re
import shlex

from . import ROOT, wiresmith

_BLOCK = re.compile(
    r"(?:`([\w./-]+)`:\n\n)?```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE
)


def follow(page, folder):
    """Write each block that stands under "`path`:", and run each `console` block.

    Gives what the page says that the commands print, and what they did print.
    """
    promised, printed = [], []
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for path, language, body in _BLOCK.findall(text):
        if path:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(body, encoding="utf-8")
        for step in body.split("$ ")[1:] if language == "console" else ():
            line, _, output = step.partition("\n")
            program, *arguments = shlex.split(line)
            promised.append(output)
            if program == "cat":
                printed.append((folder / arguments[0]).read_text(encoding="utf-8"))
            else:
                done = wiresmith(*arguments, cwd=folder)
                printed.append(done.stdout + done.stderr)
    assert promised
    return promised, printed
