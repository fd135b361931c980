"""A run at the keyboard: game after game, played by a person or by an agent that they watch."""

from contextlib import suppress
from pathlib import Path

from wumpus.core import Command, Frame, Host, Refused, Session, WumpusError
from wumpus.frontends.text.dialogue import Dialogue
from wumpus.frontends.text.keyboard import Interrupted, Keyboard
from wumpus.frontends.text.remote import Remote
from wumpus.play.narration.driver import answer_aside, perform
from wumpus.play.narration.errands import Errands
from wumpus.play.narration.narrator import is_uneventful
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.teller import Teller
from wumpus.play.presenter.reloading import reloaded, was_saved
from wumpus.play.words.spans import DIM, NOTICE, Span
from wumpus.play.words.wording import counted


class Play:
    """Sends what is typed to a session. Its `Teller` tells what comes of that."""

    def __init__(self, host: Host, session: Session, out: TextOutput, keyboard: Keyboard) -> None:
        self._host, self._out, self._keyboard = host, out, keyboard
        self._remote = Remote(out, keyboard.keys)
        self._join(session)

    def _join(self, session: Session) -> None:
        self._session = session
        at_terminal = self._keyboard.keys is not None
        self._teller = Teller(self._host, session, self._out, at_terminal=at_terminal)

    @property
    def _frame(self) -> Frame:
        return self._session.frames[-1]

    def run(self) -> None:
        """Play until the player leaves, which raises `EOFError`, or an unwatched agent ends."""
        self._teller.open()
        if self._session.has_agent:
            self._remote.explain()
        else:
            self._advise()
        turns = self._frame.turn
        self._take_up(f"You take up the game after {counted(turns, 'turn')}." if turns else "")
        self._teller.take_stock()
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
            self._out.gap()
            self._out.show(Span(news, NOTICE))
            self._join(session)
            if self._frame.turn == 0:
                self._teller.open()
            self._take_up("")
            self._teller.take_stock()

    def _take_up(self, greeting: str) -> None:
        if greeting:
            self._out.gap()
            self._out.show(Span(greeting))
        self._teller.catch_up()
        if not self._session.has_agent:
            # A resumed game may stand in a mode that typed play never stops in.
            list(perform(self._session, ()))

    def _advise(self) -> None:
        shown = self._session.presentation
        tips = ["Type help to learn the game, map to see what you know, or exit to leave."]
        if shown.controls.choose and isinstance(self._frame.at, int):
            tips.append(f"To go to a {shown.display.place}, just type its number.")
        for tip in tips:
            self._out.show(Span(tip, DIM))

    def _player_turn(self) -> None:
        before, shown = self._frame, self._session.presentation
        dialogue = Dialogue(self._out, self._keyboard, shown, before, self._aside, self._errand)
        while self._frame is before:
            commands = dialogue.next_commands()
            try:
                if commands:
                    self._play(commands)
            except Refused as refusal:
                dialogue.refused(commands, refusal)
        self._teller.take_stock()

    def _errand(self, line: str) -> bool:
        turn = self._teller.aftermath.back_to
        if turn is None or line.strip().lower() not in ("b", "back"):
            return Errands(self._teller).hear(line)
        try:
            self._join(self._host.resume(Path(self._session.log_path or ""), turn=turn))
        except WumpusError as error:
            raise Refused(str(error)) from error
        self._take_up(f"You are back at turn {turn}, in a new log.")
        return True

    def _play(self, commands: tuple[Command, ...]) -> None:
        before, self._teller.owes_gap = self._frame, True
        frames = [frame for _, frame in perform(self._session, commands)]
        has_news = any(frame.turn == 0 or frame.events for frame in frames)
        if self._met_wall(commands[-1], before):
            self._out.say(Span("A wall is in the way."))
        elif not has_news and _outlook(before) == _outlook(self._frame):
            self._out.say(Span("Nothing happens."))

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
        before = self._frame
        self._session.agent_step()
        if not is_uneventful(self._session.presentation, before, self._frame):
            self._teller.take_stock()

    def _aside(self, word: str) -> None:
        answer_aside(word, self._session, self._teller.narrator)


def _outlook(frame: Frame) -> tuple[object, ...]:
    """Return all in a frame that a command may change, but for its cost in score."""
    stats = frame.stats | {"score": 0}
    lasting = set(frame.percepts) - {event.id for event in frame.events}
    return (frame.status, frame.at, frame.facing, lasting, frame.exits, frame.extra, stats)
