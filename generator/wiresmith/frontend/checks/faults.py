"""What the checks of services and of their patterns share."""

import re
from collections.abc import Iterator

TOKEN = re.compile(r"[\w.-]+", re.ASCII)

# A message, or a message and a hint.
Faults = Iterator[str | tuple[str, str]]
