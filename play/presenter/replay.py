"""A cursor in a logged game: wind it either way, look into it, or take it over."""

from collections.abc import Iterator
from functools import cached_property

from wumpus.core import (
    PLAYER,
    Advice,
    Command,
    Explanation,
    Frame,
    Hint,
    Host,
    Judgement,
    Knowledge,
    KnowledgeBase,
    Moved,
    Place,
    Reasoner,
    Record,
    Review,
    Set,
    Spawned,
    revealed,
)
from wumpus.play.presenter.actions import ButtonState
from wumpus.play.presenter.aftermath import Aftermath, slips, verdict_of
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.responses import SwitchSession

_SECONDS_A_TURN = 0.8
_SECONDS_TO_READ = 1.8


def seconds_to_show(command: Command | None) -> float:
    """Return how long a turn should stay before the next, at the usual speed."""
    return _SECONDS_TO_READ if command and command.reason else _SECONDS_A_TURN


class ReplayCursor(PlayOrReplay):
    """One game of a log, standing at a ``turn``, which has been in view for ``elapsed`` seconds.

    ``knowledge`` is what the player knew then. With ``spoilers``, the whole world is shown.
    """

    def __init__(self, host: Host, games: LoggedGames, game: int, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._host = host
        self.games = games
        self.game = game
        self.shown = games.presentation(game)
        self.rules = host.claims(games.log, games.levels[game])
        self.spoilers = bool(host.options.get("debug"))
        self.records = games.records(game, debug=self.spoilers)
        self.last_turn = len(self.records) - 1
        self.elapsed = 0.0
        spawned = (fact for fact in self.records[0].facts if isinstance(fact, Spawned))
        self._player = next((fact.thing for fact in spawned if fact.kind == PLAYER), None)
        self._rewind()

    def _rewind(self) -> None:
        first = self.records[0].frame
        self.turn = 0
        self.knowledge = Knowledge([first])
        self.notebook = Notebook(self.shown, self.rules, [first])
        self._forget()
        self._world: Knowledge | None = None
        self._following: Reasoner | None = None
        self._followed = 0

    @property
    def record(self) -> Record:
        """The record of the turn in view."""
        return self.records[self.turn]

    @property
    def frames(self) -> list[Frame]:
        return [record.frame for record in self.records[: self.turn + 1]]

    @cached_property
    def review(self) -> Review | None:
        return self._host.review(self.games.log, self.game)

    @cached_property
    def slips(self) -> dict[int, Judgement]:
        """The game's gambles and blunders, by turn."""
        return slips(self.review)

    @property
    def aftermath(self) -> Aftermath:
        return Aftermath() if self.playing else verdict_of(self.review)

    def _ask_coach(self) -> Hint:
        return self._host.hint(self.games.log, self.games.levels[self.game], self.frames)

    def _explain(self, place: Place) -> Explanation:
        return self._reasoner().explain(place)

    def _explain_advice(self, advice: Advice) -> Explanation | None:
        return self._reasoner().explain_advice(advice)

    def _knowledge_base(self) -> KnowledgeBase:
        return self._reasoner().knowledge_base()

    def _reasoner(self) -> Reasoner:
        """Return a reasoner that has followed the game to the turn in view."""
        if self._following is None:
            self._following = self._host.reasoner(self.games.log, self.games.levels[self.game])
        for record in self.records[self._followed : self.turn + 1]:
            self._following.learn(record.frame, None if record.start else record.command)
        self._followed = self.turn + 1
        return self._following

    def _renew_hint(self) -> None:
        """A hint stays open as the replay is wound, and speaks of the turn in view."""
        if self.shown_hint and self.shown_hint.step != "table":
            self.shown_hint = self._first_hint()

    def world(self) -> Knowledge | None:
        """Return the whole world if it may be seen: one object, for as long as nothing moves."""
        if self.playing and not self.spoilers:
            return None
        if self._world is None:
            self._world = revealed(self.records[: self.turn + 1])
        self._world.frame = self.frame
        return self._world

    # Winding

    @property
    def finished(self) -> bool:
        return self.turn == self.last_turn and self.elapsed >= self.duration(self.turn)

    def seek(self, turn: int) -> None:
        """Stand at the end of a turn. Going back makes a new ``knowledge``."""
        turn = max(0, min(self.last_turn, turn))
        if turn < self.turn:
            self._rewind()
        while self.turn < turn:
            self._step()
        self.elapsed = self.duration(turn) if turn else 0
        self._renew_hint()

    def advance(self, seconds: float) -> Iterator[Record]:
        """Let time pass, and yield each record as it is reached."""
        self.elapsed += seconds
        while self.turn < self.last_turn and self.elapsed >= self.duration(self.turn):
            self.elapsed -= self.duration(self.turn)
            self._step()
            self._renew_hint()
            yield self.record

    def _step(self) -> None:
        self.turn += 1
        self.knowledge.learn(self.record.frame)
        self._learn(self.record.frame)
        for fact in self.record.facts:
            own_move = isinstance(fact, Moved) and fact.thing == self._player
            if not (own_move or isinstance(fact, Set)):
                self._world = None

    def duration(self, turn: int) -> float:
        """Return for how many seconds a turn is shown."""
        clock = self.shown.controls.real_time
        if clock and turn:
            return self.ticks(turn) / clock.ticks_per_second
        return seconds_to_show(self.records[turn].command)

    def ticks(self, turn: int) -> int:
        """Return how much of the game's time a turn took."""
        return max(0, self.records[turn].tick - self.records[max(0, turn - 1)].tick)

    # What the watcher is offered

    def offers(self) -> list[ButtonState]:
        """Return the buttons other than those that wind. A word goes to `press`."""
        spoilers = "No spoilers" if self.spoilers else "Spoilers"
        found = [ButtonState("spoilers", spoilers, "s", "Show the whole world.")]
        if self.shown.coached:
            meaning = "What could be proved here; and then the chance of each danger."
            found.append(ButtonState("hint", self.hint_label, "h", meaning))
        if self.slips:
            found.append(ButtonState("risk", "Next risk", "g", "Go to the next gamble or blunder."))
        return [*found, ButtonState("play", "Play on", "p", "Play on from here, in a new log.")]

    def press(self, word: str) -> SwitchSession | None:
        """Do what a button does. Playing on raises `WumpusError` if it cannot be done."""
        match word:
            case "spoilers":
                self.spoilers = not self.spoilers
            case "hint":
                self.press_hint()
            case "risk" if self.slips:
                later = (turn for turn in self.slips if turn > self.turn)
                self.seek(next(later, min(self.slips)))
            case "play":
                session = self._host.resume(self.games.log.path, game=self.game, turn=self.turn)
                notice = "The game is yours from here. The replay stays as it was."
                return SwitchSession(session, notice)
        return None
