"""A local worker: it calls the functions that arrive pickled on its input, one at a time.

The end of its input means that the run is over, or that its parent has died.
"""

import gc
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from wumpus.core import WumpusError
from wumpus.core.support.archives import stop_if_full
from wumpus.grading.agents.child_processes import Halted, own_children

SECONDS_TO_STOP = 3.0
# A batch keeps its 100 worlds, and the usual threshold has the collector search them over and over.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000

_calls: queue.SimpleQueue[tuple[Callable[..., object], tuple[Any, ...]] | None] = (
    queue.SimpleQueue()
)


def _listen(requests: IO[bytes]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            _calls.put(pickle.load(requests))
    own_children.halt()
    _calls.put(None)
    time.sleep(SECONDS_TO_STOP)
    os._exit(1)


def _answer(function: Callable[..., object], args: tuple[Any, ...]) -> object:
    try:
        return function(*args)
    except OSError as error:
        stop_if_full(error)  # A worker that died of it would cost an agent its games.
        raise


def _work() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # The pipes move out of the way of a plugin's rule that prints.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while call := _calls.get():
        function, args = call
        try:
            answer = _answer(function, args)
        except WumpusError as error:
            answer = error
        except Halted:
            break
        with suppress(OSError):
            pickle.dump(answer, answers)
            answers.flush()
    own_children.halt()


if __name__ == "__main__":
    try:
        _work()
    except BaseException as error:
        print(f"warning: a worker failed: {type(error).__name__}: {error}", file=sys.stderr)
    os._exit(0)  # An orderly exit would wait for the thread that is reading.
