openapi: 3.0.3
info: {title: library, version: "1"}
security: [{key: []}]
paths:
  /books:
    get:
      operationId: books/search
      parameters:
        - {name: tag, in: query, schema: {type: array, items: {type: string}}}
        - {name: ids, in: query, style: pipeDelimited, schema: {type: array, items: {type: integer}}}
        - name: year
          in: query
          style: deepObject
          schema: {type: object, additionalProperties: {type: integer}}
        - {name: lent, in: query, schema: {type: boolean, default: true}}
        - {name: branch, in: header, schema: {type: string}}
        - {name: shelf, in: cookie, schema: {type: string}}
      responses:
        "200":
          description: ""
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Book"}}
  /books/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    head:
      operationId: books/exists
      responses: {"200": {description: ""}}
    put:
      operationId: books/save
      requestBody:
        required: true
        content: {application/merge-patch+json: {schema: {$ref: "#/components/schemas/Book"}}}
      responses:
        "201":
          description: ""
          content: {application/json: {schema: {$ref: "#/components/schemas/Book"}}}
        "204": {description: ""}
  /books/{id}/loans:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    post:
      operationId: books/lend
      requestBody:
        content:
          application/x-www-form-urlencoded:
            encoding: {to: {style: deepObject, explode: true}}
            schema:
              type: object
              properties:
                days: {type: integer}
                to: {type: object, additionalProperties: {type: array, items: {type: string}}}
      responses:
        "200": {description: "", content: {text/plain: {schema: {type: string}}}}
  /books/{id}/cover:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: books/cover
      responses: {"302": {description: ""}}
    put:
      operationId: books/setCover
      requestBody:
        required: true
        content: {image/png: {schema: {type: string, format: binary}}}
      responses: {"204": {description: ""}}
    post:
      operationId: books/scanCover
      requestBody:
        content: {multipart/form-data: {schema: {type: object}}}
      responses: {"204": {description: ""}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Library-Key}
  schemas:
    Book:
      type: object
      required: [title]
      properties: {title: {type: string, minLength: 1}}
