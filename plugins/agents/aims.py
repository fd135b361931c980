"""What a level's claims say of winning and scoring, sorted for an agent."""

import functools
from collections.abc import Iterator

import msgspec

from wumpus.core import Claim, Claims, Grid, claims


class Aims:
    """To win, kill the ``quarry``, fetch what is ``needed``, and go to the ``goal`` or leave.

    ``claims`` are those that the agent plays by.
    """

    def __init__(self, given: Claims) -> None:
        known = self.claims = msgspec.structs.replace(given, all=tuple(_hopeful(given)))
        endings = known.of(claims.Ends)
        wins = [ending for ending in endings if ending.status == "won" and not ending.turns]
        self.ending = wins[0] if wins else claims.Ends()
        reached = [sought.kind for sought in known.of(claims.Sought) if sought.wins]
        self.goal = self.ending.at or "".join(reached[:1] if not wins else ())
        self.leaves = next(iter(known.of(claims.Leaves)), None)
        self.killable = [t.kind for t in known.of(claims.Struck) if t.dies and t.kind != "player"]
        self.quarry = [kind for kind in self.killable if kind in self.ending.gone]
        self.items = known.of(claims.Found)
        self.signals = {act.signal: act.verb for act in known.of(claims.Acts) if act.signal}
        self.bows = sorted(known.of(claims.Shoots), key=lambda bow: bow.by != "steered")
        self.steer = next((verb.verb for verb in known.of(claims.Steers)), "")
        self.fatal_lack = {s: n for e in endings if e.status == "lost" for s, n in e.below.items()}
        self.fair = next((claim for claim in known.of(claims.Redeals) if claim.fair), None)

    def needed(self, stats: dict[str, int]) -> list[claims.Found]:
        """Return the items without which the game is not yet won, or which score."""
        wants = dict(self.ending.has)
        if self.leaves and self.leaves.prize:
            wants[self.leaves.prize] = 1
        return [
            item
            for item in self.items
            if stats.get(item.stat, 0) < wants.get(item.stat, 0)
            or item.kind in self.ending.gone
            or self.points("stat", item.stat) * item.amount > 0
        ]

    def points(self, per: str, of: str | None = None) -> int:
        """Return the score for each of something."""
        scores = self.claims.of(claims.Scores)
        return sum(term.points for term in scores if term.per == per and of in (None, term.of))


aims_of = functools.lru_cache(maxsize=32)(Aims)


def _hopeful(known: Claims) -> Iterator[Claim]:
    """Yield the claims as an agent must take them, which has to play whatever is left unsaid.

    A rule without claims is taken to do nothing, unless it belongs to a thing that gives a
    warning. A fair grid is dealt for a player who fears only what gives one.
    """
    sensed = {kind for claim in known.of(claims.Sensed) for kind in claim.of}
    grid = any(isinstance(shape.geometry, Grid) for shape in known.of(claims.Shaped))
    fair_grid = grid and any(claim.fair for claim in known.of(claims.Redeals))
    for claim in known.all:
        if isinstance(claim, claims.Silent):
            if claim.kind in sensed and "meet" in claim.phases:
                yield claims.Harms(chance=0.5, rule=claim.rule, kind=claim.kind)
        elif not (fair_grid and isinstance(claim, claims.Harms) and claim.kind not in sensed):
            yield claim
