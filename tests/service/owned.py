"""Steps and searches that the tests of ownership share."""

import glob
import os
from pathlib import Path
from urllib.parse import quote

from capture_server.service.jobs.sweeping import sweep
from tests.service.sending import assets


def add(api, session, path, content):
    """Send one small file. Returns the answer."""
    return api.post(f"sessions/{session}/assets", files={"file": (quote(path, safe=""), content)})


def asset_id(api, session, path):
    return assets(api, session)[path]["id"]


def decide(api, session, action, **body):
    return api.post(f"sessions/{session}/review", json={"action": action, **body})


def reprocess(deployment, session, result):
    """Returns the id of a new run that ends with a copy of `result`."""
    run = deployment.api.post(f"sessions/{session}/runs?again=true").raise_for_status().json()["id"]
    deployment.run_jobs("run", result=result)
    return run


def finish_erasing(deployment):
    """What a worker does within seconds."""
    sweep(deployment.service)
    deployment.run_jobs("purge", "check")
    sweep(deployment.service)


def holders(secrets, *folders):
    """Each file whose name or bytes hold one of the secrets, with that secret."""
    found = []
    for folder in folders:
        for name in glob.glob("**", root_dir=folder, recursive=True, include_hidden=True):  # noqa: PTH207
            try:
                content = Path(folder, name).read_bytes()
            except (IsADirectoryError, FileNotFoundError):
                content = b""
            found += [(name, secret[:30]) for secret in secrets if secret in content or secret in os.fsencode(name)]
    return found
