"""Work out the new columns, and the exports' rows, from what the catalog already holds"""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "a41e96f2c7d8"
down_revision = "3c7d51e0a9b4"

_REPLACED_WITHIN = timedelta(minutes=1)
"""A file's replacement was entered in the same transaction that retired it."""
_FIRST_TIDY_AFTER = timedelta(days=7)


def upgrade() -> None:
    connection, tables = op.get_bind(), sa.MetaData()
    tables.reflect(connection, only=["assets", "exports", "jobs", "sessions"])
    _tell_withdrawn_from_replaced(connection, tables.tables["assets"])
    op.execute(
        """
        UPDATE runs SET lender_id = (
            SELECT min(assets.session_id) FROM run_files JOIN assets ON assets.id = run_files.asset_id
            WHERE run_files.run_id = runs.id AND assets.session_id != runs.session_id
        )
        """
    )
    # A decision was made on the newest result at the time. An acceptance needed one of the files as they were then.
    op.execute(
        """
        UPDATE decisions SET run_id = (
            SELECT runs.id FROM runs JOIN jobs ON jobs.id = runs.id
            WHERE runs.session_id = decisions.session_id AND runs.result_key IS NOT NULL
                AND jobs.finished_at <= decisions.created_at
                AND (decisions.action != 'accept' OR runs.created_at >= decisions.changed_at)
            ORDER BY runs.created_at DESC LIMIT 1
        )
        """
    )
    # Only an acceptance that is in force, so that no room that had left the dataset comes back unannounced.
    op.execute(
        """
        UPDATE sessions SET accepted_id = (
            SELECT CASE WHEN action = 'accept' AND decisions.changed_at = sessions.changed_at THEN decisions.run_id END
            FROM decisions WHERE decisions.session_id = sessions.id AND action IN ('accept', 'send_back')
            ORDER BY decisions.id DESC LIMIT 1
        )
        """
    )
    first_tidy = datetime.now(UTC).replace(tzinfo=None) + _FIRST_TIDY_AFTER
    connection.execute(tables.tables["sessions"].update().values(tidy_at=first_tidy))
    _add_exports(connection, tables.tables["jobs"], tables.tables["exports"])


def _tell_withdrawn_from_replaced(connection: sa.Connection, assets: sa.Table) -> None:
    for asset in connection.execute(assets.select().where(assets.c.retired_at.is_not(None))).all():
        successor = assets.select().where(
            assets.c.session_id == asset.session_id,
            assets.c.path == asset.path,
            assets.c.created_at.between(asset.retired_at, asset.retired_at + _REPLACED_WITHIN),
        )
        replacement = connection.execute(successor).first()
        found = {"retired_by": replacement.created_by} if replacement else {"withdrawn": True}
        connection.execute(assets.update().where(assets.c.id == asset.id).values(found))


def _add_exports(connection: sa.Connection, jobs: sa.Table, exports: sa.Table) -> None:
    """An export that may show what a mask or an exclusion should have hidden gets no inputs, and is never served."""
    may_leak = sa.text(
        """
        SELECT 1 FROM run_files WHERE run_id = :run AND (lower(path) LIKE '%mask%' OR lower(path) LIKE '%.zip')
        UNION SELECT 1 FROM decisions WHERE session_id = :session AND action = 'exclude'
        """
    )
    for job in connection.execute(jobs.select().where(jobs.c.kind == "export")).all():
        row = {name: getattr(job, name) for name in ("id", "session_id", "run_id", "created_at")}
        row |= {"options": job.arguments["options"], "created_by": job.arguments["by"], "layout_version": 1}
        if not connection.scalar(may_leak, {"run": job.run_id, "session": job.session_id}):
            row["inputs"] = {"last_mark": job.arguments["last_mark"], "later": [], "withdrawn": [], "lent": []}
        if output := job.output:
            row |= {"key": output["key"], "size": output["bytes"]}
            row["summary"] = {"splits": output["splits"], "notes": output["notes"]}
        connection.execute(exports.insert().values(row))
