import hashlib
import re
import shutil

import numpy as np
from playwright.sync_api import expect

from tests.service.harness import eventually
from tests.service.owned import add
from tests.service.sending import new_session

CHUNK_BYTES = 16 * 2**20


def on_server(served, tab):
    session = re.search(r"session(?:=|s/)(\w+)", tab.url)[1]
    return {a["path"]: a["sha256"] for a in served.api.get(f"/sessions/{session}/assets?limit=5000").json()["items"]}


def on_disk(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")]
    return {str(path.relative_to(folder.parent)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def test_a_folder_chosen_on_a_phone_ends_in_a_verdict(signed_in, served, room, tmp_path):
    card = tmp_path / "card"
    shutil.copytree(room / "capture", card, ignore=shutil.ignore_patterns("scans"))
    tab = signed_in("crew", "/upload")
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.get_by_label("Scene").fill("Uploaded on a phone")
    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(card)
    expect(tab.locator("#arrivals [data-code=blurred_photo]").first).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360

    tab.get_by_role("button", name="Submit for processing").click()
    expect(tab.locator(".verdict")).to_contain_text("Fail.")
    expect(tab.locator("#findings li").first).to_contain_text("no readable laser scan")
    assert on_server(served, tab) == on_disk(card)
    tab.locator("[data-code=tracking_jump] a").click()
    expect(tab.locator(".wipe img")).to_have_count(1)


def test_a_dropped_folder_keeps_its_paths_and_a_cut_photo_is_named(signed_in, served, room, tmp_path):
    (card := tmp_path / "Küche <b>100%").joinpath("notes").mkdir(parents=True)
    (card / "<img src=x>.JPG").write_bytes((room / "capture/dslr/DSC00001.JPG").read_bytes()[:9000])
    (card / ".DS_Store").write_bytes(b"junk")
    for number in range(130):
        (card / "notes" / f"{number}.txt").write_text("x" * number)
    tab = signed_in("crew", "/upload")
    tab.get_by_label("Scene").fill("Dropped")
    devtools, drag = tab.context.new_cdp_session(tab), {"items": [], "files": [str(card)], "dragOperationsMask": 1}
    for step in "dragEnter", "dragOver", "drop":
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 640, "y": 300, "data": drag})
    expect(tab.locator("#progress")).to_have_text("131 of 131 files sent.")
    expect(tab.locator(".files .name")).to_have_text([f"{card.name}/<img src=x>.JPG", f"{card.name}/notes/"])
    expect(tab.locator("#arrivals [data-code=unreadable_file]")).to_contain_text("<img src=x>.JPG")
    assert on_server(served, tab) == on_disk(card)


def test_an_upload_outlasts_a_cut_a_captive_portal_and_a_closed_page(signed_in, served, tmp_path):
    (card := tmp_path / "card").mkdir()
    (card / "small.txt").write_text("Sent once.")
    (card / "large.bin").write_bytes(np.random.default_rng(0).bytes(CHUNK_BYTES + 1000))
    tab = signed_in("crew", "/upload")
    sent = []
    tab.on("request", lambda r: sent.append(r.headers.get("upload-offset") or f"{r.method} {r.url.split('/')[-1]}"))
    faults = [lambda route: route.abort(), lambda route: route.fulfill(body="Welcome to the hotel"), lambda route: None]

    # An outage must not be taken for a lost upload, which would start again from its first byte.
    outages = [{"status": 503, "headers": {"Capture-Api": "1"}}]

    def link(route):
        if route.request.method == "HEAD" and outages:
            return route.fulfill(**outages.pop())
        is_last = route.request.headers.get("upload-offset") == str(CHUNK_BYTES)
        return (faults.pop(0) if is_last and faults else lambda route: route.continue_())(route)

    def choose():
        tab.goto(f"{served.url}/upload")
        tab.get_by_label("Scene").fill("Resumed")
        tab.locator("#folder").set_input_files(card)

    tab.route("**/api/v1/uploads/*", link)
    choose()
    expect(tab.locator(".files .badge:visible")).to_have_text(["Sent"])
    eventually(lambda: tab.wait_for_timeout(50) or not faults)
    choose()
    expect(tab.locator("#progress")).to_have_text("2 of 2 files sent.")
    eventually(lambda: on_server(served, tab) == on_disk(card))
    assert [sent.count(each) for each in ("POST sessions", "POST assets", "POST uploads", "0")] == [1, 1, 1, 1]
    assert [error for error in tab.errors if not re.search("net::ERR_FAILED|status of 503", error)] == []
    tab.errors.clear()


def test_a_withdrawn_file_that_is_chosen_again_is_shown_as_left_out(signed_in, served, tmp_path):
    files = [tmp_path / "kept.txt", tmp_path / "withdrawn.txt"]
    for file in files:
        file.write_text(file.name)
    session = new_session(served.api, "Withdrawn")
    [asset] = add(served.api, session, files[1].name, files[1].read_bytes()).json()["items"]
    served.api.post(f"assets/{asset['id']}/withdraw").raise_for_status()
    tab = signed_in("crew", f"/upload?session={session}")
    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Choose files").click()
    chooser.value.set_files(files)
    expect(tab.locator(".files .badge")).to_have_text(["Sent", "Not sent"])
    expect(tab.locator(".files")).to_contain_text("withdrawn.txt was withdrawn on")
    assert list(on_server(served, tab)) == ["kept.txt"]
