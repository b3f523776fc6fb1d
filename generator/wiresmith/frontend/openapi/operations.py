"""One operation as a method, a webhook or a callback."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...ir.services import Method, Route
from ...support import names
from ...support.diagnostics import fault, quote
from ...support.documents import Node
from ..importer.naming import assign_names, digest
from ..jsonschema.keywords import expect
from .description import Description, entries, text_at
from .messages import Messages
from .naming import Operation, method_name, tags_of, with_arguments
from .omissions import VERBS
from .parameters import Parameters
from .schemas import Schemas
from .security import Schemes

_VERB = re.compile(r"[A-Z][A-Z0-9_-]*")


class Operations:
    def __init__(self, description: Description, schemes: Schemes) -> None:
        self.description, self.schemes = description, schemes

    def listed(self, path: str, item: Node) -> Iterator[Operation]:
        """Those of a path item."""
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
            expect(node := description.follow(reference), dict)
            yield Operation(node, verb, path, holders)

    def method(self, operation: Operation, name: str, stem: str) -> Method:
        """`stem` starts the names of the types that the operation spells out."""
        self.description.omissions.check("operation", operation.node)
        method = self._exchange(operation, name, stem, is_hook=False)
        callbacks = [
            (event, each)
            for event, callback in entries(operation.node.get("callbacks"))
            for address, item in self.description.merged(callback).items()
            if not address.startswith("x-")
            for each in self.listed(address.strip(), item)
        ]
        return replace(method, callbacks=tuple(self.hooks(callbacks, stem)))

    def hooks(self, listed: list[tuple[str, Operation]], stem: str) -> list[Method]:
        """Webhooks or callbacks, from the operations listed under each event."""
        verbs: dict[str, set[str]] = {}
        for event, operation in listed:
            verbs.setdefault(event, set()).add(operation.verb.lower())
        titles = [
            f"{event} {each.verb.lower()}" if len(verbs[event]) > 1 else event
            for event, each in listed
        ]
        wishes = {
            index: _hook_names(title, *listed[index])
            for index, title in enumerate(titles)
        }
        hooks = []
        for index, name in assign_names(wishes, fold=names.camel_case).items():
            event, operation = listed[index]
            self.description.omissions.check("webhook or callback", operation.node)
            hook = self._exchange(operation, name, f"{stem} {titles[index]}", True)
            hooks.append(replace(hook, event=event if event != name else None))
        return sorted(hooks, key=lambda hook: hook.name)

    def _exchange(
        self, operation: Operation, name: str, stem: str, is_hook: bool
    ) -> Method:
        node = operation.node
        schemas = Schemas(self.description, node, stem)
        parameters = Parameters(schemas, operation.path_items)
        messages = Messages(parameters)
        path = operation.path if is_hook else parameters.path(operation.path)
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


def _hook_names(title: str, event: str, operation: Operation) -> Iterator[str]:
    yield method_name(title)
    yield method_name(f"{title} {' '.join(names.words(operation.path)[-2:])}")
    yield f"{method_name(title)}_{digest((event, operation.verb, operation.path))}"
