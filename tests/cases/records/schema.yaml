wiresmith: 1
name: records

vocabularies:
  Size: [small, large]

types:
  Animal:
    fields:
      name: string
      legs: {type: integer, default: 4}
      nickname?: {type: string, default: Rex}
  Dog:
    extends: Animal
    fields:
      tricks: {type: "list[string]", default: []}
      collar:
        default: {size: small}
        closed: true
        fields:
          size: Size
  Bird:
    extends: Animal
    fields:
      legs: Literal[2]
  Home:
    fields:
      pet: Animal | null
      rooms?:
        type: list[...]
        fields:
          area: number
  Stock:
    extra: integer
    max_properties: 3
    fields:
      shop: string
  Counts: map[Size, integer]
  Point: tuple[string, number]
  Settings:
    typed_dict: true
    fields:
      pageSize: integer
      from?: string | null
      content-type: string
      owner?: Animal
      theme: {type: Size, default: small}
