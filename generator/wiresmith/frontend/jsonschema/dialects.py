"""The drafts of JSON Schema and the versions of OpenAPI, and how they differ."""

import re
from dataclasses import dataclass, replace

from ...support.diagnostics import fault, quote
from ...support.documents import Node


@dataclass(frozen=True, slots=True)
class Dialect:
    name: str
    lacks: frozenset[str] = frozenset()
    """Keywords of other drafts, which assert nothing in this one."""
    id_keyword: str = "$id"
    ref_stands_alone: bool = False
    """Whether what is asserted beside a $ref is ignored."""


_SINCE_2020 = frozenset({"prefixItems", "$dynamicRef"})
_SINCE_2019 = _SINCE_2020 | {
    "$recursiveRef",
    "dependentRequired",
    "dependentSchemas",
    "maxContains",
    "minContains",
    "unevaluatedItems",
    "unevaluatedProperties",
}
_SINCE_7 = _SINCE_2019 | {"if", "then", "else"}
_SINCE_6 = _SINCE_7 | {"const", "contains", "propertyNames"}

# A file that names no draft may use the keywords of any.
UNSTATED = Dialect("JSON Schema")
OPENAPI_3_0 = Dialect("OpenAPI 3.0", id_keyword="", ref_stands_alone=True)
SWAGGER = replace(OPENAPI_3_0, name="Swagger 2.0")

_DRAFTS = {
    "-04": Dialect("draft 4", _SINCE_6, "id", ref_stands_alone=True),
    "-06": Dialect("draft 6", _SINCE_7, ref_stands_alone=True),
    "-07": Dialect("draft 7", _SINCE_2019, ref_stands_alone=True),
    "/2019-09": Dialect("draft 2019-09", _SINCE_2020 | {"dependencies"}),
    "/2020-12": Dialect("draft 2020-12", frozenset({"dependencies"})),
}
_DRAFT_ADDRESS = re.compile(r"https?://json-schema\.org/draft([-/][-\d]+)/")


def is_api(root: Node) -> bool:
    return bool(root.get("openapi") or root.get("swagger"))


def dialect_of(root: Node, otherwise: Dialect = UNSTATED) -> Dialect:
    """The dialect that a document, or a schema embedded in one, declares."""
    if version := root.get("openapi") or root.get("swagger"):
        match str(version.value).split(".")[:2]:
            case ["2", *_]:
                return SWAGGER
            case ["3"] | ["3", "0"]:
                return OPENAPI_3_0
            case ["3", "1" | "2"]:
                return _draft(root.get("jsonSchemaDialect"), UNSTATED)
        message = f"unknown OpenAPI version {quote(str(version.value))}"
        raise fault(message, version, "2.0, 3.0, 3.1 and 3.2 can be read")
    return _draft(root.get("$schema"), otherwise)


def _draft(address: Node | None, otherwise: Dialect) -> Dialect:
    found = address and _DRAFT_ADDRESS.match(str(address.value))
    if found and found[1] not in _DRAFTS:
        hint = "drafts 4, 6, 7, 2019-09 and 2020-12 can be read"
        raise fault("this draft of JSON Schema is not supported", address, hint)
    return _DRAFTS[found[1]] if found else otherwise
