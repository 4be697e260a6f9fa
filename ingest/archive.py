"""Unpacking zips, within limits."""

import re
import shutil
import stat
import struct
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ingest import limits
from ingest.findings import InputError, UnreadableFileError
from ingest.folder import is_junk

_NEVER_UNPACKED = re.compile(r"\.(png|jpe?g|json|depth|conf|docx|xls[xm]|pptx|od[tsp]|pages|numbers|key|usdz|npz)")
"""A recording's many small files, which are not worth a look, and documents that are zips with a preview inside."""
_DAMAGE = (OSError, EOFError, ValueError, NotImplementedError, struct.error, zipfile.BadZipFile, zlib.error)
_ENCRYPTED = 0x1
_UNPACK_IT = "Unpack it yourself and hand over the folder."


@dataclass
class Budget:
    """What one zip, with all the zips inside it, may still unpack to."""

    bytes_left: int
    files_left: int

    @classmethod
    def for_zip(cls, path: Path) -> "Budget":
        expanded = max(limits.ZIP_ALLOWANCE_BYTES, limits.MAX_ZIP_EXPANSION * path.stat().st_size)
        return cls(min(expanded, limits.MAX_UNPACKED_BYTES), limits.MAX_FILES)

    def spend(self, name: str, files: int, size: int) -> None:
        if files > self.files_left:
            raise InputError(f"{name} holds more than {limits.MAX_FILES:,} files. Hand over one room at a time.")
        if size > self.bytes_left:
            raise InputError(
                f"{name} would unpack to {size / 1e9:,.1f} GB. The limit is {limits.MAX_ZIP_EXPANSION} times a zip's "
                f"size and {limits.MAX_UNPACKED_BYTES >> 30:,} GiB in all. If it is a capture: {_UNPACK_IT}"
            )
        self.files_left -= files
        self.bytes_left -= size


def is_zip(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".zip", ".r3d"):
        return True
    try:
        return not _NEVER_UNPACKED.fullmatch(suffix) and _start(path) == b"PK\x03\x04"
    except OSError:
        return False


def lies_unpacked(path: Path, name: str) -> bool:
    """Whether all of the zip's files lie beside it already, as after a double click."""
    with _open(path, name) as archive:
        entries = [(place, entry) for place, entry in _files(archive) if not any(map(is_junk, place.parts))]
    tops = (path.parent, path.with_suffix(""))
    return bool(entries) and any(all(_is_same(top / place, entry) for place, entry in entries) for top in tops)


def unpack(path: Path, name: str, into: Path, budget: Budget) -> list[tuple[PurePosixPath, str]]:
    """Returns the entries that were left out, each with the cause.

    Raises `UnreadableFileError` if nothing can be read, and `InputError` past a limit, before writing anything.
    """
    with _open(path, name) as archive:
        entries = _files(archive)
        if any(entry.flag_bits & _ENCRYPTED for _, entry in entries):
            raise UnreadableFileError(name, "it is protected by a password", _UNPACK_IT)
        # Python unpacks bzip2 and LZMA with no bound on memory, and Deflate64 not at all.
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for _, entry in entries):
            raise UnreadableFileError(name, "it is compressed with another method than Deflate", _UNPACK_IT)
        size = sum(entry.file_size for _, entry in entries)
        budget.spend(name, len(entries), size)
        if size > (free := shutil.disk_usage(into).free):
            raise InputError(
                f"{name} needs {size / 1e9:,.1f} GB to unpack, and the disk has {free / 1e9:,.1f} GB free. "
                "Make room, or unpack it on another disk and hand over the folder."
            )
        return [(place, cause) for place, entry in entries if (cause := _extract(archive, entry, into, place))]


def _start(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(4)


def _open(path: Path, name: str) -> zipfile.ZipFile:
    try:
        Budget.for_zip(path).spend(name, _stated_entries(path), 0)
        try:
            # macOS and Linux write UTF-8 names without the flag that says so; Windows writes code page 437.
            return zipfile.ZipFile(path, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(path)
    except PermissionError as error:
        raise UnreadableFileError(name, "permission is denied", "Make it readable.") from error
    except _DAMAGE as error:
        remedy = "Copy it again, or hand over the folder that it was made from."
        raise UnreadableFileError(name, "the zip is cut off or damaged", remedy) from error


def _stated_entries(path: Path) -> int:
    """From the Zip64 end record, since listing millions of entries would itself take long. 0 for a smaller zip."""
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - 2**16 - 98))
        record = re.search(rb"PK\x06\x06.{28}(.{8}).{16}PK\x06\x07", stream.read(), re.DOTALL)
    return int.from_bytes(record[1], "little") if record else 0


def _files(archive: zipfile.ZipFile) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """Each with a relative path. Some Windows programs write backslashes and drive letters."""
    named = ((re.sub(r"^([A-Za-z]:)?/+", "", entry.filename.replace("\\", "/")), entry) for entry in archive.infolist())
    return [(PurePosixPath(name), entry) for name, entry in named if name and not name.endswith("/")]


def _is_same(path: Path, entry: zipfile.ZipInfo) -> bool:
    try:
        if not path.is_file() or path.stat().st_size != entry.file_size:
            return False
        checksum = 0
        with path.open("rb") as stream:
            while block := stream.read(2**20):
                checksum = zlib.crc32(block, checksum)
    except OSError:
        return False
    return checksum == entry.CRC


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, into: Path, place: PurePosixPath) -> str | None:
    """Returns why not, if the entry was left out."""
    if ".." in place.parts:
        return "its path leads out of the zip"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "the zip holds a link to it, not the file"
    target = into / place
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        output = target.open("xb")
    except OSError as error:
        return f"it cannot be unpacked under its name ({error.strerror})"
    try:
        with output, archive.open(entry) as source:
            shutil.copyfileobj(source, output, 2**20)
    except _DAMAGE as error:
        target.unlink()
        return getattr(error, "strerror", None) or "it is damaged inside the zip"
    return None
