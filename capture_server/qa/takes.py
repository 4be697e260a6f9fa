"""One recording's rows as arrays, cut into the pieces that the plan and the timeline draw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from capture_server.qa.chart import Shot
from capture_server.result.tables import FrameRow
from ingest.arrays import Floats, Ints
from sync.timeline import Timeline

GAP_STEPS = 2.5
"""A pause of this many frame intervals has lost at least two frames, and breaks the line."""
PIECES = 120
"""Of a recording, each of which can be clicked: about as fine as a pointer can aim."""
MOST_CUTS = 400
"""A status that flickers more often than this is shown by pieces, each as its worst frame."""


@dataclass(frozen=True)
class Take:
    name: str
    rows: Sequence[FrameRow]
    seconds: Floats
    diffs_m: Floats
    gaps: Ints
    """The frames that follow a pause."""

    @classmethod
    def each_of(cls, frames: Sequence[FrameRow]) -> Iterator["Take"]:
        for name, group in groupby(frames, lambda row: row.recording):
            rows = list(group)
            timeline = Timeline.of(name, np.array([row.timestamp for row in rows], float))
            gaps = np.flatnonzero(np.diff(timeline.seconds) > GAP_STEPS * timeline.step_s) + 1
            yield cls(name, rows, timeline.seconds, np.array([row.depth_diff_m for row in rows], float), gaps)

    def pieces(self) -> list[range]:
        """Stretches of one status, with no gap inside."""
        statuses = np.array([row.status for row in self.rows])
        cuts = np.union1d(np.flatnonzero(statuses[1:] != statuses[:-1]) + 1, self.gaps)
        even = np.linspace(0, len(self.rows), PIECES + 1).astype(int)
        ends = np.union1d(even, cuts if len(cuts) <= MOST_CUTS else even)
        return [range(*pair) for pair in pairwise(ends.tolist())]

    def worst(self, frames: Sequence[int]) -> FrameRow:
        """A flagged frame before a good one, and then the one that differs most from the scan."""
        return max((self.rows[frame] for frame in frames), key=lambda row: (row.status != "ok", row.depth_diff_m or 0))

    def describe(self, piece: range) -> tuple[FrameRow, str, Shot]:
        """The frame that stands for a piece, a caption, and where a click leads."""
        row = self.worst(piece)
        title = f"Frames {piece[0]}-{piece[-1]} ({self.seconds[piece[0]]:.1f} s): {row.reason or row.status}"
        return row, title, Shot(self.name, row.frame)
