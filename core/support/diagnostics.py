"""Diagnostics for developers, on standard error. They never go into a game's log."""

import sys
from typing import Any

_loggers: list[Any] = []


def enable_diagnostics() -> None:
    """Start writing diagnostics. Until then structlog, which is slow to import, is not loaded."""
    import structlog

    processors: list[Any] = [
        structlog.processors.TimeStamper(fmt="%H:%M:%S.%f"),
        structlog.dev.ConsoleRenderer(colors=False),
    ]
    _loggers[:] = [structlog.wrap_logger(structlog.PrintLogger(sys.stderr), processors=processors)]


def note(event: str, **details: object) -> None:
    """Write one diagnostic line, if they are on."""
    for logger in _loggers:
        logger.debug(event, **details)
