wiresmith: 1
name: shop
version: 1.0.0

vocabularies:
  Carrier: {values: [post, van], open: true}
  Status: [open, paid, lost]

types:
  Order:
    fields:
      id: {type: string, read_only: true}
      status: Status
      carrier?: Carrier
      pin?: {type: string, write_only: true}
      lines: list[Line](min_items=2)
    rules:
      lines_are_few: len(lines) <= 100
  Line:
    fields:
      sku: string(pattern="^[A-Z]+$")
      quantity: integer | null
      price: number
  OrderPage:
    fields: {orders: "list[Order]", next: string | null}
