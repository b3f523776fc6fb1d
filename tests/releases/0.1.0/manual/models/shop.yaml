wiresmith: 1                      # format version; with name, in one file of a folder
name: shop
version: 2.1.0

naming:
  wire: snake_case                # a wire key in another case is an error ...
  exceptions:                     # ... unless it is mapped here
    nextCursor: next_cursor

vocabularies:
  OrderStatus:
    list: ORDER_STATUSES          # the runtime list; derived from the name if left out
    values: [open, paid, shipped]

constants:
  MAX_LINES: 200

types:
  Sku: string(pattern=r"^[A-Z]{3}-\d+$")
  Page[T]:
    fields:
      items: list[T]
      nextCursor: string | null
  Line:
    fields:
      sku: Sku
      price_usd: number(minimum=0)
  Order:
    doc: One basket, from first item to delivery.
    fields:
      id: string
      status: OrderStatus
      lines: list[Line](min_items=1)
      coupon?: string | null      # ? = the key may be absent, which is not the same as null
      payment: Payment | null
      total_usd:
        type: number(minimum=0)
        doc: Tax included.
    rules:                        # decoding fails unless these hold
      open_orders_are_unpaid: (status == "open") == (payment is None)
    expects:                      # validate() reports these; decoding goes on
      total_is_the_sum: close(total_usd, sum(line.price_usd for line in lines))
  Payment:
    tag: kind
    union: [CardPayment, VoucherPayment]
  CardPayment:
    fields:
      kind: Literal["card"]
      last_four: string
  VoucherPayment:
    fields:
      kind: Literal["voucher"]
      code: string
