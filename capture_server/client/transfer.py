"""Getting files into a session: small ones together, large ones by tus, and none that the server has."""

import base64
import time
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import quote

from capture_server.client.card import LocalFile
from capture_server.client.connection import Connection, InterruptionError, RefusedError

_SMALL_BYTES, _BATCH_BYTES, _BATCH_FILES = 2**18, 3 * 2**18, 250
"""A batch stays under the 1 MB that proxies allow by default."""
_CHUNK_BYTES = 2**18, 2**28
_CHUNK_S = 5
"""Chunks are sized to take about this long, which is all that a lost connection can cost."""
_PIECE_BYTES = 2**20
_TRIES = 3


def batched(files: Sequence[LocalFile]) -> Iterator[list[LocalFile]]:
    """Each list is one large file, or small ones for one request."""
    batch: list[LocalFile] = []
    for file in files:
        if file.size > _SMALL_BYTES:
            yield [file]
            continue
        if len(batch) == _BATCH_FILES or file.size + sum(each.size for each in batch) > _BATCH_BYTES:
            yield batch
            batch = []
        batch.append(file)
    if batch:
        yield batch


class Transfer:
    def __init__(self, connection: Connection, session_id: str, advance: Callable[[int], None], restore: bool) -> None:
        """`advance` is told of bytes that the server has taken. `restore` takes withdrawn files in again."""
        self._restore = restore
        self._connection, self._session, self._advance = connection, f"sessions/{session_id}", advance
        self._unfinished = list(connection.items(f"{self._session}/uploads"))
        self._chunk_bytes = 2 * _CHUNK_BYTES[0]
        self.hashes: dict[LocalFile, str] = {}
        self.lost: dict[str, str] = {}
        """By path, why a file could not be sent."""
        self.refused: dict[LocalFile, str] = {}
        """Why the server does not want a file."""

    def hash_of(self, file: LocalFile) -> str | None:
        try:
            self.hashes[file] = self.hashes.get(file) or file.hashed()
        except OSError as error:
            self.lost[file.path] = f"{error.strerror}."
        return self.hashes.get(file)

    def offer(self, files: Sequence[LocalFile]) -> list[LocalFile]:
        """Returns those whose bytes the server's store lacks."""
        wanted: set[str] = set()
        for start in range(0, len(files), _BATCH_FILES):
            some = files[start : start + _BATCH_FILES]
            listed = [{"path": file.path, "sha256": sha256} for file in some if (sha256 := self.hash_of(file))]
            offer = {"files": listed} | ({"restore": True} if self._restore else {})
            answer = self._connection.call("POST", f"{self._session}/offers", json=offer)
            causes = {refusal["path"]: refusal["detail"] for refusal in answer.get("refused", ())}
            self.refused |= {file: causes[file.path] for file in some if file.path in causes}
            wanted.update(answer["paths"])
        return [file for file in files if file.path in wanted]

    def send(self, batch: Sequence[LocalFile]) -> None:
        wanted = self.offer(batch)
        self._advance(sum(file.size for file in batch) - sum(file.size for file in wanted))
        for tries_left in reversed(range(_TRIES if wanted else 0)):
            try:
                return self._send_large(wanted[0]) if wanted[0].size > _SMALL_BYTES else self._send_small(wanted)
            except RefusedError as error:
                if error.status not in (400, 404, 410, 460):  # These mean damage on the way, or a file that changed.
                    raise
                cause = str(error)
            except OSError as error:
                cause = f"{error.strerror}."
            if not tries_left:
                self.lost |= {file.path: cause for file in wanted}
        return None

    def _send_small(self, files: Sequence[LocalFile]) -> None:
        parts = [(self.hashes[file], (quote(file.path), file.local.read_bytes())) for file in files]
        self._connection.call("POST", f"{self._session}/assets", files=parts)
        self._advance(sum(file.size for file in files))

    def _send_large(self, file: LocalFile) -> None:
        address, counted, in_doubt = f"uploads/{self._upload_id(file)}", 0, True

        def step() -> int:
            """Get any distance further, so that patience runs out only when nothing gets through."""
            nonlocal in_doubt
            try:
                offset = self._offset(address) if in_doubt else counted
                in_doubt = False
                return offset if offset != counted else self._patch(address, file, offset)
            except InterruptionError:
                in_doubt, self._chunk_bytes = True, max(self._chunk_bytes // 4, _CHUNK_BYTES[0])
                raise

        try:
            while counted < file.size:
                offset = self._connection.persistently(step)
                self._advance(offset - counted)
                counted = offset
        except BaseException:
            self._advance(-counted)
            raise

    def _upload_id(self, file: LocalFile) -> str:
        sha256 = self.hashes[file]
        for upload in [each for each in self._unfinished if each["path"] == file.path]:
            self._unfinished.remove(upload)
            if upload["sha256"] == sha256 and upload["state"] != "failed":
                return upload["id"]
        metadata = {"path": file.path, "sha256": sha256}
        headers = {
            "Upload-Length": str(file.size),
            "Upload-Metadata": ",".join(f"{k} {base64.b64encode(v.encode()).decode()}" for k, v in metadata.items()),
        }
        connection = self._connection
        created = connection.persistently(lambda: connection.once("POST", f"{self._session}/uploads", headers=headers))
        return created.headers["Location"].rpartition("/")[2]

    def _offset(self, address: str) -> int:
        return int(self._connection.once("HEAD", address).headers["Upload-Offset"])

    def _patch(self, address: str, file: LocalFile, offset: int) -> int:
        size, started_s = min(self._chunk_bytes, file.size - offset), time.monotonic()
        headers = {
            "Content-Type": "application/offset+octet-stream",
            "Content-Length": str(size),
            "Upload-Offset": str(offset),
        }
        try:
            response = self._connection.once("PATCH", address, headers=headers, content=_read(file, offset, size))
        except RefusedError as error:
            if error.status in (400, 409):  # An earlier request got further than its answer did.
                raise InterruptionError(str(error).rstrip(".")) from error
            raise
        if size == self._chunk_bytes:
            fitting = min(size * _CHUNK_S / (time.monotonic() - started_s), 8 * size)
            self._chunk_bytes = int(min(max(fitting, _CHUNK_BYTES[0]), _CHUNK_BYTES[1]))
        return int(response.headers["Upload-Offset"])


def _read(file: LocalFile, offset: int, size: int) -> Iterator[bytes]:
    try:
        with file.local.open("rb") as stream:
            stream.seek(offset)
            while size and (piece := stream.read(min(size, _PIECE_BYTES))):
                size -= len(piece)
                yield piece
    except OSError as error:  # The HTTP library would take it for the network's.
        raise RefusedError(410, f"{error.strerror}.") from error
    if size:
        raise RefusedError(410, "It changed while it was being sent.")
