"""A player's records: what is noted of each game, and what the notes add up to.

`wumpus.play.runs.record_keeper` takes the notes, and `record_files` beside it stores them.
"""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any

import msgspec

from wumpus.core import Status
from wumpus.play.words.wording import counted

_DAY = dt.timedelta(days=1)


class RecordEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    """A game's first move, while its status is ``playing``, or else its end.

    ``run`` tells one game from another, through a resume too. ``guessed`` is None but for
    a win that could be reviewed. ``daily`` is the date whose puzzle it was, and ``deal`` is
    the same for games on one layout.
    """

    time: Annotated[dt.datetime, msgspec.Meta(tz=True)]
    run: str
    pack: str
    level: int
    status: Status
    score: int = 0
    guessed: bool | None = None
    last_level: int = 1
    daily: dt.date | None = None
    deal: str = ""


def tally(entries: Iterable[RecordEntry], today: dt.date) -> dict[str, dict[str, Any]]:
    """Return the records of each pack in which a game was finished."""
    by_pack: dict[str, list[RecordEntry]] = {}
    for entry in _in_order(entries):
        by_pack.setdefault(entry.pack, []).append(entry)
    records = {
        pack: _record(own)
        for pack, own in sorted(by_pack.items())
        if any(entry.status != "playing" for entry in own)
    }
    for pack, record in records.items():
        if any(entry.daily for entry in by_pack[pack]):
            record |= _days(by_pack[pack], today)
    return records


def is_first_try_open(entries: Iterable[RecordEntry], date: dt.date, run: str) -> bool:
    """Say whether a game is the try that counts for a date's puzzle, and has not ended."""
    entry = dict(_first_tries(_in_order(entries))).get(date)
    return entry is not None and entry.status == "playing" and entry.run == run


def run_name(log_name: str, game: int) -> str:
    """Return what tells a game from all others in the records."""
    return f"{log_name} {game}"


def _in_order(entries: Iterable[RecordEntry]) -> list[RecordEntry]:
    """Sort by time, but put no game's end before its first move: the clock may have gone back."""
    entries = list(entries)
    begun: dict[str, dt.datetime] = {}
    for entry in entries:
        if entry.status == "playing":
            begun[entry.run] = min(entry.time, begun.get(entry.run, entry.time))

    def when(entry: RecordEntry) -> tuple[dt.datetime, bool]:
        start = begun.get(entry.run, entry.time)
        return max(entry.time, start), entry.time < start

    return sorted(entries, key=when)


def _record(entries: Sequence[RecordEntry]) -> dict[str, Any]:
    ends = [entry for entry in entries if entry.status != "playing"]
    wins = [entry for entry in ends if entry.status == "won"]
    in_a_row = [0]
    for entry in ends:
        in_a_row.append(in_a_row[-1] + 1 if entry.status == "won" else 0)
    record: dict[str, Any] = {
        "played": len(ends),
        "won": len(wins),
        "best": max(entry.score for entry in ends),
        "won_without_guess": sum(entry.guessed is False for entry in _unseen(ends)),
        "streak": in_a_row[-1],
        "longest_streak": max(in_a_row),
    }
    if campaign := [entry for entry in entries if entry.last_level > 1]:
        won = [entry for entry in campaign if entry.status == "won"]
        reached = (min(entry.level + 1, entry.last_level) for entry in won)
        record["level_reached"] = max(reached, default=1)
        record["levels_won"] = sorted({entry.level for entry in won})
    return record


def _unseen(ends: Iterable[RecordEntry]) -> Iterator[RecordEntry]:
    """Yield the games whose layout no earlier loss had given away."""
    shown = set()
    for entry in ends:
        if entry.deal not in shown:
            yield entry
        if entry.deal and entry.status == "lost":
            shown.add(entry.deal)


def _days(entries: Sequence[RecordEntry], today: dt.date) -> dict[str, Any]:
    """The daily's streak is of days on which that day's puzzle was won at the first try."""
    tries = dict(_first_tries(entries))
    won = {day for day, entry in tries.items() if entry.status == "won"}

    def streak_to(last: dt.date) -> int:
        return next(back for back in count() if last - back * _DAY not in won)

    status = tries[today].status if today in tries else None
    just_counted = next((day for day, entry in tries.items() if entry is entries[-1]), None)
    return {
        "streak": streak_to(today - _DAY if status in (None, "playing") else today),
        "longest_streak": max((streak_to(day) for day in won if day + _DAY not in won), default=0),
        "today": status,
        "just_counted": just_counted and just_counted.isoformat(),
    }


def _first_tries(entries: Sequence[RecordEntry]) -> Iterator[tuple[dt.date, RecordEntry]]:
    """Yield how each first try stands that was begun on its own day. A second gives it up."""
    by_date: dict[dt.date, list[RecordEntry]] = {}
    for entry in entries:
        if entry.daily:
            by_date.setdefault(entry.daily, []).append(entry)
    for day, (first, *later) in by_date.items():
        if first.status == "playing" and first.time.astimezone(dt.UTC).date() == day:
            if not later:
                yield day, first
            elif later[0].run == first.run and later[0].status != "playing":
                yield day, later[0]
            else:
                yield day, msgspec.structs.replace(first, status="over")


def in_brief(record: Mapping[str, Any]) -> str:
    """Write ``won 3 of 5, best 988, 2 in a row``."""
    parts = [f"won {record['won']} of {record['played']}", f"best {record['best']}"]
    if "today" in record:
        parts.append(f"streak {record['streak']}")
    elif record["streak"] > 1:
        parts.append(f"{record['streak']} in a row")
    return ", ".join(parts)


def described(record: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Return a pack's records as names and values to show."""
    unit = "day" if "today" in record else "win"
    rows = [
        ("Won", f"{record['won']} of {record['played']}"),
        ("Without a guess", str(record["won_without_guess"])),
        ("Best score", str(record["best"])),
        ("Streak", f"{counted(record['streak'], unit)} (best {record['longest_streak']})"),
    ]
    if "level_reached" in record:
        rows.insert(0, ("Level reached", str(record["level_reached"])))
    return rows
