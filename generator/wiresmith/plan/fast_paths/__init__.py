"""What the fast path of a decoder checks, and what it leaves to the careful reader.

The fast path may give up on a valid value that is unusual, such as 3.0 for an integer. It
must never accept an invalid one, or build another model than the careful reader would.
A field of `list[Pet](max_items=3) | null` is read by

    Reading(
        constraints=(Compare("max_items", Value(3)),),
        conversion=Decode(ListOf(Ref("Pet"))),
        nullable=True,
    )

`readings` makes these, and `assertions` turns constraints into `conditions`.
"""
