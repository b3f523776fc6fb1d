"""The same generated source, compiled with mypyc, beside msgspec and pydantic."""

import subprocess
from collections.abc import Iterator
from functools import partial

import msgspec

from .measuring import BIN, Row
from .models import Contest, each
from .workloads import imported


def beside_msgspec(contest: Contest) -> Iterator[Row]:
    package = contest.generate("python", "compiled")
    modules = (
        "models",
        "_decoders",
        "_encoders",
        "_runtime/codec",
        "_runtime/model",
        "_runtime/values",
        "_runtime/encoding",
    )
    files = [f"{package.name}/{module}.py" for module in modules]
    subprocess.run(
        [BIN / "mypyc", *files], cwd=package.parent, check=True, capture_output=True
    )
    codecs, values = contest.codecs(package), contest.values
    structs = imported(contest.generate("msgspec"))
    types = [getattr(structs, name) for name in contest.names]

    decode = each([codec.from_dict for codec in codecs], values)
    convert = each([partial(msgspec.convert, type=type_) for type_ in types], values)
    yield contest.row("from_dict, compiled", decode, "msgspec", convert)
    validate = each([a.validator.validate_python for a in contest.adapters()], values)
    yield contest.row("from_dict, compiled", decode, "pydantic", validate)
    encode = each([codec.to_dict for codec in codecs], decode())
    assert encode() == values
    builtins = each([msgspec.to_builtins] * len(types), convert())
    yield contest.row("to_dict, compiled", encode, "msgspec", builtins)
