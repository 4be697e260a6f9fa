from pathlib import Path

import pytest

from capture_server.dataset.privacy.gathering import _located, photo_subject
from capture_server.dataset.privacy.matching import Subject, match_masks
from ingest.findings import InputError


def matched(masks, subjects):
    """Each image's file with its masks, and the notes."""
    matches = match_masks(list(_located({Path(mask): mask for mask in masks})), subjects)
    found = {subject.file: list(map(str, paths)) for (subject, _), paths in matches.masks.items()}
    return found, " ".join(matches.notes)


@pytest.mark.parametrize(
    ("mask", "photo", "other"),
    [
        ("masks/A.png", "dslr/A.JPG", "retake/dslr/A.JPG"),
        ("masks/A.png", "A.JPG", "retake/A.JPG"),
        ("retake/Masks/a.jpg.png", "retake/A.JPG", "dslr/A.JPG"),
        ("retake/masks.zip/A.png", "retake/DCIM/100MSDCF/A.JPG", "A.JPG"),
        ("retake/masks/A.png", "retake.zip/dslr/A.JPG", "dslr/A.JPG"),
        ("dslr/masks/A.png", "dslr/A.JPG", "dslr/retake/A.JPG"),
        ("masks/retake/A.png", "retake/dslr/A.JPG", "dslr/A.JPG"),
        ("masks/dslr/A.JPG.png", "dslr/A.JPG", "retake/dslr/A.JPG"),
        ("masks/101MSDCF/A.png", "DCIM/101MSDCF/A.JPG", "DCIM/100MSDCF/A.JPG"),
    ],
)
def test_the_nearest_photo_of_a_name_gets_the_mask_and_the_other_is_named(mask, photo, other):
    found, notes = matched([mask], map(photo_subject, (other, photo)))
    assert found == {photo: [mask]} and f"(not {other})" in notes


@pytest.mark.parametrize("photos", [("dslr/A.JPG", "retake/A.JPG"), ("DCIM/100MSDCF/A.JPG", "retake/A.JPG")])
def test_a_mask_between_two_photos_hides_both_and_says_why(photos):
    found, notes = matched(["masks/A.png"], map(photo_subject, photos))
    assert list(found) == list(photos) and " and ".join(photos) in notes and "none of which lies nearer" in notes


def test_a_photo_that_is_not_exported_takes_no_mask_from_its_retake():
    given_up = Subject("photo", "dslr/A.JPG", "dslr/A.JPG", goes_out=False)
    subjects = [given_up, photo_subject("retake/dslr/A.JPG")]
    assert "retake/dslr/A.JPG" in matched(["masks/A.png"], subjects)[0]
    assert "retake/dslr/A.JPG" not in matched(["dslr/masks/A.png"], subjects)[0]


def test_a_retake_with_a_mask_of_its_own_leaves_the_first_mask_to_the_first_photo():
    found, notes = matched(["masks/A.png", "retake/masks/A.png"], map(photo_subject, ("dslr/A.JPG", "retake/A.JPG")))
    assert found == {"dslr/A.JPG": ["masks/A.png"], "retake/A.JPG": ["retake/masks/A.png"]} and not notes


@pytest.mark.parametrize(
    ("mask", "recording"),
    [
        ("masks/iphone/frame_000005.png", "iphone"),
        ("masks/retake/iphone/frame_000005.png", "retake/iphone"),
        ("retake/masks/5.png", "retake/iphone"),
        ("iphone/masks/frame_000005.png", "iphone"),
        ("masks/take/frame_000005.png", "take.r3d"),
        ("masks/iphone/frame_000050.png", None),
    ],
)
def test_frames_find_their_recording(mask, recording):
    lengths = {"iphone": 10, "retake/iphone": 100, "take.r3d": 100}
    subjects = [Subject("recording", name, name, range(length)) for name, length in lengths.items()]
    if recording:
        assert matched([mask], subjects)[0] == {recording: [mask]}
    else:
        with pytest.raises(InputError, match="fit no image"):
            matched([mask], subjects)


def test_a_station_that_was_numbered_for_a_namesake_keeps_its_mask():
    subjects = [Subject("station", "Scan_1", "scans/a.e57"), Subject("station", "Scan_2", "retake/scans/a.e57")]
    assert matched(["masks/Scan.png"], subjects)[0] == {"scans/a.e57": ["masks/Scan.png"]}


def test_a_mask_in_another_format_is_not_passed_over():
    with pytest.raises(InputError, match=r"masks/A\.jpg\. Masks are PNG"):
        matched(["masks/A.jpg"], [photo_subject("dslr/A.JPG")])
