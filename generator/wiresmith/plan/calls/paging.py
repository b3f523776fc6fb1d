"""Where a page holds its items, and how the next page is asked for."""

from ...ir.definitions import Field
from ...ir.patterns import Pages
from ...ir.results import field_path, item_of, items_path, json_result
from ...ir.schema import Schema
from ...ir.services import Method
from ...ir.types import ANY
from .contents import constraint_values
from .model import Paging


def paging(schema: Schema, method: Method, pages: Pages) -> Paging:
    page = json_result(method) or ANY
    items = items_path(schema, page, pages) or ()
    next_path = pages.next or pages.next_url
    next_, more, total = (
        field_path(schema, page, path) if path else ()
        for path in (next_path, pages.more, pages.total)
    )
    return Paging(
        pages.kind,
        page,
        item_of(schema, items[-1].type if items else page),
        items,
        next_,
        bool(next_) and next_[-1].required,
        _optional_start(next_),
        more,
        total,
        pages.parameter,
        _first_page(schema, method, pages.page) if pages.page else 0,
        pages.handle,
    )


def _optional_start(path: tuple[Field, ...]) -> int:
    """How many fields there are up to the last optional one that holds the others."""
    counts = (count for count, field in enumerate(path[:-1], 1) if not field.required)
    return max(counts, default=0)


def _first_page(schema: Schema, method: Method, key: str) -> int:
    """Pages count from 1, unless the parameter's default or its minimum says 0."""
    parameter = next(p for p in method.parameters if (p.place, p.key) == ("query", key))
    if parameter.default and type(parameter.default.data) is int:
        return parameter.default.data
    return 0 if 0 in constraint_values(schema, parameter.type, "minimum") else 1
