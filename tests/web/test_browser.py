"""The pages in Chromium, as their users meet them. The `tab` fixture fails a test on any console error."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from capture_server.result import LIGHT_MESH
from capture_server.result.folder import link_tree
from capture_server.result.ply import write_mesh
from capture_server.result.report import Report
from capture_server.service.catalog.models import Session
from simulation.truth import read_table
from tests.web.visits import twin

NASTY = '<script>alert(1)</script><img src=x onerror="alert(2)">\'=cmd()'


def fits_a_phone(tab):
    tab.set_viewport_size({"width": 360, "height": 740})
    return tab.evaluate("document.documentElement.scrollWidth") <= 360


def frame_shown(tab):
    return int(tab.get_by_role("heading", level=1).inner_text().split()[-1])


def picture(tab):
    tab.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return np.asarray(Image.open(BytesIO(tab.locator(".room").screenshot())).convert("RGB"), int)


def test_one_click_leads_from_the_session_to_each_fault(signed_in, served, room):
    tab = signed_in("crew", f"/sessions/{served.first_run.session_id}")
    expect(tab.locator("main > section").first).to_contain_text("Review.")
    session = tab.url

    def follow(link):
        tab.goto(session)
        link.click()
        tab.wait_for_selector(".wipe")

    frames = read_table(room / "truth/iphone.csv", "frame")
    jump = json.loads((room / "truth/facts.json").read_bytes())["events_at_frame"]["tracking_jump"]
    for link in "[data-code=depth_mismatch] a", ".timeline a:has(.unreliable) >> nth=8":
        follow(tab.locator(link))
        assert float(frames[str(frame_shown(tab))]["depth_diff_m"]) > 0.3
        expect(tab.locator(".trio img")).to_have_count(3)
    for link in "[data-code=tracking_jump] a", ".timeline .jump text":
        follow(tab.locator(link))
        assert abs(frame_shown(tab) - jump) <= 1

    faulty = {name: row["kind"] for name, row in read_table(room / "truth/dslr.csv", "name").items()}
    faulty = {name: kind for name, kind in faulty.items() if kind != "sharp"}
    assert set(faulty.values()) == {"blurred", "foreign"}
    for name, kind in faulty.items():
        follow(tab.locator("#findings").get_by_role("link", name=name))
        expect(tab.get_by_role("heading", level=1)).to_have_text(name)
        expect(tab.locator("aside")).to_contain_text("blurred" if kind == "blurred" else "Not placed in the scan")

    follow(tab.locator(".plan .photo.unreliable").last)
    assert faulty[tab.get_by_role("heading", level=1).inner_text()] == "blurred"
    assert fits_a_phone(tab)
    tab.goto(session)
    assert fits_a_phone(tab)


def test_arrow_keys_step_through_frames_and_flagged_ranges_and_keep_the_wipe(signed_in, served):
    tab = signed_in("crew", f"/sessions/{served.first_run.session_id}/frame?recording=iphone&frame=0")
    flagged = served.api.get(f"/runs/{served.first_run.id}/frames?status=unreliable").json()["items"][0]["frame"]
    tab.locator(".wipe input").click(position={"x": 100, "y": 100})
    wipe = tab.locator(".wipe input").input_value()
    tab.keyboard.press("e")
    for key, frame in ("ArrowRight", 1), ("Shift+ArrowRight", flagged), ("ArrowLeft", flagged - 1):
        tab.keyboard.press(key)
        expect(tab).to_have_url(re.compile(f"frame={frame}$"))
        assert frame_shown(tab) == frame
    assert tab.locator(".wipe input").input_value() == wipe != "50"
    expect(tab.locator(".wipe .scan")).to_have_css("clip-path", f"inset(0px 0px 0px {wipe}%)")
    expect(tab.locator(".edges")).to_be_hidden()


def test_a_review_by_hand_reaches_the_export(signed_in, served, visit):
    tab = signed_in("qa", f"/sessions/{visit}")
    history = tab.locator(".history li")
    tab.get_by_role("button", name="Send back").click()
    expect(tab.get_by_role("alert")).to_contain_text("Write a note")

    tab.locator("#photos summary").click()
    tab.get_by_label("Select DSC00001.JPG").click()
    tab.get_by_label("Select DSC00003.JPG").click(modifiers=["Shift"])
    tab.get_by_role("button", name="Mark as test", exact=True).click()
    expect(history).to_have_count(1)
    for finding, button in ("[data-code=depth_mismatch] a", "Exclude frames"), ("#photos a >> nth=3", "Exclude"):
        tab.goto(f"{served.url}/sessions/{visit}")
        tab.locator("#photos summary").click()
        tab.locator(finding).click()
        tab.get_by_role("button", name=button).click()
        expect(tab.locator("aside .badge", has_text="Excluded")).to_be_visible()
    tab.goto(f"{served.url}/sessions/{visit}")
    tab.get_by_role("button", name="Accept").click()
    expect(history.first).to_contain_text("qa person accepted the session")

    review = served.api.get(f"/sessions/{visit}/review").json()
    findings = served.api.get(f"/sessions/{visit}/findings").json()["items"]
    [blocked] = [each for each in findings if each["code"] == "depth_mismatch"]
    assert review["state"] == "accepted"
    assert review["marks"] == {
        "excluded_photos": ["DSC00004.JPG"],
        "excluded_frames": [{"recording": "iphone", "first": blocked["frames"][0], "last": blocked["frames"][1]}],
        "test_photos": ["DSC00001.JPG", "DSC00002.JPG", "DSC00003.JPG"],
    }

    tab.get_by_label("Format").select_option("colmap")
    tab.get_by_role("button", name="Export").click()
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download").click()
    with ZipFile(download.value.path()) as export:
        names = "".join(export.namelist())
    assert "DSC00005" in names and "DSC00004" not in names


def test_a_patch_keeps_what_was_typed_ticked_and_opened(signed_in, served, visit):
    tab = signed_in("qa", f"/sessions/{visit}")
    note = tab.locator("#review").get_by_label("Note").first
    tab.locator("#ranges summary").click()
    tab.get_by_label("First frame").fill("3")
    tab.get_by_label("Last frame").fill("9")
    tab.locator("#photos summary").click()
    tab.get_by_label("Select DSC00002.JPG").check()
    tab.get_by_label("Format").select_option("nerfstudio")
    note.fill("Half a thought")
    # As if a retake had added a photo since the page was loaded, so that every tick's place shifts.
    tab.locator(".photo-list li").first.evaluate("(row) => row.remove()")
    tab.get_by_role("button", name="Exclude frames").click()
    expect(tab.locator("#ranges")).to_contain_text("iphone, frames 3-9")

    expect(tab.get_by_label("First frame")).to_have_value("")
    expect(note).to_have_value("Half a thought")
    expect(tab.get_by_label("Format")).to_have_value("nerfstudio")
    expect(tab.get_by_label("Select DSC00001.JPG")).to_be_visible()
    expect(tab.locator(".photo-list input:checked")).to_have_attribute("value", "DSC00002.JPG")


def test_names_and_notes_stay_text(signed_in, served):
    tab = signed_in("qa", f"/sessions/{twin(served, served.first_run, NASTY)}")
    expect(tab.get_by_role("heading", level=1)).to_have_text(NASTY)
    tab.get_by_label("Note").fill(f"{NASTY}\nSecond line")
    tab.get_by_role("button", name="Send back").click()
    assert tab.locator(".history .note").inner_text() == f"{NASTY}\nSecond line"
    tab.get_by_role("link", name="Sessions").click()
    tab.get_by_label("Search").fill(NASTY)
    tab.get_by_role("button", name="Search").click()
    expect(tab.locator(".sessions a")).to_have_text([NASTY])
    expect(tab.get_by_label("Search")).to_have_value(NASTY)
    assert fits_a_phone(tab)


def test_the_3d_view_shows_the_scan_and_leads_to_a_camera(signed_in, served):
    tab = signed_in("crew", f"/sessions/{served.first_run.session_id}/3d")
    expect(tab.locator(".room [role=status]")).to_contain_text("points")
    view, before = tab.locator(".room"), picture(tab)
    assert (before[..., 0] > before[..., 2] + 20).mean() > 0.02, "The background is bluish, and the floor is wood."
    view.press("ArrowLeft")
    turned = picture(tab)
    assert (turned != before).any(2).mean() > 0.05
    y, x = np.argwhere((turned == (0x0B, 0x7A, 0x75)).all(2))[0].tolist()
    view.click(position={"x": x, "y": y})
    tab.wait_for_url(re.compile(r"/frame\?"))


def test_the_3d_view_takes_the_light_mesh_once_there_is_one(signed_in, served, visit):
    with served.service.catalog.write() as db:
        run = db.get(Session, visit).run
        plan = Report(**run.report).coverage.plan
        link_tree(served.service.storage.fetch(run.result_key), served.service.storage.path(f"{run.prefix}meshed/"))
        run.result_key = f"{run.prefix}meshed/"
    floor = np.array([(1, 1, 0), (3, 1, 0), (3, 3, 0), (1, 3, 0)]) @ np.array(plan.world_from_plan)[:3, :3].T
    carpet = floor, np.tile((255, 0, 255), (4, 1)), np.array([(0, 1, 2), (0, 2, 3)])
    write_mesh(
        served.service.storage.fetch(run.result_key) / LIGHT_MESH, [carpet], np.array(plan.world_from_plan)[:3, 3]
    )
    tab = signed_in("crew", f"/sessions/{visit}/3d")
    expect(tab.locator(".room [role=status]")).to_have_text("2 triangles")
    assert (picture(tab) == (255, 0, 255)).all(2).mean() > 0.01


def test_report_html_is_whole_by_itself(tab, result, tmp_path):
    (alone := tmp_path / "report.html").write_bytes((result / "report.html").read_bytes())
    fetched = []
    tab.on("request", lambda request: fetched.append(request.url))
    tab.goto(alone.as_uri())
    assert [url for url in fetched if not url.startswith("data:")] == [alone.as_uri()]
    assert alone.stat().st_size < 1_000_000
    for part in ".verdict", "#findings img", ".plan .track", ".timeline .jump", ".lens", ".trio img", ".wipe .edges":
        expect(tab.locator(part).first).to_be_attached()
    assert tab.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    tab.locator(".wipe input").first.fill("20")
    expect(tab.locator(".wipe .scan").first).to_have_css("clip-path", "inset(0px 0px 0px 20%)")
    assert fits_a_phone(tab)
