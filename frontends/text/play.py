"""A run at the keyboard: game after game, played by a person or by an agent that they watch."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from wumpus.core import Command, Frame, Host, Place, Refused, Session, WumpusError, place_name
from wumpus.frontends.shared.aftermath import aftermath
from wumpus.frontends.shared.notebook import Notebook
from wumpus.frontends.shared.notes import Notes
from wumpus.frontends.shared.preferences import Preferences
from wumpus.frontends.shared.reloading import reloaded, was_saved
from wumpus.frontends.shared.travel import journey
from wumpus.frontends.shared.wording import counted, listing, sentence
from wumpus.frontends.text import pages
from wumpus.frontends.text.dialogue import Dialogue
from wumpus.frontends.text.driver import answer_aside, perform
from wumpus.frontends.text.errands import Errands
from wumpus.frontends.text.keyboard import Interrupted, Keyboard
from wumpus.frontends.text.narrator import Narrator, is_uneventful
from wumpus.frontends.text.remote import Remote
from wumpus.frontends.text.screen import Screen
from wumpus.frontends.text.spans import DIM, NOTICE, Span

# Revealing takes time in step with the world, so a vast one waits until `map` asks for it.
_LARGEST_SHOWN_AT_END = 10_000


class Play:
    """Sends what is typed to a session, and tells what comes of it on the session's bus."""

    def __init__(self, host: Host, session: Session, screen: Screen, keyboard: Keyboard) -> None:
        self._host, self._screen, self._keyboard = host, screen, keyboard
        self._remote = Remote(screen, keyboard.keys)
        self._preferences = Preferences.load()[0]
        self._began = time.monotonic()
        self._introduced: int | None = None
        self._owes_gap = False
        self._join(session)

    def _join(self, session: Session) -> None:
        self._session = session
        self._errands = Errands(session, self._screen, self._preferences, self._travel)
        self._new_game()
        session.bus.on(Frame, self._hear)

    def _new_game(self) -> None:
        session = self._session
        shown = session.presentation
        self._back_to: int | None = None
        self._notebook = Notebook(shown, session.claims, session.frames)
        self._narrator = Narrator(self._screen, shown, session.knowledge, notes=self._notes)

    @property
    def _frame(self) -> Frame:
        return self._session.frames[-1]

    def _notes(self) -> Notes:
        return self._notebook.notes_for(self._session, self._preferences.assistance)

    def _hear(self, frame: Frame) -> None:
        if self._owes_gap:  # A refusal stays close to its prompt, and news does not.
            self._owes_gap = False
            self._screen.gap()
        if frame.turn == 0:
            self._new_game()
            self._open()
        else:
            self._notebook.learn(frame)
            command = self._session.commands[-1]
            if self._session.has_agent and command:
                self._narrator.command(command, frame.turn)
        self._narrator.news(frame)

    def run(self) -> None:
        """Play until the player leaves, which raises `EOFError`, or an unwatched agent ends."""
        self._open()
        if self._session.has_agent:
            self._remote.explain()
        else:
            self._advise()
        turns = self._frame.turn
        self._take_up(f"You take up the game after {counted(turns, 'turn')}." if turns else "")
        self._take_stock(timed=not turns)
        while True:
            if was_saved(self._host):
                self._reload()
            if self._session.has_agent and self._frame.status == "playing":
                self._agent_turn()
            elif self._session.has_agent and self._keyboard.keys is None:
                return
            else:
                with suppress(Interrupted):
                    self._player_turn()

    def _reload(self) -> None:
        session, news = reloaded(self._host)
        if session:
            self._screen.gap()
            self._screen.show(Span(news, NOTICE))
            self._join(session)
            if self._frame.turn == 0:
                self._introduced = None
                self._open()
            self._take_up("")
            self._take_stock(timed=not self._frame.turn)

    def _take_up(self, greeting: str) -> None:
        narrator, frame = self._narrator, self._frame
        if greeting:
            self._screen.gap()
            self._screen.show(Span(greeting))
        if frame.turn and frame.size is None and frame.status == "playing":
            narrator.map()
        narrator.news(frame)
        if not self._session.has_agent:
            # A resumed game may stand in a mode that typed play never stops in.
            self._perform(())

    def _advise(self) -> None:
        shown = self._session.presentation
        tips = ["Type help to learn the game, map to see what you know, or exit to leave."]
        if shown.controls.choose and isinstance(self._frame.at, int):
            tips.append(f"To go to a {shown.display.place}, just type its number.")
        for tip in tips:
            self._screen.show(Span(tip, DIM))

    def _open(self) -> None:
        shown = self._session.presentation
        self._narrator.opening(intro=shown.display.teaches or shown.level != self._introduced)
        self._introduced, self._began = shown.level, time.monotonic()
        if shown.coached and (counts := self._notebook.census()):
            self._screen.show(Span(f"Dangers: {listing(counts.values())}.", DIM))

    def _player_turn(self) -> None:
        before, shown = self._frame, self._session.presentation
        offers = [] if self._back_to is None else [f"b (back to turn {self._back_to})"]
        dialogue = Dialogue(
            self._screen, self._keyboard, shown, before, self._aside, self._errand, offers
        )
        while self._frame is before:
            commands = dialogue.next_commands()
            try:
                if commands:
                    self._play(commands)
            except Refused as refusal:
                dialogue.refused(commands, refusal)
        self._take_stock()

    def _errand(self, line: str) -> bool:
        word, path = line.strip().lower(), self._session.log_path
        if word in ("b", "back") and self._back_to is not None and path:
            try:
                self._join(self._host.resume(path, turn=self._back_to))
            except WumpusError as error:
                raise Refused(str(error)) from error
            self._take_up(f"You are back at turn {self._frame.turn}, in a new log.")
            return True
        if word == "review" and self._frame.status != "playing":
            review = self._session.review()
            for paragraph in review.account if review else ("A game in real time has no review.",):
                self._screen.show(Span(paragraph))
            return True
        return self._errands.hear(line)

    def _perform(self, commands: Iterable[Command]) -> list[Frame]:
        return [frame for _, frame in perform(self._session, commands)]

    def _play(self, commands: tuple[Command, ...]) -> None:
        before = self._frame
        self._owes_gap = True
        frames = self._perform(commands)
        has_news = any(frame.turn == 0 or frame.events for frame in frames)
        if self._met_wall(commands[-1], before):
            self._screen.say(Span("A wall is in the way."))
        elif not has_news and _outlook(before) == _outlook(self._frame):
            self._screen.say(Span("Nothing happens."))

    def _travel(self, goal: Place) -> None:
        assisted = self._preferences.assistance != "none"
        before, self._owes_gap = self._frame, False
        try:
            self._perform(self._told(journey(self._session, goal, assisted=assisted)))
        except Refused as refusal:
            if self._frame is before:
                raise
            self._screen.show(Span(sentence(str(refusal)), NOTICE))
        else:
            if self._frame.at != goal and self._frame.status == "playing":
                self._screen.show(Span(f"You stop short of {place_name(goal)}.", NOTICE))

    def _told(self, commands: Iterable[Command]) -> Iterator[Command]:
        for index, command in enumerate(commands):
            self._narrator.command(command, self._frame.turn + 1, gap=index == 0)
            yield command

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
        self._session.agent_step()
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
        size = frame.size or narrator.knowledge.wrap
        drawn = size[0] * size[1] <= _LARGEST_SHOWN_AT_END if size else frame.status == "lost"
        discloses = frame.status == "lost" and narrator.shown.display.disclose
        world = self._session.reveal() if drawn or discloses else None
        if drawn:
            narrator.map(world, listed=False)
        pages.summary(self._screen, narrator.shown, frame, seconds=seconds, world=world)
        after = aftermath(self._host, self._session)
        self._back_to = after.back_to
        # What a pipe reads must not depend on earlier runs, but for the daily's streak.
        pages.verdict(self._screen, after, standing=bool(self._keyboard.keys or after.share))
        if not (drawn or size) and self._keyboard.keys:
            self._screen.show(Span("Type map to see the whole of it, with all its secrets.", DIM))

    def _aside(self, word: str) -> None:
        answer_aside(word, self._session, self._narrator)


def _outlook(frame: Frame) -> tuple[object, ...]:
    """Return all in a frame that a command may change, but for its cost in score."""
    stats = frame.stats | {"score": 0}
    lasting = set(frame.percepts) - {event.id for event in frame.events}
    return (frame.status, frame.at, frame.facing, lasting, frame.exits, frame.extra, stats)
