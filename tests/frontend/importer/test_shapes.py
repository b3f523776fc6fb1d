"""What each idiom of JSON Schema becomes."""

import pytest

import wiresmith
from support import package
from support.importing import imported, outline, refusals
from wiresmith import ir
from wiresmith.frontend.native.writer import write_schema
from wiresmith.project import loading

OPEN = "string | number | boolean | list[any]"


@pytest.mark.parametrize(
    "source, expected",
    [
        ("{}", "any"),
        ("false", "never"),
        ("{not: {}}", "never"),
        ("{type: [string, null], maxLength: 2}", "string(max_length=2) | null"),
        ("{type: string, enum: [a], nullable: true}", "RootValue | null"),
        ("{type: string, uniqueItems: true}", "string"),
        ("{minimum: 1, exclusiveMinimum: true}", "any(exclusive_minimum=1)"),
        ("{enum: [1, true, 1.0]}", "Literal[1, true]"),
        (
            "{allOf: [{type: number, minimum: 1}, {type: integer, minimum: 3}]}",
            "integer(minimum=3)",
        ),
        ("{oneOf: [{type: string}, {type: integer}]}", "string | integer"),
        ("{oneOf: [{type: number}, {type: integer}]}", "one_of[number, integer]"),
        ("{oneOf: [{type: [string, null]}, {type: null}]}", "string"),
        ("{type: object, additionalProperties: {type: integer}}", "map[integer]"),
        (
            "{type: object, patternProperties: {^a: {type: null}}, additionalProperties: false}",
            'map[string(pattern="^a"), null]',
        ),
        (
            "{type: array, items: [{type: string}], minItems: 1, maxItems: 1}",
            "tuple[string]",
        ),
        ("{properties: {a: {}}}", f"RootObject | {OPEN} | null"),
    ],
)
def test_type_at_the_root(source, expected):
    assert outline(imported(source))["Root"] == expected


def test_formats_are_notes_unless_native_types_are_asked_for():
    source = "{type: string, format: date-time}"
    assert outline(imported(source)) == {"Root": 'string(format="date-time")'}
    assert outline(imported(source, native_formats=True)) == {"Root": "datetime"}


def test_all_of_extends_if_it_adds_and_merges_if_it_narrows():
    schema = imported("""
        $defs:
          Base: {type: object, properties: {id: {type: number}}}
          Adds: {allOf: [$ref: "#/$defs/Base", properties: {note: {type: string}}]}
          Narrows: {allOf: [$ref: "#/$defs/Base", properties: {id: {type: integer}}]}
    """)
    assert schema.definitions["Adds"].extends == ir.Ref("Base")
    assert outline(schema)["Adds"] == {"note?": "string"}
    assert outline(schema)["Narrows"] == {"id?": "integer"}


def test_union_beside_properties_is_a_tagged_union_of_whole_records():
    assert (
        outline(imported("""
        type: object
        required: [kind]
        properties: {id: {type: string}}
        discriminator: {propertyName: kind}
        oneOf:
          - properties: {kind: {const: card}, last: {type: string}}
          - properties: {kind: {const: cash}}
    """))
        == {
            "Root": '(RootCard | RootCash)(tag="kind")',
            "RootCard": {"id?": "string", "kind": 'Literal["card"]', "last?": "string"},
            "RootCash": {"id?": "string", "kind": 'Literal["cash"]'},
        }
    )


def test_union_that_adds_no_keys_is_a_constraint():
    [record] = imported("""
        type: object
        properties: {a: {type: string}, b: {type: string}}
        oneOf: [required: [a], required: [b]]
    """).definitions.values()
    assert list(record.constraints) == ["one_of"]


def test_an_if_for_each_tag_is_a_tagged_union():
    schema = imported("""
        type: object
        required: [kind]
        properties: {kind: {enum: [dot, box, none]}}
        allOf:
          - if: {properties: {kind: {const: dot}}}
            then: {properties: {radius: {type: number}}}
          - if: {properties: {kind: {const: box}}}
            then: {properties: {side: {type: number}}}
    """)
    assert outline(schema)["Root"] == '(RootDot | RootBox | RootNone)(tag="kind")'
    assert outline(schema)["RootBox"] == {"kind": 'Literal["box"]', "side?": "number"}


def test_members_may_inherit_from_the_union_that_lists_them():
    schema = imported("""
        $defs:
          Pet:
            type: object
            properties: {name: {type: string}}
            discriminator: {propertyName: kind}
            oneOf: [$ref: "#/$defs/Cat", $ref: "#/$defs/Dog"]
          Cat: {allOf: [$ref: "#/$defs/Pet", {required: [kind], properties: {kind: {const: cat}}}]}
          Dog: {allOf: [$ref: "#/$defs/Pet", {required: [kind], properties: {kind: {const: dog}}}]}
    """)
    assert outline(schema)["Pet"] == '(Cat | Dog)(tag="kind")'
    assert outline(schema)["Cat"] == {"kind": 'Literal["cat"]', "name?": "string"}


def test_described_constants_are_a_vocabulary_with_docs():
    schema = imported("oneOf: [{const: up, description: Rising.}, {const: down}]")
    assert schema.definitions["Root"].terms == (
        ir.Term("up", doc="Rising."),
        ir.Term("down"),
    )


def test_defaults_stay_only_where_they_fill_nothing_in():
    needed, spare = imported("""
        type: object
        required: [needed]
        properties:
          needed: {type: integer, default: 1, readOnly: true}
          spare: {type: integer, default: none, writeOnly: true, deprecated: true}
    """).definitions["Root"].fields
    assert (needed.default, needed.access) == (None, "read_only")
    assert (spare.default, spare.access, spare.deprecated) == (
        ir.Value("none"),
        "write_only",
        "",
    )


def test_unevaluated_properties_close_the_merged_record():
    schema = imported("""
        type: object
        allOf: [properties: {a: {type: string}}, properties: {b: {type: string}}]
        unevaluatedProperties: false
    """)
    assert schema.definitions["Root"].closed
    assert outline(schema) == {"Root": {"a?": "string", "b?": "string"}}


def test_unevaluated_properties_count_only_the_branches_that_hold():
    codec = package(imported("""
        anyOf: [properties: {a: {const: 1}}, properties: {b: {const: 1}}]
        unevaluatedProperties: false
    """)).codecs.Root
    assert not codec.validate({"a": 1, "b": 1})
    assert codec.validate({"a": 1, "b": 2})


@pytest.mark.parametrize(
    "draft, expected", [("-07", "Id"), ("/2020-12", "Id(minimum=1)")]
)
def test_assertions_beside_a_ref_count_from_2019_on(draft, expected):
    assert outline(imported(f"""
        $schema: http://json-schema.org/draft{draft}/schema
        $defs: {{Id: {{type: integer}}, Big: {{$ref: "#/$defs/Id", minimum: 1}}}}
    """))["Big"] == expected


def test_all_malformed_keywords_are_reported_at_once():
    assert (
        refusals(
            imported,
            """
        properties:
          a: {type: strng}
          b: {required: 5}
          c: {minLength: -1}
          d: 5
          d: 6
    """,
        )
        == [
            '3: unknown type "strng"',
            "4: required must be a list",
            "5: minLength must be a whole number, zero or more",
            '7: duplicate key "d"',
            "7: a schema must be a mapping, true or false",
        ]
    )


def test_typos_and_keywords_of_other_drafts_get_warnings():
    warnings = []
    imported(
        """
        $schema: http://json-schema.org/draft-04/schema#
        requird: [a]
        const: 1
        markdownDescription: An editor's own keyword.
    """,
        warn=warnings.append,
    )
    assert [(w.message, w.hint) for w in warnings] == [
        ('unknown keyword "requird" is ignored', 'did you mean "required"?'),
        (
            "const is ignored, as draft 4 has no such keyword",
            "check the file's $schema",
        ),
    ]


def test_unevaluated_items_spare_what_contains_matches():
    codec = package(
        imported("{contains: {type: number}, unevaluatedItems: false}")
    ).codecs.Root
    assert codec.validate([None, 7]) and not codec.validate([7, 8])


def test_an_enum_of_another_type_gets_a_warning():
    warnings = []
    imported("{type: integer, enum: [1, many]}", warn=warnings.append)
    assert [w.message for w in warnings] == [
        '"many" is listed, but is not of this type'
    ]


def test_the_library_warns_of_a_likely_typo(tmp_path):
    (tmp_path / "a.json").write_text('{"type": "object", "requird": ["a"]}')
    with pytest.warns(
        UserWarning, match='a.json:1:20: warning: unknown keyword "requird"'
    ):
        wiresmith.load(tmp_path / "a.json")


@pytest.mark.parametrize(
    "key, is_typo",
    [
        ("tpye", True),
        ("itmes", True),
        ("min_length", True),
        ("additonalPropertes", True),
        ("readOnlyProperties", False),
        ("dependentExcluded", False),
    ],
)
def test_a_typo_is_a_letter_or_two_off(key, is_typo):
    warnings = []
    imported(f"{{type: object, {key}: 1}}", warn=warnings.append)
    assert bool(warnings) == is_typo


def test_constants_beside_null_are_a_vocabulary_with_their_notes():
    schema = imported("oneOf: [const: a, {const: b, deprecated: true}, type: null]")
    assert outline(schema) == {"Root": "RootValue | null", "RootValue": ["a", "b"]}
    assert schema.definitions["RootValue"].terms[1].deprecated == ""


def test_a_vocabulary_of_property_names_types_the_keys():
    assert outline(imported("""
        $defs:
          Day: {enum: [sat, sun]}
          Hours: {type: object, propertyNames: {$ref: "#/$defs/Day"}}
    """))["Hours"] == "map[Day, any]"


def test_extensions_beside_unevaluated_properties_are_said_once():
    [record] = imported("""
        type: object
        allOf: [properties: {a: {}}, patternProperties: {^x-: {}}]
        unevaluatedProperties: false
    """).records
    assert list(record.constraints) == ["pattern_properties", "additional_properties"]


def test_branches_that_give_the_only_shape_are_a_union():
    assert outline(imported("""
        type: object
        if: {required: [a]}
        then: {properties: {a: {}}}
        else: {additionalProperties: {type: integer}}
    """)).keys() == {"Root", "RootWithA"}


def test_an_overlay_implies_the_types_that_a_source_leaves_out(tmp_path):
    overlay = tmp_path / "overlay.yaml"
    overlay.write_text("{overlay: 1, imply_types: true}")
    source = "properties: {tags: {items: {type: string}}, rest: {}}"
    assert outline(imported(source, overlay=overlay)) == {
        "Root": {"rest?": "any", "tags?": "list[string]"}
    }


@pytest.mark.parametrize(
    "source",
    [
        "{type: string, x-extensible-enum: [a, b]}",
        "{x-extensible-enum: [{value: a, description: First.}, b]}",
        "{type: string, enum: [a, b], x-ms-enum: {name: N, modelAsString: true}}",
        "{anyOf: [type: string, {type: string, enum: [a, b]}]}",
        "{anyOf: [const: a, const: b, type: string]}",
    ],
)
def test_an_enum_of_the_known_values_is_an_open_vocabulary(source):
    [vocabulary] = imported(source).definitions.values()
    assert (vocabulary.values, vocabulary.open) == (("a", "b"), True)


@pytest.mark.parametrize(
    "source",
    [
        "{type: string, enum: [a, b], x-ms-enum: {modelAsString: false}}",
        "{anyOf: [{type: string, maxLength: 1}, enum: [a, b]]}",
        "{oneOf: [type: string, enum: [a, b]]}",
    ],
)
def test_other_enums_stay_closed(source):
    assert [v.open for v in imported(source).vocabularies] == [False]


def test_an_open_vocabulary_may_be_nullable():
    schema = imported("anyOf: [type: string, enum: [a, b], type: null]")
    assert outline(schema)["Root"] == "RootValue | null"


@pytest.mark.parametrize(
    "written, access",
    [
        ("{$ref: '#/$defs/Text', readOnly: true}", "read_only"),
        ("{$ref: '#/$defs/Id'}", "read_only"),
        ("{$ref: '#/$defs/PetId'}", "read_only"),
        ("{$ref: '#/$defs/Id', readOnly: false}", None),
        ("{allOf: [$ref: '#/$defs/Text', writeOnly: true]}", "write_only"),
        ("{anyOf: [$ref: '#/$defs/PetId', type: null]}", "read_only"),
        ("{anyOf: [$ref: '#/$defs/Id', type: integer]}", None),
    ],
)
def test_read_only_and_write_only_reach_the_field(written, access):
    schema = imported(f"""
        $schema: http://json-schema.org/draft-07/schema#
        $defs:
          Text: {{type: string}}
          Id: {{type: string, readOnly: true}}
          PetId: {{allOf: [$ref: "#/$defs/Id"]}}
          Pet: {{type: object, properties: {{id: {written}}}}}
          Bare: {{type: object, properties: {{id: {{}}}}}}
          Merged: {{allOf: [$ref: "#/$defs/Bare", properties: {{id: {written}}}]}}
    """)
    for name in ("Pet", "Merged"):
        [field] = schema.record(ir.Ref(name)).fields
        assert field.access == access


def test_content_keywords_are_notes():
    schema = imported("""
        type: string
        contentEncoding: base64
        contentMediaType: application/json
        contentSchema: {type: integer}
    """)
    assert outline(schema)["Root"] == (
        'string(content_media_type="application/json", content_encoding="base64",'
        " content_schema=integer)"
    )


def test_swaggers_file_is_a_binary_string():
    assert outline(imported("type: file")) == {"Root": 'string(format="binary")'}


def test_examples_stay_with_what_they_show():
    schema = imported("""
        type: object
        example: {n: 1}
        properties:
          n: {type: integer, examples: [1, 2]}
          box: {type: object, properties: {}, examples: [{}]}
    """)
    root = schema.definitions["Root"]
    assert root.examples == (ir.Value({"n": 1}),)
    assert [len(field.examples) for field in root.fields] == [0, 2]
    assert schema.definitions["RootBox"].examples == (ir.Value({}),)
    assert loading.loads(write_schema(schema)) == schema
