# Names that mean something to the languages, or to the generated code.
wiresmith: 1
name: awkward

types:
  ApiError: {fields: {why: string}}
  Pages: integer
  ModelsClient: string
  Batch:
    typed_dict: true
    fields:
      rows?: list[string] | null
      after: integer | null
      done: boolean
  Note:
    fields:
      text: string
      due?: date | null
      self?: integer
      rank: {type: integer, default: 3}

services:
  Empty: {}
  GrünstromServiceWhoseNameIsFarTooLongToShareALineWithItsModuleOrAnythingElse:
    methods:
      list: {route: GET /long, returns: "list[Note]", pages: {link: true}}
  Default:
    doc: 'Ends a comment */ and a docstring """ \'
    deprecated: true
    methods:
      import: {route: "GET /import/{class}/{call}", returns: "list[datetime]"}
  Promise:
    methods:
      nested: {bind: {service: Promise, path: "/in/{prefix}"}}
      overload: {route: GET /overload, download: {}}
  Models:
    connection: {api_key_header: X-Key}
    methods:
      models: {route: GET /models, returns: ApiError}
      list: {route: GET /list, returns: "list[map[bytes]]"}
      bytes: {route: GET /bytes, returns: {type: string, media: image/png}}
      new: {route: POST /new, body: {type: Note, spread: true}}
      then: {route: POST /then, body: {type: Note, optional: true}, query: {a?: uuid}}
      twice:
        route: GET /twice/{id}
        query:
          id?: string
          constructor?: string
          rt?: string
          "page[size]?": integer
          sort: {type: "list[string]", default: [a, b]}
          größe?: Literal["a rather long value", "another rather long value", "a third one"]
        header:
          id?: string
      recent:
        route: GET /recent
        query: {days: {type: integer | null, default: 7}}
      batches:
        route: GET /batches
        query: {after?: integer}
        returns: Batch
        pages: {items: rows, next: after, cursor: after}
      wait:
        route: GET /batches
        query: {timeout_s?: integer, signal?: string}
        returns: Batch
        poll: {until: {done: true}, interval: 0.5, max_interval: 1}
      attach:
        route: PUT /files/{name}
        query: {source?: string}
        upload: {sources: {file: file}}
