"""The text frontend: find out what kind of terminal there is, and hand it back unchanged."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wumpus.core import Frontend, Log, Session
from wumpus.frontends.text.keyboard import Keyboard
from wumpus.frontends.text.keys import Keys
from wumpus.frontends.text.play import Play
from wumpus.frontends.text.replay import Replay
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import chosen_records, tell_log


class TextFrontend(Frontend):
    """Prompts, prose and drawn maps, at a terminal or through pipes."""

    def play(self, session: Session) -> None:
        with self._terminal(paced=not session.has_agent) as (out, keys):
            saved = self.host.pack_saved if self.host.options.get("watch") else None
            Play(self.host, session, out, Keyboard(out, keys, saved)).run()

    def replay(self, log: Log) -> None:
        records = chosen_records(log, self.host.options)
        with self._terminal(paced=False) as (out, keys):
            if keys:
                Replay(self.host, log, records, out, keys).run()
            else:
                tell_log(self.host, log, records, out, draws=True)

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
