# Every field of OpenAPI 3.2, each with a value that makes a difference.
openapi: 3.2.0
$self: https://example.com/zoo.yaml
jsonSchemaDialect: http://json-schema.org/draft-07/schema#
info:
  title: The Zoo
  summary: Animals.
  description: All about them.
  version: "2"
  termsOfService: https://example.com/terms
  contact: {name: Keepers, url: "https://example.com/keepers", email: zoo@example.com}
  license: {name: MIT licence, identifier: MIT, url: "https://example.com/mit"}
externalDocs: {url: "https://example.com/docs", description: The guide.}
servers:
  - url: https://{region}.example.com/v2/
    name: live
    description: For real.
    variables:
      region: {default: eu, enum: [eu, us], description: Where the data is.}
security:
  - key: []
tags:
  - name: Animals
    summary: Beasts
    description: Those that live here.
    externalDocs: {url: "https://example.com/animals"}
    parent: Zoo
    kind: nav
paths:
  /verbs:
    $ref: "#/components/pathItems/verbs"
  /animals/{id}:
    summary: One animal.
    description: Found by its id.
    servers: [url: "https://animals.example.com"]
    parameters:
      - $ref: "#/components/parameters/id"
        description: Which one.
    put:
      operationId: animals/replace
      tags: [Animals, Writes]
      summary: Replace it.
      description: All of it.
      externalDocs: {url: "https://example.com/replace"}
      deprecated: true
      security: [{login: [write], client: []}, {}]
      servers: [url: "https://writes.example.com"]
      parameters:
        - name: tags
          in: query
          description: Only these.
          required: true
          deprecated: true
          allowEmptyValue: true
          allowReserved: true
          style: pipeDelimited
          explode: false
          schema: {type: array, items: {type: string}}
          example: [a, b]
        - name: filter
          in: query
          content: {application/json: {schema: {type: object}}}
          examples:
            short: {$ref: "#/components/examples/short"}
            old: {value: {b: 2}, externalValue: "https://example.com/b.json"}
        - {name: session, in: cookie, style: cookie, schema: {type: string}}
        - {name: ids, in: query, explode: false, schema: {type: array}}
      requestBody: {$ref: "#/components/requestBodies/animal"}
      responses:
        "200":
          $ref: "#/components/responses/animal"
          summary: Replaced.
        default: {description: Something else.}
      callbacks:
        onFed: {$ref: "#/components/callbacks/fed"}
    query:
      tags: [Animals]
      parameters:
        - name: search
          in: querystring
          content: {application/x-www-form-urlencoded: {schema: {type: object}}}
      responses:
        "200":
          description: As they come.
          content:
            application/jsonl: {$ref: "#/components/mediaTypes/lines"}
            text/event-stream:
              itemSchema:
                type: object
                properties:
                  event: {type: string}
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema: {$ref: "#/components/schemas/Animal"}
webhooks:
  animalBorn:
    post:
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Animal"}}}
      responses: {"204": {description: Noted.}}
components:
  schemas:
    Animal:
      type: object
      properties:
        name: {type: string}
        keeper: {$ref: "https://example.com/zoo.yaml#/components/schemas/Keeper"}
    Keeper:
      type: object
      dependentRequired: {first: [last]}
  pathItems:
    verbs:
      get: {}
      put: {}
      post: {}
      delete: {}
      options: {}
      head: {}
      patch: {}
      trace: {}
      query: {}
      additionalOperations: {COPY: {}}
  parameters:
    id: {name: id, in: path, required: true, style: matrix, schema: {type: integer}}
  examples:
    short: {summary: Short., description: One key., dataValue: {a: 1}, serializedValue: "{}"}
  requestBodies:
    animal:
      description: The new one.
      required: true
      content:
        application/json:
          description: As JSON.
          schema: {$ref: "#/components/schemas/Animal"}
          example: {name: Rex}
        multipart/form-data:
          schema:
            type: object
            properties: {photo: {type: string, format: binary}, tags: {type: array}}
          examples: {empty: {value: {}}}
          encoding:
            photo:
              contentType: image/png, image/jpeg
              headers: {X-Taken: {schema: {type: string}}}
              encoding: {a: {contentType: text/plain}}
              prefixEncoding: [contentType: text/plain]
              itemEncoding: {contentType: text/plain}
            tags: {style: spaceDelimited, allowReserved: true}
            more: {explode: false}
        multipart/mixed:
          schema: {type: array}
          prefixEncoding: [contentType: application/json]
          itemEncoding: {contentType: image/*}
  responses:
    animal:
      summary: The animal.
      description: As it is now.
      headers:
        x-rate: {$ref: "#/components/headers/rate"}
        X-State:
          content: {application/json: {schema: {type: object}}}
          examples: {one: {value: {}}}
        X-Odd: {style: form}
      links: {keeper: {$ref: "#/components/links/keeper"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Animal"}}}
    bare: {summary: Only this.}
  headers:
    rate:
      description: Calls left.
      required: true
      deprecated: true
      explode: true
      schema: {type: array, items: {type: integer}}
      example: [9]
  links:
    keeper: {operationId: animals/replace}
  callbacks:
    fed:
      "{$request.body#/address}":
        post: {responses: {"204": {$ref: "#/components/responses/bare"}}}
  mediaTypes:
    lines: {itemSchema: {$ref: "#/components/schemas/Animal"}}
  securitySchemes:
    key: {type: apiKey, in: query, name: k, description: Ask us., deprecated: true}
    token: {type: http, scheme: Bearer, bearerFormat: JWT}
    client: {type: mutualTLS}
    openid: {type: openIdConnect, openIdConnectUrl: "https://example.com/openid"}
    login:
      type: oauth2
      oauth2MetadataUrl: https://example.com/meta
      flows:
        implicit: {authorizationUrl: /authorize, refreshUrl: /refresh, scopes: {write: Change.}}
        password: {tokenUrl: /token, scopes: {}}
        clientCredentials: {tokenUrl: /token, scopes: {}}
        authorizationCode: {authorizationUrl: /authorize, tokenUrl: /token, scopes: {}}
        deviceAuthorization: {deviceAuthorizationUrl: /device, tokenUrl: /token, scopes: {}}
