"""Comparing what an import has left out, whose change can be seen but not judged."""

from ..facts import PARTIES, Context, Message, Node
from ..wording import digest
from .differ import Differ


def compare_left_out(differ: Differ) -> None:
    """What only the new side leaves out is reported elsewhere, as removed."""
    if not differ.new.is_imported:
        return
    for pointer, old in sorted(differ.old.left_out.items()):
        new = differ.new.left_out.get(pointer)
        if new is None or new.source != old.source:
            node = Node(messages=list(map(Message, PARTIES)))
            differ.note(
                "unexplained",
                Context(node, pointer, (new or old).at),
                "has changed, and cannot be compared as it reached a dangling $ref",
                outcome=digest(str(new.source)) if new else "gone",
            )
