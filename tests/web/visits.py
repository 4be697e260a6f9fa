"""Sessions that need no processing, for tests and benchmarks."""

from datetime import timedelta

from sqlalchemy import insert, select

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Blob, Job, Run, RunFile, Scene, Session
from capture_server.service.catalog.reviews import Decision
from capture_server.service.jobs.assets import add_assets
from capture_server.service.operations.runs import submit
from capture_server.service.operations.sessions import open_session


def twin(deployment, original, scene):
    """A new session with a finished run's files and result. Returns its id."""
    with deployment.service.catalog.write() as db:
        session = open_session(db, scene, "crew person")
        files = db.execute(select(RunFile.path, Blob).join(Blob).where(RunFile.run_id == original.id))
        for asset in add_assets(db, session, dict(files.all()), "crew person"):
            asset.findings = []
        run, original = submit(db, deployment.service.config, session, "crew person"), db.get(Run, original.id)
        run.verdict, run.report, run.result_key = original.verdict, original.report, original.result_key
        run.job.state, session.result_id = "done", run.id
        return session.id


def crowd(service, count):
    """Session n is of "Room n", n minutes old. Verdicts go in turn, each fifth run failed, each tenth is accepted."""
    start, tables = now(), {table: [] for table in (Scene, Session, Run, Job, Decision)}
    for n in range(count):
        id, at, failed = f"s{n}", start - timedelta(minutes=n), n % 5 == 4
        made = {"created_by": f"Crew {n % 7}", "created_at": at}
        runs = {"run_id": id, "result_id": None if failed else id, "submitted": True}
        verdict = None if failed else ("pass", "review", "fail")[n % 3]
        tables[Scene].append({"id": id, "name": f"Room {n}", "type": ("Küche", "office")[n % 2]})
        tables[Session].append({"id": id, "scene_id": id, "changed_at": at, **runs, **made})
        tables[Run].append({"id": id, "session_id": id, "inputs_sha256": "", "verdict": verdict, **made})
        tables[Job].append({"id": id, "kind": "run", "session_id": id, "state": "failed" if failed else "done"})
        if n % 10 == 0:
            decided = {"action": "accept", "note": "", "photos": [], "changed_at": at, "run_id": runs["result_id"]}
            tables[Decision].append({"session_id": id, **decided, **made})
    with service.catalog.write() as db:
        for table, rows in tables.items():
            db.execute(insert(table), rows)
