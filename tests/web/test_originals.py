import pytest

from capture_server.service.web.originals import files_of

PATHS = dict.fromkeys(
    ["a.zip", "b.r3d", "dslr/1.JPG", "take/rgb.mp4", "take/depth/0.png", "take2/x", "two/a.jsonl", "odometry.csv"], ""
)


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("take", ("take/depth/0.png", "take/rgb.mp4")),
        ("a.zip/inner/take", ("a.zip",)),
        ("b.r3d", ("b.r3d",)),
        ("two/a.jsonl", ("two/a.jsonl",)),
        ("odometry.csv", tuple(sorted(PATHS))),
    ],
)
def test_a_recording_needs_only_its_own_files(name, files):
    assert files_of(name, PATHS, True) == files


def test_a_photo_needs_itself_or_its_zip():
    assert files_of("dslr/1.JPG", PATHS, False) == ("dslr/1.JPG",)
    assert files_of("a.zip/DCIM/1.JPG", PATHS, False) == ("a.zip",)
