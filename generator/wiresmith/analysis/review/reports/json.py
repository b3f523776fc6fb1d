"""For programs."""

import json
from dataclasses import asdict
from typing import Any

from ..changes import Change
from ..review import Review


def json_report(review: Review) -> str:
    report = {
        "changes": [_entry(c, review.policy.fails(c)) for c in review.changes],
        "version_step": review.version_step,
        "unused_waivers": [warning.message for warning in review.unused_waivers],
    }
    return json.dumps(report, indent=2)


def _entry(change: Change, fails: bool) -> dict[str, Any]:
    # Only this kind can be checked by its type alone.
    plain = (w for w in change.witnesses.values() if w.type and w.type == w.read_as)
    witness, location = next(plain, None), change.location
    entry = {
        "kind": change.kind,
        "path": change.path,
        "message": change.message,
        "breaks": change.breaks,
        "witness": witness and {"type": witness.type, "value": witness.value},
        "witnesses": {party: asdict(w) for party, w in change.witnesses.items()},
        "unproven": change.unproven,
        "methods": change.methods,
        "file": location and location.file,
        "line": location and location.line,
        "key": change.key,
        "waived": change.waived,
        "changes_behaviour": change.changes_behaviour,
        "objection": change.objection,
        "fails": fails,
        "schema": change.schema,
    }
    return {name: value for name, value in entry.items() if value is not None}
