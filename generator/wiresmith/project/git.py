"""Schema files as they are at a git ref, unpacked into a scratch folder."""

import os
import posixpath
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from ..backends import LANGUAGES
from ..support.diagnostics import SchemaError, fault, quote
from ..support.locations import UPSTREAM_SUFFIX, without_credentials

# Services may bring hand-written code.
_SUFFIXES = (".yaml", ".yml", ".json", ".jsonc", ".schema", *LANGUAGES)
_ANY_SUFFIX = "|".join(map(re.escape, sorted(_SUFFIXES, reverse=True)))
_MENTION = re.compile(rf"(?<![\w.-])[\w.-]+(?i:{_ANY_SUFFIX})".encode())
_OUT_OF_TREE = re.compile(r"\n|^/|^\.\.(/|$)")
_LINK_MODE, _SUBMODULE_MODE = "120000", "160000"
_MOST_LINKS = 40  # As many in a row as git follows.
_MERGING = ("MERGE_HEAD", "MERGE_MSG", "SQUASH_MSG", "rebase-merge", "rebase-apply")
_PLAIN_NAME = re.compile(r"[\w.-]+", re.ASCII)
# A hook is run with these set for its own repository, which may not be the one we read.
_HOOK_VARIABLES = (
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_WORK_TREE",
)


class _Object(NamedTuple):
    kind: str
    id: str
    data: bytes


class Commit:
    """A commit's files, with those of each submodule at the commit that it records."""

    def __init__(self, repository: Path, ref: str) -> None:
        self.repository = repository
        found = _git(
            repository,
            ["rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}"],
            f"git knows no commit {quote(ref)}",
            hint="check its spelling; a shallow clone must fetch it first",
        )
        self._id = found.decode().strip()
        self._opened_submodules: dict[str, Commit] = {}

    def has(self, path: str) -> bool:
        return bool(self._objects([_plain(path)]))

    def unpack(self, path: str, top: Path) -> Path | None:
        """Write out a schema file or folder with what it refers to, if it exists."""
        inner = _plain(path)
        if not (found := self._objects([inner]).get(inner)):
            return None
        (top / ".git").mkdir(parents=True)  # The importer follows $ref as far as this.
        if found.kind == "tree":
            (top / inner).mkdir(parents=True, exist_ok=True)
            self._write(list(self._folder_files(inner, set())), top)
        else:
            _write_file(top, inner, found.data)
            upstream = list(self._folder_files(inner + UPSTREAM_SUFFIX, set()))
            if not self._write(upstream, top):
                self._write_mentioned(found.data, top)
        return top / inner

    def _write_mentioned(self, data: bytes, top: Path) -> None:
        """Write each file whose name is in a written one: all that a $ref can reach."""
        by_name = defaultdict(list)
        for path in self._all_files():
            name = posixpath.basename(path)
            # An unusual name can be spelled in many ways, so it counts as mentioned.
            by_name[name.encode() if _PLAIN_NAME.fullmatch(name) else b""].append(path)
        texts = [data]
        while texts:
            text = unquote_to_bytes(b"\n".join(texts).replace(b"\0", b""))
            names = {b"", *_MENTION.findall(text)}
            texts = self._write([p for n in names for p in by_name.pop(n, ())], top)

    def _all_files(self) -> Iterator[str]:
        paths = (path for _, _, path in self._whole_listing)
        yield from filter(_is_schema_file, paths)
        for folder in self._submodules:
            with suppress(SchemaError):  # One that is not checked out, as many are not.
                inner = self._submodule(folder)._all_files()
                yield from (f"{folder}/{path}" for path in inner)

    def _folder_files(self, folder: str, seen: set[str]) -> Iterator[str]:
        """Links are followed, but not to a tree that has been `seen` already."""
        found = self._objects([folder]).get(folder)
        if not found or found.kind != "tree" or found.id in seen:
            return
        listing = self._holder(folder)[0]._listing(found.id)
        seen.update([found.id], (id_ for _, id_, _ in listing))
        for mode, _, name in listing:
            path = posixpath.join(folder, name)
            if _is_schema_file(name):
                yield path
            elif mode in (_LINK_MODE, _SUBMODULE_MODE):
                yield from self._folder_files(path, seen)

    def _listing(self, tree: str) -> list[tuple[str, str, str]]:
        """The mode, id and path of all that is in a tree, at any depth."""
        listing = os.fsdecode(self._read(["ls-tree", "-rtz", "--full-tree", tree]))
        rows = (row.partition("\t") for row in listing.split("\0") if row)
        return [(head.split()[0], head.split()[2], path) for head, _, path in rows]

    @cached_property
    def _whole_listing(self) -> list[tuple[str, str, str]]:
        return self._listing(self._id)

    @cached_property
    def _submodules(self) -> dict[str, str]:
        """The commit that is recorded for each, by its folder."""
        return self._ids_of(_SUBMODULE_MODE)

    @cached_property
    def _links(self) -> dict[str, str]:
        """The blob that holds each symbolic link's target, by the link's path."""
        return self._ids_of(_LINK_MODE)

    def _ids_of(self, mode: str) -> dict[str, str]:
        return {path: id_ for own, id_, path in self._whole_listing if own == mode}

    def _submodule(self, folder: str) -> "Commit":
        if folder not in self._opened_submodules:
            path, id_ = self.repository / folder, self._submodules[folder]
            if not (path / ".git").exists():
                hint = "run `git submodule update --init`, or name its own repository"
                raise fault(f"the submodule {folder} is not checked out", hint=hint)
            self._opened_submodules[folder] = Commit(path, id_)
        return self._opened_submodules[folder]

    def _holder(self, path: str) -> tuple["Commit", str]:
        """The innermost commit that a path lies in, and the path from its top."""
        # git follows a link only within one commit.
        followed = self._followed(path) if self._submodules else path
        if folder := _enclosing(followed, self._submodules):
            return self._submodule(folder)._holder(followed[len(folder) + 1 :])
        return self, path

    def _followed(self, path: str) -> str:
        """The path with each symbolic link on it replaced by its target."""
        for _ in range(_MOST_LINKS):
            if not (link := _enclosing(path, self._links)):
                break
            target = os.fsdecode(self._read(["cat-file", "blob", self._links[link]]))
            folder = posixpath.dirname(link)
            path = _plain(posixpath.join(folder, target) + path[len(link) :])
        return path

    def _write(self, paths: list[str], top: Path) -> list[bytes]:
        files = {p: o.data for p, o in self._objects(paths).items() if o.kind == "blob"}
        for path, data in files.items():
            _write_file(top, path, data)
        return list(files.values())

    def _objects(self, paths: Iterable[str]) -> dict[str, _Object]:
        """The object at each path that exists."""
        by_holder: dict[Commit, dict[str, str]] = defaultdict(dict)
        for path in paths:
            if not _OUT_OF_TREE.search(path):
                holder, inner = self._holder(path)
                by_holder[holder][inner] = path
        return {
            outer[inner]: found
            for holder, outer in by_holder.items()
            for inner, found in holder._own_objects(list(outer))
        }

    def _own_objects(self, paths: list[str]) -> Iterator[tuple[str, _Object]]:
        requests = os.fsencode("".join(f"{self._id}:{path}\n" for path in paths))
        command = ["cat-file", "--batch", "--follow-symlinks"]
        responses = BytesIO(self._read(command, requests))
        for path in paths:
            *about, size = os.fsdecode(responses.readline()).split()
            if size.isdecimal():
                data = responses.read(int(size) + 1)[:-1]
                if len(about) == 2:  # Not a broken link, or one out of the tree.
                    yield path, _Object(about[1], about[0], data)

    def _read(self, arguments: list[str], stdin: bytes = b"") -> bytes:
        return _git(self.repository, arguments, "git cannot read a commit", stdin=stdin)


def locate(path: Path, ref: str) -> tuple[Commit, str]:
    """The commit in the repository that holds a path, and the path from its top."""
    whole = Path(os.path.abspath(path))
    folder = next(each for each in (whole, *whole.parents) if each.is_dir())
    top = _outermost_top(folder)
    commit = Commit(top, ref)
    inner = (folder.resolve() / whole.relative_to(folder)).relative_to(top).as_posix()
    if not (path.exists() or commit.has(inner)) and commit.has(path.as_posix()):
        inner = path.as_posix()  # As `git show` takes it.
    return commit, inner


def _outermost_top(folder: Path) -> Path:
    """A ref means the superproject's commit, unless the user is inside the submodule."""
    while True:
        options = ["--show-toplevel", "--show-superproject-working-tree"]
        printed = _git(folder, ["rev-parse", *options], "cannot find a git repository")
        top, *outer = (Path(os.fsdecode(p)).resolve() for p in printed.splitlines())
        if not outer or Path.cwd().resolve().is_relative_to(top):
            return top
        [folder] = outer


def holds(folder: Path, names: Iterable[str]) -> set[str]:
    """Those of a folder's files that git could bring back as they are now.

    What is only staged would be gone after the next `git add`. During a merge it counts,
    as does a file with a conflict, since git holds each side.
    """

    def listed(*arguments: str) -> set[str]:
        printed = _git(folder, ["--no-optional-locks", *arguments, "."], "git failed")
        return set(os.fsdecode(printed).split("\0"))

    try:
        # H is a plain file and M an unmerged one. git does not look at the other kinds.
        tagged = listed("ls-files", "-zv")
        modified = listed("ls-files", "-z", "--modified")
        if not _is_merging(folder):
            modified |= listed("diff", "-z", "--cached", "--name-only", "--relative")
    except SchemaError:  # There is no repository here, or no git.
        return set()
    return {
        name
        for name in names
        if f"M {name}" in tagged or (f"H {name}" in tagged and name not in modified)
    }


def _is_merging(folder: Path) -> bool:
    """Whether a merge, a squash or a rebase has begun and is not yet committed."""
    options = [word for name in _MERGING for word in ("--git-path", name)]
    paths = _git(folder, ["rev-parse", *options], "git failed").splitlines()
    return any((folder / os.fsdecode(path)).exists() for path in paths)


def fetch(address: str, ref: str, scratch: Path) -> Commit:
    """One commit of another repository, without its history."""
    failure = f"cannot fetch {quote(ref)} from {without_credentials(address)}"
    _git(scratch, ["init", "--quiet", "--template="], failure)
    _git(scratch, ["fetch", "--quiet", "--depth=1", "--", address, ref], failure)
    return Commit(scratch, "FETCH_HEAD")


def _is_schema_file(path: str) -> bool:
    return path.lower().endswith(_SUFFIXES)


def _enclosing(path: str, candidates: Iterable[str]) -> str | None:
    """The first candidate that is the path itself, or a folder on the way to it."""
    return next((c for c in candidates if f"{path}/".startswith(f"{c}/")), None)


def _plain(path: str) -> str:
    """As git spells a path from the top."""
    path = posixpath.normpath(path)
    return "" if path == "." else path


def _write_file(top: Path, path: str, data: bytes) -> None:
    file = (top / path).resolve()
    if file.is_relative_to(top.resolve()):  # A tree can be made to hold "..".
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)


def _git(
    folder: Path, arguments: list[str], failure: str, hint: str = "", stdin: bytes = b""
) -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}
    command = ["git", "-c", "safe.bareRepository=explicit", *arguments]
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            input=stdin,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise fault("this source needs git, which is not installed") from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise fault(failure, hint=hint or without_credentials(reason))
    return done.stdout
