"""The agent `expert`: `logic`, until no safe square is left. Then it weighs the odds."""

from wumpus.core import place_name
from wumpus.plugins.agents.expectimax import (
    GOLD,
    WALK,
    Belief,
    Board,
    Option,
    board_of,
    simplest,
    worth_of_options,
)
from wumpus.plugins.agents.knowledge_base import line_of_fire
from wumpus.plugins.agents.logic import LogicAgent
from wumpus.plugins.agents.plans import Plan, Pose, Way, ways_from

MOST_SQUARES = round(2 * GOLD / WALK)
"""On a larger grid, even a safe search would cost more than the gold is worth."""


class ExpertAgent(LogicAgent):
    """Gambles on a square, shoots or leaves, whichever is worth most at the textbook's odds."""

    name = "expert"

    def explore(self, pose: Pose) -> Plan | None:
        if (
            len(self.known.felt) == 1
            and self.known.grid.width * self.known.grid.height > MOST_SQUARES
        ):
            return self.leave(pose, "Searching so large a cave would cost more than the gold.")
        return super().explore(pose)

    def when_stuck(self, pose: Pose, *, armed: bool) -> Plan:
        board = board_of(self.known.grid.width, self.known.grid.height)
        belief = self._belief(board, armed)
        worth = worth_of_options(board, belief) if self.known.is_consistent() else {}
        best, most = None, 0.0
        for way in ways_from(pose, self.known) if any(w > 0 for w in worth.values()) else ():
            option = self._option_at(way, board, belief)
            gain = worth.get(option, 0) - way.cost - bool(option.shoot)
            if gain > most:
                best, most = way, gain
        if best is None:
            return self.leave(pose, "No square left is safe or worth its risk, so I climb out.")
        verdict = f"That is worth about {most:.0f} points more than leaving."
        option = self._option_at(best, board, belief)
        if option.shoot:
            hit = option.shoot.bit_count() / belief.lairs.bit_count()
            shot = f"a shot from {place_name(best.pose.at)} has a {hit:.0%} chance to hit"
            return best.plan(f"No square left is safe, but {shot}. {verdict}", then="shoot")
        square = best.pose.at
        risk = 1 - (1 - self.known.chance_of_pit(square)) * (
            1 - self.known.chance_of_wumpus(square)
        )
        gamble = f"I try {place_name(square)}, at a {risk:.0%} risk of death"
        return best.plan(f"No square left is safe, so {gamble}. {verdict}")

    def _belief(self, board: Board, armed: bool) -> Belief:
        known = self.known
        return Belief(
            unvisited=board.whole & ~board.bits(known.felt),
            maybe_pit=board.whole & ~board.bits(known.no_pit),
            breezes=simplest(map(board.bits, known.clauses())),
            lairs=board.bits(filter(known.chance_of_wumpus, board.bit)),
            armed=armed,
            barred=board.bits([*known.walls, *filter(known.is_doubtful, known.frontier)]),
        )

    def _option_at(self, way: Way, board: Board, belief: Belief) -> Option:
        """Return what one would be doing at the end of a way: entering a square, or shooting."""
        if way.pose.at not in self.known.felt:
            return Option(enter=board.bit[way.pose.at])
        return Option(shoot=board.bits(line_of_fire(self.known.grid, *way.pose)) & belief.lairs)
