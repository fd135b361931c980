"""Choose a sheet's questions, so that every seed gives others of the same difficulty.

The difficulties are planned from games that no seed changes. A seed's own games then fill the plan.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from wumpus.core import Dice, Game, Pack, WumpusError
from wumpus.grading.worksheets.briefing import observations
from wumpus.grading.worksheets.partly_played_games import positions
from wumpus.grading.worksheets.questions import TOPICS, Difficulty, Exercise, questions_on

_SURVEY_SEED = 0
_SURVEY_GAMES = 24
_COMMON = 4
"""A difficulty is planned only if so many of the survey's games offer it."""
_COMMON_ANSWER = 2
"""An answer to it is planned only if so many do."""
_ANSWERS_AGAINST_COPYING = 3
_DIFFICULTIES_PER_TOPIC = 4
_PATIENCE = 100
"""After so many games that offer nothing wanted, the search gives up."""


class Sheet(NamedTuple):
    """The ``questions``, of which so many ``stand_ins`` lack the planned difficulty."""

    questions: list[Exercise]
    stand_ins: int


class _Slot(NamedTuple):
    """A place on the sheet. If it asks for an ``answer``, that keeps the answers mixed."""

    difficulty: Difficulty
    answer: str


def choose(pack: Pack, seed: int, count: int) -> Sheet:
    """Return a sheet of a pack's first level. Raises `WumpusError` if it has too few questions."""
    slots = _plan(pack, Dice(f"worksheet {seed}"), count)
    search = _Search(pack, seed)
    chosen = search.fill(dict(enumerate(slots)))
    # Another answer leaves the difficulty as planned. Another difficulty is the last resort.
    chosen |= search.fill({n: slot.difficulty for n, slot in enumerate(slots) if n not in chosen})
    stand_ins = count - len(chosen)
    chosen |= search.fill({n: None for n in range(count) if n not in chosen})
    if len(chosen) < count:
        raise WumpusError(
            f"only {len(chosen)} different questions were found. Ask for fewer with --count, "
            "or take a larger world."
        )
    questions = [chosen[number] for number in range(count)]
    if pack.choice.world:
        # In one world, a longer walk shows the answers to a shorter one.
        questions.sort(key=lambda question: len(observations(question.walk)))
    return Sheet(questions, stand_ins)


def _plan(pack: Pack, dice: Dice, count: int) -> list[_Slot]:
    """Take the topics in turn, and each one's common difficulties in turn."""
    games_offering: Counter[Difficulty] = Counter()
    games_answering: Counter[_Slot] = Counter()
    for questions in itertools.islice(_questions_by_game(pack, _SURVEY_SEED), _SURVEY_GAMES):
        games_offering.update({each.difficulty for each in questions})
        games_answering.update({_slot_of(each) for each in questions})
    if not games_offering:
        raise WumpusError(
            "this game has no position to ask about. It needs dangers that give warnings and "
            "stay still for a few moves, and rules that all make claims."
        )
    enough = min(_COMMON, max(games_offering.values()))
    answers: dict[Difficulty, list[str]] = {
        difficulty: [] for difficulty, games in sorted(games_offering.items()) if games >= enough
    }
    for slot, games in sorted(games_answering.items()):
        if slot.difficulty in answers and games >= min(_COMMON_ANSWER, enough):
            answers[slot.difficulty].append(slot.answer)
    by_topic = [_difficulties(answers, topic) for topic in TOPICS]
    cycles = itertools.cycle([itertools.cycle(each) for each in by_topic if each])
    planned = [next(cycle) for cycle in itertools.islice(cycles, count)]
    mixed = {each: itertools.cycle(dice.shuffled(answers[each] or [""])) for each in answers}
    return [_Slot(difficulty, next(mixed[difficulty])) for difficulty in planned]


def _difficulties(answers: dict[Difficulty, list[str]], topic: str) -> list[Difficulty]:
    """Return a few of a topic's, leaving out any whose answer is the same for every student."""
    offered = [difficulty for difficulty in answers if difficulty.topic == topic]
    offered = [difficulty for difficulty in offered if len(answers[difficulty]) > 1] or offered
    offered.sort(key=lambda difficulty: (-len(answers[difficulty]), difficulty.work))
    by_work = sorted(offered[:_DIFFICULTIES_PER_TOPIC], key=lambda difficulty: difficulty.work)
    # So that a short sheet has a harder question of each topic after its easiest.
    in_turn = by_work[::2] + by_work[1::2]
    return sorted(in_turn, key=lambda each: len(answers[each]) < _ANSWERS_AGAINST_COPYING)


def _slot_of(question: Exercise) -> _Slot:
    """A play's answer is a place, which differs from sheet to sheet without being planned."""
    if question.difficulty.topic == "play":
        return _Slot(question.difficulty, "")
    return _Slot(question.difficulty, question.answer)


class _Search:
    """Goes through a seed's games, and takes one question at most from each, never twice."""

    def __init__(self, pack: Pack, seed: int) -> None:
        self._games = _questions_by_game(pack, seed)
        self._asked: set[Hashable] = set()

    def fill(self, wishes: dict[int, _Slot | Difficulty | None]) -> dict[int, Exercise]:
        """Find a question for each number, if there is one. None stands for any question."""
        waiting: dict[_Slot | Difficulty | None, list[int]] = defaultdict(list)
        for number, wish in reversed(wishes.items()):
            waiting[wish].append(number)
        found: dict[int, Exercise] = {}
        fruitless = 0
        while len(found) < len(wishes) and fruitless < _PATIENCE:
            fruitless += 1
            for question in next(self._games):
                fitting = (_slot_of(question), question.difficulty, None)
                numbers = next((waiting[wish] for wish in fitting if waiting[wish]), [])
                identity = (question.text, frozenset(observations(question.walk)))
                if numbers and identity not in self._asked:
                    self._asked.add(identity)
                    found[numbers.pop()] = question
                    fruitless = 0
                    break
        return found


def _questions_by_game(pack: Pack, seed: int) -> Iterator[list[Exercise]]:
    """Yield all the questions of each of a seed's games, in a random order."""
    for number in itertools.count(1):
        dice = Dice(f"worksheet {seed} {number}")
        walked = positions(Game(pack, seed, number=number), dice)
        yield dice.shuffled(each for position in walked for each in questions_on(*position))
