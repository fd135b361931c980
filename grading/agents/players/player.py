"""What every kind of player has: a process and a clock.

Whatever goes wrong there comes out here as a `Failure`. The next game gets a new process
if the old one is of no more use.
"""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeAlias

from wumpus.core import LONGEST_COMMAND, Command, Course, Frame, Level, Place, Refused
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.clock import Clock
from wumpus.grading.agents.failures import Failure, Limits, placed
from wumpus.grading.agents.process import (
    LineTooLong,
    Process,
    ProcessEnded,
    TimeIsUp,
    TooMuchMemory,
)

DEFAULT_PACK = "textbook"
SECONDS_TO_START = 10.0

KindAt: TypeAlias = tuple[str, Place]


class Watcher(Protocol):
    """A person who watches one agent. With ``echo``, they see what it prints."""

    @property
    def echo(self) -> bool: ...

    def show(self, text: str) -> None:
        """Show what the agent's debugger writes."""

    def ask(self) -> str | None:
        """Return a line for the debugger, or None if nobody can type one."""


class Player:
    """``dice`` seeds the next process's chance."""

    studies = False
    """Whether it asks for a level's claims. It is known after `load`, as the others here are."""
    course: Course | None = None
    course_name = ""
    notes: tuple[str, ...] = ()

    def __init__(self, spec: AgentSpec, limits: Limits, watcher: Watcher | None = None) -> None:
        self._spec = spec
        self._limits = limits
        self._watcher = watcher
        self._echo = bool(watcher and watcher.echo)
        self._process: Process | None = None
        self._clock = Clock(limits.seconds)
        self.dice = 0

    def load(self) -> str:
        """Check that the agent can play, and return the pack that it was written for."""
        raise NotImplementedError

    def study(self, level: Level) -> None:
        """Give a level's claims to an agent that asks for them. Raises `Unable`."""

    def leave_world(self, *, from_file: bool) -> None:
        """Note that a world is done with. In some courses, that ends the agent's globals."""

    def begin(self, level: Level, *, new_world: bool, reseed: bool = False) -> None:
        """Start a game. With ``reseed``, a process that is already running takes ``dice`` too."""
        raise NotImplementedError

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        """Ask for a command, or for another after a refusal. Raises `Refused` if it is none."""
        raise NotImplementedError

    def end(self, frame: Frame, *, last_try: bool) -> None:
        """Show a game's last frame, if the process is still there."""
        raise NotImplementedError

    def beliefs(self, asked: Sequence[KindAt]) -> dict[KindAt, float | None] | None:
        """Return the chance that it gives each, or None where it gives none, off its game's clock.

        Kinds that it does not speak of are left out. Without a ``beliefs()``, there is no answer.
        """
        return None

    def refused(self, refusal: Refused) -> None:
        """Let a person who sees what the agent prints know that its command was refused."""
        if self._watcher and self._echo:
            self._watcher.show(f"refused: {refusal}\n")

    def lost_track(self) -> None:
        """Recover from a long row of refused commands."""

    def reset_clock(self) -> None:
        """Give the agent its full time again."""
        self._clock = Clock(self._limits.seconds)

    def close(self) -> None:
        """Let the process finish."""
        if process := self._process:
            self._process = None
            process.dismiss()

    def _start(
        self,
        command: Sequence[str],
        folder: str | None,
        settings: Mapping[str, str],
        overhead: int = 0,
    ) -> None:
        megabytes = self._limits.megabytes + overhead
        try:
            self._process = Process(
                command, folder, megabytes, settings, "shown" if self._echo else "kept"
            )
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
            self._clock.note_request()

    def _read(self) -> bytes:
        """Wait for a line, on the agent's clock."""
        process = self._process
        assert process, "a game must begin before an agent is asked"
        try:
            return process.read_line(self._clock)
        except (ProcessEnded, TimeIsUp, LineTooLong, TooMuchMemory) as trouble:
            place = "" if isinstance(trouble, ProcessEnded) else self._current_place(process)
            self._kill()
            raise self._failure(trouble, place, process) from None

    def _current_place(self, process: Process) -> str:
        """Return the file and line at which a process that is still running is."""
        return ""

    def _failure(self, trouble: Exception, place: str, process: Process) -> Failure:
        match trouble:
            case TimeIsUp():
                return Failure("timeout", placed(place, self._describe_timeout()))
            case TooMuchMemory():
                return self._out_of_memory(place)
            case LineTooLong():
                return Failure("crash", f"it wrote a line of over {LONGEST_COMMAND // 1024} KB.")
        return Failure("crash", self._describe_exit(str(trouble), process.error_output()))

    def _describe_timeout(self) -> str:
        return f"it was still thinking after {self._limits.seconds:g} s."

    def _out_of_memory(self, place: str) -> Failure:
        cause = f"it ran out of memory, at the limit of {self._limits.megabytes} MB."
        return Failure("crash", placed(place, cause), costly=True)

    def _describe_exit(self, ending: str, error_output: str) -> str:
        lines = [" ".join(line.split()) for line in error_output.splitlines() if line.strip(" ^~")]
        return f"{ending}: {' '.join(lines[-3:])[-300:]}" if lines else f"{ending}."
