wiresmith: 1
name: desks

security:
  token: bearer
  app: {query: key}

services:
  connection: {security: [token, app]}

  Desks:
    methods:
      get:
        route: GET /desks/{id}
        path:
          id: {type: 'integer(format="int64")', doc: Which desk.}
        query:
          old?: {type: string, deprecated: Use new.}
        answers: {200: Desk, 404: Missing}
      save:
        route: PUT /desks/{id}
        path: {id: 'integer(format="int64")'}
        body: Desk
      log:
        route: GET /log
        returns: {type: string, media: text/plain}
      follow:
        route: GET /events
        returns: {type: integer, media: text/event-stream}
      sequence:
        route: GET /sequence
        returns: {type: any, media: application/json-seq, stream: true}
      scan:
        route: POST /scans
        body:
          media: multipart/form-data
          fields:
            pages: list[string(format="binary")]
      photo:
        route: GET /photo
        returns: {type: 'string(format="binary")', media: image/png}

vocabularies:
  Wood: [oak]

types:
  Desk:
    fields:
      id: {type: 'integer(format="int64")', read_only: true}
      owner: string | null
      wood: Wood
      note?: string
      serial?: integer
  Missing: {fields: {reason: string}}
  Client: {fields: {name: string}}
