"""A player's records: what is noted of each game, and what the notes add up to.

`wumpus.play.runs.record_keeper` takes the notes, and `record_files` beside it stores them.
"""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Annotated, Any

import msgspec

from wumpus.core import Status
from wumpus.play.runs.medals import Medal, best_of, medal_for
from wumpus.play.words.wording import counted

_DAY = dt.timedelta(days=1)


class RecordEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    """A game's first move, while its status is ``playing``, or else its end.

    ``run`` tells one game from another, through a resume too. ``guessed`` is None but for
    a win that could be reviewed. ``daily`` is the date whose puzzle it was, and ``deal`` is
    the same for games on one layout. A first move that ``tracks_aid`` vouches that any aid in
    its game is noted.

    Such a note is an entry of its own, which says that the game was ``aided``. Another kind of
    note says that the game ``continues`` one of another name.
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
    ladder: str = ""
    tracks_aid: bool = False
    aided: bool = False
    continues: str = ""


class History:
    """The ``entries`` of all games in order, with the notes on them taken in."""

    def __init__(self, stored: Iterable[RecordEntry]) -> None:
        stored = _in_order(stored)
        self._continued = {entry.run: entry.continues for entry in stored if entry.continues}
        self._unaided: set[RecordEntry] = set()
        self.entries: list[RecordEntry] = []
        # A name is used again with its log, so what is noted under it holds only until an end.
        begun: dict[str, RecordEntry] = {}
        aided: set[str] = set()
        for as_stored in stored:
            name = self._first_name(as_stored.run)
            entry = msgspec.structs.replace(as_stored, run=name)
            if entry.aided:
                aided.add(name)
            elif entry.status != "playing":
                self.entries.append(entry)
                first_move = begun.pop(name, None)
                if first_move and first_move.tracks_aid and name not in aided:
                    self._unaided.add(entry)
                aided.discard(name)
            elif not (entry.continues or (name != as_stored.run and name in begun)):
                self.entries.append(entry)
                begun[name] = entry
        self._unaided.intersection_update(_unseen(self.entries))

    def _first_name(self, run: str) -> str:
        for _ in self._continued:  # No chain is longer, and a damaged one must not loop.
            if run not in self._continued:
                break
            run = self._continued[run]
        return run

    def goes_on_elsewhere(self, run: str) -> bool:
        """Say whether a game has been continued under another name."""
        return run in self._continued.values()

    def is_first_try_open(self, date: dt.date, run: str) -> bool:
        """Say whether a game is the try that counts for a date's puzzle, and has not ended."""
        entry = dict(_first_tries(self.entries)).get(date)
        if entry is None or entry.status != "playing":
            return False
        return entry.run == self._first_name(run)

    def medal_of(self, run: str) -> Medal | None:
        """Return what a game earned, if it was won."""
        name = self._first_name(run)
        last = next((entry for entry in reversed(self.entries) if entry.run == name), None)
        return self.medal(last) if last and last.status == "won" else None

    def medal(self, win: RecordEntry) -> Medal:
        return medal_for(is_proved=win.guessed is False, is_unaided=win in self._unaided)


def tally(entries: Iterable[RecordEntry], today: dt.date) -> dict[str, dict[str, Any]]:
    """Return the records of each pack in which a game was finished."""
    history = History(entries)
    by_pack: dict[str, list[RecordEntry]] = {}
    for entry in history.entries:
        by_pack.setdefault(entry.pack, []).append(entry)
    records = {}
    for pack, own in sorted(by_pack.items()):
        if any(entry.status != "playing" for entry in own):
            records[pack] = _games(own) | _levels(own, history)
            if any(entry.daily for entry in own):
                records[pack] |= _streak_of_days(own, today) | _calendar(own, history)
    return records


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


def _games(entries: Sequence[RecordEntry]) -> dict[str, Any]:
    ends = [entry for entry in entries if entry.status != "playing"]
    wins = [entry for entry in ends if entry.status == "won"]
    proofs = [entry for entry in wins if entry.guessed is False]
    in_a_row = [0]
    for entry in ends:
        in_a_row.append(in_a_row[-1] + 1 if entry.status == "won" else 0)
    return {
        "played": len(ends),
        "won": len(wins),
        # A lucky guess is often quicker than a proof, and must not take the record from one.
        "best": max(entry.score for entry in proofs or ends),
        "highest": max(entry.score for entry in ends),
        "won_without_guess": sum(entry.guessed is False for entry in _unseen(ends)),
        "streak": in_a_row[-1],
        "longest_streak": max(in_a_row),
    }


def _levels(entries: Sequence[RecordEntry], history: History) -> dict[str, Any]:
    """Return the best medal of each level, and how far a campaign or a ladder has come."""
    campaign = [entry for entry in entries if entry.last_level > 1 or entry.ladder]
    wins = [entry for entry in campaign or entries if entry.status == "won"]
    medals: dict[int, list[Medal]] = {}
    for win in wins:
        medals.setdefault(win.level, []).append(history.medal(win))
    record: dict[str, Any] = {
        "medals": {str(level): best_of(medals[level]) for level in sorted(medals)}
    }
    if campaign:
        reached = (w.level + 1 if w.ladder else min(w.level + 1, w.last_level) for w in wins)
        record["level_reached"] = max(reached, default=1)
        record["levels_won"] = sorted(medals)
    if campaign and campaign[-1].ladder:
        record["ladder"] = campaign[-1].ladder
        record["deepest"] = max(medals, default=0)
    return record


def _unseen(ends: Iterable[RecordEntry]) -> Iterator[RecordEntry]:
    """Yield the games whose layout no earlier loss or forfeit had given away."""
    shown = set()
    for entry in ends:
        if (entry.pack, entry.deal) not in shown:
            yield entry
        if entry.deal and entry.status in ("lost", "over"):
            shown.add((entry.pack, entry.deal))


def _streak_of_days(entries: Sequence[RecordEntry], today: dt.date) -> dict[str, Any]:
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


def _calendar(entries: Sequence[RecordEntry], history: History) -> dict[str, Any]:
    """Return how each first try went, and the best medal of each date's other tries."""
    tries = dict(_first_tries(entries))
    days = {
        day.isoformat(): history.medal(entry) if entry.status == "won" else entry.status
        for day, entry in sorted(tries.items())
    }
    practised: dict[str, list[Medal]] = {}
    for entry in entries:
        if entry.daily and entry.status == "won" and entry is not tries.get(entry.daily):
            practised.setdefault(entry.daily.isoformat(), []).append(history.medal(entry))
    return {"days": days, "practised": {day: best_of(practised[day]) for day in sorted(practised)}}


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
    if record["highest"] > record["best"]:
        rows.insert(3, ("Best with luck", str(record["highest"])))
    if "deepest" in record:
        deepest = f"{record['ladder']} {record['deepest']}" if record["deepest"] else "none yet"
        rows.insert(0, ("Deepest won", deepest))
    elif "level_reached" not in record and "days" not in record and record["medals"]:
        rows.insert(0, ("Medal", best_of(record["medals"].values())))
    elif "level_reached" in record:
        rows.insert(0, ("Level reached", str(record["level_reached"])))
    return rows
