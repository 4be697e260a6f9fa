"""Undistortion on its own, for photos with a known lens or with one that a result recovered."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from calibration.geometry.lens import Lens, from_camera, resized, size_of, to_camera
from calibration.lens.photo_checks import calibrations_for
from calibration.lens.undistort import pinhole_of
from capture_server.dataset.export.collection import UNDISTORTED, DatasetFolder, working_in
from capture_server.dataset.export.files import Advance, Part, encoded, for_each, safe_stems, save, save_lines
from capture_server.dataset.export.manifest import MASKS, PIXELS, CameraEntry, Listing
from capture_server.dataset.export.writing import checksums, write_parts
from capture_server.dataset.privacy.album import Album, open_album
from capture_server.dataset.privacy.gathering import MaskSources
from capture_server.dataset.privacy.pictures import OutgoingPhoto
from capture_server.pipeline.progress import Progress, silent
from capture_server.result import Result
from capture_server.result.lenses import common_pinhole
from capture_server.result.publisher import EXPORT_MARKER, Publisher
from capture_server.result.review import Review
from capture_server.result.undistorting import SharedUndistorter
from ingest.findings import InputError, UnreadableFileError
from ingest.folder import listing
from ingest.limits import MAX_IMAGE_PIXELS
from ingest.photo.calibration import read_calibrations
from ingest.walk import RESULT_MARKER


@dataclass(frozen=True)
class Group:
    """Photos that share a lens."""

    lens: Lens
    photos: dict[OutgoingPhoto, Lens]
    """Each with its own, which differs at most in the principal point."""


@dataclass(frozen=True)
class Target:
    """What is left out follows the photos: their size, their shape, and the widest view that they fill."""

    width_px: int | None = None
    height_px: int | None = None
    fov_deg: float | None = None
    suffix: str = ".jpg"

    def pinhole(self, group: Group) -> Lens:
        width, height = size_of(group.lens)
        width_px = self.width_px or max(1, round(width * (self.height_px or height) / height))
        widest = common_pinhole([group.lens, *group.photos.values()], width_px, self.height_px)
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
    with _photos(source, lens_file, MaskSources(masks), moved_to) as (place, album, groups):
        pinholes, stems = list(map(target.pinhole, groups)), safe_stems(photo.name for photo in album.photos)
        parts = [
            Part("Undistorting the photos", len(group.photos), partial(_write, group, pinhole, stems, target))
            for group, pinhole in zip(groups, pinholes, strict=True)
        ]
        parts.append(Part("", 0, lambda folder, _: _write_cameras(folder, groups, pinholes, stems, target)))
        lenses = [lens.tolist() for group in groups for lens in (group.lens, *group.photos.values())]
        with working_in(out, place, *filter(None, [masks])) as work:
            DatasetFolder(out, UNDISTORTED)  # Refuses a folder that holds scenes.
            files = write_parts(work, (lenses, target, stems, album.fingerprint), parts, progress)
            missing = [name for name, stem in stems.items() if f"images/{stem}{target.suffix}" not in files]
            if len(missing) == len(stems):
                raise InputError(f"None of the photos in {source} can be decoded. Copy them from the camera again.")
            written = Listing(
                conventions={"pixels": PIXELS, "masks": MASKS},
                cameras={str(n): CameraEntry.of(pinhole) for n, pinhole in enumerate(pinholes, 1)},
                notes=album.notes
                + [f"{name} is left out: it is damaged, or its lens is not known." for name in missing],
                files=checksums(files, progress),
            )
            publisher = Publisher(out, EXPORT_MARKER)
            earlier = publisher.published()
            publisher.replace(files, written.model_dump_json(indent=1).encode())
    if earlier:
        written.notes.append(f"The {len(earlier):,} files of the earlier run in {out} were replaced.")
    return written


@contextmanager
def _photos(
    source: Path, lens_file: Path | None, masks: MaskSources, moved_to: Path | None
) -> Iterator[tuple[Path, Album, list[Group]]]:
    """Where the capture lies, its photos, and the same by lens."""
    if not (source / RESULT_MARKER).exists():
        with open_album(source, masks) as album:
            yield source, album, _supplied(album, lens_file)
        return
    from capture_server.dataset.privacy.door import open_door  # It takes half a second to load.

    result = Result(source)
    with open_door(result, Review(), masks, moved_to) as door:
        album, recovered = door.album(), []
        for described in result.report.lenses:
            rows = [row for row in result.photos if row.camera_id == described.camera_id and row.name in door.photos]
            photos = {door.photos[row.name]: result.lens_of(row) for row in rows}
            recovered.append(Group(result.lens(described.camera_id), photos))
        groups = recovered if recovered and not lens_file else _supplied(album, lens_file)
        yield moved_to or result.manifest.capture, album, groups


def _supplied(album: Album, lens_file: Path | None) -> list[Group]:
    if not album.photos:
        raise InputError("There is no photo to undistort. Give JPEG, HEIF or ARW files, or a result made from some.")
    groups = []
    for size in sorted({photo.size for photo in album.photos}):
        cameras = read_calibrations(lens_file, size=size) if lens_file else album.calibrations
        if fitting := calibrations_for(size, cameras):
            photos = [photo for photo in album.photos if photo.size == size]
            _require_one_lens(photos)
            # A model that this product wrote lists the lens as shot first.
            lens = resized(from_camera(fitting[0]), size)
            groups.append(Group(lens, dict.fromkeys(photos, lens)))
    if not groups:
        width, height = album.photos[0].size
        raise InputError(
            f"No plausible calibration is known for photos of {width}x{height}. Give this lens's with --lens, or "
            "recover it with `capture process` and undistort the result."
        )
    return groups


def _require_one_lens(photos: Sequence[OutgoingPhoto]) -> None:
    """As far as EXIF tells. Another lens's calibration gives pictures that look right and are not."""
    examples = {photo.setup: photo.name for photo in reversed(photos) if photo.setup}
    if len(examples) > 1:
        raise InputError(
            f"{listing(sorted(examples.values()))} differ in body, lens, zoom or format, so one calibration cannot fit "
            "them all. Undistort each set-up's photos with its own, or run `capture process` and undistort the result."
        )


def _write(group: Group, pinhole: Lens, stems: dict[str, str], target: Target, out: Path, advance: Advance) -> None:
    shared = SharedUndistorter(group.lens, pinhole)
    valid_png = encoded(shared.valid, ".png")

    def one(photo: OutgoingPhoto) -> None:
        try:
            image, mask = photo.undistorted(shared.through(group.photos[photo]))
        except UnreadableFileError:
            return  # The listing names it.
        save(out / "images" / (stems[photo.name] + target.suffix), image)
        save(out / "masks" / f"{stems[photo.name]}.png", valid_png if mask is shared.valid else mask)

    for_each(one, group.photos, advance)


def _write_cameras(
    out: Path, groups: Sequence[Group], pinholes: Sequence[Lens], stems: dict[str, str], target: Target
) -> None:
    cameras = [to_camera(pinhole) for pinhole in pinholes]
    lines = [" ".join(map(str, (n, "PINHOLE", c.width, c.height, *c.params))) for n, c in enumerate(cameras, 1)]
    save_lines(out / "cameras.txt", ["# CAMERA_ID, MODEL, WIDTH, HEIGHT, fx, fy, cx, cy", *lines])
    rows = [f"{stems[photo.name]}{target.suffix},{n}" for n, group in enumerate(groups, 1) for photo in group.photos]
    save_lines(out / "images.csv", ["image,camera_id", *rows])
