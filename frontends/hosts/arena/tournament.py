"""Hand out the batches of every agent, and gather what comes back."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar

import attrs

from wumpus.core import WumpusError
from wumpus.frontends.hosts.arena.batch import (
    Batch,
    Outcome,
    Reachable,
    Verdict,
    play_batch,
    try_loading,
)
from wumpus.frontends.hosts.arena.entrants import Entrant
from wumpus.frontends.hosts.arena.players import DEFAULT_PACK, Limits
from wumpus.frontends.hosts.arena.pool import Pool, WorkerLost
from wumpus.frontends.hosts.arena.results import Result
from wumpus.frontends.hosts.arena.worlds import Remarks, Worlds

T = TypeVar("T")

# On Windows, a wait without end would not notice Ctrl-C.
_SECONDS_TO_WAIT = 0.25


@attrs.define(eq=False)
class _Contender:
    """``waiting`` holds the indexes of the shares that it has not been given yet."""

    agent: Reachable
    result: Result
    pack: str = ""
    waiting: deque[int] = attrs.Factory(deque)
    on_trial: bool = False
    verdict: Verdict | None = None


class Tournament:
    """First `load`, then `play`, then `stop`. ``results`` fills as the batches come back.

    ``show`` is told now and then how much of the work is done, from 0 to 1.
    """

    def __init__(self, entrants: Sequence[Entrant], pool: Pool, limits: Limits) -> None:
        self._pool, self._limits = pool, limits
        self._contenders = [_Contender(pool.reach(each), Result(each.name)) for each in entrants]
        self._in_hand: dict[Future[Outcome], tuple[_Contender, int, Verdict | None]] = {}
        self._remarks: dict[int, Remarks] = {}
        self.results = [contender.result for contender in self._contenders]

    def load(self, show: Callable[[float], object]) -> None:
        """Find out which agents can be loaded, and what they were written for."""
        trials = {
            self._pool.submit(try_loading, contender.agent, self._limits): contender
            for contender in self._contenders
        }
        while trials:
            for future in self._finished(trials):
                contender = trials.pop(future)
                try:
                    contender.pack, contender.result.problem = future.result()
                except WorkerLost as error:
                    contender.result.problem = str(error)
            show(1 - len(trials) / len(self._contenders))

    def written_for(self) -> Counter[str]:
        """Count the loaded agents by the pack that they were written for."""
        return Counter(contender.pack for contender in self._contenders if contender.pack)

    def favourite_pack(self) -> str:
        """Return the pack that most of the loaded agents were written for."""
        votes = self.written_for()
        return next((p for p, count in votes.items() if 2 * count > votes.total()), DEFAULT_PACK)

    def play(self, worlds: Worlds, tries: int, show: Callable[[float], object]) -> None:
        """Have every loaded agent play every world."""
        for contender in self._contenders:
            contender.waiting.extend(range(worlds.shares) if contender.pack else ())
        total = self._batches_left()
        while self._batches_left():
            while len(self._in_hand) < self._pool.room and (chosen := self._next_up()):
                self._hand_out(chosen, worlds, tries)
            for future in self._finished(self._in_hand):
                self._take(future)
            show(1 - self._batches_left() / total)

    def stop(self) -> None:
        """Close the pool, and keep what can be had of the batches that were being played."""
        self._pool.close()
        for future in sorted(self._in_hand, key=lambda future: self._in_hand[future][1]):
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
        return len(self._in_hand) + sum(len(contender.waiting) for contender in self._contenders)

    def _next_up(self) -> _Contender | None:
        # Share by share, so that a stopped run has fair results and workers reuse the worlds.
        # An agent whose first batch is still out comes last: the rest may not need playing.
        ready = (contender for contender in self._contenders if contender.waiting)
        return min(ready, key=lambda each: (each.on_trial, each.waiting[0]), default=None)

    def _hand_out(self, contender: _Contender, worlds: Worlds, tries: int) -> None:
        index, verdict = contender.waiting.popleft(), contender.verdict
        contender.on_trial |= index == 0
        share = self._pool.carry(worlds.share(index))
        batch = Batch(contender.agent, share, worlds.seed, tries, self._limits, verdict)
        self._in_hand[self._pool.submit(play_batch, batch)] = (contender, index, verdict)

    def _finished(self, futures: dict[Future[T], Any]) -> set[Future[T]]:
        _ = self._pool.room  # A cluster notices here that it has lost its workers or scheduler.
        return wait(futures, _SECONDS_TO_WAIT, FIRST_COMPLETED).done

    def _take(self, future: Future[Outcome]) -> None:
        contender, index, verdict = self._in_hand.pop(future)
        try:
            outcome = future.result()
        except WorkerLost as error:
            if verdict:
                raise WumpusError(f"{contender.result.name}: {error}") from error
            self._give_up(contender, Verdict("crash", str(error)), 0)
            contender.waiting.append(index)
            return
        if verdict != contender.verdict:
            contender.waiting.append(index)
            return
        contender.result.add(index, outcome)
        self._remarks[index] = outcome.remarks
        if index == 0 and not verdict:
            contender.on_trial = False
            if outcome.verdict:
                self._give_up(contender, outcome.verdict, 1)

    def _give_up(self, contender: _Contender, verdict: Verdict, first: int) -> None:
        """Forfeit an agent's shares from ``first`` on, also those that came back earlier."""
        contender.verdict, contender.on_trial = contender.verdict or verdict, False
        contender.waiting.extend(contender.result.drop_from(first))
