"""Random rules that are mostly well typed, and valid values for them to judge."""

import json
from dataclasses import replace

import support
from wiresmith import ir
from wiresmith.frontend import expressions

TYPES = """
vocabularies:
  Size: [small, large]
constants:
  LIMIT: 2
  WORDS: [a, small]
functions:
  halve: {params: {it: number | null}, returns: number | null, body: None if it is None else it / 2}
  count: {params: {list: "list[number | null]"}, returns: integer, body: len(list)}
types:
  Circle: {fields: {kind: 'Literal["circle"]', radius: number, name: string}}
  Label: {fields: {kind: 'Literal["label"]', text: string, name: string}}
  Note:
    typed_dict: true
    fields: {n: integer, "maybe?": integer, "either?": string | null, "shape?": Circle | Label}
  Subject:
    fields:
      i: integer
      x: number
      s: string
      b: boolean
      size: Size
      from: string
      null_i: integer | null
      null_b: boolean | null
      maybe?: number
      either?: string | null
      mixed: string | integer | boolean | list[integer]
      json: any
      ints: list[integer]
      pair: tuple[integer, string]
      prices: map[number]
      stock: map[Size, integer]
      note: Note
      notes: list[Note]
      other?: Note | null
      shape: Circle | Label
      at: datetime
"""

# Each form names the kinds of its holes: B(oolean), N(umber), S(tring), L(ist of numbers)
# or V(alue of any kind). Many put a test before a use that needs it.
_FORMS = {
    "N": """i; x; 0; 1; -2; 0.5; LIMIT; note.n; pair[0]; instant(at); stock["small"]
        $N + $N; $N - $N; $N * $N; $N / $N; $N ** $N; -$N; abs($N); len($S); len($L)
        sum($L); min($L); max($N, $N); $L[i]; prices[$S]; instant($S); $N if $B else $N
        0 if null_i is None else null_i; maybe if present(maybe) else $N; count($L)
        note.maybe if note.maybe is not None else $N; len(prices)
        shape.radius if shape.kind == "circle" else len(shape.text)
        json if kind(json) == "number" else $N; 0 if halve($N) is None else 1""",
    "S": """s; size; "a"; ""; "😀"; self["from"]; pair[1]; shape.name; $S + $S
        $S.split("a")[-1]; min($S, $S); $S if $B else $S; max(prices.keys())
        either if either is not None else $S; mixed if kind(mixed) == "string" else $S
        $S if other is None or other.either is None else other.either""",
    "L": """ints; prices.values(); stock.values(); [$N]; [$N, $N]; $L if $B else $L
        [$N + v for v in $L]; [v for v in $L if $B]; [len(key) for key in prices]
        [len + it for len in $L for it in $L if it > len]
        [each.maybe for each in notes if each.maybe is not None]
        [v for v in [null_i, maybe, halve(x)] if v is not None]""",
    "V": """json; mixed; null_i; maybe; either; pair; prices; note.either; prices.get($S)
        null_b; WORDS; $N; $S; $L; $B; [$V, $V]""",
    "B": """b; present(either); present(note.either); null_b == True; size in WORDS
        not $B; $B and $B; $B or $B; $B and $B or $B; $B == $B; $B if $B else $B
        $N < $N; $N <= $N <= $N; $S >= $S; $V == $V; $V != $V; $V is None; $V in $L
        $V not in [$V, $V]; $S in prices; $S in SIZES; close($N, $N); close($N, $N, $N)
        all(v < $N for v in $L); any($B for v in $L); ascending($L); descending([$S, $S])
        distinct([$V, $V]); matches($S, "^a."); glob($S, $S); kind($V) == "array"
        null_i is None or null_i > $N; maybe is not None and $B and maybe < $N
        not (either is None or $B) and len(either) > $N; other is None or other.n < $N
        note.shape is None or note.shape.kind != "label" or note.shape.text < $S
        kind(json) == "object" and json.get($S) == $V
        kind(mixed) != "array" or sum(mixed) > $N""",
}
_CHOICES = {
    kind: [form.strip() for form in forms.replace("\n", ";").split(";")]
    for kind, forms in _FORMS.items()
}


def expression(rng, kind="B", depth=4):
    forms = [form for form in _CHOICES[kind] if depth or "$" not in form]
    first, *rest = rng.choice(forms).split("$")
    holes = (f"({expression(rng, part[0], depth - 1)}){part[1:]}" for part in rest)
    return first + "".join(holes)


def schema_with(sources):
    """The schema whose Subject expects those of the sources that pass the checks."""
    base = support.schema(TYPES)

    def expecting(rules):
        subject = replace(base.definitions["Subject"], expects=tuple(rules))
        return replace(base, definitions={**base.definitions, "Subject": subject})

    rules = (ir.Rule(f"rule_{n}", source) for n, source in enumerate(sources))
    return expecting(rule for rule in rules if not expressions.check(expecting([rule])))


def subject(rng):
    def pick(*choices):
        return rng.choice(choices)

    def some(**entries):
        return {key: value for key, value in entries.items() if rng.random() < 0.6}

    def integer():
        return pick(0, 1, 2, -1, 7)

    def number():
        return pick(0, 1, -1.5, 0.1, 1e308)

    def text():
        return pick(
            "", "a", "ab", "a*", "small", "😀", "\uffff", "2024-02-29T00:00:00Z"
        )

    def shape():
        own = pick(
            {"kind": "circle", "radius": number()}, {"kind": "label", "text": text()}
        )
        return {"name": text(), **own}

    def note():
        return {
            "n": integer(),
            **some(maybe=integer(), either=pick(None, text()), shape=shape()),
        }

    value = {
        "i": integer(),
        "x": number(),
        "s": text(),
        "b": pick(True, False),
        "size": pick("small", "large"),
        "from": text(),
        "null_i": pick(None, integer()),
        "null_b": pick(None, True, False),
        "mixed": pick(text(), integer(), True, [integer()]),
        "json": pick(None, True, number(), text(), [1, "a"], [True], {"a": 1}),
        "ints": [integer() for _ in range(rng.randrange(4))],
        "pair": [integer(), text()],
        "prices": {pick(text(), "10", "9"): number() for _ in range(rng.randrange(4))},
        "stock": some(small=integer(), large=integer()),
        "note": note(),
        "notes": [note() for _ in range(rng.randrange(3))],
        "shape": shape(),
        "at": pick("1969-12-31T23:59:59.5Z", "2024-02-29T12:00:00+05:30"),
        **some(maybe=number(), either=pick(None, text()), other=pick(None, note())),
    }
    return json.loads(json.dumps(value))
