"""One agent plays one share of the worlds. This is the work that a worker does."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from typing import Protocol

import attrs
import msgspec

from wumpus.core import Command, Game, Pack, Review, Reviewer, WumpusError
from wumpus.grading.agents.agent_spec import AgentSpec
from wumpus.grading.agents.child_processes import Halted
from wumpus.grading.agents.failures import Failure, Limits, ToolMissing, Unable
from wumpus.grading.agents.players import Player, player_for
from wumpus.grading.agents.turns import STEP_LIMIT, forfeit, play_turn, unfinished
from wumpus.grading.tournament.beliefs import BeliefCheck, BeliefTally
from wumpus.grading.tournament.step_limit import why_step_limit
from wumpus.grading.tournament.worlds import PortableWorlds, Remarks

NOT_PLAYED = "not-played"
MOST_IN_A_ROW = 5
SPOT_CHECKS = 5
WORST_KEPT = 6
FAILED_KEPT = 10
_WORST_FIRST = ("crash", "timeout", STEP_LIMIT, NOT_PLAYED)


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
        reviewer = Reviewer.of(game)
        for command in map(Command.of, msgspec.json.decode(self.script)):
            reviewer.judge(command, game.step(command))
        return reviewer.review()

    def verdicts(self, game: Game) -> Iterator[str]:
        """Yield only the verdicts of that review, which is quicker."""
        reviewer = Reviewer(game.level, game.frame, explain=False)
        for command in map(Command.of, msgspec.json.decode(self.script)):
            if judgement := reviewer.judge(command, game.step(command)):
                yield judgement.verdict


class PortableAgent(Protocol):
    """An agent, in a form that can be sent to a worker."""

    def unpacked(self) -> AbstractContextManager[AgentSpec]:
        """Make its files exist here for a while."""


@attrs.frozen
class Forfeiture:
    """Why an agent is not asked any more, and the failure by which its other games are scored."""

    cause: str
    why: str


@attrs.frozen
class Batch:
    """With a ``forfeiture``, the agent is not started, and forfeits every game."""

    agent: PortableAgent
    worlds: PortableWorlds
    seed: int
    tries: int
    limits: Limits
    forfeiture: Forfeiture | None = None
    from_files: bool = False
    review: bool = False
    beliefs: bool = False


@attrs.frozen
class BatchResult:
    """What came of a batch. The rows stay packed, since a class has millions."""

    packed_rows: bytes
    kept: list[Replay]
    forfeiture: Forfeiture | None
    remarks: Remarks
    verdicts: Counter[str]
    """How many moves the reviewer gave each verdict."""
    beliefs: BeliefTally = attrs.Factory(BeliefTally)


def unpack_rows(packed: bytes) -> list[Row]:
    """Return the rows of a `BatchResult`."""
    return msgspec.msgpack.decode(packed, type=list[Row])


def worth_keeping(replays: Iterable[Replay]) -> list[Replay]:
    """Return the first games that failed in the worst ways, then the worst of the others."""
    ordered = sorted(replays, key=lambda replay: (replay.row.world, replay.attempt))
    failed = sorted((replay for replay in ordered if replay.error), key=_rank_of_failure)
    # The first of each cause is kept too, however many worse ones there are.
    firsts = {replay.row.cause: replay for replay in reversed(failed)}.values()
    others_kept = [replay for replay in failed if replay not in firsts][: FAILED_KEPT - len(firsts)]
    failed = [replay for replay in failed if replay in firsts or replay in others_kept]
    others = sorted((r for r in ordered if not r.error), key=lambda replay: replay.row.score)
    return failed + others[:WORST_KEPT]


def _rank_of_failure(replay: Replay) -> int:
    return _WORST_FIRST.index(replay.row.cause) if replay.row.cause in _WORST_FIRST else 0


@attrs.frozen
class LoadResult:
    """The ``pack`` that an agent was written for, or else the ``problem`` that keeps it out."""

    pack: str = ""
    course: str = ""
    studies: bool = False
    notes: tuple[str, ...] = ()
    problem: str = ""
    trace: str = ""


def try_loading(
    agent: PortableAgent, limits: Limits, worlds: PortableWorlds | None = None
) -> LoadResult:
    """Build and load an agent. Given ``worlds``, ask it whether it can play the first."""
    with agent.unpacked() as spec, closing(player_for(spec, limits)) as player:
        try:
            loaded = LoadResult(player.load(), player.course_name, player.studies, player.notes)
        except Failure as failure:
            return LoadResult(problem=f"cannot be loaded: {failure}", trace=failure.trace)
        if pack := next(iter(worlds.open()[0].values()), None) if worlds else None:
            try:
                player.study(pack.levels[pack.first_level])
            except Unable as why:
                return LoadResult(problem=cannot_play(pack, str(why)))
            except Failure:
                pass  # It will fail again in its games, which then count as crashes.
        return loaded


def cannot_play(pack: Pack, why: str) -> str:
    """Word the problem of an agent that is not made for a pack."""
    return f"cannot play {pack.name}: {why.rstrip('.')}."


def play_batch(batch: Batch) -> BatchResult:
    """Play a batch. If the run is stopped meanwhile, return the games that were finished."""
    packs, remarks = batch.worlds.open()
    rows: list[Row] = []
    kept: list[Replay] = []
    verdicts: Counter[str] = Counter()
    with batch.agent.unpacked() as spec, closing(player_for(spec, batch.limits)) as player:
        batch_player = _BatchPlayer(player, batch)
        with suppress(Halted):
            for replay in batch_player.play(packs):
                rows.append(replay.row)
                kept.append(replay)
                if batch.review:
                    number = replay.row.world
                    game = Game(packs[number], batch.seed, number=number)
                    verdicts.update(replay.verdicts(game))
                if len(kept) > 100:
                    kept = worth_keeping(kept)
    packed = msgspec.msgpack.encode(rows)
    wants_beliefs = batch.beliefs and not batch_player.forfeiture
    beliefs = _check_beliefs(batch, packs) if wants_beliefs else BeliefTally()
    return BatchResult(
        packed, worth_keeping(kept), batch_player.forfeiture, remarks, verdicts, beliefs
    )


def _check_beliefs(batch: Batch, packs: dict[int, Pack]) -> BeliefTally:
    """Play the batch again in a new process, and ask after each command."""
    with batch.agent.unpacked() as spec, closing(player_for(spec, batch.limits)) as player:
        check = BeliefCheck(player)
        if spec.kind == "program" or spec.language != "python":
            return check.tally
        with suppress(Halted):
            for number, pack in packs.items():
                player.dice = number
                for attempt in range(1, batch.tries + 1):
                    check.play(Game(pack, batch.seed, number=number), attempt, batch.tries)
                    if check.is_over:
                        return check.tally
                player.leave_world(from_file=batch.from_files)
        return check.tally


class _BatchPlayer:
    """Plays game after game. It gives up on an agent that only ever runs out of time or memory."""

    def __init__(self, player: Player, batch: Batch) -> None:
        self._player = player
        self._batch = batch
        self.forfeiture = batch.forfeiture
        self._failure: Failure | None = None

    def play(self, packs: dict[int, Pack]) -> Iterator[Replay]:
        games = [(number, n) for number in packs for n in range(1, self._batch.tries + 1)]
        all_costly = True
        for played, (number, attempt) in enumerate(games, 1):
            yield self._replay(packs[number], number, attempt)
            all_costly = all_costly and self._was_costly()
            if all_costly and played == MOST_IN_A_ROW:
                self._give_up_unless_it_can_play(packs, [later for later, _ in games[played:]])

    def _was_costly(self) -> bool:
        return self._failure is not None and self._failure.costly

    def _give_up_unless_it_can_play(self, packs: dict[int, Pack], later: list[int]) -> None:
        """Try some worlds from all over the batch. Their results only decide this."""
        if len(later) <= SPOT_CHECKS:
            return
        for check in range(SPOT_CHECKS):
            number = later[-1 - check * len(later) // SPOT_CHECKS]
            self._game(packs[number], number, 1)
            if not self._was_costly():
                self._player.close()  # So that it remembers nothing of that world.
                return
        assert self._failure
        tried = MOST_IN_A_ROW + SPOT_CHECKS
        why = f"it was not asked, after {tried} such games in a row: {self._failure}"
        self.forfeiture = Forfeiture(self._failure.cause, why)

    def _replay(self, pack: Pack, number: int, attempt: int) -> Replay:
        game, commands = self._game(pack, number, attempt)
        if attempt == self._batch.tries:
            self._player.leave_world(from_file=self._batch.from_files)
        frame = game.frame
        was_forfeited = bool(commands) and commands[-1].verb == "forfeit"
        error = commands[-1].reason if was_forfeited else ""
        steps = len(commands) - 1 if was_forfeited else len(commands)
        if frame.cause == STEP_LIMIT:  # The limit may be the pack's own.
            error = unfinished(steps) + why_step_limit(commands)
        cause = NOT_PLAYED if self.forfeiture and was_forfeited else frame.cause
        row = Row(number, frame.stats["score"], frame.status, cause, steps)
        trace = self._failure.trace if self._failure else ""
        return Replay(row, attempt, error, msgspec.json.encode(commands), trace)

    def _game(self, pack: Pack, number: int, attempt: int) -> tuple[Game, list[Command]]:
        game = Game(pack, self._batch.seed, number=number)
        self._failure = None
        if game.frame.status != "playing":
            return game, []
        if self.forfeiture:
            return game, [forfeit(game, self.forfeiture.cause, self.forfeiture.why)]
        player = self._player
        failure = None
        player.dice = number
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
        self._failure = failure
        return game, commands


def _play_again(game: Game, commands: Iterable[Command]) -> None:
    for command in commands:
        game.step(command)
