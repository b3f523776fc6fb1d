"""The schema language: YAML to IR, and back."""

from .reader import FORMAT_VERSION, read_schema

__all__ = ["FORMAT_VERSION", "read_schema"]
