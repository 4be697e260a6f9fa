"""Undistorting many pictures to one pinhole, each through its own lens."""

from copy import copy

import cv2
import numpy as np

from calibration.geometry.lens import CX, CY, K1, Lens, resized
from calibration.lens.undistort import Undistorter, resized_mask
from ingest.arrays import Floats


class SharedUndistorter(Undistorter):
    """For the lens that a series of pictures share. Making a map costs far more than moving one."""

    def __init__(self, lens: Lens, pinhole: Lens) -> None:
        super().__init__(lens, pinhole)
        self._lens, self._pinhole = lens, pinhole

    def through(self, own: Lens, turn_rad: Floats | None = None) -> Undistorter:
        """The undistorter for one picture's own lens and rolling shutter."""
        if turn_rad is None and np.array_equal(own, self._lens):
            return self
        only_shifted = np.array_equal(own[:CX], self._lens[:CX]) and np.array_equal(own[K1:], self._lens[K1:])
        # Where the shared lens saw nothing, its map does not say where a shifted one would look.
        if turn_rad is not None or not only_shifted or not self.valid.all():
            return Undistorter(own, self._pinhole, turn_rad)
        width, height = size = self._source_size
        right_px, down_px = (resized(own, size) - resized(self._lens, size))[[CX, CY]].tolist()
        moved = copy(self)
        moved._map = cv2.add(self._map, (right_px, down_px, 0, 0))
        moved.valid = resized_mask(cv2.inRange(moved._map, (-0.5, -0.5), (width - 0.5, height - 0.5)), self._size)
        moved._lens = own
        return moved
