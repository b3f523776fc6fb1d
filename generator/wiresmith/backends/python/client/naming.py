"""What the modules, classes and methods of a client are called."""

import keyword
from collections.abc import Iterable, Sequence

from ....plan.calls.model import ServicePlan
from ....plan.calls.planning import interface_names
from ....support import names
from ....support.names import Namespace
from ...emit.symbols import Symbol

SERVICE_EXPORTS = ("ApiError", "ApiTimeoutError", "Event", "Pages", "Stream")

_LONGEST_STEM = 60
_ON_A_CLIENT = ("aclose", "cached_property", "close", "with_options", "with_response")


def runtime(module: str, name: str = "") -> Symbol:
    """A module of the client's runtime, or a name in it."""
    return Symbol(f".client.{module}", name) if name else Symbol(".client", module)


class Names:
    """Each table is by a service's name."""

    def __init__(self, services: Sequence[ServicePlan]) -> None:
        methods = (method for each in services for method in each.service.methods)
        self.own_types = [name for method in methods for name in method.type_names]
        taken = (*SERVICE_EXPORTS, *keyword.kwlist, *self.own_types)
        self.interfaces = interface_names(services, Namespace(taken))
        roots = [each for each in services if each.is_root]
        files = Namespace()
        self._stems = {each.name: files.claim(_stem(each.name)) for each in services}
        self.attributes = _in_snake_case(roots, (*keyword.kwlist, *_ON_A_CLIENT))
        in_a_factory = (*keyword.kwlist, "annotations", "float", "str")
        self.factories = _in_snake_case(roots, in_a_factory)

    def module(self, service: str) -> str:
        return f"_{self._stems[service]}_service"

    def extension(self, service: str) -> str:
        return f"_{self._stems[service]}_extension"


def class_name(service: str, is_async: bool, with_response: bool = False) -> str:
    suffix = "WithResponse" if with_response else "Service"
    service = service.removesuffix(suffix) or service
    return f"Async{service}{suffix}" if is_async else f"{service}{suffix}"


def method_names(service: ServicePlan) -> list[str]:
    namespace = Namespace((*keyword.kwlist, "models", "services"))
    return [namespace.claim(call.name) for call in service.calls]


def _stem(service: str) -> str:
    """In ASCII, which every file system and archive keeps as it is."""
    name = names.snake_case(service)[:_LONGEST_STEM]
    return (
        name
        if name.isascii()
        else "x" + name.encode("punycode").decode().replace("-", "_")
    )


def _in_snake_case(
    services: Iterable[ServicePlan], taken: Iterable[str]
) -> dict[str, str]:
    namespace = Namespace(taken)
    return {s.name: namespace.claim(names.snake_case(s.name)) for s in services}
