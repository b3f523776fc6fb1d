"""Spelling a name in each case, and the names that a schema leaves to be derived."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# What every generated Python model has already.
MODEL_MEMBERS = frozenset(
    {"from_dict", "from_json", "to_dict", "to_json", "extra_fields", "mro"}
)

_RUN = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])")
_SIGNS = {"+": "plus_", "-": "minus_"}


class Namespace:
    """Hands out names that are all different."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)

    def claim(self, wish: str) -> str:
        """The name, with as many _ after it as it needs to be free."""
        while wish in self._taken:
            wish += "_"
        self._taken.add(wish)
        return wish


def words(text: str) -> list[str]:
    """`parseHTTPUrls-v2` is parse, HTTP, Urls, v2."""
    # Python reads identifiers in NFKC, so two spellings of a letter are one name.
    runs = _RUN.findall(unicodedata.normalize("NFKC", text))
    if not text.isascii():
        runs = ["".join(c for c in run if f"_{c}".isidentifier()) for run in runs]
    return [word for run in runs if run for word in _HUMP.split(run)]


@lru_cache(maxsize=1 << 16)
def snake_case(text: str) -> str:
    return "_".join(words(text)).lower()


@lru_cache(maxsize=1 << 16)
def pascal_case(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in words(text))


def camel_case(text: str) -> str:
    first, *rest = words(text) or [""]
    return first.lower() + "".join(map(pascal_case, rest))


def is_type_name(name: str) -> bool:
    """Types start with a capital, which keeps them apart from fields and built-ins."""
    return _is_identifier(name) and name[0].isalpha() and not name[0].islower()


def is_attribute_name(name: str) -> bool:
    """Whether a dataclass field can be called this."""
    return (
        _is_identifier(name)
        and not (name[0].isupper() or name.startswith("__"))
        and not (keyword.iskeyword(name) or name in MODEL_MEMBERS)
    )


@lru_cache(maxsize=1 << 16)
def attribute_name(key: str) -> str:
    """The Python name of a wire key that sets none."""
    name = snake_case(key)
    if key[1:2].isdigit():
        name = _SIGNS.get(key[0], "") + name
    if key.startswith("_"):
        name = f"_{name}"
    if not name.strip("_") or not is_attribute_name(f"{name}_"):
        name = f"field_{name}".rstrip("_")
    return name if is_attribute_name(name) else f"{name}_"


@lru_cache(maxsize=1 << 16)
def list_name(vocabulary: str) -> str:
    """The name of a vocabulary's runtime list: OrderStatus has ORDER_STATUSES."""
    name = snake_case(vocabulary).upper()
    if re.search("(SS|US|IS|X|Z|CH|SH)$", name):
        return f"{name}ES"
    if re.search("[^AEIOU_]Y$", name):
        return f"{name[:-1]}IES"
    if re.search("[A-Z]{2}(?<!S)(?<!ED)$", name):
        return f"{name}S"
    return f"{name}_VALUES"


def _is_identifier(name: str) -> bool:
    return name.isidentifier() and unicodedata.is_normalized("NFKC", name)
