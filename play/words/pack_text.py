"""Write a pack's table as TOML that people can read."""

import re
from typing import Any

import tomli_w

_COLUMN_OF_NUMBERS = re.compile(r"\[\n((?: *-?[\d.]+,\n)+) *\]")


def pack_text(table: dict[str, Any]) -> str:
    """Write a table with each list of numbers on one line, so that a room's exits read as a row."""
    return _COLUMN_OF_NUMBERS.sub(
        lambda column: f"[{' '.join(column[1].split()).rstrip(',')}]", tomli_w.dumps(table)
    )
