"""The observer that keeps a person's records. It hears nothing that any other could not."""

import datetime as dt
from contextlib import suppress

import msgspec

from wumpus.core import Bus, Frame, InputError, Observer, Record, Start, claims
from wumpus.play.runs.daily import date_of
from wumpus.play.runs.record_files import RecordFile, read_entries
from wumpus.play.runs.records import RecordEntry, run_name

_PLAYED_BY_PEOPLE = ("text", "arcade", "web")
_INSTANT = dt.timedelta(microseconds=1)


def is_for_people(frontend: str) -> bool:
    """Say whether games that are played in a frontend count."""
    return frontend.rpartition(":")[2] in _PLAYED_BY_PEOPLE


class RecordKeeper(Observer):
    """Notes each game's first move and its end at once, unless it was not all the player's own."""

    def __init__(self) -> None:
        self._file = RecordFile()
        self._unsaved: list[RecordEntry] = []
        self._has_warned = False

    def attach(self, bus: Bus) -> None:
        run = self.run
        if is_for_people(run.frontend) and not (run.agent or run.debug or run.replay):
            self._game = list(run.earlier)
            self._dealt = _now()
            bus.on(Record, self._hear)

    def _hear(self, record: Record) -> None:
        if record.start:
            self._game = []
            self._dealt = _now()
        self._game.append(record)
        start = self._game[0].start
        frame = record.frame
        begins = frame.turn == 1
        ends = frame.status != "playing"
        if start and (begins or ends) and not self._saw_secrets(start):
            if begins:
                self._note(self._entry(start, self._dealt))
            if ends:
                self._note(self._entry(start, _now(), frame))
            self._save()

    def close(self) -> None:
        if self._unsaved:
            self._save()
        if self._unsaved:
            self.run.warn("the last games of this run are not in your records.")

    def _note(self, entry: RecordEntry) -> None:
        if entry.daily:
            # The order of a puzzle's tries decides a streak, so it is not left to the clock.
            known = [*read_entries(self.run.warn), *self._unsaved]
            earlier = [each.time + _INSTANT for each in known if each.daily == entry.daily]
            entry = msgspec.structs.replace(entry, time=max([entry.time, *earlier]))
        self._unsaved.append(entry)

    def _save(self) -> None:
        try:
            self._file.add(self._unsaved)
        except InputError as error:
            if not self._has_warned:
                self.run.warn(f"{error} They will be tried again as you play on.")
            self._has_warned = True
        else:
            self._unsaved = []
            self._has_warned = False

    def _saw_secrets(self, start: Start) -> bool:
        shown = self.run.presentations[start.level]
        aids = {name for name, verb in shown.verbs.items() if verb.aid}
        # Before a resume, --debug may have shown the things, or an agent given its reasons.
        return any(
            record.frame.get("things") is not None
            or (record.command and (record.command.verb in aids or record.command.reason))
            for record in self._game
        )

    def _entry(self, start: Start, time: dt.datetime, end: Frame | None = None) -> RecordEntry:
        run = self.run
        levels = run.presentations
        is_as_dealt = start.layout == 1 and not (run.mods or run.world)
        return RecordEntry(
            time,
            run=run_name(run.name, start.game),
            pack=run.pack,
            level=start.level,
            status=end.status if end else "playing",
            score=end.stats.get("score", 0) if end else 0,
            guessed=self._guessed() if end and end.status == "won" else None,
            last_level=max(levels) if len(levels) > 1 else 1,
            daily=date_of(run.pack, run.settings, run.seed) if is_as_dealt else None,
            deal=self._deal(start),
            ladder=levels[start.level].ladder if not run.world else "",
            # The same world again is one that the player has seen.
            tracks_aid=end is None and start.layout == start.game,
        )

    def _deal(self, start: Start) -> str:
        run = self.run
        placed = run.levels[start.level].claims.of(claims.Placed)
        present = [claim for claim in placed if claim.chance or any(claim.count) or claim.fixed]
        if present and all(claim.fixed for claim in present):  # Every seed deals this world.
            return f"fixed {start.level} {run.world or run.pack}"
        return f"{run.seed} {start.level} {start.layout}"

    def _guessed(self) -> bool | None:
        review = self.run.review()
        return None if review is None else review.guessed


class GameNotes:
    """Keeps what only a host can know of a game: that it was aided, or continues another."""

    def __init__(self) -> None:
        self._file = RecordFile()
        self._unsaved: list[RecordEntry] = []

    def add(self, run: str, pack: str, level: int, continues: str = "") -> None:
        """Note that a game ``continues`` another, or else that it was aided."""
        note = RecordEntry(_now(), run, pack, level, "playing")
        self._unsaved.append(
            msgspec.structs.replace(note, aided=not continues, continues=continues)
        )
        self.save()

    def save(self) -> None:
        """Write what is not yet written. If that fails, the keeper fails too, and warns."""
        if self._unsaved:
            with suppress(InputError):
                self._file.add(self._unsaved)
                self._unsaved = []


def _now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)
