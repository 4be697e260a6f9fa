"""Decodes one scan of an E57 file into memory shared with the parent, a chunk at a time.

libE57Format holds the GIL while it decodes, and trusts the file. So it runs here, as a script that imports little.
After each chunk it prints the number of records, and waits for a byte before it overwrites them.
"""

import json
import mmap
import os
import signal
import sys
from importlib.util import find_spec
from typing import Any

CPU_LIMIT_S = 20
"""For one chunk, which takes well under a second. The timer's signal ends the process even inside native code."""


def load_library() -> Any:
    """The extension alone: the `pye57` package around it would import NumPy, which takes longer than a small scan."""
    package = find_spec("pye57")
    sys.path += (package and package.submodule_search_locations) or []
    return __import__("libe57")


def decode(libe57: Any, path: str, scan: int, descriptor: int, capacity: int, fields: list[Any]) -> None:
    memory: Any = memoryview(mmap.mmap(descriptor, 0))
    signal.setitimer(signal.ITIMER_PROF, CPU_LIMIT_S)
    file = libe57.ImageFile(os.fsencode(path), "r")
    buffers = libe57.VectorSourceDestBuffer()
    for name, kind, offset, stride in fields:
        buffers.append(libe57.SourceDestBuffer(file, name, memory[offset:].cast(kind), capacity, True, True, stride))
    reader = file.root()["data3D"][scan]["points"].reader(buffers)
    while True:
        print(reader.read(), flush=True)
        if not os.read(0, 1):  # The parent has finished, or died.
            return
        signal.setitimer(signal.ITIMER_PROF, CPU_LIMIT_S)


if __name__ == "__main__":
    library = load_library()
    try:
        decode(library, **json.loads(sys.argv[1]))
    except library.E57Exception as error:
        print(str(error).splitlines()[0], flush=True)
