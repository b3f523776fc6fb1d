"""_decoders.py: straight-line code for the values that are plainly valid."""

from collections.abc import Iterator
from typing import NamedTuple

from ... import ir
from ..emit.templating import Templates
from .classes import absent_value, constant_default
from .imports import with_imports
from .naming import exported, private
from .rules import function_name
from .steps import Step, Steps
from .text import literal


class Function(NamedTuple):
    name: str
    parameter: str
    body: str


def render_decoders(
    schema: ir.Schema, templates: Templates
) -> tuple[str, set[ir.Type]]:
    """The module, and the unnamed types whose shapes it needs."""
    steps = Steps(schema)
    wiring = [
        f"shapes.{private(name)}.set_decoder({steps.function(ir.Ref(name))})"
        for name, definition in sorted(schema.definitions.items())
        if not (definition.params or isinstance(definition, ir.Vocabulary))
    ]
    functions = []
    for type_ in steps.pending:
        record = schema.lookup(type_)
        if isinstance(record, ir.Record) and not record.params:
            parameter, lines = "data", list(_record(steps, schema.flatten(record)))
        else:
            parameter, lines = steps.body(type_)
        body = "    " + "\n    ".join(lines)
        functions.append(Function(steps.function(type_), parameter, body))
    source = templates.render(
        "python/_decoders.py.jinja",
        functions=sorted(functions),
        constants=sorted(steps.constants.items()),
        tables=sorted(steps.tables.items()),
        wiring=wiring,
    )
    return with_imports(source), steps.slow_types


def _record(steps: Steps, record: ir.Record) -> Iterator[str]:
    schema, shape = steps.schema, f"shapes.{private(record.name)}"
    yield from Step(("type(data) is not dict",)).guards()
    if record.typed_dict:
        yield "model: Any = data.copy()"
    else:
        yield f"cls = models.{exported(schema, record.name)}"
        yield "model = cls.__new__(cls)"
    known = str(sum(field.required for field in record.fields))
    if not all(field.required for field in record.fields):
        yield f"known = {known}"
        known = "known"
    for field in record.fields:
        yield from _field(steps, record, field)
    if not record.typed_dict:
        yield "model.extra_fields = None"
    yield f"if len(data) != {known}:"
    if record.closed:
        yield "    raise Mismatch"
    elif record.typed_dict:
        yield f"    model.update({shape}.decode_extra(data))"
    else:
        yield f"    model.extra_fields = {shape}.decode_extra(data)"
    if ir.assertions(record.constraints):
        yield f"{shape}.check_constraints(data)"
    for rule in record.rules:
        broken = f"not _rules.{function_name(record.name, rule.name)}(model)"
        yield from Step((broken,)).guards()
    yield "return model"


def _field(steps: Steps, record: ir.Record, field: ir.Field) -> list[str]:
    schema, step, key = steps.schema, steps.of(field.type), literal(field.key)
    slot = (
        f"model[{key}]" if record.typed_dict else f"model.{schema.python_name(field)}"
    )
    lines = [f"value = data[{key}]", *step.guards()]
    if not (record.typed_dict and step.result == "value"):
        lines.append(f"{slot} = {step.expression()}")
    if field.required:
        return lines
    lines = [f"if {key} in data:", *(f"    {line}" for line in lines), "    known += 1"]
    if not field.optional:
        built = f"shapes.{private(record.name)}.decode_default({key})"
        return [
            *lines,
            "else:",
            f"    {slot} = {constant_default(schema, field) or built}",
        ]
    if record.typed_dict:
        return lines
    return [*lines, "else:", f"    {slot} = {absent_value(schema, field)}"]
