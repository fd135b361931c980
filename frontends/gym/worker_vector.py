"""Share a vector's games out among processes, so that every core plays some."""

import functools
import itertools
import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from wumpus.frontends.gym.per_game import Seeds, seed_list, value_list

Vector: TypeAlias = VectorEnv[Any, Any, Any]
_SECONDS_TO_LEAVE = 5


def worker_count(workers: object, games: int) -> int:
    """Return how many processes are to play, this one included."""
    if workers == "all":
        usable = getattr(os, "sched_getaffinity", None)
        workers = len(usable(0)) if usable else os.cpu_count() or 1
    if isinstance(workers, bool) or not isinstance(workers, int) or workers < 1:
        raise ValueError(f"workers is {workers!r}. Use 1 or more, or 'all' for every core.")
    return min(workers, games)


class WorkerVectorEnv(VectorEnv[Any, Any, Any]):
    """Answers just as one vector of all the games would.

    Each process plays a run of games and answers in one message. With a process for each
    game, as in `AsyncVectorEnv`, a message costs more than the step that it asks for.
    ``make`` takes a number of games, and must be picklable.
    """

    path = "workers"

    def __init__(self, make: Callable[[int], Vector], games: int, workers: int, why: str) -> None:
        self.num_envs = games
        self.why = why
        edges = [games * n // workers for n in range(workers + 1)]
        self._shares = [slice(*pair) for pair in itertools.pairwise(edges)]
        self._sizes = [share.stop - share.start for share in self._shares]
        self._seen: list[Any] = []
        self._own = own = make(self._sizes[0])
        self.metadata = own.metadata
        self.render_mode = own.render_mode
        self.single_action_space = own.single_action_space
        self.single_observation_space = own.single_observation_space
        self.action_space = batch_space(own.single_action_space, games)
        self.observation_space = batch_space(own.single_observation_space, games)
        self._start_workers([functools.partial(make, size) for size in self._sizes[1:]])

    def _start_workers(self, makers: Sequence[Callable[[], Vector]]) -> None:
        self._pipes: list[Connection] = []
        self._processes: list[multiprocessing.Process] = []
        for make in makers:
            ours, theirs = multiprocessing.Pipe()
            self._pipes.append(ours)
            arguments = (theirs, self._pipes, make)
            process = multiprocessing.Process(target=_serve, args=arguments, daemon=True)
            process.start()
            theirs.close()
            self._processes.append(process)

    def __getstate__(self) -> dict[str, Any]:
        """Fetch the workers' games, since a copy needs processes and pipes of its own."""
        state = {k: v for k, v in vars(self).items() if k not in ("_pipes", "_processes")}
        _, *others = self._ask(_itself, [()] * len(self._shares))
        return state | {"others": others}

    def __setstate__(self, state: dict[str, Any]) -> None:
        others = state.pop("others")
        vars(self).update(state)
        self._start_workers([functools.partial(_itself, games) for games in others])

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> Any:
        seeds = seed_list(seed, self.num_envs)
        options = dict(options or {})
        mask = options.pop("reset_mask", None)
        requests = [
            (seeds[share], options, None if mask is None else mask[share]) for share in self._shares
        ]
        answers = self._ask(_reset, requests)
        return self._joined([new or (self._seen[n], {}) for n, new in enumerate(answers)])

    def step(self, actions: Any) -> Any:
        if len(actions) != self.num_envs:
            raise ValueError(f"give {self.num_envs} actions, not {len(actions)}.")
        return self._joined(self._ask(_step, [(actions[share],) for share in self._shares]))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Call a method of every game's environment, or get an attribute of each."""
        answers = self._ask(_call, [(name, args, kwargs)] * len(self._shares))
        return tuple(itertools.chain.from_iterable(answers))

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of every game's environment: to one value, or to one for each."""
        values = value_list(values, self.num_envs)
        self._ask(_set_attr, [(name, values[share]) for share in self._shares])

    @property
    def np_random_seed(self) -> Any:
        return self.call("np_random_seed")

    @property  # type: ignore[misc]
    def np_random(self) -> Any:
        return self.call("np_random")

    def action_masks(self) -> NDArray[np.bool_]:
        return np.concatenate(self._ask(_action_masks, [()] * len(self._shares)))

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def close_extras(self, **kwargs: Any) -> None:
        for pipe in self._pipes:
            pipe.close()
        for process in self._processes:
            process.join(_SECONDS_TO_LEAVE)
            process.kill()

    def _ask(self, job: Callable[..., Any], requests: Sequence[tuple[Any, ...]]) -> list[Any]:
        if self.closed:
            raise gymnasium.error.ClosedEnvironmentError("these environments have been closed")
        try:
            for pipe, request in zip(self._pipes, requests[1:], strict=True):
                pipe.send((job, request))
            answers = [_attempt(job, self._own, requests[0]), *(p.recv() for p in self._pipes)]
        except (EOFError, ConnectionError) as error:
            self.close()
            advice = 'On Windows and macOS, call make_vec under `if __name__ == "__main__":`.'
            raise RuntimeError(f"a worker process has ended. {advice}") from error
        except BaseException:
            self.close()  # An answer may be left in a pipe, and would pass for the next.
            raise
        for answer in answers:
            if isinstance(answer, Exception):
                raise answer
        return answers

    def _joined(self, answers: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
        self._seen = [answer[0] for answer in answers]
        return tuple(_concatenated(parts, self._sizes) for parts in zip(*answers, strict=True))


def _concatenated(parts: Sequence[Any], sizes: Sequence[int]) -> Any:
    """Join the shares of a batch. A share whose ``info`` lacks a key gives None for it."""
    some = next(part for part in parts if part is not None)
    if isinstance(some, dict):
        keys = dict.fromkeys(key for part in parts for key in part or ())
        return {k: _concatenated([(part or {}).get(k) for part in parts], sizes) for k in keys}
    if isinstance(some, tuple):
        return tuple(itertools.chain.from_iterable(parts))
    blank = None if some.dtype == object else 0
    return np.concatenate([
        np.full((size, *some.shape[1:]), blank, some.dtype) if part is None else part
        for part, size in zip(parts, sizes, strict=True)
    ])  # fmt: skip


def _serve(pipe: Connection, parents: Sequence[Connection], make: Callable[[], Vector]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    for end in parents:
        end.close()  # A forked copy would hide that the parent has gone.
    games = make()
    try:
        while True:
            job, request = pipe.recv()
            pipe.send(_attempt(job, games, request))
    except (EOFError, ConnectionError):
        games.close()


def _attempt(job: Callable[..., Any], games: Vector, request: tuple[Any, ...]) -> Any:
    try:
        return job(games, *request)
    except Exception as error:
        return error


def _reset(games: Any, seeds: list[int | None], options: dict[str, Any], mask: Any) -> Any:
    if mask is None:
        return games.reset(seed=seeds, options=options)
    if not mask.any():
        return None
    return games.reset(seed=seeds, options=options | {"reset_mask": mask})


def _itself(games: Vector) -> Vector:
    return games


def _step(games: Vector, actions: Any) -> Any:
    return games.step(actions)


def _action_masks(games: Any) -> Any:
    return games.action_masks()


def _set_attr(games: Any, name: str, values: list[Any]) -> None:
    games.set_attr(name, values)


def _call(games: Any, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return games.call(name, *args, **kwargs)
