"""The commands that hold the store against the catalog."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from capture_server.cli.local import json_option
from capture_server.cli.service import data_option, opened_service

if TYPE_CHECKING:
    from capture_server.service.operations.store import Audit

_SHOWN = 50
"""Of each kind. --json has them all."""


@click.group()
def store() -> None:
    """Check the service's files against its catalog."""


@store.command()
@data_option
@click.option("--deep", is_flag=True, help="Read every uploaded file, and check its SHA-256 as well as its size.")
@click.option("--repair", is_flag=True, help="Forget the results, meshes and exports that are lost, to be made again.")
@click.option("--delete-orphans", is_flag=True, help="Delete what the store holds and the catalog does not know.")
@json_option
def verify(data: Path | None, deep: bool, repair: bool, delete_orphans: bool, as_json: bool) -> None:
    """List what the catalog names and the store lacks, and the other way round. The service may be running.

    Exits with 1 if anything is lost. A lost file is healed when it is uploaded again.
    """
    from capture_server.cli.display import printable, progress_bars
    from capture_server.service.jobs import purging, sweeping
    from capture_server.service.operations.store import audit, blob_count, forget_lost, require_own_store

    with opened_service(must_exist=True, data=data) as service:
        require_own_store(service)
        with progress_bars() as progress, progress("Asking the store", blob_count(service)) as advance:
            found = audit(service, deep, advance)
        if repair:
            with service.catalog.write() as db:
                forget_lost(db, found)
        if delete_orphans:
            purging.delete_orphans(service)
            sweeping.sweep(service)
    if as_json:
        click.echo(found.model_dump_json(indent=1))
    else:
        click.echo("\n".join(map(printable, _account(found, repair, delete_orphans))))
    sys.exit(0 if found.is_whole else 1)


def _account(found: "Audit", repaired: bool, deleted: bool) -> list[str]:
    derived = [f"result of run {id}" for id in found.lost_results]
    derived += [f"mesh {id}" for id in found.lost_meshes] + [f"export {id}" for id in found.lost_exports]
    kinds = {
        "Lost: upload these again, to the same sessions.": [
            f"{file.path} (session {file.session_id} of {file.scene})" for file in found.lost_files
        ],
        "Lost, and forgotten: submit and accept these sessions, or ask for these exports, again."
        if repaired
        else "Lost, and can be made again: run this with --repair.": derived,
        "Unknown to the catalog, and deleted:"
        if deleted
        else "Unknown to the catalog: copy out what you want. --delete-orphans or any erasure deletes them.": (
            found.orphans
        ),
    }
    lines = []
    for heading, items in kinds.items():
        if items:
            lines += [heading, *(f"  {item}" for item in items[:_SHOWN])]
        if len(items) > _SHOWN:
            lines.append(f"  and {len(items) - _SHOWN:,} more")
    outcome = "The store has all that the catalog names." if found.is_whole else "The store is not whole."
    return [*lines, f"Checked {found.checked:,} uploaded files. {outcome}"]


@store.command()
@data_option
def adopt(data: Path | None) -> None:
    """Make the configured store this catalog's, as when its own is lost for good."""
    from capture_server.service.operations.store import adopt_store

    with opened_service(must_exist=True, data=data) as service:
        adopt_store(service)
    click.echo("This is now the catalog's store. `capture store verify` lists what it lacks.")


COMMANDS = [store]
