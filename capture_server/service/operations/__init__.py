"""What a request does. Most functions change the catalog in the transaction that they are given."""

from ingest.findings import InputError


class ConflictError(InputError):
    """The request does not fit how things stand now."""


class GoneError(InputError):
    """The request would bring back what was erased."""
