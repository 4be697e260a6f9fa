"""`capture stream`: a recording, sent as an app would send it while filming."""

from pathlib import Path

import click

from capture_server.cli.crew import crew_token, patience_option, url_option
from capture_server.cli.local import json_option


@click.command()
@click.argument("recording", type=click.Path(exists=True, path_type=Path))
@click.option("--scene", help="The place's name. The same recording and scene carry on with the same stream.")
@click.option("--session", "session_id", help="Add to this session, which may hold the scan and the photos.")
@click.option("--name", help="What to call it in the session.  [default: its folder's or file's name]")
@click.option("--fast", is_flag=True, help="Do not keep to the pace at which it was filmed.")
@click.option("--submit/--no-submit", default=True, help="--no-submit leaves the session open, since more is to come.")
@click.option("--wait", is_flag=True, help="Wait for the verdict, and print it.")
@json_option
@url_option
@patience_option
def stream(
    recording: Path,
    scene: str | None,
    session_id: str | None,
    name: str | None,
    fast: bool,
    submit: bool,
    wait: bool,
    as_json: bool,
    url: str,
    patience: float,
) -> None:
    """Play a phone recording to the service as a live stream, and print each segment's findings.

    Reads CAPTURE_TOKEN. After any interruption, the same command carries on.
    """
    import json
    from tempfile import TemporaryDirectory

    from capture_server.cli.display import conclude
    from capture_server.cli.upload_display import watching
    from capture_server.client.card import read_card, session_key
    from capture_server.client.connection import Connection
    from capture_server.client.segments import Cutter
    from capture_server.client.stream import Stream, only_recording
    from capture_server.client.upload import Upload
    from capture_server.result.report import Report

    if bool(scene) == bool(session_id) or (wait and not submit):
        raise click.UsageError("Give either --scene or --session, and do not wait for a session that is not submitted.")
    token, report, run = crew_token(), None, None
    with TemporaryDirectory(prefix="capture-") as scratch:
        take, findings = only_recording(recording, Path(scratch))
        segments = Cutter(take)
        frame_bytes = sum(file.stat().st_size for file in take.files) // len(segments.frames)
        with watching(frame_bytes * len(segments.frames), as_json) as screen:
            connection = Connection(url, token, patience, screen.waiting)
            if scene:
                key = session_key(connection.url, scene, recording, read_card(recording).files)
                session_id = connection.call("POST", "sessions", json={"scene": scene, "key": key})["id"]
            session = connection.call("GET", f"sessions/{session_id}")
            screen.say(f"Session {session['id']} of {session['scene']['name']}")
            for finding in findings:
                screen.found(finding)
            if not segments.copies_video:
                screen.say("Its images are no video that can be cut as it is, so they are encoded as an app would.")
            live = Stream(connection, session["id"], name or recording.resolve().stem.lstrip("."), take)
            count, frames = live.send(segments, screen, frame_bytes, paced=not fast)
            path = live.finish(count)["path"]
            left_out = f" {len(take) - frames:,} have no image, and were left out." if frames < len(take) else ""
            screen.say(f"The session has {path}: {frames:,} frames in {count:,} segments.{left_out}")
            if submit:
                run = connection.call("POST", f"sessions/{session['id']}/runs")
            if wait:
                run = Upload(connection, session["id"], screen).wait_for_run()
                report = Report.model_validate(connection.call("GET", f"runs/{run['id']}/report"))
    if report:
        conclude(report, as_json, f"Report: {connection.url}/sessions/{session['id']}")
    elif as_json:
        outcome = {
            "session": session["id"],
            "run": run and run["id"],
            "path": path,
            "segments": count,
            "frames": frames,
        }
        click.echo(json.dumps(outcome, indent=1))


COMMANDS = [stream]
