wiresmith: 1
name: shop
version: 1.0.0
vocabularies:
  Status: [open, paid]
types:
  Order:
    fields:
      status: Status
      lines: list[Line]
  Line:
    fields:
      sku: string
  Customer:
    fields:
      email: string
