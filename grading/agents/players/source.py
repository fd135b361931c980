"""Play an agent that is source code or a registered name.

In any language it is run by a server of ours. That reads ``WUMPUS_DICE``, ``WUMPUS_COMPANY``
(``alone``, ``watched`` or ``echo``) and its course's ``WUMPUS_LIFETIME`` from its environment. It
says ``note TEXT`` for whatever a teacher should know, and then ``ready``. Python's adds the name of
its course or ``native``, and perhaps ``studies``. Each line is then a word, a space, and the rest:

- ``dice SEED``, ``world`` (the next game needs a new agent) and ``begin VERBS`` get no answer.
- ``act FRAME`` gets ``do COMMAND``. In place of a frame, a course's agent gets what it observes.
- ``end FRAME``, ``last FRAME``, ``afresh SEED`` (forget all globals) and ``study CLAIMS`` get
  ``done``, the last with any reason not to play.
- Python's also answers ``beliefs ENTRIES`` with ``done`` and what `inside.beliefs` makes of them.
- An answer may instead be ``fail``, ``full`` (of memory) or ``quit``, with a place, a tab and a
  cause. ``trace LINE``s may come before it, and ``at PLACE`` at any time.
- Python's sends ``read HEX`` with a path, which gets ``source HEX`` or ``source-error HEX``.
- A debugger sends ``show HEX``, and ``ask``, which gets ``typed LINE``.
"""

import os
from collections.abc import Sequence
from contextlib import suppress

import msgspec

from wumpus.core import Command, Course, Frame, InputError, Level, Refused
from wumpus.grading.agents.clock import Clock
from wumpus.grading.agents.courses import installed_courses
from wumpus.grading.agents.failures import Failure, Unable, placed, unreadable
from wumpus.grading.agents.inside.beliefs import NO_METHOD, NOT_STATED, OTHER_KIND, place_text
from wumpus.grading.agents.languages import LANGUAGES
from wumpus.grading.agents.languages.language import Launch
from wumpus.grading.agents.languages.python_source import read_source
from wumpus.grading.agents.players.player import DEFAULT_PACK, SECONDS_TO_START, KindAt, Player
from wumpus.grading.agents.process import (
    LineTooLong,
    Process,
    ProcessEnded,
    TimeIsUp,
    TooMuchMemory,
)
from wumpus.play.words.protocol import parse_command

_SECONDS_TO_TELL = 0.5
_MOST_BELIEFS_IN_A_LINE = 5000


class SourcePlayer(Player):
    """Speaks with our server for the agent's language."""

    _launch = Launch(())
    _told_place = ""
    _told_why = ""
    _starting = False
    _needs_fresh_globals = False
    _studied = b""
    _has_no_objection = False

    def load(self) -> str:
        if self._spec.kind == "missing":
            raise Failure("crash", self._spec.target)
        self._language = LANGUAGES[self._spec.language]
        if not self._launch.command:
            try:
                self._launch = self._language.launch(self._spec, self._limits.megabytes)
            except InputError as error:
                raise unreadable(error) from None
        launch = self._launch
        self.notes = launch.notes
        self._start(launch.command, launch.folder, self._environment(), launch.overhead)
        style, _, habit = self._await_start(b"ready").decode().partition(" ")
        self._needs_fresh_globals = False
        self._studied = b""
        return self._adopt(style or launch.course, studies=habit == "studies")

    def _environment(self) -> dict[str, str]:
        course = _course_named(self._launch.course)
        if self._echo:
            company = "echo"
        elif self._watcher:
            company = "watched"
        else:
            company = "alone"
        return {
            "WUMPUS_DICE": str(self.dice),
            "WUMPUS_COMPANY": company,
            "WUMPUS_LIFETIME": course.lifetime if course else "",
            "WUMPUS_PERCEPTS": self._spec.percepts,
        }

    def _adopt(self, style: str, *, studies: bool) -> str:
        """Take note of how the loaded agent is written, and return the pack that it is for."""
        self.course = _course_named(style)
        self.course_name = style if self.course else ""
        self.studies = studies
        return self.course.pack if self.course else DEFAULT_PACK

    @property
    def _is_running(self) -> bool:
        return self._process is not None

    def _await_start(self, expected: bytes) -> bytes:
        """Wait for what is not on the clock of any game."""
        self.reset_clock()
        self._clock = Clock(max(SECONDS_TO_START, self._limits.seconds))
        self._starting = True
        try:
            return self._answer(expected)
        except Failure:
            self._kill()
            raise
        finally:
            self._starting = False

    def study(self, level: Level) -> None:
        if self.course and not self._has_no_objection:
            if objection := self.course.objection(level):
                raise Unable(objection)
            self._has_no_objection = True
        if self.studies and (claims := level.claims.to_json()) != self._studied:
            self._send(b"study %s\n" % claims)
            if why := self._await_start(b"done"):
                raise Unable(why.decode(errors="replace"))
            self._studied = claims

    def leave_world(self, *, from_file: bool) -> None:
        lifetime = self.course.lifetime if self.course else "batch"
        self._needs_fresh_globals = lifetime == "world" or (from_file and lifetime == "world file")

    def begin(self, level: Level, *, new_world: bool, reseed: bool = False) -> None:
        if self._needs_fresh_globals and not self._launch.afresh:
            self.close()
        if not self._is_running:
            self.load()
        elif self._needs_fresh_globals:
            self._needs_fresh_globals = False
            self._send(b"afresh %d\n" % self.dice)
            self._await_start(b"done")
        self.study(level)
        self.reset_clock()
        if new_world and self.course and self.course.lifetime == "world":
            reseed = True  # As a new process would be.
        requests = b"dice %d\n" % self.dice if reseed else b""
        if new_world:
            requests += b"world\n"
        verbs = b"" if self.course else msgspec.json.encode(level.presentation.verbs)
        self._send(b"%sbegin %s\n" % (requests, verbs))

    def act(self, frame: Frame, refusal: Refused | None = None) -> Command:
        if self.course:
            self._send(b"act %s\n" % self.course.observe(frame).encode())
            verb, _, reason = self._answer(b"do").decode(errors="replace").partition(" ")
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
        told = self.course.conclude(frame) if self.course else frame.to_json().decode()
        if self._is_running and told is not None:
            self._send(b"%s %s\n" % (b"last" if last_try else b"end", told.encode()))
            self._answer(b"done")

    def beliefs(self, asked: Sequence[KindAt]) -> dict[KindAt, float | None] | None:
        if self._spec.language != "python":
            return None
        words = []
        for start in range(0, len(asked) or 1, _MOST_BELIEFS_IN_A_LINE):
            words += self._ask_for_beliefs(asked[start : start + _MOST_BELIEFS_IN_A_LINE])
        if NO_METHOD in words:
            return None
        return {
            entry: None if word == NOT_STATED else float(word)
            for entry, word in zip(asked, words, strict=True)
            if word != OTHER_KIND
        }

    def _ask_for_beliefs(self, asked: Sequence[KindAt]) -> list[str]:
        entries = "\t".join(f"{kind} {place_text(at)}" for kind, at in asked)
        games_clock = self._clock
        self._clock = self._beliefs_clock
        try:
            self._send(b"beliefs %s\n" % entries.encode())
            return self._answer(b"done").decode().split()
        finally:
            self._clock = games_clock

    def reset_clock(self) -> None:
        super().reset_clock()
        self._beliefs_clock = Clock(self._limits.seconds)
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
            elif word == b"note":
                self.notes = (*self.notes, text)
            elif word == b"trace":
                trace.append(text)
            elif word == b"read":
                self._send_source(os.fsdecode(bytes.fromhex(text)))
            elif word in (b"show", b"ask"):
                self._debug(word, text)
            elif word == b"full":
                self._kill()
                raise self._out_of_memory(self._place(place or self._told_place))
            elif word in (b"fail", b"quit"):
                if word == b"quit":
                    self._kill()
                raise Failure("crash", placed(self._place(place), cause), trace="\n".join(trace))

    def _send_source(self, path: str) -> None:
        try:
            word, text = "source", read_source(path)
        except (OSError, ValueError) as error:
            word = "source-error"
            text = str(error)
        self._send(f"{word} {text.encode(errors='replace').hex()}\n".encode())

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
        return self._language.place(told, self._spec)

    def _current_place(self, process: Process) -> str:
        if self._launch.answers_sigterm:
            process.terminate()
            clock = Clock(_SECONDS_TO_TELL)
            line = ""
            with suppress(ProcessEnded, TimeIsUp, LineTooLong, TooMuchMemory):
                while not line.startswith("at "):
                    line = process.read_line(clock).decode(errors="replace")
                self._told_place, _, self._told_why = line.removeprefix("at ").partition("\t")
        return self._place(self._told_place)

    def _describe_timeout(self) -> str:
        if self._told_why == "input":
            return "it asked for input, and nobody is there to type. Remove the call."
        if self._starting:
            allowed = max(SECONDS_TO_START, self._limits.seconds)
            return f"it was still being imported after {allowed:g} s."
        return super()._describe_timeout()

    def _describe_exit(self, ending: str, error_output: str) -> str:
        place = self._language.last_place(error_output, self._spec)
        if self._starting and not error_output and "signal" in ending:
            limit = f"the limit of {self._limits.megabytes} MB"
            return f"{ending} as it started. Do its globals take more than {limit}?"
        return f"{place}: {ending}." if place else super()._describe_exit(ending, error_output)


def _course_named(name: str) -> Course | None:
    return None if name in ("", "native") else installed_courses()[name]
