"""Tell a stream of commands and frames from end to end, keeping none of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from wumpus.core import Claims, Command, Frame, Host, Knowledge, Log, Presentation, Record
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import Narrator, is_uneventful
from wumpus.play.narration.output import TextOutput
from wumpus.play.presenter.notebook import Notebook


class Transcript:
    """``narrator`` tells the game in hand. With ``draws``, grids are drawn."""

    narrator: Narrator

    def __init__(self, out: TextOutput, *, draws: bool) -> None:
        self._out = out
        self._draws = draws
        self._last: Frame | None = None

    def begin(
        self, shown: Presentation, rules: Claims, frames: Sequence[Frame], game: int | None = None
    ) -> None:
        """Close the game before, and open one that has these frames so far."""
        self.close()
        self.skip_to(shown, rules, frames)
        self.narrator.opening(game=game)
        self._out.gap()
        self.tell()

    def skip_to(self, shown: Presentation, rules: Claims, frames: Sequence[Frame]) -> None:
        """Stand after these frames of a game, and tell nothing."""
        knowledge = Knowledge(frames)
        self._notebook = Notebook(shown, rules, frames)
        notes = partial(self._notebook.notes, knowledge)
        self.narrator = Narrator(self._out, shown, knowledge, draws=self._draws, notes=notes)
        self._last = self.narrator.knowledge.frame

    def turn(self, command: Command, frame: Frame) -> bool:
        """Tell a command and what came of it. Return False if there was nothing to tell."""
        narrator = self.narrator
        before = self.narrator.knowledge.frame
        narrator.knowledge.learn(frame)
        self._notebook.learn(frame)
        self._last = frame
        quiet = is_uneventful(narrator.shown, before, frame) and not command.reason
        narrator.command(command, frame.turn, gap=not quiet)
        if not quiet:
            self.tell()
        return not quiet

    def record(self, host: Host, log: Log, record: Record) -> bool:
        """Tell one record of a log. Return False if there was nothing to tell."""
        if start := record.start:
            rules = host.claims(log, start.level)
            self.begin(log.presentations[start.level], rules, [record.frame], start.game)
            return True
        return record.command is not None and self.turn(record.command, record.frame)

    def tell(self) -> None:
        """Tell the latest frame, and the result if it is the last."""
        frame = self.narrator.knowledge.frame
        self.narrator.news(frame)
        self.narrator.situation()
        if frame.status != "playing":
            pages.summary(self._out, self.narrator.shown, frame)

    def close(self) -> None:
        """Give the result of a game that stops short of its end."""
        if self._last is not None and self._last.status == "playing":
            pages.summary(self._out, self.narrator.shown, self._last)
        self._last = None


def chosen_records(log: Log, options: Mapping[str, Any]) -> Iterator[Record]:
    """Return the records that ``--game``, ``--to`` and ``--debug`` ask for."""
    return log.records(options.get("game"), options.get("to"), debug=bool(options.get("debug")))


def tell_log(
    host: Host, log: Log, records: Iterable[Record], out: TextOutput, *, draws: bool
) -> None:
    """Tell records straight through."""
    transcript = Transcript(out, draws=draws)
    for record in records:
        transcript.record(host, log, record)
    transcript.close()
