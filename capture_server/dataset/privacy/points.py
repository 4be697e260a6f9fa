"""Which points of the room have their colour hidden."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.spatial import KDTree

from capture_server.dataset.privacy.station import OutgoingStation
from ingest.arrays import Bools, Floats

MARGIN_M = 0.05
"""Around a hidden point. The cloud and the mesh blend each colour from neighbours, which lie well within this."""
THINNED_M = 0.01
"""One hidden point in each cube of this width stands for the rest."""


class HiddenPoints:
    """All that lies near a point under a station's mask, whichever station measured it."""

    def __init__(self, stations: Sequence[OutgoingStation], colour_offsets_deg: Mapping[str, float]) -> None:
        """Where a station's colours lay off its geometry, the cloud has them up to that angle from their points."""
        self._regions: list[tuple[KDTree, float]] = []
        for station in stations:
            if station.cover and len(xyz_m := np.concatenate([_thinned(run) for run in station.hidden_points()])):
                furthest_m = np.linalg.norm(xyz_m - station.world_from_station[:3, 3], axis=1).max()
                moved_m = furthest_m * np.radians(colour_offsets_deg.get(station.name, 0))
                self._regions.append((KDTree(xyz_m), MARGIN_M + moved_m))

    def __bool__(self) -> bool:
        return bool(self._regions)

    def among(self, xyz_m: Floats) -> Bools:
        """Which of (n, 3) points in the world are hidden."""
        hidden = np.zeros(len(xyz_m), bool)
        for tree, margin_m in self._regions:
            hidden |= np.isfinite(tree.query(xyz_m, distance_upper_bound=margin_m)[0])
        return hidden


def _thinned(xyz_m: Floats) -> Floats:
    return xyz_m[np.unique(np.floor(xyz_m / THINNED_M), axis=0, return_index=True)[1]]
