wiresmith: 1
name: shop
version: 1.0.0

vocabularies:
  Carrier: {values: [post, van], open: true}
  Status: [open, paid]

types:
  Order:
    fields:
      id: {type: string, read_only: true}
      status: Status
      carrier?: Carrier
      pin?: {type: string, write_only: true}
      lines: list[Line](min_items=1)
      coupon?: string | null
    rules:
      lines_are_few: len(lines) <= 200
  Line:
    fields:
      sku: string(pattern="^[A-Z]+$")
      quantity: {type: integer, default: 1}
  OrderPage:
    fields: {orders: "list[Order]", next: string | null}
