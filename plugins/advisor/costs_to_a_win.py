"""What a change in the player's stats, or in the things that are left, would do to a win."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from wumpus.core import claims
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.reasoning.reasoner import GameReasoner

Cost: TypeAlias = Literal["", "short", "loss"]
"""Nothing; too little of something to win; or the game."""


def cost_of(
    reasoner: GameReasoner, goal: Goal, changes: Mapping[str, int], removed: str = ""
) -> Cost:
    """Say what it would cost to add some amounts to the stats, and to remove one of a kind."""
    before = reasoner.frame.stats
    after = dict(before)
    for stat, amount in changes.items():
        after[stat] = max(0, before.get(stat, 0) + amount)
    for refill in goal.changes:
        if refill.least is not None and refill.stat in after:
            after[refill.stat] = max(after[refill.stat], refill.least)
    for ending in reasoner.index.endings:
        if ending.at or not _may_hold(reasoner, ending, after, removed):
            continue
        if ending.status == "won":
            if _surely_gone(reasoner, ending, removed):
                return ""
        elif not _may_hold(reasoner, ending, before, ""):
            return "loss"
    for stat in changes:
        if after[stat] < min(before.get(stat, 0), _needed(reasoner, goal, stat, removed)):
            return "short"
    return ""


def _may_hold(
    reasoner: GameReasoner, ending: claims.Ends, stats: Mapping[str, int], removed: str
) -> bool:
    beliefs = reasoner.beliefs.of
    for kind in ending.gone:
        if kind in beliefs and beliefs[kind].fewest > (kind == removed):
            return False
    for kind in ending.left:
        if kind not in beliefs or beliefs[kind].most <= (kind == removed):
            return False
    return (
        reasoner.frame.turn + 1 >= ending.turns
        and all(stats.get(stat, 0) >= least for stat, least in ending.has.items())
        and all(stats.get(stat, 0) < limit for stat, limit in ending.below.items())
    )


def _surely_gone(reasoner: GameReasoner, ending: claims.Ends, removed: str) -> bool:
    beliefs = reasoner.beliefs.of
    return all(beliefs[kind].most <= (kind == removed) for kind in ending.gone if kind in beliefs)


def _needed(reasoner: GameReasoner, goal: Goal, stat: str, removed: str) -> int:
    """Return how much of a stat a win takes, beyond what is sure to lie about."""
    beliefs = reasoner.beliefs.of
    needed = goal.wanted_stats.get(stat, 0)
    if goal.bows and all(bow.ammo == stat for bow in goal.bows):
        needed += sum(beliefs[kind].fewest for kind in goal.quarry)
        if removed in goal.quarry:
            needed -= 1
    lying = (i.amount * beliefs[i.kind].fewest for i in goal.items if i.stat == stat)
    return needed - sum(amount for amount in lying if amount > 0)
