"""Random JSON Schemas and values, drawn from few enough parts that they often meet."""

KEYS = ["a", "b", "c", "ab", "kind"]
PATTERNS = ["^a", "b$", "^[a-c]$", ".*"]
SCALARS = [None, True, False, 0, 1, 2, 7, -1, 0.5, 2.5, "", "a", "b", "ab", "kind"]
TYPES = ["string", "integer", "number", "boolean", "null", "array", "object"]
NAMES = ["One", "Two", "Three"]
DRAFTS = {
    "7": "http://json-schema.org/draft-07/schema#",
    "2020": "https://json-schema.org/draft/2020-12/schema",
}


def value(rng, depth=3):
    roll = rng.random()
    if depth == 0 or roll < 0.35:
        return rng.choice(SCALARS)
    if roll < 0.55:
        return [value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return {key: value(rng, depth - 1) for key in rng.sample(KEYS, rng.randrange(4))}


def document(rng):
    """Its definitions refer in place only to later ones, so none is its own meaning."""
    draft = rng.choice(["7", "2020", "2020"])
    drawer = Drawer(rng, draft)
    defs = {name: drawer.schema(2, NAMES[i + 1 :]) for i, name in enumerate(NAMES)}
    root = drawer.mapping(3, NAMES)
    return {"$schema": DRAFTS[draft], "$defs": defs, **root}


class Drawer:
    def __init__(self, rng, draft):
        self.rng, self.draft = rng, draft

    def schema(self, depth, names=NAMES):
        if self.rng.random() < 0.06:
            return self.rng.random() < 0.6
        return self.mapping(depth, names)

    def mapping(self, depth, names):
        rng = self.rng
        makers = [self.type, self.type, self.limit, self.values, self.ref]
        if depth > 0:
            makers += [self.object] * 4 + [self.array, self.combined, self.combined]
            makers += [self.conditional, self.tagged]
        drawn = {}
        for make in rng.sample(makers, rng.choice([1, 1, 2, 2, 3])):
            drawn |= make(depth - 1, names)
        if rng.random() < 0.08:
            drawn["nullable"] = True
        return drawn

    def some(self, **makers):
        chosen = self.rng.sample(list(makers), self.rng.randint(0, 2))
        return {key: makers[key]() for key in chosen}

    def keys(self, most=3):
        return self.rng.sample(KEYS, self.rng.randint(1, most))

    def type(self, depth, names):
        types = self.rng.sample(TYPES, self.rng.choice([1, 1, 2, 4]))
        return {"type": types if types[1:] else types[0]}

    def limit(self, depth, names):
        rng = self.rng
        bound = rng.choice(["minimum", "maximum", "exclusiveMinimum", "multipleOf"])
        size = rng.choice(["min", "max"]) + rng.choice(
            ["Length", "Items", "Properties"]
        )
        return rng.choice(
            [
                {bound: rng.choice([0.5, 1, 2])},
                {size: rng.randrange(3)},
                {"pattern": rng.choice(PATTERNS)},
                {"required": self.keys(2)},
                {"uniqueItems": True, "format": "date"},
            ]
        )

    def values(self, depth, names):
        rng = self.rng
        listed = [
            value(rng, rng.choice([0, 0, 0, 1])) for _ in range(rng.randint(1, 5))
        ]
        return rng.choice([{"enum": listed}, {"const": listed[0]}])

    def ref(self, depth, names):
        return {"$ref": f"#/$defs/{self.rng.choice(names)}"} if names else {}

    def object(self, depth, names):
        rng = self.rng
        inner = lambda: self.schema(depth)
        rest = lambda: rng.choice([False, inner()])
        drawn = {"type": "object"} if rng.random() < 0.6 else {}
        if rng.random() < 0.8:
            drawn["properties"] = {key: inner() for key in self.keys()}
        needs = "dependencies" if self.draft == "7" else "dependentRequired"
        implies = "dependencies" if self.draft == "7" else "dependentSchemas"
        return drawn | self.some(
            required=lambda: self.keys(2),
            additionalProperties=rest,
            unevaluatedProperties=rest,
            patternProperties=lambda: {
                p: inner() for p in rng.sample(PATTERNS, rng.randint(1, 2))
            },
            propertyNames=lambda: self.schema(0),
            **{implies: lambda: {rng.choice(KEYS): self.schema(depth, names)}}
            | {needs: lambda: {rng.choice(KEYS): self.keys(2)}},
        )

    def array(self, depth, names):
        rng = self.rng
        inner = lambda: self.schema(depth)
        drawn = {"type": "array"} if rng.random() < 0.6 else {}
        prefix = "items" if self.draft == "7" else "prefixItems"
        if rng.random() < 0.4:
            drawn[prefix] = [inner() for _ in range(rng.randint(1, 2))]
        return drawn | self.some(
            items=lambda: self.mapping(depth, NAMES),  # A boolean crashes the oracle.
            additionalItems=inner,
            unevaluatedItems=inner,
            contains=inner,
            minContains=lambda: rng.randrange(3),
            minItems=lambda: rng.randint(1, 2),
            maxItems=lambda: rng.randint(1, 2),
        )

    def combined(self, depth, names):
        members = [self.schema(depth, names) for _ in range(self.rng.randint(1, 3))]
        return {self.rng.choice(["allOf", "anyOf", "oneOf"]): members}

    def conditional(self, depth, names):
        keys = self.rng.choice([["not"], ["if", "then"], ["if", "then", "else"]])
        return {key: self.schema(depth, names) for key in keys}

    def tagged(self, depth, names):
        rng = self.rng
        tags = [{"properties": {"kind": {"const": tag}}} for tag in ("a", "b")]
        drawn = {"type": "object", "required": rng.choice([["kind"], ["kind"], []])}
        if rng.random() < 0.5:
            members = [{"allOf": [tag, self.object(depth, names)]} for tag in tags]
            return drawn | {"oneOf": members, "discriminator": {"propertyName": "kind"}}
        cases = [{"if": tag, "then": self.object(depth, names)} for tag in tags]
        properties = {"kind": {"enum": ["a", "b", "ab"]}}
        return drawn | {"properties": properties, "allOf": cases}


def without_nullable(schema):
    """The same schema for a validator that does not know `nullable`."""
    if type(schema) is list:
        return [without_nullable(item) for item in schema]
    if type(schema) is not dict:
        return schema
    plain = {k: without_nullable(v) for k, v in schema.items() if k != "nullable"}
    if "nullable" not in schema:
        return plain
    outer = {key: plain.pop(key) for key in ("$schema", "$defs") if key in plain}
    return outer | {"if": {"type": "null"}, "else": plain}
