import re
from base64 import b64decode

import cv2
import numpy as np
import pytest

from calibration.geometry.lens import ideal_lens
from capture_server.pipeline.sources import reopened
from capture_server.qa.chart import Shot
from capture_server.qa.figures import Figures
from capture_server.qa.overlay import Scene
from capture_server.qa.page import report_page
from capture_server.qa.plots import timeline
from capture_server.qa.takes import Take
from capture_server.result import FIGURES, FRAMES, PHOTOS, Result
from capture_server.result.report import Contents, Report
from capture_server.result.tables import FrameRow, PhotoRow, Pose, pose_cells, poses_of, read_rows
from ingest.findings import Finding


def pixels(picture, flags=cv2.IMREAD_GRAYSCALE):
    return cv2.imdecode(np.frombuffer(b64decode(picture.uri.split(",")[1]), np.uint8), flags)


def take_of(diffs_m, seconds):
    rows = [
        FrameRow(recording="r", frame=i, timestamp=at, status="ok" if diff <= 0.3 else "unreliable", depth_diff_m=diff)
        for i, (diff, at) in enumerate(zip(diffs_m, seconds, strict=True))
    ]
    return next(Take.each_of(rows))


def test_one_bad_frame_in_thousands_shows_and_can_be_clicked():
    diffs = np.full(7200, 0.02)
    diffs[4321] = 0.9
    chart = timeline(take_of(diffs, np.arange(7200) / 60), [], 0.3)
    points = np.array(re.findall(r"([\d.]+),([\d.]+)", chart.lines["main"]), float)
    [(x, _)] = points[points[:, 1] < chart.rule[0]]
    assert x == pytest.approx(100 * 4321 / 7199, abs=0.2) and len(points) < 700
    assert [band.shot for band in chart.bands if band.kind != "ok"] == [Shot("r", 4321)]


def test_the_line_breaks_at_gaps_and_at_frames_with_no_depth():
    diffs, seconds = np.full(100, 0.02), np.arange(100) / 60
    diffs[20:25], seconds[70:] = np.nan, seconds[70:] + 1
    chart = timeline(take_of(diffs, seconds), [], 0.3)
    [gap] = [band for band in chart.bands if band.kind == "gap"]
    assert chart.lines["main"].count("M") == 3
    assert (gap.left, gap.right) == pytest.approx(100 * seconds[[69, 70]] / seconds[-1], abs=0.01)


@pytest.mark.parametrize("diffs", [[0.1], [np.nan] * 5, [0.1, 0.9] * 3000])
def test_odd_recordings_draw_and_stay_small(diffs):
    chart = timeline(take_of(diffs, np.arange(len(diffs)) / 60), [], 0.3)
    assert 0 < len(chart.bands) < 600 and "nan" not in chart.model_dump_json()


def test_the_plan_keeps_distances_and_is_seen_from_above(result):
    marks = Figures.model_validate_json((result / FIGURES).read_bytes()).plan.marks
    drawn = {mark.shot.name: mark for mark in marks if mark.kind.startswith("photo")}
    rows = [row for row in read_rows(result / PHOTOS, PhotoRow) if row.tx is not None]
    poses = poses_of(rows)  # The simulator's z is up.
    world = poses[:, 0, 3] + 1j * poses[:, 1, 3]
    page = np.array([drawn[row.name].x_cm - 1j * drawn[row.name].y_cm for row in rows]) / 100
    turn, shift = np.polyfit(world, page, 1)
    assert abs(turn) == pytest.approx(1, abs=0.01) and np.abs(turn * world + shift - page).max() < 0.02
    headings = np.exp(-1j * np.radians([drawn[row.name].heading_deg for row in rows]))
    assert np.abs(np.angle(turn * (poses[:, 0, 2] + 1j * poses[:, 1, 2]) / headings, deg=True)).max() < 2


def test_the_scans_edges_lie_on_the_images_only_at_the_right_pose(result):
    scene, photo = Scene.of(Result(result)), read_rows(result / PHOTOS, PhotoRow)[0]
    frame = read_rows(result / FRAMES, FrameRow)[20]
    with reopened(Result(result)) as sources:
        shot = next(each for each in sources.capture.photos if each.name == photo.name).read(640)
        [(_, filmed)] = sources.capture.recordings[0].images.read([frame.frame])

    def contrast_on_edges(image, lens, row):
        comparison = scene.compare(lambda: image, lens, row, 640)
        grey = pixels(comparison.image).astype(np.float32)
        contrast = np.hypot(cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1))
        return contrast[pixels(comparison.edges, cv2.IMREAD_UNCHANGED)[..., 3] > 0].mean()

    lenses = map(Result(result).lens_of, (photo, frame))
    for image, lens, row in zip((shot, filmed), lenses, (photo, frame), strict=True):
        off = row.model_copy(update={"tx": row.tx + 0.03, "tz": row.tz + 0.03})
        assert contrast_on_edges(image, lens, row) > 1.5 * contrast_on_edges(image, lens, off)


def test_a_photo_taken_on_its_side_is_shown_upright(result):
    scene, row = Scene.of(Result(result)), read_rows(result / PHOTOS, PhotoRow)[0]
    lens = ideal_lens((120, 120), 60)
    rolled = poses_of([row]) @ np.array([[0, -1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]])
    views = [scene.compare(lambda: None, lens, each, 120).scan for each in (row, Pose(**pose_cells(rolled, 0)[0]))]
    assert np.abs(pixels(views[0]).astype(int) - pixels(views[1])).mean() < 1


def test_the_worst_sample_shows_the_passer_by_as_nearer(result):
    worst = Figures.model_validate_json((result / FIGURES).read_bytes()).samples[-1]
    blue, _, red = pixels(worst.comparison.depths.difference, cv2.IMREAD_COLOR).astype(int).T
    assert read_rows(result / FRAMES, FrameRow)[worst.shot.frame].status == "unreliable"
    assert (red > blue + 100).mean() > 0.2


def test_names_stay_text_in_the_report():
    name = "</title><script>alert(1)</script>"
    finding = Finding(code='"><script>', severity="warning", message=name, photos=(name,))
    report = Report.of([finding], Contents(stations=0, photos=1, recordings=0, frames=0))
    page = report_page(name, report, [PhotoRow(name=name, status="unregistered", reason=name)], Figures())
    assert page.count("<script>") == 1 and page.count("&lt;script&gt;alert(1)") == 5
