wiresmith: 1
name: scalars

vocabularies:
  Answer: [on, no, 12:30, "", "1.10"]

constants:
  LIMIT: {value: 3, doc: How many at most.}
  RATIO: 0.5
  WORDS: [a, b]

types:
  Reading:
    fields:
      count?: integer(minimum=0, exclusive_maximum=10)
      level?: number(exclusive_minimum=0, maximum=1, multiple_of=0.01) | null
      label?: string(min_length=1, max_length=2)
      flag?: boolean
      answer?: Answer
      code?: Literal[0, 1]
      mixed?: Literal["a", 1, true, 0.5, null]
      nothing?: null
      banned?: never
      whatever?: any
  Natives:
    fields:
      at?: datetime
      day?: date
      id?: uuid | null
      price?: decimal
      blob?: bytes
      times?: list[datetime | integer]
