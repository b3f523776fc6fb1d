"""The jsonschema package, mended where it departs from the specification."""

import re
from fractions import Fraction

import jsonschema

from wiresmith.support import regex


def _pattern(validator, pattern, value, _):
    # The package runs Python's dialect, in which $ matches before a last newline.
    if type(value) is str and not re.search(regex.to_python(pattern), value):
        yield jsonschema.ValidationError("pattern")


def _multiple_of(validator, step, value, _):
    # The package divides floats, and so finds 0.07 no multiple of 0.01.
    if type(value) in (int, float) and Fraction(str(value)) % Fraction(str(step)):
        yield jsonschema.ValidationError("multipleOf")


Oracle = jsonschema.validators.extend(
    jsonschema.Draft202012Validator, {"pattern": _pattern, "multipleOf": _multiple_of}
)
