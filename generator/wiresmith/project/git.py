"""Schema files as they are at a git ref, unpacked into a scratch folder."""

import os
import posixpath
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote_to_bytes

from ..backends import LANGUAGES
from ..support.diagnostics import fault, quote

_IN_FOLDERS = (".yaml", ".yml", *LANGUAGES)  # Services may bring hand-written code.
_SUFFIXES = (*_IN_FOLDERS, ".json", ".schema")
_ANY_SUFFIX = "|".join(map(re.escape, _SUFFIXES))
_MENTION = re.compile(rf"(?<![\w.-])[\w.-]+(?i:{_ANY_SUFFIX})".encode())
_UNASKABLE = re.compile(r"\n|^/|^\.\.(/|$)")
_PLAIN_NAME = re.compile(r"[\w.-]+", re.ASCII)
_CREDENTIALS = re.compile(
    r"(?<=http://)[^/]*@|(?<=https://)[^/]*@|(?<=\w):[^/:@]*(?=@)"
)
# A hook is run with these set for its own repository, which may not be the one we read.
_HOOK_VARIABLES = (
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_WORK_TREE",
)


class Commit:
    def __init__(self, repository: Path, ref: str) -> None:
        self.repository = repository
        found = _git(
            repository,
            ["rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}"],
            f"git knows no commit {quote(ref)}",
            hint="check its spelling; a shallow clone must fetch it first",
        )
        self._id = found.decode().strip()

    def has(self, path: str) -> bool:
        return bool(self._objects([_plain(path)]))

    def unpack(self, path: str, top: Path) -> Path | None:
        """Write out a schema file or folder with what it refers to, if it exists."""
        inner = _plain(path)
        if not (found := self._objects([inner]).get(inner)):
            return None
        (top / ".git").mkdir(parents=True)  # The importer follows $ref as far as this.
        kind, id_, data = found
        if kind == "tree":
            (top / inner).mkdir(parents=True, exist_ok=True)
            names = [posixpath.join(inner, name) for name in self._schema_files(id_)]
            self._write([n for n in names if n.endswith(_IN_FOLDERS)], top)
        else:
            _write_file(top, inner, data)
            self._write_mentioned(data, top)
        return top / inner

    def _write_mentioned(self, data: bytes, top: Path) -> None:
        """Write each file whose name is in a written one: all that a $ref can reach."""
        by_name = defaultdict(list)
        for path in self._schema_files(self._id):
            name = posixpath.basename(path)
            # An unusual name can be spelled in many ways, so it counts as mentioned.
            by_name[name.encode() if _PLAIN_NAME.fullmatch(name) else b""].append(path)
        texts = [data]
        while texts:
            text = unquote_to_bytes(b"\n".join(texts).replace(b"\0", b""))
            names = {b"", *_MENTION.findall(text)}
            texts = self._write([p for n in names for p in by_name.pop(n, ())], top)

    def _schema_files(self, tree: str) -> list[str]:
        listing = self._read(["ls-tree", "-rz", "--full-tree", "--name-only", tree])
        paths = os.fsdecode(listing).split("\0")
        return [path for path in paths if path.lower().endswith(_SUFFIXES)]

    def _write(self, paths: list[str], top: Path) -> list[bytes]:
        files = {p: o[2] for p, o in self._objects(paths).items() if o[0] == "blob"}
        for path, data in files.items():
            _write_file(top, path, data)
        return list(files.values())

    def _objects(self, paths: Iterable[str]) -> dict[str, tuple[str, str, bytes]]:
        """The kind, id and content of each path that exists."""
        asked = [path for path in paths if not _UNASKABLE.search(path)]
        questions = os.fsencode("".join(f"{self._id}:{path}\n" for path in asked))
        command = ["cat-file", "--batch", "--follow-symlinks"]
        answers = BytesIO(self._read(command, questions))
        objects = {}
        for path in asked:
            *about, size = os.fsdecode(answers.readline()).split()
            if size.isdecimal():
                data = answers.read(int(size) + 1)[:-1]
                if len(about) == 2:  # Not a broken link, or one out of the tree.
                    objects[path] = about[1], about[0], data
        return objects

    def _read(self, arguments: list[str], stdin: bytes = b"") -> bytes:
        return _git(self.repository, arguments, "git cannot read a commit", stdin=stdin)


def locate(path: Path, ref: str) -> tuple[Commit, str]:
    """The commit in the repository that holds a path, and the path from its top."""
    whole = Path(os.path.abspath(path))
    folder = next(each for each in (whole, *whole.parents) if each.is_dir())
    said = _git(
        folder, ["rev-parse", "--show-toplevel"], "cannot find a git repository"
    )
    top = Path(os.fsdecode(said).removesuffix("\n")).resolve()
    commit = Commit(top, ref)
    inner = (folder.resolve() / whole.relative_to(folder)).relative_to(top).as_posix()
    if not (path.exists() or commit.has(inner)) and commit.has(path.as_posix()):
        inner = path.as_posix()  # As `git show` takes it.
    return commit, inner


def fetch(address: str, ref: str, scratch: Path) -> Commit:
    """One commit of another repository, without its history."""
    failure = f"cannot fetch {quote(ref)} from {without_credentials(address)}"
    _git(scratch, ["init", "--quiet", "--template="], failure)
    _git(scratch, ["fetch", "--quiet", "--depth=1", "--", address, ref], failure)
    return Commit(scratch, "FETCH_HEAD")


def without_credentials(address: str) -> str:
    return _CREDENTIALS.sub("", address)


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
