"""The store in an S3-compatible bucket, with a folder as its cache."""

import errno
import io
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import certifi
import urllib3
from minio import Minio
from minio.error import MinioException, S3Error

from capture_server.service.config import Config
from capture_server.service.storage import MissingFromStoreError, Storage, StoreRefusedError, StoreUnavailableError

_WHOLE = ".whole"
"""Beside a folder, and written after its files."""
_UNFINISHED = "unfinished/"
"""In the cache, downloads under way. In the bucket, an empty object for each multipart upload under way: MinIO
lists an upload's parts only to someone who knows its key."""
_MULTIPART_BYTES = 5 * 2**20
"""minio-py sends larger files in parts."""
_TRANSFERS = 8
_CACHE_S = 2 * 86400
"""Longer than any job may run, so that nothing in use is dropped."""
_BLOB_CACHE_S = 3600
"""Whatever uses an uploaded file holds a link of its own to it."""
_BUSY = (408, 429, 500, 502, 503, 504)
_RETRY = urllib3.Retry(
    total=5, connect=2, read=2, backoff_factor=0.2, status_forcelist=_BUSY, allowed_methods=None, raise_on_status=False
)
"""A busy store gets about six seconds. One that is away is reported at once, since clients and jobs try again."""


class S3Storage(Storage):
    def __init__(self, config: Config) -> None:
        super().__init__(config.data / "cache", config.min_free_gb * 1e9)
        assert config.s3_url
        pool = urllib3.PoolManager(
            timeout=urllib3.Timeout(connect=5, read=60),
            maxsize=64,
            retries=_RETRY,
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
        tops = [self.root / key for key in keys]
        files = [path for top in tops for path in (top, *top.rglob("*")) if not path.is_dir()]
        with _translated(), ThreadPoolExecutor(_TRANSFERS) as pool:
            list(pool.map(self._put, files))
            for top in filter(Path.is_dir, tops):
                marker = top.with_name(top.name + _WHOLE)
                marker.touch()
                self._put(marker)

    def _put(self, path: Path) -> None:
        key = path.relative_to(self.root).as_posix()
        in_parts = path.stat().st_size > _MULTIPART_BYTES
        if in_parts:
            self._client.put_object(self._bucket, _UNFINISHED + key, io.BytesIO(), 0)
        self._client.fput_object(self._bucket, key, str(path))
        if in_parts:
            self._client.remove_object(self._bucket, _UNFINISHED + key)

    def fetch(self, key: str) -> Path:
        path = self.path(key)
        if not path.exists():
            self.require_room(for_job=True)
            with _translated(), self._aside(key) as draft:
                if key.endswith("/"):
                    self._download_folder(key, draft)
                else:
                    self._download(key, draft)
                try:
                    draft.rename(path)
                except OSError:
                    if not path.exists():  # Otherwise another process fetched it meanwhile.
                        raise
        os.utime(path)
        return path

    @contextmanager
    def _aside(self, key: str) -> Iterator[Path]:
        """A free path that is named after the key, so that deleting the key reaches what a killed process left."""
        folder = self.root / _UNFINISHED
        folder.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=_flat(key)[:200], ignore_cleanup_errors=True) as aside:
            yield Path(aside, "copy")

    def _download(self, key: str, target: Path) -> None:
        """Not `fget_object`, which needs room for 44 more characters in the file's name."""
        target.parent.mkdir(parents=True, exist_ok=True)
        with self.open(key) as body, target.open("wb") as file:
            shutil.copyfileobj(body, file, 2**20)

    def _download_folder(self, key: str, target: Path) -> None:
        self._client.stat_object(self._bucket, key.removesuffix("/") + _WHOLE)
        target.mkdir()
        with ThreadPoolExecutor(_TRANSFERS) as pool:
            list(pool.map(lambda name: self._download(key + name, target / name), self.files(key)))

    def open(self, key: str) -> io.BufferedIOBase:
        with _translated():
            return cast(io.BufferedIOBase, self._client.get_object(self._bucket, key))

    def sizes(self, keys: Iterable[str]) -> dict[str, int]:
        sizes = {}

        def ask(key: str) -> None:
            with suppress(MissingFromStoreError), _translated():
                sizes[key] = self._client.stat_object(self._bucket, key).size or 0

        with ThreadPoolExecutor(_TRANSFERS) as pool:
            list(pool.map(ask, keys))
        return sizes

    def files(self, folder: str) -> set[str]:
        return {name.removeprefix(folder) for name in self._names(folder, recursive=True)}

    def children(self, prefix: str) -> list[str]:
        return sorted({_folder_of(name) if name.endswith(_WHOLE) else name for name in self._names(prefix)})

    def folders(self, prefix: str) -> list[str]:
        return [_folder_of(name) for name in self._names(prefix) if name.endswith(_WHOLE)]

    def delete(self, key: str) -> None:
        self.delete_local(key)
        names = [key.removesuffix("/") + _WHOLE, *self._names(key, recursive=True)] if key.endswith("/") else [key]
        with _translated():
            for name in names:
                self._client.remove_object(self._bucket, name)

    def delete_local(self, key: str) -> None:
        super().delete_local(key)
        (self.root / (key.removesuffix("/") + _WHOLE)).unlink(missing_ok=True)
        for aside in (self.root / _UNFINISHED).glob("*"):
            if aside.name.startswith(_flat(key)):
                shutil.rmtree(aside, ignore_errors=True)

    def half_published(self, thorough: bool = False) -> list[str]:
        """`thorough` also asks for those that have no marker, which needs `s3:ListBucketMultipartUploads`."""
        keys = self.files(_UNFINISHED)
        if thorough:
            with _translated():
                keys |= {upload.object_name for upload in self._client._list_multipart_uploads(self._bucket).uploads}
        return sorted(keys)

    def abandon(self, key: str) -> None:
        # minio-py has no public form of these two calls.
        with _translated():
            for upload in self._client._list_multipart_uploads(self._bucket, prefix=key).uploads:
                if upload.object_name == key:
                    self._client._abort_multipart_upload(self._bucket, key, str(upload.upload_id))
            self._client.remove_object(self._bucket, _UNFINISHED + key)

    def trim(self) -> None:
        self._drop_unused("blobs/*/*", _BLOB_CACHE_S)
        for pattern in ("sessions/*/runs/*/*", "sessions/*/meshes/*/*", "sessions/*/stages-*/*", f"{_UNFINISHED}*"):
            self._drop_unused(pattern, _CACHE_S)

    def _drop_unused(self, pattern: str, for_s: float) -> None:
        for path in list(self.root.glob(pattern)):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < time.time() - for_s:
                    # Moved away first, so that half a folder is never taken for the whole.
                    with self._aside(path.relative_to(self.root).as_posix()) as aside:
                        path.rename(aside)

    def check(self) -> None:
        with _translated():
            if not self._client.bucket_exists(self._bucket):
                self._client.make_bucket(self._bucket)

    def _names(self, prefix: str, recursive: bool = False) -> list[str]:
        with _translated():
            return [str(entry.object_name) for entry in self._client.list_objects(self._bucket, prefix, recursive)]


def _folder_of(marker: str) -> str:
    return marker.removesuffix(_WHOLE) + "/"


def _flat(key: str) -> str:
    return key.replace("/", "+")


@contextmanager
def _translated() -> Iterator[None]:
    """Tells what waiting can mend from what it cannot."""
    try:
        yield
    except S3Error as error:
        if error.code == "NoSuchKey":
            raise MissingFromStoreError from error
        if error.code == "XMinioStorageFull":
            raise OSError(errno.ENOSPC, "The store is full") from error
        if error.response.status in _BUSY or error.code == "RequestTimeout":
            raise StoreUnavailableError(f"The file store cannot be used ({error.code})") from error
        remedy = "An admin must check the CAPTURE_S3_ settings, and what the key may do in the bucket"
        raise StoreRefusedError(f"The file store refuses the service ({error.code}). {remedy}") from error
    except (MinioException, urllib3.exceptions.HTTPError) as error:
        raise StoreUnavailableError(f"The file store cannot be used ({type(error).__name__})") from error
