"""The meta-schema, and the schemas that `builtin:NAME` loads."""
