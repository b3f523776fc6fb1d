"""The imports that a generated module needs, found from its text."""

import re

from .layout import OPAQUE

_MODULES = {
    "builtins": "./_runtime/builtins.js",
    "rt": "./_runtime/index.js",
    "rules": "./_rules.js",
    "shapes": "./_shapes.js",
    "functions": "./functions.js",
    "models": "./models.js",
}
_USE = re.compile(rf"{OPAQUE}|(?<![\w$])(?<![^.]\.)({'|'.join(_MODULES)})\.")


def with_imports(source: str) -> str:
    """The source after an import of each sibling that it names, as in `rt.codec`."""
    used = set(_USE.findall(source))
    lines = [f'import * as {n} from "{p}";\n' for n, p in _MODULES.items() if n in used]
    # Without an import or an export, a file would be a script.
    return f"{''.join(lines)}\n{source.strip() or 'export {};'}\n".lstrip()
