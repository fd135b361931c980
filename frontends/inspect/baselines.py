"""Let a built-in agent play a suite's game, under the same limit as a model."""

import functools
import random

from wumpus.core import ENGINE, Command, Refused, Reviewer, installed
from wumpus.frontends.inspect.measures import GameMeasures, Scorekeeper
from wumpus.frontends.inspect.suites import Suite


@functools.lru_cache(maxsize=4096)
def play_baseline(name: str, suite: Suite, number: int) -> GameMeasures:
    """Return the measures of a game, which are the same whenever it is played."""
    saved_state = random.getstate()
    random.seed(f"{suite.dice_name or suite.seed}/{number}")
    try:
        return _play(name, suite, number)
    finally:
        random.setstate(saved_state)


def places_to_win(suite: Suite, number: int) -> int:
    """Return how many new places ``logic`` enters in a game before it ends it or must guess."""
    return play_baseline("logic", suite, number).places


def _play(name: str, suite: Suite, number: int) -> GameMeasures:
    game = suite.deal(number)
    agent = installed().find("agent", name, (ENGINE,)).load()()
    if agent.study(game.level.claims):
        return GameMeasures(games=0)
    places_to_reach = None if name == "logic" else places_to_win(suite, number)
    reviewer = Reviewer(game.level, game.frame)
    keeper = Scorekeeper(game.frame, suite.replies, places_to_reach)
    agent.begin(game.level.presentation.verbs)
    while keeper.wants_reply:
        command = Command.of(agent.act(game.frame))
        try:
            judgement = reviewer.judge(command, game.step(command))
        except Refused:
            judgement = None
        keeper.count(judgement, game.frame)
    return keeper.measures
