# Each way to the next page.
schema:
  wiresmith: 1
  name: pages
  types:
    Meta: {fields: {nextCursor: string | null}}
    Rows: {fields: {allRows: "list[integer]"}}
    Nested: {fields: {pageData: Rows, meta: Meta}}
    Dotted: {fields: {value: "list[integer]", "@odata.nextLink?": string}}
    Counted: {fields: {rows: "list[integer]", "total?": integer, "more?": boolean}}
    Sparse: {fields: {rows: "list[integer]", "meta?": Meta}}
    Item: {fields: {id: string}}
    Items: {fields: {data: "list[Item]", has_more: boolean}}
  services:
    Things:
      methods:
        nested:
          route: GET /nested
          query: {"after?": string, "kind?": string}
          returns: Nested
          pages: {items: pageData.allRows, next: meta.nextCursor, cursor: after}
        sparse:
          route: GET /sparse
          query: {"after?": string}
          returns: Sparse
          pages: {next: meta.nextCursor, cursor: after}
        by_last:
          route: GET /last
          query: {"after?": string}
          returns: Items
          pages: {next: data.id, cursor: after, more: has_more}
        by_offset:
          route: GET /offset
          query: {"skip?": integer}
          returns: Counted
          pages: {offset: skip, total: total}
        by_number:
          route: GET /number
          query: {"page?": integer}
          returns: Counted
          pages: {page: page, more: more}
        from_zero:
          route: GET /zero
          query: {"page?": integer(minimum=0)}
          returns: list[integer]
          pages: {page: page}
        by_address: {route: GET /v1/address, returns: Dotted, pages: {next_url: "@odata.nextLink"}}
        by_link: {route: GET /link, returns: "list[integer]", pages: {link: true}}
        or_text:
          route: GET /text
          answers: {200: {content: {application/json: "list[integer]", text/html: string}}, 204: {}}
          pages: {link: true}
client: {api_key: k1}
calls:
  - call: things.nested
    options: {kind: a}
    exchanges:
      - request: {line: "GET /nested?kind=a"}
        response: {json: {pageData: {allRows: [1]}, meta: {nextCursor: c+1}}}
      - request: {line: "GET /nested?after=c%2B1&kind=a"}
        response: {json: {pageData: {allRows: [2]}, meta: {nextCursor: null}}}
    result: [1, 2]
  - call: things.nested
    exchanges: [{request: {line: GET /nested}, response: {json: {pageData: {allRows: [1]}, meta: {}}}}]
    raises: invalid_answer
  - call: things.nested
    exchanges: [{request: {line: GET /nested}, response: {json: {meta: {nextCursor: null}}}}]
    raises: invalid_answer
  - call: things.by_last
    exchanges:
      - request: {line: GET /last}
        response: {json: {data: [id: a, id: b], has_more: true}}
      - request: {line: "GET /last?after=b"}
        response: {json: {data: [id: c], has_more: false}}
    result: [id: a, id: b, id: c]
  - call: things.by_offset
    options: {skip: 5}
    exchanges:
      - request: {line: "GET /offset?skip=5"}
        response: {json: {rows: [6, 7], total: 8}}
      - request: {line: "GET /offset?skip=7"}
        response: {json: {rows: [8], total: 8}}
    result: [6, 7, 8]
  - call: things.by_offset
    exchanges:
      - {request: {line: GET /offset}, response: {json: {rows: [1]}}}
      - {request: {line: "GET /offset?skip=1"}, response: {json: {rows: []}}}
    result: [1]
  - call: things.by_number
    exchanges:
      - {request: {line: "GET /number?page=1"}, response: {json: {rows: [1], more: true}}}
      - {request: {line: "GET /number?page=2"}, response: {json: {rows: [2], more: false}}}
    result: [1, 2]
  - call: things.from_zero
    exchanges:
      - {request: {line: "GET /zero?page=0"}, response: {json: [1]}}
      - {request: {line: "GET /zero?page=1"}, response: {json: [1]}}
    raises: repeated_cursor
  - call: things.by_address
    exchanges:
      - request: {line: GET /v1/address}
        response: {json: {value: [1], "@odata.nextLink": "$url/v1/address?skip=1"}}
      - request: {line: "GET /v1/address?skip=1", headers: {authorization: Bearer k1}}
        response: {json: {value: [2], "@odata.nextLink": "other?skip=2"}}
      - {request: {line: "GET /v1/other?skip=2"}, response: {json: {value: [3]}}}
    result: [1, 2, 3]
  - call: things.by_link
    exchanges:
      - request: {line: GET /link}
        response:
          json: [1]
          headers:
            link: '</a>; title="b, <c>; rel=next"; rel=prev, </link?ids=1,2>; REL="last NEXT"'
      - request: {line: "GET /link?ids=1,2"}
        response: {json: [2], headers: {link: "</link>; rel=first"}}
    result: [1, 2]
  - call: things.by_link
    exchanges:
      - request: {line: GET /link}
        response: {json: [1], headers: {link: "<$url/link?p=2>; rel=next"}}
      - request: {line: "GET /link?p=2"}
        response: {json: [2], headers: {link: "<?p=2>; rel=next"}}
    raises: repeated_cursor
  - call: things.by_number
    with_response: true
    exchanges: [{request: {line: "GET /number?page=1"}, response: {json: {rows: [1]}}}]
    result: {status: 200, data: {rows: [1]}, headers: {}}
  - call: things.by_number
    options: {page: 4}
    exchanges: [{request: {line: "GET /number?page=4"}, response: {json: {rows: []}}}]
    result: []

  # Only JSON is a page. No content ends a list.
  - call: things.or_text
    exchanges: [{request: {line: GET /text}, response: {text: <html>, headers: {content-type: text/html}}}]
    raises: invalid_answer
  - call: things.or_text
    exchanges: [request: {line: GET /text}]
    result: []
  - call: things.or_text
    with_response: true
    exchanges: [request: {line: GET /text}]
    raises: invalid_answer

  # A required cursor is due wherever its optional holder comes.
  - call: things.sparse
    exchanges: [{request: {line: GET /sparse}, response: {json: {rows: [1]}}}]
    result: [1]
  - call: things.sparse
    exchanges: [{request: {line: GET /sparse}, response: {json: {rows: [1], meta: {}}}}]
    raises: invalid_answer

  # Some servers give -1 for a total that they do not know.
  - call: things.by_offset
    exchanges:
      - {request: {line: GET /offset}, response: {json: {rows: [1], total: -1}}}
      - {request: {line: "GET /offset?skip=1"}, response: {json: {rows: [2], total: 2}}}
    result: [1, 2]
  - call: things.by_offset
    exchanges: [{request: {line: GET /offset}, response: {json: {rows: [1, 2], total: 1}}}]
    result: [1, 2]
