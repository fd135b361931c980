"""Weigh a gamble against leaving, in points."""

from wumpus.core import Command, ExpectedScores, Place
from wumpus.plugins.advisor.expectimax import Option, worth_of_options
from wumpus.plugins.advisor.planner import Planner
from wumpus.plugins.advisor.textbook_game import textbook_game


def expected_scores(planner: Planner, command: Command) -> ExpectedScores | None:
    """Return the mean final scores of a step and of leaving, if one can leave, and is scored."""
    goal = planner.goal
    position = planner.position
    to = planner.reasoner.target(command)
    plan = planner.leave("")
    if to is None or plan is None or not goal.points("ending", "lost"):
        return None
    stats = position.frame.stats
    steps_home = len({step.pose.at for step in plan.steps}) - 1
    leave = stats["score"] + goal.points("leaving")
    leave += len(plan.steps) * goal.points("command") + steps_home * goal.points("step")
    if goal.wins_by_leaving(stats):
        leave += goal.points_for_winning
    gamble = _by_search(planner, to, leave)
    if gamble is None:
        gamble = _by_one_step(planner, to, leave)
    return None if gamble is None else ExpectedScores(gamble, leave)


def _by_search(planner: Planner, to: Place, leave: float) -> float | None:
    """In the textbook's kind of game, count all that the best play could make of the step."""
    game = textbook_game(planner.goal)
    position = planner.position
    if game is None or to in planner.map.visited or not game.can_pay(planner.map.size):
        return None
    if planner.goal.wins_by_leaving(position.frame.stats):
        return None
    board = game.board(position)
    option = Option(enter=board.bit[to])
    worth = worth_of_options(board, game.state(position), option).get(option)
    return None if worth is None else leave + worth - game.action_cost


def _by_one_step(planner: Planner, to: Place, leave: float) -> float | None:
    """Elsewhere, count only what the place itself may hold, for a player who then leaves."""
    goal = planner.goal
    stats = planner.position.frame.stats
    death = planner.reasoner.death(to)
    if death is None:
        return None
    step = goal.points("command") + goal.points("step")
    alive: float = leave + 2 * step
    for item in goal.needed(stats):
        alive += planner.beliefs.odds(item.kind).at(to) * goal.worth_of(item, stats)
    dead = stats["score"] + step + goal.points("ending", "lost")
    return death * dead + (1 - death) * alive
