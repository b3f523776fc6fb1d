wiresmith: 1
name: assertions

types:
  Tags: list[any](unique_items=true, contains=string, max_contains=2)
  Row: list[string | integer](prefix_items=[string], items=integer, max_items=3)
  NotAdmin: string(not_=Literal["admin"])
  Corner: any(enum=[[0, 0], {"x":1}])
  Contact:
    fields:
      email?: string
      phone?: string
      country?: string
    one_of:
      - any(required=["email"])
      - any(required=["phone"])
    dependent_required: {phone: [country]}
    if: any(properties={"country":Literal["NL"]}, required=["country"])
    then: any(properties={"phone":string(pattern="^0")})
  Channels:
    fields:
      model: string
    extra: integer
    pattern_properties:
      ^ch\d+$: integer(minimum=1)
    additional_properties: never
  Labels: map[string](property_names=string(pattern=r"^[a-z]+$"), min_properties=1)
