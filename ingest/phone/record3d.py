"""Record3D: the inside of an .r3d file, or the app's "EXR + JPG" export."""

from contextlib import closing, suppress
from functools import partial

import lzfse
import numpy as np
import OpenEXR

from ingest.findings import UnreadableFileError
from ingest.phone.assemble import Log, assemble
from ingest.phone.depths import open_depth_files, shape_like
from ingest.phone.pictures import ENDINGS, Raster, open_images
from ingest.phone.poses import from_arkit_axes, from_quaternions, pinhole
from ingest.phone.recording import Recording
from ingest.phone.take import NUMBER, Directory, File, Take
from ingest.phone.text import (
    Object,
    as_list,
    as_numbers,
    as_rate,
    as_rows,
    as_shape,
    mentions,
    report_blanks,
    salvage_object,
)

FILES = {
    "": r"metadata(\.json)?|icon|sound\.m4a",
    "rgbd": r"\d+\.(jpg|depth|conf)",
    "rgb": r"\d+\.jpg",
    "depth": r"\d+\.exr",
}


def logs(directory: Directory) -> list[str]:
    for log in ("metadata", "metadata.json"):
        if mentions(directory.files.get(log), "poses", "K", "fps"):
            return [log]
    if directory.below("rgbd").numbered(rf"{NUMBER}\.(?:depth|conf)"):
        return ["metadata"]
    is_export = directory.below("depth").numbered(rf"{NUMBER}\.exr") and directory.below("rgb").files
    return ["metadata.json"] if is_export else []


def read(take: Take) -> Recording:
    metadata, _ = salvage_object(take, take.file(take.log))
    log = _log(take, metadata)
    rgbd, rgb, exr = (take.directory.below(name) for name in ("rgbd", "rgb", "depth"))
    jpegs = rgbd.numbered(rf"{NUMBER}\.jpg") or rgb.numbered(rf"{NUMBER}\.jpg")
    images = open_images(take, jpegs, "rgbd" if take.log == "metadata" else "rgb")
    depths = open_depth_files(
        take,
        rgbd.numbered(rf"{NUMBER}\.depth") or exr.numbered(rf"{NUMBER}\.exr"),
        rgbd.numbered(rf"{NUMBER}\.conf"),
        unit_m=1.0,
        decode=partial(_read_map, log.image_size(images), as_shape([metadata.get("dh"), metadata.get("dw")])),
    )
    return assemble(
        take, "Record3D", log, images, depths, np.arange(len(log)), nominal_fps=as_rate(metadata.get("fps"))
    )


def _log(take: Take, metadata: Object) -> Log:
    file = take.directory.name_of(take.log)
    stored = [as_list(metadata.get(key)) for key in ("poses", "frameTimestamps", "perFrameIntrinsicCoeffs")]
    frames = max(map(len, stored))
    if not stored[0]:
        raise UnreadableFileError(file, "it holds no poses")
    poses, times_s, lenses = (
        as_rows(values + [None] * (frames - len(values)), count)
        for values, count in zip(stored, (7, 1, 4), strict=True)
    )
    if not stored[1]:  # Versions up to 2022 keep only the rate.
        times_s[:, 0] = np.arange(frames) / (as_rate(metadata.get("fps")) or np.nan)
    if not stored[2]:
        lenses[:] = pinhole(as_numbers(metadata.get("K"), 9).reshape(3, 3).T)
    log = Log(file, times_s[:, 0], from_arkit_axes(from_quaternions(poses[:, :4], poses[:, 4:])), lenses)
    report_blanks(take, file, {"pose": poses, "timestamp": times_s, "intrinsics": lenses})
    return log


def _read_map(image_size: tuple[int, int], shape: tuple[int, int] | None, file: File) -> Raster | None:
    kind = file.name.rpartition(".")[2].lower()
    # On some damage, lzfse asks for ever more address space, which it never fills, until it is refused.
    with suppress(OSError, ValueError, RuntimeError, LookupError, TypeError, MemoryError, lzfse.error):
        if kind == "exr":
            return _read_exr(file)
        if (data := file.path.read_bytes()).endswith(ENDINGS[kind]):
            values = np.frombuffer(lzfse.decompress(data), "<f4" if kind == "depth" else "u1")
            rows, columns = shape_like(values.size, image_size, shape)
            # The files have no checksum, but damage mostly changes their length to one that fits no image.
            if (rows, columns) == shape or np.isclose(columns / rows, np.divide(*image_size), rtol=0.15):
                return values.reshape(rows, columns)
    return None


def _read_exr(file: File) -> Raster | None:
    """Through both of the library's interfaces: on damage, the old one's `header` crashes, and the new one prints."""
    header = OpenEXR.File(str(file.path), header_only=True).header()
    (left, top), (right, bottom) = (corner.tolist() for corner in header["dataWindow"])
    names = [channel.name for channel in header["channels"]]
    if not (shape := as_shape([bottom - top + 1, right - left + 1])):
        return None
    with closing(OpenEXR.InputFile(str(file.path))) as exr:
        data = exr.channel("R" if "R" in names else min(names))
    return np.frombuffer(data, "<f2" if len(data) == 2 * shape[0] * shape[1] else "<f4").reshape(shape)
