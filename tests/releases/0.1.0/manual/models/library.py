import wiresmith

schema = wiresmith.load("shop.yaml")
wiresmith.generate(schema, "shop", target="python", only=["Order"])
assert wiresmith.diff(schema, schema) == []
