"""The `capture` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import atexit
import gc
import os
import sys
import traceback
from typing import Any

import click

from capture_server.cli import crew, export, local, mesh, nightly, service, store, stream

CANNOT_WORK = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from ingest.findings import InputError

        try:
            return super().invoke(ctx)
        except InputError as error:
            message = str(error)
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            message = f"{error.strerror or error}{place}. Check the path, its permissions and the free space."
        except MemoryError:
            message = "The machine ran out of memory. Close other programs, or use a larger machine."
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception:  # Python would exit with 1, which is a verdict.
            message = f"This is a fault of the program. Report it with what follows.\n{traceback.format_exc()}"
        click.echo(f"Error: {message}", err=True)
        sys.exit(CANNOT_WORK)


@click.group(
    cls=_Commands,
    commands=[
        *local.COMMANDS,
        *service.COMMANDS,
        *store.COMMANDS,
        *crew.COMMANDS,
        *stream.COMMANDS,
        *mesh.COMMANDS,
        *export.COMMANDS,
        *nightly.COMMANDS,
    ],
)
@click.version_option(package_name="capture-server")
def main() -> None:
    """Validate room captures, and register their photos and phone frames to the laser scan.

    Exit status: 0 for a verdict of pass or review, 1 for fail, 2 if the work could not be done.
    """
    # Idle BLAS threads spin as they load, and the work is spread over the cores by other means.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The libraries load a million lasting objects, and searching them for garbage takes over half a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
