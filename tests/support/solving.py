"""Let the fair solver play a real game, from its frames."""

from wumpus.core import claims
from wumpus.plugins.fair.solver import Solver
from wumpus.plugins.fair.terms import Terms


def solve(game, ideas=None):
    """Play while the solver has a command, by default with the level's ideas. Return the frame."""
    said = game.level.claims
    fair = next(claim for claim in said.of(claims.Redeals) if claim.fair)
    solver = Solver(Terms.of(said), fair.ideas if ideas is None else ideas)
    while game.frame.status == "playing" and (command := solver.answer(game.frame)):
        game.step(command)
    return game.frame
