# Every field of Swagger 2.0 that OpenAPI 3 lacks, each with a value that makes a difference.
swagger: "2.0"
info: {title: The Zoo, version: "2"}
externalDocs: {url: "https://example.com/docs"}
host: example.com
basePath: /v2
schemes: [http, https]
consumes: [application/json, application/xml]
produces: [text/csv]
security: [account: []]
tags: [{name: Animals, description: Those that live here.}]
paths:
  /animals/{ids}:
    parameters: [$ref: "#/parameters/ids"]
    put:
      operationId: replace
      tags: [Animals, Writes]
      summary: Replace them.
      description: All of them.
      externalDocs: {url: "https://example.com/replace"}
      deprecated: true
      schemes: [http]
      security: [login: [write]]
      produces: [application/json]
      parameters:
        - {name: animal, in: body, required: true, description: New., schema: {$ref: "#/definitions/Animal"}}
        - {name: tags, in: query, type: array, collectionFormat: tsv, required: true, allowEmptyValue: true, description: Only these.}
        - {name: sort, in: query, type: array, collectionFormat: multi, default: [name]}
      responses:
        "200": {$ref: "#/responses/animal"}
    patch:
      parameters: [{name: animal, in: body, schema: {type: object}}]
      responses: {"200": {description: Done., schema: {type: string}}}
    post:
      consumes: [multipart/form-data]
      parameters:
        - {name: names, in: formData, type: array, collectionFormat: ssv, required: true, allowEmptyValue: true, description: Theirs., default: [a]}
        - {name: note, in: formData, type: string, default: none}
      responses: {"204": {description: Done.}}
parameters:
  ids: {name: ids, in: path, required: true, type: array, collectionFormat: pipes}
responses:
  animal:
    description: As it is now.
    schema: {$ref: "#/definitions/Animal"}
    examples: {application/json: {name: Rex}}
    headers:
      X-Rate: {type: array, collectionFormat: ssv, description: Calls left., default: []}
definitions:
  Animal:
    type: object
    xml: {name: animal}
    properties: {name: {type: string}}
securityDefinitions:
  account: {type: basic, description: Ask us.}
  login:
    type: oauth2
    flow: accessCode
    description: For apps.
    authorizationUrl: /authorize
    tokenUrl: /token
    scopes: {write: Change.}
