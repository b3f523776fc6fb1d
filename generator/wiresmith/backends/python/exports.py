"""The modules whose names programs import: each with the context of its template."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from ... import ir
from ..emit.code import Verbatim, call, code
from ..emit.symbols import Symbol
from .models import declared_names, shared_names, type_parameters
from .module import Module
from .naming import PUBLIC, codec_name, exported
from .package import Package
from .rules import exported_functions
from .scope import CODECS, RUNTIME, in_export_order
from .text import docstring, literal, subscript

SHARED = "_constants"
"""The module of `models/` for what belongs to no type."""

Prepared: TypeAlias = tuple[Module, dict[str, Any]]

_LAZY = {
    "index": Symbol(".", "_index"),
    "loading": Symbol("._runtime", "loading"),
}


class Codec(NamedTuple):
    name: str
    annotation: str
    value: str
    parameters: list[str]
    """Those of a generic type, whose codec is a function of codecs."""


def root(package: Package) -> Prepared:
    """The `__init__.py` of a package that is not split."""
    module = package.module("__init__.py")
    names = [*_model_names(package, package.definitions), *shared_names(package.schema)]
    symbols = [*_eager(package), *(Symbol(".models", name) for name in names)]
    return module, {
        "doc": _doc(package),
        "names": literal(in_export_order(map(module.use, symbols))),
        "decoders": Symbol(".", "_decoders"),
        "encoders": Symbol(".", "_encoders"),
    }


def codecs(package: Package, path: str) -> Prepared:
    names = in_export_order(_codec_names(package))
    module = package.module(path, names)
    return module, {
        "names": literal(names) if names else "",
        "codecs": [_codec(module, d) for d in package.definitions if not d.params],
        "generics": [_codec(module, d) for d in package.definitions if d.params],
    }


def of_split_package(package: Package) -> Iterator[Prepared]:
    """The modules that load on demand, and the stubs that tell type checkers their names."""
    schema = package.schema
    names = {area: _model_names(package, each) for area, each in package.areas.items()}
    parameters = (exported(schema, p) for p in type_parameters(package.definitions))
    names[SHARED] = [*shared_names(schema), *parameters]
    taken = {name for each in names.values() for name in each}

    module = package.module("__init__.py", taken)
    eager = in_export_order(map(module.use, _eager(package)))
    context: dict[str, Any] = {"doc": _doc(package), "names": literal(eager), **_LAZY}
    yield module, context
    context = {
        "public": in_export_order(PUBLIC),
        "functions": exported_functions(schema),
    }
    yield package.module("__init__.pyi"), context

    yield package.module("models/__init__.py", taken), dict(_LAZY)
    module = package.module("models/__init__.pyi")
    symbols = (
        Symbol(f".models.{area}", name) for area in names for name in names[area]
    )
    yield module, {"names": literal(in_export_order(map(module.use, symbols)))}

    module = package.module("codecs.py", _codec_names(package))
    generics = [_codec(module, d) for d in package.definitions if d.params]
    yield module, {"generics": generics, **_LAZY}
    yield codecs(package, "codecs.pyi")
    yield package.module("_shapes/__init__.py", taken), dict(_LAZY)
    yield package.module("_index.py"), _index(package, names)


def _index(package: Package, names: dict[str, list[str]]) -> dict[str, Any]:
    schema = package.schema
    codec_names = {
        exported(schema, n): codec_name(schema, n) for n in schema.definitions
    }
    homes = [(name, area) for area, each in names.items() for name in each]
    return {
        "types": _table([home for home in homes if home[0] in codec_names]),
        "others": _table([home for home in homes if home[0] not in codec_names]),
        "renamed": literal({n: c for n, c in sorted(codec_names.items()) if n != c}),
    }


def _table(rows: list[tuple[str, str]]) -> str:
    """Identifiers need no escaping."""
    lines = "".join(f"{name} {area}\n" for name, area in rows)
    return Verbatim(f'"""\n{lines}"""')


def _eager(package: Package) -> list[Symbol]:
    return [
        CODECS,
        *(Symbol("._runtime", name) for name in PUBLIC),
        *(Symbol(".functions", name) for name in exported_functions(package.schema)),
    ]


def _doc(package: Package) -> str:
    return docstring(
        package.schema.doc or f"Models and codecs of {package.schema.name}."
    )


def _model_names(package: Package, definitions: Iterable[ir.Definition]) -> list[str]:
    return [exported(package.schema, name) for name in declared_names(definitions)]


def _codec_names(package: Package) -> list[str]:
    return [codec_name(package.schema, name) for name in package.schema.definitions]


def _codec(module: Module, definition: ir.Definition) -> Codec:
    codec = f"{module.use(RUNTIME)}.Codec"
    arguments = {f"{param.lower()}_codec": param for param in definition.params}
    if len(arguments) < len(definition.params):
        arguments = {f"{param}_codec": param for param in definition.params}
    value = ""
    if not module.path.endswith(".pyi"):
        shape = module.named_shape(definition.name)
        if arguments:
            shape = call(
                shape, *(module.shapes.build("shape_of", a) for a in arguments)
            )
        value = call(codec, shape)
    return Codec(
        codec_name(module.schema, definition.name),
        subscript(codec, module.annotation(ir.ref_to(definition))),
        value,
        [
            code(a, ": ", subscript(codec, module.model(p)))
            for a, p in arguments.items()
        ],
    )
