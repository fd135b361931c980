"""One agent plays one share of the worlds. This is the work that a worker does."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from typing import Protocol

import attrs
import msgspec

from wumpus.core import Command, Game, Pack, Review, Reviewer, WumpusError
from wumpus.grading.agents.children import Halted
from wumpus.grading.agents.entrants import Entrant
from wumpus.grading.agents.failures import Failure, Limits, ToolMissing, Unable
from wumpus.grading.agents.inside.styles import NO_ACTION
from wumpus.grading.agents.players import Player, player_for
from wumpus.grading.agents.turns import STEP_LIMIT, forfeit, play_turn, unfinished
from wumpus.grading.tournament.worlds import Openable, Remarks

MOST_IN_A_ROW = 5
WORST_KEPT = 6
FAILED_KEPT = 10


class Row(msgspec.Struct, frozen=True, array_like=True):
    """The result of one game. ``world`` is the world's number."""

    world: int
    score: int
    status: str
    cause: str | None
    steps: int


class Replay(msgspec.Struct, frozen=True):
    """A game with all that it takes to play it again. ``error`` says why it failed."""

    row: Row
    attempt: int
    error: str
    script: bytes
    trace: str = ""

    def play(self, game: Game) -> None:
        """Play it in a game that has just been dealt."""
        _play_again(game, map(Command.of, msgspec.json.decode(self.script)))

    def review(self, game: Game) -> Review:
        """Play it as `play` does, and have each move judged."""
        reviewer = Reviewer(game.level, game.frame, self.row.world)
        for command in map(Command.of, msgspec.json.decode(self.script)):
            reviewer.judge(command, game.step(command))
        return reviewer.review()


class Reachable(Protocol):
    """An entrant, in a form that can be sent to a worker."""

    def unpacked(self) -> AbstractContextManager[Entrant]:
        """Make its files exist here for a while."""


@attrs.frozen
class Verdict:
    """Why an agent is not asked any more, and as what its other games count."""

    cause: str
    why: str


@attrs.frozen
class Batch:
    """With a ``verdict``, the agent is not started, and forfeits every game."""

    agent: Reachable
    worlds: Openable
    seed: int
    tries: int
    limits: Limits
    verdict: Verdict | None = None
    from_files: bool = False
    review: bool = False


@attrs.frozen
class Outcome:
    """What came of a batch. The rows stay packed, since a class has millions."""

    packed_rows: bytes
    kept: list[Replay]
    verdict: Verdict | None
    remarks: Remarks
    verdicts: Counter[str]
    """How many moves the reviewer gave each verdict."""


def unpack_rows(packed: bytes) -> list[Row]:
    """Return the rows of an `Outcome`."""
    return msgspec.msgpack.decode(packed, type=list[Row])


def worth_keeping(replays: Iterable[Replay]) -> list[Replay]:
    """Return the first games that failed, then the worst of the others."""
    ordered = sorted(replays, key=lambda replay: (replay.row.world, replay.attempt))
    failed = [replay for replay in ordered if replay.error]
    others = sorted((r for r in ordered if not r.error), key=lambda replay: replay.row.score)
    return failed[:FAILED_KEPT] + others[:WORST_KEPT]


@attrs.frozen
class Trial:
    """The ``pack`` that an agent was written for, or else the ``problem`` that keeps it out."""

    pack: str = ""
    studies: bool = False
    notes: tuple[str, ...] = ()
    problem: str = ""
    trace: str = ""


def try_loading(agent: Reachable, limits: Limits, worlds: Openable | None = None) -> Trial:
    """Build and load an agent. Given ``worlds``, ask it whether it can play the first."""
    with agent.unpacked() as entrant, closing(player_for(entrant, limits)) as player:
        try:
            loaded = Trial(player.load(), player.studies or bool(player.course), player.notes)
        except Failure as failure:
            return Trial(problem=f"cannot be loaded: {failure}", trace=failure.trace)
        if pack := next(iter(worlds.open()[0].values()), None) if worlds else None:
            try:
                player.study(pack.levels[pack.first_level])
            except Unable as why:
                return Trial(problem=f"cannot play {pack.name}: {str(why).rstrip('.')}.")
            except Failure:
                pass  # It will fail again in its games, which then count as crashes.
        return loaded


def play_batch(batch: Batch) -> Outcome:
    """Play a batch. If the run is stopped meanwhile, return the games that were finished."""
    packs, remarks = batch.worlds.open()
    rows: list[Row] = []
    kept: list[Replay] = []
    verdicts: Counter[str] = Counter()
    with batch.agent.unpacked() as entrant, closing(player_for(entrant, batch.limits)) as player:
        series = _Series(player, batch)
        with suppress(Halted):
            for replay in series.play(packs):
                rows.append(replay.row)
                kept.append(replay)
                if batch.review:
                    number = replay.row.world
                    review = replay.review(Game(packs[number], batch.seed, number=number))
                    verdicts.update(each.verdict for each in review.judgements)
                if len(kept) > 100:
                    kept = worth_keeping(kept)
    packed = msgspec.msgpack.encode(rows)
    return Outcome(packed, worth_keeping(kept), series.verdict, remarks, verdicts)


class _Series:
    """Plays game after game, and gives up on an agent that keeps wasting time."""

    def __init__(self, player: Player, batch: Batch) -> None:
        self._player, self._batch = player, batch
        self.verdict = batch.verdict
        self._costly_in_a_row = 0
        self._trace = ""

    def play(self, packs: dict[int, Pack]) -> Iterator[Replay]:
        for number, pack in packs.items():
            self._player.dice = number
            for attempt in range(1, self._batch.tries + 1):
                self._trace = ""
                game, commands = self._game(pack, number, attempt)
                frame, last = game.frame, commands[-1] if commands else Command("")
                error = last.reason if last.verb == "forfeit" else ""
                steps = len(commands) - (last.verb == "forfeit")
                if frame.cause == STEP_LIMIT:  # The limit may be the pack's own.
                    error = unfinished(steps) + _idling(commands)
                row = Row(number, frame.stats["score"], frame.status, frame.cause, steps)
                yield Replay(row, attempt, error, msgspec.json.encode(commands), self._trace)
            self._player.leave_world(from_file=self._batch.from_files)

    def _game(self, pack: Pack, number: int, attempt: int) -> tuple[Game, list[Command]]:
        game = Game(pack, self._batch.seed, number=number)
        if game.frame.status != "playing":
            return game, []
        if self.verdict:
            return game, [forfeit(game, self.verdict.cause, self.verdict.why)]
        player, failure = self._player, None
        commands: list[Command] = []
        try:
            player.begin(game.level, new_world=attempt == 1)
            while game.frame.status == "playing":
                commands.append(play_turn(game, player))
        except ToolMissing as error:
            raise WumpusError(f"a worker cannot build an agent: {error}") from None
        except Failure as error:
            failure = error
            commands.append(forfeit(game, error.cause, str(error)))
        try:
            player.end(game.frame, last_try=attempt == self._batch.tries)
        except Failure as error:
            if failure is None:
                # Only a game in play can be forfeited, so the last command is taken back.
                game = Game(pack, self._batch.seed, number=number)
                _play_again(game, commands[:-1])
                commands[-1] = forfeit(game, error.cause, str(error))
            failure = error if failure is None or error.costly else failure
        self._count(failure)
        self._trace = failure.trace if failure else ""
        return game, commands

    def _count(self, failure: Failure | None) -> None:
        self._costly_in_a_row = self._costly_in_a_row + 1 if failure and failure.costly else 0
        if failure and self._costly_in_a_row == MOST_IN_A_ROW:
            why = f"it was not asked, after {MOST_IN_A_ROW} such games in a row: {failure}"
            self.verdict = Verdict(failure.cause, why)


def _idling(commands: list[Command]) -> str:
    """Name the usual reason why a course agent never ends: it answers with no action."""
    idle = [each.reason for each in commands if each.reason.endswith(NO_ACTION)]
    return f" Most were wasted: {idle[-1]}" if 2 * len(idle) > len(commands) else ""


def _play_again(game: Game, commands: Iterable[Command]) -> None:
    for command in commands:
        game.step(command)
