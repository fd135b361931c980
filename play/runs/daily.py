"""Which game is the puzzle of a date. The answer is the same for everyone, and for ever."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from wumpus.core import ENGINE, Start
from wumpus.core.packs.pack import PackChoice

PACK = "daily"
_WEEK = {
    "monday": "gentle", "tuesday": "easy", "wednesday": "middling", "thursday": "tricky",
    "friday": "hard", "saturday": "harder", "sunday": "fiendish",
}  # fmt: skip


class Puzzle(NamedTuple):
    """Play it with ``Game(load_pack(pack, settings=settings), seed)``."""

    date: datetime.date
    pack: str
    settings: dict[str, str]
    seed: int
    difficulty: str


def today() -> datetime.date:
    """Return the date in UTC, so that the puzzle changes at one moment everywhere."""
    return datetime.datetime.now(datetime.UTC).date()


def puzzle_of(date: datetime.date) -> Puzzle:
    """Return a date's puzzle. Its pack is named in full, so that no user's pack replaces it."""
    weekday = list(_WEEK)[date.weekday()]
    seed = date.year * 10_000 + date.month * 100 + date.day
    return Puzzle(date, f"{ENGINE}:{PACK}", {"weekday": weekday}, seed, _WEEK[weekday])


def date_of_game(pack: str, choice: PackChoice, seed: int, start: Start) -> datetime.date | None:
    """Return the date whose puzzle a game is, if there is one."""
    is_as_dealt = start.layout == 1 and not (choice.mods or choice.world)
    return date_of(pack, choice.settings, seed) if is_as_dealt else None


def date_of(pack: str, settings: Mapping[str, Any], seed: int) -> datetime.date | None:
    """Return the date whose puzzle is the first game of such a run, if there is one."""
    try:
        puzzle = puzzle_of(datetime.date(seed // 10_000, seed // 100 % 100, seed % 100))
    except (ValueError, OverflowError):
        return None
    same = pack in (PACK, puzzle.pack) and {"weekday": "monday", **settings} == puzzle.settings
    return puzzle.date if same else None
