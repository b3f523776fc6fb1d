"""Which attributes of the IR the comparison knows, so that it can fail closed.

An attribute that is in neither table is one that someone has added to the IR since. A
difference in it is reported as an unproven break, until it gets a rule here.
"""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import Any

from .... import ir
from ....ir import messages, security, services

_DECLARED = "doc deprecated renamed_from"

_HAVE_RULES: dict[type, str] = {
    ir.Schema: "name version naming definitions constants functions services webhooks"
    " security_schemes root inputs",
    ir.Naming: "wire exceptions",
    ir.Record: "name fields params extends extra constraints typed_dict rules expects"
    " states_any_extra",
    ir.Alias: "name type params",
    ir.Vocabulary: "name terms listed_as open",
    ir.Term: "value",
    ir.Field: "key type optional default python_name access",
    ir.Rule: "name source",
    ir.Constant: "name value",
    ir.Function: "name params returns source",
    services.Service: "name methods connection extension",
    services.Connection: "servers base_url_env security api_key_env api_key_header errors",
    services.Server: "url variables",
    services.ServerVariable: "name default values",
    services.Method: "name route parameters body responses security callbacks pattern"
    " result overloads options",
    services.Route: "verb path",
    messages.Parameter: "key type place style optional default media allow_empty argument",
    messages.Style: "name explode allow_reserved",
    messages.Body: "contents optional spread",
    messages.Response: "status contents headers",
    messages.Content: "type media stream event style encodings",
    messages.Encoding: "key media style headers",
    security.SecurityScheme: "name kind scheme place key flows discovery_url",
    security.Flow: "kind authorization_url device_authorization_url token_url"
    " refresh_url scopes",
}

# What only people read. Each is listed among the descriptions.
_NOTES: dict[type, str] = {
    ir.Schema: "about",
    ir.Record: "examples",
    ir.Alias: "examples",
    ir.Field: "examples",
    ir.Rule: "message",
    services.Server: "name",
    services.Method: "operation_id tags event",
    messages.Parameter: "examples",
    messages.Content: "examples",
    security.SecurityScheme: "token_format",
}


def changed_notes(old: Any, new: Any) -> Iterator[str]:
    names = _NOTES.get(type(old), "").split() if type(old) is type(new) else []
    return (name for name in names if getattr(old, name) != getattr(new, name))


def unexplained(old: Any, new: Any) -> Iterator[str]:
    """The attributes that differ, and that no rule compares."""
    names = unknown_attributes(old.__class__) if type(old) is type(new) else []
    return (name for name in names if getattr(old, name) != getattr(new, name))


@cache
def unknown_attributes(class_: type) -> list[str]:
    known = (
        f"{_DECLARED} {_HAVE_RULES.get(class_, '')} {_NOTES.get(class_, '')}".split()
    )
    return [f.name for f in fields(class_) if f.compare and f.name not in known]
