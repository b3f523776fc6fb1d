"""The short digest by which a text is known again. Manifests store it."""

import hashlib


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
