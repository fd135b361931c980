"""Answer the referee's requests for one Python agent. `players.source` describes them."""

from __future__ import annotations

import _thread
import faulthandler
import gc
import io
import os
import random
import sys
import time

from wumpus.grading.agents.inside.blame import OwnFiles, Unusable, cause_of
from wumpus.grading.agents.inside.loading import AgentFile, CourseFiles, load_registered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

    from wumpus.grading.agents.inside.drivers import Driver

_SECONDS_BETWEEN_LOOKS = 0.1
_LONGEST_SHOWN = 4000
_ANSWERED = ("act", "end", "last", "afresh", "study", "beliefs")


def serve(kind: str, target: str, *course_words: str) -> None:
    """Load an agent, and play for it until the referee has no more to ask."""
    server = _Server(os.environ["WUMPUS_COMPANY"])
    random.seed(int(os.environ["WUMPUS_DICE"]))
    sys.argv = [target]
    gc.freeze()  # Spares the collector all that is loaded so far, also at the exit.
    server.run(kind, target, CourseFiles.from_words(course_words))


class _NoKeyboard(io.TextIOBase):
    def __init__(self, asked: Callable[[], NoReturn]) -> None:
        self._asked = asked

    def read(self, size: int | None = -1, /) -> str:
        self._asked()

    def readline(self, size: int | None = -1, /) -> Any:
        self._asked()


class _Server:
    _driver: Driver
    _file: AgentFile

    def __init__(self, company: str) -> None:
        self._echo = company == "echo"
        # The pipes move out of the agent's reach, so that nothing it prints is taken for an answer.
        self._input = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb", closefd=False)
        faulthandler.enable(os.dup(2), all_threads=False)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        if not self._echo:
            os.dup2(nowhere, 2)
        os.dup2(2, 1)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", line_buffering=self._echo)
        sys.stdin = _NoKeyboard(self._asked_for_input)
        if company != "alone":
            from wumpus.grading.agents.inside.debugger import relay_debugger

            relay_debugger(self._show, self._ask)
        self._files = OwnFiles(self._read_source)
        self._listening = _thread.allocate_lock()  # An agent may import in any of its threads.
        self._failure = ""
        self._put_off: list[bytes] = []
        self._spare_memory = bytes(4 << 20)
        _thread.start_new_thread(self._watch, (_thread.get_ident(),))

    def run(self, kind: str, target: str, courses: list[CourseFiles]) -> None:
        try:
            if kind == "registered":
                self._driver = load_registered(target, self._files)
            else:
                self._file = AgentFile(target, self._files, courses, among_others=kind == "loose")
                self._driver = self._file.load()
        except BaseException as error:
            self._note(error)
        if self._failure:
            self._say(self._failure)
            return
        self._say(f"ready {self._driver.name} {'studies' if self._driver.studies else ''}")
        for line in self._requests():
            word, _, rest = line.decode().rstrip("\n").partition(" ")
            answer = ""
            try:
                if not self._failure:
                    answer = self._answer(word, rest)
            except BaseException as error:
                self._note(error)
            if word in _ANSWERED:
                self._say(self._failure or answer)
                self._failure = ""

    def _requests(self) -> Iterator[bytes]:
        while True:
            with self._listening:
                line = self._put_off.pop(0) if self._put_off else self._input.readline()
            if not line:
                return
            yield line

    def _answer(self, word: str, rest: str) -> str:
        if word == "dice":
            random.seed(int(rest))
        elif word == "afresh":
            self._driver = self._file.load()
        else:
            return self._driver.answer(word, rest)
        return "done"

    def _note(self, error: BaseException) -> None:
        if self._failure:
            return
        if isinstance(error, MemoryError):
            self._spare_memory = b""
        else:
            for line in self._files.trace_of(error, whole=self._echo):
                self._say(f"trace {line}")
        word = "full" if isinstance(error, MemoryError) else "fail"
        self._failure = f"{word} {self._files.place_of(error)}\t{cause_of(error)}"

    def _asked_for_input(self) -> NoReturn:
        if self._failure:  # It caught the first refusal, and would ask for ever.
            self._say(self._failure.replace("fail", "quit", 1))
            os._exit(1)
        cause = "it asked for input, and nobody is there to type. Remove the call."
        self._failure = f"fail {self._files.place_in(sys._getframe())}\t{cause}"
        raise Unusable(cause)

    def _show(self, text: str) -> None:
        for start in range(0, len(text), _LONGEST_SHOWN):
            piece = text[start : start + _LONGEST_SHOWN]
            self._say(f"show {piece.encode(errors='replace').hex()}")

    def _ask(self) -> str:
        line = self._reply_to("ask", b"typed")
        if not line.startswith(b"typed "):
            self._asked_for_input()
        return line.removeprefix(b"typed ").decode(errors="replace")

    def _read_source(self, path: str) -> str:
        """Have the referee decode a file. Here the agent's modules may hide what that takes."""
        line = self._reply_to(f"read {os.fsencode(path).hex()}", b"source")
        word, _, rest = line.partition(b" ")
        text = bytes.fromhex(rest.decode()).decode()
        if word != b"source":
            raise ValueError(text)
        return text

    def _reply_to(self, question: str, start: bytes) -> bytes:
        """Ask the referee, and put off the requests that were sent meanwhile."""
        with self._listening:
            self._say(question)
            while (line := self._input.readline()) and not line.startswith(start):
                self._put_off.append(line)
            return line

    def _watch(self, thread: int) -> None:
        """Keep telling the referee where the agent is, in case it never comes back."""
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            try:
                if place := self._files.place_in(sys._current_frames().get(thread)):
                    self._say(f"at {place}")
            except (OSError, MemoryError):
                return

    def _say(self, line: str) -> None:
        self._answers.write(line.replace("\n", " ").encode(errors="replace") + b"\n")
        self._answers.flush()
