"""A card is called safe only if the store itself holds all of it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from capture_server.cli import main
from tests.live.phone import Phone, Take
from tests.service.harness import InProcess
from tests.service.owned import add, asset_id, reprocess
from tests.service.sending import assets, new_session, noise, sha256, upload


def blob_of(deployment, content):
    [path] = deployment.data.glob(f"store/blobs/*/{sha256(content)}.*")
    return path


def verify(deployment, *options):
    run = CliRunner().invoke(main, ["store", "verify", *options], env=deployment.env, catch_exceptions=False)
    return run.exit_code, json.loads(run.stdout) if "--json" in options else run.stdout


def test_a_repeated_upload_heals_a_store_that_lost_the_bytes(web, card):
    session = json.loads(upload(web, card, "--scene", "Healed", "--json").stdout)["session"]
    blob_of(web, (card / "scans/room.e57").read_bytes()).unlink()
    blob_of(web, (card / "phone/depth/000007.png").read_bytes()).write_bytes(b"cut off")
    assert "safe to erase" in upload(web, card, "--scene", "Healed").stdout
    for path, asset in assets(web.api, session).items():
        assert web.api.get(f"assets/{asset['id']}/content").content == (card / path).read_bytes()


def test_bytes_that_come_unasked_heal_too(in_process):
    api, session = in_process.api, new_session(in_process.api)
    add(api, session, "a.JPG", b"photo").raise_for_status()
    blob_of(in_process, b"photo").unlink()
    lost = api.get(f"assets/{asset_id(api, session, 'a.JPG')}/content")
    add(api, session, "a.JPG", b"photo").raise_for_status()
    assert api.get(f"assets/{asset_id(api, session, 'a.JPG')}/content").content == b"photo"
    assert (lost.status_code, "capture store verify" in lost.text) == (502, True)


def test_only_the_folder_that_was_sent_is_called_safe(web, tmp_path):
    card = tmp_path / "card"
    for path in ("DCIM/100MSDCF/DSC09999.JPG", "DCIM/101MSDCF/DSC00001.JPG", "PRIVATE/C0001.MP4", "MISC/.hidden"):
        (card / path).parent.mkdir(parents=True)
        (card / path).write_bytes(noise(100, path))
    first = upload(web, card / "DCIM/100MSDCF", "--scene", "Two folders")
    assert "card is safe" not in first.stdout
    assert f"{card}/DCIM/100MSDCF match the server's: this folder is safe to erase" in first.stdout
    assert "does not have: DCIM/101MSDCF/, PRIVATE/." in first.stdout

    session = first.stdout.split()[1]
    second = json.loads(upload(web, card / "DCIM/101MSDCF", "--session", session, "--json").stdout)
    assert (second["safe_to_erase"], second["unsent_on_card"]) == (False, ["PRIVATE/"])
    assert "the card is safe to erase" in upload(web, card / "PRIVATE", "--session", session).stdout


def test_verify_finds_what_is_lost_damaged_or_unknown(processed, room, result):
    api, session = processed.api, processed.first_run.session_id
    assert verify(processed)[0] == 0
    gone, rotten = ((room / f"capture/dslr/DSC0000{number}.JPG").read_bytes() for number in (1, 2))
    blob_of(processed, gone).unlink()
    blob_of(processed, rotten).write_bytes(rotten[::-1])
    (processed.data / "store" / processed.first_run.result_key / "dslr/frames.csv").unlink()
    (orphan := processed.service.storage.path("sessions/0123/runs/4567/photo.jpg")).touch()

    status, found = verify(processed, "--json")
    assert (status, [file["path"] for file in found["lost_files"]]) == (1, ["dslr/DSC00001.JPG"])
    assert (found["lost_results"], found["orphans"], orphan.exists()) == (
        [processed.first_run.id],
        ["sessions/0123/"],
        True,
    )
    assert "dslr/DSC00002.JPG" in verify(processed, "--deep", "--repair", "--delete-orphans")[1]
    assert (orphan.exists(), api.get(f"sessions/{session}").json()["state"]) == (False, "open")

    for number, content in enumerate((gone, rotten), 1):
        add(api, session, f"dslr/DSC0000{number}.JPG", content).raise_for_status()
    reprocess(processed, session, result)
    assert verify(processed, "--deep")[0] == 0


@pytest.mark.parametrize("copied", ["while it was received", "while it was joined", "once it was done"])
def test_a_stream_that_ended_during_a_backup_can_be_sent_again(in_process, tmp_path, copied):
    def back_up(now):
        if now == copied:
            with closing(sqlite3.connect(in_process.data / "catalog.sqlite")) as db:
                db.execute("VACUUM INTO ?", [str(tmp_path / "restored/catalog.sqlite")])

    (tmp_path / "restored").mkdir()
    take = Take(in_process.api, Phone(segments=2))
    take.put(0), take.put(1)
    back_up("while it was received")
    take.finish(2)
    back_up("while it was joined")
    in_process.run_jobs("join_stream")
    back_up("once it was done")
    [asset] = in_process.api.get(f"{take.session}/assets").json()["items"]
    # The store's copy was made after the segments went, and missed the joined recording.
    shutil.copytree(
        in_process.data / "store", tmp_path / "restored/store", ignore=shutil.ignore_patterns("uploads", "blobs")
    )

    with InProcess(tmp_path / "restored") as restored:
        restored.run_jobs("join_stream")
        take.api = restored.api
        again = restored.api.post(f"{take.session}/streams", json=take.description).json()
        assert (again["state"], again["received"]) == ("receiving", 0)
        take.url = f"streams/{again['id']}"
        take.put(0), take.put(1), take.finish(2)
        restored.run_jobs("join_stream")
        [healed] = restored.api.get(f"{take.session}/assets").json()["items"]
        assert sha256(restored.api.get(f"assets/{healed['id']}/content").content) == asset["sha256"]
