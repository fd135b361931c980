"""An agent's process: lines in and out, within limits of time, length and memory."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any, Literal

from wumpus.core import LONGEST_COMMAND
from wumpus.grading.agents.child_processes import Halted, children
from wumpus.grading.agents.clock import Clock
from wumpus.grading.agents.pipes import open_pipes

_SECONDS_BETWEEN_CHECKS = 0.25
_SECONDS_TO_LEAVE = 1.0
_ERROR_BYTES_KEPT = 4000
# Numerical libraries would otherwise take every core, and memory for each.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class ProcessEnded(Exception):
    """The process has gone. The message says how."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TimeIsUp(Exception):
    """The process did not answer in time."""


class LineTooLong(Exception):
    """The process wrote a line that is too long."""


class TooMuchMemory(Exception):
    """The process holds too much memory."""


class Process:
    """Starts at once, with ``settings`` added to its environment, or raises `OSError`.

    Its ``errors`` are kept for `error_output`, shown to the user, or read as its output is.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: str | None,
        megabytes: int,
        settings: Mapping[str, str],
        errors: Literal["kept", "shown", "output"],
    ) -> None:
        pipe = subprocess.PIPE
        limited = limit_memory(command, megabytes)
        self._children = children.get()
        self._child = child = self._children.start(
            limited or command,
            stdin=pipe,
            stdout=pipe,
            stderr={"kept": pipe, "shown": None, "output": subprocess.STDOUT}[errors],
            cwd=folder,
            env=_ONE_THREAD | dict(os.environ) | {"PYTHONHASHSEED": "0", **settings},
        )
        assert child.stdin and child.stdout
        self._pipes = open_pipes(child.stdin, child.stdout)
        self.send = self._pipes.send
        self._unread = b""
        self._most_bytes = megabytes << 20
        self._next_memory_check = float("inf") if limited else 0.0
        self._error_output = b""
        self._listener = threading.Thread(target=self._listen, args=(child.stderr,), daemon=True)
        self._listener.start()

    def _listen(self, errors: IO[bytes] | None) -> None:
        if errors:
            with suppress(OSError), errors:
                while data := errors.read(1 << 16):
                    self._error_output = (self._error_output + data)[-_ERROR_BYTES_KEPT:]

    def error_output(self) -> str:
        """Return the end of what a process that has gone wrote to standard error."""
        self._listener.join(_SECONDS_TO_LEAVE)
        return self._error_output.decode(errors="replace")

    def read_line(self, clock: Clock) -> bytes:
        """Return the next line, while a clock runs. Raises any of the four errors above."""
        while True:
            line, complete, rest = self._unread.partition(b"\n")
            if len(line) > LONGEST_COMMAND:
                raise LineTooLong
            if complete:
                self._unread = rest
                return line
            now = time.monotonic()
            if now >= self._next_memory_check:
                self._next_memory_check = now + _SECONDS_BETWEEN_CHECKS
                if _resident_bytes(self._child.pid) > self._most_bytes:
                    raise TooMuchMemory
            if clock.until_next_look <= 0 and clock.is_up(_processor_seconds(self._child.pid)):
                raise TimeIsUp
            data = self._pipes.receive(min(clock.until_next_look, _SECONDS_BETWEEN_CHECKS))
            clock.note_wait(time.monotonic() - now)
            if data == b"":
                raise self._ending()
            self._unread += data or b""

    def _ending(self) -> Exception:
        if self._children.halted:
            return Halted()
        try:
            status = self._child.wait(_SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            return ProcessEnded("it closed its output")
        if status < 0:
            return ProcessEnded(
                f"it was ended by a signal ({signal.strsignal(-status) or -status})"
            )
        return ProcessEnded(f"it exited with status {status}", status)

    def terminate(self) -> None:
        """Send SIGTERM to the process and all that it started, where there are signals."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGTERM)

    def dismiss(self) -> None:
        """End the process's input, give it a moment to finish by itself, and `kill` it."""
        try:
            self._pipes.hang_up()
            deadline = time.monotonic() + _SECONDS_TO_LEAVE
            while (left := deadline - time.monotonic()) > 0 and self._pipes.receive(left) != b"":
                pass
        finally:
            self.kill()

    def kill(self) -> None:
        """End the process, and all that it started."""
        self._children.end(self._child)
        self._pipes.close()


def limit_memory(command: Sequence[str], megabytes: int) -> list[str] | None:
    """Return a command that the system refuses more memory than this, where it can."""
    if sys.platform != "linux":
        return None
    # A limit that is set from outside comes too late for static arrays, and for a compiler's
    # children. Setting it fails only if there is a lower one already. A crash leaves no core.
    script = f'ulimit -d {megabytes << 10} 2>/dev/null; ulimit -c 0; exec "$@"'
    return ["/bin/sh", "-c", script, "sh", *command]


def _resident_bytes(pid: int) -> int:
    return int(_summed_over_tree(pid, lambda process: process.memory_info().rss))


def _processor_seconds(pid: int) -> float:
    # The first four are its own time and its dead children's, in user and in system mode.
    return _summed_over_tree(pid, lambda process: sum(process.cpu_times()[:4]))


def _summed_over_tree(pid: int, measure: Callable[[Any], float]) -> float:
    """Add up a measure of a process and of all that it started."""
    import psutil  # type: ignore[import-untyped, unused-ignore]

    total = 0.0
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                total += measure(process)
    return total
