"""Write a worksheet as JSON Lines: a data set in which each question stands alone."""

from collections.abc import Sequence

import msgspec

from wumpus.core import place_name
from wumpus.grading.worksheets.briefing import observations, rules_of
from wumpus.grading.worksheets.questions import Exercise


def data_set(questions: Sequence[Exercise]) -> bytes:
    """Return a line for each question, with the seed, game and commands that lead to it."""
    rules = "\n".join(rules_of(questions[0].walk.level))
    return msgspec.json.Encoder().encode_lines([_line(rules, each) for each in questions])


def _line(rules: str, question: Exercise) -> dict[str, object]:
    walk = question.walk
    visits = "\n".join(map(str, observations(walk)))
    here = place_name(walk.frames[-1].at)
    story = f"You have been in these, in order, and are now in {here}.\n{visits}"
    return {
        "question": f"{rules}\n\n{story}\n\n{question.text}",
        "answer": question.answer,
        "proof": question.proof,
        "topic": question.difficulty.topic,
        "idea": question.idea,
        "work": question.difficulty.work,
        "place": None if question.about is None else place_name(question.about),
        "seed": walk.seed,
        "game": walk.game,
        "commands": [str(command) for command in walk.commands],
    }
