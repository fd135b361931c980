"""Diagnostics for developers, on standard error. They never go into a game's log."""

import os
import sys
from typing import Any

from wumpus.core.support.files import printable

_loggers: list[Any] = []


def enable_diagnostics() -> None:
    """Start writing diagnostics: as JSON lines if ``WUMPUS_LOG_FORMAT`` is ``json``.

    Until then structlog, which is slow to import, is not loaded.
    """
    import structlog

    as_json = os.environ.get("WUMPUS_LOG_FORMAT", "").lower() == "json"
    processors: list[Any] = [
        structlog.processors.TimeStamper(fmt="iso" if as_json else "%H:%M:%S.%f"),
        structlog.processors.JSONRenderer(default=str) if as_json else _as_text,
    ]
    _loggers[:] = [structlog.wrap_logger(structlog.PrintLogger(sys.stderr), processors=processors)]


def _as_text(_logger: object, _method: str, line: dict[str, Any]) -> str:
    # structlog's own renderer takes a detail named `level` for the line's severity.
    start = f"{line.pop('timestamp')} {line.pop('event'):16}"
    return printable(" ".join([start, *(f"{key}={value!r}" for key, value in line.items())]))


def diagnosing() -> bool:
    """Say whether diagnostics are on, where it would take work to gather the details."""
    return bool(_loggers)


def note(event: str, **details: object) -> None:
    """Write one diagnostic line, if they are on."""
    for logger in _loggers:
        logger.debug(event, **details)
