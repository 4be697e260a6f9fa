"""From a result back to the capture that it was made from."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from capture_server.pipeline.recording_checks import repaired
from capture_server.pipeline.session import opened
from capture_server.pipeline.store import sha256_of
from capture_server.result import Result
from ingest.capture import Capture
from ingest.findings import InputError
from ingest.folder import listing
from ingest.parallel import parallel_map

_REMEDY = "Put the capture back as it was, name where it now lies with --capture, or process it again."


@dataclass(frozen=True)
class Sources:
    capture: Capture
    """Its recordings are repaired as they were for registration, so their frames are the result's."""
    result: Result

    def verify(self, paths: Iterable[Path]) -> None:
        """Make sure that the files about to be used are those that the poses were found for."""
        expected, wanted = {source.file: source.sha256 for source in self.result.manifest.sources}, sorted(set(paths))
        names = [self.capture.files[path] for path in wanted]
        found = zip(names, parallel_map(sha256_of, wanted), strict=True)
        if changed := [name for name, sha256 in found if sha256 != expected.get(name)]:
            raise InputError(f"Changed since the result was made: {listing(changed)}. {_REMEDY}")


@contextmanager
def reopened(result: Result, moved_to: Path | None = None) -> Iterator[Sources]:
    source = moved_to or result.manifest.capture
    if not source.exists():
        raise InputError(f"The capture of {result.folder} is not at {source}. {_REMEDY}")
    checks = result.recording_checks
    with opened(source) as capture:
        present = {*capture.files.values(), *capture.masks.values()}
        if lost := sorted({used.file for used in result.manifest.sources} - present):
            raise InputError(f"Missing from {source}: {listing(lost)}. {_REMEDY}")
        recordings = tuple(repaired(take, checks[take.name]) for take in capture.recordings if take.name in checks)
        yield Sources(replace(capture, recordings=recordings), result)
