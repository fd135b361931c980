"""Let the fair solver play a real game, from its frames."""

from wumpus.core import Game, Record, claims, load_pack
from wumpus.play.runs.daily import puzzle_of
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


def winning(game):
    """Return the commands with which the solver wins."""
    commands = []
    listening = game.bus.on(Record, lambda record: commands.append(str(record.command)))
    assert solve(game).status == "won"
    listening.cancel()
    return commands


def daily_game(date):
    puzzle = puzzle_of(date)
    return Game(load_pack(puzzle.pack, settings=puzzle.settings), puzzle.seed)
