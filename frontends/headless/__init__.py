"""The frontend that asks nothing: it prints a game, played or logged, as a plain transcript."""

import sys
from collections.abc import Iterable

from wumpus.core import Command, Frame, Frontend, Host, Log, Refused, Session, printable
from wumpus.play.narration.asides import answer_aside
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import Transcript, chosen_records, tell_log
from wumpus.play.presenter.reloading import latest
from wumpus.play.presenter.sending import send_all
from wumpus.play.words.grammar import Grammar
from wumpus.play.words.protocol import parse_command
from wumpus.play.words.stdin import piped_lines


class HeadlessFrontend(Frontend):
    """Plays an agent, or the commands on standard input, typed or as JSON."""

    def play(self, session: Session) -> None:
        transcript = Transcript(self._out(), draws=False)
        transcript.begin(session.presentation, session.claims, session.frames)
        if session.has_agent:
            while session.frames[-1].status == "playing":
                transcript.turn(session.agent_step(), session.frames[-1])
                sys.stdout.flush()
        else:
            _follow_input(self.host, session, transcript)
        transcript.close()
        sys.stdout.flush()

    def replay(self, log: Log) -> None:
        records = chosen_records(log, self.host.options)
        tell_log(self.host, log, records, self._out(), draws=False)
        sys.stdout.flush()

    def _out(self) -> TextOutput:
        return TextOutput(clean=bool(self.host.options.get("clean")), wraps=sys.stdout.isatty())


def _follow_input(host: Host, session: Session, transcript: Transcript) -> None:
    sys.stdout.flush()
    for number, line in enumerate(piped_lines(), 1):
        if (new := latest(host, session)) is not session:
            session = new
            transcript.begin(session.presentation, session.claims, session.frames)
        grammar = Grammar(session.presentation, session.frames[-1])
        is_typed = line is not None and not line.lstrip().startswith("{")
        try:
            commands = grammar.read(line or "") if is_typed else (parse_command(line),)
            if len(commands) == 1 and grammar.is_aside(commands[0]):
                if commands[0].verb == "exit":
                    return
                answer_aside(commands[0].verb, session, transcript.narrator)
            elif not is_typed:
                _tell(session, transcript, [(commands[0], session.send(commands[0]))])
            elif commands:
                _tell(session, transcript, send_all(session, commands))
        except Refused as refusal:
            sys.stdout.flush()
            sys.stderr.write(f"warning: standard input:{number}: {printable(refusal)}\n")
        sys.stdout.flush()


def _tell(session: Session, transcript: Transcript, turns: Iterable[tuple[Command, Frame]]) -> None:
    for command, frame in turns:
        if frame.turn == 0:
            transcript.begin(session.presentation, session.claims, [frame])
        else:
            transcript.turn(command, frame)
