"""Types that steer the search for a witness."""

from typing import Any

from ... import ir


def such_that(**constraints: Any) -> ir.Type:
    return ir.constrain(ir.ANY, constraints)


def exactly(data: Any) -> ir.Type:
    return such_that(enum=(ir.Value(data),))


def holding(key: str, type_: ir.Type = ir.ANY) -> ir.Type:
    return ir.constrain(
        ir.MapOf(ir.STRING, ir.ANY), {"required": (key,), "properties": ((key, type_),)}
    )


def lacking(key: str) -> ir.Type:
    return such_that(properties=((key, ir.NEVER),))
