"""Seeded near misses of a JSON value, for comparing validators."""

import copy

# Of every kind, with the edges at which languages and libraries differ.
ODD_VALUES = (
    *(None, True, False),
    *(0, 1, -1, 3.0, 0.5, -2.5, 1e21, 2**31, 2**53 - 1),
    *("", " ", "x", "0", "true", "null", "é", "😀", "a\nb", "x" * 300),
    *("2024-02-29", "2023-02-29", "2024-02-29T12:00:00Z", "12.50", "AAA="),
    *([], [None], [1, 1.0], ["x", "x"], [[]], [{}], {}, {"x": None}, {"x": {"y": 1}}),
)
ODD_KEYS = ("x", "", "a/b~c", "x-note", "0", "__proto__", "constructor", "é")


def mutations(value, rng, count=30):
    """`count` copies of a value, each changed in one place, or now and then in two."""
    for _ in range(count):
        holder = [copy.deepcopy(value)]
        for _ in range(rng.choice((1, 1, 1, 2))):
            places = _places(holder)
            parent, key = rng.choice(places)
            relative, relative_key = rng.choice(places)
            choices = [rng.choice(ODD_VALUES), relative[relative_key]]
            choices += rng.choices(_neighbours(parent[key], rng), k=2)
            if parent is not holder and rng.random() < 0.15:
                del parent[key]
            else:
                parent[key] = copy.deepcopy(rng.choice(choices))
        yield holder[0]


def _places(holder):
    places = [(holder, 0)]
    for parent, key in places:
        if isinstance(child := parent[key], dict):
            places += ((child, inner) for inner in child)
        elif isinstance(child, list):
            places += ((child, index) for index in range(len(child)))
    return places


def _neighbours(value, rng):
    odd = rng.choice(ODD_VALUES)
    match value:
        case bool():
            return [not value, int(value), None]
        case int() | float():
            return [value + 1, value - 1, -value, value + 0.5, value * 1.0, str(value)]
        case str():
            at = rng.randrange(len(value) + 1)
            changed = value[:at] + rng.choice("0239aZ-:. ٣😀") + value[at + 1 :]
            return [changed, changed, value[:at], value.swapcase(), value + "\n", None]
        case list():
            return [[], value[1:], value[::-1], value + value[:1], [*value, odd]]
        case dict():
            gone = rng.choice([*value, ""])
            fewer = {key: item for key, item in value.items() if key != gone}
            return [{}, fewer, {**value, rng.choice(ODD_KEYS): odd}, [value]]
    return [odd]
