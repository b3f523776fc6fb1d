# `wiresmith vendor` keeps this record of a vendored copy. Commit it with the copy.
# Paths lead from this folder.
manifest: 1
generator: "0.1.0"
source: "../shop.yaml"
target: typescript
only: [Order]
files:
  _runtime/problems.ts: "6b47cf4ab40dea36"
  models.ts: "23463664f280ff3c"

schema:
  wiresmith: 1
  name: shop
  version: "1.0.0"

  vocabularies:
    Status: [open, paid]

  types:
    Line:
      fields:
        sku: string

    Order:
      fields:
        status: Status
        lines: list[Line]
