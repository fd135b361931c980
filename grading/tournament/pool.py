"""Where batches are played: what any pool of workers offers, and the pool of local cores.

`concurrent.futures.ProcessPoolExecutor` will not do: it cannot stop a call in progress,
its workers outlive a killed parent, and the death of one breaks them all.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from wumpus.core import WumpusError
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.child_processes import APART
from wumpus.grading.tournament import worker
from wumpus.grading.tournament.batch import PortableAgent
from wumpus.grading.tournament.worlds import PortableWorlds, WorldRange

T = TypeVar("T")

_ATTEMPTS = 3


class WorkerLost(WumpusError):
    """A call could not be finished, because worker after worker died in it."""


class Pool(Protocol):
    """Workers, here or elsewhere."""

    @property
    def room(self) -> int:
        """How many calls are worth having in hand at once."""

    def portable_agent(self, spec: AgentSpec) -> PortableAgent:
        """Return an agent in the form that the workers need."""

    def portable_worlds(self, share: WorldRange) -> PortableWorlds:
        """Return worlds in the form that the workers need."""

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        """Have a worker call a function. If it dies, another does."""

    def close(self) -> None:
        """Stop. A call in progress either finishes early, or never."""


def usable_cores() -> int:
    """Return how many cores this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class LocalPool:
    """Up to ``room`` worker processes, each started when it is needed and tended by a thread."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._threads = ThreadPoolExecutor(room)
        self._lock = threading.Lock()
        self._workers: dict[int, subprocess.Popen[bytes]] = {}
        self._closed = False

    def portable_agent(self, spec: AgentSpec) -> PortableAgent:
        return spec

    def portable_worlds(self, share: WorldRange) -> PortableWorlds:
        return share

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        return self._threads.submit(self._call, pickle.dumps((function, args)))

    def _call(self, request: bytes) -> Any:
        for _ in range(_ATTEMPTS):
            process = self._own_worker()
            assert process.stdin and process.stdout
            try:
                process.stdin.write(request)
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                with self._lock:
                    del self._workers[threading.get_ident()]
                _reap(process)
                continue
            if isinstance(answer, WumpusError):
                raise answer
            return answer
        raise WorkerLost(f"{_ATTEMPTS} workers in a row died while they were playing it.")

    def _own_worker(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise WorkerLost("the run was stopped.")
            if (thread := threading.get_ident()) not in self._workers:
                self._workers[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", worker.__name__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    **APART,
                )
            return self._workers[thread]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process in self._workers.values():
                _hang_up(process)
        self._threads.shutdown(cancel_futures=True)
        while self._workers:
            _reap(self._workers.popitem()[1])


def _hang_up(process: subprocess.Popen[bytes]) -> None:
    if process.stdin:
        with suppress(OSError):
            process.stdin.close()


def _reap(process: subprocess.Popen[bytes]) -> None:
    _hang_up(process)
    with suppress(subprocess.TimeoutExpired):
        process.wait(worker.SECONDS_TO_STOP + 1)
    process.kill()
    process.wait()
    if process.stdout:
        process.stdout.close()
