"""A run at the keyboard: game after game, played by a person or by an agent that they watch."""

from contextlib import suppress

from wumpus.core import Frame, Host, Log, Refused, Session
from wumpus.frontends.text import prompts
from wumpus.frontends.text.keyboard import Interrupted, Keyboard
from wumpus.frontends.text.playback_keys import PlaybackKeys
from wumpus.frontends.text.replay import TerminalReplay
from wumpus.play.narration.live import LiveNarrator
from wumpus.play.narration.narrator import is_uneventful
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import tell_log
from wumpus.play.presenter import actions, typed
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.explore import is_worth_offering
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.reloading import reloaded, was_saved
from wumpus.play.presenter.responses import Response, Show, SwitchSession
from wumpus.play.presenter.walking import is_cave_in_sight
from wumpus.play.words.spans import DIM, NOTICE, Span
from wumpus.play.words.wording import counted


class TerminalPlay:
    """Gives each typed line to a `PlayController`, and has a `LiveNarrator` tell what follows."""

    def __init__(self, host: Host, session: Session, out: TextOutput, keyboard: Keyboard) -> None:
        self._host = host
        self._out = out
        self._keyboard = keyboard
        self._playback = PlaybackKeys(out, keyboard.keys)
        self._preferences = Preferences.load()[0]
        self._has_suggested_exploring = False
        self._switch_to(session)

    def _switch_to(self, session: Session) -> None:
        is_person = self._keyboard.keys is not None
        self._play = PlayController(self._host, session, self._preferences, asks_first=is_person)
        self._story = LiveNarrator(
            self._play, self._out, beside_a_map=False, with_records=is_person
        )

    def run(self) -> None:
        """Play until the player leaves, which raises `EOFError`, or an unwatched agent ends."""
        self._story.open()
        if self._play.session.has_agent:
            self._playback.explain()
        else:
            self._advise()
        turns = self._play.frame.turn
        self._tell_game_so_far(
            f"You take up the game after {counted(turns, 'turn')}." if turns else ""
        )
        while True:
            if was_saved(self._host):
                self._reload()
            has_agent = self._play.session.has_agent
            if has_agent and self._play.playing:
                self._agent_turn()
            elif has_agent and self._keyboard.keys is None:
                return
            else:
                with suppress(Interrupted):
                    self._player_turn()

    def _reload(self) -> None:
        session, news = reloaded(self._host)
        if session:
            self._out.gap()
            self._out.show(Span(news, NOTICE))
            self._switch_to(session)
            if self._play.frame.turn == 0:
                self._story.open()
            self._tell_game_so_far("")

    def _tell_game_so_far(self, greeting: str) -> None:
        """Tell the frame that the game stood at before we listened, with the map so far."""
        play = self._play
        frame = play.frame
        if greeting:
            self._out.gap()
            self._out.show(Span(greeting))
        if frame.turn and frame.size is None and play.playing:
            self._story.narrator.map()
        elif play.playing and is_cave_in_sight(play.knowledge):
            self._story.narrator.map(listed=False)
        self._story.narrator.news(frame)
        if not play.session.has_agent:
            play.send()  # A resumed game may stand in a mode that typed play never stops in.
        self._tell_situation()

    def _tell_situation(self) -> None:
        self._story.tell_situation()
        is_unwatched_agent = self._play.session.has_agent and self._keyboard.keys is None
        if not (self._play.playing or is_unwatched_agent):
            self._out.show(Span(prompts.ways_on(self._play), DIM))
        elif not self._has_suggested_exploring and is_worth_offering(self._play.session):
            self._has_suggested_exploring = True
            self._out.show(Span("Type explore to walk where no thought is needed.", DIM))

    def _advise(self) -> None:
        shown = self._play.shown
        tips = ["Type help to learn the game, map to see what you know, or exit to leave."]
        if shown.controls.choose and isinstance(self._play.frame.at, int):
            tips.append(f"To go to a {shown.display.place}, just type its number.")
        if shown.coached and not shown.controls.real_time:
            tips.append("Type hint when you are stuck.")
        for tip in tips:
            self._out.show(Span(tip, DIM))

    def _player_turn(self) -> None:
        play = self._play
        before = play.frame
        self._keyboard.completions = typed.grammar_of(play).words
        try:
            line = self._keyboard.ask(prompts.prompt(play))
            self._story.owes_gap = True
            response = typed.obey(play, line)
            if response is None and play.frame is not before:
                self._remark_on_no_change(before)
            self._respond(response)
        except Refused as refusal:
            self._story.complain(refusal)
        if play is self._play and play.frame is not before:
            self._tell_situation()

    def _respond(self, response: Response) -> None:
        match response:
            case Show("exit"):
                raise EOFError
            case Show("replay"):
                self._respond(self._replay())
            case SwitchSession(session, notice):
                self._switch_to(session)
                if not notice:
                    self._story.open()
                self._tell_game_so_far(notice)
            case _:
                self._story.tell(response)

    def _replay(self) -> SwitchSession | None:
        games = LoggedGames(Log(self._play.session.log_path or ""), up_to_damage=True)
        if keys := self._keyboard.keys:
            return TerminalReplay(self._host, games, [games.last], self._out, keys).run()
        tell_log(self._host, games.log, games.records(games.last), self._out, draws=True)
        return None

    def _remark_on_no_change(self, before: Frame) -> None:
        session, frame = self._play.session, self._play.frame
        is_same_game = before.turn < frame.turn and session.frames[before.turn] is before
        if not is_same_game:
            return
        has_news = any(later.events for later in session.frames[before.turn + 1 :])
        if self._met_wall(before):
            self._out.say(Span("A wall is in the way."))
        elif not has_news and _changeable_parts(before) == _changeable_parts(frame):
            self._out.say(Span("Nothing happens."))

    def _met_wall(self, before: Frame) -> bool:
        """A walk in real time tells nothing when it fails, since the window shows that."""
        real_time = self._play.shown.controls.real_time
        frame = self._play.frame
        command = self._play.session.commands[-1]
        if not (real_time and command and command.verb == real_time.walk):
            return False
        if frame.at != before.at or command.args[:2] != (1, 0):
            return False
        facing = frame.facing or 0
        return facing % 90 == 0 and self._play.knowledge.ahead(frame.at, facing) is None

    def _agent_turn(self) -> None:
        while (request := self._playback.next_request()) != "step":
            self._story.tell(actions.run(self._play, request))
        before = self._play.frame
        self._play.session.agent_step()
        if not is_uneventful(self._play.shown, before, self._play.frame):
            self._tell_situation()


def _changeable_parts(frame: Frame) -> tuple[object, ...]:
    """Return all in a frame that a command may change, but for its cost in score."""
    stats = frame.stats | {"score": 0}
    lasting = set(frame.percepts) - {event.id for event in frame.events}
    return (frame.status, frame.at, frame.facing, lasting, frame.exits, frame.extra, stats)
