"""The text frontend: find out what kind of terminal there is, and hand it back unchanged."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wumpus.core import Frontend, Log, Session
from wumpus.frontends.text.keyboard import Keyboard
from wumpus.frontends.text.keys import Keys
from wumpus.frontends.text.play import TerminalPlay
from wumpus.frontends.text.replay import TerminalReplay
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import chosen_records, tell_log
from wumpus.play.presenter.logged_games import LoggedGames


class TextFrontend(Frontend):
    """Prompts, prose and drawn maps, at a terminal or through pipes."""

    def play(self, session: Session) -> None:
        with self._terminal(paced=not session.has_agent) as (out, keys):
            saved = self.host.pack_saved if self.host.options.get("watch") else None
            TerminalPlay(self.host, session, out, Keyboard(out, keys, saved)).run()

    def replay(self, log: Log) -> None:
        options = self.host.options
        taken_over = None
        with self._terminal(paced=False) as (out, keys):
            if keys is None:
                tell_log(self.host, log, chosen_records(log, options), out, draws=True)
                return
            game, turn = options.get("game"), options.get("to")
            games = LoggedGames(log, game, turn, up_to_damage=True)
            numbers = games.numbers if game is None and turn is None else [game or games.last]
            taken_over = TerminalReplay(self.host, games, numbers, out, keys, turn).run()
        if taken_over:
            self.play(taken_over.session)

    @contextmanager
    def _terminal(self, *, paced: bool) -> Iterator[tuple[TextOutput, Keys | None]]:
        options = self.host.options
        keys = Keys() if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() else None
        pause = keys.wait if keys and paced and not options.get("nodelay") else None
        try:
            with suppress(EOFError):
                yield TextOutput(clean=bool(options.get("clean")), pause=pause), keys
        finally:
            if keys:
                keys.release()
        sys.stdout.flush()
