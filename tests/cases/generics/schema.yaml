wiresmith: 1
name: generics

types:
  Tree[T]:
    fields:
      value: T
      children?: list[Tree[T]]
      note?:
        fields:
          about: T | null
  Pair[A, B]: tuple[B, A]
  Forest:
    extends: Tree[Leaf]
    fields:
      pairs: list[Pair[string, integer]]
  Leaf:
    fields:
      green: boolean
      next?: Leaf
