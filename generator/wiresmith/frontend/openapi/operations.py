"""One operation as a method, a webhook or a callback."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...ir.services import Method, Route
from ...support.diagnostics import fault, quote
from ...support.documents import Node
from ..jsonschema.keywords import expect
from .description import Description, entries, text_at
from .messages import Messages
from .naming import Operation, distinct_names, method_name, tags_of, with_arguments
from .omissions import VERBS
from .parameters import Parameters
from .schemas import Schemas
from .security import Schemes

_VERB = re.compile(r"[A-Z][A-Z0-9_-]*")


class Operations:
    def __init__(self, description: Description, schemes: Schemes) -> None:
        self.description, self.schemes = description, schemes

    def listed(self, items: Node | None) -> list[Operation]:
        """Those of a mapping of path items: the paths, the webhooks or one callback."""
        found: list[Operation] = []
        for path, item in self.description.merged(items).items():
            if not path.startswith("x-"):
                with self.description.part(quote(path)):
                    found += self._of_item(path, item)
        return found

    def method(self, operation: Operation, name: str, stem: str) -> Method:
        """`stem` starts the names of the types that the operation spells out."""
        self.description.omissions.check("operation", operation.node)
        method = self._exchange(operation, name, stem, is_hook=False)
        callbacks: list[tuple[str, Operation]] = []
        for event, callback in entries(operation.node.get("callbacks")):
            with self.description.part(f"the callback {quote(event)}"):
                listed = self.listed(callback)
                callbacks += ((event, each) for each in listed)
        return replace(method, callbacks=tuple(self._hooks(callbacks, stem)))

    def webhooks(self) -> list[Method]:
        """Before OpenAPI 3.1 they stood in an extension."""
        found = {
            (each.path, each.verb): each._replace(path="")
            for key in ("x-webhooks", "webhooks")
            for each in self.listed(self.description.root.get(key))
        }
        by_event = [(event, each) for (event, _), each in found.items()]
        return self._hooks(by_event, "")

    def _of_item(self, path: str, item: Node) -> Iterator[Operation]:
        description = self.description
        holders = description.reader.references.chain(item)
        for holder in holders:
            description.omissions.check("path", holder)
        fields = description.merged(item)
        found = {verb.upper(): node for verb, node in fields.items() if verb in VERBS}
        for verb, node in entries(fields.get("additionalOperations")):
            if not _VERB.fullmatch(verb) or verb in found:
                hint = "write it in capitals, and only once"
                raise fault(f"{quote(verb)} is no usable verb", node.at_key(), hint)
            found[verb] = node
        for verb, reference in found.items():
            with description.part(f"{verb} {path}"):
                expect(node := description.follow(reference), dict)
                yield Operation(node, verb, path, holders)

    def _hooks(self, listed: list[tuple[str, Operation]], stem: str) -> list[Method]:
        """Webhooks or callbacks, from the operations listed under each event."""
        verbs = Counter(event for event, _ in {(e, each.verb) for e, each in listed})
        titles = [
            f"{event} {each.verb.lower()}" if verbs[event] > 1 else event
            for event, each in listed
        ]
        hooks = []
        operations = [operation for _, operation in listed]
        for (event, operation), title, name in zip(
            listed, titles, distinct_names(map(method_name, titles), operations)
        ):
            self.description.omissions.check("webhook or callback", operation.node)
            with self.description.part(quote(title)):
                hook = self._exchange(operation, name, f"{stem} {title}", is_hook=True)
                hooks.append(replace(hook, event=event if event != name else None))
        return sorted(hooks, key=lambda hook: hook.name)

    def _exchange(
        self, operation: Operation, name: str, stem: str, is_hook: bool
    ) -> Method:
        node = operation.node
        schemas = Schemas(self.description, node, stem)
        parameters = Parameters(schemas, operation.path_items)
        messages = Messages(parameters)
        path = operation.path.strip() if is_hook else parameters.path(operation.path)
        notes = self.description.notes(node)
        notes["at"] = node.at_key()
        return Method(
            name,
            Route(operation.verb, path),
            with_arguments(parameters.read("" if is_hook else path)),
            messages.body(is_payload=is_hook),
            tuple(messages.responses()),
            self.schemes.required_by(node),
            operation_id=text_at(node, "operationId") or None,
            tags=tags_of(node),
            **notes,
        )
