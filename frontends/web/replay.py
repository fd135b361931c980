"""Wind through a logged run, with its gambles and blunders marked on a timeline."""

from wumpus.core import Host, InputError, Knowledge, Log, Record, revealed
from wumpus.frontends.web import panel
from wumpus.frontends.web.update import Update, button
from wumpus.frontends.web.words import Words
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.svg import SvgMap
from wumpus.play.narration.narrator import Narrator
from wumpus.play.presenter.aftermath import Aftermath, said_of, slips
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.words.markup import Node, element
from wumpus.play.words.spans import NOTICE, Span
from wumpus.play.words.wording import result_line

_TURNS_TOLD = 30
_MILLISECONDS_A_TURN = 700


class Replay:
    """Shows all that comes before any damage. ``faults`` says what is wrong with the log."""

    REQUESTS = ("seek", "step", "choose", "reveal", "run")

    def __init__(self, host: Host, log: Log) -> None:
        self._host, self._log = host, log
        self._games: dict[int, list[Record]] = {}
        self.faults: list[str] = []
        try:
            records: list[Record] = []
            for record in log.records():
                if record.start:
                    records = self._games[record.start.game] = []
                records.append(record)
        except InputError as error:
            if not self._games:
                raise
            self.faults += [f"error: {fault}" for fault in error.faults]
        self.faults += [f"warning: {log.torn}"] if log.torn else []
        self._reveals = self._running = False
        played = [number for number, records in self._games.items() if len(records) > 1]
        self._choose((played or list(self._games))[-1])

    def answer(self, request: str, *args: object) -> Update:
        """Do what was asked, and return how the viewer then stands."""
        self._running &= request in ("step", "run", "reveal")
        getattr(self, f"_{request}")(*args)
        return self.update()

    def _choose(self, game: int | str) -> None:
        self._game, self._turn, self._map = int(game), 0, SvgMap()
        self._records = self._games[self._game]
        start = self._records[0].start
        level = start.level if start else 1
        self._shown, self._claims = (
            self._log.presentations[level],
            self._host.claims(self._log, level),
        )
        self._review = self._host.review(self._log, self._game)
        self._slips = slips(self._review)

    def _seek(self, turn: int | str) -> None:
        self._turn = max(0, min(len(self._records) - 1, int(turn)))
        self._running &= self._turn < len(self._records) - 1

    def _step(self, by: int) -> None:
        self._seek(self._turn + by)

    def _reveal(self) -> None:
        self._reveals = not self._reveals

    def _run(self) -> None:
        self._running = not self._running
        self._turn = 0 if self._turn == len(self._records) - 1 else self._turn

    def update(self) -> Update:
        """Return the whole of the viewer's screen."""
        shown, records = self._shown, self._records[: self._turn + 1]
        frames = [record.frame for record in records]
        knowledge, notebook = Knowledge(frames), Notebook(shown, self._claims, frames)
        is_over = frames[-1].status != "playing"
        world = revealed(records) if self._reveals or is_over else None
        if is_over:
            after = Aftermath(self._review.summary if self._review else "")
            parts = panel.result(shown, frames[-1], after)
        else:
            parts = [*panel.standing(shown, knowledge), panel.notebook(shown, notebook, knowledge)]
        real_time = shown.controls.real_time is not None
        return Update(
            screen="replay",
            title=f"Replay of {shown.title}",
            parts={
                "heading": panel.heading(shown),
                "lesson": [],
                "complaint": [],
                "panel": [part for part in parts if part],
                "bar": self._bar(),
                "slips": self._marks(),
                "tools": [],
            },
            say=self._told(records, knowledge).take(),
            fresh=True,
            map=self._map.draw(Chart(shown, knowledge, world, notebook.notes(knowledge)), frames),
            keys={"ArrowLeft": ["step", -1], "ArrowRight": ["step", 1], " ": ["run"]},
            timeline=(self._turn, len(self._records) - 1),
            then=["step", 1] if self._running else [],
            pause=0 if real_time else _MILLISECONDS_A_TURN,
        )

    def _told(self, records: list[Record], knowledge: Knowledge) -> Words:
        words = Words()
        narrator = Narrator(words, self._shown, knowledge, draws=False)
        for record in records[-_TURNS_TOLD:]:
            if record.start:
                narrator.intro()
            elif record.command:
                narrator.command(record.command, record.frame.turn)
            if slip := self._slips.get(record.frame.turn):
                words.show(Span(said_of(slip), NOTICE))
            narrator.news(record.frame)
        with words.aloud():
            narrator.situation()
        return words

    def _bar(self) -> list[Node]:
        bar: list[Node] = [
            button("Back", "step", -1, key="←"),
            button("Pause" if self._running else "Play", "run", style="primary"),
            button("On", "step", 1, key="→"),
            button("Show everything", "reveal", aria_pressed=str(self._reveals).lower()),
        ]
        if len(self._games) > 1:
            games = (
                element(
                    "option",
                    f"Game {number}: {result_line(records[-1].frame)}",
                    value=number,
                    selected=number == self._game,
                )
                for number, records in self._games.items()
            )
            bar.append(element("select", *games, aria_label="Game", data_request='["choose"]'))
        return bar

    def _marks(self) -> list[Node]:
        last = max(1, len(self._records) - 1)
        return [
            button(
                "!" if slip.verdict == "blunder" else "?",
                "seek",
                turn,
                style=slip.verdict,
                aria_label=f"Turn {turn}: a {slip.verdict}",
                title=said_of(slip),
                data_left=f"{turn / last:.2%}",
            )
            for turn, slip in self._slips.items()
        ]
