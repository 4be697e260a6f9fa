"""Shared by the tests of the phone readers."""

from ingest.folder import Folder
from ingest.phone import find_recordings
from tests.ingest.phone.writers import number_in


def find(root):
    files = sorted(path for path in root.rglob("*") if path.is_file())
    return find_recordings(Folder({path: path.relative_to(root).as_posix() for path in files}))


def only(root):
    found = find(root)
    assert found.findings == []
    (recording,) = found.parts
    return recording


def shown(recording, frames=None):
    """The number that each frame's image spells."""
    images = recording.images.read(range(len(recording)) if frames is None else frames)
    return {frame: number_in(image) for frame, image in images}


def unreadable(found):
    assert {finding.code for finding in found.findings} == {"unreadable_file"}
    return [finding.file for finding in found.findings]


def cut(path, share):
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
