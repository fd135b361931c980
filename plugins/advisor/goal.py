"""What a level's claims say of winning, losing and scoring."""

import functools
from collections.abc import Mapping

import msgspec

from wumpus.core import Claim, Claims, claims
from wumpus.plugins.reasoning.index import index_of


class Goal:
    """To win, kill the ``quarry``, fetch what is `needed`, and go to the ``destination`` or leave.

    That is the way of ``ending``, the first of the ``wins`` that does not wait for a turn.
    ``signal_verbs`` has the verb that gives each signal.
    """

    def __init__(self, known: Claims) -> None:
        self.claims = known
        index = index_of(known)
        endings = known.of(claims.Ends)
        self.wins = [ending for ending in endings if ending.status == "won"]
        self.wins += [claims.Ends(at=goal.kind) for goal in known.of(claims.Sought) if goal.wins]
        self.ending = min(self.wins, key=lambda ending: ending.turns, default=claims.Ends())
        self.destination = self.ending.at
        self.leaves = next(iter(known.of(claims.Leaves)), None)
        self.killable = [target.kind for target in index.targets if target.dies]
        self.quarry = [kind for kind in self.killable if kind in self.ending.gone]
        self.items = index.finds
        surest_last = sorted(index.acts, key=lambda act: act.sure)
        self.signal_verbs = {act.signal: act.verb for act in surest_last if act.signal}
        self.walks = known.of(claims.Walks)
        self.bows = sorted(known.of(claims.Shoots), key=lambda bow: bow.by == "steered")
        self.steer = next((verb.verb for verb in known.of(claims.Steers)), "")
        self.fair = next((claim for claim in index.redeals if claim.fair), None)
        self.changes = known.of(claims.Changes)
        self.scores = known.of(claims.Scores)
        self.losing_stats = {stat for e in endings if e.status == "lost" for stat in e.below}
        """The stats whose lack loses the game."""
        self.wanted_stats = dict(self.ending.has)
        """The least of each stat that a win takes."""
        if self.leaves and self.leaves.prize:
            self.wanted_stats[self.leaves.prize] = 1
        self.points_for_winning = self.points("ending", "won") + self.points("prize")
        self.traps = known.of(claims.Traps)
        self._keys = {lock.needs for lock in index.locks}
        self._scoring = [item for item in self.items if self.points_for(item) > 0]

    def needed(self, stats: Mapping[str, int]) -> list[claims.Found]:
        """Return the items that a win still takes, that open a lock, or that score."""
        return [
            item
            for item in self.items
            if stats.get(item.stat, 0) < self.wanted_stats.get(item.stat, 0)
            or item.kind in self.ending.gone
            or item.stat in self._keys
            or item in self._scoring
        ]

    def wins_by_leaving(self, stats: Mapping[str, int]) -> bool:
        """Say whether to leave with these stats is to win."""
        if self.leaves is None:
            return False
        return not self.leaves.prize or stats.get(self.leaves.prize, 0) > 0

    def points(self, per: str, of: str | None = None) -> int:
        """Return the score for each of something."""
        return sum(term.points for term in self.scores if term.per == per and of in (None, term.of))

    def points_for(self, item: claims.Found) -> int:
        """Return the score for picking an item up."""
        return self.points("stat", item.stat) * item.amount

    def worth_of(self, item: claims.Found, stats: Mapping[str, int]) -> int:
        """Return the same, and the score for a win too if the item is the prize that one lacks."""
        is_prize = self.leaves and item.stat == self.leaves.prize and not stats.get(item.stat)
        return self.points_for(item) + (self.points_for_winning if is_prize else 0)


goal_of = functools.lru_cache(maxsize=32)(Goal)


@functools.lru_cache(maxsize=32)
def assuming_the_best(known: Claims) -> Claims:
    """Return the claims as one must take them who has to play, whatever is left unsaid.

    A rule without claims is taken to do nothing, unless it belongs to a thing that gives a warning.
    """
    if not known.of(claims.Silent):
        return known
    sensed = {kind for claim in known.of(claims.Sensed) for kind in claim.of}
    assumed: list[Claim] = []
    for claim in known.all:
        if not isinstance(claim, claims.Silent):
            assumed.append(claim)
        elif claim.kind in sensed and "meet" in claim.phases:
            assumed.append(claims.Harms(chance=0.5, rule=claim.rule, kind=claim.kind))
    return msgspec.structs.replace(known, all=tuple(assumed))
