"""Comparing methods: their routes, requests, responses and connections."""
