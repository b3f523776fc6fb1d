"""What a program sees of the generated package."""

import collections
import copy
import dataclasses
import datetime
import decimal
import pickle
import typing
import uuid

import pytest

import wiresmith
from support import CASES, ROOT, package, schema
from wiresmith import backends
from wiresmith.backends.python import live

LINE = {"sku": "ABC-1", "price_usd": 2.5}
ORDER = {
    "id": "1",
    "status": "open",
    "lines": [LINE],
    "payment": None,
    "total_usd": 2.5,
}


def load(name):
    return wiresmith.load(ROOT / "tests/cases" / name / "schema.yaml")


@pytest.fixture(scope="module")
def shop():
    with live.package(load("shop")) as generated:
        yield generated


@pytest.fixture(scope="module")
def records():
    return package(load("records"))


@pytest.fixture(scope="module")
def scalars():
    with live.package(load("scalars")) as generated:
        yield generated


def problems(call, *arguments):
    with pytest.raises(ValueError) as raised:
        call(*arguments)
    return [str(problem) for problem in raised.value.problems]


def test_a_record_is_a_slotted_dataclass(shop):
    order = shop.Order.from_dict(ORDER)
    assert order.lines == [shop.Line(sku="ABC-1", price_usd=2.5)]
    assert dataclasses.is_dataclass(order) and not hasattr(order, "__dict__")


def test_vocabularies_constants_and_key_maps_are_exported(shop):
    assert shop.ORDER_STATUSES == typing.get_args(shop.OrderStatus)
    assert shop.ORDER_STATUSES == ("open", "paid", "shipped")
    assert shop.MAX_LINES == 200
    assert shop.PYTHON_NAMES == {"nextCursor": "next_cursor"}
    assert shop.WIRE_KEYS == {"next_cursor": "nextCursor"}


def test_absent_is_not_null(shop):
    assert shop.Order.from_dict(ORDER).coupon is shop.ABSENT
    assert shop.Order.from_dict({**ORDER, "coupon": None}).coupon is None


@pytest.mark.parametrize(
    "duplicate",
    [
        dataclasses.replace,
        copy.copy,
        copy.deepcopy,
        lambda m: pickle.loads(pickle.dumps(m)),
    ],
)
def test_unknown_keys_and_absence_survive_copies(shop, duplicate):
    data = {**ORDER, "gift": {"wrap": True}}
    assert duplicate(shop.Order.from_dict(data)).to_dict() == data


def test_a_model_shares_nothing_with_its_input_or_output(shop):
    data = {**ORDER, "gift": {"notes": []}}
    order = shop.Order.from_dict(data)
    order.extra_fields["gift"]["notes"].append("in")
    order.to_dict()["gift"]["notes"].append("out")
    assert data["gift"] == {"notes": []}
    assert order.extra_fields == {"gift": {"notes": ["in"]}}


def test_an_error_lists_every_problem(shop):
    with pytest.raises(shop.ValidationError) as raised:
        shop.Order.from_dict({**ORDER, "id": 2, "status": "payed"})
    assert str(pickle.loads(pickle.dumps(raised.value))).splitlines() == [
        "Order has 2 problems",
        "  /id: expected a string, got the number 2",
        '  /status: "payed" is not an OrderStatus (open, paid, shipped)',
    ]


def test_an_expectation_is_reported_but_does_not_stop_decoding(shop):
    data = {**ORDER, "total_usd": 9}
    assert shop.Order.from_dict(data).total_usd == 9
    assert shop.codecs.Order.validate(data) == [
        ("", "breaks the expectation total_is_the_sum")
    ]


def test_validate_can_list_undeclared_keys(shop):
    data = {**ORDER, "lines": [{**LINE, "colour": "red"}]}
    [problem] = shop.codecs.Order.validate(data, undeclared=True)
    assert problem.pointer == "/lines/0/colour"


def test_lenient_reads_a_newer_or_older_server(shop):
    newer = {**ORDER, "status": "lost", "lines": [], "payment": {"kind": "cash"}}
    order = shop.Order.from_dict(newer, lenient=True)
    assert (order.status, order.payment) == ("lost", {"kind": "cash"})
    assert order.to_dict() == newer
    older = {key: value for key, value in ORDER.items() if key != "payment"}
    assert shop.Order.from_dict(older, lenient=True).payment is None


def test_lenient_still_refuses_a_wrong_type(shop):
    [problem] = shop.codecs.Order.validate({**ORDER, "id": 1}, lenient=True)
    assert problem.pointer == "/id"


def test_lenient_keeps_the_new_keys_of_a_closed_record(records):
    collar = {"size": "small", "bell": True}
    assert records.DogCollar.from_dict(collar, lenient=True).to_dict() == collar


@pytest.mark.parametrize("number", ["NaN", "Infinity", "-Infinity", "1e999"])
@pytest.mark.parametrize("key", ["level", "count", "whatever", "unknown"])
def test_from_json_refuses_what_is_not_finite(scalars, key, number):
    [problem, *_] = problems(scalars.Reading.from_json, f'{{"{key}": {number}}}')
    assert problem.startswith(f"/{key}: ")


@pytest.mark.parametrize("text", ["", "{", b"\xff\xfe\xfd", "9" * 5000])
def test_from_json_refuses_what_is_not_json(shop, text):
    assert len(problems(shop.Order.from_json, text)) == 1


@pytest.mark.parametrize("method", ["to_dict", "to_json"])
@pytest.mark.parametrize(
    ("values", "pointer"),
    [
        ({"level": float("nan")}, "/level"),
        ({"whatever": [{1, 2}]}, "/whatever/0"),
        ({"whatever": {1: 2}}, "/whatever"),
        ({"extra_fields": {"a": object()}}, "/a"),
    ],
)
def test_encoding_refuses_what_is_not_json(scalars, method, values, pointer):
    [problem] = problems(getattr(scalars.Reading(**values), method))
    assert problem.startswith(f"{pointer}: ")


def test_deep_and_circular_values_are_validation_errors(scalars):
    deep = []
    for _ in range(100_000):
        deep = [deep]
    circle = []
    circle.append(circle)
    too_deep = ["(root): is nested too deeply"]
    assert problems(scalars.Reading.from_dict, {"whatever": deep}) == too_deep
    assert problems(scalars.Reading.from_json, "[" * 100_000) == too_deep
    assert problems(scalars.Reading(whatever=circle).to_json) == too_deep


def test_subclasses_of_json_types_are_read(shop):
    assert shop.Order.from_dict(collections.OrderedDict(ORDER)).to_dict() == ORDER


def test_a_whole_float_becomes_an_integer_and_a_large_integer_stays_exact(
    shop, scalars
):
    assert repr(scalars.Reading.from_dict({"count": 3.0}).count) == "3"
    large = {**LINE, "price_usd": 10**400 + 1}
    assert shop.Line.from_dict(large).to_dict() == large


def test_native_scalars_decode_to_python_classes(scalars):
    data = {
        "at": "2026-01-02T03:04:05.5+00:00",
        "day": "2026-01-02",
        "id": "00000000-0000-0000-0000-00000000000A",
        "price": "1.10",
        "blob": "aGk=",
    }
    natives = scalars.Natives.from_dict(data)
    assert natives == scalars.Natives(
        at=datetime.datetime(2026, 1, 2, 3, 4, 5, 500_000, datetime.UTC),
        day=datetime.date(2026, 1, 2),
        id=uuid.UUID(int=10),
        price=decimal.Decimal("1.1"),
        blob=b"hi",
    )
    assert pickle.loads(pickle.dumps(natives)).to_dict() == data
    natives.at += datetime.timedelta(days=1)
    assert natives.to_dict()["at"] == "2026-01-03T03:04:05.500Z"


def test_a_datetime_without_an_offset_is_not_written(scalars):
    naive = datetime.datetime.fromisoformat("2026-01-02T03:04:05")
    [problem] = problems(scalars.Natives(at=naive).to_dict)
    assert problem.startswith("/at: ")


def test_defaults_fill_plain_fields_and_are_not_shared(records):
    decoded, built = records.Dog.from_dict({"name": "a"}), records.Dog(name="a")
    assert decoded == built
    assert built.to_dict() == {
        "name": "a",
        "legs": 4,
        "tricks": [],
        "collar": {"size": "small"},
    }
    decoded.tricks.append("sit")
    assert records.Dog.from_dict({"name": "a"}).tricks == []
    assert decoded.collar is not built.collar


def test_a_default_that_a_union_must_try_is_not_shared():
    generated = package("""
        types:
          Box: {fields: {items: {type: "list[integer] | list[string]", default: [1.0]}}}
          Boxes: list[Box]
    """)
    for lenient in (False, True):
        one, other = generated.codecs.Boxes.from_dict([{}, {}], lenient=lenient)
        assert one == other == generated.Box() and one.items is not other.items


def test_a_subclass_keeps_its_fields_where_its_base_is_declared(records):
    home = records.Home(pet=records.Dog(name="a", tricks=["sit"]))
    assert home.to_dict()["pet"]["tricks"] == ["sit"]


def test_a_programs_own_subclass_decodes_to_itself(shop):
    class Priced(shop.Line):
        pass

    line = Priced.from_dict({**LINE, "note": 1})
    assert type(line) is Priced and line.to_dict() == {**LINE, "note": 1}


def test_a_typed_dict_is_a_plain_dict_with_wire_keys(records):
    data = {"pageSize": 1, "content-type": "t", "owner": {"name": "a"}}
    assert records.codecs.Settings.from_dict(data) == {
        **data,
        "owner": records.Animal(name="a"),
        "theme": "small",
    }
    assert records.Settings.__optional_keys__ == {"from", "owner"}


def test_the_member_that_declares_more_keys_wins():
    unions = package(load("unions"))
    assert unions.codecs.Route.from_dict({"voucher": 1}) == unions.ByVoucher(voucher=1)


@pytest.mark.parametrize("target", ["python", "typescript"])
def test_deeply_nested_unnamed_unions_give_little_code(target):
    nested = schema(f"types:\n  A: {'one_of[integer, ' * 30}string{']' * 30}")
    files = backends.render(nested, target)
    assert sum(len(files[path]) for path in files if "_runtime" not in path) < 100_000


def test_generic_aliases_may_lead_back_to_themselves():
    generated = package("""
        types:
          Branches[T]: list[Tree[T]]
          Tree[T]: T | Branches[T]
          Words: Tree[string] | null
          Forest: map[Branches[integer]]
    """)
    assert generated.codecs.Words.from_dict(["a", ["b"]]) == ["a", ["b"]]
    [problem] = generated.codecs.Forest.validate({"a": [1, "b"]})
    assert problem.pointer == "/a/1"


def test_a_constraint_can_give_a_member_its_tag():
    generated = package("""
        types:
          Cat: {fields: {kind: string, lives: integer}}
          Dog: {fields: {kind: string, tricks: integer}}
          Pet:
            union:
              - {type: Cat, required: [kind], properties: {kind: 'Literal["cat"]'}}
              - {type: Dog, required: [kind], properties: {kind: 'Literal["dog"]'}}
    """)
    [problem] = generated.codecs.Pet.validate({"kind": "dog", "lives": 9})
    assert problem.message == 'the key "tricks" is missing'


def test_nested_untagged_unions_are_not_exponential():
    generated = package("""
        types:
          Node: Left | Right
          Left: {fields: {child: "Node | null", side: integer}}
          Right: {fields: {child: "Node | null", side: string}}
    """)
    value = None
    for _ in range(60):
        value = {"child": value, "side": "right"}
    assert generated.codecs.Node.from_dict(value).to_dict() == value


@pytest.mark.parametrize(
    "link",
    [
        "T{}",
        "list[T{}]",
        "{{fields: {{x: T{}}}}}",
        "{{extends: T{}, min_properties: 1}}",
    ],
)
def test_a_long_chain_of_types_generates(link):
    links = "".join(f"  T{i}: {link.format(i + 1)}\n" for i in range(1500))
    chain = schema(f"types:\n{links}  T1500: {{fields: {{x: string}}}}")
    assert "T1499" in backends.render(chain, "python")["codecs.pyi"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_annotations_can_be_evaluated(case):
    with live.package(wiresmith.load(case / "schema.yaml")) as generated:
        for cls in filter(dataclasses.is_dataclass, vars(generated).values()):
            hints = typing.get_type_hints(cls, localns={})
            assert list(hints) == [field.name for field in dataclasses.fields(cls)]
