"""Names that come from other modules, and the imports that a file needs for them."""

from collections.abc import Iterable
from typing import NamedTuple

from ...support.names import Namespace


class Symbol(NamedTuple):
    module: str
    name: str
    alias: str = ""
    """What it is called where it is imported, if not by its name."""


class Imports:
    """The symbols that one file uses. A language says how to import them."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        """`taken` are the names that the file defines itself."""
        self.used: dict[Symbol, str] = {}
        """Each symbol with the name that it has in the file."""
        self._names = Namespace(taken)

    def use(self, symbol: Symbol) -> str:
        """The symbol's name in this file, which will import it."""
        if (name := self.used.get(symbol)) is None:
            name = self.used[symbol] = self._names.claim(symbol.alias or symbol.name)
        return name

    def statements(self) -> Iterable[str]:
        """The lines that import all that was used."""
        raise NotImplementedError
