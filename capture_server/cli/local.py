"""The commands that work on a capture where it lies."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from capture_server.pipeline.settings import Settings
    from capture_server.result.report import Report

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _read_settings(_context: click.Context, _option: click.Parameter, path: Path | None) -> "Settings":
    from capture_server.pipeline.settings import Settings, read_settings

    return read_settings(path) if path else Settings()


capture_argument = click.argument("capture", type=click.Path(path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
lens_option = click.option("--lens", type=_FILE, help="A known calibration: COLMAP cameras.txt or OpenCV YAML.")
settings_option = click.option(
    "--settings", type=_FILE, callback=_read_settings, help="A TOML file of thresholds; see `capture settings`."
)


@click.command()
@capture_argument
@json_option
@lens_option
@click.option(
    "--plan", type=click.Path(dir_okay=False, path_type=Path), help="Draw the scan's coverage, as a PNG file."
)
@settings_option
def check(capture: Path, as_json: bool, lens: Path | None, plan: Path | None, settings: "Settings") -> None:
    """Find the faults that show without registration.

    CAPTURE is a folder, a zip or one file. Any part of it may be absent.
    """
    from capture_server.cli.display import conclude, progress_bars
    from capture_server.pipeline.check import check
    from capture_server.qa.plan_picture import plan_png

    if plan and (plan.suffix.lower() != ".png" or not plan.parent.is_dir()):
        raise click.BadParameter("give a name that ends in .png, in a folder that exists.", param_hint="--plan")
    with progress_bars() as progress:
        report = check(capture, settings, progress, lens)
    if plan and report.coverage:
        plan.write_bytes(plan_png(report.coverage.plan))
    elif plan:
        click.echo("No plan is drawn, as the capture has no usable scan.", err=True)
    conclude(report, as_json)


@click.command()
@capture_argument
@click.option("--out", type=click.Path(path_type=Path), required=True, help="A new folder, or an earlier result.")
@json_option
@lens_option
@settings_option
def process(capture: Path, out: Path, as_json: bool, lens: Path | None, settings: "Settings") -> None:
    """Validate a capture, register it to its scan, and judge every frame.

    CAPTURE is a folder or a zip. Running again into the same result repeats only what has changed.
    """
    from capture_server.cli.display import exit_with, progress_bars, show
    from capture_server.pipeline.process import process
    from capture_server.result import PAGE

    with ExitStack() as bars:

        def announce(report: "Report") -> None:
            bars.close()
            show(report, as_json, f"Report: {out / PAGE}")
            if report.lenses:
                click.echo("Writing the undistorted photos.", err=True)

        report = process(capture, out, settings, bars.enter_context(progress_bars()), lens, on_verdict=announce)
    exit_with(report)


@click.command()
@settings_option
def settings(settings: "Settings") -> None:
    """Print every setting as TOML, to edit and give to --settings."""
    import tomli_w

    click.echo(tomli_w.dumps(settings.model_dump(mode="json", exclude_none=True)), nl=False)


COMMANDS = [check, process, settings]
