"""What a frontend is, and all that it is given. Hosts implement `Session` and `Host`."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

from wumpus.core.claims.advice import Advice, Assessment
from wumpus.core.claims.answers import Hint, Reasoner
from wumpus.core.claims.gathered import Claims
from wumpus.core.claims.proofs import Explanation, KnowledgeBase
from wumpus.core.engine.bus import PlayerBus
from wumpus.core.engine.frame import Command, Frame, Place
from wumpus.core.support.errors import WumpusError
from wumpus.core.view.knowledge import Knowledge
from wumpus.core.view.presentation import Presentation

if TYPE_CHECKING:
    from wumpus.core.log.reader import Log
    from wumpus.core.packs.catalogue import PackEntry
    from wumpus.core.packs.tables import Setting
    from wumpus.core.review.judgement import Judgement, Review


class Session(Protocol):
    """A run in play, as its player may know it."""

    @property
    def presentation(self) -> Presentation:
        """The public part of the level being played."""

    @property
    def frames(self) -> Sequence[Frame]:
        """The frames of this game so far, those from before a resume included."""

    @property
    def commands(self) -> Sequence[Command | None]:
        """The command that led to each of ``frames``. The first is None."""

    @property
    def claims(self) -> Claims:
        """What the level's rules let a player conclude."""

    @property
    def marks(self) -> Mapping[Place, str]:
        """The player's own marks in this game, those from before a resume included."""

    @property
    def knowledge(self) -> Knowledge:
        """The fold of ``frames``. Each game has a new one."""

    @property
    def bus(self) -> PlayerBus:
        """Each later `Event` and `Frame`. ``frames`` and ``knowledge`` learn of them first."""

    @property
    def daily(self) -> datetime.date | None:
        """The date whose puzzle this game is, if it is one."""

    @property
    def log_path(self) -> Path | None:
        """Where the run is logged."""

    @property
    def has_agent(self) -> bool:
        """True if an agent plays, and the person watches."""

    def send(self, command: Command) -> Frame:
        """Play a command and return its frame. Raises `Refused`."""

    def mark(self, place: Place, text: str) -> None:
        """Put a mark of the player's on a place, or with no text take it off."""

    def subscribe(self, subscriber: Callable[[Frame], object]) -> None:
        """Call a function with every frame from now on."""

    def agent_step(self) -> Command:
        """Let the agent play one command, and return it with its reason."""

    def hint(self) -> Hint:
        """Return the coach's view of the risks, and what to play."""

    def explain(self, place: Place) -> Explanation:
        """Show the work behind the hint for one place. Raises `Refused` if there is none."""

    def explain_advice(self, advice: Advice) -> Explanation | None:
        """Show the work behind the hint's advice, if it rests on any."""

    def knowledge_base(self) -> KnowledgeBase:
        """Return what the player knows, as sentences of logic. Raises `Refused` as `explain`."""

    def assess(self, command: Command) -> Assessment | None:
        """Judge a command before it is played, unless the game is over or in real time."""

    def review(self) -> Review | None:
        """Judge this game's moves so far, unless it is played in real time."""

    def stranded(self) -> Judgement | None:
        """Return the safe command, if any, since which this fair deal needs a guess."""

    def reveal(self) -> Knowledge | None:
        """Return the whole world once the game is over, or with ``--debug``; else None."""

    def seed_line(self) -> str:
        """Return the command line that deals this layout again."""


class Host(Protocol):
    """Lists, starts and branches games. Its methods raise `WumpusError` for bad input."""

    @property
    def options(self) -> Mapping[str, Any]:
        """The flags meant for the frontend, such as ``view``, ``clean`` or ``screenshot``."""

    def packs(self) -> list[PackEntry]:
        """Return the packs that can be played or used as mods."""

    def settings(self, pack: str, mods: Sequence[str] = ()) -> Mapping[str, Setting]:
        """Return a pack's settings. ``level`` is one of them, if it has several."""

    def levels(self, pack: str, mods: Sequence[str] = ()) -> Mapping[int, str]:
        """Return the titles of a pack's levels."""

    def start(
        self, pack: str, mods: Sequence[str] = (), settings: Mapping[str, Any] | None = None
    ) -> Session:
        """Begin a new run. This and `resume` close the run before."""

    def start_level(self, level: int | None) -> Session:
        """Begin a run like the one in hand at another level, or with None at the first."""

    def show_progress(self, show: Callable[[float | None], object]) -> None:
        """Have a function show what share of a slow deal is done. At the end it is given None."""

    def daily(self, date: datetime.date | None = None, *, start_over: bool = False) -> Session:
        """Begin a run with the puzzle of a date, by default today's in UTC.

        If the try that counts was left midway, that is taken up. ``start_over`` gives it up, so
        ask the player first.
        """

    def unfinished_daily(self, date: datetime.date) -> Path | None:
        """Return the log of a try at a date's puzzle that was left midway."""

    def resume(self, log: Path, *, game: int | None = None, turn: int | None = None) -> Session:
        """Go on with a log; or, given a turn, branch from it into a new log."""

    def go_back(self, turn: int, *, is_free: bool = False) -> Session:
        """Branch from a turn of the game in hand. If it ``is_free``, the records see one game."""

    def recent_logs(self) -> list[Path]:
        """Return the user's logs, newest first."""

    def unfinished(self, pack: str | None = None) -> Path | None:
        """Return the log to continue: of one pack, or the newest of those of all packs."""

    def claims(self, log: Log, level: int) -> Claims:
        """Return the claims of a logged level, or none if its rules are not installed."""

    def hint(self, log: Log, level: int, frames: Sequence[Frame]) -> Hint:
        """Return the coach's view of the risks at some point of a logged game."""

    def reasoner(self, log: Log, level: int) -> Reasoner:
        """Return a new reasoner, to follow a game of a logged level."""

    def pack_saved(self) -> bool:
        """With the option ``watch``, say whether a file of the pack in play has changed."""

    def reload(self) -> tuple[Session, str]:
        """Deal the game again from the saved pack, and play its commands while they are accepted.

        Returns the new session, and words on what came of it. After a fault the old one goes on.
        """

    def review(self, log: Log, game: int) -> Review | None:
        """Judge a logged game, unless it is in real time or its rules are not installed."""

    def records(self) -> Mapping[str, Mapping[str, Any]]:
        """Return the player's records by pack, as ``wumpus records --json`` prints them."""

    def note_aid(self) -> None:
        """Note that the player has had a hint or assistance in the game in hand."""

    def medal(self) -> Literal["solved", "proved", "unaided"] | None:
        """Return what the game in hand has earned, if it was won and counts."""

    def asset(self, name: str) -> Path | None:
        """Find a picture, sound or font, in the packs being shown or in the installed ones."""


class Frontend:
    """Shows games. Override `play`, `replay` or both."""

    host: Host
    has_menu: ClassVar[bool] = False
    """True if, when the user names no game, `menu` should be called in place of `play`."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def obstacle(self) -> str:
        """Return why the frontend cannot play here and what to do about it, or nothing."""
        return ""

    def menu(self) -> None:
        """Let the user choose games through the host, until they leave."""

    def play(self, session: Session) -> None:
        """Play until the user leaves."""
        raise WumpusError("this frontend only shows replays. Choose another with --frontend.")

    def replay(self, log: Log) -> None:
        """Show a logged run."""
        raise WumpusError("this frontend cannot show replays. Choose another with --frontend.")
