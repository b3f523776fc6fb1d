"""A method, a webhook or a callback as an operation, and its place in a path item."""

from collections.abc import Iterable

from ...frontend.native.layout import stated
from ...ir.services import Method
from ...support import names
from ..jsonschema.document import Json, notes
from .components import Components
from .connections import Schemes
from .messages import Messages
from .version import Version

_VERBS = ("GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE")
_LONGEST_SUMMARY = 120


class Operations:
    def __init__(
        self, components: Components, schemes: Schemes, version: Version
    ) -> None:
        self.messages = Messages(components, version)
        self.schemes, self.version = schemes, version
        self._ids = names.Namespace()

    def operation(
        self, method: Method, tags: tuple[str, ...], operation_id: str | None
    ) -> Json:
        messages, said = self.messages, notes(method)
        summary, description = _summarised(said.get("description", ""))
        callbacks: Json = {}
        for hook in method.callbacks:
            items = callbacks.setdefault(hook.event or hook.name, {})
            add_operation(items, hook.path, hook, self._hook(hook), self.version)
        return stated(
            operationId=operation_id and self._ids.claim(operation_id),
            summary=summary or method.name.replace("_", " ").capitalize(),
            description=description,
            tags=list(dict.fromkeys(tags)),
            deprecated=said.get("deprecated"),
            parameters=messages.parameters(method),
            requestBody=method.body and messages.body(method.body),
            responses={r.status: messages.response(r) for r in method.responses},
            callbacks=callbacks,
        )

    def webhooks(self, hooks: Iterable[Method]) -> Json:
        items: Json = {}
        for hook in sorted(hooks, key=lambda hook: hook.name):
            event = hook.event or hook.name
            add_operation(items, event, hook, self._hook(hook), self.version)
        return items

    def _hook(self, hook: Method) -> Json:
        operation = self.operation(hook, hook.tags, hook.operation_id)
        if hook.security is not None:
            operation["security"] = self.schemes.requirements(hook.security)
        return operation


def add_operation(
    items: Json, key: str, method: Method, operation: Json, version: Version
) -> None:
    """An item has one operation for a verb. A second gets a fragment, which is never sent."""
    verb = method.route.verb if method.route else "POST"
    holder = items.setdefault(key, {})
    if version.since_3_2(verb not in _VERBS) and verb != "QUERY":
        holder = holder.setdefault("additionalOperations", {})
    else:
        verb = verb.lower()
    if holder.setdefault(verb, operation) is not operation:
        add_operation(items, f"{key}#{method.name}", method, operation, version)


def _summarised(doc: str) -> tuple[str, str]:
    """A short first paragraph is the summary, and the rest the description."""
    first, _, rest = doc.partition("\n\n")
    is_short = "\n" not in first and len(first) <= _LONGEST_SUMMARY
    return (first, rest.strip()) if is_short else ("", doc)
