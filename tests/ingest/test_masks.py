import shutil

import pytest

from capture_server.parts import part_of
from ingest.capture import open_capture
from tests.ingest.photo.writers import jpeg, picture, save


@pytest.mark.parametrize(
    ("path", "part"),
    [
        ("masks/DSC1.png", "mask"),
        ("Masks/DSC1.JPG.PNG", "mask"),
        ("retake/masks/iphone/frame_000012.png", "mask"),
        ("privacy masks (2)/DSC1.png", "mask"),
        ("masks/DSC1.jpg", "mask"),
        ("masks.zip", "mask"),
        ("retake/MASKS 2.zip", "mask"),
        ("hall of masks/dslr/DSC1.JPG", "photo"),
        ("hall of masks/iphone/depth/000001.png", "recording"),
        ("hall of masks/Project.e57", "scan"),
        ("dslr/resized_anon_masks/DSC1.png", "photo"),
        ("damask/DSC1.png", "photo"),
        ("hall of masks.zip", "archive"),
    ],
)
def test_a_mask_is_known_by_its_path(path, part):
    assert part_of(path) == part


def test_masks_are_a_part_of_the_capture_and_no_leftovers(tmp_path):
    capture = tmp_path / "capture"
    save(capture / "dslr/DSC1.JPG", jpeg(picture()))
    for name in ("Masks/DSC1.png", "retake/masks/DSC1.jpg", "../drawn/DSC2.png"):
        save(capture / name, b"drawn")
    shutil.make_archive(capture / "masks", "zip", tmp_path / "drawn")
    opened = open_capture(capture, tmp_path / "scratch")
    assert sorted(opened.masks.values()) == ["Masks/DSC1.png", "masks.zip/DSC2.png", "retake/masks/DSC1.jpg"]
    assert list(opened.files.values()) == ["dslr/DSC1.JPG"] and not opened.findings
