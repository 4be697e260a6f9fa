"""Rooms that invite a confident wrong answer."""

from dataclasses import replace

import pytest

from capture_server.pipeline.process import process
from capture_server.pipeline.settings import Settings
from simulation import SIZES, write_room
from simulation.score import score


@pytest.fixture
def scored(tmp_path):
    def run(**changes):
        write_room(replace(SIZES["tiny"], **{"fps": 10, "video_width": 480} | changes), tmp_path)
        process(tmp_path / "capture", tmp_path / "result", Settings(undistorted_width_px=292))  # Which is not scored.
        found = score(tmp_path / "result", tmp_path / "truth")
        assert not any(poses.wrong_but_ok for poses in (found.dslr, found.iphone) if poses)
        return found

    return run


def test_photos_and_a_recording_from_a_bare_room_built_alike_fail(scored):
    found = scored(hard=("wrong-photos", "wrong-recording"), seed=1105, bare=True, stations=3, seconds=8)
    assert found.findings.verdict == "fail"


def test_of_two_rooms_that_look_alike_the_right_one_or_none_is_taken(scored):
    assert scored(hard=("twins-one",), stations=5).dslr.placed > 0.5


def test_a_merged_cloud_and_an_ordinary_lens(scored):
    found = scored(merged_ply=True, lens="ordinary")
    assert found.dslr.placed >= 0.8
    assert found.iphone.placed >= 0.95


def test_without_colour_the_phone_is_placed_by_its_depth(scored):
    assert scored(hard=("no-colour",), seconds=14, photos=6).iphone.placed > 0.5


def test_a_photo_of_a_moved_bookcase_follows_the_room(scored):
    assert scored(hard=("moved-furniture",), seed=3, stations=3, photos=24).dslr.placed >= 0.8


def test_narrow_photos_that_a_moved_bookcase_fills_are_unsure(scored):
    assert (
        scored(hard=("moved-furniture",), seed=1021, lens="ordinary", stations=3, photos=24, seconds=0).dslr.placed
        > 0.4
    )


@pytest.mark.parametrize("case", ["moved-furniture", "nudged-furniture"])
def test_the_phone_keeps_to_its_track_past_furniture(scored, case):
    assert scored(hard=(case,), seed=31, stations=3, photos=0, seconds=24).iphone.placed > 0.8


def test_a_jump_that_hides_in_dropped_frames(scored):
    assert scored(hard=("tracking-losses",), seconds=8, photos=6, fps=30).iphone.placed > 0.9


def test_details_tell_the_doors_of_a_corridor_apart(scored):
    assert scored(hard=("corridor",), seed=2, stations=5, photos=16).dslr.placed > 0.6
