"""Schemas that come from an address.

A `Fetcher` downloads documents, within limits and from the origins that the user has
named. A `Snapshot` is the checked-in copy of those downloads, and gives the same ones
offline. `RemoteDocuments` parses either kind for the importer.

For `https://example.com/v1/api.json`, which holds `{"$ref": "pet.json"}`, the importer
asks `RemoteDocuments.fetch` for `https://example.com/v1/pet.json`. A document that has
an address never leads it to a local file, whether it was just downloaded or is checked in.
"""

from .downloads import Download, RemoteDocuments
from .fetching import Fetcher
from .snapshot import Snapshot

__all__ = ["Download", "Fetcher", "RemoteDocuments", "Snapshot"]
