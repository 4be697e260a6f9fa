import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.findings import UnreadableFileError
from ingest.photo.calibration import PARAMETER_COUNTS, find_calibrations, read_calibrations
from tests.ingest.photo.writers import folder_of, save

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)
K = np.array([[790.0, 0, 878.5], [0, 791, 584], [0, 0, 1]])
COLMAP = "# Camera list\n1 OPENCV_FISHEYE 1752 1168 790 791 879 584.5 -0.03 -0.005 -0.002 0.0001\n"
ROS = """image_width: 1752
image_height: 1168
camera_matrix: {rows: 3, cols: 3, data: [790, 0, 878.5, 0, 791, 584, 0, 0, 1]}
distortion_model: equidistant
distortion_coefficients: {rows: 1, cols: 4, data: [-0.03, -0.005, -0.002, 1e-4]}
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lens") / "lens"
    return lambda text: read_calibrations(save(path, text.encode()))


def opencv(distortion, matrix=K, **more):
    storage = cv2.FileStorage(".yml", cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    fields = {"image_width": 1752, "image_height": 1168, "camera_matrix": matrix, **more}
    for key, value in (fields | {"distortion_coefficients": np.array([distortion], float)}).items():
        storage.write(key, value)
    return storage.releaseAndGetString()


@pytest.mark.parametrize(
    "text",
    [
        COLMAP,
        "\ufeff" + COLMAP.replace("\n", "\r\n").replace(" ", "\t"),
        ROS,
        "%YAML:1.0\n---\n" + ROS,
        opencv([-0.03, -0.005, -0.002, 1e-4]),
        opencv([-0.03, -0.005, -0.002, 1e-4], fisheye_model=1),
        f"DIM: [1752, 1168]\nK: {K.tolist()}\nD: [[-0.03], [-0.005], [-0.002], [0.0001]]",
    ],
)
def test_every_spelling_gives_the_same_fisheye(read, text):
    (camera,) = read(text)
    assert (camera.model.name, camera.width, camera.height) == ("OPENCV_FISHEYE", 1752, 1168)
    assert camera.params == pytest.approx([790, 791, 879, 584.5, -0.03, -0.005, -0.002, 1e-4])


@SEEDED
@given(st.integers(0, 2**32), st.sampled_from([(4, 1), (4, 0), (5, 0), (8, 0)]))
def test_a_point_lands_half_a_pixel_from_where_opencv_puts_it(read, seed, kind):
    (count, fisheye), rng = kind, np.random.default_rng(seed)
    distortion = np.r_[rng.uniform(-0.05, 0.05, 5), 0, 0, 0][:count]
    point = np.array([[[*rng.uniform(-0.7, 0.7, 2), 1]]])
    expected = (cv2.fisheye if fisheye else cv2).projectPoints(point, np.zeros(3), np.zeros(3), K, distortion)[0]
    (camera,) = read(opencv(distortion, fisheye_model=fisheye))
    assert camera.img_from_cam(point[0]) == pytest.approx(expected[0] + 0.5)


def test_every_supported_colmap_model(read):
    rows = [f"{n} {model} 640 480 500{' 0' * (count - 1)}" for n, (model, count) in enumerate(PARAMETER_COUNTS.items())]
    cameras = read("\n".join(rows))
    assert [camera.model.name for camera in cameras] == list(PARAMETER_COUNTS)
    assert all(camera.verify_params() for camera in cameras)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (COLMAP.replace("OPENCV_FISHEYE", "FOV"), "FOV is none of"),
        (COLMAP[:-8], "needs 8 finite"),
        (COLMAP.replace("791", "nan"), "needs 8 finite"),
        (opencv([0.1] * 8), "k4 to k6"),
        (opencv([0] * 5, K.T.copy()), "transposed"),
        (opencv([0] * 4), "fisheye or an ordinary lens"),
        (opencv([0.1] * 4, K * [[2], [2], [1]]), "fisheye or an ordinary lens"),
        (ROS.replace("image_width", "w"), "no image_width"),
        ("K: " + "[" * 600, "not valid YAML"),
        ("shopping list", "neither"),
        ("#" * (2**22 + 1), "limit"),
    ],
    ids=lambda value: value[:16],
)
def test_what_cannot_be_used_says_why(read, text, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(text)


@SEEDED
@given(st.sampled_from([COLMAP, ROS, opencv([0] * 5)]), st.integers(0, 400), st.integers(0, 9), st.text(max_size=3))
def test_an_edit_gives_a_valid_camera_or_an_error(read, text, start, length, inserted):
    try:
        assert all(camera.verify_params() for camera in read(text[:start] + inserted + text[start + length :]))
    except UnreadableFileError as error:
        assert error.cause


def test_calibrations_are_found_by_content(tmp_path):
    files = {
        "fisheye.TXT": COLMAP,
        "a/lens.yaml": ROS,
        "cameras.txt": "1 PINH",
        "notes.txt": "2 ROOMS",
        "b.yml": "a: 1",
    }
    for file, text in files.items():
        save(tmp_path / file, text.encode())
    found = find_calibrations(folder_of(tmp_path))
    assert (len(found.parts), len(found.claimed)) == (2, 3)
    assert [finding.file for finding in found.findings if finding.code == "unreadable_file"] == ["cameras.txt"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig"])
@pytest.mark.parametrize(("name", "text"), [("lens.txt", COLMAP), ("lens.yml", ROS)], ids=["colmap", "ros"])
def test_a_lens_saved_by_windows_is_found(tmp_path, encoding, name, text):
    save(tmp_path / name, text.replace("\n", "\r\n").encode(encoding))
    (camera,) = find_calibrations(folder_of(tmp_path)).parts
    assert camera.params == pytest.approx([790, 791, 879, 584.5, -0.03, -0.005, -0.002, 1e-4])
