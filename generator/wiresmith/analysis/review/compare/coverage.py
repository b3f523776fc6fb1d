"""Whether a type admits the values of a member that has no counterpart in it."""

from functools import cached_property
from typing import Any

from .... import ir
from ....backends.python import live
from ..texts import matches_only_digits, other_reading
from .formats import keeps_promises
from .members import Member, split_members

_WIDER = {ir.Scalar(name): ir.STRING for name in ir.NATIVE_SCALARS}
_WIDER[ir.INTEGER] = ir.NUMBER


def is_within(narrow: ir.Type, wide: ir.Type) -> bool:
    return wide == ir.ANY or (
        isinstance(narrow, ir.Scalar) and wide in (narrow, _WIDER.get(narrow))
    )


class Coverage:
    def __init__(self, schema: ir.Schema, type_: ir.Type) -> None:
        self._schema = schema
        self._type = type_
        self._is_generic = any(type(part) is ir.Param for part in ir.walk(type_))
        self._members = split_members(
            schema, [Member(type_)], lambda s: isinstance(s, ir.Ref)
        )
        self._free = {m.shape for m in self._members if not m.constraints}

    def holds(self, member: Member) -> bool:
        """Whether every value of another schema's member is sure to fit."""
        if (value := member.value) is None:
            return any(is_within(member.shape, shape) for shape in self._free)
        if not self._free.isdisjoint((member.shape, ir.Scalar(value.kind), ir.ANY)):
            return True
        may_fit = any(
            other.value in (None, value)
            and value.kind in self._schema.kinds(other.shape)
            and (other.value or keeps_promises(member, other))
            for other in self._members
        )
        return may_fit and not (self._is_generic or self._codec.validate(value.data))

    def holds_as_text(self, member: Member) -> bool:
        """Whether its text fits as a value of another kind, as 1 does as a string."""
        if member.value:
            return self.holds(Member(ir.literal(other_reading(member.value.data))))
        if member.shape == ir.STRING:
            patterns = (given.get("pattern", "") for given in member.constraints)
            is_digits = any(map(matches_only_digits, patterns))
            return is_digits and self.holds(Member(ir.INTEGER))
        return member.shape in (ir.INTEGER, ir.NUMBER) and ir.STRING in self._free

    def may_hold(self, member: Member) -> bool:
        return self._is_generic or self.holds(member)

    @cached_property
    def _codec(self) -> Any:
        return live.codecs(self._schema, [self._type])[self._type]
