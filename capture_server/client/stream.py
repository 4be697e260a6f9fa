"""The reference client of docs/live.md."""

import hashlib
import time
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from capture_server.client.connection import Connection, InterruptionError, RefusedError
from capture_server.client.segments import Segment
from capture_server.client.upload import Watcher
from ingest.findings import Finding, InputError
from ingest.folder import listing
from ingest.phone import find_recordings
from ingest.phone.recording import Recording
from ingest.walk import gather

_IN_FLIGHT = 3
"""One slow answer must not hold up the segments behind it."""
_POLL_S = 0.25


def only_recording(path: Path, scratch: Path) -> tuple[Recording, list[Finding]]:
    folder, unreached = gather(path, scratch)
    found = find_recordings(folder)
    findings = [*(error.finding() for error in unreached), *found.findings]
    if len(found.parts) > 1:
        raise InputError(f"{path} holds several recordings: {listing([each.name for each in found.parts])}. Give one.")
    if not found.parts:
        causes = "".join(f" {finding.message}" for finding in findings[:3])
        raise InputError(f"{path} holds no phone recording that can be read.{causes} Give the app's folder or zip.")
    return found.parts[0], findings


class Stream:
    def __init__(self, connection: Connection, session_id: str, name: str, recording: Recording) -> None:
        """The same recording gives the same stream, which carries on."""
        description = {
            "name": name,
            "key": hashlib.sha256(recording.timestamps_s.tobytes() + recording.odometry_from_cam.tobytes()).hexdigest(),
            "width": recording.image_size[0],
            "height": recording.image_size[1],
            "fps": recording.nominal_fps,
            "first_timestamp_s": float(recording.timestamps_s[0]),
        }
        self._connection = connection
        self._state = connection.call("POST", f"sessions/{session_id}/streams", json=description)
        self._url = f"streams/{self._state['id']}"

    def send(self, segments: Iterable[Segment], watcher: Watcher, frame_bytes: int, paced: bool) -> tuple[int, int]:
        """Returns how many segments and frames there are. Those that the server has are neither sent nor waited for.

        Each frame counts as `frame_bytes` of progress, since a segment's size is known only once it is cut.
        """
        missing = set(self._state["missing"])
        had = set(range(self._state["received"] + len(missing))) - missing
        count, frames, started_s = 0, 0, time.monotonic()
        pool, pending = ThreadPoolExecutor(_IN_FLIGHT), set[Future[None]]()
        try:
            for segment in segments:
                count, frames = count + 1, frames + segment.frames
                if segment.number in had:
                    started_s = time.monotonic() - segment.ready_s
                    watcher.sent(segment.frames * frame_bytes)
                    continue
                time.sleep(max(started_s + segment.ready_s - time.monotonic(), 0) if paced else 0)
                pending.add(pool.submit(self._put, segment, watcher, frame_bytes))
                done, pending = wait(pending, None if len(pending) >= _IN_FLIGHT else 0, FIRST_COMPLETED)
                for each in done:
                    each.result()
            for each in pending:
                each.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return count, frames

    def finish(self, count: int) -> dict[str, Any]:
        """Returns once the recording is an asset of the session."""
        state = self._connection.call("POST", f"{self._url}/finish", json={"segments": count})
        while state["state"] != "done":
            if state["state"] == "failed":
                raise InputError(state["error"])
            if state["job"]["state"] in ("failed", "cancelled"):
                cause = state["job"]["error"] or "It was cancelled."
                raise InputError(f"The segments were not joined. {cause} The same command tries it again.")
            time.sleep(_POLL_S)
            state = self._connection.call("GET", self._url)
        return state

    def _put(self, segment: Segment, watcher: Watcher, frame_bytes: int) -> None:
        def once() -> Any:
            try:
                url, headers = f"{self._url}/segments/{segment.number}", {"Content-Type": "application/octet-stream"}
                return self._connection.once("PUT", url, content=segment.content, headers=headers).json()
            except RefusedError as error:
                raise (InterruptionError(str(error)) if error.status == 400 else error) from None  # It broke off.

        for finding in self._connection.persistently(once)["findings"]:
            watcher.found(Finding.model_validate(finding))
        watcher.sent(segment.frames * frame_bytes)
