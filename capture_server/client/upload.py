"""One card's way to the service: send, submit, compare, wait."""

import time
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from capture_server.client.card import Card, LocalFile, read_card
from capture_server.client.connection import Connection
from capture_server.client.surroundings import unsent_beside
from capture_server.client.transfer import Transfer, batched
from capture_server.parts import part_of, shot_of
from ingest.findings import Finding, InputError
from ingest.folder import listing

_PARALLEL = 4
_POLL_S, _NEWS_S = 0.25, 2
_ORDER = ("mask", "scan", "archive", "recording", "photo", "raw")
"""What takes longest to check and to retake goes first."""


class Watcher(Protocol):
    def sent(self, size: int) -> None: ...

    def found(self, finding: Finding) -> None:
        """May be told of one finding many times."""

    def run_changed(self, run: dict[str, Any]) -> None: ...

    def held_up(self, cause: str) -> None:
        """May be told of one cause many times."""


class Upload:
    def __init__(self, connection: Connection, session_id: str, watcher: Watcher, restore: bool = False) -> None:
        self._connection, self._session, self._watcher = connection, f"sessions/{session_id}", watcher
        self._transfer = Transfer(connection, session_id, watcher.sent, restore)
        self.run: dict[str, Any] | None = None

    def refuse_replacing(self, card: Card) -> None:
        """Cameras reuse their file names from card to card."""
        theirs = self._hashes()
        if other := [f.path for f in card.files if f.path in theirs and theirs[f.path] != self._transfer.hash_of(f)]:
            raise InputError(
                f"The session has other files of the same names: {listing(other)}. Give --into FOLDER to keep both, "
                "or --replace to use the new ones in their place."
            )

    def send(self, card: Card, submit: bool) -> None:
        """RAW files that have a JPEG go while the run is already under way."""
        shots = {shot_of(file.path) for file in card.files if part_of(file.path) == "photo"}
        spare = {file for file in card.files if part_of(file.path) == "raw" and shot_of(file.path) in shots}
        self._send(sorted((f for f in card.files if f not in spare), key=lambda f: _ORDER.index(part_of(f.path))))
        if self._transfer.refused and not self._hashes():
            raise InputError(f"Nothing was sent. {next(iter(self._transfer.refused.values()))}")
        if submit:
            self.run = self._connection.call("POST", f"{self._session}/runs", params={"partial": True})
        self._send([file for file in card.files if file in spare])

    def compare(self, top: Path, into: str) -> Card:
        """The card as it is now. Whatever the server's store does not hold, hash for hash, is among its `lost`."""
        card, theirs, transfer = read_card(top, into), self._hashes(), self._transfer
        listed = [file for file in card.files if file.path in theirs and theirs[file.path] == transfer.hash_of(file)]
        held = set(listed).difference(transfer.offer(listed))  # The list is the catalog's word alone.
        for file in card.files:
            if file in held:
                continue
            if file in transfer.refused:
                card.refused.append(transfer.refused[file])
            else:
                card.lost.append(f"{file.path}: {transfer.lost.get(file.path, 'The server does not have it.')}")
        return card

    def unsent_on_card(self, top: Path, root: Path) -> list[str]:
        """What lies outside `top` on the card, and is not in this session under any name."""
        assets = list(self._connection.items(f"{self._session}/assets"))
        sizes, paths = {asset["size"] for asset in assets}, {asset["sha256"]: asset["path"] for asset in assets}

        def is_sent(file: LocalFile) -> bool:
            path = file.size in sizes and paths.get(self._transfer.hash_of(file))
            return bool(path) and not self._transfer.offer([replace(file, path=str(path))])

        return unsent_beside(top, root, is_sent)

    def wait_for_checks(self) -> None:
        while self._watch_jobs("check"):
            self._tell_news()
            time.sleep(_POLL_S)
        self._tell_news()

    def wait_for_run(self) -> dict[str, Any]:
        """Returns the run, which is done. If a newer one takes its place, that is the one."""
        while True:
            run = self._connection.call("GET", self._session)["run"]
            if run is None:
                raise InputError("The run was erased. Submit the session again.")
            self._watcher.run_changed(run)
            if run["job"]["state"] == "done":
                return run
            if run["job"]["state"] in ("failed", "cancelled"):
                cause = run["job"]["error"] if run["job"]["state"] == "failed" else "It was cancelled."
                raise InputError(f"The run has no verdict. {cause} The same command tries it again.")
            time.sleep(_POLL_S)

    def _send(self, files: Sequence[LocalFile]) -> None:
        """A large file is hashed after its last byte is acknowledged, and only then shows damage on the way."""
        self._send_in_parallel(files)
        damaged = self._refused_once_joined()
        self._send_in_parallel([file for file in files if file.path in damaged])
        self._refused_once_joined()

    def _refused_once_joined(self) -> set[str]:
        while True:
            uploads = list(self._connection.items(f"{self._session}/uploads"))
            if not any(each["state"] == "joining" for each in uploads):
                return {each["path"] for each in uploads if each["state"] == "failed"}
            self._watch_jobs("join")
            time.sleep(_POLL_S)

    def _watch_jobs(self, kind: str) -> bool:
        """Whether any of this kind is unfinished. It tells what they wait for, which may be an admin."""
        jobs = [job for job in self._connection.items(f"{self._session}/jobs", unfinished=True) if job["kind"] == kind]
        for job in jobs:
            if job["error"]:
                self._watcher.held_up(job["error"])
        return bool(jobs)

    def _send_in_parallel(self, files: Sequence[LocalFile]) -> None:
        pool = ThreadPoolExecutor(_PARALLEL)
        try:
            pending = {pool.submit(self._transfer.send, batch) for batch in batched(files)}
            while pending:
                done, pending = wait(pending, _NEWS_S, FIRST_EXCEPTION)
                for each in done:
                    each.result()
                if pending:
                    self._tell_news(whole_recordings=False)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _tell_news(self, whole_recordings: bool = True) -> None:
        if self.run:
            return self._watcher.run_changed(self._connection.call("GET", f"runs/{self.run['id']}"))
        for finding in map(Finding.model_validate, self._connection.items(f"{self._session}/findings")):
            # After an outage the server may have checked half a recording, and found the other half missing.
            if whole_recordings or finding.photos or part_of(finding.file or "") != "recording":
                self._watcher.found(finding)
        return None

    def _hashes(self) -> dict[str, str]:
        return {asset["path"]: asset["sha256"] for asset in self._connection.items(f"{self._session}/assets")}
