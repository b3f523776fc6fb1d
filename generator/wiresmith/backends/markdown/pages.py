"""Which page each type is on, and the links that lead there."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ... import ir
from ...ir.services import Service
from ...support import names
from .text import code, escape

# A browser copes with this many, and GitHub still renders the page.
MAX_TYPES = 120
_WORTH_A_PAGE = 20


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    names: list[str]


def paginate(schema: ir.Schema) -> list[Page]:
    """A page for each area, which is the file that a type was declared in."""
    files = {n: d.at.file if d.at else "" for n, d in schema.definitions.items()}
    folder = posixpath.commonprefix(list(files.values())).rpartition("/")[0]
    is_one_file = len(set(files.values())) == 1
    areas: dict[str, list[str]] = defaultdict(list)
    for name, file in sorted(files.items()):
        stem = posixpath.splitext(file.removeprefix(folder))[0]
        areas["" if is_one_file else names.snake_case(stem)].append(name)
    pages = []
    for area, members in sorted(areas.items()):
        title = area.replace("_", " ").capitalize() or "Types"
        pages += _pages(f"types/{area or 'types'}", title, members)
    return pages


def method_pages(service: Service) -> list[Page]:
    """The first is the service's own page, and may hold no method."""
    stem, title = service_path(service.name)[:-3], f"the {service.name} service"
    pages = _pages(stem, title, [method.name for method in service.methods])
    is_there = pages[0].path == f"{stem}.md"
    return pages if is_there else [Page(f"{stem}.md", title, []), *pages]


def webhook_pages(schema: ir.Schema) -> list[Page]:
    return (
        _pages("webhooks", "Webhooks", sorted(schema.webhooks))
        if schema.webhooks
        else []
    )


def _pages(stem: str, title: str, members: list[str]) -> list[Page]:
    pages = []
    for prefix, part in sorted(_split(members, ())):
        start = "".join(map(str.capitalize, prefix)).rstrip("_")
        path = "-".join([stem, *prefix]) + ".md"
        pages.append(Page(path, f"{title}, {start}…" if start else title, part))
    return pages


def _split(
    members: list[str], prefix: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """By the words that names start with, so that a new type seldom moves another."""
    if len(members) <= MAX_TYPES or len(prefix) > 8:
        yield prefix, members
        return
    by_word: dict[str, list[str]] = defaultdict(list)
    for name in members:
        next_word = names.words(name)[len(prefix) : len(prefix) + 1]
        by_word["".join(next_word).lower()[:20]].append(name)
    rest: dict[str, list[str]] = defaultdict(list)
    for word, group in by_word.items():
        if word and len(group) >= _WORTH_A_PAGE:
            yield from _split(group, (*prefix, word))
        else:
            rest[word[:1]] += group
    if sum(map(len, rest.values())) > MAX_TYPES:
        for letter, group in rest.items():
            yield (*prefix, f"{letter}_"), sorted(group)
    elif rest:
        yield prefix, sorted(name for group in rest.values() for name in group)


def service_path(name: str) -> str:
    return f"services/{name.lower()}.md"


def addresses(pages: list[Page]) -> dict[str, tuple[str, str]]:
    """Each name's page, and the anchor that GitHub gives its heading."""
    found = {}
    for page in pages:
        seen: Counter[str] = Counter()
        for name in page.names:
            slug = name.lower()
            found[name] = page.path, f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
    return found


@dataclass(frozen=True)
class Links:
    """Links as they are written on one page."""

    addresses: dict[str, tuple[str, str]]
    here: str

    def page(self, label: str, path: str, anchor: str = "") -> str:
        folder, here = path.rpartition("/")[0], self.here.rpartition("/")[0]
        if path == self.here and anchor:
            path = ""
        elif here:
            path = path.removeprefix(f"{here}/") if folder == here else f"../{path}"
        return (
            f"[{escape(label)}]({path}#{anchor})"
            if anchor
            else f"[{escape(label)}]({path})"
        )

    def name(self, name: str) -> str:
        return self.page(name, *self.addresses[name])

    def type(self, type_: ir.Type) -> str:
        """Its spelling, with each name a link."""

        # No spelling holds a NUL of its own.
        def mark(part: ir.Type) -> ir.Type:
            return (
                replace(part, name=f"\0{part.name}\0")
                if isinstance(part, ir.Ref)
                else part
            )

        parts = ir.spell(ir.rewrite(type_, mark)).split("\0")
        if not parts[1:]:
            return code(parts[0])
        linked = (self.name(p) if i % 2 else escape(p) for i, p in enumerate(parts))
        return f"<code>{''.join(linked)}</code>"
