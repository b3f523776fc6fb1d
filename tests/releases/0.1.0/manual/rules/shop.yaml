wiresmith: 1
name: shop

vocabularies:
  OrderStatus: [open, paid, shipped]

constants:
  MAX_LINES: 200

types:
  Line:
    fields:
      sku: string
      price_usd: number
  Order:
    fields:
      status: OrderStatus
      lines: list[Line]
      total_usd: number
      paid_usd: number | null
    rules:
      open_orders_are_unpaid: (status == "open") == (paid_usd is None)
      lines_are_few: len(lines) <= MAX_LINES
    expects:
      total_is_the_sum: close(total_usd, sum(line.price_usd for line in lines))
      nothing_is_overpaid: balance(self) >= 0

functions:
  balance:
    doc: What is left to pay.
    params: {order: Order}
    returns: number
    body: order.total_usd - (0 if order.paid_usd is None else order.paid_usd)
