"""Play an agent that is source code or a registered name.

In any language it is run by a server of ours. That reads ``WUMPUS_DICE`` and ``WUMPUS_COMPANY``
(``alone``, ``watched`` or ``echo``) from its environment, and says ``ready STYLE``, perhaps with
``studies``. Each line is then a word, a space, and the rest:

- ``dice SEED``, ``world`` (the next game needs a new agent) and ``begin VERBS`` get no answer.
- ``act FRAME`` gets ``do COMMAND``. A course's frame is five digits.
- ``end FRAME``, ``last FRAME``, ``afresh`` (forget all globals) and ``study CLAIMS`` get ``done``,
  the last with any reason not to play.
- An answer may instead be ``fail``, ``full`` (of memory) or ``quit``, with a place, a tab and a
  cause. ``trace LINE``s may come before it, and ``at PLACE`` at any time.
- A debugger sends ``show HEX``, and ``ask``, which gets ``typed LINE``.
"""

import functools
import time
from contextlib import suppress

import msgspec

from wumpus.core import Command, Frame, Level, Refused
from wumpus.grading.agents.failures import Failure, Unable, placed
from wumpus.grading.agents.inside.courses import PERCEPTS
from wumpus.grading.agents.languages import LANGUAGES
from wumpus.grading.agents.languages.language import Launch
from wumpus.grading.agents.players.player import DEFAULT_PACK, SECONDS_TO_START, Player
from wumpus.grading.agents.process import Bloated, Ended, Flooded, Late, Process
from wumpus.play.words.protocol import parse_command

COURSE_PACKS = {"uci": "textbook-uci", "holder": "textbook-holder"}
_SECONDS_TO_TELL = 0.5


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

    @property
    def _is_running(self) -> bool:
        return self._process is not None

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
        if not self._is_running:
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
        if self._is_running and self._style != "uci":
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
        if self._starting and not last_words and "signal" in ending:
            limit = f"the limit of {self._limits.megabytes} MB"
            return f"{ending} as it started. Do its globals take more than {limit}?"
        return f"{place}: {ending}." if place else super()._obituary(ending, last_words)


@functools.lru_cache(256)
def _five_bits(percepts: tuple[str, ...]) -> bytes:
    return b"act %s\n" % b"".join(b"%d" % (name in percepts) for name in PERCEPTS)
