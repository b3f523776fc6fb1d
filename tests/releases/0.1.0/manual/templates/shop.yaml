wiresmith: 1
name: shop
vocabularies:
  Status: [open, paid]
types:
  OrderLine:
    fields:
      quantity: integer(minimum=1)
      status: Status
      giftNote?: string
