wiresmith: 1
name: depot
about: {title: Depot, license: MIT}

security:
  token: bearer
  account: {http: basic, doc: A user and a password.}
  key: {query: api_key}
  certificate: {mutual_tls: true}
  single_sign_on: {openid: "https://id.example.com/.well-known/openid-configuration"}
  oauth:
    oauth2:
      client_credentials:
        token_url: https://id.example.com/token
        scopes: {"parcels:read": Read parcels.}

services:
  connection:
    servers:
      - url: https://{region}.example.com
        variables:
          region: {default: eu, values: [eu, us]}
      - /v1
    security: [token, {oauth: ["parcels:read"]}, {key: [], account: []}]
  Parcels:
    methods:
      find:
        route: GET /parcels/{codes}
        path:
          codes: {type: "list[string]", style: matrix, explode: true}
        query:
          near?: {type: Point, media: application/json, deprecated: true}
          next?: {type: string, allow_reserved: true, examples: [/a]}
          size?: {type: "list[integer]", style: pipe}
        cookie:
          theme?: {type: string, style: cookie}
        answers:
          200:
            headers:
              X-Total: {type: integer, doc: On all pages.}
            content:
              application/json: list[Parcel]
              application/jsonl: {type: Parcel, stream: true}
          304: {headers: {ETag?: string}}
      follow:
        route: QUERY /events
        security: []
        querystring:
          filter: {type: Point, media: application/x-www-form-urlencoded}
        returns: {type: Parcel, media: text/event-stream}
      send:
        route: POST /parcels
        operation_id: sendParcel
        security: [certificate, single_sign_on, {}]
        body:
          media: multipart/form-data
          fields:
            label: string(format="binary")
            to: Point
            notify: string
          encoding:
            label: {media: image/png, headers: {X-Dpi?: integer}}
            to: {style: deep}
        returns: Parcel
        callbacks:
          delivered: {route: "POST {$request.body#/notify}", body: Parcel}

webhooks:
  parcel_lost: {event: parcel.lost, body: Parcel, answers: {204: {}}}

vocabularies:
  Carrier: {values: [post, courier], open: true}

types:
  Point:
    fields: {x: number, y: number}
  Parcel:
    fields:
      id: {type: string, read_only: true}
      carrier: Carrier
      grams: integer
    rules:
      has_weight: {holds: grams > 0, message: weigh it first}
