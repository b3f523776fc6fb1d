"""Loading the modules of a large package as their names are asked for.

No module asks, while it is imported, for one that leads back to it. So Python's own import
locks are all that threads need.
"""

from collections.abc import Callable, Collection
from functools import cache, reduce
from importlib import import_module
from operator import or_
from types import UnionType
from typing import Any, ForwardRef, Literal, get_args, get_origin

_PACKAGE = __name__.removesuffix("._runtime.loading")


def export(
    namespace: dict[str, Any],
    name: str,
    exports: Collection[str],
    find: Callable[[str], Any],
) -> Any:
    """For a module's `__getattr__`. What was found once is an ordinary attribute."""
    if name == "__all__":
        return list(exports)
    if name not in exports:
        module = namespace["__name__"]
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return namespace.setdefault(name, find(name))


def load(module: str, name: str) -> Any:
    """An attribute of one of the package's modules."""
    return getattr(import_module(f"{_PACKAGE}.{module}"), name)


@cache
def load_shapes(module: str) -> None:
    """If the module is one of `models/`, import its shapes, which register its classes."""
    area = module.removeprefix(f"{_PACKAGE}.models.")
    if area != module:
        import_module(f"{_PACKAGE}._shapes.{area}")


def anchor(namespace: dict[str, Any], *aliases: str) -> None:
    """Ties the quoted names in aliases to their module, wherever the aliases are used."""
    for name in aliases:
        namespace[name] = _anchored(namespace[name], namespace["__name__"])


def _anchored(hint: Any, module: str) -> Any:
    if isinstance(hint, ForwardRef):
        hint = hint.__forward_arg__
    if isinstance(hint, str):
        return ForwardRef(hint, module=module)
    origin: Any = get_origin(hint)
    if origin is Literal or not get_args(hint):
        return hint
    arguments = tuple([_anchored(argument, module) for argument in get_args(hint)])
    return reduce(or_, arguments) if origin is UnionType else origin[arguments]


def borrow(namespace: dict[str, Any], name: str, module: str) -> Callable[..., Any]:
    """Stands for another module's function, and puts that in its place once called."""
    function: Any = None

    def forward(*arguments: Any) -> Any:
        nonlocal function
        if function is None:
            function = namespace[name] = load(f"_shapes.{module}", name)
        return function(*arguments)

    return forward
