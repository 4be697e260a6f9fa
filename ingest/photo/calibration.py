"""A known calibration of the photos' lens: COLMAP's cameras.txt, or OpenCV's YAML."""

import re
import zlib  # noqa: F401  Loading pycolmap before zlib corrupts the heap at the next compression.
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ingest.arrays import Floats
from ingest.findings import Finding, UnreadableFileError
from ingest.folder import Folder, Found
from ingest.limits import MAX_CALIBRATION_BYTES
from ingest.photo import ocam
from ingest.text import decode_text

if TYPE_CHECKING:
    import pycolmap

PARAMETER_COUNTS = {
    "SIMPLE_PINHOLE": 3,
    "PINHOLE": 4,
    "SIMPLE_RADIAL": 4,
    "RADIAL": 5,
    "OPENCV": 8,
    "FULL_OPENCV": 12,
    "SIMPLE_RADIAL_FISHEYE": 4,
    "RADIAL_FISHEYE": 5,
    "OPENCV_FISHEYE": 8,
}

_SUFFIXES = (".txt", ".yml", ".yaml")
_COLMAP = re.compile(r"^[ \t]*\d+[ \t]+[A-Z][A-Z_]+[ \t]+\d+[ \t]+\d+[ \t]+[-+.\d]", re.MULTILINE)
_OPENCV = re.compile(r"^(camera_?matrix|k|mtx)[ \t]*:", re.MULTILINE | re.IGNORECASE)
_REMEDY = "Correct it, or leave it out: the lens is then recovered from the photos."
_WIDEST_ORDINARY_FOCAL = 0.6
"""In image widths. A fisheye's focal length is under a half; a 24 mm lens has two thirds."""


def find_calibrations(folder: Folder) -> "Found[pycolmap.Camera]":
    found: Found[pycolmap.Camera] = Found()
    for path, file in folder.names.items():
        if path.suffix.lower() not in _SUFFIXES or not _is_calibration(path):
            continue
        found.claimed.add(path)
        try:
            cameras = read_calibrations(path, file)
        except UnreadableFileError as error:
            found.findings.append(error.finding())
            continue
        found.parts += cameras
        lenses = ", ".join(sorted({f"{camera.model.name} at {camera.width}x{camera.height}" for camera in cameras}))
        message = f"{file} was read as a calibration of the photos' lens ({lenses}). Remove it if it is not one."
        found.findings.append(Finding(code="calibration_supplied", severity="info", message=message, file=file))
    return found


def read_calibrations(
    path: Path, file: str | None = None, size: tuple[int, int] | None = None
) -> "tuple[pycolmap.Camera, ...]":
    """With the first pixel's centre at (0.5, 0.5). Raises `UnreadableFileError`, which calls the file `file`.

    OCamCalib's JSON states no image size, so it is read only if the photos' `size` is given.
    """
    try:
        if path.stat().st_size > MAX_CALIBRATION_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_CALIBRATION_BYTES >> 20} MiB for a calibration")
        text = _text(path.read_bytes())
        if size and ocam.KEY in text:
            return (_camera("OPENCV_FISHEYE", np.array(size, float), ocam.fisheye_parameters(text, size)),)
        if _OPENCV.search(text):
            return (_from_opencv(_yaml_fields(text)),)
        if _COLMAP.search(text):
            rows = (line.partition("#")[0].split() for line in text.splitlines())
            return tuple(_from_colmap(row) for row in rows if row)
        raise ValueError("it is neither COLMAP's cameras.txt nor OpenCV YAML with a camera_matrix")
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise UnreadableFileError(file or str(path), cause, _REMEDY) from error


def _text(data: bytes) -> str:
    return "\n".join(decode_text(data, errors="replace").splitlines())


def _is_calibration(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            start = _text(stream.read(2**15))
    except OSError:
        return False
    if path.suffix.lower() == ".txt":
        return path.name.lower() == "cameras.txt" or bool(_COLMAP.search(start))
    return bool(_OPENCV.search(start))


def _from_colmap(row: list[str]) -> "pycolmap.Camera":
    if len(row) < 5:
        raise ValueError(f"the line '{' '.join(row)[:60]}' lacks a model, a size or parameters")
    return _camera(row[1], np.array(row[2:4], float), np.array(row[4:], float))


def _yaml_fields(text: str) -> dict[str, Any]:
    """By key, in lower case and without underscores, as every program spells them its own way."""
    import yaml

    try:
        # OpenCV's first line is no valid directive. The base loader builds only strings, whatever the tags say.
        fields = yaml.load(re.sub(r"\A%YAML.*", "", text), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(f"it is not valid YAML ({getattr(error, 'problem', 'it cannot be parsed')})") from error
    if not isinstance(fields, dict):
        raise ValueError("it is not a YAML mapping")
    return {key.lower().replace("_", ""): value for key, value in fields.items()}


def _numbers(fields: dict[str, Any], *keys: str) -> Floats:
    """The first of the keys that is present, flattened: a number, a list, rows, or a matrix with `data`."""
    key = next((key for key in keys if key in fields), None)
    value = fields[key] if key else []
    value = value.get("data") if isinstance(value, dict) else value
    rows = [row if isinstance(row, list) else [row] for row in (value if isinstance(value, list) else [value])]
    if sum(map(len, rows)) > 16 or not all(isinstance(cell, str) for row in rows for cell in row):
        raise ValueError(f"its {key} is not a short list of numbers")
    return np.array([cell for row in rows for cell in row], float)


def _from_opencv(fields: dict[str, Any]) -> "pycolmap.Camera":
    matrix = _numbers(fields, "cameramatrix", "k", "mtx")
    distortion = _numbers(fields, "distortioncoefficients", "distcoeffs", "distcoeff", "distortion", "d", "dist")
    size = np.r_[_numbers(fields, "imagewidth", "width"), _numbers(fields, "imageheight", "height")]
    size = size if len(size) else _numbers(fields, "imagesize", "resolution", "dim")
    if len(size) != 2:
        raise ValueError("it gives no image_width and image_height")
    if len(matrix) != 9 or matrix[[1, 3, 6, 7, 8]].tolist() != [0, 0, 0, 0, 1]:
        raise ValueError("its camera_matrix is not [fx, 0, cx, 0, fy, cy, 0, 0, 1]: it is transposed, skewed or cut")
    if len(distortion) not in (4, 5, 8, 12, 14):
        raise ValueError("it needs 4, 5 or 8 distortion_coefficients (five zeros for a lens without distortion)")
    pinhole = np.r_[matrix[[0, 4]], matrix[[2, 5]] + 0.5]
    if _is_fisheye(fields, distortion, wide=bool(matrix[0] < _WIDEST_ORDINARY_FOCAL * size.max())):
        return _camera("OPENCV_FISHEYE", size, np.r_[pinhole, distortion])
    if distortion[8:].any():
        raise ValueError("it has thin-prism or tilt coefficients, which are not supported")
    if distortion[4:].any():
        return _camera("FULL_OPENCV", size, np.r_[pinhole, distortion, np.zeros(3)][:12])
    return _camera("OPENCV", size, np.r_[pinhole, distortion[:4]])


def _is_fisheye(fields: dict[str, Any], distortion: Floats, wide: bool) -> bool:
    for key in ("fisheyemodel", "fisheye"):
        if isinstance(flag := fields.get(key), str):
            return flag.lower() not in ("0", "false", "no")
    labels = [fields.get(key) for key in ("distortionmodel", "cameramodel", "model")]
    label = " ".join(label for label in labels if isinstance(label, str)).lower()
    if re.search("fisheye|equi|kannala", label):
        return True
    if len(distortion) > 4 or re.search("plumb_bob|radtan|rational|pinhole", label):
        return False
    # OpenCV's ordinary calibration gives at least five coefficients, and its fisheye calibration four.
    if wide and distortion.any():
        return True
    raise ValueError(
        "four distortion coefficients can describe a fisheye or an ordinary lens, and no line says "
        "'distortion_model: fisheye' or 'distortion_model: plumb_bob'"
    )


def _camera(model: str, size: Floats, parameters: Floats) -> "pycolmap.Camera":
    import pycolmap

    if model not in PARAMETER_COUNTS:
        raise ValueError(f"its model {model[:40]} is none of {', '.join(PARAMETER_COUNTS)}")
    if len(parameters) != PARAMETER_COUNTS[model] or not np.isfinite(parameters).all():
        raise ValueError(f"the model {model} needs {PARAMETER_COUNTS[model]} finite parameters")
    if parameters[9:].any():
        raise ValueError("it has the rational coefficients k4 to k6, which are not supported")
    if not all(1 <= side < 2**31 and side.is_integer() for side in size):
        raise ValueError("its width and height are not whole numbers of pixels")
    return pycolmap.Camera(model=model, width=int(size[0]), height=int(size[1]), params=parameters)
