"""The one table from a kind of change to what it breaks.

A change *narrows* if the new schema refuses a value or a message of the old one, and
*widens* if it admits one that the old schema refuses. Narrowing breaks writers, in what
clients send; widening breaks readers, in what the API sends.
"""

from collections.abc import Mapping
from enum import Enum, Flag, auto
from typing import Literal, NamedTuple

from ..facts import PARTIES, Party

Break = Literal["readers", "writers", "code"]


class Effect(Flag):
    NONE = 0
    NARROWS = 1
    WIDENS = 2
    BOTH = 3


NONE, NARROWS, WIDENS, BOTH = Effect.NONE, Effect.NARROWS, Effect.WIDENS, Effect.BOTH

BROKEN_BY: Mapping[Party, Effect] = {"readers": WIDENS, "writers": NARROWS}


class Proof(Enum):
    """What it takes for a break to count as proven."""

    WITNESS = auto()
    NOTHING = auto()  # No validator is involved, and the schemas show the break.
    IMPOSSIBLE = auto()


class Verdict(NamedTuple):
    effect: Effect = NONE
    if_undeclared: Effect = NONE
    """Its effect on values with keys that their sender does not declare."""
    code: bool = False
    """Whether a generated name goes, or comes to mean something else."""
    proof: Proof = Proof.WITNESS
    parties: tuple[Party, ...] = PARTIES
    """Those whom it can concern at all."""
    behaviour: bool = False
    """Whether the same valid message may now have another result."""
    lenient: bool = False
    """Whether a client that reads leniently survives it."""
    recurs: bool = False
    """Whether it can happen again in the same place, so that a key needs its outcome."""
    topic: Literal["api", "code", "prose"] = "api"
    """Customers hear only of the API; its generated code is the project's own affair."""


def _plain(effect: Effect, *, code: bool = False, recurs: bool = False) -> Verdict:
    """A change that needs no witness."""
    return Verdict(effect, code=code, proof=Proof.NOTHING, recurs=recurs)


_NEW_NAME = Verdict(topic="code")
_LOST_NAME = Verdict(code=True, topic="code")
_OTHER_CODE = Verdict(code=True, recurs=True, topic="code")

VERDICTS: Mapping[str, Verdict] = {
    # Types
    "type_added": _NEW_NAME,
    "type_removed": _LOST_NAME,
    "type_renamed": _LOST_NAME,
    "type_narrowed": Verdict(NARROWS, recurs=True),
    "type_widened": Verdict(WIDENS, recurs=True),
    "type_changed": Verdict(BOTH, code=True, recurs=True),
    "model_changed": _OTHER_CODE,
    "null_added": Verdict(WIDENS),
    "null_removed": Verdict(NARROWS),
    "value_added": Verdict(WIDENS, lenient=True),
    "value_removed": Verdict(NARROWS, code=True),
    "value_renamed": Verdict(BOTH, code=True),
    "known_value_added": Verdict(),
    "known_value_removed": Verdict(parties=("writers",), behaviour=True),
    "member_added": Verdict(WIDENS),
    "member_removed": Verdict(NARROWS),
    "made_exclusive": Verdict(NARROWS),
    "made_inclusive": Verdict(WIDENS),
    "exclusiveness_changed": Verdict(if_undeclared=BOTH),
    "constraint_tightened": Verdict(NARROWS, lenient=True),
    "constraint_loosened": Verdict(WIDENS, lenient=True),
    "constraint_changed": Verdict(BOTH, lenient=True),
    # What a schema promises of a value, though no validator asserts it
    "format_narrowed": _plain(NARROWS, recurs=True),
    "format_widened": _plain(WIDENS, recurs=True)._replace(lenient=True),
    "format_changed": _plain(BOTH, recurs=True),
    "discriminator_added": Verdict(),
    "discriminator_removed": Verdict(),
    "discriminator_changed": _plain(BOTH, recurs=True),
    "mapping_added": _plain(WIDENS)._replace(lenient=True),
    "mapping_removed": _plain(NARROWS),
    "mapping_changed": _plain(BOTH, recurs=True),
    # Records
    "field_added": Verdict(if_undeclared=NARROWS),
    "field_removed": Verdict(if_undeclared=WIDENS, code=True),
    "field_renamed": Verdict(if_undeclared=BOTH, code=True),
    "made_required": Verdict(NARROWS),
    "made_optional": Verdict(WIDENS),
    "key_refused": Verdict(NARROWS),
    "key_allowed": Verdict(WIDENS, lenient=True),
    "undeclared_refused": Verdict(if_undeclared=NARROWS, recurs=True),
    "undeclared_allowed": Verdict(if_undeclared=WIDENS),
    "default_changed": Verdict(behaviour=True, recurs=True),
    "access_changed": _plain(BOTH, recurs=True),
    "python_name_changed": _OTHER_CODE,
    # A field or a parameter that old clients still send
    "input_dropped": Verdict(parties=("writers",), behaviour=True),
    "input_moved": Verdict(BOTH, proof=Proof.NOTHING, parties=("writers",)),
    "input_opened": Verdict(),
    # An optional field or header that old clients still look for, or one that was secret
    "output_dropped": Verdict(parties=("readers",), behaviour=True),
    "output_moved": Verdict(BOTH, proof=Proof.NOTHING, parties=("readers",)),
    "output_disclosed": Verdict(parties=("readers",), behaviour=True),
    # Rules, and what they use
    "rule_added": Verdict(NARROWS, lenient=True),
    "rule_removed": Verdict(WIDENS, lenient=True),
    "rule_changed": Verdict(BOTH, lenient=True, recurs=True),
    "expectation_added": Verdict(),
    "expectation_removed": Verdict(),
    "expectation_changed": Verdict(),
    "constant_added": _NEW_NAME,
    "constant_removed": _LOST_NAME,
    "constant_renamed": _LOST_NAME,
    "constant_changed": Verdict(BOTH, lenient=True, recurs=True),
    "function_added": _NEW_NAME,
    "function_removed": _LOST_NAME,
    "function_renamed": _LOST_NAME,
    "function_changed": Verdict(BOTH, lenient=True, recurs=True),
    "list_renamed": _OTHER_CODE,
    "naming_changed": Verdict(recurs=True, topic="code"),
    # Services
    "method_added": _plain(WIDENS),
    "method_removed": _plain(NARROWS, code=True),
    "method_renamed": _LOST_NAME,
    "service_renamed": _LOST_NAME,
    "hook_added": _plain(NARROWS),
    "hook_removed": _plain(WIDENS),
    "connection_changed": _plain(BOTH),
    "connection_extended": Verdict(),
    "scheme_added": Verdict(),
    "scheme_removed": Verdict(),
    "scheme_renamed": _LOST_NAME,
    "route_changed": _plain(BOTH, recurs=True),
    "parameter_added": Verdict(),
    "parameter_removed": Verdict(code=True),
    "parameter_renamed": Verdict(recurs=True),
    "input_required": _plain(NARROWS),
    "input_optional": _plain(WIDENS),
    "encoding_narrowed": _plain(NARROWS),
    "encoding_widened": _plain(WIDENS),
    "encoding_changed": _plain(BOTH, recurs=True),
    "encoding_extended": Verdict(),
    "media_added": Verdict(),
    "media_removed": Verdict(),
    "answer_added": Verdict(),
    "answer_changed": Verdict(),
    "answer_removed": Verdict(),
    "status_changed": _plain(BOTH),
    "signature_changed": _OTHER_CODE,
    "client_changed": Verdict(topic="code"),
    # Prose
    "deprecated": Verdict(),
    "undeprecated": Verdict(),
    "description_changed": Verdict(topic="prose"),
    # A difference that no rule above accounts for
    "unexplained": Verdict(BOTH, proof=Proof.IMPOSSIBLE, recurs=True),
    # What only a project's policy objects to
    "version_too_low": Verdict(topic="code"),
}
