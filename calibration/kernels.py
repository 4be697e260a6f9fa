"""How the hot loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile once, cache on disk, and release the GIL. NaN keeps its meaning: it marks what is missing."""
    relaxed = {"contract", "reassoc", "arcp", "nsz", "afn"}
    compiled = numba.njit(nogil=True, forceinline=True, error_model="numpy", fastmath=relaxed)(function)
    with suppress(RuntimeError):  # There is no folder to write to, so every run compiles anew.
        compiled.enable_caching()
    return cast(Function, compiled)
