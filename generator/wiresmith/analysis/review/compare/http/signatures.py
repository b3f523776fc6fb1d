"""Changes to how a program calls a method, which the wire does not see."""

from collections.abc import Iterator

from .....ir.messages import Parameter
from .....ir.patterns import Download, Pages, Pattern, Upload
from .....ir.services import Method
from .....support import names
from ...facts import Context
from ..differ import Differ


def compare_signatures(
    differ: Differ, old: Method, new: Method, where: Context
) -> None:
    if old == new:
        return
    breaks = dict(_breaks(differ, old, new))
    for subject, message in breaks.items():
        differ.note("signature_changed", where, message, subject=subject)
    renamed = old.map_types(differ.translated) if old.overloads else old
    for name in ("pattern", "options", "overloads"):
        if name not in breaks and getattr(renamed, name) != getattr(new, name):
            differ.note("client_changed", where, f"differs in its {name}", subject=name)


def _breaks(differ: Differ, old: Method, new: Method) -> Iterator[tuple[str, str]]:
    # A parameter that comes, goes or is renamed is reported by itself.
    before, after = _positional(old), _positional(new)
    if [a for a in before if a in after] != [a for a in after if a in before]:
        now, then = ", ".join(after), ", ".join(before)
        yield "arguments", f"takes ({now}), in place of ({then})"
    if old.body and new.body and old.body.spread != new.body.spread:
        yield "body", f"takes its body {'field by field' if new.body.spread else 'whole'}"
    if _calling(old.pattern) != _calling(new.pattern):
        yield "pattern", "is called in another way"
    if old.options and old.options != new.options:
        yield "options", f"no longer has the options type {old.options}"
    if bool(old.result) != bool(new.result):
        yield "result", "gives another result"
    overloads = old.map_types(differ.translated).overloads if old.overloads else ()
    if not set(overloads) <= set(new.overloads):
        yield "overloads", "loses or changes an overload"


def argument_of(parameter: Parameter) -> str:
    return names.snake_case(parameter.argument or parameter.key)


def _positional(method: Method) -> list[str]:
    return [argument_of(p) for p in method.parameters if p.required]


def _calling(pattern: Pattern | None) -> object:
    """The part of a pattern that shows in a signature."""
    match pattern:
        case Pages():
            return Pages, pattern.handle
        case Upload():
            return Upload, frozenset((s.name, s.kind) for s in pattern.sources)
        case Download():
            return Download, pattern.ranges
    return type(pattern), getattr(pattern, "service", None)
