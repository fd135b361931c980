"""The task ``wumpus/deduction``: a model plays fair games by text, and each move is judged."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import registry_info

from wumpus.frontends.inspect import measures
from wumpus.frontends.inspect.baselines import play_baseline
from wumpus.frontends.inspect.choice import SuiteChoice, suite_of
from wumpus.frontends.inspect.measures import Counts, GameMeasures
from wumpus.frontends.inspect.playing import LOG, MEASURES, conversation_of, play_game
from wumpus.frontends.inspect.prompts import preamble, with_suite_names
from wumpus.frontends.inspect.suites import DEFAULT, GAMES


@solver
def play(logs: str) -> Solver:
    """Give the task's solver each message of the game, and play its replies."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        return await play_game(state, generate, Path(logs))

    return solve


def _games_by_suite(scores: Sequence[SampleScore]) -> dict[str, dict[int, Counts]]:
    by_suite: dict[str, dict[int, Any]] = {}
    for each in scores:
        sample = each.sample_metadata or {}
        by_suite.setdefault(sample["suite"], {})[sample["game"]] = each.score.value
    return by_suite


@metric
def shares() -> Metric:
    """Clean wins, in all and by suite; then the other shares, and wins by suite."""

    def compute(scores: list[SampleScore]) -> Value:
        by_suite = _games_by_suite(scores)
        whole = measures.shares([game for games in by_suite.values() for game in games.values()])
        figures = {"clean_wins": whole["clean_wins"]}
        parts = {name: measures.shares([*games.values()]) for name, games in by_suite.items()}
        if len(parts) == 1:
            parts = {}
        figures |= {f"{name}_clean_wins": part["clean_wins"] for name, part in parts.items()}
        return figures | whole | {f"{name}_wins": part["wins"] for name, part in parts.items()}

    return compute


@metric
def ending_shares() -> Metric:
    """How the games that were not won cleanly ended, and how far they got: in all, and by suite."""

    def compute(scores: list[SampleScore]) -> Value:
        by_suite = _games_by_suite(scores)
        figures = measures.endings([game for games in by_suite.values() for game in games.values()])
        if len(by_suite) > 1:
            for name, games in by_suite.items():
                part = measures.endings([*games.values()])
                figures |= {f"{name}_{key}": value for key, value in part.items()}
        return figures

    return compute


@metric
def name_drop() -> Metric:
    """The fall in clean wins from plain to made-up names, over the deals played under both."""

    def compute(scores: list[SampleScore]) -> Value:
        by_suite = _games_by_suite(scores)
        samples = [each.sample_metadata or {} for each in scores]
        pairs = [
            (by_suite[sample["twin_of"]][sample["game"]], by_suite[sample["suite"]][sample["game"]])
            for sample in samples
            if sample["game"] in by_suite.get(sample.get("twin_of", ""), ())
        ]
        keys = ("name_drop", "low_name_drop", "high_name_drop")
        return dict(zip(keys, measures.paired_drop(pairs), strict=True)) if pairs else {}

    return compute


def _scorer_of_model() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        counts = state.store.get(MEASURES) or msgspec.structs.asdict(GameMeasures(interrupted=1))
        log = state.store.get(LOG)
        return Score(value=counts, explanation=f"wumpus replay {log}", metadata={"log": log})

    return score


@scorer(metrics=[shares(), name_drop()])
def model() -> Scorer:
    """Give the counts of the model's game."""
    return _scorer_of_model()


# Inspect prints four scorers abreast and cuts names to fit. This one has room in the second row.
@scorer(metrics=[ending_shares()])
def endings() -> Scorer:
    """Give the counts of the model's game again, to be summed by how it ended."""
    return _scorer_of_model()


def _baseline(name: str) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        counts = play_baseline(name, suite_of(state.metadata), state.metadata["game"])
        return Score(value=msgspec.structs.asdict(counts))

    return score


@scorer(metrics=[shares()])
def random() -> Scorer:
    """Give the counts of the agent ``random`` in the same game."""
    return _baseline("random")


@scorer(metrics=[shares()])
def reflex() -> Scorer:
    """Give the counts of the agent ``reflex`` in the same game."""
    return _baseline("reflex")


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
    suite: str | Sequence[str] | None = None,
    games: int = GAMES,
    logs: str = "logs/wumpus",
    pack: str | None = None,
    mod: str | Sequence[str] = (),
    seed: int | None = None,
    settings: Mapping[str, Any] | None = None,
    replies: int | None = None,
) -> Task:
    """Play the first so many ``games`` of each ``suite``, and keep them under ``logs``.

    A ``pack`` is played in place of the suites, with its ``settings``. A ``mod``, a ``seed`` or a
    number of ``replies`` changes either.
    """
    for name, value, least in (("games", games, 1), ("replies", replies, 1), ("seed", seed, 0)):
        if value is not None and (type(value) is not int or value < least):
            raise ValueError(f"{name} is {value!r}. Use a whole number, {least} or more.")
    if pack and suite:
        raise ValueError("a pack is played in place of the suites. Give pack or suite, not both.")
    if settings and not pack:
        raise ValueError("a suite has its own settings. Give a pack too, or leave them out.")
    names = [""] if pack else _listed(suite or DEFAULT)
    choices = [
        SuiteChoice(name, pack or "", _listed(mod), seed, dict(settings or {}), replies)
        for name in names
    ]
    # Game by game, so that --limit takes some of each suite.
    samples = [_sample(choice, number) for number in range(1, games + 1) for choice in choices]
    return Task(
        dataset=MemoryDataset(samples, name=", ".join(choice.label for choice in choices)),
        setup=play(str(Path(logs).resolve())),
        scorer=[model(), random(), reflex(), logic(), expert(), endings()],
        version=2,
    )


def _listed(names: str | Sequence[str]) -> list[str]:
    return list(dict.fromkeys([names] if isinstance(names, str) else map(str, names)))


def _sample(choice: SuiteChoice, number: int) -> Sample:
    suite = choice.suite()
    game = suite.deal(number)
    prompt = f"{preamble(suite, game.level.claims)}\n\n{conversation_of(game).opening()}"
    metadata = {"suite": choice.label, "game": number, "replies": suite.replies, "idea": suite.idea}
    metadata["choice"] = msgspec.to_builtins(choice)
    if suite.twin_of:
        metadata["twin_of"] = msgspec.structs.replace(choice, name=suite.twin_of).label
    return Sample(with_suite_names(suite, prompt), id=f"{choice.label}-{number}", metadata=metadata)
