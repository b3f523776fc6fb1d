# `wiresmith vendor` keeps this record of a vendored copy. Commit it with the copy.
# Paths lead from this folder.
manifest: 1
generator: "0.1.0"
source: "../shop.yaml"
target: python
only: [Order]
files:
  _runtime/problems.py: "9663b6082cdf34a4"
  models.py: "7339dd4063b5fbce"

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
