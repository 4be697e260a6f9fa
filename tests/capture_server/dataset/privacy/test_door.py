"""Where masks are found, what is left out, and that formats have no way round."""

import shutil
from collections.abc import Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from calibration.scan.surface import Surface
from capture_server.dataset.export import run
from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.privacy.door import open_door
from capture_server.dataset.privacy.gathering import MaskSources
from capture_server.result import Result
from capture_server.result.folder import link_tree
from capture_server.result.review import Review
from ingest.findings import InputError
from ingest.phone.recording import Footage, Recording
from ingest.photo.photo import Photo
from ingest.scan.station import Station
from tests.capture_server.dataset.export.readers import half_mask

SIZE, PANORAMA = (87, 58), (96, 40)


@pytest.fixture
def capture(room, tmp_path):
    link_tree(room / "capture", tmp_path / "visit/capture")
    return tmp_path / "visit/capture"


@pytest.fixture(scope="module")
def name(result):
    return Result(result).photos[0].name


@contextmanager
def door_of(result, capture, **sources):
    with open_door(Result(result), Review(), MaskSources(**sources), capture) as door:
        yield door


def masked(result, capture, **sources):
    with door_of(result, capture, **sources) as door:
        parts = [*door.photos.values(), *door.stations]
        frames = [n for take in door.recordings.values() for n, cover in enumerate(take.covers) if cover]
        return [part.name for part in parts if part.cover] + frames


def zipped(folder, to):
    shutil.make_archive(to.with_suffix(""), "zip", folder)
    shutil.rmtree(folder)
    return to


def test_masks_count_wherever_they_lie_in_a_capture(result, capture, tmp_path):
    names = [row.name for row in Result(result).photos[:4]]
    for photo, folder in zip(names, ("Masks", "retake/masks", "dslr/privacy masks", "../drawn"), strict=True):
        half_mask(capture / folder / f"{photo}.png", SIZE)
    zipped(capture.parent / "drawn", capture / "masks.zip")
    half_mask(capture / "Masks/iphone/frame_000007.png", (64, 48))
    half_mask(capture / "iphone/masks/frame_000009.png", (64, 48))
    assert masked(result, capture) == [*names, 7, 9]


def test_masks_count_beside_a_zip(result, capture):
    names, visit = [row.name for row in Result(result).photos[:2]], capture.parent
    half_mask(visit / f"Masks/{names[0]}.png", SIZE)
    half_mask(visit / f"drawn/{names[1]}.png", SIZE)
    zipped(visit / "drawn", visit / "masks.zip")
    archive = zipped(capture, visit / "capture.zip")
    half_mask(visit / "Masks/IMG_1.png", SIZE)
    with pytest.raises(InputError, match=r"fit no image: Masks/IMG_1\.png"):
        masked(result, archive)
    (visit / "another room.zip").touch()
    assert masked(result, archive) == names


@pytest.mark.parametrize("file", ["masks.zip", "masks.7z", "masks/more.zip"])
def test_masks_that_cannot_be_opened_stop_the_export(result, capture, file):
    (capture / file).parent.mkdir(exist_ok=True)
    (capture / file).write_bytes(b"cut off")
    with pytest.raises(InputError, match=f"Masks would be missed. {file}"):
        masked(result, capture)


def test_a_retake_that_joins_the_capture_breaks_no_mask(result, capture, name):
    other = Result(result).photos[1].name
    half_mask(capture / f"masks/{name}.png", SIZE)
    (capture / "retake/dslr").mkdir(parents=True)
    (capture / "retake/dslr" / name).write_bytes((capture / "dslr" / other).read_bytes() + b"\0")
    assert masked(result, capture) == [name]


def test_later_masks_apply_unless_they_belong_to_later_images(result, capture, tmp_path):
    later, (first, second, third) = tmp_path / "later", [row.name for row in Result(result).photos[:3]]
    half_mask(later / f"masks/{first}.png", SIZE)
    half_mask(tmp_path / f"drawn/{second}.png", SIZE)
    zipped(tmp_path / "drawn", later / "masks.zip")
    for photo in (third, "NEW.JPG"):
        half_mask(later / f"retake/masks/{photo}.png", SIZE)
        shutil.copy(capture / "dslr" / first, later / "retake" / photo)
    link_tree(capture / "iphone", later / "retake/iphone")
    half_mask(later / "retake/masks/frame_000003.png", (64, 48))
    assert masked(result, capture, later_files=later) == [first, second]
    half_mask(later / "masks/TYPO.png", SIZE)
    with pytest.raises(InputError, match="TYPO"):
        masked(result, capture, later_files=later)


def test_a_later_mask_at_the_same_path_uncovers_nothing_until_the_first_is_withdrawn(result, capture, name, tmp_path):
    half_mask(capture / f"masks/{name}.png", SIZE)
    (tmp_path / "later/masks").mkdir(parents=True)
    Image.new("L", SIZE, 255).save(tmp_path / f"later/masks/{name}.png")
    for withdrawn, kept_share in (((), 0.5), ({f"masks/{name}.png"}, 1)):
        with door_of(result, capture, later_files=tmp_path / "later", withdrawn=withdrawn) as door:
            assert (door.photos[name].cover.mask(SIZE) > 0).mean() == pytest.approx(kept_share, abs=0.1)


def test_a_borrowed_scan_keeps_its_masks_and_takes_no_others(result, capture, name, tmp_path):
    borrower = shutil.copytree(result, tmp_path / "result", ignore=shutil.ignore_patterns(".stages", "surface"))
    (capture / "scan of 1").mkdir()
    (capture / "scans").rename(capture / "scan of 1/scans")
    for file in ("manifest.json", "scans/stations.csv"):
        (borrower / file).write_text((borrower / file).read_text().replace("scans/", "scan of 1/scans/"))
    for mask in ("Station_001", name, "frame_000003", "unknown"):
        half_mask(tmp_path / f"drawn/masks/{mask}.png", PANORAMA)
    (tmp_path / "lender").mkdir()
    zipped(tmp_path / "drawn", tmp_path / "lender/visit.zip")
    assert masked(borrower, capture, lender_files=tmp_path / "lender") == ["Station_001"]
    half_mask(capture / "masks/Station_002.png", PANORAMA)
    assert masked(borrower, capture) == ["Station_002"]


def test_what_was_withdrawn_is_left_out(result, capture, name, tmp_path):
    second = Result(result).photos[1].name
    half_mask(capture / f"masks/{name}.png", SIZE)
    half_mask(tmp_path / f"drawn/{second}.png", SIZE)
    zipped(tmp_path / "drawn", capture / "masks.zip")
    with door_of(result, capture, withdrawn={f"dslr/{name}", "iphone/rgb.mp4", "masks.zip"}) as door:
        assert name not in door.photos and not door.recordings and not door.photos[second].cover
        assert door.notes == [f"Left out, as they were withdrawn: {name}, iphone."]
    with pytest.raises(InputError, match="Process the capture again"):
        masked(result, capture, withdrawn={Result(result).stations[0].file})


def test_two_masks_of_one_photo_both_hide(result, capture, name):
    half_mask(capture / f"masks/{name}.png", SIZE)
    Image.new("L", SIZE).save(capture / f"masks/{Path(name).stem}.png")
    with door_of(result, capture) as door:
        assert not door.photos[name].cover.mask(SIZE).any()


def test_a_format_is_handed_no_reader(result, capture):
    """The import contract keeps formats from making one."""
    with door_of(result, capture) as door:
        pending, seen = [run._scene("a", Result(result), door, Review(), ExportOptions())], {}
    while pending:
        if id(thing := pending.pop()) in seen:
            continue
        seen[id(thing)] = thing
        assert not isinstance(thing, Photo | Station | Footage | Surface | Result | Path), thing
        assert not (isinstance(thing, np.ndarray) and thing.dtype == np.uint8)
        if isinstance(thing, Mapping | list | tuple):
            pending += thing.values() if isinstance(thing, Mapping) else thing
        else:
            pending += [value for key, value in getattr(thing, "__dict__", {}).items() if not key.startswith("_")]
    (log,) = (thing for thing in seen.values() if isinstance(thing, Recording))
    assert not list(log.images.read([0])) and not list(log.depths.read([0]))
