"""Photos: one module for each format."""

from collections import Counter
from functools import partial
from pathlib import Path

from PIL import Image

from ingest.arrays import Bytes
from ingest.findings import UnreadableFileError
from ingest.folder import Folder, Found
from ingest.photo import jpeg
from ingest.photo.photo import Photo
from ingest.photo.pixels import shrink, shrunk_size


def find_photos(folder: Folder) -> Found[Photo]:
    files = {path: file for path, file in folder.names.items() if path.suffix.lower() in jpeg.SUFFIXES}
    uses = Counter(path.name for path in files)
    found = Found[Photo](claimed=set(files))
    for path, file in files.items():
        name = path.name if uses[path.name] == 1 else file
        try:
            with Image.open(path) as image:
                size = image.size
        except OSError:
            finding = UnreadableFileError(file, "it is not a JPEG").finding()
            found.findings.append(finding.model_copy(update={"photos": (name,)}))
        else:
            found.parts.append(Photo(name, file, path, size, size, partial(_read, path, file, size)))
    return found


def _read(path: Path, file: str, size: tuple[int, int], longest_px: int) -> Bytes:
    wanted = shrunk_size(size, longest_px)
    try:
        return shrink(jpeg.decode(path, wanted), wanted)
    except (OSError, ValueError) as error:
        raise UnreadableFileError(file, str(error)) from error
