# A response is read by its real status and media type, and nothing wrong passes as whole.
schema:
  wiresmith: 1
  name: responses
  types:
    Desk: {fields: {id: integer, owner: string | null, "note?": string}}
    Clash: {fields: {heldBy: string}}
    Fault: {fields: {why: string}}
  services:
    Things:
      methods:
        read: {route: GET /desk, answers: {200: Desk, 304: {}}}
        usual: {route: GET /usual, answers: {304: {}, default: Desk}}
        drop: {route: DELETE /desk, answers: {204: any}}
        report:
          route: GET /report
          returns: {content: {application/json: Desk, text/csv: string}}
        twin: {route: GET /twin, returns: {content: {application/json: Desk, text/html: Desk, text/csv: Desk}}}
        versions:
          route: GET /versions
          returns: {content: {application/json: Desk, "application/json; version=2": "list[Desk]"}}
        diff: {route: GET /diff, returns: string}
        export: {route: GET /export, answers: {200: {}}}
        motto: {route: GET /motto, returns: {type: string, media: "*/*"}}
        loose: {route: GET /loose, returns: {type: Desk, media: "*/*"}}
        picture: {route: GET /picture, returns: {type: 'string(format="binary")', media: image/*}}
        log: {route: GET /log, returns: {type: string, media: text/plain}}
        start: {route: POST /exports, answers: {303: {}}}
        save:
          route: PUT /desk
          answers: {200: Desk, 202: Fault, 301: {}, 404: {}, 409: Clash, default: Fault}
calls:
  - call: things.usual
    exchanges: [{request: {line: GET /usual}, response: {json: {id: 1, owner: a}}}]
    result: {id: 1, owner: a}
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 204}}]
  - call: things.drop
    exchanges: [request: {line: DELETE /desk}]
  - call: things.read
    with_response: true
    exchanges: [{request: {line: GET /desk}, response: {status: 304, headers: {etag: a}}}]
    result: {status: 304, data: null, headers: {etag: a}}
  - call: things.start
    with_response: true
    exchanges: [{request: {line: POST /exports}, response: {status: 303, headers: {location: /1}}}]
    result: {status: 303, data: null, headers: {location: /1}}
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 301, headers: {location: /1}}}]
    raises: unknown_error
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 202, json: {why: later}}}]
    result: {why: later}
  - call: things.report
    exchanges:
      - request: {line: GET /report, headers: {accept: application/json}}
        response: {json: {id: 1, owner: null}, headers: {content-type: application/vnd.desk+json}}
    result: {id: 1, owner: null}
  - call: things.report
    client: {headers: {Accept: text/csv}}
    exchanges:
      - request: {line: GET /report, headers: {accept: text/csv}}
        response: {text: "1,ann", headers: {content-type: Text/CSV; header=absent}}
    result: 1,ann
  - call: things.motto
    exchanges: [{request: {line: GET /motto}, response: {text: paddle, headers: {content-type: text/plain}}}]
    result: paddle
  - call: things.motto
    exchanges: [{request: {line: GET /motto}, response: {json: paddle}}]
    result: paddle
  - call: things.loose
    exchanges: [{request: {line: GET /loose}, response: {json: {id: 1, owner: a}}}]
    result: {id: 1, owner: a}
  - call: things.picture
    exchanges: [{request: {line: GET /picture, headers: {accept: image/*}}, response: {text: GIF}}]
    result: {$bytes: GIF}
  - call: things.picture_stream
    exchanges: [{request: {line: GET /picture}, response: {text: G}}]
    result: [$bytes: G]

  # A result is of the method's type, unless the caller has asked for something else.
  - call: things.twin
    exchanges: [{request: {line: GET /twin}, response: {text: <html>, headers: {content-type: text/html}}}]
    raises: invalid_answer
  - call: things.twin
    client: {headers: {Accept: "text/csv; q=1, */*"}}
    exchanges: [{request: {line: GET /twin}, response: {text: "1,ann", headers: {content-type: text/csv}}}]
    result: 1,ann
  - call: things.report
    exchanges: [{request: {line: GET /report}, response: {text: "1,ann", headers: {content-type: text/csv}}}]
    result: 1,ann
  - call: things.read
    exchanges: [request: {line: GET /desk}]
    raises: invalid_answer
    message: the server reports success, but sent no body
  - call: things.log
    exchanges: [request: {line: GET /log}]
    result: ""
  - call: things.export
    exchanges: [request: {line: GET /export}]
  - call: things.diff
    exchanges: [{request: {line: GET /diff}, response: {text: +a, headers: {content-type: text/plain}}}]
    result: +a
  - call: things.diff
    exchanges: [{request: {line: GET /diff}, response: {json: +a}}]
    result: +a
  - call: things.export
    with_response: true
    exchanges: [{request: {line: GET /export}, response: {text: "1,ann"}}]
    result: {status: 200, data: null, headers: {}, content: {$bytes: "1,ann"}}

  # The server's own words.
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {json: {id: none, error: no_desk, why: a}}}]
    raises: invalid_answer
    message: the server says "no_desk".
    error_data: {id: none, error: no_desk, why: a}
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {json: {id: none, error: held, heldBy: a}}}]
    raises: invalid_answer
    error_data: {id: none, error: held, heldBy: a}
  - call: things.read
    exchanges: [{request: {line: GET /desk}, response: {status: 400, json: {errors: [message: one, message: two]}}}]
    raises: unknown_error
    message: one
  - call: things.read
    exchanges: [{request: {line: GET /desk}, response: {status: 400, json: {Message: one}}}]
    raises: unknown_error
    message: one

  # Errors have the model of their status, if they fit it.
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 409, json: {heldBy: ann}}}]
    raises: unknown_error
    error_data: {heldBy: ann}
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 500, json: {why: a, code: down}}}]
    raises: down
    error_data: {why: a, code: down}
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 404, json: {why: a}}}]
    raises: unknown_error
    error_data: null
  - call: things.save
    exchanges: [{request: {line: PUT /desk}, response: {status: 409, json: {message: a}}}]
    raises: unknown_error
    error_data: null

  # Drift neither fails a call nor changes data.
  - call: things.read
    exchanges: [{request: {line: GET /desk}, response: {json: {id: 1, note: null}}}]
    result: {id: 1, note: null}
  - call: things.read
    client: {strict: true}
    exchanges: [{request: {line: GET /desk}, response: {json: {id: 1, owner: null, note: null}}}]
    raises: invalid_answer
  - call: things.read
    exchanges: [{request: {line: GET /desk}, response: {json: {id: one, owner: null}}}]
    raises: invalid_answer

  # Two gzip members; one that is cut off; a second that is; and one that is too large.
  - call: things.log
    exchanges:
      - request: {line: GET /log}
        response: {headers: &gzip {content-encoding: gzip}, base64: H4sIAAAAAAACA8vPS1UAAElhrCMEAAAAH4sIAAAAAAACAyspzwcAZorKEQMAAAA=}
    result: one two
  - call: things.log
    exchanges:
      - request: {line: GET /log}
        response: {headers: *gzip, base64: H4sIAAAAAAACA8vPS1UoKc8HAC+J}
    raises: invalid_answer
  - call: things.log
    exchanges:
      - request: {line: GET /log}
        response: {headers: *gzip, base64: H4sIAAAAAAACA8vPS1UAAElhrCMEAAAAH4sIAAAAAAACAysp}
    raises: invalid_answer
  - call: things.picture_stream
    exchanges:
      - request: {line: GET /picture}
        response: {headers: *gzip, base64: H4sIAAAAAAACA8vPS1UoKc8HAC+J}
    raises: incomplete_download
  - call: things.log
    client: {max_response_bytes: 4999}
    exchanges:
      - request: {line: GET /log}
        response: {headers: *gzip, base64: H4sIAAAAAAACA+3BMQEAAADCoNqLbwo/oAAAAACAtwEm8NsAiBMAAA==}
    raises: too_large
  - call: things.log
    exchanges:
      - request: {line: GET /log}
        response: {status: 206, text: one, headers: {content-range: bytes 0-2/7}}
    raises: incomplete_download
  - call: things.log
    client: {max_retries: 0}
    exchanges: [{request: {line: GET /log}, response: {status: 503}}]
    raises: unknown_error

  # Parameters may be all that tells two media types apart.
  - call: things.versions
    exchanges:
      - request: {line: GET /versions}
        response: {json: [], headers: {content-type: 'application/json;charset=utf-8; Version="2"'}}
    result: []
  - call: things.versions
    exchanges:
      - request: {line: GET /versions}
        response: {json: {id: 1, owner: a}, headers: {content-type: application/json; version=1}}
    result: {id: 1, owner: a}

  - call: things.log
    exchanges:
      - request: {line: GET /log}
        response: {base64: KLUv/QBY, headers: {content-encoding: zstd, content-type: text/plain}}
    raises: invalid_answer
