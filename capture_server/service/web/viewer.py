"""A run held open, so that stepping from frame to frame costs only the decoding and the rendering."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from sqlalchemy import select

from capture_server.qa.chart import Chart, Shot
from capture_server.qa.figures import Comparison
from capture_server.qa.overlay import Scene, thumbnail
from capture_server.qa.plots import timeline
from capture_server.qa.takes import Take
from capture_server.result import Result
from capture_server.result.tables import FrameRow, PhotoRow
from capture_server.service.catalog.models import Blob, Run, RunFile
from capture_server.service.context import Service
from capture_server.service.jobs.folders import result_folder
from capture_server.service.web.originals import Originals, files_of
from ingest.arrays import Bytes
from sync.timeline import runs

SHOWN_PX = 960
"""About the width that the page has for it."""
OPEN_RUNS, OPEN_PARTS = 4, 8
"""In each web process: a few reviewers at once, each with a few recordings."""

_opening = threading.Lock()
"""Requests that come together wait for one opening."""


class Viewer:
    def __init__(self, service: Service, run_id: str) -> None:
        with service.catalog.read() as db:
            self.run = db.get_one(Run, run_id)
            self._paths = set(db.scalars(select(RunFile.path).where(RunFile.run_id == run_id)))
        self.result = result = Result(result_folder(service, self.run))
        self.report, self.photos, self.rule_m = result.report, result.photos, result.depth_rule_m
        self.takes = {take.name: take for take in Take.each_of(result.frames)}
        self.scene = Scene.of(result)
        self._open = lru_cache(OPEN_PARTS)(partial(_open_originals, service, self.run, result))
        self._opening, self._warm = threading.RLock(), False

    def place_of(self, shot: Shot) -> tuple[Sequence[PhotoRow] | Sequence[FrameRow], int] | None:
        """The photos or the recording that a shot is one of, and its index there."""
        if shot.frame is None:
            return next(((self.photos, at) for at, row in enumerate(self.photos) if row.name == shot.name), None)
        rows = self.takes[shot.name].rows if shot.name in self.takes else []
        return (rows, shot.frame) if 0 <= shot.frame < len(rows) else None

    def steps(self, shot: Shot) -> list[Shot | None]:
        """The flagged one before, the one before, the one after, and the flagged one after."""
        rows, at = self.place_of(shot) or ([], 0)
        flagged = np.array([row.status != "ok" for row in rows])
        if shot.frame is None:
            stops = np.flatnonzero(flagged).tolist()
        else:
            named = [each.frames[0] for each in self.report.findings if each.frames and each.file == shot.name]
            stops = [first for first, _ in runs(flagged)] + named
        before, after = max((i for i in stops if i < at), default=-1), min((i for i in stops if i > at), default=-1)
        return [
            (Shot(self.photos[i].name) if shot.frame is None else Shot(shot.name, i)) if 0 <= i < len(rows) else None
            for i in (before, at - 1, at + 1, after)
        ]

    def timeline(self, shot: Shot) -> Chart:
        return timeline(self.takes[shot.name], self.report.findings, self.rule_m, shot.frame)

    def compare(self, shot: Shot) -> Comparison:
        if shot.frame is None:
            return self._photo(next(row for row in self.photos if row.name == shot.name))
        return self._frame(self.takes[shot.name].rows[shot.frame])

    def warm_up(self) -> None:
        """Load the renderer, the first recording and the part of the scan that it starts at."""
        with self._opening:
            if not self._warm:
                for take in list(self.takes.values())[:1]:
                    self._frame(next((row for row in take.rows if row.tx is not None), take.rows[0]))
                self._warm = True

    def _photo(self, row: PhotoRow) -> Comparison:
        read = partial(self._originals(row.file, False).photo, row.file, SHOWN_PX)
        if self.scene is None or row.tx is None:
            return _alone(read())
        return self.scene.compare(read, self.result.lens_of(row), row, SHOWN_PX)

    def _frame(self, row: FrameRow) -> Comparison:
        originals = self._originals(row.recording, True)
        read = partial(originals.image, row.recording, row.frame)
        if self.scene is None or row.tx is None:
            return _alone(read())
        lens = self.result.lens_of(row)
        posed = [each for each in self.takes[row.recording].rows if each.tx is not None]
        z_m = originals.depth(row.recording, row.frame)
        return self.scene.compare(read, lens, row, SHOWN_PX, z_m, posed[:: len(posed) // 100 + 1])

    def _originals(self, name: str, is_recording: bool) -> Originals:
        with self._opening:
            originals = self._open(paths := files_of(name, self._paths, is_recording))
            if not originals.folder.exists():  # The store's cache was trimmed.
                self._open.cache_clear()
            return self._open(paths)


def _open_originals(service: Service, run: Run, result: Result, paths: tuple[str, ...]) -> Originals:
    """The keys are looked up each time, since a lost file that is sent again gets a new one."""
    with service.catalog.read() as db:
        keys = dict(db.execute(select(RunFile.path, Blob.key).join(Blob).where(RunFile.run_id == run.id)).all())
    return Originals(service, run.prefix, {path: keys[path] for path in paths}, result)


def _alone(image: Bytes | None) -> Comparison:
    return Comparison(image=None if image is None else thumbnail(image, SHOWN_PX))


def viewer_of(service: Service, run: Run) -> Viewer:
    folder = result_folder(service, run)
    with _opening:
        return _viewer(service, run.id, folder)


@lru_cache(OPEN_RUNS)
def _viewer(service: Service, run_id: str, _folder: object) -> Viewer:
    """A new folder, as when the mesh is added, makes a new viewer."""
    return Viewer(service, run_id)
