"""Finding and watching a job's own process."""

import glob
import json

import psutil

from tests.service.harness import eventually

TABLES = ("dslr/frames.csv", "iphone/frames.csv", "scans/stations.csv")


def child_of(parent, job_id):
    """The process that works on the job, among this parent's descendants."""
    for each in psutil.Process(parent.pid).children(recursive=True):
        try:
            if job_id in each.cmdline():
                return each
        except psutil.Error:
            continue
    return None


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def stored(folder, pattern):
    """Unlike `Path.glob`, this does not mind folders that vanish as it looks."""
    return glob.glob(pattern, root_dir=folder, recursive=True, include_hidden=True)  # noqa: PTH207


def events(deployment, name):
    lines = deployment.log.read_text().splitlines()
    return [event for line in lines if line.startswith("{") and (event := json.loads(line))["event"] == name]


def reached(deployment, run_id, title):
    """Waits until the run has a task with this in its title."""
    eventually(lambda: any(title in task["title"] for task in deployment.run(run_id).job.tasks))


def assert_same_result(api, run_id, result):
    assert api.get(f"runs/{run_id}/report").raise_for_status().json() == json.loads(
        (result / "report.json").read_text()
    )
    for table in TABLES:
        assert api.get(f"runs/{run_id}/files/{table}").content == (result / table).read_bytes()
    tasks = api.get(f"runs/{run_id}").json()["job"]["tasks"]
    assert all(task["title"] and task["share"] == 1 for task in tasks)
