"""Comparing methods, webhooks and callbacks: all that travels around their types.

`methods` pairs them. A pair has a request and some responses, and each of those is a
`MessagePair`, which knows who sends it. From there on the same code serves a method's
request, which old clients write, and a webhook's, which they read.
"""
