"""Play the lines of standard input, typed or as JSON, and tell what comes of each."""

import sys

from wumpus.core import Frame, Host, Refused, Session, printable
from wumpus.play.narration import pages
from wumpus.play.narration.map_and_look import answer_map_or_look
from wumpus.play.narration.output import TextOutput
from wumpus.play.narration.transcript import Transcript
from wumpus.play.presenter import actions, typed
from wumpus.play.presenter.controller import PlayController
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.reloading import latest
from wumpus.play.presenter.responses import (
    Document,
    Notice,
    Response,
    Share,
    Show,
    SwitchSession,
    Walk,
)
from wumpus.play.words.protocol import parse_command
from wumpus.play.words.stdin import piped_lines


class PipedPlay:
    """Plays each line of standard input. A line is a whole command, since nothing is asked."""

    def __init__(
        self, host: Host, session: Session, out: TextOutput, transcript: Transcript
    ) -> None:
        self._host = host
        self._out = out
        self._transcript = transcript
        self._join(session)

    def _join(self, session: Session) -> None:
        self._play = PlayController(self._host, session, Preferences(), asks_first=False)
        session.bus.on(Frame, self._hear)
        self._transcript.begin(session.presentation, session.claims, session.frames)

    def _hear(self, frame: Frame) -> None:
        session = self._play.session
        if command := session.commands[-1]:
            self._transcript.turn(command, frame)
        else:
            self._transcript.begin(session.presentation, session.claims, [frame])

    def run(self) -> None:
        sys.stdout.flush()
        for number, line in enumerate(piped_lines(), 1):
            if (newest := latest(self._host, self._play.session)) is not self._play.session:
                self._join(newest)
            try:
                response = self._obey(line)
                if response == Show("exit"):
                    return
                self._respond(response)
            except Refused as refusal:
                sys.stdout.flush()
                sys.stderr.write(f"warning: standard input:{number}: {printable(refusal)}\n")
            sys.stdout.flush()

    def _obey(self, line: str | None) -> Response:
        play = self._play
        if line is None or line.lstrip().startswith("{"):
            command = parse_command(line)
            if not typed.grammar_of(play).is_aside(command):
                play.session.send(command)
                return None
            line = str(command)
        if named := typed.action_in(play, line):
            action, rest = named
            # Nobody is here to take a hint a step at a time.
            return action.run(play, "all" if action.word == "hint" and not rest else rest)
        commands = typed.grammar_of(play).read(line)
        if len(commands) == 1 and typed.grammar_of(play).is_aside(commands[0]):
            return actions.run(play, commands[0].verb)
        if commands:
            play.send(commands)
        return None

    def _respond(self, response: Response) -> None:
        play = self._play
        match response:
            case Notice() | Document() | Share():
                pages.text_response(self._out, response)
            case Walk(commands):
                play.send(commands)
            case SwitchSession(session):
                self._join(session)
            case Show("help"):
                pages.help_page(self._out, play.shown, play.frame)
            case Show("hint"):
                pages.hint_page(self._out, play, None)
            case Show("replay"):
                raise Refused("a game is replayed with `wumpus replay`")
            case Show(word):
                answer_map_or_look(word, play.session, self._transcript.narrator)
