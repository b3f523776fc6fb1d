wiresmith: 1
name: awkward
doc: 'Ends a docstring """ or a comment */ and has C:\new\x \'

vocabularies:
  Final:
    values:
      - {value: 'say "hi"', doc: Ends in a "quote"}
      - {value: back\slash, deprecated: Use a slash.}

types:
  Literal:
    doc: |
      Two "paragraphs".

          Indented, with `ticks`, <b>tags</b> and ${dollars}.
    fields:
      from: string
      self: integer
      to_dict: Literal["t"]
      str: string
      list: list[string]
      date: date
      field: {type: "list[Final]", default: []}
      __proto__: integer
      constructor: string
      ready: {type: boolean, wire: "ready?"}
      "": {type: integer, python: blank}
      "+1": integer
      größe: integer
      extra_fields: {type: string, deprecated: true}
  ValidationError:
    fields:
      model?: Model | null
  Model:
    fields:
      any?: Any
  Any: map[any]
  None:
    fields:
      record?: Record
  Record: list[None]
