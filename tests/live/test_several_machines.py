from contextlib import ExitStack

from tests.live.phone import Phone, Take
from tests.live.test_streams import joined, jump, places
from tests.service.harness import Deployment, eventually
from tests.service.processes import events
from tests.service.servers import Minio, Postgres


def test_a_stream_goes_through_two_web_servers_and_outlasts_the_store(tmp_path):
    with ExitStack() as stack:
        database, store = stack.enter_context(Postgres()), stack.enter_context(Minio(tmp_path / "s3"))
        settings = database.settings | store.settings
        one, other, worker = (stack.enter_context(Deployment(tmp_path / name, **settings)) for name in "abc")
        one.start("web"), other.start("web"), worker.start("worker")
        eventually(lambda: events(worker, "worker started"))  # With the store away, it would refuse to.
        jump(phone := Phone(segments=3), 30)
        take = Take(one.api, phone)
        assert take.findings(1) == []
        assert places(take.put(0, api=other.api).json()["findings"]) == [("tracking_jump", "warning", 29, 30)]
        store.stop()
        assert take.put(2).status_code == 503
        assert take.finish(3).json()["missing"] == [2]
        store.start()
        take.put(2, api=other.api).raise_for_status()
        take.finish(3).raise_for_status()
        assert len(joined(take, tmp_path)) == 90
        eventually(lambda: not list(tmp_path.rglob("segment-*")))
