"""The Jinja templates: the user's own first, then the built-in ones."""

from pathlib import Path
from typing import Any

import jinja2


class Templates:
    def __init__(self, overrides: Path | None = None) -> None:
        loaders: list[jinja2.BaseLoader] = [
            jinja2.PackageLoader("wiresmith.templates", "")
        ]
        if overrides:
            loaders.insert(0, jinja2.FileSystemLoader(overrides))
        self._loader = jinja2.ChoiceLoader(loaders)
        self._environment = jinja2.Environment(
            loader=self._loader,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )

    def render(self, name: str, /, **context: Any) -> str:
        return self._environment.get_template(name).render(context)

    def source(self, name: str) -> str:
        """A file as it stands, such as a runtime."""
        return self._loader.get_source(self._environment, name)[0]
