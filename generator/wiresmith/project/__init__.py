"""Whole jobs on a user's files: loading, generating, vendoring and watching."""
