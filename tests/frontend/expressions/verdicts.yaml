# What expressions mean, in every target. Each case is the `fields` of a record, a
# `rule`, and values for which it `holds` or `breaks`.

absent reads as null:
  fields: {"a?": integer | null}
  rule: a is None
  holds: [{}, {a: null}]
  breaks: [{a: 0}]
present tells absent from null:
  fields: {"a?": integer | null}
  rule: present(a)
  holds: [{a: null}, {a: 0}]
  breaks: [{}]
a missing plain field reads as its default:
  fields: {a: {type: integer, default: 3}}
  rule: a == 3
  holds: [{}]
  breaks: [{a: 2}]
the default of an optional field is only a note:
  fields: {"a?": {type: integer, default: 3}}
  rule: a == 3
  holds: [{a: 3}]
  breaks: [{}]
any key can be read through self:
  fields: {from: integer, a-b: integer, self: integer}
  rule: self["from"] + self["a-b"] == self["self"]
  holds: [{from: 1, a-b: 2, self: 3}]
  breaks: [{from: 1, a-b: 2, self: 4}]
equality is JSON's:
  fields: {a: any, b: any}
  rule: a == b
  holds: [{a: 1, b: 1.0}, {a: {x: [1], y: 2}, b: {y: 2, x: [1.0]}}, {a: null, b: null}]
  breaks: [{a: 1, b: true}, {a: [0], b: [false]}, {a: "1", b: 1}, {a: {}, b: []}]
membership is by JSON equality:
  fields: {a: boolean | integer}
  rule: a in [1, False]
  holds: [{a: 1}, {a: false}]
  breaks: [{a: true}, {a: 0}]
a tuple equals a list:
  fields: {a: "tuple[integer, string]"}
  rule: a == [1, "x"] and a[0] + len(a[1]) == 2
  holds: [{a: [1, x]}]
  breaks: [{a: [1, y]}]
distinct is by JSON equality:
  fields: {a: "list[any]"}
  rule: distinct(a)
  holds: [{a: []}, {a: [1, true, "1", [1], [true]]}]
  breaks: [{a: [1, 1.0]}, {a: [{x: 1, y: 2}, {y: 2, x: 1}]}]
strings are measured and ordered by code point:
  fields: {a: string, b: string}
  rule: len(b) == 1 and a < b and ascending([a, b]) and max(a, b) == b
  holds: [{a: "\uffff", b: "😀"}, {a: Z, b: a}]
  breaks: [{a: "😀", b: "\uffff"}]
maps are walked in the order of their keys:
  fields: {a: "map[integer]"}
  rule: ascending(a.values()) and [key for key in a] == ["10", "9", "b"]
  holds: [{a: {b: 3, "9": 2, "10": 1}}]
  breaks: [{a: {"9": 1, "10": 2, b: 3}}]
only its own keys are in a map:
  fields: {a: "map[integer]"}
  rule: '"constructor" in a or a.get("toString") is not None'
  holds: [{a: {constructor: 0}}, {a: {toString: 0}}]
  breaks: [{a: {}}]
a sum is plain addition:
  fields: {a: "list[number]"}
  rule: sum(a) == 0
  holds: [{a: []}, {a: [1.0e+16, 1, -1.0e+16]}]
  breaks: [{a: [1.0e+16, -1.0e+16, 1]}]
close forgives rounding:
  fields: {a: number, b: number}
  rule: close(a * 3, b)
  holds: [{a: 0.1, b: 0.3}, {a: 0, b: 1.0e-10}]
  breaks: [{a: 0.1, b: 0.3001}]
close takes a tolerance:
  fields: {a: number}
  rule: close(a, 1, 0.01)
  holds: [{a: 1.005}]
  breaks: [{a: 1.02}]
operators keep their precedence:
  fields: {a: integer}
  rule: a - (2 - 1) == (a + 1) * 2 / (1 * 4) and -a ** 2 == -9 and -(-a) == a
  holds: [{a: 3}]
  breaks: [{a: -3}]
division by zero breaks a rule even under not:
  fields: {a: number}
  rule: not 1 / a < 0
  holds: [{a: 2}]
  breaks: [{a: 0}]
a power must be real and finite:
  fields: {a: number, b: number}
  rule: a ** b != 7
  holds: [{a: 2, b: -1}, {a: 0, b: 0}]
  breaks: [{a: -1, b: 0.5}, {a: 10, b: 400}, {a: 0, b: -1}]
a missing item or entry breaks a rule:
  fields: {a: "list[integer]", b: "map[integer]"}
  rule: a[-1] != b["x"]
  holds: [{a: [1, 2], b: {x: 1}}]
  breaks: [{a: [], b: {x: 1}}, {a: [1], b: {}}]
nothing has no minimum:
  fields: {a: "list[integer]"}
  rule: min(a) > 0
  holds: [{a: [1]}]
  breaks: [{a: []}]
any stops at the item that decides:
  fields: {a: "list[integer]"}
  rule: any([1 / n > 0 for n in a])
  holds: [{a: [1, 0]}]
  breaks: [{a: [0, 1]}, {a: []}]
a loop variable hides a field:
  fields: {a: integer | null, len: "list[integer]"}
  rule: a is None or all(a < len(len) for a in len for it in [a] if it > 0)
  holds: [{a: 9, len: [1, 1]}]
  breaks: [{a: 0, len: [2]}]
instants are compared across offsets:
  fields: {a: string, b: datetime}
  rule: instant(a) == instant(b)
  holds:
    - {a: "2024-03-01T01:30:00.5+05:30", b: "2024-02-29T20:00:00.500Z"}
    - {a: "1969-12-31t23:59:59.1234569z", b: "1969-12-31T23:59:59.123456Z"}
    - {a: "0001-01-01T00:00:00+01:00", b: "0001-01-01T01:00:00+02:00"}
  breaks:
    - {a: "2024-02-29T20:00:00.000001Z", b: "2024-02-29T20:00:00Z"}
    - {a: "2024-02-29T20:00:00", b: "2024-02-29T20:00:00Z"}
    - {a: "2023-02-29T00:00:00Z", b: "2023-03-01T00:00:00Z"}
    - {a: "2023-02-28T24:00:00Z", b: "2023-03-01T00:00:00Z"}
native scalars are converted first:
  fields: {id: uuid, day: date, price: decimal}
  rule: matches(str(id), "^abcdef") and str(day) < "2000" and float(price) == 1.5
  holds: [{id: ABCDEF00-0000-4000-8000-000000000000, day: "0999-12-31", price: "1.50"}]
  breaks: [{id: ABCDEF00-0000-4000-8000-000000000000, day: "2000-01-01", price: "1.50"}]
patterns are ECMA-262:
  fields: {a: string}
  rule: matches(a, r"\d$")
  holds: [{a: x1}]
  breaks: [{a: "1\n"}, {a: "٣"}]
only star and question mark are special in a glob:
  fields: {a: string, b: string}
  rule: glob(a, b)
  holds: [{a: "a/\nb", b: a*}, {a: "😀", b: "?"}, {a: "[a].", b: "[a]."}, {a: "", b: "*"}]
  breaks: [{a: a, b: "[a]"}, {a: ab, b: a}, {a: A, b: a}]
split works from the left:
  fields: {a: string}
  rule: a.split("__") == ["", "_b"]
  holds: [{a: ___b}]
  breaks: [{a: ""}]
kind narrows any:
  fields: {a: any}
  rule: kind(a) == "object" and kind(a.get("n")) == "number" and a.get("n") > 1
  holds: [{a: {n: 2}}]
  breaks: [{a: {n: true}}, {a: {}}, {a: [2]}, {a: null}]
a tag narrows a union:
  fields:
    a:
      tag: kind
      union:
        - fields: {kind: 'Literal["n"]', n: integer}
        - fields: {kind: 'Literal["s"]', s: string}
  rule: a.n > 1 if a.kind == "n" else len(a.s) > 1
  holds: [{a: {kind: n, n: 2}}, {a: {kind: s, s: ab}}]
  breaks: [{a: {kind: n, n: 1}}, {a: {kind: s, s: a}}]
a kind may be tested where nothing else is left:
  fields: {a: string | integer | null}
  rule: a is None or (len(a) > 1 if kind(a) == "string" else a > 1)
  holds: [{a: null}, {a: ab}, {a: 2}]
  breaks: [{a: a}, {a: 1}]
a kind may repeat what a test for null has shown:
  fields: {a: string | null}
  rule: a is not None and kind(a) == "string" and len(a) > 1
  holds: [{a: ab}]
  breaks: [{a: a}, {a: null}]
