"""Two web servers and two workers, each with a disk of its own, on PostgreSQL and S3."""

import json
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.service.harness import Deployment, eventually
from tests.service.processes import assert_same_result, events, reached, stored
from tests.service.sending import (
    address,
    create,
    ended,
    hashes,
    new_session,
    noise,
    offset_of,
    patch,
    send,
    sha256,
    upload,
    uploading,
)
from tests.service.servers import Minio, Postgres


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    top = tmp_path_factory.mktemp("machines")
    with ExitStack() as stack:
        database, store = stack.enter_context(Postgres()), stack.enter_context(Minio(top / "s3"))
        settings = database.settings | store.settings | {"worker_timeout_s": 8}
        machines = [stack.enter_context(Deployment(top / name, **settings)) for name in ("w1", "w2", "j1", "j2")]
        for machine, command in zip(machines, ("web", "web", "worker", "worker"), strict=True):
            machine.start(command)
        yield SimpleNamespace(database=database, store=store, webs=machines[:2], workers=machines[2:], top=top)


def starts(worker, run_id):
    return [event for event in events(worker, "job started") if event["job"] == run_id]


def test_each_session_is_processed_once(site, coarse):
    senders = [uploading(web, coarse, "--scene", "Once", "--json") for web in site.webs]
    runs = [json.loads(ended(sender).stdout)["run"] for sender in senders]
    assert len(set(runs)) == 2
    for run, web in zip(runs, reversed(site.webs), strict=True):
        assert web.finished(run).verdict
        assert web.api.get(f"runs/{run}/files/report.json").json()["contents"]["stations"] == 1
        assert sum(len(starts(worker, run)) for worker in site.workers) == 1


@pytest.mark.parametrize("server", ["store", "database"])
def test_an_upload_outlasts_an_outage_and_resumes_through_the_other_web_server(site, server):
    (one, other), content = (web.api for web in site.webs), noise(900_000, server)
    session = new_session(one)
    where = address(create(one, session, len(content), path="a.bin"))
    patch(one, where, 0, content[:500_000]).raise_for_status()
    getattr(site, server).stop()
    assert patch(one, where, 500_000, content[500_000:]).status_code == 503
    assert [one.get(f"{site.webs[0].url}/health{path}").status_code for path in ("", "/ready")] == [200, 503]
    getattr(site, server).start()
    assert offset_of(other, where) == 500_000
    patch(other, where, 500_000, content[500_000:]).raise_for_status()
    assert hashes(one, session) == {"a.bin": sha256(content)}


def test_a_run_outlasts_the_store_the_database_and_its_worker(site, room, result):
    web = site.webs[0]
    run = json.loads(upload(web, room / "capture", "--scene", "Room", "--json").stdout)["run"]
    reached(web, run, "Reading the photos")
    site.store.stop()
    eventually(lambda: "file store" in (web.run(run).job.error or ""))
    site.store.start()
    reached(web, run, "Indexing")

    site.database.stop()
    eventually(lambda: all(events(worker, "housekeeping failed") for worker in site.workers))
    site.database.start()

    eventually(
        lambda: list(site.store.folder.glob(f"capture/sessions/{web.run(run).session_id}/stages-*/scan-*.whole"))
    )
    first, second = sorted(
        site.workers, key=lambda worker: -max([e["attempt"] for e in starts(worker, run)], default=0)
    )
    first.kill(first.processes[0])
    job = web.finished(run).job
    assert (job.state, job.crashes, starts(second, run)[-1]["attempt"]) == ("done", 0, job.attempt)
    assert_same_result(site.webs[1].api, run, result)
    scans = [next(w.data.glob(f"cache/sessions/{job.session_id}/stages-*/scan-*/")) for w in (first, second)]
    assert not scans[1].with_name(f"{scans[1].name}.whole").exists(), "It made the stage again, and published it."
    first.start("worker")


def test_erasure_reaches_the_store_and_every_cache(site):
    one, other = (web.api for web in site.webs)
    session = new_session(one)
    asset = send(one, session, "home.JPG", noise(1000, "home"))
    patch(one, address(create(one, session, 10, path="unfinished.JPG")), 0, b"half").raise_for_status()
    other.get(f"assets/{asset['id']}/content").raise_for_status()
    places = ("s3/capture/*/*/*", "??/cache/sessions/*/*", "??/cache/blobs/*/*")
    assert all(stored(site.top, place) for place in places)
    for scene in one.get("scenes").json()["items"]:
        one.delete(f"scenes/{scene['id']}").raise_for_status()
    eventually(lambda: not any(stored(site.top, place) for place in places))
