"""Checks on the photos' lenses that need no registration."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ingest.findings import Finding
from ingest.folder import listing
from ingest.photo.photo import Photo

if TYPE_CHECKING:
    import pycolmap

FOCAL_RANGE = (0.15, 6.0)
"""In lengths of the image's longer side: from a circular fisheye to a 200 mm lens."""
MAX_FOCAL_MISMATCH = 0.05
"""Between fx and fy. Pixels are square, and real calibrations differ by under 1%."""
MAX_CENTRE_OFFSET = 0.08
"""As a share of the width or height. A screw-mount fisheye is off by 3%; a K for another size by 10% or more."""
MAX_COEFFICIENT = 5.0
"""For k1. Real lenses stay under 1; more means coefficients in other units."""


def check_lenses(photos: Sequence[Photo], calibrations: "Sequence[pycolmap.Camera]") -> list[Finding]:
    findings = _changes(photos)
    sizes = sorted({photo.size for photo in photos})
    # A COLMAP model can hold a camera for every photo, all with the same fault.
    faults = {(_named(camera), fault) for camera in calibrations if (fault := _fault(camera, sizes))}
    for name, fault in sorted(faults):
        message = (
            f"The supplied calibration ({name}) is not used: {fault}. Supply this lens's own, or leave it out: "
            "the lens is then recovered from the photos."
        )
        findings.append(Finding(code="intrinsics_implausible", severity="warning", message=message))
    return findings


def calibrations_for(size: tuple[int, int], calibrations: "Sequence[pycolmap.Camera]") -> "list[pycolmap.Camera]":
    """The plausible ones that fit photos of this size once scaled, each still at its own size."""
    return [camera for camera in calibrations if not _fault(camera, [size])]


def _fault(camera: "pycolmap.Camera", sizes: Sequence[tuple[int, int]]) -> str | None:
    size = np.array([camera.width, camera.height])
    focal = np.array([camera.focal_length_x, camera.focal_length_y]) / size.max()
    centre = np.array([camera.principal_point_x, camera.principal_point_y])
    if not FOCAL_RANGE[0] <= focal.min() <= focal.max() <= FOCAL_RANGE[1]:
        return "its focal length in pixels fits no lens at that image size"
    if focal.max() / focal.min() > 1 + MAX_FOCAL_MISMATCH:
        return "its two focal lengths differ, although pixels are square"
    if np.abs(centre / size - 0.5).max() > MAX_CENTRE_OFFSET:
        return "its principal point is far from the centre, as if it were for another image size or orientation"
    if any(abs(camera.params[index]) > MAX_COEFFICIENT for index in camera.extra_params_idxs()[:1]):
        return "its distortion is stronger than any lens's"
    # Either size may have been rounded to whole pixels when it was scaled.
    if sizes and not any(abs(w * size[1] - h * size[0]) <= max(w, h, *size) for w, h in sizes):
        return f"it has another shape than the photos ({listing([f'{w}x{h}' for w, h in sizes])})"
    return None


def _named(camera: "pycolmap.Camera") -> str:
    return f"{camera.model.name}, {camera.width}x{camera.height}"


def _changes(photos: Sequence[Photo]) -> list[Finding]:
    by_lens: dict[Hashable, list[Photo]] = defaultdict(list)
    for photo in photos:
        by_lens[photo.lens_key].append(photo)
    if len(by_lens) < 2:
        return []
    groups = sorted(by_lens.values(), key=len, reverse=True)
    kinds = [f"{len(group)} from {group[0].name} on ({_described(group[0])})" for group in groups]
    message = (
        f"The photos come from {len(groups)} set-ups of body, lens, zoom or format: {listing(kinds)}. Each needs "
        "its own calibration, which a few photos give poorly. Keep one set-up for a room, and tape a zoom ring."
    )
    others = tuple(photo.name for group in groups[1:] for photo in group)
    return [Finding(code="lens_changed", severity="warning", message=message, photos=others)]


def _described(photo: Photo) -> str:
    exif = photo.exif
    parts = (
        exif.body,
        exif.lens,
        exif.focal_mm and f"at {exif.focal_mm:g} mm",
        exif.digital_zoom not in (None, 1) and f"digital zoom {exif.digital_zoom:g}",
        exif.distortion_corrected and "distortion corrected",
        f"{photo.size[0]}x{photo.size[1]} {photo.path.suffix[1:].upper()}",
    )
    return ", ".join(part for part in parts if isinstance(part, str))
