"""What every process of the service holds: its settings, the catalog and the store."""

import errno
import stat
from contextlib import suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from capture_server.service.catalog import Catalog
from capture_server.service.config import Config
from capture_server.service.storage import Storage, StoreUnavailableError


class Service:
    def __init__(self, config: Config) -> None:
        config.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.config, self.catalog = config, Catalog(config)
        self.storage: Storage
        if config.s3_url:
            from capture_server.service.storage.s3 import S3Storage

            self.storage = S3Storage(config)
        else:
            self.storage = Storage(config.data / "store", config.min_free_gb * 1e9)
        for path in (config.data, self.storage.root, *config.data.glob("catalog.sqlite*")):
            _make_private(path)


def _make_private(path: Path) -> None:
    """A restored copy has its maker's permissions. A folder that is meant to be shared, like /tmp, keeps them."""
    with suppress(FileNotFoundError, PermissionError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077 and not mode & stat.S_ISVTX:
            path.chmod(mode & ~0o077)


def disk_is_full(error: BaseException) -> bool:
    if isinstance(error, DBAPIError):
        return getattr(error.orig, "sqlite_errorname", None) == "SQLITE_FULL" or "No space left" in str(error.orig)
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def outage(error: BaseException) -> str | None:
    """What is away, if the error is one that waiting can mend."""
    if disk_is_full(error):
        return "The server's disk is nearly full. An admin must make room."
    if isinstance(error, StoreUnavailableError):
        return f"{error}."
    lost = isinstance(error, DBAPIError) and error.connection_invalidated
    if lost or isinstance(error, OperationalError | InterfaceError | PoolTimeoutError):
        return "The database cannot be reached."
    return None
