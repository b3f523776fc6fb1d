"""Records: objects with declared keys."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .constraints import Constraints
from .problems import GIVING_UP, Mismatch, Path, show
from .reading import Run, Shape
from .shapes import ANY, NEVER, Values
from .values import ABSENT, ATOMS, copy_json

Rules = Mapping[str, Callable[[Any], bool]]


class Field:
    """`name` is the attribute's, and `absent` is what it holds without its key."""

    def __init__(
        self,
        key: str,
        shape: Shape,
        *,
        name: str = "",
        optional: bool = False,
        absent: Any = None,
        default: Any = ABSENT,
    ) -> None:
        self.key = key
        self.shape = shape
        self.name = name or key
        self.optional = optional
        self.absent = absent
        self.default = default


class Body:
    def __init__(
        self,
        fields: Sequence[Field],
        *,
        extra: Shape = ANY,
        constraints: dict[str, Any] | None = None,
        rules: Rules | None = None,
        expects: Rules | None = None,
    ) -> None:
        self.fields = {field.key: field for field in fields}
        self.keys = frozenset(self.fields)
        self.required = frozenset(
            f.key for f in fields if not f.optional and f.default is ABSENT
        )
        self.choices = [
            (f.key, f.shape.strings) for f in fields if isinstance(f.shape, Values)
        ]
        self.extra = extra
        self.constraints = Constraints(constraints) if constraints else None
        self.rules = rules or {}
        self.expects = expects or {}


class Record(Shape):
    """Its model is an instance of `cls`, or without one a dict with the wire's keys."""

    def __init__(self, name: str, cls: Any, build: Callable[[], Body]) -> None:
        super().__init__(name)
        self.cls = cls
        self.build = build
        self.built: Body | None = None

    def body(self) -> Body:
        if self.built is None:
            self.built = self.build()
        return self.built

    def declared(self) -> frozenset[str]:
        return self.body().keys

    def refuses(self, value: Any) -> bool:
        body = self.built or self.body()
        if not (isinstance(value, dict) and value.keys() >= body.required):
            return True
        for key, strings in body.choices:
            if type(value.get(key)) is str and value[key] not in strings:
                return True
        return body.extra is NEVER and not body.keys.issuperset(value)

    def read(self, value: Any, at: Path, run: Run) -> Any:
        if not (run.fast and self.decoder):
            return self.read_fields(value, at, run)
        try:
            return self.decoder(value)
        except GIVING_UP:
            pass
        # Giving up again at each level below would take exponential time.
        run.fast = False
        model = self.read_fields(value, at, run)
        run.fast = True
        return model

    def read_fields(self, value: Any, at: Path, run: Run) -> Any:
        if not isinstance(value, dict):
            return run.mismatch(at, "an object", value)
        body, faults = self.body(), len(run.faults)
        found: dict[str, Any] = {}
        for key, field in body.fields.items():
            if key in value:
                found[key] = field.shape.read(value[key], (at, key), run)
            elif field.default is not ABSENT:
                found[key] = self.decode_default(key)
            elif field.optional:
                continue
            elif run.lenient and run.fits(field.shape, None):
                found[key] = None
            else:
                run.fail(at, f"the key {show(key)} is missing")
        extra = {} if body.keys.issuperset(value) else self.read_extra(value, at, run)
        if body.constraints and not run.lenient:
            body.constraints.check(value, at, run)
        if len(run.faults) > faults:
            return None
        model = self.assemble(found, extra)
        if not run.lenient:
            for name in _broken(body.rules, model):
                run.fail(at, f"breaks the rule {name}")
            for name in _broken(body.expects, model) if run.expects else ():
                run.note(at, f"breaks the expectation {name}")
        return model

    def read_extra(self, value: dict[Any, Any], at: Path, run: Run) -> dict[str, Any]:
        body, extra = self.body(), {}
        shape = ANY if body.extra is NEVER and run.lenient else body.extra
        for key, item in value.items():
            if not isinstance(key, str):
                run.mismatch(at, "keys that are strings", key)
            elif key not in body.keys:
                if shape is NEVER:
                    run.fail((at, key), f"is not a key of {self.name}")
                    continue
                if shape is ANY and run.undeclared:
                    run.note((at, key), f"is not a declared key of {self.name}")
                extra[key] = shape.read(item, (at, key), run)
        return extra

    def assemble(self, found: dict[str, Any], extra: dict[str, Any]) -> Any:
        if self.cls is None:
            return found | extra
        model = self.cls.__new__(self.cls)
        for key, field in self.body().fields.items():
            setattr(model, field.name, found.get(key, field.absent))
        model.extra_fields = extra or None
        return model

    # The parts of a record that the fast path has no code of its own for.

    def decode_extra(self, value: dict[Any, Any]) -> Any:
        body, extra = self.body(), {}
        for key, item in value.items():
            if key not in body.keys:
                if type(key) is not str:
                    raise Mismatch
                if body.extra is not ANY:
                    item = body.extra.decode(item)
                elif type(item) not in ATOMS:
                    item = copy_json(item)
                extra[key] = item
        return extra

    def decode_default(self, key: str) -> Any:
        field = self.body().fields[key]
        return field.shape.read(field.default, None, Run())

    def check_constraints(self, value: Any) -> None:
        run = Run()
        if constraints := self.body().constraints:
            constraints.check(value, None, run)
        if run.faults:
            raise Mismatch


def _broken(rules: Rules, model: Any) -> list[str]:
    broken = []
    for name, holds in rules.items():
        try:
            if not holds(model):
                broken.append(name)
        except (ArithmeticError, LookupError, ValueError):
            broken.append(name)
    return broken
