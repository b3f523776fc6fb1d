"""The one table from a kind of change to what it breaks.

A change *narrows* if the new type refuses a value of the old one, and *widens* if it
admits a value that the old one refuses. Narrowing breaks writers where clients send the
type; widening breaks readers where servers do.
"""

from collections.abc import Mapping
from enum import Flag
from typing import Literal, NamedTuple

from ..facts import Party

Break = Literal["readers", "writers", "code"]


class Effect(Flag):
    NONE = 0
    NARROWS = 1
    WIDENS = 2
    BOTH = 3


NONE, NARROWS, WIDENS, BOTH = Effect.NONE, Effect.NARROWS, Effect.WIDENS, Effect.BOTH

BROKEN_BY: Mapping[Party, Effect] = {"readers": WIDENS, "writers": NARROWS}


class Verdict(NamedTuple):
    effect: Effect = NONE
    if_undeclared: Effect = NONE
    """Its effect on values with keys that their sender does not declare."""
    code: bool = False
    """Whether a generated name goes, or comes to mean something else."""
    in_payload: bool = True
    """If not, no validator is involved, and the break needs no witness."""
    is_prose: bool = False


VERDICTS: Mapping[str, Verdict] = {
    # Types
    "type_added": Verdict(),
    "type_removed": Verdict(code=True),
    "type_renamed": Verdict(code=True),
    "type_narrowed": Verdict(NARROWS),
    "type_widened": Verdict(WIDENS),
    "type_changed": Verdict(BOTH, code=True),
    "model_changed": Verdict(code=True),
    "null_added": Verdict(WIDENS),
    "null_removed": Verdict(NARROWS),
    "value_added": Verdict(WIDENS),
    "value_removed": Verdict(NARROWS, code=True),
    "value_renamed": Verdict(BOTH, code=True),
    "member_added": Verdict(WIDENS),
    "member_removed": Verdict(NARROWS),
    "made_exclusive": Verdict(NARROWS),
    "made_inclusive": Verdict(WIDENS),
    "exclusiveness_changed": Verdict(if_undeclared=BOTH),
    "constraint_tightened": Verdict(NARROWS),
    "constraint_loosened": Verdict(WIDENS),
    "constraint_changed": Verdict(BOTH),
    "format_changed": Verdict(is_prose=True),
    # Records
    "field_added": Verdict(if_undeclared=NARROWS),
    "field_removed": Verdict(if_undeclared=WIDENS, code=True),
    "field_renamed": Verdict(if_undeclared=BOTH, code=True),
    "made_required": Verdict(NARROWS),
    "made_optional": Verdict(WIDENS),
    "key_refused": Verdict(NARROWS),
    "key_allowed": Verdict(WIDENS),
    "undeclared_refused": Verdict(if_undeclared=NARROWS),
    "undeclared_allowed": Verdict(if_undeclared=WIDENS),
    "default_changed": Verdict(),
    "access_changed": Verdict(BOTH, in_payload=False),
    "python_name_changed": Verdict(code=True),
    # Rules, and what they use
    "rule_added": Verdict(NARROWS),
    "rule_removed": Verdict(WIDENS),
    "rule_changed": Verdict(BOTH),
    "expectation_added": Verdict(),
    "expectation_removed": Verdict(),
    "expectation_changed": Verdict(),
    "constant_added": Verdict(),
    "constant_removed": Verdict(code=True),
    "constant_renamed": Verdict(code=True),
    "constant_changed": Verdict(BOTH),
    "function_added": Verdict(),
    "function_removed": Verdict(code=True),
    "function_renamed": Verdict(code=True),
    "function_changed": Verdict(BOTH),
    "list_renamed": Verdict(code=True),
    "naming_changed": Verdict(),
    # Services
    "method_added": Verdict(WIDENS, in_payload=False),
    "method_removed": Verdict(NARROWS, code=True, in_payload=False),
    "method_renamed": Verdict(code=True),
    "service_renamed": Verdict(code=True),
    "connection_changed": Verdict(BOTH, in_payload=False),
    "route_changed": Verdict(BOTH, in_payload=False),
    "parameter_added": Verdict(),
    "parameter_removed": Verdict(code=True),
    "parameter_renamed": Verdict(),
    "input_required": Verdict(NARROWS, in_payload=False),
    "input_optional": Verdict(WIDENS, in_payload=False),
    "encoding_changed": Verdict(BOTH, in_payload=False),
    "answer_added": Verdict(),
    "answer_changed": Verdict(),
    "answer_removed": Verdict(),
    "status_changed": Verdict(BOTH, in_payload=False),
    "signature_changed": Verdict(code=True),
    "client_changed": Verdict(),
    # Prose
    "deprecated": Verdict(),
    "undeprecated": Verdict(),
    "description_changed": Verdict(is_prose=True),
}
