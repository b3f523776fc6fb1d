"""What a reviewer would flag in a schema that has passed its checks.

Each rule is a function from a schema to its findings, and a row in `RULES`. Its name there
is what a project's settings switch it off by.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from ... import ir
from ...support.diagnostics import Diagnostic, in_file_order
from . import backtracking, descriptions, unions, unused, values
from .findings import Findings

RULES: dict[str, Callable[[ir.Schema], Findings]] = {
    "impossible-type": values.impossible_types,
    "invalid-value": values.invalid_values,
    "ambiguous-union": unions.ambiguous_unions,
    "backtracking-pattern": backtracking.backtracking_patterns,
    "unused-vocabulary": unused.unused_vocabularies,
    "unused-type-parameter": unused.unused_parameters,
    "unreached-type": unused.unreached_types,
    "undescribed-operation": descriptions.undescribed_operations,
    "undescribed-parameter": descriptions.undescribed_parameters,
    "undescribed-type": descriptions.undescribed_types,
}

_IMPORT_WARNING = "import-warning"
NAMES = (*RULES, "stray-path-parameter", _IMPORT_WARNING)
"""With those of the rules that an import applies, as only it sees their subjects."""


def lint(
    schema: ir.Schema, off: Collection[str] = (), imported: Iterable[Diagnostic] = ()
) -> list[Diagnostic]:
    """The findings, each with its rule. `imported` are the warnings of the import."""
    findings = [replace(each, rule=each.rule or _IMPORT_WARNING) for each in imported]
    for name, find in RULES.items():
        if name not in off:
            findings += (replace(finding, rule=name) for finding in find(schema))
    # What an import cannot keep is no fault of the source, and belongs to no rule here.
    return in_file_order(f for f in findings if f.rule in NAMES and f.rule not in off)
