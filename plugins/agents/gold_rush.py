"""Recognise the textbook's kind of game by its claims, and pick `expert`'s gambles in it.

That is an open grid with one prize to fetch, one kind of danger that lies by chance, and one
beast that can be shot. Squares that may hold any other danger are left alone.
"""

import functools
from typing import NamedTuple

from wumpus.core import Command, Grid, claims, place_name
from wumpus.plugins.agents.aims import Aims
from wumpus.plugins.agents.expectimax import (
    Belief,
    Board,
    Option,
    Stakes,
    board_of,
    simplest,
    worth_of_options,
)
from wumpus.plugins.agents.plans import Plan, Pose, Way, ways_from
from wumpus.plugins.agents.recollection import Recollection
from wumpus.plugins.reasoning.reasoner import GameReasoner

_WALK = 3.5
"""The actions that a new square typically takes."""


class GoldRush(NamedTuple):
    """The kinds that play each part, the verb that shoots, and what is at stake."""

    prize: str
    pit: str
    beast: str
    bow: claims.Shoots
    action: int
    stakes: Stakes

    @staticmethod
    @functools.lru_cache(maxsize=32)
    def of(aims: Aims) -> "GoldRush | None":
        """Return the game, if the claims describe one."""
        known, shape = aims.claims, next(iter(aims.claims.of(claims.Shaped)), claims.Shaped())
        placed = {claim.kind: claim for claim in known.of(claims.Placed)}
        senses, walks = known.of(claims.Sensed), known.of(claims.Walks)
        warned = {
            k for c in senses if c.within == 1 and not c.misses + c.false_alarms for k in c.of
        }
        fatal = [c.kind for c in known.of(claims.Harms) if c.kind in warned and c.amount is None]
        by_chance = [kind for kind in fatal if placed[kind].chance or placed[kind].count == (0, 0)]
        pits = [kind for kind in by_chance if kind not in aims.killable]
        beasts = [kind for kind in fatal if kind in aims.killable and placed[kind].count == (1, 1)]
        prizes = [item.kind for item in aims.needed({}) if placed[item.kind].count == (1, 1)]
        plain = (
            isinstance(shape.geometry, Grid) and not (shape.geometry.wrap or shape.geometry.links)
            and [(verb.by, verb.slips) for verb in walks] == [("ahead", 0)]
            and [(bow.by, bow.most) for bow in aims.bows] == [("ahead", 0)]
            and not (known.of(claims.Moves) or aims.quarry)
            and len(prizes) == len(aims.needed({})) == 1
        )  # fmt: skip
        action = -aims.points("command")
        if not (plain and aims.leaves and pits and beasts and action > 0):
            return None
        won, lost = aims.points("ending", "won"), aims.points("ending", "lost")
        gold = won + aims.points("stat", aims.leaves.prize)
        stakes = Stakes(
            placed[pits[0]].chance, gold, -lost, -aims.points("stat", "shots"), _WALK * action
        )
        return GoldRush(prizes[0], pits[0], beasts[0], aims.bows[0], action, stakes)

    def can_pay(self, squares: int) -> bool:
        """Say whether even a safe search of so many squares would cost less than the prize."""
        return squares <= round(2 * self.stakes.gold / self.stakes.walk)

    def best_gamble(self, known: GameReasoner, memory: Recollection, pose: Pose) -> Plan | None:
        """Plan the step or the shot that is worth most, if any is worth more than leaving."""
        grid, visited = known.known_map.public, known.known_map.visited
        assert isinstance(grid, Grid)
        board = board_of(grid.width, grid.height, self.stakes)
        belief = self._belief(board, known, memory)
        worth = worth_of_options(board, belief)
        if not any(points > 0 for points in worth.values()):
            return None

        def option_at(way: Way) -> Option:
            bit = board.bit[way.pose.at]
            if way.pose.at not in visited:
                return Option(enter=bit)
            return Option(shoot=board.lines[bit][(way.pose.facing or 0) // 90] & belief.lairs)

        def gain(way: Way) -> float:
            option = option_at(way)
            return worth.get(option, 0) - (way.cost + bool(option.shoot)) * self.action

        ways = ways_from(
            pose, known, lambda at, to: 0, lambda at: at in visited and memory.is_safe(at)
        )
        best = max(ways, key=gain)
        if gain(best) <= 0:
            return None
        verdict = f"That is worth about {gain(best):.0f} points more than leaving."
        square = best.pose.at
        if lairs := option_at(best).shoot:
            hit = lairs.bit_count() / belief.lairs.bit_count()
            shot = f"a shot from {place_name(square)} has a {hit:.0%} chance to hit"
            return best.plan(
                f"No square left is safe, but {shot}. {verdict}", [Command(self.bow.verb)]
            )
        gamble = f"I try {place_name(square)}, at a {memory.risk(square):.0%} risk of death"
        return best.plan(f"No square left is safe, so {gamble}. {verdict}")

    def _belief(self, board: Board, known: GameReasoner, memory: Recollection) -> Belief:
        beliefs, known_map = known.beliefs, known.known_map
        maybe_pit = board.bits(filter(beliefs.of[self.pit].allows, board.bit))
        breezes = (
            board.bits(at for _, at in clause) & maybe_pit
            for clause, grounds in beliefs.clauses.items()
            if not grounds.factor and all(kind == self.pit for kind, _ in clause)
        )
        barred = [
            square
            for square in known_map.frontier
            if memory.is_doubtful(square)
            or any(danger.kind not in (self.pit, self.beast) for danger in known.threats.at(square))
        ]
        return Belief(
            unvisited=board.whole & ~board.bits(known_map.visited),
            maybe_pit=maybe_pit,
            breezes=simplest(breezes),
            lairs=board.bits(at for at in board.bit if beliefs.may_hold(self.beast, at)),
            armed=known.frame.stats.get(self.bow.ammo, 1) > 0,
            barred=board.bits([*known_map.always_empty, *barred]),
        )
