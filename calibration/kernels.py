"""How the hot loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile once, cache on disk, and release the GIL. NaN keeps its meaning: it marks what is missing."""
    relaxed = {"contract", "reassoc", "arcp", "nsz", "afn"}
    compiler = numba.njit(cache=True, nogil=True, forceinline=True, error_model="numpy", fastmath=relaxed)
    return cast(Function, compiler(function))
