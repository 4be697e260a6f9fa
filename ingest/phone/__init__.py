"""Phone recordings: one module for each app."""

from collections.abc import Mapping
from typing import Protocol

from ingest.findings import UnreadableFileError
from ingest.folder import Folder, Found
from ingest.phone import arkit_scanner, multiscan, polycam, record3d, scanner_app, scannetpp, stray
from ingest.phone.recording import Recording
from ingest.phone.take import Directory, Take, directories


class Format(Protocol):
    """What the module for an app provides."""

    @property
    def FILES(self) -> Mapping[str, str]:
        """For each subfolder of a recording, a pattern for the lower-case names that the app gives its files."""

    def logs(self, directory: Directory) -> list[str]:
        """The name of the pose log of each recording in the directory, even if the log itself is lost."""

    def read(self, take: Take) -> Recording:
        """Raises `UnreadableFileError` only if not even the frames can be listed."""


FORMATS: tuple[Format, ...] = (arkit_scanner, scannetpp, stray, record3d, multiscan, polycam, scanner_app)


def find_recordings(folder: Folder) -> Found[Recording]:
    found = Found[Recording]()
    for directory in directories(folder):
        # What a recording in a folder above has claimed is part of it, however like a recording it looks.
        directory.files = {name: file for name, file in directory.files.items() if file.path not in found.claimed}
        for app in FORMATS:
            logs = app.logs(directory)
            for log in logs:
                take = Take(directory, log, alone=len(logs) == 1)
                take.claim(app.FILES)
                try:
                    found.parts.append(app.read(take))
                except UnreadableFileError as error:
                    take.report_error(error)
                found.findings += take.findings
                found.claimed |= take.claimed
    return found
