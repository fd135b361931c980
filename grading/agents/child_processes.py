"""Start processes so that none is left behind, even if this one is killed."""

import atexit
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from wumpus.grading.agents import orphan_cleanup

# In a group of its own a process does not get the terminal's Ctrl-C, and can be ended whole.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}


class Halted(Exception):
    """The run was stopped, so what became of an agent's process is not the agent's fault."""


class Children:
    """The agents' processes of one run."""

    def __init__(self) -> None:
        self.halted = False
        self._lock = threading.Lock()
        self._alive: set[subprocess.Popen[bytes]] = set()
        self._cleanup: subprocess.Popen[bytes] | None = None

    def start(self, command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
        """Start a process, which `end` must end."""
        with self._lock:
            if self.halted:
                raise Halted
            if self._cleanup is None:
                script = [sys.executable, "-I", "-S", orphan_cleanup.__file__]
                self._cleanup = subprocess.Popen(
                    script, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, **APART
                )
                atexit.register(self.halt)
            child = subprocess.Popen(command, bufsize=0, **options, **APART)
            self._alive.add(child)
            self._tell_cleanup(b"+%d\n" % child.pid)
            return child

    def end(self, child: subprocess.Popen[bytes]) -> None:
        """Kill a process and all that it started, and wait for it."""
        with self._lock:
            self._end(child)

    def halt(self) -> None:
        """End every process, and start no more."""
        with self._lock:
            self.halted = True
            for child in list(self._alive):
                self._end(child)
            if self._cleanup:
                self._cleanup.communicate()
                self._cleanup = None
                atexit.unregister(self.halt)

    def _end(self, child: subprocess.Popen[bytes]) -> None:
        if child in self._alive:
            orphan_cleanup.kill_tree(child.pid)
            child.kill()
            child.wait()
            self._alive.remove(child)
            self._tell_cleanup(b"-%d\n" % child.pid)

    def _tell_cleanup(self, line: bytes) -> None:
        if self._cleanup and self._cleanup.stdin:
            with suppress(OSError):
                self._cleanup.stdin.write(line)


own_children = Children()
children = ContextVar("children", default=own_children)
"""Who starts a process. A cluster's worker, which serves many runs, sets one for each."""
