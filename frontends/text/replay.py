"""Step through a log at a terminal, forward and back."""

from collections.abc import Sequence

from wumpus.core import Host, WumpusError
from wumpus.frontends.text.keys import Keys
from wumpus.frontends.text.playback_keys import PlaybackKeys
from wumpus.play.narration import pages
from wumpus.play.narration.narrator import is_uneventful
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import Transcript
from wumpus.play.presenter.aftermath import describe_slip
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.replay import ReplayCursor
from wumpus.play.presenter.responses import SwitchSession
from wumpus.play.words.spans import DIM, NOTICE, Span


class TerminalReplay:
    """Shows the games with these ``numbers`` one after another, each as far as ``last_turn``."""

    def __init__(
        self,
        host: Host,
        games: LoggedGames,
        numbers: Sequence[int],
        out: TextOutput,
        keys: Keys,
        last_turn: int | None = None,
    ) -> None:
        self._host = host
        self._games = games
        self._to_come = list(numbers)
        self._out = out
        self._last_turn = last_turn
        self._playback = PlaybackKeys(out, keys, seeks=True)
        self._transcript = Transcript(out, draws=True)

    def run(self) -> SwitchSession | None:
        """Follow the keys until the watcher leaves, or takes the game over."""
        self._next_game()
        self._playback.offers = self._cursor.offers()
        self._playback.explain()
        while True:
            self._playback.offers = self._cursor.offers()
            try:
                request = self._playback.next_request()
            except EOFError:
                return None
            if switch := self._obey(request):
                return switch

    def _obey(self, request: str) -> SwitchSession | None:
        cursor = self._cursor
        if request != "hint":
            cursor.shown_hint = None
        match request:
            case "step":
                self._step()
            case "back":
                self._back()
            case "end":
                cursor.seek(cursor.last_turn)
                self._tell_after_jump("On to")
            case "hint":
                self._hint()
            case "map":
                self._transcript.narrator.map(cursor.world())
            case _:
                return self._press(request)
        return None

    def _hint(self) -> None:
        self._cursor.hint_further()
        pages.hint_page(self._out, self._cursor, self._transcript.narrator)

    def _press(self, word: str) -> SwitchSession | None:
        cursor = self._cursor
        turn = cursor.turn
        try:
            if switch := cursor.press(word):
                return switch
        except WumpusError as error:
            self._out.show(Span(str(error), NOTICE))
            return None
        if cursor.turn == turn:
            self._transcript.narrator.map(cursor.world())
            self._tell_slip()
        else:
            self._tell_after_jump("On to" if cursor.turn > turn else "Back at")
        return None

    def _next_game(self) -> None:
        cursor = ReplayCursor(self._host, self._games, self._to_come.pop(0), Preferences())
        if self._last_turn is not None:
            cursor.last_turn = self._last_turn
        self._cursor = cursor
        self._transcript.begin(cursor.shown, cursor.rules, cursor.frames, cursor.game)

    def _step(self) -> None:
        cursor = self._cursor
        while cursor.turn < cursor.last_turn:
            cursor.seek(cursor.turn + 1)
            if self._transcript.record(self._host, self._games.log, cursor.record):
                self._tell_slip()
                return
        if self._to_come:
            self._next_game()
            return
        if self._games.damage and self._last_turn is None and cursor.game == self._games.last:
            raise self._games.damage
        self._transcript.close()
        self._playback.paused = True
        self._out.show(Span("That is the end of the replay. b goes back, and q quits.", DIM))

    def _back(self) -> None:
        cursor = self._cursor
        frames = cursor.frames
        turn = cursor.turn - 1
        while turn > 0 and is_uneventful(cursor.shown, frames[turn - 1], frames[turn]):
            turn -= 1
        cursor.seek(turn)
        self._tell_after_jump("Back at")

    def _tell_after_jump(self, words: str) -> None:
        cursor = self._cursor
        self._transcript.skip_to(cursor.shown, cursor.rules, cursor.frames)
        self._out.gap()
        self._out.show(Span(f"{words} turn {cursor.turn}.", DIM))
        self._transcript.tell()
        self._tell_slip()

    def _tell_slip(self) -> None:
        if slip := self._cursor.slips.get(self._cursor.turn):
            self._out.show(Span(describe_slip(slip), NOTICE))
