"""Read the claims that a script's table makes for it."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from wumpus.core import BadOption, Claim, claims, suggest

_SORTS = {name.lower(): getattr(claims, name) for name in claims.__all__ if name != "Silent"}
_CHANCES = ("chance", "misses", "false_alarms", "slips", "share", "two_way", "on_arrival")


def read_claims(tables: Sequence[Mapping[str, Any]], *, verb: bool) -> list[Claim]:
    """Return the claims, or raise `BadOption`. A verb that does not say may take any time."""
    made = [_read(table, f"claims.{number}") for number, table in enumerate(tables)]
    if verb and not any(isinstance(claim, claims.Acts) for claim in made):
        made.append(claims.Acts(ticks=None))
    return made


def _read(table: Mapping[str, Any], key: str) -> Claim:
    name = str(table.get("claim", ""))
    if name not in _SORTS:
        cause = f"there is no claim {name!r}" if name else "a claim needs the key `claim`"
        raise BadOption(key, f"{cause}. {suggest(name, _SORTS)}")
    fields = [field for field in _SORTS[name].__struct_fields__ if field != "rule"]
    for field, value in table.items():
        if field not in (*fields, "claim"):
            raise BadOption(key, f"the claim {name} has no key {field!r}. {suggest(field, fields)}")
        if field in _CHANCES and not (isinstance(value, int | float) and 0 <= value <= 1):
            raise BadOption(key, f"{field} must be a chance from 0 to 1, such as 0.25.")
    try:
        claim: Claim = msgspec.convert(table, _SORTS[name])
    except msgspec.ValidationError as error:
        raise BadOption(key, f"the claim {name} is wrong: {error}.".replace("$.", "")) from None
    return claim
