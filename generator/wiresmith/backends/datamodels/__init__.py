"""The pydantic and msgspec targets."""
