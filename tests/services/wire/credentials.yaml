# Credentials go where the description says, and nowhere else.
source:
  openapi: 3.1.0
  info: {title: Credentials, version: "1"}
  x-responses: &done {"204": {description: Done.}}
  security: [account: []]
  paths:
    /usual: {get: {tags: [things], operationId: usual, responses: *done}}
    /open: {get: {tags: [things], operationId: open, responses: *done, security: []}}
    /header: {get: {tags: [things], operationId: header, responses: *done, security: [key: []]}}
    /query: {get: {tags: [things], operationId: query, responses: *done, security: [app: []]}}
    /cookie:
      get:
        tags: [things]
        operationId: cookie
        parameters: [{name: theme, in: cookie, schema: {type: string}}]
        responses: *done
        security: [session: []]
    /either:
      get:
        tags: [things]
        operationId: either
        responses: *done
        security: [account: [], user: [], key: []]
    /both:
      get: {tags: [things], operationId: both, responses: *done, security: [{key: [], app: []}]}
    /optional:
      get: {tags: [things], operationId: optional, responses: *done, security: [{}, user: []]}
    /flows:
      get: {tags: [things], operationId: flows, responses: *done, security: [{user: [], code: []}]}
    /anywhere:
      get:
        tags: [things]
        operationId: anywhere
        responses: *done
        security: [account: [], app: [], key: [], {key: [], session: []}]
    /declared/{token}:
      get:
        tags: [things]
        operationId: declared
        parameters:
          - {name: token, in: path, required: true, schema: {type: string}}
          - {name: access_token, in: query, schema: {type: string}}
          - {name: pin, in: header, schema: {type: string, format: password}}
          - {name: page_token, in: query, schema: {type: string}}
        responses: *done
        security: []
    /users:
      post:
        tags: [things]
        operationId: enrol
        requestBody:
          required: true
          content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
        responses: *done
    /token:
      post:
        tags: [things]
        operationId: token
        requestBody:
          required: true
          content:
            application/x-www-form-urlencoded:
              schema: {properties: {client_id: {type: string}, client_secret: {type: string}}}
        responses: *done
  components:
    schemas:
      User:
        properties:
          name: {type: string}
          pin: {type: string, format: password}
          deputies: {type: array, items: {$ref: "#/components/schemas/Deputy"}}
      Deputy:
        properties:
          codes: {type: array, items: {type: string}, writeOnly: true}
          user: {$ref: "#/components/schemas/User"}
    securitySchemes:
      account: {type: http, scheme: basic}
      key: {type: apiKey, in: header, name: X-Key}
      app: {type: apiKey, in: query, name: appid}
      session: {type: apiKey, in: cookie, name: sid}
      code: {type: http, scheme: bearer}
      user: {type: oauth2, flows: {implicit: {authorizationUrl: /authorize, scopes: {}}}}
client:
  auth: {account: [ann, "p:w"], key: k1, app: a+1, session: s1, user: t1}
calls:
  - call: things.usual
    exchanges:
      - request: {line: GET /usual, headers: {authorization: Basic YW5uOnA6dw==, x-key: null, cookie: null}}
  - call: things.open
    exchanges: [request: {line: GET /open, headers: {authorization: null, x-key: null, cookie: null}}]
  - call: things.header
    exchanges: [request: {line: GET /header, headers: {authorization: null, x-key: k1}}]
  - call: things.query
    exchanges: [request: {line: "GET /query?appid=a%2B1", headers: {authorization: null}}]
  - call: things.cookie
    options: {theme: dark}
    exchanges: [request: {line: GET /cookie, headers: {cookie: theme=dark; sid=s1}}]
  - call: things.both
    exchanges: [request: {line: "GET /both?appid=a%2B1", headers: {x-key: k1}}]
  - call: things.optional
    exchanges: [request: {line: GET /optional, headers: {authorization: Bearer t1}}]
  - call: things.either
    client: {auth: {key: k2}}
    exchanges: [request: {line: GET /either, headers: {authorization: null, x-key: k2}}]
  - call: things.both
    client: {auth: {key: k2}}
    exchanges: [request: {line: GET /both, headers: {x-key: null}}]
  - call: things.query
    client: {api_key: k3}
    exchanges: [request: {line: "GET /query?appid=k3", headers: {authorization: null}}]
  - call: things.either
    client: {api_key: k3}
    exchanges: [request: {line: GET /either, headers: {authorization: Bearer k3, x-key: null}}]
  - call: things.usual
    client: {api_key: k3}
    exchanges: [request: {line: GET /usual, headers: {authorization: Basic azM6}}]
  - call: things.open
    client: {api_key: k3, headers: {X-Trace: "1"}}
    exchanges: [request: {line: GET /open, headers: {authorization: null, x-trace: "1"}}]
  - call: things.query
    exchanges:
      - request: {line: "GET /query?appid=a%2B1"}
        response: {status: 302, headers: {location: /moved}}
      - request: {line: "GET /moved?appid=a%2B1"}

  # Schemes that fill the same place are one secret.
  - call: things.flows
    exchanges: [request: {line: GET /flows, headers: {authorization: Bearer t1}}]
  - call: things.flows
    client: {auth: {code: t2}}
    exchanges: [request: {line: GET /flows, headers: {authorization: Bearer t2}}]
  - call: things.flows
    client: {api_key: k3}
    exchanges: [request: {line: GET /flows, headers: {authorization: Bearer k3}}]

  - call: things.anywhere
    client: {api_key: k3}
    exchanges: [request: {line: GET /anywhere, headers: {x-key: k3, authorization: null}}]
  - call: things.anywhere
    client: {auth: {key: k2, session: s2}}
    exchanges: [request: {line: GET /anywhere, headers: {x-key: k2, cookie: null}}]

  - call: things.declared
    args: [in-the-path]
    options: {access_token: in-the-query, pin: in-a-header, page_token: just-a-cursor}
    exchanges:
      - request: {line: "GET /declared/in-the-path?access_token=in-the-query&page_token=just-a-cursor"}
        response: {status: 401, text: in-the-path in-the-query in-a-header just-a-cursor}
    raises: unknown_error
    message: "[redacted] [redacted] [redacted] just-a-cursor"

  # FastAPI, for one, repeats the body that it refuses.
  - call: things.enrol
    args: [{name: Annabelle, deputies: [{codes: [first-code], user: {pin: 'pä"ssword'}}]}]
    exchanges:
      - request: {line: POST /users}
        response: {status: 422, text: 'Annabelle first-code pä\"ssword p\u00e4\"ssword'}
    raises: unknown_error
    message: "Annabelle [redacted] [redacted] [redacted]"
  - call: things.token
    args: [{client_id: just-an-id, client_secret: in/the/form}]
    exchanges:
      - request: {line: POST /token}
        response: {status: 400, text: just-an-id in/the/form in%2Fthe%2Fform}
    raises: unknown_error
    message: "just-an-id [redacted] [redacted]"
  - call: things.enrol
    args: [{pin: password}]
    exchanges:
      - request: {line: POST /users}
        response: {status: 400, json: {code: weak_password, message: 'password is in {"password": 1}'}}
    raises: weak_password
    message: '[redacted] is in'
