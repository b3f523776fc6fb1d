# Server-sent events by the WHATWG's rules, JSON Lines, and RFC 7464's sequences.
schema:
  wiresmith: 1
  name: streams
  types:
    Tick: {fields: {n: integer}}
    Whole: {fields: {event: string, data: Tick}}
  services:
    Things:
      methods:
        follow: {route: GET /ticks, returns: {type: Tick, media: text/event-stream}}
        words: {route: GET /words, returns: {type: string, media: text/event-stream}}
        anything: {route: GET /any, returns: {type: any, media: text/event-stream}}
        whole: {route: GET /whole, returns: {type: Whole, event: Whole, media: text/event-stream}}
        lines: {route: GET /lines, returns: {type: Tick, media: application/jsonl, stream: true}}
        sequence:
          route: GET /sequence
          returns: {type: Tick, media: application/json-seq, stream: true}
        chat:
          route: POST /chat
          returns: {content: {application/json: Tick, text/event-stream: Tick}}
calls:
  - call: things.follow
    exchanges:
      - request: {line: GET /ticks, headers: {accept: text/event-stream}}
        response:
          headers: &events {content-type: text/event-stream; charset=utf-8}
          text: "\uFEFFdata: {\"n\": 1}\n\n: alive\n\ndata:\n\nevent: a\r\nid: 1\r\ndata:{\"n\":\r\ndata: 2}\r\n\r\ndata: {\"n\": 3}\r\rdata: {\"n\": 4}\n"
    result: [n: 1, n: 2, n: 3]
  - call: things.follow
    exchanges:
      - request: {line: GET /ticks}
        response: {headers: *events, text: "data: {\"n\": 1}\n\ndata: [DONE]\n\ndata: {\"n\": 2}\n\n"}
    result: [n: 1]
  - call: things.words
    exchanges:
      - request: {line: GET /words}
        response:
          headers: *events
          text: "data:  a\ndata\ndata: b:c\u2028d\nDATA: no\nretry: soon\n\ndata\n\nevent: empty\n\ndata: 1\n\n"
    result: [" a\n\nb:c\u2028d", "", "1"]
  - call: things.anything
    exchanges:
      - request: {line: GET /any}
        response: {headers: *events, text: "data: [1]\n\ndata: plain\n\ndata: {a}\n\n"}
    result: [[1], plain, "{a}"]
  - call: things.follow
    exchanges: [{request: {line: GET /ticks}, response: {headers: *events, text: "data: no\n\n"}}]
    raises: invalid_answer
  - call: things.words
    client: {max_response_bytes: 12}
    exchanges:
      - request: {line: GET /words}
        response: {headers: *events, text: "data: far too many words\n\n"}
    raises: too_large
  - call: things.follow
    exchanges: [request: {line: GET /ticks}]
    result: []
  - call: things.follow
    exchanges: [{request: {line: GET /ticks}, response: {status: 403, json: {code: closed}}}]
    raises: closed
  - call: things.lines
    exchanges:
      - request: {line: GET /lines}
        response:
          headers: &lines {content-type: application/jsonl}
          text: "{\"n\": 1}\r\n\n{\"n\": 2}"
    result: [n: 1, n: 2]
  - call: things.lines
    exchanges: [{request: {line: GET /lines}, response: {headers: *lines, text: "{\"n\": 1}\n{\"n\""}}]
    raises: invalid_answer
  - call: things.sequence
    exchanges:
      - request: {line: GET /sequence}
        response:
          headers: {content-type: application/json-seq}
          text: "\x1E{\n\"n\": 1}\n\x1E{\"n\": 2}\n"
    result: [n: 1, n: 2]
  - call: things.chat
    exchanges: [{request: {line: POST /chat, headers: {accept: application/json}}, response: {json: {n: 1}}}]
    result: {n: 1}
  - call: things.chat_stream
    exchanges:
      - request: {line: POST /chat, headers: {accept: text/event-stream}}
        response: {headers: *events, text: "data: {\"n\": 1}\n\n"}
    result: [n: 1]
  - call: things.chat_stream
    exchanges: [{request: {line: POST /chat}, response: {json: {n: 1}}}]
    raises: invalid_answer

  # A failure in mid-stream is no item.
  - call: things.follow
    exchanges:
      - request: {line: GET /ticks}
        response: {headers: *events, text: "event: error\ndata: {\"message\": \"busy\"}\n\n"}
    raises: invalid_answer
    message: the server says "busy"
  - call: things.lines
    exchanges:
      - request: {line: GET /lines}
        response: {headers: *lines, text: "{\"error\": {\"message\": \"busy\"}}\n"}
    raises: invalid_answer
    message: the server says "busy"
  - call: things.follow
    exchanges:
      - request: {line: GET /ticks}
        response: {headers: *events, text: "event: error\ndata: {\"error\": 1, \"n\": 1}\n\n"}
    result: [{error: 1, n: 1}]

  # Without a media type, only an event shows that it is a stream.
  - call: things.follow
    exchanges: [{request: {line: GET /ticks}, response: {text: "data: {\"n\": 1}\n\n"}}]
    result: [n: 1]
  - call: things.follow
    exchanges: [{request: {line: GET /ticks}, response: {text: '{"error": "busy"}'}}]
    raises: invalid_answer
  - call: things.whole
    exchanges:
      - request: {line: GET /whole}
        response: {headers: *events, text: "event: error\ndata: {}\n\n"}
    raises: invalid_answer
