"""Processes for native code that holds the GIL, or that a process must not load if it is ever to fork."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from ingest.findings import InputError
from ingest.parallel import CORES

WORKERS = min(CORES, 8)
"""Each may take a gigabyte or two."""


@contextmanager
def worker_processes() -> Iterator[ProcessPoolExecutor]:
    """They start when first needed, are reused, and end with their parent however that ends."""
    pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _settle_in)
    try:
        yield pool
    except BrokenProcessPool:
        raise InputError(
            "A worker process was killed or crashed, most often for lack of memory. "
            "Close other programs and run the same command again: what was finished is kept."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches them all, and the parent answers it.
    os.environ["OMP_NUM_THREADS"] = "1"
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Native code chatters. Exceptions reach the parent all the same.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
