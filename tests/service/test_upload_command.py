import json
import os
import signal
import threading

from capture_server.service.jobs import enqueue
from tests.service.harness import PATIENCE_S, eventually, free_port
from tests.service.network import Link
from tests.service.sending import (
    assets,
    ended,
    hashes,
    hashes_of,
    new_session,
    newest_session,
    noise,
    upload,
    uploading,
)

SAFE = "safe to erase"


def size_of(card):
    return sum(path.stat().st_size for path in card.rglob("*") if path.is_file())


def assert_arrived(web, card, run):
    assert run.returncode == 0, run.stderr
    assert SAFE in run.stdout
    assert hashes(web.api, newest_session(web.api)) == hashes_of(card)


def test_raw_files_follow_the_submission_and_nothing_is_sent_twice(web, card):
    assert_arrived(web, card, upload(web, card, "--scene", "Twice"))
    session = web.api.get(f"sessions/{newest_session(web.api)}").json()
    late = [p for p, a in assets(web.api, session["id"]).items() if a["created_at"] > session["run"]["created_at"]]
    assert (late, session["state"]) == (["DCIM/DSC00001.ARW"], "queued")
    with Link(web.settings["port"]) as link:
        again = json.loads(upload(web, card, "--scene", "Elsewhere", "--json", CAPTURE_URL=link.url).stdout)
    assert again["safe_to_erase"]
    assert link.sent < 30_000


def test_connections_cut_at_random_offsets(web, card):
    with Link(web.settings["port"], cut_within=500_000) as link:
        assert_arrived(web, card, upload(web, card, "--scene", "Cut", CAPTURE_URL=link.url))
    assert link.cuts > 5
    assert link.sent < 2 * size_of(card)


def test_a_slow_link_with_an_outage_and_a_captive_portal(web, card):
    (card / "scans/room.e57").write_bytes(noise(500_000, "slow"))
    with Link(web.settings["port"], bits_per_s=2e6) as link:
        process = uploading(web, card, "--scene", "Slow", CAPTURE_URL=link.url)
        for mode, after in (("down", 300_000), ("portal", 800_000)):
            eventually(lambda after=after: link.sent > after)
            link.mode, link.turned_away = mode, 0
            eventually(lambda: link.turned_away > 6)
            link.mode = "up"
        assert_arrived(web, card, ended(process))


def test_a_portal_that_stays_is_never_taken_for_the_service(web, card):
    with Link(web.settings["port"]) as link:
        link.mode = "portal"
        run = upload(web, card, "--scene", "Portal", "--patience", 0, CAPTURE_URL=link.url)
    assert run.returncode == 2
    assert "sign-in page" in run.stderr
    assert SAFE not in run.stdout


def test_it_carries_on_after_ctrl_c_and_after_a_power_cut(web, card):
    with Link(web.settings["port"], bits_per_s=8e6) as link:
        for number, after, status in ((signal.SIGINT, 1_400_000, 130), (signal.SIGKILL, 2_200_000, -9)):
            process = uploading(web, card, "--scene", "Stopped", CAPTURE_URL=link.url)
            eventually(lambda after=after: link.sent > after)
            link.bits_per_s = 1e5
            process.send_signal(number)
            assert ended(process).returncode == status
            link.drop_connections()
            link.bits_per_s = 8e6
        assert_arrived(web, card, upload(web, card, "--scene", "Stopped", CAPTURE_URL=link.url))
    assert link.sent < 1.3 * size_of(card)
    scene = web.api.get("scenes?name=Stopped").json()["items"][0]
    assert web.api.get(f"sessions?scene_id={scene['id']}").json()["total"] == 1


def test_killing_the_web_process_loses_nothing_acknowledged(deployment, card):
    server = deployment.start("web")
    with Link(deployment.settings["port"], bits_per_s=8e6) as link:
        process = uploading(deployment, card, "--scene", "Killed", CAPTURE_URL=link.url)
        eventually(lambda: link.sent > 500_000)
        uploads = f"sessions/{newest_session(deployment.api)}/uploads"
        [before] = eventually(lambda: [u for u in deployment.api.get(uploads).json()["items"] if u["offset"]])
        deployment.kill(server)
        link.mode = "down"
        deployment.start("web")
        assert {u["id"]: u["offset"] for u in deployment.api.get(uploads).json()["items"]}[before["id"]] >= before[
            "offset"
        ]
        link.mode = "up"
        assert_arrived(deployment, card, ended(process))


def test_what_was_left_behind_is_named_and_the_card_is_kept(web, card):
    (card / ".DS_Store").write_bytes(b"x")
    (card / "gone.JPG").symlink_to("nowhere")
    with Link(web.settings["port"], bits_per_s=1e5) as link:
        process = uploading(web, card, "--scene", "Left", CAPTURE_URL=link.url)
        eventually(lambda: link.sent)
        (card / "late.JPG").write_bytes(b"copied meanwhile")
        link.bits_per_s = None
        run = ended(process)
    assert run.returncode == 2
    assert SAFE not in run.stdout
    assert all(text in run.stdout for text in (".DS_Store", "NOT SENT: gone.JPG", "NOT SENT: late.JPG"))


def test_a_reused_card_is_a_new_session_and_replaces_nothing_unasked(web, card):
    first = json.loads(upload(web, card, "--scene", "Card", "--json").stdout)["session"]
    for name in ("DSC00001.JPG", "DSC00001.ARW"):
        (card / "DCIM" / name).write_bytes(os.fsencode(name))
    assert json.loads(upload(web, card, "--scene", "Card", "--json").stdout)["session"] != first
    assert "--replace" in upload(web, card, "--session", first).stderr
    assert upload(web, card / "DCIM", "--session", first, "--into", "retake").returncode == 0
    assert hashes(web.api, first)["retake/DSC00001.JPG"] != hashes(web.api, first)["DCIM/DSC00001.JPG"]


def test_mistakes_name_their_remedy(web, card):
    for env, remedy in (
        ({"CAPTURE_TOKEN": "wrong"}, "Ask an admin"),
        ({"CAPTURE_URL": "example"}, "https://"),
        ({"CAPTURE_URL": f"http://127.0.0.1:{free_port()}"}, "Check CAPTURE_URL"),
    ):
        run = upload(web, card, "--scene", "Wrong", "--patience", 0, **env)
        assert (run.returncode, remedy in run.stderr, "Traceback" in run.stderr) == (2, True, False)


def test_it_says_what_the_server_waits_for(web, card):
    session, cause = new_session(web.api), "Waiting. The server's disk is nearly full."
    with web.service.catalog.write() as db:
        enqueue(db, "check", session).error = cause
    process = uploading(web, card, "--session", session, "--no-submit")
    watchdog = threading.Timer(PATIENCE_S, process.kill)
    watchdog.start()
    told = any(cause in line for line in process.stdout)
    watchdog.cancel()
    process.kill()
    ended(process)
    assert told
