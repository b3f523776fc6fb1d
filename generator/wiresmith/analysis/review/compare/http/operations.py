"""A method or a hook under the name that reports give it, and its messages."""

from collections.abc import Hashable
from typing import NamedTuple, TypeVar

from ..... import ir
from .....ir.messages import Content, Parameter, Response
from .....ir.services import PLACEHOLDER, Method, Service
from ...facts import Context, Message, Node, Party, Sent
from ..differ import Differ

T = TypeVar("T")


class Operation(NamedTuple):
    path: str
    """`Orders.place`, `webhooks.created` or `Orders.place.callbacks.done`."""
    method: Method
    service: Service | None = None
    """None for a webhook or a callback."""

    @property
    def caller(self) -> Party:
        """Whose concern its request is. Clients write a method's, and read a hook's."""
        return "writers" if self.service else "readers"

    @property
    def route(self) -> Hashable:
        return self.route_below("")

    def route_below(self, base_path: str, *, has_stars: bool = True) -> Hashable:
        """The names of placeholders, and the order of a query, mean nothing to a server."""
        method = self.method
        path = method.path
        if self.service:  # A callback's braces hold an expression.
            path = path if has_stars else path.replace("*}", "}")
            path = PLACEHOLDER.sub(lambda p: "{*}" if "*}" in p[0] else "{}", path)
        path, _, query = path.partition("?")
        verb = method.route and method.route.verb.upper()
        return verb, base_path + path, *sorted(query.split("&"))

    @property
    def spelled_route(self) -> str:
        route = self.method.route
        return (
            f"{route.verb.upper()} {route.path}".strip() if route else self.method.path
        )

    @property
    def title(self) -> str:
        """What the API's customers know it as."""
        hook = f"{'callback' if self.method.path else 'webhook'} {self.event}"
        return self.spelled_route if self.service else hook

    @property
    def event(self) -> str:
        return self.method.event or self.method.name

    def where(self) -> Context:
        node = Node(messages=[Message(self.caller, self.path)])
        return Context(node, self.path, self.method.at, in_code=bool(self.service))


class MessagePair(NamedTuple):
    """The old and the new version of one request or response."""

    differ: Differ
    old: Operation
    new: Operation
    where: Context
    """Its path, its place in the source and its cause, which its parts share."""
    responses: tuple[Response, Response] | None = None
    """None for the request."""

    @property
    def party(self) -> Party:
        is_request = self.responses is None
        return "writers" if is_request == (self.new.caller == "writers") else "readers"

    def by_role(self, old: T, new: T) -> tuple[T, T]:
        """The sender's and the receiver's. Old clients write to a new API, and read it."""
        return (old, new) if self.party == "writers" else (new, old)

    @property
    def refusal(self) -> str:
        """The kind of change by which the receiver refuses a way of writing."""
        return "encoding_narrowed" if self.party == "writers" else "encoding_widened"

    def part(
        self,
        suffix: str = "",
        declared: ir.Declared | None = None,
        *,
        is_text: bool = False,
        shown: (
            tuple[Parameter | Content | None, Parameter | Content | None] | None
        ) = None,
    ) -> Context:
        """The context of one part. With `shown`, its witness is the whole message."""
        sent = None
        if shown:
            method = self.by_role(self.old, self.new)[0].method
            response = self.responses and self.by_role(*self.responses)[0]
            sent = Sent(method, response, self.by_role(*shown)[0])
        message = Message(self.party, self.new.path, sent, is_text)
        return self.where._replace(
            node=Node((ir.ANY, ir.ANY) if shown else None, messages=[message]),
            path=self.where.path + suffix,
            at=(declared and declared.at) or self.where.at,
        )

    def compare_types(self, old: ir.Type, new: ir.Type, where: Context) -> None:
        node = Node((old, new), messages=where.node.messages)
        self.differ.compare(old, new, where._replace(node=node))
