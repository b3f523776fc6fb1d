"""A whole description."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ... import ir
from ...ir.services import Method, Service
from ...support.diagnostics import Diagnostic
from ...support.documents import Node
from ..jsonschema.reader import Reader
from ..jsonschema.subschema import Subschema
from .description import Description, text_at
from .operations import Operations
from .security import Schemes
from .services import Services

_UNKEPT_NOTES = ("xml", "externalDocs")


class Api:
    """Making one reads the description. Faults go to the reader's diagnostics."""

    def __init__(self, root: Node, reader: Reader) -> None:
        self.root, self.reader = root, reader
        self.description = description = Description(root, reader)
        description.omissions.check("description", root)
        description.omissions.check("list of components", root.get("components"))
        self.about = self._about()
        self.schemes = Schemes(description)
        operations = Operations(description, self.schemes)
        self.services: list[Service] = []
        self.webhooks: list[Method] = []
        with description.part("every path"):
            self.services += Services(operations).read()
        with description.part("every webhook"):
            self.webhooks += operations.webhooks()

    def warnings(self) -> Iterator[Diagnostic]:
        """What is not kept. Ask once every schema has been read."""
        omissions = self.description.omissions
        for sub in self.reader.subschemas.values():
            if not sub.notes.keys().isdisjoint(_UNKEPT_NOTES):
                omissions.fields("schema", sub.node, _UNKEPT_NOTES)
        return omissions.warnings()

    def add_to(
        self, schema: ir.Schema, lower: Callable[[Subschema], ir.Type]
    ) -> ir.Schema:
        """`lower` gives the type of a schema that the operations hold."""
        return replace(
            schema,
            services={service.name: service for service in self.services},
            webhooks={hook.name: hook for hook in self.webhooks},
            security_schemes=dict(sorted(self.schemes.by_name.items())),
            about=self.about,
        ).map_service_types(self.description.lowered(lower))

    def _about(self) -> ir.About:
        info, docs = self.root.get("info"), self.root.get("externalDocs")
        contact, license_ = (info and info.get(key) for key in ("contact", "license"))
        checked = {"info": info, "contact": contact, "license": license_}
        for kind, node in (*checked.items(), ("documentation link", docs)):
            self.description.omissions.check(kind, node)
        return ir.About(
            title=text_at(info, "title"),
            summary=text_at(info, "summary"),
            docs_url=text_at(docs, "url"),
            terms_url=text_at(info, "termsOfService"),
            contact_name=text_at(contact, "name"),
            contact_email=text_at(contact, "email"),
            contact_url=text_at(contact, "url"),
            license=text_at(license_, "name"),
            license_id=text_at(license_, "identifier"),
            license_url=text_at(license_, "url"),
        )
