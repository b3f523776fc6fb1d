"""Comparing what both imports leave out, whose change can be seen but not judged."""

from ..facts import PARTIES, Context, Message, Node
from ..wording import digest
from .differ import Differ


def compare_left_out(differ: Differ) -> None:
    """A method or a type that only one side leaves out is reported as gone or new."""
    old, new = differ.old.left_out, differ.new.left_out
    for pointer in sorted(old.keys() & new.keys()):
        source, at = new[pointer]
        if source != old[pointer].source:
            differ.note(
                "unexplained",
                Context(Node(messages=list(map(Message, PARTIES))), pointer, at),
                "has changed, and cannot be compared as it reaches a dangling $ref",
                outcome=digest(str(source)),
            )
