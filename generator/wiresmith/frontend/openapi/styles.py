"""How a parameter or a form's field is written as text, and how a path holds one."""

import re
from collections.abc import Mapping

from ...ir.messages import FORM, STYLES, Place, Style, StyleName, usual_style
from ...support.diagnostics import quote
from ...support.documents import Node
from .description import Description, flag_at, text_at

STYLE_FIELDS = ("style", "explode", "allowReserved", "x-collectionFormat")

_STYLES: Mapping[str, StyleName] = {
    "simple": "simple",
    "label": "label",
    "matrix": "matrix",
    "form": "form",
    "cookie": "cookie",
    "spaceDelimited": "space",
    "pipeDelimited": "pipe",
    "deepObject": "deep",
}
_SEPARATORS: Mapping[str, StyleName] = {"ssv": "space", "tsv": "tab", "pipes": "pipe"}
_MANY_SEGMENTS = ("x-multi-segment", "x-ms-skip-url-encoding")

_NOT_A_SLASH = re.compile(r"\\[^/]|\[(?:\\.|[^\]\\])*\]", re.DOTALL)
_INNERMOST_GROUP = re.compile(r"\((\?<?[!=])?([^()]*)\)")
_OPTIONAL_SLASH = re.compile(r"/(?:[?*]|\{0)")


def style_of(description: Description, node: Node, place: Place) -> Style:
    """A converted description keeps a separator that OpenAPI 3 lacks in an extension."""
    if description.is_swagger or text_at(node, "x-collectionFormat") in _SEPARATORS:
        return _collection_format(description, node, place)
    word, usual = text_at(node, "style"), usual_style(place).name
    name = _STYLES.get(word) if word else usual
    if name is None or name not in STYLES[place]:
        message = (
            f"the style {quote(word)} has no meaning in a {place}, and is not kept"
        )
        description.omissions.note(message, node["style"])
        name = usual
    explode = description.flag(node, "explode", name in ("form", "cookie"))
    if explode and name in _SEPARATORS.values():
        name = usual  # Where each item stands alone, nothing separates them.
    is_escaped = place != "header" and name != "cookie"
    reserved = is_escaped and description.flag(node, "allowReserved")
    return Style(name, explode and name != "deep", reserved)


def _collection_format(description: Description, node: Node, place: Place) -> Style:
    usual = usual_style(place)
    if description.is_swagger and node.value.get("type") != "array":
        return usual
    if (inner := node.get("items")) and text_at(inner, "type") == "array":
        message = "how a list inside a list is separated is not kept"
        description.omissions.note(message, inner)
    word = text_at(node, "collectionFormat") or text_at(node, "x-collectionFormat")
    if word == "multi" and usual == FORM:
        return FORM
    name = _SEPARATORS.get(word, usual.name)
    return Style(name if name in STYLES[place] else usual.name)


def spans_segments(parameter: Node, schema: Node | None) -> bool:
    """Whether the slashes in a path parameter's value are those of the path."""
    is_marked = any(flag_at(parameter, key) for key in _MANY_SEGMENTS)
    return is_marked or _demands_slash(text_at(schema, "pattern"))


def _demands_slash(pattern: str) -> bool:
    """Each group, from the inside out, is reduced to a slash or to another character."""

    def reduced(alternatives: str) -> str:
        demanded = _OPTIONAL_SLASH.sub("", alternatives).split("|")
        return "/" if all("/" in each for each in demanded) else "x"

    pattern, groups = _NOT_A_SLASH.sub("x", pattern), 1
    while groups:
        pattern, groups = _INNERMOST_GROUP.subn(
            lambda group: "x" if group[1] else reduced(group[2]), pattern
        )
    return reduced(pattern) == "/"
