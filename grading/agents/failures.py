"""What an agent is allowed, and how it can fail."""

from pathlib import Path
from typing import Literal

import attrs

from wumpus.core import InputError


@attrs.frozen
class Limits:
    """An agent's ``seconds`` of thinking in a game, and its memory."""

    seconds: float = 10.0
    megabytes: int = 1024


class Failure(Exception):
    """An agent has lost its game. A ``costly`` failure takes long each time that it happens.

    ``trace`` has the calls that led to it, or the compiler's own words.
    """

    def __init__(
        self,
        cause: Literal["crash", "timeout"],
        message: str,
        *,
        costly: bool = False,
        trace: str = "",
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.costly = costly or cause == "timeout"
        self.trace = trace


class Unable(Failure):
    """An agent has said why it cannot play a level."""

    def __init__(self, why: str) -> None:
        super().__init__("crash", why)


class ToolMissing(Failure):
    """This machine lacks a compiler, which is no fault of the agent's."""

    def __init__(self, message: str) -> None:
        super().__init__("crash", message)


def unreadable(error: InputError) -> Failure:
    """Return the failure of an agent with a source file that cannot be read."""
    fault = error.faults[0]
    return Failure("crash", placed(Path(fault.file or "").name, fault.message))


def placed(place: str, cause: str) -> str:
    """Put a file and line, if there is one, before a cause."""
    return f"{place}: {cause}" if place else cause
