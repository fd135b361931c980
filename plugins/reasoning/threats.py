"""What the things that may be in a place could do to a player who stepped there now."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from wumpus.core import Place, claims
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.counting import unproved
from wumpus.plugins.reasoning.index import Danger


class Threats:
    """Allows for guards, health, sleep and first visits. ``stats`` must be kept up to date."""

    def __init__(self, beliefs: Beliefs, stats: Mapping[str, int]) -> None:
        self._beliefs, self._index, self.stats = beliefs, beliefs.index, stats
        self._visits: Counter[tuple[str, Place | None]] = Counter()
        self._express = any(verb.express for verb in self._index.claims.of(claims.Walks))

    def count(self, met: Sequence[tuple[str, Place]]) -> None:
        """Count the meetings that there may have been, with kinds that act only on a later one."""
        for kind, place in met:
            if kind in self._index.moving_delayed_kinds:
                self._visits[kind, None] += 1
            elif self._beliefs.of[kind].allows(place):
                self._visits[kind, place] += 1
            else:
                del self._visits[kind, place]

    def _meetings(self, kind: str, place: Place) -> int:
        return self._visits[kind, None] + self._visits[kind, place] if self._visits else 0

    def at(self, place: Place) -> Iterator[Danger]:
        """Yield the dangers that are not proved to be absent from a place, or harmless just now."""
        beliefs, stats = self._beliefs, self.stats
        live = [
            danger
            for kind, dangers in self._index.dangers_by_kind.items()
            if self._may_meet(kind, place)
            for danger in dangers
            if danger.chance and self._meetings(kind, place) + 1 >= danger.visit
            if not self._sleeps_through(danger)
        ]
        if not live:
            return
        blows = {d: beliefs.of[d.kind].most if beliefs.of[d.kind].stacks else 1 for d in live}
        eaten: Counter[str] = Counter()
        for takes in self._index.takes:
            if beliefs.may_hold(takes.kind, place):
                eaten[takes.stat] += takes.amount * beliefs.of[takes.kind].most
        for tag in {danger.tag for danger in live} if self._index.guards else ():
            stats_held = {guard.stat for guard in self._index.guards if guard.tag == tag}
            spent_on = {guard.tag for guard in self._index.guards if guard.stat in stats_held}
            held = sum(stats.get(stat, 0) - eaten[stat] for stat in stats_held)
            if held >= sum(count for d, count in blows.items() if d.tag in spent_on) > 0:
                live = [danger for danger in live if danger.tag != tag]
        health = self._index.claims.health
        wounds = sum(blows[d] * (getattr(d, "amount", None) or 0) for d in live)
        survives = health and stats.get(health, 0) - eaten[health] > wounds
        yield from (d for d in live if not (survives and getattr(d, "amount", None)))

    def _may_meet(self, kind: str, place: Place) -> bool:
        if self._beliefs.may_hold(kind, place):
            return True
        # An express step may go on to the far end of a passage, which only a percept vouches for.
        belief = self._beliefs.of[kind]
        may_go_on = (
            self._express and self._beliefs.known_map.is_passage(place) is None and belief.most
        )
        return bool(may_go_on) and all(p.how != "percept" for p in belief.absent.get(place, ()))

    def _sleeps_through(self, danger: Danger) -> bool:
        if not (isinstance(danger, claims.Harms) and self._beliefs.of[danger.kind].asleep):
            return False
        return all(moves.asleep == "stays" for moves in self._index.moves_before[danger])

    def deadliness(self, place: Place) -> dict[str, float]:
        """Return the chance that each kind would kill, if it is in a place."""
        strikes: dict[str, float] = {}
        for danger in self.at(place):
            if isinstance(danger, claims.Harms):
                spares = 1 - danger.chance * self._stays_to_strike(danger)
                strikes[danger.kind] = 1 - (1 - strikes.get(danger.kind, 0.0)) * spares
        return strikes

    def _stays_to_strike(self, harms: claims.Harms) -> float:
        """Return the chance that a thing which is there now is there, and awake, to strike."""
        belief = self._beliefs.of[harms.kind]
        chance = 0.5 if belief.asleep is not False or harms.visit > 1 else 1.0
        for moves in self._index.moves_before[harms]:
            chance *= max(1 - moves.chance, 1e-3)
        guarded = any(self.stats.get(g.stat) for g in self._index.guards if g.tag == harms.tag)
        health = self.stats.get(self._index.claims.health, 0)
        return chance * (0.1 if guarded or (harms.amount or health) < health else 1.0)

    def met(self, kind: str, place: Place) -> float:
        """Return the chance that a step toward a place meets a kind. By express, it may go on."""
        chance = self._beliefs.odds(kind).at(place)
        if 0 < chance < 1 and self._express:
            return unproved(min(1.0, chance * self._beliefs.known_map.spread(place)))
        return chance

    def any_of(self, kinds: dict[str, float], place: Place) -> float:
        """Return the chance that any kind is in a place, and then acts by its own chance."""
        spared, counted = 1.0, dict[str, float]()
        for kind, acts in kinds.items():
            chance = self.met(kind, place) * acts
            if chance == 1:
                return 1.0
            kept_apart_from = sum(
                p for other, p in counted.items() if other in self._beliefs.of[kind].apart
            )
            spared *= 1 - min(1.0, chance / max(1 - kept_apart_from, 1e-12))
            counted[kind] = chance
        return unproved(1 - spared) if kinds else 0.0

    def why_harmless(self, danger: Danger, place: Place, some: str) -> str:
        """Say why a danger that may be in a place could not kill or carry just now."""
        if self._sleeps_through(danger):
            return f"Asleep, {some} can do no harm."
        if self._meetings(danger.kind, place) + 1 < danger.visit:
            return f"On this visit {some} would let you be."
        for guard in self._index.guards:
            if guard.tag == danger.tag and self.stats.get(guard.stat, 0) > 0:
                return (
                    f"Your {self._index.name(guard.kind or guard.stat)} would save you from {some}."
                )
        return f"You would live through meeting {some}."
