"""What an OpenAPI or Swagger description says around its schemas, read into the IR.

`Api` lists the operations, names them and reads each into a method. A schema that it
meets on the way is handed to the JSON Schema reader, and a placeholder stands for its
type until every schema has been read; `Api.add_to` then puts the real types in.

For example, `GET /pets/{id}` with the tag `pets` and the id `pets/get` becomes the
method `get` of the service `Pets` (`naming`), with a path parameter (`parameters`) and
a response whose inline schema is called `PetsGetResponse` (`contents`). The response's
`links` have no place in the IR, so a warning names them (`omissions`).
"""

from .api import Api

__all__ = ["Api"]
