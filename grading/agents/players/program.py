"""Play an agent that is a program of its own: ``cmd:PROGRAM ARGS``."""

import shutil
import time
from pathlib import Path

import msgspec

from wumpus.core import Command, Frame, Level, Refused
from wumpus.grading.agents.clock import Clock
from wumpus.grading.agents.failures import Failure
from wumpus.grading.agents.players.player import DEFAULT_PACK, SECONDS_TO_START, Player
from wumpus.play.words.protocol import parse_command


class ProgramPlayer(Player):
    """Speaks the ``jsonl`` protocol with a program in any language."""

    # Nothing marks the end of a program's start-up, so its first answer is not on the clock.
    _seconds_to_start = SECONDS_TO_START
    _starting = False

    def load(self) -> str:
        self._program()
        return DEFAULT_PACK

    def _program(self) -> str:
        name = self._spec.command[0]
        beside = Path(self._spec.target, name)
        if found := shutil.which(name if Path(name).name == name else beside):
            return str(found)
        advice = "Check its name, and that it is installed."
        if beside.is_file():
            advice = f"Make it executable and write ./{beside.name}, or name its interpreter first."
        raise Failure("crash", f"there is no program {name!r} to run. {advice}")

    def begin(self, level: Level, *, new_world: bool, reseed: bool = False) -> None:
        if self._process is None:
            self._start([self._program(), *self._spec.command[1:]], self._spec.target, {})
            self._starting = True
        self.reset_clock()

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        line = msgspec.json.encode({"error": str(refusal)}) if refusal else frame.to_json()
        self._send(line + b"\n")
        answer = self._read_first() if self._starting else self._read()
        return parse_command(answer.decode("utf-8-sig", errors="replace"))

    def _read_first(self) -> bytes:
        """Wait for the first answer, and learn from it how long a restart may take."""
        self._starting = False
        self._clock = Clock(self._limits.seconds + self._seconds_to_start)
        began = time.monotonic()
        try:
            answer = self._read()
        except Failure as failure:
            if failure.cause == "timeout":
                self._seconds_to_start = 0
                advice = "Does it flush its output after each line?"
                raise Failure("timeout", f"it never gave a first answer. {advice}") from None
            raise
        self._seconds_to_start = 1 + 2 * (time.monotonic() - began)
        self.reset_clock()
        return answer

    def end(self, frame: Frame, *, last_try: bool) -> None:
        self._send(frame.to_json() + b"\n")

    def lost_track(self) -> None:
        self._kill()  # What it has written ahead must not be played in the next game.
