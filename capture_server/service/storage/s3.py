"""The store in an S3-compatible bucket, with a folder as its cache."""

import errno
import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import certifi
import urllib3
from minio import Minio
from minio.error import MinioException, S3Error

from capture_server.service.config import Config
from capture_server.service.storage import Storage, StoreUnavailableError

_WHOLE = ".whole"
"""Beside a folder, and written after its files."""
_TRANSFERS = 8
_CACHE_S = 2 * 86400
"""Longer than any job may run, so that nothing in use is dropped."""
_BLOB_CACHE_S = 3600
"""Whatever uses an uploaded file holds a link of its own to it."""


class S3Storage(Storage):
    def __init__(self, config: Config) -> None:
        super().__init__(config.data / "cache", config.min_free_gb * 1e9)
        assert config.s3_url
        pool = urllib3.PoolManager(
            timeout=urllib3.Timeout(connect=5, read=60),
            maxsize=64,
            retries=urllib3.Retry(2, backoff_factor=0.2),
            ca_certs=os.environ.get("SSL_CERT_FILE") or certifi.where(),
        )
        self._bucket = config.s3_bucket
        self._client = Minio(
            f"{config.s3_url.host}:{config.s3_url.port}",
            access_key=config.s3_access_key,
            secret_key=config.s3_secret_key,
            secure=config.s3_url.scheme == "https",
            region=config.s3_region,
            http_client=pool,
        )

    def publish(self, keys: Iterable[str]) -> None:
        def put(path: Path) -> None:
            self._client.fput_object(self._bucket, path.relative_to(self.root).as_posix(), str(path))

        tops = [self.root / key for key in keys]
        files = [path for top in tops for path in (top, *top.rglob("*")) if not path.is_dir()]
        with _translated(), ThreadPoolExecutor(_TRANSFERS) as pool:
            list(pool.map(put, files))
            for top in filter(Path.is_dir, tops):
                (marker := top.with_name(top.name + _WHOLE)).touch()
                put(marker)

    def fetch(self, key: str) -> Path:
        path = self.path(key)
        if not path.exists():
            self.require_room(for_job=True)
            with _translated(), TemporaryDirectory(dir=path.parent, prefix="unfinished-") as aside:
                self._download(key, draft := Path(aside, "copy"))
                try:
                    draft.rename(path)
                except OSError:
                    if not path.exists():  # Otherwise another process fetched it meanwhile.
                        raise
        os.utime(path)
        return path

    def _download(self, key: str, target: Path) -> None:
        def get(name: str) -> None:
            self._client.fget_object(self._bucket, name, str(target / name.removeprefix(key)))

        if not key.endswith("/"):
            return get(key)
        self._client.stat_object(self._bucket, key.removesuffix("/") + _WHOLE)
        target.mkdir()
        with ThreadPoolExecutor(_TRANSFERS) as pool:
            list(pool.map(get, self._names(key, recursive=True)))
        return None

    def folders(self, prefix: str) -> list[str]:
        with _translated():
            return [name.removesuffix(_WHOLE) + "/" for name in self._names(prefix) if name.endswith(_WHOLE)]

    def delete(self, key: str) -> None:
        self.delete_local(key)
        with _translated():
            names = [key.removesuffix("/") + _WHOLE, *self._names(key, recursive=True)] if key.endswith("/") else [key]
            for name in names:
                self._client.remove_object(self._bucket, name)

    def trim(self) -> None:
        self._drop_unused("blobs/*/*", _BLOB_CACHE_S)
        for pattern in ("sessions/*/runs/*/*", "sessions/*/stages-*/*"):
            self._drop_unused(pattern, _CACHE_S)

    def _drop_unused(self, pattern: str, for_s: float) -> None:
        for path in list(self.root.glob(pattern)):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < time.time() - for_s:
                    # Renamed first, so that half a folder is never taken for the whole.
                    with TemporaryDirectory(dir=path.parent, prefix="unfinished-") as aside:
                        path.rename(Path(aside, "old"))

    def check(self) -> None:
        with _translated():
            if not self._client.bucket_exists(self._bucket):
                self._client.make_bucket(self._bucket)

    def _names(self, prefix: str, recursive: bool = False) -> list[str]:
        return [str(each.object_name) for each in self._client.list_objects(self._bucket, prefix, recursive)]


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (MinioException, urllib3.exceptions.HTTPError) as error:
        code = error.code if isinstance(error, S3Error) else type(error).__name__
        if code == "NoSuchKey":
            raise FileNotFoundError(errno.ENOENT, "A file is missing from the store") from error
        if code == "XMinioStorageFull":
            raise OSError(errno.ENOSPC, "The store is full") from error
        raise StoreUnavailableError(f"The file store cannot be used ({code})") from error
