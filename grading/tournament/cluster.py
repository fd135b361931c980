"""A `Pool` whose workers are those of a Dask cluster."""

import contextvars
import logging
import shutil
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from wumpus.core import WumpusError
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.child_processes import Children, children
from wumpus.grading.tournament.batch import PortableAgent
from wumpus.grading.tournament.bundles import build_folders, pack_agent, pack_worlds
from wumpus.grading.tournament.pool import WorkerLost
from wumpus.grading.tournament.worlds import PortableWorlds, WorldRange

T = TypeVar("T")

_SECONDS_TO_CONNECT = 10
_SECONDS_BETWEEN_COUNTS = 2
_SECONDS_TO_STOP = 3

_runs: dict[str, Children] = {}


def _call_on_worker(run: str, function: Callable[..., T], *args: Any) -> T:
    from distributed import get_worker

    def call() -> T:
        children.set(_runs.setdefault(run, Children()))
        build_folders.set(_build_folders_of(run, get_worker()))
        return function(*args)

    return contextvars.copy_context().run(call)


def _halt_on_worker(run: str, dask_worker: Any) -> None:
    _runs.setdefault(run, Children()).halt()
    shutil.rmtree(_build_folders_of(run, dask_worker), ignore_errors=True)


def _build_folders_of(run: str, worker: Any) -> Path:
    """Dask clears its worker's own folder, even after the worker was killed."""
    return Path(worker.local_directory, f"wumpus-{run}").resolve()


class ClusterPool:
    """Connects at once, or raises `WumpusError`. ``warn`` is told while there are no workers."""

    def __init__(self, address: str, warn: Callable[[str], object]) -> None:
        try:
            import distributed
        except ImportError:
            advice = 'Install it with: pip install ".[cluster]" in the checkout of wumpus-engine.'
            raise WumpusError(f"--cluster needs Dask. {advice}") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._warn = warn
        self._dask: Any = distributed
        self._threads = -1
        self._next_count = 0.0
        self._run = uuid.uuid4().hex
        self._in_hand: dict[Future[Any], object] = {}
        try:
            # A client that is given no proper address takes long to clear up, and complains.
            self._dask.comm.get_address_host_port(address)
            self._client = self._dask.Client(
                address, timeout=_SECONDS_TO_CONNECT, set_as_default=False
            )
        except Exception as error:
            advice = "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786."
            raise WumpusError(
                f"no Dask scheduler answers at {address} ({error}). {advice}"
            ) from None

    @property
    def room(self) -> int:
        if time.monotonic() >= self._next_count:
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise self._lost() from error
            if threads == 0 and self._threads != 0:
                self._warn(f"waiting for a worker. Start one with: dask worker {self._address}")
            self._threads = threads
            self._next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
        return 2 * self._threads + 1  # Some to spare, so that no worker waits for the network.

    def portable_agent(self, spec: AgentSpec) -> PortableAgent:
        return pack_agent(spec)

    def portable_worlds(self, share: WorldRange) -> PortableWorlds:
        return pack_worlds(share)

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        answer: Future[T] = Future()

        def hand_over(task: Any) -> None:
            try:
                answer.set_result(task.result())
            except BaseException as error:
                answer.set_exception(self._explained(error))
            del self._in_hand[answer]

        try:
            task = self._client.submit(_call_on_worker, self._run, function, *args, pure=False)
        except Exception as error:
            raise self._lost() from error
        self._in_hand[answer] = task  # Dask cancels a task that nobody holds.
        task.add_done_callback(hand_over)
        return answer

    def _explained(self, error: BaseException) -> WumpusError:
        if isinstance(error, WumpusError):
            return error
        if isinstance(error, self._dask.KilledWorker):
            return WorkerLost("worker after worker died while playing it.")
        if self._client.status != "running":
            return self._lost()
        advice = (
            "The scheduler and the workers need the same wumpus-engine and Dask as this machine."
        )
        return WumpusError(f"the cluster failed: {type(error).__name__}: {error}. {advice}")

    def _lost(self) -> WumpusError:
        return WumpusError(f"the scheduler at {self._address} has gone. Start it, and run again.")

    def close(self) -> None:
        # On a thread, since a cluster that has gone would keep the results waiting.
        leaving = threading.Thread(target=self._leave, daemon=True)
        leaving.start()
        leaving.join(2 * _SECONDS_TO_STOP)

    def _leave(self) -> None:
        with suppress(Exception):
            self._client.run(_halt_on_worker, self._run)
            wait(list(self._in_hand), _SECONDS_TO_STOP)
        with suppress(Exception):
            self._client.close()
