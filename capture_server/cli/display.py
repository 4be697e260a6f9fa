"""Progress bars on standard error, and the report on standard output."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import rich.progress
from rich.console import Console
from rich.table import Table
from rich.text import Text

from capture_server.pipeline.progress import Advance, Progress
from capture_server.qa.summary import headline, sentences
from capture_server.result.report import Report

_COLOURS = {"pass": "green", "review": "yellow", "fail": "red", "info": "dim", "warning": "yellow", "error": "red"}
INTERRUPTED = 130


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Ctrl-C stops every thread of the work at its next step. What was finished is kept."""
    columns = rich.progress.TextColumn("{task.description}", markup=False), rich.progress.BarColumn()
    bars = rich.progress.Progress(
        *columns, rich.progress.TaskProgressColumn(), rich.progress.TimeElapsedColumn(), console=Console(stderr=True)
    )
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        if interrupted:
            os._exit(INTERRUPTED)
        interrupted = True
        raise KeyboardInterrupt

    @contextmanager
    def task(title: str, steps: int) -> Iterator[Advance]:
        bar, done = bars.add_task(printable(title), total=steps + 1, visible=steps > 0), 0

        def advance(count: int) -> None:
            nonlocal done
            if interrupted:
                raise KeyboardInterrupt
            done += count
            bars.update(bar, completed=min(done, 0.97 * steps))  # The number of steps is an estimate.

        yield advance
        bars.update(bar, completed=steps + 1)

    earlier = signal.signal(signal.SIGINT, interrupt)
    try:
        with bars:
            yield task
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to carry on.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, earlier)


def printable(text: str) -> str:
    """A file's name must not steer the terminal, nor fail to print where it is not UTF-8."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def conclude(report: Report, as_json: bool, footer: str = "") -> NoReturn:
    """Print the report, and exit with its verdict's status."""
    show(report, as_json, footer)
    exit_with(report)


def exit_with(report: Report) -> NoReturn:
    sys.exit(int(report.verdict == "fail"))


def show(report: Report, as_json: bool, footer: str = "") -> None:
    if as_json:
        print(report.model_dump_json(indent=1, ensure_ascii=True))
    else:
        console, table = Console(highlight=False, markup=False, emoji=False), Table.grid(padding=(0, 2))
        for finding in report.findings:
            table.add_row(Text(finding.severity, _COLOURS[finding.severity]), Text(printable(finding.message)))
        console.print(*sentences(report), sep="\n", end="\n\n")
        if report.findings:
            console.print(table, "")
        console.print(f"{report.verdict.upper()}. {headline(report)}", style=f"bold {_COLOURS[report.verdict]}")
        if footer:
            console.print(printable(footer), soft_wrap=True)
    sys.stdout.flush()
