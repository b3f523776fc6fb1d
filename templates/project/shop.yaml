# yaml-language-server: $schema=wiresmith.schema.json
wiresmith: 1
name: shop

vocabularies:
  OrderStatus: [open, paid, shipped]

types:
  Order:
    doc: One basket, from first item to delivery.
    fields:
      id: string
      status: OrderStatus
      lines: list[Line](min_items=1)
      coupon?: string # ? means that the key may be absent.
  Line:
    fields:
      sku: string
      quantity: integer(minimum=1)
