"""Hand out the batches of every agent, and gather what comes back."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar

import attrs

from wumpus.core import WumpusError
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.courses import installed_courses
from wumpus.grading.agents.failures import Limits
from wumpus.grading.tournament.batch import (
    Batch,
    BatchResult,
    Forfeiture,
    LoadResult,
    PortableAgent,
    cannot_play,
    play_batch,
    try_loading,
)
from wumpus.grading.tournament.pool import Pool, WorkerLost
from wumpus.grading.tournament.results import Result
from wumpus.grading.tournament.worlds import PortableWorlds, Remarks, Worlds

T = TypeVar("T")
Show = Callable[[float], object]

# On Windows, a wait without end would not notice Ctrl-C.
_SECONDS_TO_WAIT = 0.25
_MOST_BATCHES_KILLED = 3


@attrs.define(eq=False)
class _Participant:
    """``waiting`` holds the indexes of the shares that it has not been given yet.

    With a ``forfeiture`` it plays no share but the first. The shares in ``killed`` are those in
    which workers died, though nothing else was being played.
    """

    agent: PortableAgent
    result: Result
    loaded: LoadResult = LoadResult()
    waiting: deque[int] = attrs.Factory(deque)
    first_batch_out: bool = False
    forfeiture: Forfeiture | None = None
    killed: dict[int, Forfeiture] = attrs.Factory(dict)

    def forfeiture_of(self, index: int) -> Forfeiture | None:
        if len(self.killed) >= _MOST_BATCHES_KILLED:
            return self.forfeiture or next(iter(self.killed.values()))
        return self.forfeiture or self.killed.get(index)


@attrs.frozen
class _Task:
    participant: _Participant
    index: int
    forfeiture: Forfeiture | None
    alone: bool


class Tournament:
    """First `load`, then `check_pack`, `play` and `stop`. ``results`` fills as batches come back.

    The ``baselines`` play too, but are not among the results, and have no say in the pack.
    ``show`` is told now and then how much of the work is done, from 0 to 1.
    """

    def __init__(
        self,
        specs: Sequence[AgentSpec],
        pool: Pool,
        limits: Limits,
        baselines: Sequence[AgentSpec] = (),
    ) -> None:
        self._pool = pool
        self._limits = limits
        extra = [each for each in baselines if each not in specs]
        everyone = [*specs, *extra]
        self._participants = [
            _Participant(pool.portable_agent(each), Result(each.name, each.label))
            for each in everyone
        ]
        self._in_hand: dict[Future[BatchResult], _Task] = {}
        self._suspects: deque[tuple[_Participant, int]] = deque()
        self._remarks: dict[int, Remarks] = {}
        self.results = [participant.result for participant in self._participants[: len(specs)]]
        self.baselines = [self._participants[everyone.index(each)].result for each in baselines]

    def load(self, show: Show) -> None:
        """Find out which agents can be built and loaded, and what they were written for."""
        self._try(self._participants, None, show)
        for participant in self._participants:
            participant.result.label = participant.result.label.noting(*participant.loaded.notes)

    def check_pack(self, worlds: Worlds) -> None:
        """Leave out the agents that, by their own word or their course's, cannot play the pack."""
        pack = worlds.recipe.load()
        level = pack.levels[pack.first_level]
        for participant in self._participants:
            course = installed_courses().get(participant.loaded.course)
            if course and (why := course.objection(level)):
                participant.loaded = LoadResult(problem=cannot_play(pack, why))
                participant.result.problem = participant.loaded.problem
        if asking := [each for each in self._participants if each.loaded.studies]:
            self._try(asking, self._pool.portable_worlds(worlds.share(0)), lambda _done: None)

    def _try(
        self, participants: list[_Participant], worlds: PortableWorlds | None, show: Show
    ) -> None:
        def submit(participant: _Participant) -> Future[LoadResult]:
            return self._pool.submit(try_loading, participant.agent, self._limits, worlds)

        loading = {submit(participant): participant for participant in participants}
        suspects: list[_Participant] = []
        alone = False
        while loading or suspects:
            if not loading:
                alone = True
                loading = {submit(suspects[0]): suspects.pop(0)}
            for future in self._finished(loading):
                participant = loading.pop(future)
                try:
                    participant.loaded = loaded = future.result()
                except WorkerLost as error:
                    participant.loaded = loaded = LoadResult(problem=f"cannot be loaded: {error}")
                    if not alone:
                        suspects.append(participant)
                participant.result.problem = loaded.problem
                participant.result.trace = loaded.trace
            show(1 - (len(loading) + len(suspects)) / len(participants))

    def written_for(self) -> Counter[str]:
        """Count the loaded agents by their course's pack. One in our own style counts as ``""``.

        Registered agents and programs play whatever they are given, and are not counted.
        """
        participants = self._participants[: len(self.results)]
        loaded = (
            each.loaded for each in participants if each.result.label.file and each.loaded.pack
        )
        return Counter(each.pack if each.course else "" for each in loaded)

    def courses_pack(self) -> str:
        """Return the pack of the course that most of the loaded agents were written for, if any."""
        votes = self.written_for()
        return next((pack for pack, count in votes.items() if 2 * count > votes.total()), "")

    def play(
        self, worlds: Worlds, tries: int, show: Show, *, review: bool = False, beliefs: bool = False
    ) -> None:
        """Have every loaded agent play every world, and perhaps judge their moves or beliefs."""

        def hand_out(participant: _Participant, index: int, *, alone: bool) -> None:
            task = _Task(participant, index, participant.forfeiture_of(index), alone)
            if index == 0:
                participant.first_batch_out = True
            share = self._pool.portable_worlds(worlds.share(index))
            is_graded = participant.result in self.results
            batch = Batch(
                participant.agent, share, worlds.seed, tries, self._limits, task.forfeiture,
                from_files=bool(worlds.files),
                review=review and is_graded, beliefs=beliefs and is_graded,
            )  # fmt: skip
            self._in_hand[self._pool.submit(play_batch, batch)] = task

        for participant in self._participants:
            if participant.loaded.pack:
                participant.waiting.extend(range(worlds.shares))
        total = self._batches_left()
        while self._batches_left():
            if self._suspects and not self._in_hand:
                hand_out(*self._suspects.popleft(), alone=True)
            while self._has_room() and (chosen := self._next_up()):
                hand_out(chosen, chosen.waiting.popleft(), alone=False)
            for future in self._finished(self._in_hand):
                self._take(future)
            show(1 - self._batches_left() / total)

    def stop(self) -> None:
        """Close the pool, and keep what can be had of the batches that were being played."""
        self._pool.close()
        for future in sorted(self._in_hand, key=lambda future: self._in_hand[future].index):
            if future.done() and not future.cancelled() and not future.exception():
                self._take(future)

    @property
    def remarks(self) -> Remarks:
        """What was noticed in the world files."""
        shares = [self._remarks[index] for index in sorted(self._remarks)]
        return Remarks(
            [line for share in shares for line in share.skipped],
            [line for share in shares for line in share.warned],
        )

    def _batches_left(self) -> int:
        waiting = sum(len(participant.waiting) for participant in self._participants)
        return len(self._in_hand) + len(self._suspects) + waiting

    def _has_room(self) -> bool:
        if self._suspects or any(task.alone for task in self._in_hand.values()):
            return False
        return len(self._in_hand) < self._pool.room

    def _next_up(self) -> _Participant | None:
        # Share by share, so that a stopped run has fair results and workers reuse the worlds.
        # An agent whose first batch is still out comes last: the rest may not need playing.
        ready = (participant for participant in self._participants if participant.waiting)
        return min(ready, key=lambda each: (each.first_batch_out, each.waiting[0]), default=None)

    def _finished(self, futures: dict[Future[T], Any]) -> set[Future[T]]:
        _ = self._pool.room  # A cluster notices here that it has lost its workers or scheduler.
        return wait(futures, _SECONDS_TO_WAIT, FIRST_COMPLETED).done

    def _take(self, future: Future[BatchResult]) -> None:
        task = self._in_hand.pop(future)
        participant = task.participant
        index = task.index
        try:
            outcome = future.result()
        except WorkerLost as error:
            self._find_fault(task, error)
            return
        if participant.forfeiture and task.forfeiture != participant.forfeiture:
            participant.waiting.append(index)
            return
        participant.result.add(index, outcome)
        self._remarks[index] = outcome.remarks
        if index == 0:
            participant.first_batch_out = False
            if outcome.forfeiture and not task.forfeiture:
                # Its later shares are forfeited, also those that came back earlier.
                participant.forfeiture = outcome.forfeiture
                participant.waiting.extend(participant.result.drop_later_shares())

    def _find_fault(self, task: _Task, error: WorkerLost) -> None:
        """Dask blames all that a dead worker held, so a batch is guilty only if it was alone."""
        if not task.alone:
            self._suspects.append((task.participant, task.index))
        elif task.forfeiture:
            raise WumpusError(f"{task.participant.result.name}: {error}") from error
        else:
            task.participant.killed[task.index] = Forfeiture("crash", str(error))
            task.participant.waiting.append(task.index)
