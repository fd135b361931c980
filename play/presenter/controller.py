"""A run in play: what a click means, what is being asked, and sending commands.

The words and buttons that are on offer are in `actions`, and `typed` reads a line.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from wumpus.core import (
    Advice,
    Command,
    Explanation,
    Frame,
    Hint,
    Host,
    Judgement,
    KnowledgeBase,
    Place,
    Refused,
    Session,
    WumpusError,
    claims,
    place_name,
)
from wumpus.play.presenter import marks
from wumpus.play.presenter.aftermath import Aftermath, aftermath
from wumpus.play.presenter.command_builder import CommandBuilder
from wumpus.play.presenter.notebook import Notebook
from wumpus.play.presenter.play_or_replay import PlayOrReplay
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.responses import Notice, Response, StartTyping, SwitchSession, Walk
from wumpus.play.presenter.sending import send_all
from wumpus.play.presenter.travel import is_beside, journey
from wumpus.play.presenter.walking import plainly_clear
from wumpus.play.words import wording


class Choice(NamedTuple):
    """One answer to a `Question`: its button, its key, and the ``words`` that type it."""

    label: str
    key: str
    take: Callable[[], Response]
    words: tuple[str, ...] = ()


class Question(NamedTuple):
    """Something asked before play goes on. While a place is being marked, ``place`` is that one.

    ``aim`` has the places of a shot that is being asked about.
    """

    text: str
    choices: tuple[Choice, ...]
    place: Place | None = None
    aim: tuple[Place, ...] = ()


class PlayController(PlayOrReplay):
    """Follows a session from game to game. Its methods raise `Refused` with words for the player.

    Make it before anything else listens to the session, so that it has heard of each frame first.
    Only if it ``asks_first`` is a rash command held back for a question; a script cannot answer.
    """

    def __init__(
        self, host: Host, session: Session, preferences: Preferences, *, asks_first: bool = True
    ) -> None:
        super().__init__(preferences)
        self.host = host
        self.session = session
        self.question: Question | None = None
        self._asks_first = asks_first
        self._confirmed: Command | None = None
        self._begin_game()
        session.bus.on(Frame, self._hear)

    def _begin_game(self) -> None:
        session = self.session
        self.shown = session.presentation
        self.knowledge = session.knowledge
        self.notebook = Notebook(self.shown, session.claims, session.frames)
        self.builder = CommandBuilder(self.shown, self.knowledge, self._submit)
        self.shown_hint = None
        self._is_aided = False
        self._strandings: dict[int, Judgement | None] = {}
        self._forget()
        self._aftermath: Aftermath | None = None

    def _hear(self, frame: Frame) -> None:
        if frame.turn == 0:
            self._begin_game()
        else:
            self._learn(frame)
        if frame.turn == 0 or not self.shown.controls.real_time:
            self.shown_hint = None
            self.cancel()

    @property
    def frames(self) -> Sequence[Frame]:
        return self.session.frames

    @property
    def daily(self) -> dt.date | None:
        return self.session.daily

    @property
    def marks(self) -> Mapping[Place, str]:
        return self.session.marks

    @property
    def aftermath(self) -> Aftermath:
        if self.playing:
            return Aftermath()
        if self._aftermath is None:
            self._aftermath = aftermath(self.host, self.session)
        return self._aftermath

    @property
    def is_watched(self) -> bool:
        return self.session.has_agent

    def _ask_coach(self) -> Hint:
        return self.session.hint()

    def _explain(self, place: Place) -> Explanation:
        return self.session.explain(place)

    def _explain_advice(self, advice: Advice) -> Explanation | None:
        return self.session.explain_advice(advice)

    def _knowledge_base(self) -> KnowledgeBase:
        return self.session.knowledge_base()

    def note_aid(self) -> None:
        if self.playing and not self._is_aided:
            self._is_aided = True
            self.host.note_aid()

    @property
    def useful_verbs(self) -> list[str]:
        """The frame's verbs, less each shot for which nothing is left to shoot."""
        stats = self.frame.stats
        shots = self.session.claims.of(claims.Shoots)
        spent = {shot.verb for shot in shots if stats.get(shot.ammo, 1) <= 0}
        return [verb for verb in self.frame.verbs if verb not in spent]

    # Commands

    def send(self, commands: Iterable[Command] = ()) -> None:
        """Play commands, unasked. With none, only sit out a mode that needs no player."""
        list(send_all(self.session, commands))

    def begin(self, command: Command) -> None:
        """Play a command, or start asking for the arguments that it lacks."""
        self.question = None
        self.builder.begin(command)

    def _submit(self, command: Command) -> None:
        is_confirmed = command == self._confirmed
        self._confirmed = None
        if self._asks_first and not is_confirmed and (warning := self._warning(command)):
            yes = Choice("Yes", "y", partial(self._confirm, command), ("y", "yes"))
            no = Choice("No", "escape", self.cancel, ("n", "no"))
            self.question = Question(warning, (yes, no), aim=tuple(wording.places_in(command.args)))
        else:
            self.send([command])

    def _warning(self, command: Command) -> str:
        """Return the question to ask before a command that the player may not have meant."""
        is_midway = self.playing and self.frame.turn > 0
        if command.verb in ("again", "same", "reset") and is_midway:
            if self.daily:
                return "That gives up this try at the daily puzzle. Start a new game?"
            if ladder := self.shown.ladder:
                return f"You have not won {ladder} {self.shown.level} yet. Start a new game?"
        aims = [*self.session.claims.of(claims.Shoots), *self.session.claims.of(claims.Steers)]
        if command.verb in self.frame.verbs and any(act.verb == command.verb for act in aims):
            assessment = self.session.assess(command)
            if assessment and assessment.warning:
                return f"{assessment.warning} Shoot all the same?"
        return ""

    def _confirm(self, command: Command) -> None:
        self._confirmed = command
        self.builder.begin(command)

    def answer(self, choice: Choice) -> Response:
        """Answer the question in hand."""
        self.question = None
        return choice.take()

    def cancel(self) -> None:
        """Drop the question in hand, and a command that has been begun."""
        self.question = None
        self.builder.cancel()

    # Places

    def click(self, place: Place) -> Response:
        """Take a click on the map: an answer, a step, or somewhere to travel to."""
        if not self.playing:
            return None
        if self.question:
            if self.question.place is not None:
                self.ask_for_mark(place)
        elif self._is_an_answer(place):
            self.builder.click(place)
        elif place != self.frame.at:
            return self.travel(place)
        return None

    def _is_an_answer(self, place: Place) -> bool:
        """Say whether a place belongs to the command in hand, or is one to travel to."""
        builder = self.builder
        if builder.begun or builder.verb is None:
            return bool(builder.begun)
        walks = any(walk.verb == builder.verb for walk in self.session.claims.of(claims.Walks))
        return not walks or place in builder.choices()

    def travel(self, goal: Place) -> Walk:
        """Set out for a known place, by a safe way."""
        return Walk(self._commands_to(goal))

    def _commands_to(self, goal: Place) -> Iterator[Command]:
        # Where a walk stops tells what is proved. A person is spared that until they ask for help.
        reasons = self._is_aided or not self._asks_first
        if (
            reasons
            and goal not in plainly_clear(self.session)
            and not is_beside(self.session, goal)
        ):
            self.note_aid()
        yield from journey(self.session, goal, reasons=reasons)
        if self.playing and self.frame.at != goal:
            raise Refused(f"you stop short of {place_name(goal)}")

    def ask_for_mark(self, place: Place | None = None) -> None:
        """Ask what to write on a place, by default the nearest that has not been visited."""
        if place is None:
            place = marks.markable(self.knowledge)[0]
        if marks.is_wall(self.knowledge, place):
            raise Refused("a wall takes no mark")
        choices = [
            Choice(text, str(number), partial(self.mark, place, text))
            for number, text in enumerate(marks.usual_texts(self.shown), 1)
        ]
        own_words = StartTyping(f"mark {wording.typed_place(place)} ")
        choices.append(Choice("Other", "9", lambda: own_words))
        choices.append(Choice("Clear", "0", partial(self.session.mark, place, "")))
        choices.append(Choice("Cancel", "escape", self.cancel))
        self.question = Question(f"Mark {place_name(place)}", tuple(choices), place)

    def mark(self, place: Place, text: str) -> Notice:
        """Write on a place, or with no text rub its mark out."""
        name = f"{self.shown.display.place} {place_name(place)}"
        if not (marks.is_on_the_map(self.knowledge, place) or place in self.marks):
            raise Refused(f"{name} is not on your map")
        if len(text) > marks.LONGEST:
            raise Refused(f"a mark has at most {marks.LONGEST} characters")
        if not text and place not in self.marks:
            example = f"mark {wording.typed_place(place)} pit?"
            raise Refused(f"{name} has no mark. Give it one with `{example}`")
        self.session.mark(place, text)
        if self.question and self.question.place is not None:
            self.question = None
        return Notice(f"You mark {name}: {text}" if text else f"You rub out the mark on {name}.")

    # Going back, and on

    def _stranding(self) -> Judgement | None:
        """Return the safe command that left only guesses, if nobody could have foreseen that."""
        turn = self.frame.turn
        if turn not in self._strandings:
            self._strandings = {turn: self._find_stranding()}
        return self._strandings[turn]

    def _find_stranding(self) -> Judgement | None:
        session = self.session
        is_fair = any(claim.fair for claim in session.claims.of(claims.Redeals))
        if not (is_fair and self.playing) or session.has_agent or self.frame.get("mode"):
            return None
        stranding = session.stranded()
        if stranding is None or stranding.foreseen or (review := session.review()) is None:
            return None
        # Going back must not wipe out a guess that was made since.
        since = (each for each in review.judgements if each.turn > stranding.turn)
        return stranding if all(each.verdict == "safe" for each in since) else None

    @property
    def stranded(self) -> str:
        if (stranding := self._stranding()) is None:
            return ""
        told = f"Turn {stranding.turn} was safe, and yet it has left only guesses."
        offer = "" if self.back_to is None else " Going back costs no medal and no streak."
        return f"{told} You could not have known.{offer}"

    @property
    def back_to(self) -> int | None:
        """The turn to which the player is offered a return."""
        if self.session.log_path and (stranding := self._stranding()):
            return stranding.turn - 1
        return self.aftermath.back_to

    def go_back(self) -> SwitchSession:
        """Return to that turn, in a new log."""
        if (turn := self.back_to) is None:
            raise Refused("there is nothing to go back to")
        is_free = self.playing
        try:
            session = self.host.go_back(turn, is_free=is_free)
        except WumpusError as error:
            raise Refused(str(error)) from error
        cost = "at no cost" if is_free else "in a new log"
        return SwitchSession(session, f"You are back at turn {turn}, {cost}.")

    def start_level(self, level: int | None) -> SwitchSession:
        """Leave this run for one that begins at some level, by default the first."""
        try:
            return SwitchSession(self.host.start_level(level), "")
        except WumpusError as error:
            raise Refused(str(error)) from error

    def start_daily(self, date: dt.date) -> SwitchSession:
        """Leave this run for the puzzle of a date. A try that was left midway is taken up."""
        try:
            return SwitchSession(self.host.daily(date), "")
        except WumpusError as error:
            raise Refused(str(error)) from error
