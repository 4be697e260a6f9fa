"""The service's log. Erasure cannot reach it, so it holds ids and never a name, a path or an error's own words."""

import logging
import os
import sys
import traceback
from collections.abc import Iterator
from typing import TextIO

import structlog
from structlog.typing import ExcInfo


def log_as_json(stream: TextIO | None = None) -> None:
    """One object a line on standard error, from libraries too."""
    shared: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.ExceptionRenderer(_traceback_without_words),
    ]
    structlog.configure(
        [*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    handler = logging.StreamHandler(stream or sys.stderr)
    handler.addFilter(_leave_out_arguments)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=structlog.processors.JSONRenderer(), foreign_pre_chain=shared)
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("capture_server").setLevel(logging.INFO)


def take_standard_error() -> TextIO:
    """Returns the only way to the log. What native libraries print from now on, which quotes files, goes nowhere."""
    kept = os.fdopen(os.dup(sys.stderr.fileno()), "w")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    os.dup2(nowhere, sys.stderr.fileno())
    return kept


def _traceback_without_words(exc_info: ExcInfo) -> str:
    """Where each error of the chain was raised, and its type."""
    lines = []
    for error in reversed(list(_chain(exc_info[1]))):
        lines += traceback.format_tb(error.__traceback__)
        number = f" ({os.strerror(error.errno)})" if isinstance(error, OSError) and error.errno else ""
        lines.append(f"{type(error).__name__}{number}\n")
    return "".join(lines)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _leave_out_arguments(record: logging.LogRecord) -> bool:
    """A library's message stays, without the texts that it quotes, such as the address of a stored photo."""
    if isinstance(record.args, tuple):
        record.args = tuple(value if isinstance(value, int | float) else "..." for value in record.args)
    return True
