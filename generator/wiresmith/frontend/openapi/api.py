"""A whole description: its operations grouped into services, and all that they share."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ... import ir
from ...ir.security import Security
from ...ir.services import Connection, Method, Server, Service
from ...support import names
from ...support.diagnostics import Diagnostic, SchemaError
from ...support.documents import Node
from ..importer.naming import assign_names, digest, type_name
from ..jsonschema.reader import Reader
from ..jsonschema.subschema import Subschema
from .description import Description, items, text_at
from .naming import Operation, group_name, method_names, title
from .operations import Operations
from .security import Schemes
from .servers import address_of, servers_of


@dataclass(eq=False)
class _Group:
    """The operations of one tag at one address, since a client sends its key to one host."""

    name: str
    servers: tuple[Server, ...]
    operations: list[Operation] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)


class Api:
    """Making one reads the description. Faults go to the reader's diagnostics."""

    def __init__(self, root: Node, reader: Reader) -> None:
        self.root, self.reader = root, reader
        self.description = Description(root, reader)
        self.description.omissions.check("description", root)
        self.description.omissions.check("list of components", root.get("components"))
        self.about = self._about()
        self.servers = servers_of(self.description, root)
        self.schemes = Schemes(self.description)
        self.security = self.schemes.required_by(root)
        self.operations = Operations(self.description, self.schemes)
        self.groups = self._groups()
        self._read_methods()
        self.webhooks: list[Method] = []
        with self._reporting():
            hooks = [*self._listed("webhooks"), *self._listed("x-webhooks")]
            by_event = [(each.path, each._replace(path="")) for each in hooks]
            self.webhooks = self.operations.hooks(by_event, "")
        self.tag_docs = self._tag_docs()

    def warnings(self) -> Iterator[Diagnostic]:
        """What is not kept. Ask once every schema has been read."""
        omissions = self.description.omissions
        for sub in self.reader.subschemas.values():
            if "xml" in sub.notes or "externalDocs" in sub.notes:
                omissions.fields("schema", sub.node, ("xml", "externalDocs"))
        return omissions.warnings()

    def add_to(
        self, schema: ir.Schema, lower: Callable[[Subschema], ir.Type]
    ) -> ir.Schema:
        """`lower` gives the type of a schema that the operations hold."""
        return replace(
            schema,
            services={service.name: service for service in self._services()},
            webhooks={hook.name: hook for hook in self.webhooks},
            security_schemes=dict(sorted(self.schemes.by_name.items())),
            about=self.about,
        ).map_service_types(self.description.lowered(lower))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """A fault ends the work on one part, so that those of the others are found too."""
        try:
            yield
        except SchemaError as error:
            self.reader.diagnostics += error.diagnostics

    def _listed(self, section: str) -> Iterator[Operation]:
        for key, item in self.description.merged(self.root.get(section)).items():
            if section != "paths" or not key.startswith("x-"):
                with self._reporting():
                    yield from self.operations.listed(key, item)

    def _groups(self) -> list[_Group]:
        groups: dict[tuple[str, str], _Group] = {}
        usual = address_of(self.servers)
        for operation in self._listed("paths"):
            holders = (operation.node, *operation.path_items)
            listed = (servers_of(self.description, holder) for holder in holders)
            servers = next(filter(None, listed), self.servers)
            address = address_of(servers)
            with self._reporting():
                name = group_name(operation)
                shared = self.servers if address == usual else servers
                group = groups.setdefault((name, address), _Group(name, shared))
                group.operations.append(operation)
                if {s.url for s in servers} != {s.url for s in group.servers}:
                    message = "servers that differ after the first are not kept"
                    self.description.omissions.note(message, operation.node)
        return list(groups.values())

    def _read_methods(self) -> None:
        """Where a title is repeated, the types take the names of service and method."""
        stems: set[str] = set()
        named = [
            (operation, name, group)
            for group in self.groups
            for operation, name in zip(
                group.operations, method_names(group.operations, group.name)
            )
        ]
        for operation, name, group in sorted(named, key=lambda each: each[0].path):
            stem = title(operation)
            if type_name(stem) in stems:
                is_renamed = names.snake_case(stem) != name
                stem = name if is_renamed and type_name(name) not in stems else ""
                stem = stem or f"{group.name} {name}"
            stems.add(type_name(stem))
            with self._reporting():
                group.methods.append(self.operations.method(operation, name, stem))

    def _services(self) -> Iterator[Service]:
        groups = [group for group in self.groups if group.methods]
        stated = [method.security for group in groups for method in group.methods]
        unstated = () if self.security is None and any(stated) else self.security
        usual = self._usual_security(stated, unstated)
        header = self.schemes.key_header() if usual is None else None
        for group, name in self._service_names(groups).items():
            methods = []
            for method in sorted(group.methods, key=lambda method: method.name):
                security = unstated if method.security is None else method.security
                tags = () if method.tags == (name,) else method.tags
                own = None if security == usual else security
                methods.append(replace(method, security=own, tags=tags))
            yield Service(
                name,
                tuple(methods),
                Connection(group.servers, security=usual, api_key_header=header),
                doc=self.tag_docs.get(group.name, ""),
                at=group.methods[0].at,
            )

    def _usual_security(
        self, stated: list[Security | None], unstated: Security | None
    ) -> Security | None:
        """The description's own, or else the one that most operations have."""
        if self.security is not None or unstated is None:
            return self.security
        return Counter(security or () for security in stated).most_common(1)[0][0]

    def _service_names(self, groups: list[_Group]) -> dict[_Group, str]:
        """Operations on a server of their own add its address to their service's name."""
        usual = address_of(self.servers)
        addresses = {group: address_of(group.servers) for group in groups}
        count = Counter(group.name for group in groups)
        wishes = {}
        for group, address in sorted(
            addresses.items(), key=lambda e: (e[1] != usual, e[0].name, e[1])
        ):
            is_usual = address == usual or (not usual and count[group.name] == 1)
            host = "" if is_usual else names.pascal_case(address.rpartition("://")[2])
            wishes[group] = (group.name + host, f"{group.name}_{digest(address)}")
        return assign_names(wishes)

    def _tag_docs(self) -> dict[str, str]:
        docs: dict[str, str] = {}
        services = {group.name for group in self.groups}
        omissions = self.description.omissions
        if listed := self.root.get("tags"):
            with self.description.dispensable("list of tags", listed):
                for tag in items(listed):
                    omissions.check("tag", tag)
                    name = type_name(text_at(tag, "name"))
                    if name in services:
                        docs[name] = text_at(tag, "description")
                    elif text_at(tag, "description"):
                        message = "the words of a tag that is no service are not kept"
                        omissions.note(message, tag["description"])
        return docs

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
