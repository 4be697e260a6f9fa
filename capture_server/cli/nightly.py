"""The command that makes the nightly report now."""

from pathlib import Path

import click

from capture_server.cli.service import data_option, opened_service


@click.command()
@data_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The folder to write.")
@click.option("--no-send", is_flag=True, help="Skip the webhook and the e-mail, if they are set up.")
def nightly(data: Path | None, out: Path, no_send: bool) -> None:
    """Write the alignment report now, as index.html, report.json and sessions.csv.

    It first processes what is unprocessed, whether or not the service is running.
    """
    from filelock import FileLock

    from capture_server.cli.display import printable
    from capture_server.service.logs import log_as_json
    from capture_server.service.nightly.backlog import finish_backlog
    from capture_server.service.nightly.delivery import channels, record, send
    from capture_server.service.nightly.files import PAGE, claim_folder, write_files
    from capture_server.service.nightly.making import make_report
    from capture_server.service.operations.store import require_own_store
    from ingest.findings import InputError

    log_as_json()
    with opened_service(must_exist=True, data=data) as service:
        require_own_store(service)
        claim_folder(out)
        # Two of these at once would keep taking one another's runs over.
        with FileLock(service.config.data / "nightly.lock"):
            finish_backlog(service, lambda text: click.echo(printable(text), err=True))
            report = make_report(service)
            assert report
            write_files(out, report, service.config)
        click.echo(f"{report.headline}\n{printable(str(out / PAGE))}")
        troubles = []
        for channel in [] if no_send else channels(service.config):
            error = send(service, report.id, channel)
            with service.catalog.write() as db:
                troubles.append(record(db, error, report.id, channel, 0))
    if any(troubles):
        raise InputError(f"The report was written, but not delivered. {' '.join(filter(None, troubles))}")


COMMANDS = [nightly]
