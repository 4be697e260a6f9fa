"""The fields of an E57 scan as arrays, decoded by a child process."""

import json
import mmap
import subprocess
import sys
import tempfile
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ingest.scan import records
from ingest.scan.records import Numbers, ScanError

WORKER = Path(__file__).with_name("e57_worker.py")

Group = tuple[Sequence[str], str]
"""The names of the fields that make up one array, and its NumPy type code."""


def read_columns(
    path: Path, scan: int, count: int, groups: Mapping[str, Group]
) -> Generator[dict[str, Numbers], None, None]:
    """Yields an (n, fields) array for each group. The child decodes the next chunk while the caller uses this one."""
    capacity = 8 * -(-min(count, records.CHUNK_POINTS) // 8)  # A multiple of 8 keeps every array aligned.
    fields, offsets, size = [], {}, 0
    for key, (names, kind) in groups.items():
        width = np.dtype(kind).itemsize
        fields += [(name, kind, size + column * width, len(names) * width) for column, name in enumerate(names)]
        offsets[key] = size
        size += capacity * len(names) * width
    with tempfile.TemporaryFile() as shared:
        shared.write(bytes(size))  # Not sparse: on a full disk this raises, where a write to the mapping would crash.
        shared.flush()
        memory = mmap.mmap(shared.fileno(), size)
        arrays = {
            key: np.ndarray((capacity, len(names)), kind, memory, offsets[key]) for key, (names, kind) in groups.items()
        }
        job = {"path": str(path), "scan": scan, "descriptor": shared.fileno(), "capacity": capacity, "fields": fields}
        command = [sys.executable, "-P", str(WORKER), json.dumps(job)]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, pass_fds=[shared.fileno()]
        ) as child:
            assert child.stdin and child.stdout
            try:
                while count > 0:
                    filled = _filled(child.stdout.readline())
                    chunk = {key: array[:filled].copy() for key, array in arrays.items()}
                    count -= filled
                    with suppress(BrokenPipeError):  # The next answer says that the child is gone.
                        child.stdin.write(b".")
                    yield chunk
            finally:
                child.kill()


def _filled(answer: bytes) -> int:
    text = answer.decode(errors="replace").strip()
    if not text.isdecimal():
        raise ScanError(f"its points are damaged ({text or 'the decoder crashed or stalled on them'})")
    if int(text) == 0:
        raise ScanError("it holds fewer points than it states")
    return int(text)
