"""Random pairs of OpenAPI descriptions, whose operations are each edited once."""

from copy import deepcopy
from random import Random

from jsonschema import Draft202012Validator

JSON, FORM = "application/json", "application/x-www-form-urlencoded"

SCALARS = [
    {"type": "string"},
    {"type": "string", "maxLength": 2},
    {"type": "string", "enum": ["x", "y"]},
    {"type": "string", "enum": ["x", "y", "7"]},
    {"type": "integer"},
    {"type": "integer", "maximum": 10},
    {"type": "number"},
    {"type": "boolean"},
]
LISTS = [
    {"type": "array", "items": items, "minItems": least}
    for items in (SCALARS[0], SCALARS[4])
    for least in (1, 2)
]
OBJECTS = [
    {"type": "object", "properties": {"m": inner, "n": SCALARS[0]}, "required": ["m"]}
    for inner in (SCALARS[0], SCALARS[4])
]
VALUES = ["x", "y", "7", "p,q r", 7, 50, 0.5, True, ["x"], ["x", "y"], [7], [7, 50]]
VALUES += [{"m": "x", "n": "y"}, {"m": 7}]

STYLES = {
    "path": [("simple", False), ("simple", True), ("label", False), ("matrix", False)],
    "query": [("form", True), ("form", False), ("pipeDelimited", False)],
    "header": [("simple", False), ("simple", True)],
    "cookie": [("form", False)],
}
SCHEMES = {
    "token": {"type": "http", "scheme": "bearer"},
    "key": {"type": "apiKey", "in": "header", "name": "X-Key"},
    "pass": {"type": "apiKey", "in": "query", "name": "pass"},
}
SECURITY = [[], [{"token": []}], [{"key": []}], [{"token": [], "pass": []}]]
SECURITY.append([{"key": []}, {"token": []}])


def is_valid(schema, value):
    return Draft202012Validator(schema).is_valid(value)


def sample(schema, random):
    """A valid value, which holds only the keys that the schema declares."""
    if schema["type"] != "object":
        return random.choice([value for value in VALUES if is_valid(schema, value)])
    return {
        key: sample(inner, random)
        for key, inner in schema["properties"].items()
        if key in schema["required"] or random.random() < 0.7
    }


class Author:
    def __init__(self, random):
        self.random = random
        self.pick = random.choice

    def parameter(self, name, place):
        schema = self.pick(SCALARS + LISTS)
        style, explode = self.pick(STYLES[place])
        if name == "a" and place == "query" and self.random.random() < 0.3:
            schema = self.pick(OBJECTS)
            style, explode = self.pick([("deepObject", True), *STYLES[place][:2]])
        is_required = place == "path" or self.random.random() < 0.5
        written = {"style": style, "explode": explode, "schema": schema}
        return {"name": name, "in": place, "required": is_required, **written}

    def record(self):
        properties = {key: self.pick(SCALARS + LISTS) for key in "fg"}
        return {"type": "object", "properties": properties, "required": ["f"]}

    def header(self):
        return {"required": self.random.random() < 0.7, "schema": self.pick(SCALARS)}

    def operation(self, number):
        places = self.random.choices(["query", "query", "header", "cookie"], k=2)
        parameters = [self.parameter(*each) for each in zip("iab", ["path", *places])]
        content = {self.pick([JSON, FORM]): {"schema": self.record()}}
        response = {
            "description": "Done.",
            "headers": {"h": self.header()},
            "content": {JSON: {"schema": self.record()}},
        }
        return {
            "route": ["post", f"/{number}/{{i}}"],
            "operationId": f"call{number}",
            "tags": ["api"],
            "parameters": parameters,
            "security": self.pick(SECURITY),
            "requestBody": {"required": self.random.random() < 0.7, "content": content},
            "responses": {"200": response},
        }

    def edit(self, operation):
        edits = [self.edit_parameter] * 4 + [self.edit_body] * 2
        self.pick([*edits, self.edit_response, self.edit_access])(operation)

    def edit_parameter(self, operation):
        parameters = operation["parameters"]
        parameter = self.pick(parameters)
        place, schema = parameter["in"], parameter["schema"]
        fresh = self.parameter("c", place)
        edits = [{"style": fresh["style"], "explode": fresh["explode"]}]
        if schema in OBJECTS:
            edits = [
                {"style": "form", "explode": False},
                {"schema": self.pick(OBJECTS)},
            ]
        else:
            edits += [{"schema": fresh["schema"]}] * 3
        if place != "path":
            edits += [{"required": not parameter["required"]}, {"name": "z"}]
            if self.random.random() < 0.15:
                return parameters.remove(parameter)
            if self.random.random() < 0.15:
                return parameters.append(fresh)
        if place == "query" and schema in SCALARS:
            edits.append({"in": "header", "style": "simple", "explode": False})
        return parameter.update(self.pick(edits))

    def edit_record(self, record):
        properties, key = record["properties"], self.pick("fg")
        match self.pick(["type", "type", "need", "add", "rename"]):
            case "type":
                properties[key] = self.pick(SCALARS + LISTS)
            case "need":
                record["required"] = self.pick([["g"], ["f", "g"]])
            case "add":
                properties["k"] = self.pick(SCALARS)
                record["required"] = self.pick([["f"], ["f", "k"]])
            case "rename":
                properties["k"] = properties.pop("g")

    def edit_body(self, operation):
        body = operation["requestBody"]
        [(media, content)] = body["content"].items()
        other = {JSON: FORM, FORM: JSON}[media]
        match self.pick(["record", "record", "record", "need", "swap", "add", "style"]):
            case "need":
                body["required"] = not body["required"]
            case "swap":
                body["content"] = {other: content}
            case "add":
                body["content"][other] = deepcopy(content)
            case "style" if media == FORM:
                style, explode = self.pick(STYLES["query"])
                content["encoding"] = {"f": {"style": style, "explode": explode}}
            case _:
                self.edit_record(content["schema"])

    def edit_response(self, operation):
        response = operation["responses"]["200"]
        match self.pick(["record", "record", "header", "header", "status", "empty"]):
            case "record":
                self.edit_record(response["content"][JSON]["schema"])
            case "header":
                response["headers"] = self.pick([{}, {"h": self.header()}])
            case "status":
                operation["responses"] = {"201": response}
            case "empty":
                del response["content"]

    def edit_access(self, operation):
        verb, path = operation["route"]
        if self.random.random() < 0.25:
            operation["route"] = self.pick([["put", path], [verb, f"/v2{path}"]])
        else:
            operation["security"] = self.pick(SECURITY)


def revisions(seed, count):
    """That many operations, and the same after an edit to each."""
    author = Author(Random(seed))
    old = [author.operation(number) for number in range(count)]
    new = deepcopy(old)
    for operation in new:
        author.edit(operation)
    return old, new


def description(operations):
    paths = {}
    for operation in map(dict, operations):
        verb, path = operation.pop("route")
        paths[path] = {verb: operation}
    return {
        "openapi": "3.1.0",
        "info": {"title": "random", "version": "1"},
        "paths": paths,
        "components": {"securitySchemes": SCHEMES},
    }
