"""The first files of a project."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib import resources
from pathlib import Path

from .. import backends
from ..backends.emit.templating import builtin_templates
from ..support.diagnostics import SchemaError, fault
from . import output, pulling, settings
from .generation import default_folder
from .loading import Progress, Warn
from .output import disk
from .remote import Download
from .selection import select
from .sources import META_SCHEMA, SchemaSource, nearby

_SCHEMAS = "schema"


@dataclass(frozen=True)
class NewProject:
    folder: Path
    target: str = backends.DEFAULT_TARGET
    only: Sequence[str] | None = None

    def __post_init__(self) -> None:
        backends.check_target(self.target)
        if project := settings.read(self.folder):
            hint = (
                "to follow another API, add a [[schemas]] table with its `source`,"
                " `upstream` and `outputs`, and run `wiresmith pull`"
            )
            message = f"{project.file} holds this project's settings already"
            raise fault(message, hint=hint)

    def with_example(self) -> list[Path]:
        """Write a small schema to start from. Gives the paths of the files."""
        meta_schema = resources.files("wiresmith.schema") / META_SCHEMA
        source = f"{_SCHEMAS}/shop.yaml"
        files = {
            source: builtin_templates().source("project/shop.yaml"),
            f"{_SCHEMAS}/{META_SCHEMA}": meta_schema.read_text("utf-8"),
            settings.FILE: self._settings(source, "shop"),
        }
        return _write({self.folder: files})

    def following(
        self, upstream: SchemaSource, warn: Warn, progress: Progress
    ) -> list[Path]:
        """Write a copy of what is at an address, and a workflow that keeps it current."""

        def copy_for(root: Download) -> Path:
            return self.folder / _SCHEMAS / (root.stem + root.suffix)

        pulled = pulling.fetch(upstream, copy_for, warn, progress)
        select(pulled.schema, self.only or ())  # It raises if a name is misspelt.
        files = {f"{_SCHEMAS}/{name}": text for name, text in pulled.files.items()}
        source = f"{_SCHEMAS}/{pulled.copy.name}"
        files[settings.FILE] = self._settings(source, pulled.schema.name, upstream)
        top = self._repository_top()
        if top.resolve() == self.folder.resolve():
            return _write({self.folder: files | self._workflow(top)})
        return _write({self.folder: files, top: self._workflow(top)})

    def _settings(
        self, source: str, name: str, upstream: SchemaSource | None = None
    ) -> str:
        if name[:1].isdigit():  # Python could not import it.
            name = f"api_{name}"
        out = default_folder(name, self.target).name
        return builtin_templates().render(
            "project/wiresmith.toml.jinja",
            toml=partial(json.dumps, ensure_ascii=False),
            name=default_folder(name, backends.DEFAULT_TARGET).name,
            source=source,
            upstream=upstream and upstream.name,
            allow_origins=upstream and upstream.allow_origins,
            target=self.target,
            out=f"src/{out}" if (self.folder / "src").is_dir() else out,
            only=self.only,
        )

    def _repository_top(self) -> Path:
        """GitHub reads workflows only there."""
        real = self.folder.resolve()
        tops = (each for each in (real, *real.parents) if (each / ".git").exists())
        return nearby(next(tops, real))

    def _workflow(self, top: Path) -> dict[str, str]:
        inner = Path(os.path.relpath(self.folder.resolve(), top.resolve())).as_posix()
        branch = "-".join(["wiresmith", "pull", *re.findall("[A-Za-z0-9]+", inner)])
        text = builtin_templates().render(
            "project/pull.yaml.jinja", branch=branch, folder=inner
        )
        return {f".github/workflows/{branch}.yaml": text}


def _write(folders: dict[Path, dict[str, str]]) -> list[Path]:
    planned = [
        output.Change(folder, name, disk.read(folder, name), text)
        for folder, files in folders.items()
        for name, text in files.items()
    ]
    if taken := [each.path for each in planned if each.old not in (None, each.new)]:
        raise SchemaError(map(output.in_the_way, taken))
    output.write({}, planned)
    return [change.path for change in planned]
