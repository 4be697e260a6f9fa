"""Undistortion on its own, for photos with a known lens or with one that a result recovered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from calibration.geometry.lens import Lens, from_camera, resized, size_of, to_camera
from calibration.lens.photo_checks import calibrations_for
from calibration.lens.undistort import Undistorter, pinhole_of, widest_pinhole
from capture_server.dataset.export.files import Advance, Part, encoded, for_each, safe_stems, save, save_lines
from capture_server.dataset.export.folder import publish, unfinished
from capture_server.dataset.export.manifest import MASKS, PIXELS, CameraEntry, Listing
from capture_server.dataset.export.writing import checksums, mask_files, run_parts
from capture_server.dataset.privacy.masks import Masks, match_masks, undistorted
from capture_server.pipeline.progress import Progress, silent
from capture_server.pipeline.session import opened
from capture_server.pipeline.store import StageStore
from capture_server.result import Result, layout
from capture_server.result.report import Report
from ingest.capture import Capture
from ingest.findings import InputError, UnreadableFileError
from ingest.folder import listing
from ingest.limits import MAX_IMAGE_PIXELS
from ingest.photo.calibration import read_calibrations
from ingest.photo.photo import Photo
from ingest.walk import RESULT_MARKER

Group = tuple[Lens, list[Photo]]


@dataclass(frozen=True)
class Target:
    """What is left out follows the photos: their size, their shape, and the widest view that they fill."""

    width_px: int | None = None
    height_px: int | None = None
    fov_deg: float | None = None
    suffix: str = ".jpg"

    def pinhole(self, lens: Lens) -> Lens:
        width, height = size_of(lens)
        width_px = self.width_px or max(1, round(width * (self.height_px or height) / height))
        widest = widest_pinhole(lens, width_px, self.height_px)
        if (size := size_of(widest))[0] * size[1] > MAX_IMAGE_PIXELS:
            raise InputError(f"{size[0]}x{size[1]} is over {MAX_IMAGE_PIXELS // 10**6} million pixels. Ask for less.")
        return pinhole_of(size, self.fov_deg) if self.fov_deg else widest


def undistort(
    source: Path,
    out: Path,
    target: Target,
    progress: Progress = silent,
    lens_file: Path | None = None,
    masks: Path | None = None,
    moved_to: Path | None = None,
) -> Listing:
    """`source` is a result, or photos in a folder, a zip or one file."""
    with _photos(source, lens_file, moved_to) as (place, capture, groups), mask_files(capture, masks) as drawn:
        pinholes, stems = [target.pinhole(lens) for lens, _ in groups], safe_stems(p.name for p in capture.photos)
        pictures = {r.name: set(r.footage.store.numbers.tolist()) for r in capture.recordings if r.footage}
        matched = match_masks(drawn, stems, [station.name for station in capture.stations], pictures)
        parts = [
            Part("Undistorting the photos", len(group[1]), partial(_write, group, pinhole, stems, matched, target))
            for group, pinhole in zip(groups, pinholes, strict=True)
        ]
        parts.append(Part("", 0, lambda folder, _: _write_cameras(folder, groups, pinholes, stems, target)))
        with unfinished(out, place, *filter(None, [masks])) as work:
            store, lenses = StageStore(work, progress), [lens.tolist() for lens, _ in groups]
            files = [*(photo.path for _, photos in groups for photo in photos), *drawn]
            key = lenses, target, stems, list(drawn.values()), [(f.stat().st_size, f.stat().st_mtime_ns) for f in files]
            folders = run_parts(store, key, parts)
            written = Listing(
                conventions={"pixels": PIXELS, "masks": MASKS},
                cameras={str(n): CameraEntry.of(pinhole) for n, pinhole in enumerate(pinholes, 1)},
                files=checksums(folders, progress),
            )
            written.notes = [f.message for f in capture.findings if f.code == "unreadable_file" and f.photos]
            written.notes += [
                f"{name} is left out: it is damaged, or its lens is not known."
                for name, stem in stems.items()
                if f"images/{stem}{target.suffix}" not in written.files
            ]
            if len(written.files) <= 2:
                raise InputError(f"None of the photos in {source} can be decoded. Copy them from the camera again.")
            publish(out, folders, written.model_dump_json(indent=1).encode())
    return written


@contextmanager
def _photos(source: Path, lens_file: Path | None, moved_to: Path | None) -> Iterator[tuple[Path, Capture, list[Group]]]:
    """Where the capture lies, the capture, and its photos by lens."""
    if not (source / RESULT_MARKER).exists():
        with opened(source) as capture:
            yield source, capture, _supplied(capture, lens_file)
        return
    # Only a result needs these, and they take half a second to load.
    from capture_server.dataset.export.choose import lens_of
    from capture_server.pipeline.sources import reopened
    from capture_server.result.tables import PhotoRow, read_rows

    with reopened(Result(source), moved_to) as sources:
        capture = sources.capture
        sources.verify(photo.path for photo in capture.photos)
        camera_of = {row.name: row.camera_id for row in read_rows(source / layout.PHOTOS, PhotoRow)}
        recovered = [
            (lens_of(each), [photo for photo in capture.photos if camera_of.get(photo.name) == each.camera_id])
            for each in Report.model_validate_json((source / layout.REPORT).read_bytes()).lenses
        ]
        groups = recovered if recovered and not lens_file else _supplied(capture, lens_file)
        yield moved_to or sources.result.manifest.capture, capture, groups


def _supplied(capture: Capture, lens_file: Path | None) -> list[Group]:
    if not capture.photos:
        raise InputError("There is no photo to undistort. Give JPEG, HEIF or ARW files, or a result made from some.")
    groups = []
    for size in sorted({photo.size for photo in capture.photos}):
        cameras = read_calibrations(lens_file, size=size) if lens_file else capture.calibrations
        if fitting := calibrations_for(size, cameras):
            photos = [photo for photo in capture.photos if photo.size == size]
            _require_one_lens(photos)
            # A model that this product wrote lists the lens as shot first.
            groups.append((resized(from_camera(fitting[0]), size), photos))
    if not groups:
        width, height = capture.photos[0].size
        raise InputError(
            f"No plausible calibration is known for photos of {width}x{height}. Give this lens's with --lens, or "
            "recover it with `capture process` and undistort the result."
        )
    return groups


def _require_one_lens(photos: Sequence[Photo]) -> None:
    """As far as EXIF tells. Another lens's calibration gives pictures that look right and are not."""
    examples = {photo.lens_key: photo.name for photo in reversed(photos) if photo.exif.body}
    if len(examples) > 1:
        raise InputError(
            f"{listing(sorted(examples.values()))} differ in body, lens, zoom or format, so one calibration cannot fit "
            "them all. Undistort each set-up's photos with its own, or run `capture process` and undistort the result."
        )


def _write(
    group: Group, pinhole: Lens, stems: dict[str, str], masks: Masks, target: Target, out: Path, advance: Advance
) -> None:
    (lens, photos), undistorter = group, Undistorter(group[0], pinhole)
    valid = encoded(undistorter.valid, ".png")

    def one(photo: Photo) -> None:
        try:
            image, mask = undistorted(undistorter, lens, photo.read, masks.photos.get(photo.name))
        except UnreadableFileError:
            return  # The listing names it.
        save(out / "images" / (stems[photo.name] + target.suffix), image)
        save(out / "masks" / f"{stems[photo.name]}.png", valid if mask is undistorter.valid else mask)

    for_each(one, photos, advance)


def _write_cameras(
    out: Path, groups: Sequence[Group], pinholes: Sequence[Lens], stems: dict[str, str], target: Target
) -> None:
    cameras = [to_camera(pinhole) for pinhole in pinholes]
    lines = [" ".join(map(str, (n, "PINHOLE", c.width, c.height, *c.params))) for n, c in enumerate(cameras, 1)]
    save_lines(out / "cameras.txt", ["# CAMERA_ID, MODEL, WIDTH, HEIGHT, fx, fy, cx, cy", *lines])
    rows = [f"{stems[photo.name]}{target.suffix},{n}" for n, (_, photos) in enumerate(groups, 1) for photo in photos]
    save_lines(out / "images.csv", ["image,camera_id", *rows])
