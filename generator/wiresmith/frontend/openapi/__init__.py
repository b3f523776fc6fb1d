"""The operations of an OpenAPI description, read into services."""
