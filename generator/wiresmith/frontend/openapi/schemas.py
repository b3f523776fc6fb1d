"""The schemas inside one operation, and what their types are called."""

from ... import ir
from ...support.documents import Node
from ..importer.naming import file_name, type_name
from .description import Description


class Schemas:
    def __init__(self, description: Description, operation: Node, stem: str) -> None:
        """`stem` starts the names of the operation's own types."""
        self.description, self.operation, self.stem = description, operation, stem

    def type_of(self, schema: Node | None, label: str) -> ir.Type:
        if not schema:
            return ir.ANY
        sub = self.description.reader.start(schema)
        sub.label = sub.label or type_name(label)
        return self.description.placeholder(sub)

    def label(self, holder: Node, role: str, own: str = "") -> str:
        """A shared parameter, body or response is named for itself, not for one user."""
        if shared := self.shared_name(holder):
            return f"{shared} {role}"
        return f"{self.stem} {own or role}"

    def shared_name(self, holder: Node) -> str:
        """The key or the file of what stands apart from the operation."""
        if not holder.parent:
            return file_name(holder).partition(".")[0]
        is_own = self.operation in (holder.parent, holder.parent.parent)
        return "" if is_own or type(holder.key) is int else str(holder.key)
