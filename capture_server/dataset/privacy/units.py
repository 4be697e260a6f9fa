"""Depth and angles as 16-bit images store them."""

import numpy as np

from ingest.arrays import Floats, Ints


def as_uint16(values: Floats) -> Ints:
    """In thousandths, with 0 for what is missing or does not fit."""
    thousandths = values * 1000 + 0.5
    return np.where((thousandths > 0) & (thousandths < 2**16), thousandths, 0).astype(np.uint16)
