"""What an OpenAPI or Swagger description says around its schemas, read into the IR.

`conversion` has `services` list the operations, name them and read each into a method.
A schema that is met on the way is handed to the JSON Schema reader, and a placeholder
stands for its type until every schema has been read.

For example, `GET /pets/{id}` with the tag `pets` and the id `pets/get` becomes the
method `get` of the service `Pets` (`naming`), with a path parameter (`parameters`) and
a response whose inline schema is called `PetsGetResponse` (`contents`). The response's
`links` have no place in the IR, so a warning names them (`omissions`).
"""
