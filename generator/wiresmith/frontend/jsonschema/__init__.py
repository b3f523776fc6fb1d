"""JSON Schema, in every dialect, lowered to the IR's types."""
