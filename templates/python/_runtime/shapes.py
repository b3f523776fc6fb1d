"""Scalars, lists and maps."""

from collections.abc import Callable
from typing import Any, Final

from .drift import RECEIVED_WORDS, unknown_word
from .exact import Rounded, as_integer
from .fast import STRICT, Mode
from .problems import Mismatch, Path, Unwritable, listing, show
from .reading import Run, Shape
from .values import copy_json, identity, kind_of


class Scalar(Shape):
    def __init__(self, name: str, kind: str, expected: str) -> None:
        super().__init__(name)
        self.kind = kind
        self.expected = expected

    def read(self, value: Any, at: Path, run: Run) -> Any:
        if kind_of(value) != self.kind:
            run.mismatch(at, self.expected, value)
        return float(value) if type(value) is Rounded else value

    def keywords(self) -> dict[str, Any]:
        return {"type": self.kind} if self.kind else {"not": {}}


class Integer(Shape):
    def keywords(self) -> dict[str, Any]:
        return {"type": "integer"}

    def read(self, value: Any, at: Path, run: Run) -> Any:
        number = _whole(value, run)
        if number is None:
            run.mismatch(at, "an integer", value)
        return number


def _whole(value: Any, run: Run) -> int | None:
    if not isinstance(value, float):
        return int(value) if kind_of(value) == "number" else None
    if run.may_give_up and value.is_integer():
        raise Mismatch  # Only its text tells whether the float was rounded.
    return as_integer(value)


class Anything(Shape):
    def read(self, value: Any, at: Path, run: Run) -> Any:
        if run.only_tests:
            return value
        try:
            return copy_json(value)
        except Mismatch:
            pass
        if isinstance(value, list):
            return ANY_LIST.read(value, at, run)
        if isinstance(value, dict):
            return ANY_MAP.read(value, at, run)
        if isinstance(value, Unwritable):
            run.fail(at, str(value))
        elif kind_of(value) is None:
            run.mismatch(at, "a JSON value", value)
        return float(value) if type(value) is Rounded else value


class Values(Shape):
    """A vocabulary, or, without a name, a Literal."""

    def __init__(
        self, values: tuple[Any, ...], name: str = "", *, open: bool = False
    ) -> None:
        super().__init__(name or "Literal")
        self.open = open
        self.is_named = bool(name)
        self.by_identity = {identity(value): value for value in values}
        self.kinds = frozenset(map(type, values))
        self.strings = frozenset(value for value in values if type(value) is str)

    def refuses(self, value: Any) -> bool:
        return type(value) is str and value not in self.strings and not self.open

    def read(self, value: Any, at: Path, run: Run) -> Any:
        if isinstance(value, str):
            if value in self.strings or self.open or self.admits_unknown(value, run):
                return value
        elif not isinstance(value, (list, dict)):
            key = identity(value)
            if isinstance(value, float) and int in self.kinds and value.is_integer():
                key = _whole(value, run)
            if key is not None and key in self.by_identity:
                return self.by_identity[key]
        self.explain(value, at, run)
        return value

    def admits_unknown(self, word: str, run: Run) -> bool:
        if self.strings and run.lenient:
            unknown_word(word)
            return True
        # A Literal of one value is a tag, and must still tell members apart.
        is_choice = self.is_named or len(self.strings) > 1
        return run.is_request and is_choice and word in RECEIVED_WORDS

    def explain(self, value: Any, at: Path, run: Run) -> None:
        values = self.by_identity.values()
        if self.open:
            run.mismatch(at, "a string", value)
        elif self.is_named and isinstance(value, str):
            shown = "a string" if id(value) in run.secrets else show(value)
            article = "an" if self.name[0] in "AEIO" else "a"
            run.fail(at, f"{shown} is not {article} {self.name} ({listing(values)})")
        else:
            listed = listing(map(show, values))
            run.mismatch(at, f"one of {listed}" if len(values) > 1 else listed, value)


class ListOf(Shape):
    def __init__(self, item: Shape) -> None:
        super().__init__("list")
        self.item = item

    def read(self, value: Any, at: Path, run: Run) -> Any:
        if not isinstance(value, list):
            return run.mismatch(at, "an array", value)
        items = []
        for index, item in enumerate(value):
            items.append(self.item.read(item, (at, index), run))
        return items


class TupleOf(Shape):
    def __init__(self, *items: Shape) -> None:
        super().__init__("tuple")
        self.items = items

    def read(self, value: Any, at: Path, run: Run) -> Any:
        if not isinstance(value, list):
            return run.mismatch(at, "an array", value)
        if len(value) != len(self.items):
            run.fail(at, f"expected {len(self.items)} items, got {len(value)}")
        pairs = enumerate(zip(self.items, value))
        return tuple([shape.read(item, (at, i), run) for i, (shape, item) in pairs])


class MapOf(Shape):
    def __init__(self, key: Shape, item: Shape) -> None:
        super().__init__("map")
        self.key = key
        self.item = item

    def read(self, value: Any, at: Path, run: Run) -> Any:
        if not isinstance(value, dict):
            return run.mismatch(at, "an object", value)
        if run.only_tests and self.item is ANY and self.key is STRING:
            return value
        entries = {}
        for key, item in value.items():
            if isinstance(key, str):
                self.key.read(key, (at, key), run)
                entries[key] = self.item.read(item, (at, key), run)
            else:
                run.mismatch(at, "keys that are strings", key)
        return entries


class Nullable(Shape):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape.name)
        self.shape = shape

    def read(self, value: Any, at: Path, run: Run) -> Any:
        return None if value is None else self.shape.read(value, at, run)

    def declared(self) -> frozenset[str]:
        return self.shape.declared()


class Alias(Shape):
    """Built on first use, so that types can refer to each other in any order."""

    def __init__(self, name: str, build: Callable[[], Shape]) -> None:
        super().__init__(name)
        self.build = build
        self.built: Shape | None = None

    def target(self) -> Shape:
        if self.built is None:
            self.built = self.build()
        return self.built

    def read(self, value: Any, at: Path, run: Run) -> Any:
        return (self.built or self.target()).read(value, at, run)

    def declared(self) -> frozenset[str]:
        return self.target().declared()

    def decode(self, value: Any, mode: Mode = STRICT) -> Any:
        return self.target().decode(value, mode)

    def refuses(self, value: Any) -> bool:
        return self.target().refuses(value)


STRING: Final[Shape] = Scalar("string", "string", "a string")
INTEGER: Final[Shape] = Integer("integer")
NUMBER: Final[Shape] = Scalar("number", "number", "a number")
BOOLEAN: Final[Shape] = Scalar("boolean", "boolean", "true or false")
NULL: Final[Shape] = Scalar("null", "null", "null")
NEVER: Final[Shape] = Scalar("never", "", "nothing here")
ANY: Final[Shape] = Anything("any")
ANY_LIST: Final = ListOf(ANY)
ANY_MAP: Final = MapOf(STRING, ANY)
