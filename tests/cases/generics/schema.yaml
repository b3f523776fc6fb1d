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
  Same[T]: T(not_=null)
  Loose[T]: list[T] | any
  Plain: tuple[Same[string], Loose[string]]
  Forest:
    extends: Tree[Leaf]
    fields:
      pairs: list[Pair[string, integer]]
  Leaf:
    fields:
      green: boolean
      next?: Leaf
