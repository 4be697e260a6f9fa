"""Photo files as cameras write them."""

import struct
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from PIL import Image
from PIL.ExifTags import IFD, Base

from ingest.folder import Folder
from ingest.photo import find_photos
from ingest.photo.exif import Exif
from ingest.photo.photo import Photo

SHOT = {"DateTimeOriginal": "2026:11:03 10:15:00"}


def picture(seed=0, size=(96, 64)):
    """BGR, smooth, and unlike itself when turned or mirrored."""
    coarse = np.random.default_rng(seed).integers(30, 220, (4, 6, 3), np.uint8)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_LINEAR)


def difference(image, other):
    return np.abs(image.astype(float) - other).mean()


def exif_bytes(orientation=None, note=None, held=None, model="ILCE-7M4", **tags):
    """`note` holds the maker note's integers by tag."""
    exif = Image.Exif()
    exif.update({Base.Make: "SONY", Base.Model: model} | ({Base.Orientation: orientation} if orientation else {}))
    exif.get_ifd(IFD.Exif).update({Base[name]: value for name, value in tags.items()})
    if note or held:
        entries = [struct.pack(">HHII", tag, 4, 1, value) for tag, value in (note or {}).items()]
        entries.append(struct.pack(">HHI4s", 0x9400, 7, 48, b"HERE"))
        block = (b"\x31".ljust(0x29, b"\0") + bytes([(held or 1) ** 3 % 249])).ljust(48, b"\0")
        signature = b"SONY DSC \0\0\0" + struct.pack(">H", len(entries))
        exif.get_ifd(IFD.Exif)[Base.MakerNote] = signature + b"".join(entries) + block
    data = exif.tobytes()
    return data.replace(b"HERE", struct.pack(">I", max(data.find(b"HERE") + 4 - len(b"Exif\0\0"), 0)))


def save(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def jpeg(bgr, exif=b"", **options):
    stream = BytesIO()
    Image.fromarray(bgr[..., ::-1] if bgr.ndim == 3 else bgr).save(stream, "JPEG", quality=95, exif=exif, **options)
    return stream.getvalue()


def heif(bgr, exif=None):
    """In 10 bits. The encoder turns an EXIF orientation into the container's rotation."""
    stream = BytesIO()
    rgb = bgr[..., ::-1].astype("<u2") * 257
    pillow_heif.encode("RGB;16", bgr.shape[1::-1], rgb.tobytes(), stream, quality=90, exif=exif)
    return stream.getvalue()


def arw(bgr, orientation=1, taken_at=SHOT["DateTimeOriginal"]):
    """Uncompressed 14-bit RGGB, with a margin around the camera's crop."""
    linear = (np.pad(bgr, ((8, 8), (12, 12), (0, 0))) / 255) ** 2.2
    mosaic = linear[..., 1].copy()
    mosaic[::2, ::2], mosaic[1::2, 1::2] = linear[::2, ::2, 2], linear[1::2, 1::2, 0]
    data = (512 + mosaic * 7900).astype("<u2").tobytes()
    (rows, columns), crop = mosaic.shape, bgr.shape[1::-1]
    raw = {254: [0], 256: [columns], 257: [rows], 258: (14,), 259: (1,), 262: (32803,), 273: [4096], 277: (1,)}
    raw |= {278: [rows], 279: [len(data)], 0x7000: (0,), 0x7310: (512,) * 4, 0x7313: (1024,) * 4}
    raw |= {0x74C7: [12, 8], 0x74C8: list(crop), 0x828D: (2, 2), 0xC61F: [12, 8], 0xC620: list(crop)}
    root = {271: "SONY", 272: "ILCE-7M4", 274: (orientation,), 330: [1024], 0x8769: [2048]}
    directories = _directory(root, 8) + _directory(raw, 1024) + _directory({0x9003: taken_at}, 2048)
    return (b"II*\0\x08\0\0\0" + directories).ljust(4096, b"\0") + data


def _directory(tags, start):
    """Text is ASCII, a tuple holds shorts and a list longs. Padded to the next multiple of 1024."""
    entries, values = b"", b""
    for tag, value in sorted(tags.items()):
        if isinstance(value, str):
            kind, count, data = 2, len(value) + 1, value.encode() + b"\0"
        else:
            kind, code = (3, "H") if isinstance(value, tuple) else (4, "I")
            count, data = len(value), struct.pack(f"<{len(value)}{code}", *value)
        if len(data) > 4:
            values, data = values + data, struct.pack("<I", start + 6 + 12 * len(tags) + len(values))
        entries += struct.pack("<HHI4s", tag, kind, count, data)
    return (struct.pack("<H", len(tags)) + entries + bytes(4) + values).ljust(1024 - start % 1024, b"\0")


def folder_of(root):
    return Folder({path: path.relative_to(root).as_posix() for path in sorted(root.rglob("*")) if path.is_file()})


def find(root):
    return find_photos(folder_of(root))


def described(name, size=(7008, 4672), **exif):
    """A photo for the checks that read no pixels."""
    return Photo(name, name, Path(name), size, (size, exif.get("focal_mm")), lambda _: picture(), Exif(**exif))


def _scan_header_zeroed(data):
    at = data.index(b"\xff\xda") + 11
    return data[:at] + bytes(3) + data[at + 3 :]


HARMLESS = {
    "padding between segments": lambda data: data.replace(b"\xff\xdb", b"\0\x17\xff\xdb"),
    "zeros in the scan header": _scan_header_zeroed,
    "unknown JFIF version": lambda data: data.replace(b"JFIF\0\1", b"JFIF\0\2"),
    "zeros before the end marker": lambda data: data[:-2] + bytes(300) + data[-2:],
    "no end marker": lambda data: data[:-2],
}
"""What real writers do to a JPEG in colour, and libjpeg complains of, though every pixel is there."""
