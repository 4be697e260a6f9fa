"""Masks that users supply, to keep people and private things out of every image."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

import cv2
import numpy as np

from calibration.geometry.lens import Lens, size_of
from calibration.lens.undistort import USABLE, Undistorter, resized_mask
from ingest.arrays import Bytes
from ingest.findings import InputError
from ingest.folder import listing

MAGENTA = (255, 0, 255)
"""What ScanNet++ paints anonymised pixels with."""
MAX_SHAPE_MISMATCH = 0.02
_FRAME = re.compile(r"(?:frame_)?(\d{1,9})(?:\.jpe?g)?")
_Place = tuple[dict[Any, Path], str | int]
"""A table of `Masks`, and an image's key in it."""


@dataclass(frozen=True)
class Masks:
    photos: dict[str, Path] = field(default_factory=dict)
    stations: dict[str, Path] = field(default_factory=dict)
    frames: dict[str, dict[int, Path]] = field(default_factory=lambda: defaultdict(dict))
    """By recording, and by the picture's number in its video or in its file's name."""


def match_masks(
    files: Mapping[Path, str], photos: Iterable[str], stations: Iterable[str], recordings: Mapping[str, Collection[int]]
) -> Masks:
    """`files` have their names in the folder of masks. One that fits no image is an error: it hides nothing."""
    masks, unmatched = Masks(), []
    targets: dict[str, list[_Place]] = defaultdict(list)
    for name in photos:
        for key in {name.casefold(), name.casefold().rpartition(".")[0]}:
            targets[key].append((masks.photos, name))
    for name in stations:
        targets[name.casefold()].append((masks.stations, name))
    for path, file in files.items():
        parts = PurePosixPath(file.casefold().removesuffix(".png")).parts
        tails = ("/".join(parts[start:]) for start in range(len(parts)))
        found = next((targets[tail] for tail in tails if tail in targets), None) or _frame(parts, recordings, masks)
        if not found or not file.casefold().endswith(".png"):
            unmatched.append(file)
        for table, target in found:
            if table.setdefault(target, path) != path:
                raise InputError(f"{files[table[target]]} and {file} are masks of the same image. Merge them into one.")
    if unmatched:
        raise InputError(
            f"These masks fit no image: {listing(unmatched)}. Masks are PNG files, named like a photo (DSC00012.png), "
            "a station, or a frame of a recording's video (RECORDING/frame_000012.png). Rename or remove them."
        )
    return masks


def _frame(parts: tuple[str, ...], recordings: Mapping[str, Collection[int]], masks: Masks) -> list[_Place]:
    folder = f"/{'/'.join(parts[:-1])}/"
    named = [name for name in recordings if len(recordings) == 1 or f"/{name.casefold()}/" in folder]
    if not named or not (match := _FRAME.fullmatch(parts[-1])):
        return []
    name, number = max(named, key=len), int(match[1])
    return [(masks.frames[name], number)] if number in recordings[name] else []


def read_mask(path: Path | None, size: tuple[int, int]) -> Bytes:
    """At `size`, with 0 where masked and 255 elsewhere."""
    if path is None:
        return np.full(size[::-1], USABLE, np.uint8)
    data = np.fromfile(path, np.uint8)
    mask = cv2.imdecode(data, cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION) if data.size else None
    if mask is None:
        raise InputError(f"The mask {path.name} cannot be read. Save it again as a PNG: white to keep, black to hide.")
    height, width = mask.shape
    if abs(width / height * size[1] / size[0] - 1) > MAX_SHAPE_MISMATCH:
        raise InputError(
            f"The mask {path.name} is {width}x{height}, which is not the shape of its image ({size[0]}x{size[1]}). "
            "Draw it on the whole picture as the sensor stored it, not turned upright."
        )
    return resized_mask(mask, size)


def painted(image: Bytes, mask: Bytes) -> Bytes:
    if mask.all():
        return image
    image = image.copy()
    image[mask == 0] = MAGENTA
    return image


def undistorted(
    undistort: Undistorter, lens: Lens, read: Callable[[int], Bytes], mask: Path | None
) -> tuple[Bytes, Bytes]:
    """The image with what is masked painted over, and the mask of its usable pixels."""
    image = undistort(read(undistort.source_px))
    if mask is None:
        return image, undistort.valid
    shown = undistort.mask(read_mask(mask, size_of(lens)))
    return painted(image, shown | ~undistort.valid), shown & undistort.valid
