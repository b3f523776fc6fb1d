"""Comparing the ways to get an OAuth 2 token."""

from .....ir.security import Flow, SecurityScheme
from .....support.diagnostics import quote
from ...facts import Context
from ..differ import Differ
from ..pairing import take_pairs
from .addresses import canonical

_URLS = ("authorization_url", "device_authorization_url", "token_url", "refresh_url")


def compare_flows(
    differ: Differ,
    old: SecurityScheme,
    new: SecurityScheme,
    needed_scopes: set[str],
    where: Context,
) -> None:
    _compare_url(differ, "discovery_url", old, new, where)
    lost, gained = list(old.flows), list(new.flows)
    for before, after in take_pairs(lost, gained, lambda flow: flow.kind):
        inner = where._replace(path=f"{where.path}.{after.kind}")
        differ.compare_rest(before, after, inner)
        for name in _URLS:
            _compare_url(differ, name, before, after, inner)
        was, now = dict(before.scopes), dict(after.scopes)
        for scope in sorted(was.keys() | now.keys()):
            if scope not in now:
                # Old clients ask for the scopes that their methods needed.
                kind = "changed" if scope in needed_scopes else "extended"
                message = f"loses the scope {quote(scope)}"
                differ.note(f"connection_{kind}", inner, message, subject=scope)
            elif scope not in was:
                message = f"gains the scope {quote(scope)}"
                differ.note("connection_extended", inner, message, subject=scope)
            elif was[scope] != now[scope]:
                message = f"describes the scope {quote(scope)} in other words"
                differ.note("description_changed", inner, message, subject=scope)
    for kind, verb, flows in (
        ("changed", "loses", lost),
        ("extended", "gains", gained),
    ):
        for flow in flows if old.kind == new.kind else ():
            message = f"{verb} the flow {flow.kind}"
            differ.note(f"connection_{kind}", where, message, subject=flow.kind)


def _compare_url(
    differ: Differ,
    name: str,
    old: Flow | SecurityScheme,
    new: Flow | SecurityScheme,
    where: Context,
) -> None:
    was, now = getattr(old, name), getattr(new, name)
    if canonical(was or "") != canonical(now or ""):
        kind = "connection_changed" if was else "connection_extended"
        message = f"has the {name} {now or 'unset'}, in place of {was or 'unset'}"
        differ.note(kind, where, message, subject=name, outcome=now or "unset")
