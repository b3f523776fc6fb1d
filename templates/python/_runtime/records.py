"""Records: objects with declared keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from .constraints import Constraints
from .drift import NO_DRIFT, Drift, MissingKeyError, drift_of, mark_missing
from .fast import LENIENT, STRICT, Mode
from .problems import GIVING_UP, Mismatch, Path, Problem, pointer, show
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
        secret: bool = False,
        write_only: bool = False,
        withheld: bool = False,
    ) -> None:
        self.key = key
        self.shape = shape
        self.name = name or key
        self.optional = optional or absent is ABSENT
        self.absent = absent
        # The default of an optional key is only a note, and is never filled in.
        self.default = ABSENT if self.optional else default
        self.suggested = default
        self.secret = secret or write_only
        self.write_only = write_only
        # Whether it is write-only in a record that requests have another form of.
        self.withheld = withheld

    @cached_property
    def nullable(self) -> bool:
        return Run().fits(self.shape, None)


class Body:
    """`read_only` has the keys that requests leave out, and `messages` is by rule."""

    def __init__(
        self,
        fields: Sequence[Field],
        *,
        extra: Shape = ANY,
        constraints: dict[str, Any] | None = None,
        rules: Rules | None = None,
        expects: Rules | None = None,
        messages: Mapping[str, str] | None = None,
        read_only: Sequence[str] = (),
    ) -> None:
        self.fields = {field.key: field for field in fields}
        self.keys = frozenset(self.fields)
        self.required = frozenset(
            f.key for f in fields if not f.optional and f.default is ABSENT
        )
        self.choices = [
            (f.key, f.shape.strings)
            for f in fields
            if isinstance(f.shape, Values) and not f.shape.open
        ]
        self.extra = extra
        self.constraints = Constraints(constraints) if constraints else None
        self.rules = rules or {}
        self.expects = expects or {}
        self.messages = messages or {}
        self.read_only = read_only

    def broken(self, kind: str, rules: Rules, model: Any, at: Path) -> list[Problem]:
        problems = []
        for name, holds in rules.items():
            try:
                if holds(model):
                    continue
            except MissingKeyError:  # A request is excused from what a server omitted.
                continue
            except (ArithmeticError, LookupError, ValueError):
                pass
            message = self.messages.get(name) or f"breaks the {kind} {name}"
            problems.append(Problem(pointer(at), message).of_rule(name))
        return problems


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
        if not (run.decoder_levels and self.decoder):
            return self.read_fields(value, at, run)
        try:
            return self.decoder(value, LENIENT if run.lenient else STRICT)
        except GIVING_UP:
            pass
        run.decoder_levels -= 1
        model = self.read_fields(value, at, run)
        run.decoder_levels += 1
        return model

    def read_fields(self, value: Any, at: Path, run: Run) -> Any:
        if not isinstance(value, dict):
            return run.mismatch(at, "an object", value)
        body, faults = self.body(), len(run.faults)
        excused = drift_of(value) if run.is_request else NO_DRIFT
        found: dict[str, Any] = {}
        for key, field in body.fields.items():
            if key in value:
                item = value[key]
                if field.secret:
                    run.hide(item)
                admits_null = field.optional and (run.lenient or key in excused.nulls)
                if item is not None or not admits_null:
                    item = field.shape.read(item, (at, key), run)
                found[key] = item
            elif field.default is not ABSENT:
                found[key] = self.decode_default(key)
            elif not (field.optional or run.lenient or key in excused.missing):
                run.fail(at, f"the key {show(key)} is missing")
        extra = {} if body.keys.issuperset(value) else self.read_extra(value, at, run)
        if body.constraints and not run.lenient:
            body.constraints.check(value, at, run)
        if len(run.faults) > faults:
            return None
        model = self.assemble(found, extra)
        if run.lenient or excused.missing:
            model = self.keep_drift(model, value)
        if body.rules and not run.lenient:
            run.faults += body.broken("rule", body.rules, model, at)
        if body.expects and run.expects:
            run.findings += body.broken("expectation", body.expects, model, at)
        return model

    def read_extra(self, value: dict[Any, Any], at: Path, run: Run) -> dict[str, Any]:
        body, extra = self.body(), {}
        excused = drift_of(value) if run.is_request else NO_DRIFT
        for key, item in value.items():
            if not isinstance(key, str):
                run.mismatch(at, "keys that are strings", key)
            elif key not in body.keys:
                shape = body.extra
                if shape is NEVER:
                    if not (run.lenient or key in excused.undeclared):
                        run.fail((at, key), f"is not a key of {self.name}")
                        continue
                    shape = ANY
                if shape is ANY and run.undeclared:
                    run.note((at, key), f"is not a declared key of {self.name}")
                extra[key] = shape.read(item, (at, key), run)
        return extra

    def assemble(self, found: dict[str, Any], extra: dict[str, Any]) -> Any:
        if self.cls is None:
            return found | extra
        model, store = self.cls.__new__(self.cls), object.__setattr__
        for key, field in self.body().fields.items():
            store(model, field.name, found.get(key, field.absent))
        store(model, "extra_fields", extra or None)
        return model

    def keep_drift(self, model: Any, value: dict[str, Any]) -> Any:
        """The model of a lenient reading, with how `value` differs from the record."""
        body, store = self.body(), object.__setattr__
        implied, missing, nulls = dict[str, Any](), dict[str, str](), set[str]()
        for key, field in body.fields.items():
            if key in value:
                if value[key] is None and not field.nullable:
                    nulls.add(key)
            elif field.default is not ABSENT:
                implied[key] = self.decode_default(key)
            elif not field.optional:
                missing[key] = field.name
                if field.nullable:
                    implied[key] = None
        undeclared = frozenset(value.keys() - body.keys if body.extra is NEVER else ())
        if not (implied or missing or nulls or undeclared):
            return model
        drift = Drift((), implied, missing, frozenset(nulls), undeclared)
        if self.cls is None:
            return drift.holding(implied | model)
        store(model, "extra_fields", drift.holding(model.extra_fields or ()))
        for name in missing.values():
            store(model, name, None)
        return mark_missing(model)

    # The parts of a record that the fast path has no code of its own for.

    def decode_extra(self, value: dict[Any, Any], mode: Mode = STRICT) -> Any:
        body, extra = self.built or self.body(), {}
        is_typed = body.extra is not ANY and not (mode.lenient and body.extra is NEVER)
        for key, item in value.items():
            if key not in body.keys:
                if type(key) is not str:
                    raise Mismatch
                if is_typed:
                    item = body.extra.decode(item, mode)
                elif not (mode.owned or type(item) in ATOMS):
                    item = copy_json(item)
                extra[key] = item
        return extra

    def decode_default(self, key: str) -> Any:
        field = self.body().fields[key]
        return field.shape.read(field.default, None, Run())

    def check_constraints(self, value: Any) -> None:
        run = Run()
        run.may_give_up = True
        if constraints := self.body().constraints:
            constraints.check(value, None, run)
        if run.faults:
            raise Mismatch
