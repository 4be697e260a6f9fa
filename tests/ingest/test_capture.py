import os
import shutil
import stat
import struct
import unicodedata
import zipfile
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest import limits
from ingest.capture import open_capture
from ingest.findings import InputError
from tests.ingest.phone.writers import stray, synthetic
from tests.ingest.photo.writers import folder_of, jpeg, picture, save
from tests.ingest.scan.writers import room, write_e57

A, B = jpeg(picture(0)), jpeg(picture(1))
CAMERAS = b"1 PINHOLE 96 64 80 80 48 32\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """A whole capture's files, by name."""
    root = tmp_path_factory.mktemp("session")
    stray(synthetic(tmp_path_factory.mktemp("source")), root / "iphone")
    write_e57(root / "Project.E57", [room()])
    files = {name: path.read_bytes() for path, name in folder_of(root).names.items()}
    return files | {"DCIM/100MSDCF/a.JPG": A, "DCIM/100MSDCF/b.jpeg": B}


@pytest.fixture
def opened(tmp_path):
    def write_and_open(files, path="", scratch="scratch"):
        for name, data in files.items():
            save(tmp_path / "in" / name, data)
        return open_capture(tmp_path / "in" / path, tmp_path / scratch)

    return write_and_open


def summary(capture):
    return (
        len(capture.stations),
        [p.name for p in capture.photos],
        [len(r) for r in capture.recordings],
        faults(capture),
    )


def faults(capture):
    return [(finding.code, finding.file) for finding in capture.findings if finding.severity != "info"]


def littered(files):
    junk = [".DS_Store", "DCIM/Thumbs.db", "DCIM/100MSDCF/._a.JPG", "__MACOSX/c.jpg", ".Trashes/501/d.jpg"]
    return {f"Salle à manger 2/{name}": data for name, data in (files | dict.fromkeys(junk, b"junk")).items()}


def phone_zipped(files, name):
    phone = {file.removeprefix("iphone/"): data for file, data in files.items() if file.startswith("iphone/")}
    return {file: data for file, data in files.items() if not file.startswith("iphone/")} | {name: zipped(phone)}


HANDOVERS = {
    "folder": lambda files: (files, ""),
    "wrapped and littered": lambda files: (littered(files), ""),
    "zip": lambda files: ({"c.ZIP": zipped(littered(files))}, "c.ZIP"),
    "zip without a suffix": lambda files: ({"download": zipped(files)}, "download"),
    "zip in a folder": lambda files: (phone_zipped(files, "take.r3d"), ""),
    "zip in a zip": lambda files: ({"c.zip": zipped(phone_zipped(files, "take.zip"))}, "c.zip"),
    "backslashes": lambda files: ({"c.zip": zipped({n.replace("/", "\\"): d for n, d in files.items()})}, "c.zip"),
    "zip beside its contents": lambda files: (files | {"c.zip": zipped(files)}, ""),
    "with a document": lambda files: (files | {"notes.docx": zipped({"thumbnail.jpeg": jpeg(picture(5))})}, ""),
    "with a result": lambda files: (files | {"out/.capture-result": b"", "out/c.jpg": jpeg(picture(5))}, ""),
    "zip with a result": lambda files: ({"c.zip": zipped(files | {"o/.capture-result": b"", "o/c.jpg": b""})}, ""),
}


@pytest.mark.parametrize("handover", HANDOVERS)
def test_every_handover_gives_the_same_capture(opened, session, handover):
    capture = opened(*HANDOVERS[handover](session))
    assert summary(capture) == (1, ["a.JPG", "b.jpeg"], [24], [])
    assert capture.findings == ()


def test_one_lone_file_comes_without_its_neighbours(opened):
    assert summary(opened({"a.jpg": A, "b.jpg": B}, "b.jpg")) == (0, ["b.jpg"], [], [])


def test_names_do_not_depend_on_the_scratch_folder(opened):
    files = {"card.zip": zipped({"x/a.jpg": A})}
    for scratch in ("one", "one", "in/work", "in/work"):
        assert [photo.file for photo in opened(files, scratch=scratch).photos] == ["card.zip/x/a.jpg"]


@pytest.mark.parametrize(
    "name", ["é.jpg".encode("cp437"), "é.jpg".encode(), unicodedata.normalize("NFD", "é.jpg").encode()]
)
def test_accents_in_a_zip_without_the_unicode_flag(opened, name):
    placeholder = "Q" * len(name)
    assert opened({"c.zip": zipped({placeholder: A}).replace(placeholder.encode(), name)}).photos[0].name == "é.jpg"


def test_links_are_followed_once_and_never_upwards(opened, tmp_path):
    opened({"card/a.jpg": A})
    save(tmp_path / "elsewhere/b.jpg", B)
    save(tmp_path / "neighbour/c.jpg", jpeg(picture(2)))
    links = {"alias": "card", "card/loop": "..", "up": "..", "more": "../elsewhere", "gone.e57": "x", "self": "self"}
    for link, target in links.items():
        (tmp_path / "in" / link).symlink_to(target)
    os.mkfifo(tmp_path / "in/pipe.jpg")
    capture = opened({})
    assert [photo.file for photo in capture.photos] == ["card/a.jpg", "more/b.jpg"]
    assert faults(capture) == [("unreadable_file", "gone.e57"), ("unreadable_file", "self")]


def test_paths_in_a_zip_stay_inside_it(opened, tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    entries = {"../../../out.jpg": B, f"{tmp_path}/absolute.jpg": A, link: str(tmp_path), "link/through.txt": b"x"}
    capture = opened({"c.zip": zipped(entries)}, "c.zip")
    assert {path.name for path in tmp_path.iterdir()} == {"in", "scratch"}
    assert faults(capture) == [("unreadable_file", "../../../out.jpg"), ("unreadable_file", "link")]


def encrypted(data):
    at = data.index(b"PK\x01\x02") + 8
    return data[:at] + b"\x01" + data[at + 1 :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"b.jpg": B})[:-40], "cut off"),
        (b"", "cut off"),
        (encrypted(zipped({"b.jpg": B})), "password"),
        (zipped({"b.jpg": B}, zipfile.ZIP_BZIP2), "Deflate"),
    ],
    ids=["cut off", "empty", "encrypted", "bzip2"],
)
def test_a_bad_zip_is_a_finding_in_a_capture_and_an_error_alone(opened, data, cause):
    capture = opened({"a.jpg": A, "bad.zip": data})
    assert summary(capture) == (0, ["a.jpg"], [], [("unreadable_file", "bad.zip")])
    with pytest.raises(InputError, match=cause):
        opened({}, "bad.zip")


def test_a_damaged_entry_loses_only_itself(opened):
    data = zipped({"x/a.jpg": A, "x/b.jpg": B}, zipfile.ZIP_STORED).replace(B[-60:], bytes(60))
    capture = opened({"c.zip": data}, "c.zip")
    assert summary(capture) == (0, ["a.jpg"], [], [("unreadable_file", "x/b.jpg")])
    assert capture.findings[0].photos == ("b.jpg",)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.integers(0, 2**32))
def test_a_damaged_zip_never_yields_changed_bytes(tmp_path_factory, seed):
    root, rng = tmp_path_factory.getbasetemp() / "damaged", np.random.default_rng(seed)
    data = np.frombuffer(zipped({"x/a.jpg": A, "b.jpg": B}), np.uint8).copy()
    data[rng.integers(-130, 50, 2)] = rng.integers(0, 256, 2)
    try:
        capture = open_capture(save(root / "c.zip", data.tobytes()), root / "scratch")
    except InputError as error:
        assert "c.zip" in str(error)
    else:
        assert {photo.path.read_bytes() for photo in capture.photos} <= {A, B}


def test_expansion_is_refused_before_anything_is_written(opened, tmp_path):
    data = bytearray(zipped({"a.jpg": A, "big.xyz": b"0"}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 2**31)
    with pytest.raises(InputError, match=r"would unpack to 2\.1 GB"):
        opened({"c.zip": data})
    assert not folder_of(tmp_path / "scratch").names


def test_zips_inside_a_zip_share_its_allowance(opened, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_ALLOWANCE_BYTES", 10**6)
    inner = zipped({"zeros": bytes(600_000)})
    with pytest.raises(InputError, match=r"2\.zip would unpack"):
        opened({"c.zip": zipped({"1.zip": inner, "2.zip": inner})})


def test_depth_of_zips_is_limited(opened):
    data = zipped({"a.jpg": A})
    for _ in range(limits.MAX_ZIP_DEPTH):
        data = zipped({"inner.zip": data})
    with pytest.raises(InputError, match="inside 8 other zips"):
        opened({"c.zip": data})


def test_too_many_entries_are_refused_from_the_end_record(opened):
    record = b"PK\x06\x06" + struct.pack("<Q2H2I4Q", 44, 45, 45, 0, 0, 10**7, 10**7, 0, 0) + b"PK\x06\x07" + bytes(16)
    with pytest.raises(InputError, match="more than 2,000,000 files"):
        opened({"c.zip": record + zipped({})})


@pytest.mark.parametrize("pack", [dict, lambda files: {"c.zip": zipped(files)}])
def test_too_many_files_are_refused(opened, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_FILES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        opened(pack(dict.fromkeys("abc", b"")))


def test_a_full_disk_is_refused(opened, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
    with pytest.raises(InputError, match="Make room"):
        opened({"c.zip": zipped({"a.jpg": A})})


@pytest.mark.parametrize(
    ("files", "cause"),
    [({}, "No such file"), ({"notes.pdf": b"%PDF"}, "holds no scan.*notes.pdf"), ({".capture-result": b""}, "result")],
)
def test_nothing_to_open_is_an_error_with_a_remedy(opened, files, cause):
    with pytest.raises(InputError, match=f"{cause}.*Give the"):
        opened(files)


def test_files_that_no_reader_took_are_listed(opened):
    capture = opened({"a.jpg": A, "b.NEF": b"raw", "c.tif": b"", "more.7z": b"7z", "notes.pdf": b"%PDF"})
    assert faults(capture) == [("unreadable_file", "c.tif"), ("unreadable_file", "more.7z")]
    assert [f.code for f in capture.findings if "b.NEF" in f.message and "notes" not in f.message] == ["unused_files"]


def test_the_phones_colmap_camera_is_not_the_photos_lens(opened, session):
    files = {name.replace("iphone/", "take/"): data for name, data in session.items()}
    capture = opened(files | {"take/colmap/cameras.txt": CAMERAS.replace(b"80", b"70"), "colmap/cameras.txt": CAMERAS})
    assert [camera.focal_length_x for camera in capture.calibrations] == [80]


def test_a_model_does_not_describe_photos_that_were_undistorted_since(opened):
    assert not opened({"dslr/colmap/cameras.txt": CAMERAS, "dslr/resized_undistorted_images/a.JPG": A}).calibrations
    assert opened({"dslr/resized_images/a.JPG": B}).calibrations
