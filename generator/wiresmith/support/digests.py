"""Short fingerprints of texts. Stored files hold them, so the recipe must not change."""

import hashlib


def digest(text: str, length: int = 16) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:length]
