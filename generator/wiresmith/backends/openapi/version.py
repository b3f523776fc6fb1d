"""The oldest version of OpenAPI that has every field in a description."""

from typing import TypeVar

Said = TypeVar("Said")


class Version:
    """More tools read 3.1, so that is the version until a later field is written."""

    def __init__(self) -> None:
        self.number = "3.1.0"

    def since_3_2(self, value: Said) -> Said:
        """The value of a field that is new in 3.2. An empty one is not written."""
        if value:
            self.number = "3.2.0"
        return value
