"""Request bodies that are too large to hold in memory."""

from collections.abc import Iterator

from flask import abort, request

from capture_server.service.api.access import service

_PIECE_BYTES, _FIRST_PIECE_BYTES = 2**20, 2**14
"""Large pieces are twice as fast, but a broken connection loses the piece under way, so they grow from small."""
_ROOM_EVERY_BYTES = 2**26


class Body:
    """Yields the body in pieces. A connection that breaks or stalls ends it early, and raises nothing."""

    def __init__(self, limit: int) -> None:
        if (request.content_length or 0) > limit:
            abort(413, f"The body has {request.content_length:,} bytes, and at most {limit:,} may follow.")
        self._limit, self.whole = limit, False

    def __iter__(self) -> Iterator[bytes]:
        size = checked = 0
        service().storage.require_room()
        while True:
            try:
                piece = request.environ["wsgi.input"].read(min(max(size // 16, _FIRST_PIECE_BYTES), _PIECE_BYTES))
            except OSError:
                return
            if not piece:
                self.whole = request.content_length in (None, size)
                return
            if (size := size + len(piece)) > self._limit:
                abort(413, f"The body is longer than the {self._limit:,} bytes that may follow.")
            if size > checked + _ROOM_EVERY_BYTES:
                service().storage.require_room()
                checked = size
            yield piece
