"""A run at the keyboard: game after game, played by a person or by an agent that they watch."""

import time

from wumpus.core import Command, Frame, Refused, Session
from wumpus.frontends.shared.wording import counted
from wumpus.frontends.text import pages
from wumpus.frontends.text.dialogue import Dialogue
from wumpus.frontends.text.driver import answer_aside, perform
from wumpus.frontends.text.keyboard import Keyboard
from wumpus.frontends.text.narrator import Narrator, is_uneventful
from wumpus.frontends.text.remote import Remote
from wumpus.frontends.text.screen import Screen
from wumpus.frontends.text.spans import DIM, Span

# Revealing takes time in step with the world, so a vast one waits until `map` asks for it.
_LARGEST_SHOWN_AT_END = 10_000


class Play:
    """Joins a session to the screen and the keyboard."""

    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard) -> None:
        self._session, self._screen, self._keyboard = session, screen, keyboard
        self._remote = Remote(screen, keyboard.keys)
        self._began = time.monotonic()
        self._introduced: int | None = None

    @property
    def _frame(self) -> Frame:
        return self._session.frames[-1]

    @property
    def _narrator(self) -> Narrator:
        return Narrator(self._screen, self._session.presentation, self._session.knowledge)

    def run(self) -> None:
        """Play until the player leaves, which raises `EOFError`, or an unwatched agent ends."""
        self._arrive()
        while True:
            if self._session.has_agent and self._frame.status == "playing":
                self._agent_turn()
            elif self._session.has_agent and self._keyboard.keys is None:
                return
            else:
                self._player_turn()

    def _arrive(self) -> None:
        narrator, frame = self._narrator, self._frame
        self._open()
        if self._session.has_agent:
            self._remote.explain()
        else:
            self._advise()
        if frame.turn:
            self._screen.gap()
            self._screen.show(Span(f"You take up the game after {counted(frame.turn, 'turn')}."))
            if frame.size is None and frame.status == "playing":
                narrator.map()
        narrator.news(frame)
        if not self._session.has_agent:
            # A resumed game may stand in a mode that typed play never stops in.
            for _, later in perform(self._session, ()):
                narrator.news(later)
        self._take_stock(timed=not frame.turn)

    def _advise(self) -> None:
        shown = self._session.presentation
        tips = ["Type help to learn the game, map to see what you know, or exit to leave."]
        if shown.controls.choose and isinstance(self._frame.at, int):
            tips.append(f"To go to a {shown.display.place}, just type its number.")
        for tip in tips:
            self._screen.show(Span(tip, DIM))

    def _open(self) -> None:
        level = self._session.presentation.level
        self._narrator.opening(intro=level != self._introduced)
        self._introduced, self._began = level, time.monotonic()

    def _player_turn(self) -> None:
        before, shown = self._frame, self._session.presentation
        dialogue = Dialogue(self._screen, self._keyboard, shown, before, self._aside)
        while self._frame is before:
            commands = dialogue.next_commands()
            try:
                self._play(commands)
            except Refused as refusal:
                dialogue.refused(commands, refusal)
        self._take_stock()

    def _play(self, commands: tuple[Command, ...]) -> None:
        before, has_news = self._frame, False
        for index, (_, frame) in enumerate(perform(self._session, commands)):
            if index == 0:
                self._screen.gap()
            if frame.turn == 0:
                self._open()
            self._narrator.news(frame)
            has_news = has_news or frame.turn == 0 or bool(frame.events)
        if self._met_wall(commands[-1], before):
            self._screen.say(Span("A wall is in the way."))
        elif not has_news and _outlook(before) == _outlook(self._frame):
            self._screen.say(Span("Nothing happens."))

    def _met_wall(self, command: Command, before: Frame) -> bool:
        """A walk in real time tells nothing when it fails, since the window shows that."""
        real_time, frame = self._session.presentation.controls.real_time, self._frame
        if not real_time or command.verb != real_time.walk or frame.at != before.at:
            return False
        if isinstance(frame.at, int) or command.args[:2] != (1, 0):
            return False
        step = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}.get(frame.facing or 0)
        ahead = step and (frame.at[0] + step[0], frame.at[1] + step[1])
        return ahead is not None and ahead not in self._session.knowledge.exits(frame.at)

    def _agent_turn(self) -> None:
        while (wish := self._remote.next_wish()) != "step":
            self._aside(wish)
        before, narrator = self._frame, self._narrator
        command = self._session.agent_step()
        narrator.command(command, self._frame.turn)
        narrator.news(self._frame)
        if not is_uneventful(narrator.shown, before, self._frame):
            self._take_stock()

    def _take_stock(self, *, timed: bool = True) -> None:
        frame, narrator = self._frame, self._narrator
        if frame.status == "playing":
            if frame.turn == 0:
                self._screen.gap()
            narrator.situation()
            return
        seconds = time.monotonic() - self._began if timed else None
        drawn = frame.size is not None and frame.size[0] * frame.size[1] <= _LARGEST_SHOWN_AT_END
        discloses = frame.status == "lost" and narrator.shown.display.disclose
        world = self._session.reveal() if drawn or discloses else None
        if drawn:
            narrator.map(world)
        pages.summary(self._screen, narrator.shown, frame, seconds=seconds, world=world)
        if frame.size is None and self._keyboard.keys:
            self._screen.show(Span("Type map to see the whole of it, with all its secrets.", DIM))

    def _aside(self, word: str) -> None:
        answer_aside(word, self._session, self._narrator)


def _outlook(frame: Frame) -> tuple[object, ...]:
    """Return all in a frame that a command may change, but for its cost in score."""
    stats = frame.stats | {"score": 0}
    lasting = set(frame.percepts) - {event.id for event in frame.events}
    return (frame.status, frame.at, frame.facing, lasting, frame.exits, frame.extra, stats)
