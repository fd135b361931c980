"""The frontend that asks nothing: it prints a game, played or logged, as a plain transcript."""

import sys

from wumpus.core import Frontend, Log, Session
from wumpus.frontends.headless.piped import PipedPlay
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import Transcript, chosen_records, tell_log


class HeadlessFrontend(Frontend):
    """Plays an agent, or the commands on standard input, typed or as JSON."""

    def play(self, session: Session) -> None:
        out = self._out()
        transcript = Transcript(out, draws=False)
        if session.has_agent:
            transcript.begin(session.presentation, session.claims, session.frames)
            while session.frames[-1].status == "playing":
                transcript.turn(session.agent_step(), session.frames[-1])
                sys.stdout.flush()
        else:
            PipedPlay(self.host, session, out, transcript).run()
        transcript.close()
        sys.stdout.flush()

    def replay(self, log: Log) -> None:
        records = chosen_records(log, self.host.options)
        tell_log(self.host, log, records, self._out(), draws=False)
        sys.stdout.flush()

    def _out(self) -> TextOutput:
        return TextOutput(clean=bool(self.host.options.get("clean")), wraps=sys.stdout.isatty())
