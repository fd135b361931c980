"""The chance that a danger which moves comes to the player, in the turn of a command."""

from wumpus.core import PLAYER, Place, claims
from wumpus.plugins.advisor.costs import cost_of
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.reasoning import changes
from wumpus.plugins.reasoning.counting import Odds, unproved
from wumpus.plugins.reasoning.reasoner import GameReasoner

_MOST_TICKS = 8


class Movers:
    """Holds for one turn. What may land anywhere on each beat is left out: nothing avoids it."""

    def __init__(self, reasoner: GameReasoner, goal: Goal) -> None:
        self._reasoner = reasoner
        self._goal = goal
        self._odds: dict[tuple[claims.Moves, int, Place | None], list[Odds]] = {}

    def set_off_by(self, *triggers: str) -> list[claims.Moves]:
        """List the ways in which things that could hurt may move, after a beat or some signals."""
        beliefs = self._reasoner.beliefs.of
        claimed = [moves for moves in self._reasoner.index.moves if moves.on in triggers]
        waking = {moves.kind for moves in claimed if moves.asleep != "stays"}
        return [
            moves
            for moves in claimed
            if moves.chance and beliefs[moves.kind].most
            if moves.kind in waking or not beliefs[moves.kind].asleep
            if moves.heads != "away" and PLAYER not in moves.avoid
            if moves.to == "exit" or moves.on != "beat"
            if moves.tramples or self._could_hurt(moves.kind)
        ]

    def _could_hurt(self, kind: str) -> bool:
        reasoner = self._reasoner
        index, stats, most = reasoner.index, reasoner.frame.stats, reasoner.beliefs.of[kind].most
        for danger in index.dangers_by_kind.get(kind, ()):
            # One guard may be spent on what was in the place already.
            spare = sum(stats.get(g.stat, 0) for g in index.guards if g.tag == danger.tag) - most
            shared = any(
                other.tag == danger.tag and other.kind != kind
                for others in index.dangers_by_kind.values()
                for other in others
            )
            if danger.chance and spare < shared:
                return True
        thefts = {takes.stat: -takes.amount * most for takes in index.takes if takes.kind == kind}
        return bool(thefts and cost_of(reasoner, self._goal, thefts))

    def arrivals(self, place: Place, act: claims.Acts, *signals: str) -> dict[str, float]:
        """Return the chance that each kind is with a player who is in a place after a verb."""
        ticks = _MOST_TICKS if act.ticks is None else min(act.ticks, _MOST_TICKS)
        triggers = [*signals, act.signal, "beat"] if ticks else [*signals, act.signal]
        found: dict[str, float] = {}
        for moves in self.set_off_by(*triggers):
            if chance := self._arrival(moves, place, ticks if moves.on == "beat" else 1):
                found[moves.kind] = max(found.get(moves.kind, 0.0), chance)
        return found

    def _arrival(self, moves: claims.Moves, place: Place, steps: int) -> float:
        beliefs = self._reasoner.beliefs
        if moves.to == "anywhere":
            return unproved(moves.chance * beliefs.expected(moves.kind) / beliefs.known_map.size)
        if self._surely_steps_in(moves, place):
            return 1.0
        key = (moves, steps, place if moves.heads == "toward" else None)
        if key not in self._odds:
            odds, self._odds[key] = beliefs.odds(moves.kind), []
            for _ in range(steps):
                odds = changes.odds_after_step(beliefs.known_map, moves, odds, place)
                self._odds[key].append(odds)
        chance = sum(odds.at(place) for odds in self._odds[key])
        return chance and unproved(min(chance, 1.0))

    def _surely_steps_in(self, moves: claims.Moves, place: Place) -> bool:
        """Say whether a pursuer at full speed is known to be one step from a place."""
        if moves.heads != "toward" or moves.chance < 1 or moves.avoid:
            return False
        belief, known_map = self._reasoner.beliefs.of[moves.kind], self._reasoner.known_map
        beside = any(place in known_map.exits(at) for at in belief.present)
        return beside and belief.asleep is False
