"""What every foreign format needs on its way into the IR.

A format's folder turns a source into types and services. Around that, `pipeline` runs the
steps that are the same for all: an `overlay` patches the source and later edits the
result, `simplify` drops what cannot matter, `naming` settles clashes, and `sharing` gives
unnamed records of one structure a single class.

For example, two responses that both spell out `{message: string}` are imported as
`GetPetResponse404` and `AddPetResponse400`. The second is kept as the record, since its
name comes first, and the first becomes an alias of it.
"""
