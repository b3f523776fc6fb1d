"""Whole jobs on a user's files: loading, generating, pulling, vendoring, watching."""
