"""Step through a log at a terminal, forward and back."""

from collections.abc import Iterator

from wumpus.core import Host, Judgement, Log, Presentation, Record, revealed
from wumpus.frontends.text.keys import Keys
from wumpus.frontends.text.remote import Remote
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import is_uneventful
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import Transcript
from wumpus.play.presenter.aftermath import said_of, slips
from wumpus.play.words.spans import DIM, NOTICE, Span


class Replay:
    """Holds the records of one game at a time, and reads on only as far as it is asked to."""

    def __init__(
        self, host: Host, log: Log, records: Iterator[Record], out: TextOutput, keys: Keys
    ) -> None:
        self._host, self._log, self._records, self._out = host, log, records, out
        self._remote = Remote(out, keys, seeks=True)
        self._transcript = Transcript(out, draws=True)
        self._past: list[Record] = []
        self._undone: list[Record] = []
        self._slips: dict[int, Judgement] = {}

    @property
    def _shown(self) -> Presentation:
        return self._transcript.narrator.shown

    def run(self) -> None:
        """Follow the keys until the watcher leaves, which raises `EOFError`."""
        wishes = {
            "step": self._step, "back": self._back, "end": self._end,
            "hint": self._hint, "map": self._map,
        }  # fmt: skip
        self._step()
        self._remote.explain()
        while True:
            wishes[self._remote.next_wish()]()

    def _next(self) -> Record | None:
        return self._undone.pop() if self._undone else next(self._records, None)

    def _step(self) -> None:
        while record := self._next():
            if record.start:
                self._past.clear()
            self._past.append(record)
            if self._transcript.record(self._host, self._log, record):
                self._judge(record)
                return
        self._transcript.close()
        self._remote.paused = True
        self._out.show(Span("That is the end of the replay. b goes back, and q quits.", DIM))

    def _judge(self, record: Record) -> None:
        if record.start:
            self._slips = slips(self._host.review(self._log, record.start.game))
        elif slip := self._slips.get(record.frame.turn):
            self._out.show(Span(said_of(slip), NOTICE))

    def _back(self) -> None:
        past = self._past
        while len(past) > 1:
            self._undone.append(past.pop())
            if len(past) == 1 or not is_uneventful(self._shown, past[-2].frame, past[-1].frame):
                break
        self._land("Back at")

    def _end(self) -> None:
        while (record := self._next()) and not record.start:
            self._past.append(record)
        self._undone += [record] if record else []
        self._land("On to")

    def _land(self, words: str) -> None:
        rules = self._host.claims(self._log, self._shown.level)
        self._transcript.take_up(self._shown, rules, [record.frame for record in self._past])
        self._out.gap()
        self._out.show(Span(f"{words} turn {self._past[-1].frame.turn}.", DIM))
        self._transcript.tell()

    def _hint(self) -> None:
        frames = [record.frame for record in self._past]
        hint = self._host.hint(self._log, self._shown.level, frames)
        pages.hint_table(self._out, self._shown, hint, self._transcript.narrator.knowledge)

    def _map(self) -> None:
        may_see = self._host.options.get("debug") or self._past[-1].frame.status != "playing"
        self._transcript.narrator.map(revealed(self._past) if may_see else None)
