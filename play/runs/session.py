"""A run in play, as the `Session` that a frontend is given."""

import datetime as dt
import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple, Protocol

from wumpus.core import (
    CORE_VERBS,
    Advice,
    Assessment,
    Claims,
    Command,
    Explanation,
    Frame,
    Game,
    Hint,
    InputError,
    Judgement,
    Knowledge,
    KnowledgeBase,
    LogWriter,
    Pack,
    Place,
    PlayerBus,
    Presentation,
    Reasoner,
    Record,
    Refused,
    Review,
    Reviewer,
    WumpusError,
)
from wumpus.play.runs import marks
from wumpus.play.runs.coaching import Coaching, Hints, review_of
from wumpus.play.runs.daily import date_of_game


class Deal(NamedTuple):
    """The flags of ``wumpus run``, or the keys of a link, that deal one game."""

    pack: str
    mods: tuple[str, ...]
    world: str | None
    settings: dict[str, str]
    seed: int
    game: int
    layout: int | None


class AgentSeat(Protocol):
    """An agent in the player's place. ``name`` is what the user called it."""

    name: str
    pack: str
    """The pack to play if the user names none."""

    def check_can_play(self, pack: Pack) -> None:
        """Raise `WumpusError` if the agent says that it cannot play a pack."""

    def play(self, game: Game, frames: Sequence[Frame]) -> Command:
        """Play one command for the agent, and return it. ``frames`` is the game so far."""


class Run:
    """Joins a game, its log, and perhaps an agent."""

    def __init__(
        self,
        game: Game,
        log: LogWriter | None,
        earlier: Sequence[Record],
        seat: AgentSeat | None,
        warn: Callable[..., object],
        dealing: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._dealing = dealing
        self._game = game
        self._log = log
        self._seat = seat
        self._warn = warn
        self.bus = PlayerBus(game.bus)
        self.frames = [*(record.frame for record in earlier[:-1]), game.frame]
        self.commands: list[Command | None] = [None, *(record.command for record in earlier[1:])]
        self.marks: dict[Place, str] = {}
        self.knowledge = Knowledge(self.frames)
        self._hints = Hints()
        self._coaching: Coaching | None = None
        if records := earlier or ([game.opening] if game.opening else []):
            self._begin_coaching(records)
        self._warned = set(game.warnings)
        warn(*game.pack.warnings, *game.warnings)
        # A record comes before its events, so their listeners find the turn already learnt.
        game.bus.on(Record, self._learn)

    def _begin_coaching(self, records: Sequence[Record]) -> None:
        is_turn_based = Reviewer.covers(self._game.level)
        self._coaching = Coaching(self._game, records) if is_turn_based else None

    def _learn(self, record: Record) -> None:
        frame = record.frame
        if record.start:
            self.frames = []
            self.commands = []
            self.knowledge = Knowledge()
            self.marks = {}
            self._warn(*(warning for warning in self._game.warnings if warning not in self._warned))
            self._warned.update(self._game.warnings)
            self._begin_coaching([record])
        elif self._coaching:
            self._coaching.learn(record)
        self.frames.append(frame)
        self.commands.append(None if record.start else record.command)
        self.knowledge.learn(frame)

    @property
    def game(self) -> Game:
        """For hosts alone: it holds every secret."""
        return self._game

    @property
    def presentation(self) -> Presentation:
        return self._game.level.presentation

    @property
    def claims(self) -> Claims:
        return self._game.level.claims

    @property
    def daily(self) -> dt.date | None:
        game = self._game
        return date_of_game(game.pack.name, game.pack.choice, game.seed, game.start)

    @property
    def log_path(self) -> Path | None:
        return self._log.path if self._log else None

    @property
    def has_agent(self) -> bool:
        return self._seat is not None

    def send(self, command: Command) -> Frame:
        if command.verb in CORE_VERBS:
            with self._dealing():
                return self._game.step(command)
        try:
            return self._game.step(command)
        except Refused as refusal:
            if self._coaching and refusal.code == "no-way":  # It tells of a wall.
                self._coaching.advisor().refused(command)
            raise

    def mark(self, place: Place, text: str) -> None:
        self.marks.pop(place, None)
        if text:
            self.marks[place] = text
        self._save_marks()

    def take_up_marks(self, log: Path) -> None:
        """Go on with the marks that were made in this game of a log."""
        self.marks = marks.load(log, self._game.seed, self._game.start.game)
        if log != self.log_path:
            self._save_marks()

    def _save_marks(self) -> None:
        try:
            if self.log_path:
                marks.save(self.log_path, self._game.seed, self._game.start.game, self.marks)
        except InputError as error:
            self._warn(*error.faults)

    def subscribe(self, subscriber: Callable[[Frame], object]) -> None:
        self.bus.on(Frame, subscriber)

    def agent_step(self) -> Command:
        if self._seat is None:
            raise WumpusError("no agent is playing. Name one with --agent.")
        return self._seat.play(self._game, self.frames)

    def hint(self) -> Hint:
        level = self._game.level
        if self._coaching and level.presentation.coached and not level.table.get("coach"):
            return self._coaching.advisor().hint()
        return self._hints.ask(level, self.frames)

    def explain(self, place: Place) -> Explanation:
        return self._reasoner().explain(place)

    def explain_advice(self, advice: Advice) -> Explanation | None:
        return self._reasoner().explain_advice(advice)

    def knowledge_base(self) -> KnowledgeBase:
        return self._reasoner().knowledge_base()

    def _reasoner(self) -> Reasoner:
        if self._coaching is None:
            raise Refused("a game in real time has no proofs, and no knowledge base")
        return self._coaching.advisor().reasoner

    def assess(self, command: Command) -> Assessment | None:
        if self._coaching is None or self._game.frame.status != "playing":
            return None
        return self._coaching.advisor().assess(command)

    def review(self) -> Review | None:
        if self._coaching is None:
            return review_of(self._game.level, self.frames, self.commands)
        return self._coaching.reviewer().review()

    def stranded(self) -> Judgement | None:
        return self._coaching.reviewer().stranded() if self._coaching else None

    def reveal(self) -> Knowledge | None:
        may_see = self._game.debug or self._game.frame.status != "playing"
        return self._game.reveal() if may_see else None

    def deal(self) -> Deal:
        """Return what it takes to deal this game again."""
        game = self._game
        choice = self._game.pack.choice
        level = {"level": game.start.level} if len(game.pack.levels) > 1 else {}
        settings = {
            name: str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in (choice.settings | level).items()
        }
        layout = game.start.layout
        number = layout if game.level.same is True else game.start.game
        kept = None if layout == number else layout
        return Deal(choice.pack, choice.mods, choice.world, settings, game.seed, number, kept)

    def seed_line(self) -> str:
        deal = self.deal()
        words = ["wumpus", "run", deal.pack]
        words += [word for mod in deal.mods for word in ("--mod", mod)]
        if deal.world:
            words += ["--world", deal.world]
        words += [word for pair in deal.settings.items() for word in ("--set", "=".join(pair))]
        words += ["--seed", str(deal.seed), "--game", str(deal.game)]
        if deal.layout:
            words += ["--layout", str(deal.layout)]
        if os.name == "nt":
            import subprocess

            return subprocess.list2cmdline(words)
        return shlex.join(words)

    def close(self) -> None:
        """Close the log."""
        if self._log:
            self._log.close()
