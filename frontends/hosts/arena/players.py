"""The referee's end of the line to an agent: source code, a registered name, or a program.

Whatever goes wrong there comes out here as a `Failure`. The next game gets a new process
if the old one is of no more use.

A program speaks the ``jsonl`` protocol. Source in any language is run by a server of ours, which
reads ``WUMPUS_DICE`` and ``WUMPUS_COMPANY`` (``alone``, ``watched`` or ``echo``) from its
environment, and says ``ready STYLE``. Each line is then a word, a space, and the rest:

- ``dice SEED``, ``world`` (the next game needs a new agent) and ``begin VERBS`` get no answer.
- ``act FRAME`` gets ``do COMMAND``. A course's frame is five digits.
- ``end FRAME``, ``last FRAME``, ``afresh`` (forget all globals) and ``study CLAIMS`` get ``done``,
  the last with any reason not to play.
- An answer may instead be ``fail``, ``full`` (of memory) or ``quit``, with a place, a tab and a
  cause. ``trace LINE``s may come before it, and ``at PLACE`` at any time.
- A debugger sends ``show HEX``, and ``ask``, which gets ``typed LINE``.
"""

import functools
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import msgspec

from wumpus.core import LONGEST_COMMAND, Command, Frame, Level, Refused
from wumpus.frontends.hosts.arena.entrants import Entrant
from wumpus.frontends.hosts.arena.failures import Failure, Limits, Unable, placed
from wumpus.frontends.hosts.arena.inside.courses import PERCEPTS
from wumpus.frontends.hosts.arena.languages import LANGUAGES
from wumpus.frontends.hosts.arena.languages.language import Launch
from wumpus.frontends.hosts.arena.process import Bloated, Ended, Flooded, Late, Process
from wumpus.frontends.jsonl import parse_command

COURSE_PACKS = {"uci": "textbook-uci", "holder": "textbook-holder"}
DEFAULT_PACK = "textbook"
SECONDS_TO_START = 10.0
_SECONDS_TO_TELL = 0.5


class Watcher(Protocol):
    """A person who watches one agent. With ``echo``, they see what it prints."""

    @property
    def echo(self) -> bool: ...

    def show(self, text: str) -> None:
        """Show what the agent's debugger writes."""

    def ask(self) -> str | None:
        """Return a line for the debugger, or None if nobody can type one."""


class Player:
    """What both kinds share: a process and a clock. ``dice`` seeds the next process's chance."""

    studies = False
    """Whether `study` can refuse a level. It is known after `load`, as ``notes`` are."""
    notes: tuple[str, ...] = ()

    def __init__(self, entrant: Entrant, limits: Limits, watcher: Watcher | None = None) -> None:
        self._entrant, self._limits, self._watcher = entrant, limits, watcher
        self._echo = bool(watcher and watcher.echo)
        self._process: Process | None = None
        self._seconds_left = 0.0
        self.dice = 0

    def load(self) -> str:
        """Check that the agent can play, and return the pack that it was written for."""
        raise NotImplementedError

    def study(self, level: Level) -> None:
        """Give a level's claims to an agent that asks for them. Raises `Unable`."""

    def leave_world_file(self) -> None:
        """Note that a world file is done with. Under Holder, each is a run of its own."""

    def begin(self, level: Level, *, new_world: bool, reseed: bool = False) -> None:
        """Start a game. With ``reseed``, a process that is already running takes ``dice`` too."""
        raise NotImplementedError

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        """Ask for a command, or for another after a refusal. Raises `Refused` if it is none."""
        raise NotImplementedError

    def end(self, frame: Frame, *, last_try: bool) -> None:
        """Show a game's last frame, if the process is still there."""
        raise NotImplementedError

    def refused(self, refusal: Refused) -> None:
        """Let a person who sees what the agent prints know that its command was refused."""
        if self._watcher and self._echo:
            self._watcher.show(f"refused: {refusal}\n")

    def lost_track(self) -> None:
        """Recover from a long row of refused commands."""

    def wind_clock(self) -> None:
        """Give the agent its full time again."""
        self._seconds_left = self._limits.seconds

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

    def _read(self) -> bytes:
        """Wait for a line, on the agent's clock."""
        process, began = self._process, time.monotonic()
        assert process, "a game must begin before an agent is asked"
        try:
            return process.read_line(began + self._seconds_left)
        except (Ended, Late, Flooded, Bloated) as trouble:
            place = "" if isinstance(trouble, Ended) else self._whereabouts(process)
            self._kill()
            raise self._failure(trouble, place, process) from None
        finally:
            self._seconds_left -= time.monotonic() - began

    def _whereabouts(self, process: Process) -> str:
        """Return the file and line at which a process that is still running is."""
        return ""

    def _failure(self, trouble: Exception, place: str, process: Process) -> Failure:
        match trouble:
            case Late():
                return Failure("timeout", placed(place, self._lateness()))
            case Bloated():
                return self._out_of_memory(place)
            case Flooded():
                return Failure("crash", f"it wrote a line of over {LONGEST_COMMAND // 1024} KB.")
        return Failure("crash", self._obituary(str(trouble), process.last_words()))

    def _lateness(self) -> str:
        return f"it was still thinking after {self._limits.seconds:g} s."

    def _out_of_memory(self, place: str) -> Failure:
        cause = f"it ran out of memory, at the limit of {self._limits.megabytes} MB."
        return Failure("crash", placed(place, cause), costly=True)

    def _obituary(self, ending: str, last_words: str) -> str:
        lines = [" ".join(line.split()) for line in last_words.splitlines() if line.strip(" ^~")]
        return f"{ending}: {' '.join(lines[-3:])[-300:]}" if lines else f"{ending}."


class SourcePlayer(Player):
    """Speaks with our server for the agent's language."""

    _launch = Launch(())
    _style = ""
    _told_place = ""
    _told_why = ""
    _starting = False
    _stale = False
    _studied = b""

    def load(self) -> str:
        if self._entrant.kind == "missing":
            raise Failure("crash", self._entrant.target)
        self._language = LANGUAGES[self._entrant.language]
        self._launch = launch = self._language.launch(self._entrant, self._limits.megabytes)
        company = "echo" if self._echo else "watched" if self._watcher else "alone"
        settings = {"WUMPUS_DICE": str(self.dice), "WUMPUS_COMPANY": company}
        self._start(launch.command, launch.folder, settings, launch.overhead)
        self._style, _, habit = self._await_start(b"ready").decode().partition(" ")
        self.studies, self.notes = habit == "studies", launch.notes
        self._stale, self._studied = False, b""
        return COURSE_PACKS.get(self._style, DEFAULT_PACK)

    def _await_start(self, expected: bytes) -> bytes:
        """Wait for what is not on the clock of any game."""
        self.wind_clock()
        self._seconds_left, self._starting = max(SECONDS_TO_START, self._limits.seconds), True
        try:
            return self._answer(expected)
        except Failure:
            self._kill()
            raise
        finally:
            self._starting = False

    def study(self, level: Level) -> None:
        if self.studies and (claims := level.claims.to_json()) != self._studied:
            self._send(b"study %s\n" % claims)
            if why := self._await_start(b"done"):
                raise Unable(why.decode(errors="replace"))
            self._studied = claims

    def leave_world_file(self) -> None:
        self._stale = self._style == "holder"

    def begin(self, level: Level, *, new_world: bool, reseed: bool = False) -> None:
        if self._stale and not self._launch.afresh:
            self.close()
        if self._process is None:
            self.load()
        elif self._stale:
            self._stale = False
            self._send(b"afresh\n")
            self._await_start(b"done")
        self.study(level)
        self.wind_clock()
        requests = [b"dice %d\n" % self.dice] * reseed + [b"world\n"] * new_world
        is_ours = self._style not in COURSE_PACKS
        verbs = msgspec.json.encode(level.presentation.verbs) if is_ours else b""
        self._send(b"".join(requests) + b"begin %s\n" % verbs)

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        if self._style in COURSE_PACKS:
            self._send(_five_bits(frame.percepts))
            verb, _, reason = self._answer(b"do").decode().partition(" ")
            if reason and verb not in frame.verbs:
                raise Refused(reason, "malformed")
            return Command(verb, (), reason)
        if refusal:
            extra = {**(frame.extra or {}), "error": str(refusal)}
            frame = msgspec.structs.replace(frame, extra=extra)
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

    def wind_clock(self) -> None:
        super().wind_clock()
        self._told_place = self._told_why = ""

    def _answer(self, expected: bytes) -> bytes:
        trace = []
        while True:
            word, _, rest = self._read().partition(b" ")
            if word == expected:
                return rest
            text = rest.decode(errors="replace")
            place, _, cause = text.partition("\t")
            if word == b"at":
                self._told_place = place
            elif word == b"trace":
                trace.append(text)
            elif word in (b"show", b"ask"):
                self._debug(word, text)
            elif word == b"full":
                self._kill()
                raise self._out_of_memory(self._place(place or self._told_place))
            elif word in (b"fail", b"quit"):
                if word == b"quit":
                    self._kill()
                raise Failure("crash", placed(self._place(place), cause), trace="\n".join(trace))

    def _debug(self, word: bytes, text: str) -> None:
        """Serve the debugger. The clock, which runs only in `_read`, stands meanwhile."""
        if self._watcher and word == b"show":
            self._watcher.show(bytes.fromhex(text).decode(errors="replace"))
        elif self._watcher:
            line = self._watcher.ask()
            self._send(
                b"typed\n" if line is None else b"typed %s\n" % line.encode(errors="replace")
            )

    def _place(self, told: str) -> str:
        return self._language.place(told, self._entrant)

    def _whereabouts(self, process: Process) -> str:
        if self._launch.answers_sigterm:
            process.terminate()
            with suppress(Ended, Late, Flooded, Bloated):
                line = process.read_line(time.monotonic() + _SECONDS_TO_TELL).decode()
                if line.startswith("at "):
                    self._told_place, _, self._told_why = line.removeprefix("at ").partition("\t")
        return self._place(self._told_place)

    def _lateness(self) -> str:
        if self._told_why == "input":
            return "it asked for input, and nobody is there to type. Remove the call."
        if self._starting:
            allowed = max(SECONDS_TO_START, self._limits.seconds)
            return f"it was still being imported after {allowed:g} s."
        return super()._lateness()

    def _obituary(self, ending: str, last_words: str) -> str:
        place = self._language.last_place(last_words, self._entrant)
        return f"{place}: {ending}." if place else super()._obituary(ending, last_words)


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

    def begin(self, level: Level, *, new_world: bool, reseed: bool = False) -> None:
        if self._process is None:
            self._start([self._program(), *self._entrant.command[1:]], self._entrant.target, {})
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


def player_for(entrant: Entrant, limits: Limits, watcher: Watcher | None = None) -> Player:
    """Return the right kind of player."""
    kind = ProgramPlayer if entrant.kind == "program" else SourcePlayer
    return kind(entrant, limits, watcher)


@functools.lru_cache(256)
def _five_bits(percepts: tuple[str, ...]) -> bytes:
    return b"act %s\n" % b"".join(b"%d" % (name in percepts) for name in PERCEPTS)
