"""Lenses, in COLMAP's models and its pixel convention: the first pixel's centre is (0.5, 0.5)."""

from dataclasses import dataclass, replace

import numpy as np

from simulation.common import Array

PARAMETERS = {
    "SIMPLE_PINHOLE": "f cx cy",
    "PINHOLE": "fx fy cx cy",
    "SIMPLE_RADIAL": "f cx cy k1",
    "RADIAL": "f cx cy k1 k2",
    "OPENCV": "fx fy cx cy k1 k2 p1 p2",
    "SIMPLE_RADIAL_FISHEYE": "f cx cy k1",
    "RADIAL_FISHEYE": "f cx cy k1 k2",
    "OPENCV_FISHEYE": "fx fy cx cy k1 k2 k3 k4",
}


@dataclass(frozen=True)
class Lens:
    model: str
    width: int
    height: int
    params: tuple[float, ...]

    def __post_init__(self) -> None:
        if self.model not in PARAMETERS:
            raise ValueError(f"The camera model {self.model} is not one of {', '.join(PARAMETERS)}.")

    def _get(self, *names: str) -> Array:
        """Parameters by name; 0 for those that the model lacks."""
        given = dict(zip(PARAMETERS[self.model].split(), self.params, strict=True))
        return np.array([given.get(name, given.get(name[0], 0.0)) for name in names])

    def _radius(self, off_axis_rad: Array) -> Array:
        """Distance from the principal point, in focal lengths."""
        ideal = off_axis_rad if self.model.endswith("FISHEYE") else np.tan(off_axis_rad)
        return ideal * np.polyval([*self._get("k4", "k3", "k2", "k1"), 1], ideal**2)

    def shifted(self, shift_px: Array) -> "Lens":
        """With its principal point moved by (2,) x and y."""
        shifts = dict(zip(("cx", "cy"), shift_px.tolist(), strict=True))
        named = zip(PARAMETERS[self.model].split(), self.params, strict=True)
        return replace(self, params=tuple(value + shifts.get(name, 0) for name, value in named))

    def project(self, directions: Array) -> Array:
        """(n, 2) pixels of (n, 3) directions."""
        sideways = np.maximum(np.hypot(*directions[:, :2].T), 1e-12)
        plane = directions[:, :2] * (self._radius(np.arctan2(sideways, directions[:, 2])) / sideways)[:, None]
        if (p := self._get("p2", "p1")).any():
            ideal = directions[:, :2] / directions[:, 2:]
            plane += 2 * ideal * (ideal @ p)[:, None] + p * np.sum(ideal**2, axis=1, keepdims=True)
        return plane * self._get("fx", "fy") + self._get("cx", "cy")

    def pixel_centres(self, columns: int, rows: int) -> tuple[Array, Array]:
        """(1, columns) x and (rows, 1) y, in this lens's pixels, of the picture cut into that many cells."""
        return (np.arange(columns)[None] + 0.5) * self.width / columns, (np.c_[:rows] + 0.5) * self.height / rows

    def bearings(self, columns: int, rows: int) -> Array:
        """(rows, columns, 3) float32 unit directions through `pixel_centres`. Only radial distortion is undone."""
        (fx, fy, cx, cy), (x, y) = self._get("fx", "fy", "cx", "cy"), self.pixel_centres(columns, rows)
        x, y = (x - cx) / fx, (y - cy) / fy
        radius = np.maximum(np.hypot(x, y), 1e-12)
        table_rad = np.linspace(0, 2.0 if self.model.endswith("FISHEYE") else 1.2, 8192)
        radii = self._radius(table_rad)
        rising = np.logical_and.accumulate(np.diff(radii, prepend=-1) > 0)
        off_axis_rad = np.interp(radius, radii[rising], table_rad[rising])
        scale = np.sin(off_axis_rad) / radius
        return np.stack([x * scale, y * scale, np.cos(off_axis_rad)], -1, dtype=np.float32)

    def pixel_rad(self, columns: int) -> float:
        """The angle across a central pixel, with the picture cut into that many columns."""
        return float(self.width / columns / self._get("fx")[0])
