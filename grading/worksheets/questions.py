"""Make the questions that one position can be asked, each with its answer and its difficulty."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import attrs

from wumpus.core import (
    Advice,
    Advisor,
    Explanation,
    Hint,
    Place,
    ProofStep,
    claims,
    either,
    place_name,
)
from wumpus.grading.worksheets.partly_played_games import GameSoFar
from wumpus.play.words import wording

Topic: TypeAlias = Literal["safe", "prove", "chance", "play"]
TOPICS: tuple[Topic, ...] = ("safe", "prove", "chance", "play")

_MOST_STEPS = 6
_MOST_LAYOUTS = 8


class Difficulty(NamedTuple):
    """Two questions of one ``topic`` are as hard if they match in their idea's ``rank``, and work.

    The ``work`` is the steps of a proof, the suspects to weigh, or the places to look at. A finer
    measure would settle the answer, and every student's would be the same.
    """

    topic: Topic
    rank: int
    work: int


@attrs.frozen
class Exercise:
    """What is asked at the end of a ``walk``, perhaps ``about`` one place.

    ``answer`` is a word or a number that a program can compare, and ``solution`` says it in a
    sentence. ``proof`` is the working, a line at a time, and ``idea`` the id of its chief one.
    """

    walk: GameSoFar
    difficulty: Difficulty
    about: Place | None
    text: str
    answer: str
    solution: str
    proof: tuple[str, ...]
    idea: str = ""


def questions_on(walk: GameSoFar, advisor: Advisor) -> Iterator[Exercise]:
    """Yield every question that has one right answer, which a student can work out by hand."""
    hint = advisor.hint()
    if not hint.complete:
        return
    for place in walk.knowledge.frontier():
        if place in hint.risks:
            explanation = advisor.reasoner.explain(place)
            yield from _is_it_safe(walk, advisor, hint, explanation)
            yield from _prove_it(walk, advisor, explanation)
            yield from _what_chance(walk, advisor, hint, explanation)
    yield from _what_to_play(walk, advisor, hint)


def _is_it_safe(
    walk: GameSoFar, advisor: Advisor, hint: Hint, explanation: Explanation
) -> Iterator[Exercise]:
    place = explanation.at
    chances = explanation.chances
    where = _named(walk, place)
    certain = [kind for kind in walk.level.claims.dangers if chances.get(kind) == 1]
    if advisor.reasoner.is_clear(place):
        answer = "safe"
        solution = "It is safe."
        proof = explanation.lines
    elif certain:
        answer = "dangerous"
        solution = f"It is dangerous: it holds {_kind(walk, certain[0])}."
        proof = _numbered(_steps_toward(explanation, certain[0]))
    elif hint.exact and 0 < (advisor.reasoner.risk(place) or 0) < 1 and _is_short(explanation):
        answer = "unknown"
        solution = "It is unknown."
        proof = explanation.lines
    else:
        return
    text = f"Is {where} safe, dangerous or unknown? Give your reasons."
    difficulty = Difficulty("safe", 0, len(explanation.places))
    if len(proof) <= _MOST_STEPS + _MOST_LAYOUTS:
        yield Exercise(walk, difficulty, place, text, answer, solution, proof)


def _prove_it(walk: GameSoFar, advisor: Advisor, explanation: Explanation) -> Iterator[Exercise]:
    place = explanation.at
    for kind in walk.level.claims.dangers:
        steps = _steps_toward(explanation, kind)
        # What one quiet place shows needs no proof.
        if not (steps and steps[-1].fact in explanation.deductions) or len(steps) > _MOST_STEPS:
            continue
        last = steps[-1]
        if len(steps) == 1 and last.idea == "clue":  # Nor does what was told in so many words.
            continue
        text = f"Does {_named(walk, place)} hold {_kind(walk, kind)}? Prove it, step by step."
        answer = "yes" if last.holds else "no"
        if idea := advisor.reasoner.explain(place, kind).idea:
            difficulty = Difficulty("prove", idea.rank, len(steps))
            solution = wording.sentence(answer)
            proof = _numbered(steps)
            yield Exercise(walk, difficulty, place, text, answer, solution, proof, idea.id)


def _what_chance(
    walk: GameSoFar, advisor: Advisor, hint: Hint, explanation: Explanation
) -> Iterator[Exercise]:
    possible = {kind: chance for kind, chance in explanation.chances.items() if chance}
    if not hint.exact or len(possible) != 1 or not _is_short(explanation):
        return
    [(kind, chance)] = possible.items()
    suspects = {symbol for model in explanation.models for symbol in model.holds}
    # With one suspect, the answer is a number that the rules state.
    if len(suspects) < 2 or not 0.005 <= chance < 0.995:
        return
    place = explanation.at
    text = (
        f"What is the chance that {_named(walk, place)} holds {_kind(walk, kind)}? "
        "List the layouts that fit, and give the chance to two decimal places."
    )
    difficulty = Difficulty("chance", 0, len(suspects))
    answer = f"{chance:.2f}"
    working = advisor.reasoner.explain(place, kind).lines
    yield Exercise(walk, difficulty, place, text, answer, f"{answer}.", working)


def _what_to_play(walk: GameSoFar, advisor: Advisor, hint: Hint) -> Iterator[Exercise]:
    advice = hint.best
    safe = advisor.reasoner.safe_places()
    if advice is None or not advice.leads_on:
        return
    if advice.aim == "explore" and safe == [advice.place]:
        answer = f"go to {place_name(safe[0])}"
    elif advice.aim == "shoot" and not safe:
        answer = f"shoot through {either(map(place_name, sorted(advice.through)), 'and')}"
    else:
        return
    solution = wording.sentence(answer)
    # Rooms where the target may be need not be joined, so the key gives a path as well.
    if len(advice.through) > 1 and not walk.frames[-1].size:
        if not _is_shot_along_a_path(walk, advice):
            return
        path = ", ".join(map(str, advice.command.args))
        solution = wording.sentence(f"{answer}, as the path {path} does")
    explanation = advisor.reasoner.explain_advice(advice)
    if not (explanation and explanation.idea) or len(explanation.lines) > _MOST_STEPS:
        return
    noun = walk.level.claims.place
    choices = f"the new {noun} that you would go to"
    if walk.level.claims.of(claims.Shoots):
        choices += f", or the {wording.plural(noun)} that a sure shot must pass through"
    text = f"What would you play, to get on with no risk? Name {choices}, and say why."
    idea = explanation.idea
    proof = explanation.lines
    difficulty = Difficulty("play", idea.rank, len(proof))
    yield Exercise(walk, difficulty, None, text, answer, solution, proof, idea.id)


def _is_shot_along_a_path(walk: GameSoFar, advice: Advice) -> bool:
    bows = walk.level.claims.of(claims.Shoots)
    return any(bow.by == "path" and bow.verb == advice.command.verb for bow in bows)


def _is_short(explanation: Explanation) -> bool:
    return 2 <= len(explanation.models) <= _MOST_LAYOUTS


def _steps_toward(explanation: Explanation, kind: str) -> list[ProofStep]:
    """Return the steps that settle one kind in the place that is explained, the conclusion last."""
    needed: set[int] = set()
    for index, step in reversed(list(enumerate(explanation.proof))):
        is_conclusion = (step.kind, step.at) == (kind, explanation.at)
        if is_conclusion or index in needed:
            needed.update((index, *step.follows))
    steps = [explanation.proof[index] for index in sorted(needed)]
    return [step for step in steps if step.line or step is steps[-1]]


def _numbered(steps: Sequence[ProofStep]) -> tuple[str, ...]:
    if len(steps) == 1:
        return (steps[0].says,)
    return tuple(f"{number}. {step.says}" for number, step in enumerate(steps, 1))


def _named(walk: GameSoFar, place: Place) -> str:
    return f"{walk.level.claims.place} {place_name(place)}"


def _kind(walk: GameSoFar, kind: str) -> str:
    return walk.level.claims.some(kind)
