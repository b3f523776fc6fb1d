"""What the reference says of a request and of its responses, as Markdown."""

from ...ir.media import JSON_MEDIA
from ...ir.messages import Content, Encoding, Parameter, Response, Style, usual_style
from ...ir.services import Method
from .pages import Links
from .sections import Table, default_note, key_cell, table
from .text import cell, code

_STYLES = {"space": "spaces", "pipe": "bars", "tab": "tabs"}


def request(links: Links, method: Method) -> list[Table]:
    rows = [
        [key_cell(p.key, p.required), p.place, links.type(p.type), _meaning(p)]
        for p in method.parameters
    ]
    if body := method.body:
        name = "Body (optional)" if body.optional else "Body"
        encodings = (e for content in body.contents for e in content.encodings)
        meaning = cell(body, *dict.fromkeys(map(_encoding, encodings)))
        rows.append([name, "body", _contents(links, body.contents), meaning])
    return table(["Parameter", "In", "Type", "Meaning"], rows)


def responses(links: Links, listed: tuple[Response, ...]) -> list[Table]:
    bodies = [
        [code(each.status), _contents(links, each.contents) or "No body", cell(each)]
        for each in listed
    ]
    headers = [
        [
            code(each.status),
            key_cell(h.key, not h.optional),
            links.type(h.type),
            _meaning(h),
        ]
        for each in listed
        for h in each.headers
    ]
    return table(["Status", "Response", "Meaning"], bodies) + table(
        ["Status", "Header", "Type", "Meaning"], headers
    )


def _contents(links: Links, contents: tuple[Content, ...]) -> str:
    lines = []
    for content in contents:
        line = links.type(content.type)
        if content.stream:
            line = f"A stream of {line}"
        if content.media != JSON_MEDIA or len(contents) > 1:
            line += f" as {code(content.media)}"
        lines.append(line)
    return "<br>".join(lines)


def _meaning(parameter: Parameter) -> str:
    facts = [default_note(parameter.default, parameter.optional)]
    if parameter.media:
        facts.append(f"Written as {code(parameter.media)}.")
    elif parameter.style != usual_style(parameter.place):
        facts.append(f"Written {_style(parameter.style)}.")
    if parameter.argument:
        facts.append(f"Callers name it {code(parameter.argument)}.")
    return cell(parameter, *facts)


def _encoding(encoding: Encoding) -> str:
    if encoding.style:
        return f"{code(encoding.key)} is written {_style(encoding.style)}."
    return f"{code(encoding.key)} is {code(encoding.media)}." if encoding.media else ""


def _style(style: Style) -> str:
    if style.name in ("form", "simple"):
        said = "item by item" if style.explode else "with commas between items"
    elif style.name in _STYLES:
        said = f"with {_STYLES[style.name]} between items"
    else:
        said = f"in the {style.name} style{', exploded' if style.explode else ''}"
    return f"{said}, with reserved characters bare" if style.allow_reserved else said
