"""Clients written from the protocols alone."""

import base64
import hashlib
import os
import random
import subprocess

from tests.service.harness import CAPTURE, PATIENCE_S

TUS = {"Tus-Resumable": "1.0.0"}


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def new_session(api, scene="Room"):
    return api.post("sessions", json={"scene": scene}).raise_for_status().json()["id"]


def create(api, session, size, **metadata):
    pairs = ",".join(f"{key} {base64.b64encode(value.encode()).decode()}" for key, value in metadata.items())
    return api.post(f"sessions/{session}/uploads", headers=TUS | {"Upload-Length": str(size), "Upload-Metadata": pairs})


def address(created):
    return created.raise_for_status().headers["Location"].removeprefix("/api/v1/")


def patch(api, upload, offset, content, **headers):
    headers = TUS | {"Content-Type": "application/offset+octet-stream", "Upload-Offset": str(offset)} | headers
    return api.patch(upload, content=content, headers=headers)


def offset_of(api, upload):
    return int(api.head(upload, headers=TUS).raise_for_status().headers["Upload-Offset"])


def send(api, session, path, content):
    """Returns the asset."""
    patch(api, address(create(api, session, len(content), path=path)), 0, content).raise_for_status()
    return assets(api, session)[path]


def assets(api, session):
    return {each["path"]: each for each in api.get(f"sessions/{session}/assets?limit=5000").json()["items"]}


def hashes(api, session):
    return {path: asset["sha256"] for path, asset in assets(api, session).items()}


def hashes_of(folder):
    return {str(path.relative_to(folder)): sha256(path.read_bytes()) for path in folder.rglob("*") if path.is_file()}


def newest_session(api):
    return api.get("sessions").json()["items"][0]["id"]


def uploading(deployment, *arguments, **env):
    """`capture upload`, started."""
    return subprocess.Popen(
        [CAPTURE, "upload", *map(str, arguments)],
        env=os.environ | deployment.crew_env | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def ended(process):
    out, err = process.communicate(timeout=PATIENCE_S)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def upload(deployment, *arguments, **env):
    return ended(uploading(deployment, *arguments, **env))
