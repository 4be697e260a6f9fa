"""The commands that write images and datasets for other tools."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from capture_server.cli.crew import crew_token, patience_option, url_option

if TYPE_CHECKING:
    from capture_server.dataset.export.manifest import Listing

_PATH = click.Path(path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_SIDE = click.IntRange(16, 32000)

out_option = click.option(
    "--out", type=_PATH, required=True, help="A new folder, or one that this command wrote to before."
)
masks_option = click.option(
    "--masks",
    type=click.Path(exists=True, path_type=Path),
    help="A folder or zip of PNGs named like the images; what is not white is painted over.",
)
moved_option = click.option("--capture", type=_PATH, help="Where the result's capture lies, if it has moved.")


@click.command()
@click.argument("result", type=_PATH)
@click.option("--format", type=click.Choice(["scannetpp", "colmap", "nerfstudio", "mvsplat"]), required=True)
@out_option
@click.option("--review", type=_FILE, help="A JSON file of excluded photos and frames, and of test photos.")
@click.option("--test", multiple=True, metavar="NAME", help="A test photo, or a pattern such as 'DSC002*'. Repeatable.")
@masks_option
@click.option("--only", type=click.Choice(["photos", "phone"]), help="Leave out the other sensor's images.")
@click.option("--width", "width_px", type=click.IntRange(64, 16384), default=1752, help="Of the photos [1752].")
@click.option("--depth/--no-depth", default=True, help="Render the scan's depth for every image [yes].")
@click.option("--keep-metadata", is_flag=True, help="Keep GPS position, owner and serial numbers in the originals.")
@click.option("--scene-id", help="The scene's name in the dataset [from the capture's hashes].")
@moved_option
def export(
    result: Path,
    out: Path,
    review: Path | None,
    test: tuple[str, ...],
    masks: Path | None,
    scene_id: str | None,
    capture: Path | None,
    **options: Any,
) -> None:
    """Add a result to a dataset, as one scene.

    Other scenes in the folder stay, and an earlier export of this one is replaced. Only images that are ok and not
    excluded are posed. If an export is interrupted, the same command finishes it.
    """
    from capture_server.cli.display import progress_bars
    from capture_server.dataset.export.options import ExportOptions
    from capture_server.dataset.export.run import ExportInputs, export
    from capture_server.result.review import Review, read_review

    inputs = ExportInputs(result, read_review(review) if review else Review(), test, masks, capture, scene_id)
    with progress_bars() as progress:
        manifest = export(inputs, out, ExportOptions(**options), progress)
    for split in manifest.splits:
        line = f"{split.camera} {split.split}: {split.images} image{'s' * (split.images != 1)}"
        if split.distance_m is not None:
            line += f", on average {split.distance_m:.2f} m and {split.angle_deg:.1f} degrees"
            line += " from the nearest training pose"
        click.echo(f"{line}.")
    _conclude(manifest, out)


@click.command()
@click.argument("photos", type=_PATH)
@out_option
@click.option("--lens", type=_FILE, help="The calibration: COLMAP cameras.txt, OpenCV YAML or OCamCalib JSON.")
@click.option("--width", type=_SIDE, help="In pixels [the photos' own].")
@click.option("--height", type=_SIDE, help="In pixels [keeps the photos' shape].")
@click.option(
    "--fov", type=click.FloatRange(1, 170), help="Degrees across the longer side [the widest that is filled]."
)
@click.option("--png", is_flag=True, help="Write lossless PNG in place of JPEG.")
@masks_option
@moved_option
def undistort(
    photos: Path,
    out: Path,
    lens: Path | None,
    width: int | None,
    height: int | None,
    fov: float | None,
    png: bool,
    masks: Path | None,
    capture: Path | None,
) -> None:
    """Resample photos to a pinhole camera, with masks of the valid pixels.

    PHOTOS is a folder, a zip or one photo, with a calibration; or a result, whose recovered lens is used.
    """
    from capture_server.cli.display import progress_bars
    from capture_server.dataset.export.undistort import Target, undistort

    with progress_bars() as progress:
        target = Target(width, height, fov, ".png" if png else ".jpg")
        listing = undistort(photos, out, target, progress, lens, masks, capture)
    for name, camera in listing.cameras.items():
        view = f"{camera.fov_deg['horizontal']:.1f} x {camera.fov_deg['vertical']:.1f} degrees"
        click.echo(f"Camera {name}: {camera.width}x{camera.height}, focal length {camera.params[0]:.2f} px, {view}.")
    _conclude(listing, out)


@click.command()
@out_option
@url_option
@patience_option
def dataset(out: Path, url: str, patience: float) -> None:
    """Fetch every accepted session of a service as one ScanNet++ dataset.

    Reads CAPTURE_TOKEN, which needs the role qa or admin. Running it again fetches what is new or changed, and removes
    what was erased or is no longer accepted.
    """
    from capture_server.cli.display import printable, progress_bars
    from capture_server.client.connection import Connection
    from capture_server.client.dataset import mirror
    from ingest.findings import InputError

    connection = Connection(url, crew_token(), patience, lambda why: click.echo(why, err=True, nl=bool(why)))
    with progress_bars() as progress:
        outcome = mirror(connection, out, progress)
    counts = ", ".join(f"{len(ids)} {split}" for split, ids in outcome.splits.items())
    click.echo(printable(f"{out} holds {counts}. {len(outcome.fetched)} fetched, {len(outcome.removed)} removed."))
    for title, scenes in (
        ("Replaced by the service's newer export", outcome.replaced),
        ("Removed, as the service no longer lists them", outcome.removed),
        ("Exported here, and left as they are", outcome.local),
    ):
        if scenes:
            click.echo(printable(f"{title}: {', '.join(scenes)}."))
    if outcome.failures:
        raise InputError(
            "\n".join(["These could not be fetched, and are left out:", *map(printable, outcome.failures)])
        )


def _conclude(listing: "Listing", out: Path) -> None:
    from rich.filesize import decimal

    from capture_server.cli.display import printable

    size = decimal(sum(file.bytes for file in listing.files.values()))
    for line in (*listing.notes, f"Wrote {len(listing.files):,} files, {size}, to {out}"):
        click.echo(printable(line))


COMMANDS = [export, undistort, dataset]
