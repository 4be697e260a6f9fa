import csv
import io
import json
import subprocess
import sys
from pathlib import Path

from alembic import command

from capture_server.service.catalog import alembic_config
from tests.service.sending import assets, hashes, new_session, send, sha256


def test_the_migrations_make_the_models(deployment):
    with deployment.service.catalog.write() as db:
        command.check(alembic_config(db))


def test_a_web_process_loads_no_native_stage():
    native = {"dbos", "cv2", "numba", "pycolmap", "open3d"}
    code = f"import sys, capture_server.service.app; print({native} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_lists_are_paged_and_a_key_gives_one_session(web):
    made = [web.api.post("sessions", json={"scene": "'; --<b>", "key": key}).json() for key in "abcb"]
    assert made[1] == made[3]
    page = web.api.get("sessions", params={"scene_id": made[0]["scene"]["id"], "limit": 2, "offset": 1}).json()
    assert page == {"items": [made[1], made[0]], "total": 3}
    assert web.api.get("sessions?limit=0").json()["detail"].startswith("limit:")


def test_json_that_is_nested_without_end_is_refused(web):
    assert (
        web.api.post("sessions", content=b"[" * 100_000, headers={"Content-Type": "application/json"}).status_code
        == 400
    )


def test_known_bytes_are_not_sent_again(web):
    send(web.api, new_session(web.api), "a.e57", b"known")
    session = new_session(web.api)
    files = [{"path": "b.e57", "sha256": sha256(b"known")}, {"path": "c.e57", "sha256": sha256(b"new")}]
    assert web.api.post(f"sessions/{session}/offers", json={"files": files}).json() == {
        "paths": ["c.e57"],
        "refused": [],
    }
    assert hashes(web.api, session) == {"b.e57": sha256(b"known")}


def test_a_batch_lands_whole_or_not_at_all(web):
    session = new_session(web.api)
    files = [(sha256(b"1"), ("a%2Fb", b"1")), (sha256(b"2"), ("c", b"3"))]
    assert web.api.post(f"sessions/{session}/assets", files=files).status_code == 400
    assert hashes(web.api, session) == {}
    assert web.api.post(f"sessions/{session}/assets", files=files[:1]).status_code == 201
    assert hashes(web.api, session) == {"a/b": sha256(b"1")}


def test_a_replaced_or_withdrawn_asset_is_kept_and_calls_for_a_new_run(web):
    session = new_session(web.api)

    def submit():
        return web.api.post(f"sessions/{session}/runs").json()["id"]

    old = send(web.api, session, "1.JPG", b"blurred")
    first = submit()
    send(web.api, session, "1.ARW", b"its twin")
    assert submit() == first
    new = send(web.api, session, "1.JPG", b"sharp")
    assert web.api.get(f"sessions/{session}").json()["state"] == "open"
    second = submit()
    web.api.post(f"assets/{new['id']}/withdraw").raise_for_status()
    assert len({first, second, submit()}) == 3
    assert web.api.get(f"runs/{first}").json()["job"]["state"] == "cancelled"
    assert web.api.post(f"runs/{first}/retry").status_code == 409
    assert web.api.get(f"assets/{old['id']}/content").content == b"blurred"
    assert list(assets(web.api, session)) == ["1.ARW"]


def test_a_result_is_served_as_it_was_written(processed, result):
    api, run = processed.client("crew"), f"runs/{processed.first_run.id}"
    report = json.loads((result / "report.json").read_text())
    assert api.get(f"{run}/report").json() == report
    assert api.get(f"sessions/{processed.first_run.session_id}/findings").json()["items"] == report["findings"]
    for table in ("dslr/frames.csv", "iphone/frames.csv", "scans/stations.csv"):
        assert api.get(f"{run}/files/{table}").content == (result / table).read_bytes()
    rows = csv.DictReader(io.StringIO((result / "iphone/frames.csv").read_text()))
    unreliable = [int(row["frame"]) for row in rows if row["status"] == "unreliable"]
    assert unreliable
    assert [row["frame"] for row in api.get(f"{run}/frames?status=unreliable&limit=5000").json()["items"]] == unreliable
    assert api.get(f"{run}/photos").json()["total"] == report["photos"]["given"]


def test_downloads_have_ranges_and_stay_inside_the_result(served):
    files = f"runs/{served.first_run.id}/files"
    whole = served.api.get(f"{files}/report.html")
    part = served.api.get(f"{files}/report.html", headers={"Range": "bytes=10-19", "If-Range": whole.headers["ETag"]})
    assert (part.status_code, part.content) == (206, whole.content[10:20])
    assert served.api.get(f"{files}/report.html", headers={"Range": "bytes=999999999-"}).status_code == 416
    assert served.api.get(f"{files}/..%2F..%2F..%2F..%2F..%2F..%2Fcatalog.sqlite").status_code == 404


def test_schemathesis_finds_no_server_error(web, tmp_path):
    session = new_session(web.api)
    send(web.api, session, "a.e57", b"fuzzed")
    # The API's description is edited to offer real ids, since random ones would only ever find 404.
    known = {
        "sessions": session,
        "assets": assets(web.api, session)["a.e57"]["id"],
        "runs": web.api.post(f"sessions/{session}/runs").json()["id"],
    }
    description = web.api.get("openapi.json").json()
    for path, operations in description["paths"].items():
        for parameter in (p for method, o in operations.items() if method != "delete" for p in o.get("parameters", ())):
            if parameter["name"] == "id" and path.split("/")[3] in known:
                parameter["schema"]["enum"] = [known[path.split("/")[3]]]
    (tmp_path / "openapi.json").write_text(json.dumps(description))
    logged = len(web.log.read_text().splitlines())
    # It reuses the ids in answers, so it would erase what it is to test, and revoke its own token.
    fuzz(web, tmp_path, "--exclude-operation-id-regex", "^(erase|revoke)_")
    fuzz(web, tmp_path, "--include-operation-id-regex", "^erase_")
    fuzz(web, tmp_path, "--include-operation-id-regex", "^revoke_")
    lines = [json.loads(line) for line in web.log.read_text().splitlines()[logged:] if '"route"' in line]
    answers = {(line["method"], line["route"], line["status"]) for line in lines if line["route"]}
    assert not [each for each in answers if each[2] in (401, 403) and "secret>" not in each[1]]
    operations = sum(map(len, description["paths"].values()))
    # The rest need a result, a stream or a file's bytes.
    assert len({each[:2] for each in answers if each[2] < 300}) >= 0.4 * operations


def fuzz(web, folder, *which):
    options = "--checks not_a_server_error,response_schema_conformance --max-examples 8 --seed 1 --phases fuzzing"
    headers = ["-H", f"Authorization: Bearer {web.token('admin')}", "-H", "Tus-Resumable: 1.0.0"]
    program = Path(sys.executable).with_name("schemathesis")
    arguments = ["run", "openapi.json", "--url", web.url, "--suppress-health-check", "all", *options.split(), *headers]
    run = subprocess.run([program, *arguments, *which], cwd=folder, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
