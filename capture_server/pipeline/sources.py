"""From a result back to the capture that it was made from."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter

from capture_server.pipeline.recording_checks import RecordingCheck, repaired
from capture_server.pipeline.session import opened
from capture_server.pipeline.store import sha256_of
from capture_server.result import RECORDING_CHECKS
from capture_server.result.folder import Manifest, read_manifest
from ingest.capture import Capture
from ingest.findings import InputError
from ingest.folder import listing
from ingest.parallel import parallel_map

_REMEDY = "Put the capture back as it was, name where it now lies with --capture, or process it again."


@dataclass(frozen=True)
class Sources:
    capture: Capture
    """Its recordings are repaired as they were for registration, so their frames are the result's."""
    manifest: Manifest

    def verify(self, paths: Iterable[Path]) -> None:
        """Make sure that the files about to be used are those that the poses were found for."""
        expected, wanted = {source.file: source.sha256 for source in self.manifest.sources}, sorted(set(paths))
        names = [self.capture.files[path] for path in wanted]
        found = zip(names, parallel_map(sha256_of, wanted), strict=True)
        if changed := [name for name, sha256 in found if sha256 != expected.get(name)]:
            raise InputError(f"Changed since the result was made: {listing(changed)}. {_REMEDY}")


@contextmanager
def reopened(result: Path, moved_to: Path | None = None) -> Iterator[Sources]:
    manifest = read_manifest(result)
    source = moved_to or manifest.capture
    if not source.exists():
        raise InputError(f"The capture of {result} is not at {source}. {_REMEDY}")
    checks = TypeAdapter(dict[str, RecordingCheck]).validate_json((result / RECORDING_CHECKS).read_bytes())
    with opened(source) as capture:
        if lost := sorted({each.file for each in manifest.sources} - set(capture.files.values())):
            raise InputError(f"Missing from {source}: {listing(lost)}. {_REMEDY}")
        recordings = tuple(repaired(each, checks[each.name]) for each in capture.recordings if each.name in checks)
        yield Sources(replace(capture, recordings=recordings), manifest)
