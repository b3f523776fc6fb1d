"""Deciding whom a difference breaks, and whether the project accepts that."""
