import pytest

from support.diffing import changes, verdicts

ORDER = """
    types:
      Order:
        # settings
        fields:
          id: string
          note?: string
"""


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (("note?", "tip?: number\n      note?"), {"field_added:Order.tip": ""}),
        (("note?", "tip: number\n      note?"), {"field_added:Order.tip": "writers"}),
        (("id: string", "# gone"), {"field_removed:Order.id": "readers code"}),
        (("note?: string", "# gone"), {"field_removed:Order.note": "code"}),
        (("note?", "note"), {"made_required:Order.note": "writers"}),
        (("# settings", "required: [note]"), {"made_required:Order.note": "writers"}),
        (("note?", "notes?"), {"field_renamed:Order.note": "readers writers code"}),
        (
            ("id: string", "key: {type: string, renamed_from: id}"),
            {"field_renamed:Order.id": "readers writers code"},
        ),
        (
            ("id: string", "id: {type: string, default: x}"),
            {"made_optional:Order.id": "readers", 'default_changed:Order.id:"x"': ""},
        ),
        (
            ("id: string", "id: {type: string, python: key}"),
            {"python_name_changed:Order.id:key": "code"},
        ),
        (
            ("id: string", "id: {type: string, deprecated: true}"),
            {"deprecated:Order.id": ""},
        ),
        (("# settings", "closed: true"), {"undeclared_refused:Order:never": "writers"}),
        (("# settings", "typed_dict: true"), {"model_changed:Order:*": "code"}),
    ],
)
def test_an_edit_to_a_field(edits, expected):
    assert verdicts(ORDER, *edits) == expected


@pytest.mark.parametrize(
    ("setting", "breaks"),
    [
        ("closed: true", "readers"),
        ("additional_properties: never", "readers"),
        ("dependent_required: {note: [tip]}", "writers"),
        ("pattern_properties: {'^x-': string}", ""),
    ],
)
def test_a_new_optional_field_breaks_where_its_key_was_spoken_for(setting, breaks):
    order = ORDER.replace("# settings", setting)
    found = verdicts(order, "note?", "tip?: number\n      note?")
    assert found == {"field_added:Order.tip": breaks}


def test_a_new_field_is_compared_with_the_typed_extra_keys():
    order = ORDER.replace("# settings", "extra: number")
    assert verdicts(order, "note?", "tip?: integer\n      note?") == {
        "field_added:Order.tip": "writers"
    }


def test_a_new_optional_field_breaks_where_its_record_judges_anothers_keys():
    assert (
        verdicts(
            """
        types:
          Named: {fields: {name: string}}
          Pet: {fields: {name: string, age: string}, all_of: [Named]}
        """,
            "{name: string}",
            "{name: string, 'age?': integer, 'colour?': string}",
        )
        == {"field_added:Named.age": "writers", "field_added:Named.colour": ""}
    )


FAMILY = """
    constants:
      MOST: 200
    functions:
      is_small: {params: {n: integer}, returns: boolean, body: n <= MOST}
    types:
      Base:
        fields: {size: integer}
        rules: {small: is_small(size)}
      Left: {extends: Base, fields: {a: string}}
      Right: {extends: Base, fields: {b: string}}
"""


def test_an_inherited_change_is_told_once():
    assert verdicts(FAMILY, "size: integer", "size: integer, id: string") == {
        "field_added:Base.id": "writers"
    }
    assert verdicts(FAMILY, "rules: {small: is_small(size)}", "") == {
        "rule_removed:Base:small": "readers"
    }


def test_moving_a_field_into_a_base_leaves_its_heirs_alone():
    both = FAMILY.replace("b: string", "a: string")
    edits = ", fields: {a: string}", "", "size: integer", "size: integer, a: string"
    assert verdicts(both, *edits).keys() == {"field_added:Base.a"}


def test_an_expectation_breaks_nobody():
    expecting = FAMILY.replace("rules:", "expects:")
    assert verdicts(expecting, "is_small(size)", "size < 5", "200", "100") == {
        "expectation_changed:Base:small:*": "",
        "constant_changed:MOST:100": "",
    }


def test_a_rule_changes_with_what_it_rests_on():
    [change] = changes(FAMILY, "200", "100")
    assert (change.key, change.breaks) == (
        "constant_changed:MOST:100",
        ["readers", "writers"],
    )
    assert change.unproven == ["readers"]
    assert 100 < change.witness.value["size"] <= 200
    assert verdicts(FAMILY, "n <=", "n <") == {
        "function_changed:is_small:*": "readers? writers"
    }


def test_a_rule_changes_with_a_default_that_it_reads():
    filled = FAMILY.replace("size: integer", "size: {type: integer, default: 1}")
    assert verdicts(filled, "default: 1", "default: 999") == {
        "default_changed:Base.size:999": "",
        "rule_changed:Base:small:*": "readers? writers",
    }


def test_a_respelled_rule_is_no_change():
    assert not changes(
        FAMILY,
        "small: is_small(size)",
        "tiny: is_small( (size) )",
        "n <= MOST",
        "n <= 200",
    )


def test_prose_is_listed_by_the_words_that_differ():
    order = ORDER.replace("# settings", "doc: Prices include all tax.")
    [change] = changes(order, "include", "exclude")
    assert change.is_prose
    assert (
        change.message == 'says "Prices exclude all" in place of "Prices include all"'
    )
    assert not changes(order, "include all", "include\n      all")


def test_an_exception_that_renames_attributes_is_one_break_of_code():
    text = """
        naming: {wire: snake_case, exceptions: {nextCursor: next_cursor}}
        types:
          Cats: {fields: {nextCursor: string}}
          Dogs: {fields: {nextCursor: string}}
    """
    assert verdicts(text, "next_cursor", "cursor") == {
        "naming_changed:naming:nextCursor:cursor": "code"
    }


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("extra: integer", "extra: number", {"type_widened:Pet{}:number": "readers"}),
        ("extra: integer", "extra: any", {"undeclared_allowed:Pet": "readers"}),
        ("extra: any", "extra: integer", {"undeclared_refused:Pet:integer": "writers"}),
        ("doc: ''", "typed_dict: true", {"model_changed:Pet:*": "code"}),
        (
            "doc: ''",
            "min_properties: 1",
            {"constraint_tightened:Pet:min_properties=1": "writers"},
        ),
    ],
)
def test_an_inherited_setting_is_told_of_where_it_stands(old, new, expected):
    text = f"""
        types:
          Pet: {{fields: {{'age?': integer}}, {old}}}
          Cat: {{extends: Pet, fields: {{}}}}
          Dog: {{extends: Pet, fields: {{}}}}
    """
    assert verdicts(text, old, new) == expected


def test_a_key_that_keeps_its_python_name_is_renamed():
    text = "types: {Cat: {fields: {age: integer}}}"
    assert verdicts(text, "age: integer", "years: {type: integer, python: age}") == {
        "field_renamed:Cat.age": "readers writers code"
    }


@pytest.mark.parametrize(("value", "breaks"), [("2", ""), ('"many"', "code")])
def test_a_constant_breaks_code_when_its_type_changes(value, breaks):
    assert verdicts("constants: {MAX: 1}", "1", value) == {
        f"constant_changed:MAX:{value}": breaks
    }


def test_a_comparison_that_is_turned_round_is_the_same_rule():
    text = "types: {Span: {fields: {a: integer, b: integer}, rules: {r: a <= b}}}"
    assert verdicts(text, "a <= b", "b >= a") == {}
    assert verdicts(text, "a <= b", "b > a") != {}


def test_a_witness_has_a_plain_name_where_a_generic_type_is_used():
    text = "types: {'Box[T]': {fields: {it: T}}, Gift: {fields: {box: 'Box[string]'}}}"
    [change] = changes(text, "it: T", "it: T, size: integer")
    assert change.witness.type == "Gift"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('string(pattern=r"^\\d+$")', 'string(pattern="^[0-9]+$")', []),
        ("list[date]", "any", ["readers code"]),
        ("list[Pet]", "list[any]", ["readers code"]),
        ('Literal["cat"]', 'Literal["dog"]', ["readers writers code"]),
        ("list[string](max_items=999)", "list[string](max_items=900)", ["writers"]),
        ('string(not_=Literal["a", "b"])', 'string(not_=Literal["a"])', ["readers"]),
        ("any(any_of=[integer, number])", "any(one_of=[integer, number])", ["writers"]),
    ],
)
def test_one_edit_to_a_field_is_at_most_one_change(old, new, expected):
    text = f"types:\n  Pet:\n    fields:\n      it: {old}"
    assert list(verdicts(text, old, new).values()) == expected
