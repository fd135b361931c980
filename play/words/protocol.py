"""Read a command as programs send it: one line of JSON."""

import msgspec

from wumpus.core import Command, InputError, Refused, check_nesting
from wumpus.play.words.stdin import TOO_LONG


def parse_command(line: str | None) -> Command:
    """Read one line of the protocol. Raises `Refused`."""
    if line is None:
        raise Refused(TOO_LONG, "malformed")
    try:
        check_nesting(line, "")
        message = msgspec.json.decode(line)
    except (msgspec.DecodeError, InputError, ValueError, RecursionError):
        message = None
    return Command.of(message if isinstance(message, dict) else None)
