"""The crew's commands, which talk to a service."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import click

from capture_server.cli.local import json_option

if TYPE_CHECKING:
    from capture_server.client.card import Card

_REFUSALS_SHOWN = 20
"""A withdrawn recording has thousands of files."""

url_option = click.option("--url", envvar="CAPTURE_URL", required=True, show_envvar=True, help="The service.")
patience_option = click.option(
    "--patience",
    type=click.FloatRange(0),
    default=1800,
    show_default=True,
    help="Seconds to keep trying while nothing gets through.",
)


def crew_token() -> str:
    """Never an option, since other users of a machine can read its command lines."""
    if not (token := os.environ.get("CAPTURE_TOKEN", "").strip()):
        raise click.UsageError("Set CAPTURE_TOKEN. An admin makes one with `capture token create NAME --role crew`.")
    return token


@click.command()
@click.argument("capture", type=click.Path(exists=True, path_type=Path))
@click.option("--scene", help="The place's name. The same folder and scene carry on with the same session.")
@click.option("--session", "session_id", help="Add to this session, as for a retake from another card.")
@click.option("--into", default="", help="Put the files in this folder of the session.")
@click.option("--replace", is_flag=True, help="With --session: let files take the place of those of the same name.")
@click.option("--restore", is_flag=True, help="Take files in again that were withdrawn from the session.")
@click.option("--submit/--no-submit", default=True, help="--no-submit only checks, since more is to come.")
@click.option("--wait", is_flag=True, help="Wait for the verdict, and print it.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Wait, and save report.html here.")
@json_option
@url_option
@patience_option
def upload(
    capture: Path,
    scene: str | None,
    session_id: str | None,
    into: str,
    replace: bool,
    restore: bool,
    submit: bool,
    wait: bool,
    report: Path | None,
    as_json: bool,
    url: str,
    patience: float,
) -> None:
    """Send a folder, a zip or a file to the service, and have it processed.

    Reads CAPTURE_TOKEN. After any interruption, the same command carries on.
    """
    import json

    from capture_server.cli.display import conclude
    from capture_server.cli.upload_display import watching
    from capture_server.client.card import read_card, session_key
    from capture_server.client.connection import Connection
    from capture_server.client.surroundings import card_around
    from capture_server.client.upload import Upload
    from capture_server.parts import checked_path
    from capture_server.result.report import Report
    from ingest.findings import InputError

    if not (scene or session_id) or ((wait or report) and not submit):
        raise click.UsageError("Give --scene or --session, and do not wait for a session that is not submitted.")
    token, into = crew_token(), into and checked_path(into.strip("/"))
    card = read_card(capture, into)
    if not card.files:
        raise InputError(f"{capture} holds no file to send. {' '.join(card.lost)} Give the capture's folder or zip.")
    with watching(sum(file.size for file in card.files), as_json) as screen:
        connection = Connection(url, token, patience, screen.waiting)
        if session_id:
            session = connection.call("GET", f"sessions/{quote(session_id, safe='')}")
            if scene and scene.strip() != session["scene"]["name"]:
                raise InputError(f"That session is of the scene {session['scene']['name']}. Check its id.")
        else:
            key = session_key(connection.url, str(scene), capture, card.files)
            session = connection.call("POST", "sessions", json={"scene": scene, "key": key})
        screen.say(f"Session {session['id']} of {session['scene']['name']}")
        sending = Upload(connection, session["id"], screen, restore)
        if session_id and not replace:
            sending.refuse_replacing(card)
        sending.send(card, submit)
        card = sending.compare(capture, into)
        root = card_around(capture)
        unsent = sending.unsent_on_card(capture, root) if root else []
        screen.say(*_account(card, capture.resolve(), root, unsent))
        if not submit:
            sending.wait_for_checks()
        verdict = None
        if wait or report:
            run = f"runs/{sending.wait_for_run()['id']}"
            verdict = Report.model_validate(connection.call("GET", f"{run}/report"))
            if report:
                report.write_bytes(
                    connection.persistently(lambda: connection.once("GET", f"{run}/files/report.html")).content
                )
    try:
        if verdict:
            page = f"{connection.url}/sessions/{session['id']}"
            conclude(verdict, as_json, f"Report: {report or page}")
        elif as_json:
            run_id = sending.run and sending.run["id"]
            outcome = {
                "safe_to_erase": not (card.lost or unsent),
                "safe_path": None if card.lost else str(capture.resolve()),
                "not_sent": card.lost,
                "unsent_on_card": unsent,
                "refused": card.refused,
                "skipped": card.ignored,
            }
            click.echo(json.dumps({"session": session["id"], "run": run_id, **outcome}, indent=1))
    finally:
        if card.lost:
            click.echo(f"Error: {len(card.lost)} file(s) are not on the server. Keep the card.", err=True)
            sys.exit(2)


def _account(card: "Card", top: Path, root: Path | None, unsent: list[str]) -> list[str]:
    """`root` is the card that `top` lies on, if it does, and `unsent` is what else that holds."""
    from ingest.folder import listing

    lines = [f"Skipped, as hidden, a system's or a result: {path}" for path in card.ignored]
    lines += [f"LEFT OUT: {cause}" for cause in card.refused[:_REFUSALS_SHOWN]]
    if len(card.refused) > _REFUSALS_SHOWN:
        lines.append(f"LEFT OUT: {len(card.refused) - _REFUSALS_SHOWN:,} more that were erased or withdrawn.")
    lines += [f"NOT SENT: {cause}" for cause in card.lost]
    if card.lost:
        return [*lines, "KEEP THE CARD. Mend what is listed, and run the same command again."]
    size_mb = sum(file.size for file in card.files) / 1e6
    files = f"All {len(card.files):,} files ({size_mb:,.1f} MB) in {top}"
    if card.refused:
        files = f"The other {len(card.files) - len(card.refused):,} files in {top}"
    if root and not unsent:
        return [*lines, f"{files} match the server's, and {root} holds no others: the card is safe to erase."]
    lines.append(f"{files} match the server's: this {'folder' if top.is_dir() else 'file'} is safe to erase.")
    if unsent:
        lines.append(f"KEEP THE CARD. {root} also holds what this session does not have: {listing(unsent, shown=20)}.")
    return lines


COMMANDS = [upload]
