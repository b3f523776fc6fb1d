"""Lists that come in pages."""

import copy
import re
from collections.abc import AsyncIterator, Callable, Generator, Iterator, Sequence
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, TypeVar

import httpx

from .._runtime import parse_json
from ._calls import Call, with_response
from ._network import run
from ._replies import Reply
from ._responses import WITHOUT_BODY, Response, pluck
from ._transport import is_same_origin

P = ParamSpec("P")
Page = TypeVar("Page")
Item = TypeVar("Item")

# RFC 8288.
_LINK_PARAMETER = re.compile(r';\s*([^\s=;,]+)\s*(?:=\s*("(?:\\.|[^"\\])*"|[^\s;,]*))?')
_LINK = re.compile(rf"<([^<>]*)>((?:\s*{_LINK_PARAMETER.pattern})*)")


class Paging(NamedTuple):
    """Places in a page are the keys that lead there."""

    kind: Literal["cursor", "offset", "page", "next_url", "link"]
    items: Sequence[str] = ()
    attributes: Sequence[str] = ()
    """What the models call the keys of `items`, if that differs."""
    next: Sequence[str] = ()
    more: Sequence[str] = ()
    total: Sequence[str] = ()
    required: Sequence[Sequence[str]] = ()
    """A page that lacks one of these is faulty, and not just the last."""
    next_optional_depth: int = 0
    """A page may still lack this many keys at the start of `next`, and is then the last."""
    parameter: str = ""
    first: int = 0


class _Walk:
    """One pass over the pages. A fault in the way on is raised after the page is given."""

    def __init__(self, call: Call[Any], paging: Paging) -> None:
        self._call, self._paging = call, paging
        self._request = copy.copy(call.request)
        self._request.query = dict(call.request.query)
        self._seen = {call.transport.base_url + self._request.target}
        self._last: Reply | None = None
        given = self._request.query.get(paging.parameter, "").partition("=")[2]
        self._position = int(given) if given.isdecimal() else paging.first
        self._count = self._position if paging.kind == "offset" else 0

    async def next(self) -> tuple[Any, Sequence[Any]] | None:
        """A page with its items."""
        last = self._last
        if last and not self._advance(last):
            return None
        self._last = reply = await self._call.transport.send(self._request)
        if reply.status in WITHOUT_BODY:
            return None
        page = self._call.read(reply)
        is_counted = self._paging.kind in ("offset", "page")
        if is_counted and last and last.content == reply.content:
            raise reply.error("repeated_cursor", "the server gave the same page again")
        items = page
        for key, name in zip(
            self._paging.items, self._paging.attributes or self._paging.items
        ):
            items = (
                items.get(key)
                if isinstance(items, dict)
                else getattr(items, name, None)
            )
        return page, items or ()

    def _advance(self, reply: Reply) -> bool:
        """Changes the request into that of the next page, if there is one."""
        paging, data = self._paging, parse_json(reply.content)
        more = pluck(data, paging.more) if paging.more else None
        for keys in paging.required:
            is_excused = keys == paging.next and (
                more is False or not _has(data, keys[: paging.next_optional_depth])
            )
            if not (_has(data, keys) or is_excused):
                message = f"the page has no {'.'.join(keys)}"
                raise reply.error("invalid_answer", message)
        size = len(pluck(data, paging.items) or ())
        self._count += size
        total = pluck(data, paging.total) if paging.total else None
        # Some servers give 0 or -1 for a total that they do not know.
        is_complete = type(total) is int and min(size, 1) <= total <= self._count
        if more is False or (is_complete and not more):
            return False
        if not (onward := self._onward(reply, data, size)):
            if more:
                raise reply.error(
                    "invalid_answer", "it has more pages, but no way there"
                )
            return False
        if onward in self._seen:
            message = "the server gave the cursor of an earlier page"
            raise reply.error("repeated_cursor", message)
        self._seen.add(onward)
        return True

    def _onward(self, reply: Reply, data: Any, size: int) -> str | None:
        paging = self._paging
        value: Any
        if paging.kind in ("offset", "page"):
            self._position += size if paging.kind == "offset" else 1
            value = self._position if size else None
        elif paging.kind == "link":
            value = _next_link(reply.headers.get("link", ""))
        elif isinstance(value := pluck(data, paging.next), list):
            value = value[-1] if value else None
        if value is None or value == "":
            return None
        if paging.parameter:
            self._request.set_query(paging.parameter, value)
            return self._call.transport.base_url + self._request.target
        self._request.url = self._address(reply, str(value))
        return self._request.url

    def _address(self, reply: Reply, reference: str) -> str:
        """The credentials would go with it, so it must be the API's own."""
        try:
            url = reply.response.url.join(reference).copy_with(fragment=None)
        except (httpx.InvalidURL, ValueError):
            raise reply.error(
                "invalid_answer", "the next page has no address"
            ) from None
        home = httpx.URL(self._call.transport.base_url)
        if url.userinfo or not is_same_origin(url, home):
            origin = f"{url.scheme}://{url.netloc.decode()}"
            raise reply.error("foreign_address", f"the next page is at {origin}")
        return str(url)


def _numbered(call: Call[Page], paging: Paging) -> Call[Page]:
    """Without a page's number, some servers send the whole list."""
    if paging.kind == "page" and not call.request.query[paging.parameter]:
        call.request.set_query(paging.parameter, paging.first)
    return call


def _has(data: Any, keys: Sequence[str]) -> bool:
    """A null on the way counts, as that is how a server says that there is no more."""
    if not keys or data is None:
        return True
    if isinstance(data, list):
        return all(_has(item, keys) for item in data[-1:])
    return isinstance(data, dict) and keys[0] in data and _has(data[keys[0]], keys[1:])


def _next_link(header: str) -> str | None:
    for link in _LINK.finditer(header):
        found = reversed(
            _LINK_PARAMETER.findall(link[2])
        )  # The first of a name counts.
        parameters = {name.lower(): value.strip('"') for name, value in found}
        relations = parameters.get("rel", "").lower().split()
        if "next" in relations and "anchor" not in parameters:
            return link[1]
    return None


class Pages(Generic[Page, Item]):
    """Iterate it for the items of every page. Nothing is sent until then."""

    def __init__(self, call: Call[Page], paging: Paging) -> None:
        self._call, self._paging = _numbered(call, paging), paging

    def page(self) -> Page:
        """The one page that the arguments ask for."""
        return run(self._call.send())

    def pages(self) -> Iterator[Page]:
        return (page for page, _ in self._walk())

    def __iter__(self) -> Iterator[Item]:
        return (item for _, items in self._walk() for item in items)

    def _walk(self) -> Iterator[tuple[Page, Sequence[Item]]]:
        walk = _Walk(self._call, self._paging)
        while step := run(walk.next()):
            yield step


class AsyncPages(Generic[Page, Item]):
    """Await it for one page, or use `async for` for the items of every page."""

    def __init__(self, call: Call[Page], paging: Paging) -> None:
        self._call, self._paging = _numbered(call, paging), paging

    async def page(self) -> Page:
        """The one page that the arguments ask for."""
        return await self._call.send()

    def __await__(self) -> Generator[Any, None, Page]:
        return self.page().__await__()

    async def pages(self) -> AsyncIterator[Page]:
        walk = _Walk(self._call, self._paging)
        while step := await walk.next():
            yield step[0]

    async def __aiter__(self) -> AsyncIterator[Item]:
        walk = _Walk(self._call, self._paging)
        while step := await walk.next():
            for item in step[1]:
                yield item


def page_with_response(
    method: Callable[Concatenate[Any, P], Pages[Page, Any]],
) -> Callable[Concatenate[Any, P], Response[Page]]:
    def one_page(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Page:
        return method(self, *args, **kwargs).page()

    return with_response(one_page)
