"""Random pairs of schemas: small families of types, each edited once."""

from dataclasses import replace
from random import Random

from wiresmith import ir
from wiresmith.frontend import checks
from wiresmith.ir.messages import Body, Content, Response
from wiresmith.ir.services import Method, Route, Service

KEYS = ("a", "b", "c", "d")
SCALARS = (ir.STRING, ir.INTEGER, ir.NUMBER, ir.BOOLEAN, ir.ANY, ir.Scalar("date"))
LIMITS = {
    "string": {"min_length": (1, 2), "max_length": (3, 9), "pattern": ("^a", "[a-z]$")},
    "number": {
        "minimum": (0, 1),
        "maximum": (5, 50),
        "exclusive_minimum": (0, -1),
        "multiple_of": (2, 4),
    },
    "array": {"min_items": (1, 2), "max_items": (2, 3), "unique_items": (True,)},
    "object": {"required": (("a",), ("d",)), "max_properties": (2, 3)},
}
RULES = ("n >= 1", "n <= LIMIT{0}", "small{0}(n)", "n != 2")


class Family:
    """Root, Left, Right, Base, Box[T], Either and Word, with a number on each name."""

    def __init__(self, number, random):
        self.number = number
        self.random = random
        self.root = self.ref("Root")

    def ref(self, name, *args):
        return ir.Ref(f"{name}{self.number}", args)

    def type(self, depth=2):
        pick = self.random.choice
        if depth == 0:
            return pick([*SCALARS[:4], self.ref("Word"), ir.literal(pick("xyz"))])

        def inner():
            return self.type(depth - 1)

        def named():
            return self.ref(pick(["Left", "Right", "Base"]))

        def constrained():
            kind = pick(list(LIMITS))
            bases = {"array": ir.ListOf(inner()), "object": named()}
            return ir.constrain(bases.get(kind, ir.Scalar(kind)), self.limit(kind))

        def asserted():
            keyword = pick(["not", "all_of", "any_of", "if"])
            test = pick([named, inner])()
            given = {keyword: (test,) if keyword.endswith("of") else test}
            given |= {"then": named()} if keyword == "if" else {}
            return ir.constrain(pick([ir.ANY, named()]), given)

        makers = [
            lambda: pick(SCALARS),
            lambda: self.type(0),
            lambda: self.type(0),
            constrained,
            lambda: ir.ListOf(inner()),
            lambda: ir.MapOf(pick([ir.STRING, self.ref("Word")]), inner()),
            lambda: ir.TupleOf((inner(), inner())),
            lambda: ir.union([inner(), ir.NULL]),
            lambda: ir.union([inner(), inner()], exclusive=self.random.random() < 0.3),
            lambda: self.ref("Box", inner()),
        ]
        if depth == 2:
            makers += [named, named, asserted, lambda: self.ref("Either")]
            makers += [lambda: ir.ListOf(self.root)]
        return pick(makers)()

    def limit(self, kind):
        name = self.random.choice(list(LIMITS[kind]))
        return {name: self.random.choice(LIMITS[kind][name])}

    def field(self, key, depth):
        return ir.Field(key, self.type(depth), optional=self.random.random() < 0.4)

    def record(self, name, depth, **more):
        keys = self.random.sample(KEYS, self.random.randint(1, 3))
        fields = tuple(self.field(key, depth) for key in keys)
        return ir.Record(self.ref(name).name, fields, extra=self.extra(), **more)

    def extra(self):
        return self.random.choice([ir.ANY] * 6 + [ir.NEVER, ir.STRING])

    def rule(self):
        return ir.Rule("holds", self.random.choice(RULES).format(self.number))

    def first(self):
        """A schema in which one method sends the root and another receives it."""
        pick, number = self.random.choice, self.number
        count = ir.Field("n", ir.INTEGER, default=pick([None, ir.Value(1)]))
        box = ir.Field("item", ir.Param("T")), self.field("a", 0)
        sides = self.ref("Left"), self.ref("Right")
        definitions = [
            self.record("Root", 2, extends=pick([None, self.ref("Base")])),
            self.record("Left", 1, extends=pick([None, self.ref("Base")])),
            self.record("Right", 1),
            ir.Record(
                self.ref("Base").name, (count,), rules=pick([(), (self.rule(),)])
            ),
            ir.Record(self.ref("Box").name, box, ("T",)),
            ir.Alias(
                self.ref("Either").name, ir.union(sides, None, pick([True, False]))
            ),
            ir.Vocabulary(self.ref("Word").name, (ir.Term("x"), ir.Term("y"))),
        ]
        small = ir.Function(f"small{number}", (("n", ir.INTEGER),), ir.BOOLEAN, "n < 7")
        methods = (
            Method(
                "send", Route("POST", f"/{number}"), body=Body((Content(self.root),))
            ),
            Method(
                "get",
                Route("GET", f"/{number}"),
                responses=(Response("2XX", (Content(self.root),)),),
            ),
        )
        return ir.Schema(
            "random",
            definitions={definition.name: definition for definition in definitions},
            constants={f"LIMIT{number}": ir.Constant(f"LIMIT{number}", ir.Value(3))},
            functions={small.name: small},
            services={f"Api{number}": Service(f"Api{number}", methods)},
        )

    def edited(self, schema):
        reached = ir.graph.subset(schema, [self.root.name])
        named = [*reached.definitions.values()] * 2
        target = self.random.choice(
            [*named, *reached.constants.values(), *reached.functions.values()]
        )
        match target:
            case ir.Constant():
                changed = replace(target, value=ir.Value(self.random.choice([1, 9])))
                return replace(schema, constants={target.name: changed})
            case ir.Function():
                changed = replace(
                    target, source=self.random.choice(["n < 2", "n < 99"])
                )
                return replace(schema, functions={target.name: changed})
            case ir.Vocabulary():
                values = self.random.choice(["x", "xyz", "yz", "yx"])
                changed = replace(target, terms=tuple(map(ir.Term, values)))
            case ir.Alias():
                changed = replace(target, type=self.edited_type(target.type))
            case ir.Record():
                changed = self.edited_record(target)
        return replace(schema, definitions={**schema.definitions, target.name: changed})

    def edited_record(self, record):
        pick = self.random.choice
        field = pick(record.fields)
        others = tuple(f for f in record.fields if f is not field)
        key = pick([key for key in KEYS if key not in {f.key for f in record.fields}])
        retyped = (*others, replace(field, type=self.edited_type(field.type)))
        edits = [
            *[{"fields": retyped}] * 5,
            *[{"fields": (*record.fields, self.field(key, 1))}] * 3,
            {"fields": others},
            {"fields": (*others, replace(field, optional=not field.optional))},
            {"fields": (*others, replace(field, key=key))},
            {"extra": pick([ir.ANY, ir.NEVER, ir.STRING])},
            {"constraints": ir.Constraints(self.limit("object"))},
            {"extends": None},
        ]
        if field.key == "n":
            edits += [{"rules": pick([(), (self.rule(),)])}] * 4
            edits.append(
                {"fields": (replace(field, default=pick([None, ir.Value(2)])),)}
            )
        return replace(record, **pick(edits))

    def edited_type(self, type_):
        pick = self.random.choice
        part = pick(ir.walk(type_))
        options = [self.type(1), ir.union([part, pick([ir.NULL, self.type(0)])])]
        match part:
            case ir.Union(members, _, exclusive):
                options += 2 * [
                    ir.union(members[1:], None, exclusive),
                    ir.union(members[::-1], None, not exclusive),
                    ir.union([*members, self.type(1)], None, exclusive),
                ]
            case ir.Constrained(base, given):
                kind = ir.KEYWORDS[next(iter(given))].kind or "object"
                options += 2 * [base, ir.constrain(base, {**given, **self.limit(kind)})]
            case ir.Scalar(name) if name in LIMITS:
                options.append(ir.constrain(part, self.limit(name)))
        chosen = pick(options)
        return ir.rewrite(type_, lambda each: chosen if each == part else each)


def revisions(seed, count):
    """An old and a new schema of that many families, and the root of each."""
    random = Random(seed)
    olds, news, roots = [], [], []
    while len(roots) < count:
        family = Family(len(roots), random)
        if not checks.check(old := family.first()):
            new = family.edited(old)
            if new != old and not checks.check(new):
                olds.append(old)
                news.append(new)
                roots.append(family.root)
    return _joined(olds), _joined(news), roots


def _joined(schemas):
    return ir.Schema(
        "random",
        **{
            part: {k: v for schema in schemas for k, v in getattr(schema, part).items()}
            for part in ("definitions", "constants", "functions", "services")
        },
    )
