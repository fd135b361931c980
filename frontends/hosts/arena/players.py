"""The referee's end of the line to an agent: a Python file or name, or a program.

Whatever goes wrong there comes out here as a `Failure`. The next game gets a new process
if the old one is of no more use.
"""

import functools
import re
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import attrs
import msgspec

from wumpus.core import LONGEST_COMMAND, Command, Frame, Refused, VerbInfo
from wumpus.frontends.hosts.arena.entrants import Entrant
from wumpus.frontends.hosts.arena.inside import start
from wumpus.frontends.hosts.arena.inside.courses import PERCEPTS
from wumpus.frontends.hosts.arena.process import Bloated, Ended, Flooded, Late, Process
from wumpus.frontends.jsonl import parse_command

COURSE_PACKS = {"uci": "textbook-uci", "holder": "textbook-holder"}
DEFAULT_PACK = "textbook"
SECONDS_TO_START = 10.0


@attrs.frozen
class Limits:
    """An agent's ``seconds`` of thinking in a game, and its memory."""

    seconds: float = 10.0
    megabytes: int = 1024


class Failure(Exception):
    """An agent has lost its game. A ``costly`` failure takes long each time that it happens."""

    def __init__(
        self, cause: Literal["crash", "timeout"], message: str, *, costly: bool = False
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.costly = costly or cause == "timeout"


class Player:
    """What both kinds share: a process and a clock. ``dice`` seeds the next process's `random`."""

    def __init__(self, entrant: Entrant, limits: Limits, *, echo: bool = False) -> None:
        self._entrant, self._limits, self._echo = entrant, limits, echo
        self._process: Process | None = None
        self._seconds_left = 0.0
        self._place = ""
        self.dice = 0

    def load(self) -> str:
        """Check that the agent can play, and return the pack that it was written for."""
        raise NotImplementedError

    def begin(
        self, verbs: Mapping[str, VerbInfo], *, new_world: bool, reseed: bool = False
    ) -> None:
        """Start a game. With ``reseed``, a process that is already running takes ``dice`` too."""
        raise NotImplementedError

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        """Ask for a command, or for another after a refusal. Raises `Refused` if it is none."""
        raise NotImplementedError

    def end(self, frame: Frame, *, last_try: bool) -> None:
        """Show a game's last frame, if the process is still there."""
        raise NotImplementedError

    def lost_track(self) -> None:
        """Recover from a long row of refused commands."""

    def wind_clock(self) -> None:
        """Give the agent its full time again."""
        self._seconds_left, self._place = self._limits.seconds, ""

    def close(self) -> None:
        """Let the process finish."""
        if process := self._process:
            self._process = None
            process.dismiss()

    def _start(self, command: Sequence[str], folder: str | None = None) -> None:
        try:
            self._process = Process(command, folder, self._limits.megabytes, echo=self._echo)
        except OSError as error:
            cause = f"{command[0]} cannot be started: {error.strerror or error}."
            raise Failure("crash", cause) from error

    def _kill(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()

    def _send(self, data: bytes) -> None:
        if self._process:
            self._process.send(data)

    def _read(self) -> bytes:
        """Wait for a line, on the agent's clock."""
        process, began = self._process, time.monotonic()
        assert process, "a game must begin before an agent is asked"
        try:
            return process.read_line(began + self._seconds_left)
        except (Ended, Late, Flooded, Bloated) as trouble:
            self._kill()
            raise self._failure(trouble, process) from None
        finally:
            self._seconds_left -= time.monotonic() - began

    def _failure(self, trouble: Exception, process: Process) -> Failure:
        match trouble:
            case Late():
                cause = f"it was still thinking after {self._limits.seconds:g} s."
                return Failure("timeout", _placed(self._place, cause))
            case Bloated():
                return self._out_of_memory(self._place)
            case Flooded():
                return Failure("crash", f"it wrote a line of over {LONGEST_COMMAND // 1024} KB.")
        return Failure("crash", self._obituary(str(trouble), process.last_words()))

    def _out_of_memory(self, place: str) -> Failure:
        cause = f"it ran out of memory, at the limit of {self._limits.megabytes} MB."
        return Failure("crash", _placed(place, cause), costly=True)

    def _obituary(self, ending: str, last_words: str) -> str:
        lines = [" ".join(line.split()) for line in last_words.splitlines() if line.strip(" ^~")]
        return f"{ending}: {' '.join(lines[-3:])[-300:]}" if lines else f"{ending}."


class PythonPlayer(Player):
    """Speaks with `wumpus.frontends.hosts.arena.inside.serve`, which describes the lines."""

    _style = ""

    def load(self) -> str:
        if self._entrant.kind == "missing":
            raise Failure("crash", self._entrant.target)
        kind, target = self._entrant.kind, self._entrant.target
        prints = "echo" if self._echo else "mute"
        self._start([sys.executable, "-P", start.__file__, kind, target, str(self.dice), prints])
        self._seconds_left = allowed = max(SECONDS_TO_START, self._limits.seconds)
        try:
            self._style = self._answer(b"ready").decode()
        except Failure as failure:
            self._kill()
            if failure.cause == "timeout":
                cause = f"it was still being imported after {allowed:g} s."
                raise Failure("timeout", _placed(self._place, cause)) from None
            raise
        return COURSE_PACKS.get(self._style, DEFAULT_PACK)

    def begin(
        self, verbs: Mapping[str, VerbInfo], *, new_world: bool, reseed: bool = False
    ) -> None:
        if self._process is None:
            self.load()
        self.wind_clock()
        requests = [b"dice %d\n" % self.dice] * reseed + [b"world\n"] * new_world
        declared = b"" if self._style in COURSE_PACKS else msgspec.json.encode(verbs)
        self._send(b"".join(requests) + b"begin %s\n" % declared)

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        if self._style in COURSE_PACKS:
            self._send(_five_bits(frame.percepts))
            verb, _, reason = self._answer(b"do").decode().partition(" ")
            if reason and verb not in frame.verbs:
                raise Refused(reason, "malformed")
            return Command(verb, (), reason)
        self._send(b"act %s\n" % frame.to_json())
        answer = self._answer(b"do").decode(errors="replace")
        if answer.startswith("?"):
            raise Refused(f'{answer[1:]} is no command; one looks like "move 8"', "malformed")
        return parse_command(answer)

    def end(self, frame: Frame, *, last_try: bool) -> None:
        if self._process and self._style != "uci":
            told = b"%d" % frame.stats["score"] if self._style == "holder" else frame.to_json()
            self._send(b"%s %s\n" % (b"last" if last_try else b"end", told))
            self._answer(b"done")

    def _answer(self, expected: bytes) -> bytes:
        while True:
            word, _, rest = self._read().partition(b" ")
            if word == expected:
                return rest
            place, _, cause = rest.decode(errors="replace").partition("\t")
            if word == b"at":
                self._place = place
            elif word == b"full":
                self._kill()
                raise self._out_of_memory(place or self._place)
            elif word in (b"fail", b"quit"):
                if word == b"quit":
                    self._kill()
                raise Failure("crash", _placed(place, cause))

    def _obituary(self, ending: str, last_words: str) -> str:
        # After a fatal signal, faulthandler has written the stack, innermost call first.
        folder = Path(self._entrant.target).parent
        for file, line in re.findall(r'File "(.*)", line (\d+) in', last_words):
            if Path(file).is_relative_to(folder):
                return f"{Path(file).relative_to(folder).as_posix()}:{line}: {ending}."
        return super()._obituary(ending, last_words)


class ProgramPlayer(Player):
    """Speaks the ``jsonl`` protocol with a program in any language."""

    # Nothing marks the end of a program's start-up, so its first answer is not on the clock.
    _seconds_to_start = SECONDS_TO_START
    _starting = False

    def load(self) -> str:
        self._program()
        return DEFAULT_PACK

    def _program(self) -> str:
        name = self._entrant.command[0]
        beside = Path(self._entrant.target, name)
        if found := shutil.which(name if Path(name).name == name else beside):
            return str(found)
        mend = "Check its name, and that it is installed."
        if beside.is_file():
            mend = f"Make it executable and write ./{beside.name}, or name its interpreter first."
        raise Failure("crash", f"there is no program {name!r} to run. {mend}")

    def begin(
        self, verbs: Mapping[str, VerbInfo], *, new_world: bool, reseed: bool = False
    ) -> None:
        if self._process is None:
            self._start([self._program(), *self._entrant.command[1:]], self._entrant.target)
            self._starting = True
        self.wind_clock()

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        line = msgspec.json.encode({"error": str(refusal)}) if refusal else frame.to_json()
        self._send(line + b"\n")
        answer = self._read_first() if self._starting else self._read()
        return parse_command(answer.decode("utf-8-sig", errors="replace"))

    def _read_first(self) -> bytes:
        """Wait for the first answer, and learn from it how long a restart may take."""
        self._starting = False
        self._seconds_left += self._seconds_to_start
        began = time.monotonic()
        try:
            answer = self._read()
        except Failure as failure:
            if failure.cause == "timeout":
                self._seconds_to_start = 0
                mend = "Does it flush its output after each line?"
                raise Failure("timeout", f"it never gave a first answer. {mend}") from None
            raise
        self._seconds_to_start = 1 + 2 * (time.monotonic() - began)
        self.wind_clock()
        return answer

    def end(self, frame: Frame, *, last_try: bool) -> None:
        self._send(frame.to_json() + b"\n")

    def lost_track(self) -> None:
        self._kill()  # What it has written ahead must not be played in the next game.


def player_for(entrant: Entrant, limits: Limits, *, echo: bool = False) -> Player:
    """Return the right kind of player. With ``echo``, what it prints goes to standard error."""
    kind = ProgramPlayer if entrant.kind == "program" else PythonPlayer
    return kind(entrant, limits, echo=echo)


def _placed(place: str, cause: str) -> str:
    return f"{place}: {cause}" if place else cause


@functools.lru_cache(256)
def _five_bits(percepts: tuple[str, ...]) -> bytes:
    return b"act %s\n" % b"".join(b"%d" % (name in percepts) for name in PERCEPTS)
