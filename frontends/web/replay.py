"""Wind through a logged run, with its gambles and blunders marked on a timeline."""

from collections.abc import Mapping
from typing import ClassVar

from wumpus.core import Host, Judgement, Log
from wumpus.frontends.web.board import Board, place_named
from wumpus.frontends.web.side_panels import SidePanels
from wumpus.frontends.web.update import Address, Update, button
from wumpus.frontends.web.words import Words
from wumpus.play.narration.narrator import Narrator
from wumpus.play.presenter.aftermath import describe_slip
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.replay import ReplayCursor
from wumpus.play.presenter.responses import SwitchSession
from wumpus.play.words.markup import Node, element
from wumpus.play.words.spans import NOTICE, Span

_TURNS_TOLD = 30
_MARKS = {
    "gamble": ("?", "a gamble"),
    "blunder": ("!", "a blunder"),
    "turning": ("\N{BLACK FLAG}", "the turning point"),
}


class PageReplay:
    """Shows all that comes before any damage. ``faults`` says what is wrong with the log.

    ``request`` opens this log again, once a ``game`` and a ``turn`` are added to it.
    """

    REQUESTS: ClassVar[tuple[str, ...]] = (
        "seek", "step", "choose", "action", "run", "explain", "hide_hint", *SidePanels.REQUESTS,
    )  # fmt: skip

    def __init__(
        self,
        host: Host,
        log: Log,
        assets: Mapping[str, str],
        request: list[object],
        game: int | None = None,
        turn: int = 0,
    ) -> None:
        self._host = host
        self._assets = assets
        self._request = request
        games = self._games = LoggedGames(log, up_to_damage=True)
        self.faults = [f"error: {fault}" for fault in games.damage.faults] if games.damage else []
        if log.torn:
            self.faults.append(f"warning: {log.torn}")
        self._is_running = False
        self._panels = SidePanels()
        self._choose(game if game in games.numbers else games.last_played)
        self._seek(turn)

    def answer(self, request: str, *args: object) -> Update | SwitchSession:
        """Do what was asked, and return how the viewer then stands, or the game taken over."""
        if request in SidePanels.REQUESTS:
            self._panels.answer(request, str(args[0]))
            return self.update()
        if request not in ("step", "run"):
            self._is_running = False
        switch: SwitchSession | None = getattr(self, f"_{request}")(*args)
        return switch or self.update()

    def _choose(self, game: int | str) -> None:
        self._cursor = ReplayCursor(self._host, self._games, int(game), Preferences.load()[0])
        self._board = Board(self._assets)

    def _seek(self, turn: int | str) -> None:
        self._cursor.seek(int(turn))
        if self._cursor.turn == self._cursor.last_turn:
            self._is_running = False

    def _step(self, by: int) -> None:
        cursor = self._cursor
        before = cursor.frame
        self._seek(cursor.turn + by)
        if cursor.frame.turn > before.turn:
            self._board.hear(cursor.shown, cursor.frame, before)

    def _action(self, word: str) -> SwitchSession | None:
        return self._cursor.press(word)

    def _explain(self, name: str) -> None:
        self._cursor.hint_about(place_named(name))

    def _hide_hint(self) -> None:
        self._cursor.shown_hint = None

    def _run(self) -> None:
        self._is_running = not self._is_running
        if self._cursor.turn == self._cursor.last_turn:
            self._cursor.seek(0)

    def update(self) -> Update:
        """Return the whole of the viewer's screen."""
        cursor = self._cursor
        update = self._board.update(cursor, cursor.world(), cursor.frames)
        update.screen = "replay"
        update.title = f"Replay of {cursor.shown.title}"
        update.address = Address("", [*self._request, cursor.game, cursor.turn])
        update.parts |= {"bar": self._bar(), "tools": self._tools(), "slips": self._marks()}
        update.parts |= {"complaint": [], "lesson": []}
        update.say = self._told().take()
        update.retold = True
        update.keys = {"ArrowLeft": ["step", -1], "ArrowRight": ["step", 1], " ": ["run"]}
        self._panels.add_to(update, cursor)
        update.timeline = {"max": cursor.last_turn, "value": cursor.turn}
        if self._is_running:
            update.then = ["step", 1]
            update.pause = max(1, round(1000 * cursor.duration(cursor.turn)))
        return update

    def _told(self) -> Words:
        cursor = self._cursor
        words = Words()
        turning = self._turning_point()
        narrator = Narrator(words, cursor.shown, cursor.knowledge, draws=False)
        for record in cursor.records[: cursor.turn + 1][-_TURNS_TOLD:]:
            if record.start:
                narrator.intro()
            elif record.command:
                narrator.command(record.command, record.frame.turn)
            if slip := cursor.slips.get(record.frame.turn):
                words.show(Span(describe_slip(slip), NOTICE))
            elif turning and turning.turn == record.frame.turn:
                words.show(Span(f"The turning point. {turning.why}", NOTICE))
            narrator.news(record.frame)
        with words.also_in_panel():
            narrator.situation()
        return words

    def _bar(self) -> list[Node]:
        cursor = self._cursor
        games = self._games
        bar: list[Node] = [
            button("Back", "step", -1, key="←", data_repeats=True),
            button("Pause" if self._is_running else "Play", "run", style="primary"),
            button("On", "step", 1, key="→", data_repeats=True),
        ]
        if len(games.numbers) > 1:
            options = (
                element("option", games.name(number), value=number, selected=number == cursor.game)
                for number in games.numbers
            )
            bar.append(element("select", options, aria_label="Game", data_request='["choose"]'))
        return bar

    def _tools(self) -> list[Node]:
        return [button(o.label, "action", o.word, title=o.help) for o in self._cursor.offers()]

    def _turning_point(self) -> Judgement | None:
        review = self._cursor.review
        return review.turning_point if review and review.status == "lost" else None

    def _marks(self) -> list[Node]:
        """Mark each gamble and blunder on the timeline, and the turn that decided a lost game."""
        slips = self._cursor.slips
        turning = self._turning_point()
        marks = {turn: self._mark(slip, slip.verdict) for turn, slip in slips.items()}
        if turning:
            marks[turning.turn] = self._mark(turning, "turning")
        return [marks[turn] for turn in sorted(marks)]

    def _mark(self, judged: Judgement, kind: str) -> Node:
        sign, name = _MARKS[kind]
        return button(
            sign,
            "seek",
            judged.turn,
            style=kind,
            aria_label=f"Turn {judged.turn}: {name}",
            title=judged.why,
            data_left=f"{judged.turn / max(1, self._cursor.last_turn):.2%}",
        )
