# Each kind of request body.
schema:
  wiresmith: 1
  name: bodies
  types:
    Address: {fields: {id: string}}
    Entry:
      fields:
        id?: string
        address?: Address
        tags?: list[string]
        sizes?: list[integer]
        extra?: map[string]
    Album:
      fields:
        caption?: string
        scans?: list[string(format="binary")]
        cover?: string(format="binary")
        address?: Address
        sizes?: list[integer]
        note?: string
    Recipe:
      fields:
        id: {type: integer, read_only: true}
        title: string
        secret: {type: string, write_only: true}
  services:
    Things:
      methods:
        form:
          route: POST /form
          body:
            type: Entry
            media: application/x-www-form-urlencoded
            encoding: {tags: {style: comma}, extra: {style: deep}}
        parts:
          route: POST /parts
          body:
            type: Album
            media: multipart/form-data
            encoding: {cover: image/png, sizes: {style: comma}, note: application/json}
        picture: {route: PUT /picture, body: {type: 'string(format="binary")', media: image/*}}
        anything: {route: PUT /anything, body: {type: Address, media: "*/*"}}
        words: {route: PUT /words, body: {type: string, media: text/plain}}
        lines:
          route: POST /lines
          body: {type: Address, media: application/jsonl, stream: true}
        edit:
          route: POST /edit
          body: {content: {application/json: Address, multipart/form-data: Album}}
        search: {route: QUERY /search, body: Address}
        create: {route: POST /recipes, body: Recipe, returns: Recipe}
calls:
  - call: things.form
    args: [{id: "1", address: {id: "2"}, tags: [a, "b,c"], sizes: [1, 2], extra: {k: v}}]
    exchanges:
      - request:
          line: POST /form
          headers: {content-type: application/x-www-form-urlencoded}
          text: id=1&address=%7B%22id%22%3A%222%22%7D&tags=a,b%2Cc&sizes=1&sizes=2&extra%5Bk%5D=v
  - call: things.parts
    args:
      - caption: hé
        scans: [{$file: one}, {$file: two, name: 'a"b.txt', media_type: text/x-two}]
        cover: {$file: PNG}
        address: {id: "2"}
        sizes: [1, 2]
        note: said
    exchanges:
      - request:
          line: POST /parts
          parts:
            - [caption, null, null, hé]
            - [scans, scans, application/octet-stream, one]
            - [scans, a%22b.txt, text/x-two, two]
            - [cover, cover, image/png, PNG]
            - [address, null, application/json, '{"id":"2"}']
            - [sizes, null, null, "1,2"]
            - [note, null, application/json, '"said"']
  - {call: things.parts, args: [{scans: [{$file: one}], sizes: [x]}], refused: true}
  - call: things.edit
    args: [{id: a}]
    exchanges: [request: {line: POST /edit, json: {id: a}}]
  - call: things.edit_multipart
    args: [{cover: {$file: PNG}}]
    exchanges: [request: {line: POST /edit, parts: [[cover, cover, application/octet-stream, PNG]]}]
  - call: things.picture
    args: [{$file: GIF, media_type: image/gif}]
    exchanges: [request: {line: PUT /picture, headers: {content-type: image/gif}, text: GIF}]
  - call: things.picture
    args: [{$file: GIF}]
    exchanges: [request: {line: PUT /picture, headers: {content-type: application/octet-stream}}]
  - call: things.anything
    args: [{id: a}]
    exchanges: [request: {line: PUT /anything, headers: {content-type: application/json}, json: {id: a}}]
  - call: things.words
    args: [prêt]
    exchanges: [request: {line: PUT /words, text: prêt}]
  - call: things.lines
    args: [[{id: a}, {id: b}]]
    exchanges: [request: {line: POST /lines, text: "{\"id\":\"a\"}\n{\"id\":\"b\"}\n"}]
  - call: things.search
    args: [{id: a}]
    exchanges:
      - request: {line: QUERY /search}
        response: {status: 503, headers: {retry-after: "0"}}
      - request: {line: QUERY /search, json: {id: a}}
  - call: things.create
    args: [{id: 1, title: Soup, secret: s}]
    exchanges:
      - request: {line: POST /recipes, json: {title: Soup, secret: s}}
        response: {status: 201, json: {id: 1, title: Soup}}
    result: {id: 1, title: Soup}
