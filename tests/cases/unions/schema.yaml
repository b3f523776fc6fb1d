wiresmith: 1
name: unions

types:
  Verdict:
    tag: ok
    union: [Accepted, Degraded, Refused]
  Accepted:
    closed: true
    fields:
      ok: Literal[true]
  Degraded:
    fields:
      ok: Literal[true]
      to: Literal["disk"]
  Refused:
    fields:
      ok: Literal[false]
      reason: string
  Event:
    tag: type
    union:
      - fields:
          type: Literal["started"]
      - name: Ended
        fields:
          type: Literal["done", "failed"]
          code: integer
  ByCard:
    fields:
      card?: string
  ByVoucher:
    fields:
      voucher: integer
  Route: ByCard | ByVoucher
  OneRoute: one_of[ByCard, ByVoucher]
  Mixed: string | integer | list[Mixed] | Event | null
  Amount: integer(minimum=10) | number(maximum=0)
  Json: null | boolean | number | string | list[Json] | map[Json]
  Nested: string | list[any](prefix_items=[integer | Nested])
