"""Operations, grouped into services."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...ir.security import Security
from ...ir.services import Connection, Method, Server, Service
from ...support import names
from ..importer.naming import assign_names, digest, type_name
from .description import items, text_at
from .naming import Operation, group_name, method_names, title
from .operations import Operations
from .servers import address_of, servers_of


@dataclass(eq=False)
class _Group:
    """The operations of one tag at one address, as a client sends its key to one host."""

    name: str
    servers: tuple[Server, ...]
    operations: list[Operation] = field(default_factory=list)
    methods: list[Method] = field(default_factory=list)


class Services:
    def __init__(self, operations: Operations) -> None:
        self.operations, self.description = operations, operations.description
        self.root = self.description.root
        self.servers = servers_of(self.description, self.root)

    def read(self) -> Iterator[Service]:
        groups = self._groups()
        self._read_methods(groups)
        groups = [group for group in groups if group.methods]
        if not groups:  # Only a service has a connection.
            lost = ("servers", "host", "security")
            self.description.omissions.fields("description", self.root, lost)
        unstated, usual = self._security([m for g in groups for m in g.methods])
        header = self.operations.schemes.key_header() if usual is None else None
        docs = self._tag_docs({group.name for group in groups})
        for group, name in self._names(groups).items():
            methods = []
            for method in sorted(group.methods, key=lambda method: method.name):
                security = unstated if method.security is None else method.security
                own = None if security == usual else security
                tags = () if method.tags == (name,) else method.tags
                methods.append(replace(method, security=own, tags=tags))
            yield Service(
                name,
                tuple(methods),
                Connection(group.servers, security=usual, api_key_header=header),
                doc=docs.get(group.name, ""),
                at=group.methods[0].at,
            )

    def _groups(self) -> list[_Group]:
        groups: dict[tuple[str, str], _Group] = {}
        usual = address_of(self.servers)
        for operation in self._listed():
            holders = (operation.node, *operation.path_items)
            listed = (servers_of(self.description, holder) for holder in holders)
            servers = next(filter(None, listed), self.servers)
            address = address_of(servers)
            with self.description.part(operation.route):
                name = group_name(operation)
                shared = self.servers if address == usual else servers
                group = groups.setdefault((name, address), _Group(name, shared))
                group.operations.append(operation)
                if {s.url for s in servers} != {s.url for s in group.servers}:
                    message = "an operation's own choice of further servers is not kept"
                    self.description.omissions.note(message, operation.node)
        return list(groups.values())

    def _listed(self) -> Iterator[Operation]:
        """In `x-ms-paths`, a query only keeps keys apart, as a fragment does elsewhere."""
        yield from self.operations.listed(self.root.get("paths"))
        for each in self.operations.listed(self.root.get("x-ms-paths")):
            yield each._replace(path=each.path.replace("?", "#", 1))

    def _read_methods(self, groups: list[_Group]) -> None:
        """An operation's types are named after its title, or else after its method."""
        listed = [
            (operation, name, group)
            for group in groups
            for operation, name in zip(
                group.operations, method_names(group.operations, group.name)
            )
        ]
        listed.sort(key=lambda each: each[0].path)
        wishes = (
            (title(operation), name, f"{group.name} {name}")
            for operation, name, group in listed
        )
        stems = assign_names(dict(enumerate(wishes)), fold=type_name)
        for index, (operation, name, group) in enumerate(listed):
            with self.description.part(operation.route):
                group.methods.append(
                    self.operations.method(operation, name, stems[index])
                )

    def _security(
        self, methods: list[Method]
    ) -> tuple[Security | None, Security | None]:
        """That of a method which states none, and the one to put on the connection."""
        shared = self.operations.schemes.required_by(self.root)
        if shared is not None or not any(method.security for method in methods):
            return shared, shared
        counts = Counter(method.security or () for method in methods)
        return (), max(counts, key=counts.__getitem__)

    def _names(self, groups: list[_Group]) -> dict[_Group, str]:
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

    def _tag_docs(self, groups: set[str]) -> dict[str, str]:
        docs, omissions = {}, self.description.omissions
        with self.description.dispensable("what is said of tags"):
            for tag in items(self.root.get("tags")):
                omissions.check("tag", tag)
                if (name := type_name(text_at(tag, "name"))) in groups:
                    docs[name] = text_at(tag, "description")
                elif text_at(tag, "description"):
                    message = "the description of a tag that is no service is not kept"
                    omissions.note(message, tag["description"])
        return docs
