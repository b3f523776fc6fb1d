"""Diffing two small schemas."""

import re
import textwrap

from wiresmith import diff

from . import schema


def changes(text, *edits):
    """The changes that replacing each old text with the new one after it makes."""
    edited = text = textwrap.dedent(text)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in edited
        edited = edited.replace(old, new)
    return diff(schema(text), schema(edited))


def verdicts(text, *edits):
    """Each change's key, with what it breaks. A `?` marks a break that is unproven.

    A `*` stands for the digest that a key may end in.
    """
    return {
        re.sub(":[0-9a-f]{8}$", ":*", change.key): " ".join(
            b + "?" * (b in change.unproven) for b in change.breaks
        )
        for change in changes(text, *edits)
    }
