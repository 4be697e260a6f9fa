"""The command that meshes a result's scan."""

from pathlib import Path
from typing import Literal

import click


@click.command()
@click.argument("result", type=click.Path(path_type=Path))
@click.option(
    "--preset",
    type=click.Choice(["default", "paper"]),
    default="default",
    help="The default follows the scan's spacing and takes minutes. ScanNet++'s 1 mm takes hours.",
)
@click.option("--capture", type=click.Path(path_type=Path), help="Where the capture lies, if it has moved.")
def mesh(result: Path, preset: Literal["default", "paper"], capture: Path | None) -> None:
    """Add the merged cloud and the meshes to a result.

    RESULT is a folder that `capture process` wrote. A run that was stopped carries on where it was.
    """
    from capture_server.cli.display import printable, progress_bars
    from capture_server.pipeline.mesh import mesh
    from capture_server.result import CLOUD, LIGHT_MESH, MESHES

    with progress_bars() as progress:
        mesh(result, preset, progress, capture)
    for path in (CLOUD, *MESHES.values(), LIGHT_MESH):
        click.echo(printable(str(result / path)))


COMMANDS = [mesh]
