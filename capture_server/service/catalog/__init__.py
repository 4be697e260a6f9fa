"""The database: SQLite in the data folder, or PostgreSQL."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, create_engine, event, make_url, text
from sqlalchemy.orm import Session as Db

from capture_server.service.catalog import dataset, erasures, exports, models, nightly, reviews, streams
from capture_server.service.catalog.base import Base
from capture_server.service.config import Config
from ingest.findings import InputError

if TYPE_CHECKING:
    import alembic.config

__all__ = ["Catalog", "Db"]

MODELS = [models, reviews, exports, erasures, dataset, streams, nightly]
"""Every module that defines tables."""

_WRITERS_LOCK = 0x63617074
_POSTGRES = {"connect_timeout": 5, "tcp_user_timeout": 30_000}


class Catalog:
    """Writers take turns, on either database, so what a writer has read still holds when it commits."""

    def __init__(self, config: Config) -> None:
        self._lock = None if config.database_url else config.data / "catalog.lock"
        if config.database_url:
            url = make_url(config.database_url).set(drivername="postgresql+psycopg")
            self.engine = create_engine(
                url, pool_pre_ping=True, max_overflow=10, connect_args=_POSTGRES, hide_parameters=True
            )
        else:
            (file := config.data / "catalog.sqlite").touch(mode=0o600)
            url = URL.create("sqlite", database=str(file))
            self.engine = create_engine(url, max_overflow=-1, connect_args={"timeout": 30}, hide_parameters=True)
            event.listen(self.engine, "connect", _prepare_sqlite)

    def read(self) -> Db:
        """For a `with` block. The rows that were loaded stay usable after it."""
        return Db(self.engine, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Db]:
        """One transaction. Keep it short, and never open another inside it."""
        if self._lock:
            # This lock also covers checkpoints, whose race with a writer can corrupt SQLite before 3.51.3.
            with self._lock.open("a") as lock, self.read() as db:
                fcntl.flock(lock, fcntl.LOCK_EX)
                with db.begin():
                    db.execute(text("BEGIN IMMEDIATE"))
                    yield db
        else:
            with self.read() as db, db.begin():
                # The time limit frees the lock of a machine that froze while holding it.
                limit = "set_config('idle_in_transaction_session_timeout', '30s', true)"
                db.execute(text(f"SELECT {limit}, pg_advisory_xact_lock({_WRITERS_LOCK})"))
                yield db

    def compact(self) -> None:
        """Rewrite the database's files, which keep the bytes of deleted rows. Writers wait meanwhile."""
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            if self._lock:
                with self._lock.open("a") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX)
                    connection.execute(text("VACUUM"))
                    while connection.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)")):
                        pass  # It has waited for a reader that still needs the log.
            else:
                for table in Base.metadata.tables:
                    connection.execute(text(f"VACUUM (FULL, ANALYZE) {table}"))

    def migrate(self) -> None:
        from alembic import command, util

        with self.write() as db:
            try:
                command.upgrade(alembic_config(db), "heads")
            except util.CommandError as error:
                raise InputError(f"The catalog was written by a newer version ({error}). Upgrade to open it.") from None


def alembic_config(db: Db) -> "alembic.config.Config":
    from alembic.config import Config

    config = Config(attributes={"connection": db.connection()})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _prepare_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
