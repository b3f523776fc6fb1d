"""Names for services, methods and arguments, as people would choose them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...ir.messages import Parameter
from ...support import names
from ...support.documents import Node
from ..importer.naming import assign_names, digest, type_name
from ..jsonschema.notes import text
from .description import items, text_at

_PREFIX = re.compile(r"api|v\d.*|\{.*")
_COMPARISONS = {"<": "lt", "<=": "lte", ">": "gt", ">=": "gte", "!": "not", "!=": "not"}
_IN_TIME = {"<": "before", "<=": "on_or_before", ">": "after", ">=": "on_or_after"}
_TIME_WORDS = {"date", "time", "timestamp", "created", "updated", "modified"}


class Operation(NamedTuple):
    node: Node
    verb: str
    path: str
    """As the description writes it."""
    path_items: list[Node]
    """The item that holds it, then any that this refers to."""

    @property
    def route(self) -> str:
        return f"{self.verb} {self.path}"


def tags_of(operation: Node) -> tuple[str, ...]:
    return tuple(text(tag.value) for tag in items(operation.get("tags")))


def group_name(operation: Operation) -> str:
    """After its first tag, or else the first segment of its path that says something."""
    segments = [s for s in re.split("[/#]", operation.path) if not _PREFIX.fullmatch(s)]
    wishes = (*tags_of(operation.node)[:1], *segments)
    return type_name(next(filter(names.words, wishes), "Default"))


def title(operation: Operation) -> str:
    """The words that a method and its types are named after."""
    written = text_at(operation.node, "operationId")
    # FastAPI appends the route to the name of the handler.
    route = re.sub(r"\W", "_", f"{operation.path}_{operation.verb.lower()}")
    if written.endswith(route) and operation.path.startswith("/"):
        written = written.removesuffix(route).rstrip("_") or written
    is_usable = re.search("[A-Za-z0-9]", written)  # A method's name is ASCII.
    return written if is_usable else _route_words(operation)


def method_names(operations: Sequence[Operation], group: str) -> list[str]:
    wished = (_own_name(title(operation), group) for operation in operations)
    return distinct_names(wished, operations)


def distinct_names(
    preferred: Iterable[str], operations: Sequence[Operation]
) -> list[str]:
    """Of those that wish alike, the first keeps the name, and the rest say how they differ."""
    wished = list(preferred)
    first = dict(reversed(list(zip(wished, operations))))

    def wishes(name: str, operation: Operation) -> Iterator[str]:
        yield name
        rival = first[name]
        known = {*name.split("_"), *_path_words(rival.path)}
        extra = [word for word in _path_words(operation.path) if word not in known]
        verb = operation.verb.lower()
        verbs = [verb] if operation.verb != rival.verb and verb not in known else []
        for words in filter(None, (extra, verbs, verbs + extra)):
            yield method_name(" ".join([name, *words]))
        if operation.path.startswith("/"):
            yield method_name(_route_words(operation))
        yield f"{name}_{digest((operation.verb, operation.path))}"

    granted = assign_names(
        dict(enumerate(map(wishes, wished, operations))), fold=names.camel_case
    )
    return [granted[index] for index in range(len(operations))]


def method_name(words: str) -> str:
    name = re.sub(r"[^a-z0-9_]", "", names.snake_case(words))
    return name if name[:1].isalpha() else f"call_{name.strip('_')}".rstrip("_")


def with_arguments(parameters: Iterable[Parameter]) -> tuple[Parameter, ...]:
    """Give a name to each parameter whose key would make a misleading or a taken one."""
    named = [
        replace(p, argument=a) if (a := _compared(p.key)) else p for p in parameters
    ]
    rivals = defaultdict(list)
    for index, parameter in enumerate(named):
        rivals[names.attribute_name(parameter.argument or parameter.key)].append(index)
    for name, indices in rivals.items():
        first, *rest = sorted(indices, key=lambda i: _claim(named[i]))
        places = Counter(named[index].place for index in indices)
        for index in rest:
            key, place = named[index].key, named[index].place
            if key.endswith("[]") and place == named[first].place:
                named[index] = replace(named[index], argument=f"{name}_list")
            elif places[place] == 1:
                argument = f"{name.rstrip('_')}_{place}"
                named[index] = replace(named[index], argument=argument)
    return tuple(named)


def _claim(parameter: Parameter) -> tuple[bool, bool]:
    return not parameter.required, parameter.key.endswith("[]")


def _compared(key: str) -> str | None:
    """`DateSent<` is `date_sent_before`, and `price>=` is `price_gte`."""
    sign = key[len(key.rstrip("<>!=")) :]
    if sign not in _COMPARISONS or not (subject := names.snake_case(key)):
        return None
    is_time = sign in _IN_TIME and not _TIME_WORDS.isdisjoint(subject.split("_"))
    return f"{subject}_{_IN_TIME[sign] if is_time else _COMPARISONS[sign]}"


def _own_name(words: str, group: str) -> str:
    """`issues/create` is `create` in the service Issues."""
    prefix, own = [*re.split(r"[/._:]", words, maxsplit=1), ""][:2]
    is_prefixed = type_name(prefix) == group and own[:1].isalpha()
    return method_name(own if is_prefixed else words)


def _route_words(operation: Operation) -> str:
    return f"{operation.verb.lower()} {operation.path.replace('{', ' by ')}"


def _path_words(path: str) -> list[str]:
    """A word or a phrase for each segment: `pets` and `by_id` for /pets/{id}."""
    segments = re.split("[/#?]", path.replace("{", " by "))
    return list(filter(None, map(names.snake_case, segments)))
