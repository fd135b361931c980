"""Answer the referee's requests for one agent. Each line is a word, a space, and the rest.

The referee sends ``world``, ``dice SEED`` and ``begin VERBS``, which get no answer;
``act FRAME``, which gets ``do COMMAND``; and ``end FRAME`` or ``last FRAME``, which get
``done``. Loading ends with ``ready STYLE``. Any answer may instead be ``fail``, ``full`` (of
memory) or ``quit``, with a place, a tab and a cause. ``at PLACE`` may come at any time.
"""

from __future__ import annotations

import _thread
import faulthandler
import io
import os
import random
import sys
import time

from wumpus.frontends.hosts.arena.inside.blame import OwnFiles, Unusable, cause_of
from wumpus.frontends.hosts.arena.inside.loading import load_file, load_registered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from wumpus.frontends.hosts.arena.inside.courses import Style

_SECONDS_BETWEEN_LOOKS = 0.1


def serve(kind: str, target: str, dice: str, prints: str) -> None:
    """Load an agent, and play for it until the referee has no more to ask."""
    server = _Server(echo=prints == "echo")
    random.seed(int(dice))
    sys.argv = [target]
    server.run(kind, target)


class _NoKeyboard(io.TextIOBase):
    def __init__(self, asked: Callable[[], NoReturn]) -> None:
        self._asked = asked

    def read(self, size: int | None = -1, /) -> str:
        self._asked()

    def readline(self, size: int | None = -1, /) -> Any:
        self._asked()


class _Server:
    def __init__(self, *, echo: bool) -> None:
        # The pipes move out of the agent's reach, so that nothing it prints is taken for an answer.
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "wb", closefd=False)
        faulthandler.enable(os.dup(2), all_threads=False)
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        if not echo:
            os.dup2(nowhere, 2)
        os.dup2(2, 1)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", line_buffering=echo)
        sys.stdin = _NoKeyboard(self._asked_for_input)
        self._files = OwnFiles()
        self._failure = ""
        self._spare_memory = bytes(4 << 20)
        _thread.start_new_thread(self._watch, (_thread.get_ident(),))

    def run(self, kind: str, target: str) -> None:
        try:
            if kind == "registered":
                style = load_registered(target, self._files)
            else:
                style = load_file(target, self._files, among_others=kind == "loose")
        except BaseException as error:
            self._note(error)
        if self._failure:
            self._say(self._failure)
            return
        self._say(f"ready {style.name}")
        for line in self._requests:
            word, _, rest = line.decode().rstrip("\n").partition(" ")
            answer = ""
            try:
                if not self._failure:
                    answer = self._answer(style, word, rest)
            except BaseException as error:
                self._note(error)
            if word in ("act", "end", "last"):
                self._say(self._failure or answer)
                self._failure = ""

    def _answer(self, style: Style, word: str, rest: str) -> str:
        if word == "act":
            return f"do {style.act(rest)}"
        if word == "dice":
            random.seed(int(rest))
        elif word == "world":
            style.forget()
        elif word == "begin":
            style.begin(rest)
        elif style.agent is not None:
            style.end(rest)
            if word == "last":
                style.leave()
        return "done"

    def _note(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            self._spare_memory = b""
        word = "full" if isinstance(error, MemoryError) else "fail"
        self._failure = self._failure or f"{word} {self._files.place_of(error)}\t{cause_of(error)}"

    def _asked_for_input(self) -> NoReturn:
        if self._failure:  # It caught the first refusal, and would ask for ever.
            self._say(self._failure.replace("fail", "quit", 1))
            os._exit(1)
        cause = "it asked for input, and nobody is there to type. Remove the call."
        self._failure = f"fail {self._files.place_in(sys._getframe())}\t{cause}"
        raise Unusable(cause)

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
