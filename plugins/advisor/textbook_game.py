"""Recognise the textbook's kind of game by its claims, so that expectimax can weigh its gambles.

That is an open grid with one prize to fetch, one kind of danger that lies by chance, and one
beast that can be shot. Squares that may hold any other danger are left alone.
"""

import functools
from typing import NamedTuple

from wumpus.core import Grid, claims
from wumpus.plugins.advisor.expectimax import BitGrid, SearchState, Stakes, board_of, simplest
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.advisor.position import Position

_ACTIONS_PER_SQUARE = 3.5
"""The actions that a new square typically takes."""


class TextbookGame(NamedTuple):
    """The kinds that play each part, the verb that shoots, and what is at stake."""

    prize: str
    pit: str
    beast: str
    bow: claims.Shoots
    action_cost: int
    stakes: Stakes

    def can_pay(self, squares: int) -> bool:
        """Say whether even a safe search of so many squares would cost less than the prize."""
        return squares <= round(2 * self.stakes.gold / self.stakes.walk)

    def board(self, position: Position) -> BitGrid:
        """Return the game's squares as bits."""
        grid = position.reasoner.known_map.public
        assert isinstance(grid, Grid)
        return board_of(grid.width, grid.height, self.stakes)

    def state(self, position: Position) -> SearchState:
        """Return what is known, as the search takes it."""
        board = self.board(position)
        reasoner = position.reasoner
        beliefs = reasoner.beliefs
        known_map = reasoner.known_map
        maybe_pit = board.bits(filter(beliefs.of[self.pit].allows, board.bit))
        breezes = (
            board.bits(at for _, at in clause) & maybe_pit
            for clause, support in beliefs.clauses.items()
            if not support.factor and all(kind == self.pit for kind, _ in clause)
        )
        barred = [
            square
            for square in known_map.frontier
            if position.is_barred(square)
            or position.is_suspect(square)
            or any(d.kind not in (self.pit, self.beast) for d in reasoner.threats.at(square))
        ]
        return SearchState(
            unvisited=board.whole & ~board.bits(known_map.visited),
            maybe_pit=maybe_pit,
            breezes=simplest(breezes),
            lairs=board.bits(at for at in board.bit if beliefs.may_hold(self.beast, at)),
            armed=position.frame.stats.get(self.bow.ammo, 1) > 0,
            barred=board.bits([*known_map.always_empty, *barred]),
        )


@functools.lru_cache(maxsize=32)
def textbook_game(goal: Goal) -> TextbookGame | None:
    """Return the game, if the claims describe one."""
    known = goal.claims
    placed = {claim.kind: claim for claim in known.of(claims.Placed)}
    warned = {
        kind
        for sensed in known.of(claims.Sensed)
        if sensed.within == 1 and not (sensed.misses or sensed.false_alarms or sensed.diagonals)
        for kind in sensed.of
    }
    fatal = [c.kind for c in known.of(claims.Harms) if c.kind in warned and c.amount is None]
    by_chance = [kind for kind in fatal if placed[kind].chance or placed[kind].count == (0, 0)]
    pits = [kind for kind in by_chance if kind not in goal.killable]
    beasts = [kind for kind in fatal if kind in goal.killable and placed[kind].count == (1, 1)]
    prizes = [item.kind for item in goal.needed({})]
    one_prize = len(prizes) == 1 and placed[prizes[0]].count == (1, 1)
    action_cost = -goal.points("command")
    if not (goal.leaves and pits and beasts and one_prize and action_cost > 0 and _is_plain(goal)):
        return None
    stakes = Stakes(
        pit_chance=placed[pits[0]].chance,
        gold=goal.points_for_winning + goal.points("stat", goal.leaves.prize),
        death=-goal.points("ending", "lost"),
        arrow=-goal.points("stat", "shots"),
        walk=_ACTIONS_PER_SQUARE * action_cost,
    )
    return TextbookGame(prizes[0], pits[0], beasts[0], goal.bows[0], action_cost, stakes)


def _is_plain(goal: Goal) -> bool:
    """Say whether the player walks and shoots straight ahead, on a grid where nothing moves."""
    known = goal.claims
    grid = next(iter(known.of(claims.Shaped)), claims.Shaped()).geometry
    if not isinstance(grid, Grid) or grid.wrap or grid.links:
        return False
    return (
        [(verb.by, verb.slips) for verb in known.of(claims.Walks)] == [("ahead", 0)]
        and [(bow.by, bow.most) for bow in goal.bows] == [("ahead", 0)]
        and not (known.of(claims.Moves) or goal.quarry)
    )
