"""JSON Schema, in every dialect, lowered to the IR's types. `conversion` runs the steps.

1. `reader` turns the source's schemas into subschemas, which are free of dialect.
2. `discriminators`, `linking` and `labels` work out what follows from the graph of them.
3. `lowering` makes types of them, under temporary names.
4. `assembly` settles the names.

For example, `Cat: {allOf: [$ref: Pet, {properties: {coat: {enum: [short, long]}}}]}` is
read as a subschema with two parts. Linking finds that it is an object, since `Pet` is.
Lowering pools the parts' properties into one record, with a vocabulary for `coat`.
Assembly calls these `Cat` and `CatCoat`, and sees that `Cat` can extend `Pet`.
"""
