"""What every job starts with: the capture opened, and the libraries set to share the cores."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
from threadpoolctl import threadpool_limits

from ingest.capture import Capture, open_capture
from ingest.photo.calibration import read_calibrations

_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3


@contextmanager
def opened(source: Path, lens_file: Path | None = None) -> Iterator[Capture]:
    """`lens_file` takes the place of any calibration that the capture holds."""
    # The work is spread over the cores image by image. Threads within threads would only spin.
    cv2.setNumThreads(1)
    _keep_freed_memory()
    with TemporaryDirectory(prefix="capture-") as scratch, threadpool_limits(1):
        supplied = lens_file and tuple(read_calibrations(lens_file))
        capture = open_capture(source, Path(scratch))
        yield replace(capture, calibrations=supplied) if supplied else capture


def _keep_freed_memory() -> None:
    """Glibc hands every large array back to the system, which then has to clear fresh pages for the next one."""
    if platform.libc_ver()[0] == "glibc":
        for option, megabytes in ((_M_TRIM_THRESHOLD, 256), (_M_TOP_PAD, 64), (_M_MMAP_THRESHOLD, 32)):
            ctypes.CDLL(None).mallopt(option, megabytes << 20)
