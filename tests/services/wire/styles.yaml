# The table of style examples in OpenAPI 3.2, and what it leaves to RFC 6570.
source:
  openapi: 3.2.0
  info: {title: Styles, version: "1"}
  x-responses: &done {"204": {description: Done.}}
  paths:
    /matrix/{color}:
      get:
        tags: [things]
        operationId: matrix
        parameters: [{name: color, in: path, required: true, style: matrix, schema: {}}]
        responses: *done
    /matrix_exploded/{color}:
      get:
        tags: [things]
        operationId: matrix_exploded
        parameters: [{name: color, in: path, required: true, style: matrix, explode: true, schema: {}}]
        responses: *done
    /label/{color}:
      get:
        tags: [things]
        operationId: label
        parameters: [{name: color, in: path, required: true, style: label, schema: {}}]
        responses: *done
    /label_exploded/{color}:
      get:
        tags: [things]
        operationId: label_exploded
        parameters: [{name: color, in: path, required: true, style: label, explode: true, schema: {}}]
        responses: *done
    /simple/{color}:
      get:
        tags: [things]
        operationId: simple
        parameters: [{name: color, in: path, required: true, style: simple, schema: {}}]
        responses: *done
    /simple_exploded/{color}:
      get:
        tags: [things]
        operationId: simple_exploded
        parameters: [{name: color, in: path, required: true, explode: true, schema: {}}]
        responses: *done
    /form:
      get:
        tags: [things]
        operationId: form
        parameters: [{name: color, in: query, required: true, explode: false, schema: {}}]
        responses: *done
    /form_exploded:
      get:
        tags: [things]
        operationId: form_exploded
        parameters: [{name: color, in: query, required: true, style: form, schema: {}}]
        responses: *done
    /space:
      get:
        tags: [things]
        operationId: space
        parameters: [{name: color, in: query, required: true, style: spaceDelimited, schema: {}}]
        responses: *done
    /pipe:
      get:
        tags: [things]
        operationId: pipe
        parameters: [{name: color, in: query, required: true, style: pipeDelimited, schema: {}}]
        responses: *done
    /deep:
      get:
        tags: [things]
        operationId: deep
        parameters: [{name: color, in: query, required: true, style: deepObject, schema: {}}]
        responses: *done
    /header:
      get:
        tags: [things]
        operationId: header
        parameters: [{name: color, in: header, required: true, style: simple, schema: {}}]
        responses: *done
    /header_exploded:
      get:
        tags: [things]
        operationId: header_exploded
        parameters: [{name: color, in: header, required: true, explode: true, schema: {}}]
        responses: *done
    /cookie:
      get:
        tags: [things]
        operationId: cookie
        parameters: [{name: color, in: cookie, required: true, style: cookie, explode: false, schema: {}}]
        responses: *done
    /cookie_exploded:
      get:
        tags: [things]
        operationId: cookie_exploded
        parameters: [{name: color, in: cookie, required: true, style: cookie, schema: {}}]
        responses: *done
    /form_cookie:
      get:
        tags: [things]
        operationId: form_cookie
        parameters: [{name: color, in: cookie, required: true, style: form, schema: {}}]
        responses: *done
    /reserved:
      get:
        tags: [things]
        operationId: reserved
        parameters: [{name: color, in: query, required: true, allowReserved: true, schema: {}}]
        responses: *done
    /json_query:
      get:
        tags: [things]
        operationId: json_query
        parameters: [{name: color, in: query, required: true, content: {application/json: {schema: {}}}}]
        responses: *done
    /json_header:
      get:
        tags: [things]
        operationId: json_header
        parameters: [{name: color, in: header, required: true, content: {application/json: {schema: {}}}}]
        responses: *done
    /whole_form:
      get:
        tags: [things]
        operationId: whole_form
        parameters: [{name: all, in: querystring, required: true, content: {application/x-www-form-urlencoded: {schema: {type: object}}}}]
        responses: *done
    /whole_json:
      query:
        tags: [things]
        operationId: whole_json
        parameters: [{name: all, in: querystring, required: true, content: {application/json: {schema: {type: object}}}}]
        responses: *done
    /v1/{name}:get:
      get:
        tags: [things]
        operationId: nested
        parameters: [{name: name, in: path, required: true, schema: {type: string, pattern: "^projects/[^/]+$"}}]
        responses: *done
calls:
  - call: things.matrix
    args: [blue]
    exchanges: [request: {line: "GET /matrix/;color=blue"}]
  - call: things.matrix
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /matrix/;color=blue,black,brown"}]
  - call: things.matrix
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /matrix/;color=R,100,G,200,B,150"}]
  - call: things.matrix_exploded
    args: [blue]
    exchanges: [request: {line: "GET /matrix_exploded/;color=blue"}]
  - call: things.matrix_exploded
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /matrix_exploded/;color=blue;color=black;color=brown"}]
  - call: things.matrix_exploded
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /matrix_exploded/;R=100;G=200;B=150"}]
  - call: things.label
    args: [blue]
    exchanges: [request: {line: "GET /label/.blue"}]
  - call: things.label
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /label/.blue,black,brown"}]
  - call: things.label
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /label/.R,100,G,200,B,150"}]
  - call: things.label_exploded
    args: [blue]
    exchanges: [request: {line: "GET /label_exploded/.blue"}]
  - call: things.label_exploded
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /label_exploded/.blue.black.brown"}]
  - call: things.label_exploded
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /label_exploded/.R=100.G=200.B=150"}]
  - call: things.simple
    args: [blue]
    exchanges: [request: {line: "GET /simple/blue"}]
  - call: things.simple
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /simple/blue,black,brown"}]
  - call: things.simple
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /simple/R,100,G,200,B,150"}]
  - call: things.simple_exploded
    args: [blue]
    exchanges: [request: {line: "GET /simple_exploded/blue"}]
  - call: things.simple_exploded
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /simple_exploded/blue,black,brown"}]
  - call: things.simple_exploded
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /simple_exploded/R=100,G=200,B=150"}]
  - call: things.form
    args: [blue]
    exchanges: [request: {line: "GET /form?color=blue"}]
  - call: things.form
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /form?color=blue,black,brown"}]
  - call: things.form
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /form?color=R,100,G,200,B,150"}]
  - call: things.form_exploded
    args: [blue]
    exchanges: [request: {line: "GET /form_exploded?color=blue"}]
  - call: things.form_exploded
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /form_exploded?color=blue&color=black&color=brown"}]
  - call: things.form_exploded
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /form_exploded?R=100&G=200&B=150"}]
  - call: things.space
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /space?color=blue%20black%20brown"}]
  - call: things.space
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /space?color=R%20100%20G%20200%20B%20150"}]
  - call: things.pipe
    args: [[blue, black, brown]]
    exchanges: [request: {line: "GET /pipe?color=blue%7Cblack%7Cbrown"}]
  - call: things.pipe
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /pipe?color=R%7C100%7CG%7C200%7CB%7C150"}]
  - call: things.deep
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: "GET /deep?color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150"}]
  - call: things.header
    args: [blue]
    exchanges: [request: {line: GET /header, headers: {color: 'blue'}}]
  - call: things.header
    args: [[blue, black, brown]]
    exchanges: [request: {line: GET /header, headers: {color: 'blue,black,brown'}}]
  - call: things.header
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: GET /header, headers: {color: 'R,100,G,200,B,150'}}]
  - call: things.header_exploded
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: GET /header_exploded, headers: {color: 'R=100,G=200,B=150'}}]
  - call: things.cookie
    args: [blue]
    exchanges: [request: {line: GET /cookie, headers: {cookie: "color=blue"}}]
  - call: things.cookie
    args: [[blue, black, brown]]
    exchanges: [request: {line: GET /cookie, headers: {cookie: "color=blue,black,brown"}}]
  - call: things.cookie
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: GET /cookie, headers: {cookie: "color=R,100,G,200,B,150"}}]
  - call: things.cookie_exploded
    args: [[blue, black, brown]]
    exchanges: [request: {line: GET /cookie_exploded, headers: {cookie: "color=blue; color=black; color=brown"}}]
  - call: things.cookie_exploded
    args: [{R: 100, G: 200, B: 150}]
    exchanges: [request: {line: GET /cookie_exploded, headers: {cookie: "R=100; G=200; B=150"}}]
  # Data is escaped, and separators are not.
  - call: things.form
    args: [[a, "b,c", "d&e=f+g é"]]
    exchanges: [request: {line: "GET /form?color=a,b%2Cc,d%26e%3Df%2Bg%20%C3%A9"}]
  - call: things.simple
    args: [[a/b, "c,d"]]
    exchanges: [request: {line: "GET /simple/a%2Fb,c%2Cd"}]
  - call: things.matrix
    args: ["a;b"]
    exchanges: [request: {line: "GET /matrix/;color=a%3Bb"}]
  - {call: things.pipe, args: [["a|b", c]], refused: true}
  - call: things.reserved
    args: ["a/b:c,d%2F%&e#"]
    exchanges: [request: {line: "GET /reserved?color=a/b:c,d%2F%25%26e%23"}]
  - {call: things.header, args: ["a b%/é"], refused: true}
  - {call: things.header, args: [[a, "b,c"]], refused: true}
  - {call: things.header_exploded, args: [{a: "b,c"}], refused: true}
  - call: things.header
    args: ["a b%/"]
    exchanges: [request: {line: GET /header, headers: {color: 'a b%/'}}]
  - call: things.form_cookie
    args: ["a b;c"]
    exchanges: [request: {line: GET /form_cookie, headers: {cookie: "color=a%20b%3Bc"}}]
  - call: things.cookie
    args: ["a%20b/c"]
    exchanges: [request: {line: GET /cookie, headers: {cookie: "color=a%20b/c"}}]
  - {call: things.cookie, args: ["a; admin=1"], refused: true}
  - call: things.nested
    args: ["projects/a b"]
    exchanges: [request: {line: "GET /v1/projects/a%20b:get"}]
  - {call: things.nested, args: ["projects/.."], refused: true}
  # Empty, nested and other values.
  - call: things.matrix
    args: [""]
    exchanges: [request: {line: "GET /matrix/;color"}]
  - {call: things.label, args: [""], refused: true}
  - call: things.form
    args: [""]
    exchanges: [request: {line: "GET /form?color="}]
  - call: things.form
    args: [[]]
    exchanges: [request: {line: "GET /form"}]
  - call: things.form_exploded
    args: [[true, 1.0, 0.5]]
    exchanges: [request: {line: "GET /form_exploded?color=true&color=1&color=0.5"}]
  - call: things.form_exploded
    args: [{page: 0, sort: [km, name], none: null}]
    exchanges: [request: {line: "GET /form_exploded?page=0&sort=km&sort=name"}]
  - call: things.deep
    args: [{a: {b: [c]}}]
    exchanges: [request: {line: "GET /deep?color%5Ba%5D%5Bb%5D%5B0%5D=c"}]
  - call: things.json_query
    args: [{a: [1, b]}]
    exchanges: [request: {line: "GET /json_query?color=%7B%22a%22%3A%5B1%2C%22b%22%5D%7D"}]
  - call: things.json_query
    args: [blue]
    exchanges: [request: {line: "GET /json_query?color=%22blue%22"}]
  - call: things.json_header
    args: [{a: é}]
    exchanges: [request: {line: GET /json_header, headers: {color: '{"a":"\u00e9"}'}}]
  - call: things.whole_form
    args: [{a: b c, d: [1, 2]}]
    exchanges: [request: {line: "GET /whole_form?a=b%20c&d=1&d=2"}]
  - call: things.whole_json
    args: [{a: 1}]
    exchanges: [request: {line: "QUERY /whole_json?%7B%22a%22%3A1%7D"}]
