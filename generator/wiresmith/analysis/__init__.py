"""What can be said about a schema: examples, lint, validation and reviews."""
