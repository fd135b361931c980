"""The task ``wumpus/deduction``: a model plays fair games by text, and each move is judged."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import registry_info

from wumpus.core import Claims, Game, LogWriter, claims, suggest
from wumpus.frontends.inspect import measures
from wumpus.frontends.inspect.baselines import play_baseline
from wumpus.frontends.inspect.measures import GameMeasures
from wumpus.frontends.inspect.suites import GAMES, SUITES, deal
from wumpus.play.narration.conversation import Conversation
from wumpus.play.runs import Run

_TALLY, _LOG = "wumpus:tally", "wumpus:log"


@solver
def play(logs: str) -> Solver:
    """Give the model each message of the game, and play its replies."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        suite, number, tally = state.metadata["suite"], state.metadata["game"], GameMeasures()
        game = deal(suite, number)
        model = re.sub(r"[^\w.-]+", "_", str(state.model))[-80:]
        path = Path(logs, model, f"{state.sample_id}-{state.uuid[:8]}.log")
        with LogWriter.start(game, path):
            conversation = _conversation(game)
            state.store.set(_LOG, str(path))
            while game.frame.status == "playing" and tally.replies < state.metadata["replies"]:
                state = await generate(state)
                if state.output.stop_reason == "model_length":
                    break
                answer = conversation.hear(state.output.completion)
                tally.count(answer.judgement, game.frame)
                tally.unreadable += answer.unreadable
                # Kept each turn, since one of Inspect's limits may end the game at any.
                state.store.set(_TALLY, msgspec.structs.asdict(tally))
                state.messages.append(ChatMessageUser(content=answer.text))
        return state

    return solve


def _conversation(game: Game) -> Conversation:
    run = Run(game, None, (), None, warn=lambda *faults: None)
    return Conversation(run, game.level, game.start.game)


@metric
def shares() -> Metric:
    """The shares of wins, safe moves, blunders and unreadable replies; and wins by suite."""

    def compute(scores: list[SampleScore]) -> Value:
        by_suite: dict[str, list[Any]] = {}
        for each in scores:
            by_suite.setdefault((each.sample_metadata or {})["suite"], []).append(each.score.value)
        figures = measures.shares([tally for tallies in by_suite.values() for tally in tallies])
        for suite in (name for name in SUITES if name in by_suite and len(by_suite) > 1):
            figures[f"{suite}_wins"] = measures.shares(by_suite[suite])["wins"]
        return figures

    return compute


@scorer(metrics=[shares()])
def model() -> Scorer:
    """Give the counts of the model's game."""

    async def score(state: TaskState, target: Target) -> Score:
        tally = state.store.get(_TALLY) or msgspec.structs.asdict(GameMeasures())
        log = state.store.get(_LOG)
        return Score(value=tally, explanation=f"wumpus replay {log}", metadata={"log": log})

    return score


def _baseline(name: str) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        tally = play_baseline(name, state.metadata["suite"], state.metadata["game"])
        return Score(value=msgspec.structs.asdict(tally))

    return score


@scorer(metrics=[shares()])
def random() -> Scorer:
    """Give the counts of the agent ``random`` in the same game."""
    return _baseline("random")


@scorer(metrics=[shares()])
def logic() -> Scorer:
    """Give the counts of the agent ``logic`` in the same game."""
    return _baseline("logic")


@scorer(metrics=[shares()])
def expert() -> Scorer:
    """Give the counts of the agent ``expert`` in the same game."""
    return _baseline("expert")


# Inspect puts "wumpus/" before our names by itself, except in an editable install.
@task(name="deduction" if "/" in registry_info(play).name else "wumpus/deduction")
def deduction(
    suite: str | Sequence[str] = tuple(SUITES), games: int = GAMES, logs: str = "logs/wumpus"
) -> Task:
    """Play the first so many ``games`` of each ``suite``, and keep them under ``logs``."""
    names = list(dict.fromkeys([suite] if isinstance(suite, str) else suite))
    for name in names:
        if name not in SUITES:
            raise ValueError(f"there is no suite {name!r}. {suggest(str(name), SUITES)}")
    if not isinstance(games, int) or games < 1:
        raise ValueError(f"games is {games!r}. Use 1 or more.")
    # Game by game, so that --limit takes some of each suite.
    samples = [_sample(name, number) for number in range(1, games + 1) for name in names]
    return Task(
        dataset=MemoryDataset(samples, name=", ".join(names)),
        solver=play(str(Path(logs).resolve())),
        scorer=[model(), random(), logic(), expert()],
        version=1,
    )


def _sample(suite: str, number: int) -> Sample:
    game, replies = deal(suite, number), SUITES[suite].replies
    terms = [
        "Play this game, and try to win. It can be won by reasoning alone, with no guess.",
        *_unspoken_rules(game.level.claims),
        f"You have {replies} replies.",
    ]
    return Sample(
        f"{' '.join(terms)}\n\n{_conversation(game).opening()}",
        id=f"{suite}-{number}",
        metadata={"suite": suite, "game": number, "replies": replies},
    )


def _unspoken_rules(rules: Claims) -> Iterator[str]:
    """Yield what a review holds a player to know, and a pack's help leaves unsaid."""
    if any(shape.two_way == 1 and not shape.geometry for shape in rules.of(claims.Shaped)):
        yield "Every tunnel runs both ways."
    harmful = claims.Harms | claims.Carries | claims.Takes
    dangers = {claim.kind for claim in rules.all if isinstance(claim, harmful)}
    placed = (claim for claim in rules.of(claims.Placed) if claim.kind in dangers)
    if all(dangers <= {claim.kind, *claim.apart} for claim in placed):
        yield f"No two dangers begin in one {rules.place}."
