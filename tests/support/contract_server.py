"""A strict server of one OpenAPI operation, which shares no code with wiresmith."""

import json
import re
from urllib.parse import unquote

import httpx

from .service_revisions import JSON, SCHEMES, is_valid, sample


class Refused(Exception):
    pass


def understood(operation, request):
    """The value of each parameter and body field, by name. Raises Refused."""
    verb, path = operation["route"]
    target, _, query = request.url.raw_path.decode().partition("?")
    found = re.fullmatch(path.replace("{i}", "([^/]+)"), target)
    if request.method.lower() != verb or not found:
        raise Refused("no such route")
    places = {
        "path": [("i", found[1])],
        "query": _pairs(query, "&"),
        "header": list(request.headers.items()),
        "cookie": _pairs(request.headers.get("cookie", ""), "; "),
    }
    ways = operation["security"] or [{}]
    if not any(all(_has(SCHEMES[name], places) for name in way) for way in ways):
        raise Refused("no credentials")
    values = {}
    for parameter in operation["parameters"]:
        values |= read(parameter, places[parameter["in"]])
    return values | _body(operation["requestBody"], request)


def response(operation, random):
    [(status, declared)] = operation["responses"].items()
    headers = {
        name: as_text(sample(header["schema"], random))
        for name, header in declared["headers"].items()
        if header["required"] or random.random() < 0.5
    }
    if "content" not in declared:
        return httpx.Response(int(status), headers=headers)
    body = sample(declared["content"][JSON]["schema"], random)
    return httpx.Response(int(status), headers=headers, json=body)


def as_text(value):
    return value if isinstance(value, str) else json.dumps(value)


def read(parameter, pairs):
    """One parameter's name with its value, or nothing if it may be and is absent."""
    name, schema = parameter["name"], parameter["schema"]
    if (value := _value(parameter, pairs)) is None:
        if parameter.get("required"):
            raise Refused(f"{name} is missing")
        return {}
    if not is_valid(schema, value):
        raise Refused(f"{name} is invalid")
    return {name: value}


def _value(parameter, pairs):
    name, schema = parameter["name"], parameter["schema"]
    style, explode = parameter.get("style", "form"), parameter.get("explode", True)
    # Only what stands in an address is escaped.
    decoded = str if parameter.get("in") == "header" else unquote
    texts = [text for key, text in pairs if key == name]
    if schema["type"] == "object":
        entries = dict(pairs)
        if style == "deepObject":
            entries = {
                k[len(name) + 1 : -1]: v for k, v in pairs if k[:2] == f"{name}["
            }
        elif not explode:
            items = texts[0].split(",") if texts else []
            entries = dict(zip(items[::2], items[1::2]))
        known = schema["properties"]
        found = {
            k: _typed(known[k], decoded(entries[k])) for k in known if k in entries
        }
        return found or None
    if not texts:
        return None
    prefix = {"label": ".", "matrix": f";{name}="}.get(style, "")
    if not texts[0].startswith(prefix):
        raise Refused(f"{name} lacks its prefix")
    text = texts[0].removeprefix(prefix)
    if schema["type"] != "array":
        return _typed(schema, decoded(text))
    if not (style == "form" and explode):
        texts = text.split("%7C" if style == "pipeDelimited" else ",")
    return [_typed(schema["items"], decoded(each)) for each in texts]


def _typed(schema, text):
    try:
        return text if schema["type"] == "string" else json.loads(text)
    except ValueError:
        raise Refused(f"{text} is no {schema['type']}") from None


def _pairs(text, separator):
    pairs = (each.partition("=") for each in text.split(separator) if each)
    return [(unquote(name), value) for name, _, value in pairs]


def _has(scheme, places):
    place, name = scheme.get("in", "header"), scheme.get("name", "Authorization")
    return name.lower() in dict(places[place])


def _body(declared, request):
    if not (media := request.headers.get("content-type")):
        if declared["required"]:
            raise Refused("no body")
        return {}
    if not (content := declared["content"].get(media)):
        raise Refused(f"no {media}")
    schema, text = content["schema"], request.read().decode()
    if media == JSON:
        data = json.loads(text)
    else:
        data = {}
        for name, inner in schema["properties"].items():
            encoding = content.get("encoding", {}).get(name, {})
            data |= read({"name": name, "schema": inner, **encoding}, _pairs(text, "&"))
    if not is_valid(schema, data):
        raise Refused("the body is invalid")
    return {key: data[key] for key in schema["properties"] if key in data}
