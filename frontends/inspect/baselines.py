"""Let a built-in agent play a suite's game, under the same limit as a model."""

import random

from wumpus.core import ENGINE, Command, Refused, Reviewer, installed
from wumpus.frontends.inspect.measures import GameMeasures
from wumpus.frontends.inspect.suites import SUITES, deal


def play_baseline(name: str, suite: str, number: int) -> GameMeasures:
    """Return the tally of a game, which is the same whenever it is played."""
    others_dice = random.getstate()
    random.seed(f"{suite}/{number}")
    try:
        return _play(name, suite, number)
    finally:
        random.setstate(others_dice)


def _play(name: str, suite: str, number: int) -> GameMeasures:
    game, agent = deal(suite, number), installed().find("agent", name, (ENGINE,)).load()()
    reviewer, tally = Reviewer(game.level, game.frame), GameMeasures()
    agent.study(game.level.claims)
    agent.begin(game.level.presentation.verbs)
    while game.frame.status == "playing" and tally.replies < SUITES[suite].replies:
        command = Command.of(agent.act(game.frame))
        try:
            judgement = reviewer.judge(command, game.step(command))
        except Refused:
            judgement = None
        tally.count(judgement, game.frame)
    return tally
