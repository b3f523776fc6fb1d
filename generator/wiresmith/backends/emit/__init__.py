"""What the back ends share to write source code.

A template looks like its output and puts one statement on a line. What it is given is
text, which may remember where it can break (`code`), and symbols, which bring their
imports with them (`symbols`). The `printer` then breaks the lines that are too long:

    {{ imports }}
    {{ name }} = {{ rt }}.Codec({{ arguments | listed }})

imports `rt` because it was printed, and puts each argument on a line of its own if
together they do not fit.
"""
