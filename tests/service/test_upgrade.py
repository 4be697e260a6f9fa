"""A catalog and a store of the first release open whole.

released_catalog.json holds the rows that the release's API wrote for five sessions, each named by its `key`, and the
small files of its store. Results are too large for it, so the test room's stands in for each, with its report.
"""

import json
import shutil
from contextlib import ExitStack
from datetime import date, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command

from capture_server.service.catalog import alembic_config
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.operations.store import require_own_store
from tests.service.harness import InProcess
from tests.service.owned import add, finish_erasing, holders
from tests.service.sending import TUS, assets, sha256
from tests.service.servers import Postgres

RELEASED = json.loads(Path(__file__).with_name("released_catalog.json").read_text())
LAST_RELEASED_REVISION = "6859fa31cf25"
SESSIONS = {row["key"]: row["id"] for row in RELEASED["tables"]["sessions"]}
PARSERS = {sa.JSON: json.loads, sa.DateTime: datetime.fromisoformat, sa.Date: date.fromisoformat, sa.Boolean: bool}


def typed(table, row):
    """Without its nulls, which a JSON column would store as text."""

    def parse(name, value):
        return next((parser(value) for kind, parser in PARSERS.items() if isinstance(table.c[name].type, kind)), value)

    return {name: parse(name, value) for name, value in row.items() if value is not None}


def write_released(service, result):
    with service.catalog.write() as db:
        command.upgrade(alembic_config(db), LAST_RELEASED_REVISION)
        (tables := sa.MetaData()).reflect(db.connection())
        for table in tables.sorted_tables:
            for row in RELEASED["tables"].get(table.name, ()):
                db.execute(table.insert().values(typed(table, row)))
        db.execute(tables.tables["runs"].update().values(report=json.loads((result / "report.json").read_text())))
    for key, text in RELEASED["files"].items():
        service.storage.path(key).write_text(text)
    for run in RELEASED["tables"]["runs"]:
        shutil.copytree(
            result, service.storage.path(run["result_key"]), ignore=shutil.ignore_patterns(".stages", "surface")
        )
    service.catalog.engine.dispose()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgraded(request, result, tmp_path_factory):
    data = tmp_path_factory.mktemp("upgrade") / "service"
    with ExitStack() as stack:
        settings = stack.enter_context(Postgres()).settings if request.param == "postgresql" else {}
        write_released(Service(Config(data=data, **settings)), result)
        deployment = stack.enter_context(InProcess(data, upload_expiry_s=1e10, **settings))
        require_own_store(deployment.service)
        yield deployment


def test_every_file_result_page_and_report_opens(upgraded):
    api = upgraded.api
    with upgraded.service.catalog.write() as db:
        command.check(alembic_config(db))
    for asset in RELEASED["tables"]["assets"]:
        assert sha256(api.get(f"assets/{asset['id']}/content").content) == asset["sha256"]
    for run in RELEASED["tables"]["runs"]:
        assert api.get(f"runs/{run['id']}/report").json()["verdict"] == run["verdict"]
        assert api.get(f"runs/{run['id']}/files/report.html").is_success
    for session in SESSIONS.values():
        assert api.get(f"{upgraded.url}/sessions/{session}").is_success
    [upload] = RELEASED["tables"]["uploads"]
    assert api.head(f"uploads/{upload['id']}", headers=TUS).headers["Upload-Offset"] == "4"
    assert len(api.get("nightly/1").json()["sessions"]) == len(SESSIONS)
    assert api.get("erasures").json()["items"][0]["erased_by"] == "admin person"


def test_decisions_hold_for_what_their_makers_saw(upgraded):
    reviews = {key: upgraded.api.get(f"sessions/{id}/review").json() for key, id in SESSIONS.items()}
    assert {key: review["state"] for key, review in reviews.items()} == {
        "accepted": "accepted",
        "borrower": "pending",
        "reprocessed": "reopened",
        "withdrawn": "reopened",
        "excluded": "sent_back",
    }
    runs = upgraded.api.get(f"sessions/{SESSIONS['reprocessed']}/runs").json()["items"]
    assert reviews["reprocessed"]["accepted_run_id"] == runs[1]["id"]
    assert [key for key, review in reviews.items() if review["accepted_run_id"]] == ["accepted", "reprocessed"]
    assert reviews["accepted"]["marks"]["test_photos"] == ["DSC00002.JPG"]
    assert reviews["excluded"]["marks"]["excluded_photos"] == ["DSC00003.JPG"]
    assert reviews["excluded"]["marks"]["excluded_frames"] == [{"recording": "iphone", "first": 3, "last": 9}]


def test_an_export_is_served_unless_it_may_leak(upgraded):
    exports = {key: upgraded.api.get(f"sessions/{id}/exports").json()["items"] for key, id in SESSIONS.items()}
    served = {
        key: [upgraded.api.get(f"exports/{e['id']}/download").is_success for e in exports[key]] for key in exports
    }
    assert {key: found for key, found in served.items() if found} == {
        "accepted": [True],
        "withdrawn": [False],
        "excluded": [False],
    }
    [export] = exports["accepted"]
    assert (export["bytes"], export["notes"], export["splits"][0]["images"], export["in_dataset"]) == (
        2,
        ["A note"],
        9,
        True,
    )
    anew = upgraded.api.post(f"sessions/{SESSIONS['accepted']}/exports", json={}).json()
    assert (anew["state"], anew["id"] == export["id"]) == ("queued", False)


@pytest.mark.parametrize(("key", "status"), [("withdrawn", 409), ("accepted", 201)])
def test_a_withdrawn_file_is_told_from_a_replaced_one(upgraded, key, status):
    session, path = SESSIONS[key], "dslr/DSC00001.JPG"
    assert add(upgraded.api, session, path, f"{session} {path}".encode()).status_code == status


def test_erasure_reaches_what_the_release_stored(upgraded):
    api = upgraded.api
    [kitchen] = api.get("scenes", params={"name": "Küche"}).json()["items"]
    assert api.delete(f"sessions/{SESSIONS['accepted']}").json()["runs"] == 2
    api.delete(f"scenes/{kitchen['id']}").raise_for_status()
    finish_erasing(upgraded)
    assert holders(["Küche".encode(), b"late.JPG", b"retaken"], upgraded.data) == []
    for asset in assets(api, SESSIONS["reprocessed"]).values():
        assert api.get(f"assets/{asset['id']}/content").is_success
