"""Drive a Python agent by plain calls, where there can be no process to put it in."""

import random
from collections.abc import Sequence
from pathlib import Path

from wumpus.core import Command, Frame, Game, Pack
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.failures import Failure, Limits, Unable, placed
from wumpus.grading.agents.inside.blame import OwnFiles, cause_of
from wumpus.grading.agents.inside.loading import AgentFile, load_registered
from wumpus.grading.agents.languages.python import Python
from wumpus.grading.agents.languages.python_source import read_source
from wumpus.grading.agents.players.player import DEFAULT_PACK
from wumpus.grading.agents.players.source import SourcePlayer
from wumpus.grading.agents.turns import forfeit, play_turn

# `eval` seeds an agent once for each batch of 100 worlds, with the number of the first.
_FIRST_WORLD = 1


class InProcess(SourcePlayer):
    """Says to the agent what ``eval`` would, with no clock: the page stops an endless loop.

    ``failure`` is the first thing that went wrong.
    """

    failure: Failure | None = None

    def __init__(self, spec: AgentSpec) -> None:
        super().__init__(spec, Limits())
        self.name = spec.name
        self.pack = DEFAULT_PACK
        self._files = OwnFiles(read_source)
        self._file: AgentFile | None = None
        self._said = ""
        self._is_loaded = False

    def load(self) -> str:
        random.seed(_FIRST_WORLD)
        try:
            if self._spec.kind == "registered":
                self._agent = load_registered(self._spec.target, self._files)
            else:
                courses = Python().course_files(Path(self._spec.target))
                self._file = AgentFile(self._spec.target, self._files, courses)
                self._agent = self._file.load()
        except BaseException as error:
            raise self._blamed(error) from None
        self._is_loaded = True
        self.pack = self._adopt(self._agent.name, studies=self._agent.studies)
        return self.pack

    @property
    def _is_running(self) -> bool:
        return self._is_loaded

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _send(self, data: bytes) -> None:
        for line in data.decode().splitlines():
            word, _, rest = line.partition(" ")
            try:
                self._said = self._agent.answer(word, rest)
            except BaseException as error:
                raise self._blamed(error) from None

    def _answer(self, expected: bytes) -> bytes:
        return self._said.encode().partition(b" ")[2]

    def _blamed(self, error: BaseException) -> Failure:
        message = placed(self._files.place_of(error), cause_of(error))
        return Failure("crash", message, trace="\n".join(self._files.trace_of(error)))

    def check_can_play(self, pack: Pack) -> None:
        """Raise `Failure` if the agent says that it cannot play a pack."""
        try:
            self.study(pack.levels[pack.first_level])
        except Unable as why:
            raise Unable(f"It cannot play {pack.name}: {str(why).rstrip('.')}.") from None

    def play(self, game: Game, frames: Sequence[Frame] = ()) -> Command:
        """Play one command. A failure forfeits the game."""
        command = Command("forfeit")
        try:
            if game.frame.turn == 0:
                self.begin(game.level, new_world=True)
            command = play_turn(game, self)
            if game.frame.status != "playing":
                self.end(game.frame, last_try=True)
        except Failure as failure:
            self.failure = self.failure or failure
            if game.frame.status == "playing":
                command = forfeit(game, failure.cause, str(failure))
        return command
