"""What the things that may be in a place could do to a player who stepped there now."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from wumpus.core import Frame, Place, claims
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.end_conditions import AfterStep
from wumpus.plugins.reasoning.index import Danger
from wumpus.plugins.reasoning.odds import unproved

_GUARD_FAILS = 0.1
"""A guess at the chance that a guard, or health, is used up by something else in the place."""


class Threats:
    """Allows for guards, health, sleep and first visits. ``frame`` must be kept up to date."""

    def __init__(self, beliefs: Beliefs, frame: Frame) -> None:
        self.frame = frame
        self._beliefs = beliefs
        self._index = beliefs.index
        self._visits: Counter[tuple[str, Place | None]] = Counter()
        self._express = any(verb.express for verb in self._index.claims.of(claims.Walks))

    @property
    def stats(self) -> Mapping[str, int]:
        """The player's stats now."""
        return self.frame.stats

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

    def at(self, place: Place, *, with_wounds: bool = False) -> Iterator[Danger]:
        """Yield the dangers that are not proved to be absent from a place, or harmless just now.

        A wound that the player would live through counts only ``with_wounds``.
        """
        live = [
            danger
            for kind, dangers in self._index.dangers_by_kind.items()
            if self.may_meet(kind, place)
            for danger in dangers
            if self._may_act(danger, place)
        ]
        if not live:
            return
        blows = {danger: self._most_in_a_place(danger.kind) for danger in live}
        left = self._stats_after_theft(place)
        guarded = self._guarded_tags(blows, left)
        live = [d for d in live if d.tag not in guarded or self.outlasts_a_guard(d)]
        wounds = sum(blows[danger] * _wound(danger) for danger in live)
        survives = left.get(self._index.claims.health, 0) > wounds
        for danger in live:
            if with_wounds or not (survives and _wound(danger)) or self._leaves_danger(danger):
                yield danger

    def outlasts_a_guard(self, danger: Danger) -> bool:
        """Say whether a danger is one still, though a guard against its tag is in hand."""
        if isinstance(danger, claims.Traps) or danger in self._index.fatal_endings:
            return True
        return self._leaves_danger(danger)

    def _leaves_danger(self, danger: Danger) -> bool:
        """Say whether a thing dies of striking, and leaves remains that are a danger too."""
        is_mortal = isinstance(danger, claims.Harms) and danger.dies
        return is_mortal and getattr(danger, "leaves", "") in self._index.dangers

    def _may_act(self, danger: Danger, place: Place) -> bool:
        if danger in self._index.fatal_endings:
            return self._ends_game(danger, place) is not False
        is_due = self._meetings(danger.kind, place) + 1 >= danger.visit
        return bool(danger.chance) and is_due and not self._sleeps_through(danger)

    def _ends_game(self, danger: Danger, place: Place) -> bool | None:
        assert isinstance(danger, claims.Harms)
        ending = self._index.fatal_endings[danger]
        return self.after_step(place).ends_with(ending)

    def after_step(self, place: Place | None = None) -> AfterStep:
        """Return how things may stand after a step to a place, or by default to any."""
        kinds = list(self._beliefs.of)
        if place is not None:
            kinds = [kind for kind in kinds if self.may_meet(kind, place)]
        return AfterStep(self.frame, self._beliefs, kinds)

    def _most_in_a_place(self, kind: str) -> int:
        belief = self._beliefs.of[kind]
        return belief.most if belief.stacks else 1

    def _stats_after_theft(self, place: Place) -> dict[str, int]:
        """Return the least that each stat could be, after meeting all that may be in a place."""
        left = dict(self.stats)
        losses = [(takes.kind, takes.stat, takes.amount) for takes in self._index.takes]
        losses += [(c.kind, c.stat, -c.amount) for c in self._index.finds if c.amount < 0]
        losses += [(lock.kind, lock.needs, 1) for lock in self._index.locks if lock.uses_up]
        for kind, stat, amount in losses:
            if stat in left and self._beliefs.may_hold(kind, place):
                left[stat] -= amount * self._most_in_a_place(kind)
        return left

    def _guarded_tags(self, blows: Mapping[Danger, int], stats: Mapping[str, int]) -> set[str]:
        """Return the tags of which the guards in hand would cancel every blow."""
        guards = self._index.guards
        tags = set()
        for tag in {guard.tag for guard in guards}:
            spent = {guard.stat for guard in guards if guard.tag == tag}
            spent_on = {guard.tag for guard in guards if guard.stat in spent}
            needed = sum(count for danger, count in blows.items() if danger.tag in spent_on)
            if sum(stats.get(stat, 0) for stat in spent) >= needed:
                tags.add(tag)
        return tags

    def may_meet(self, kind: str, place: Place) -> bool:
        """Say whether a step toward a place is not proved to meet none of a kind."""
        if self._beliefs.may_hold(kind, place):
            return True
        # An express step may go on to the far end of a passage, which only a percept vouches for.
        belief = self._beliefs.of[kind]
        if not (self._express and belief.most):
            return False
        if self._beliefs.known_map.is_passage(place) is not None:
            return False
        return all(evidence.how != "percept" for evidence in belief.absent.get(place, ()))

    def _sleeps_through(self, danger: Danger) -> bool:
        if not isinstance(danger, claims.Harms) or danger in self._index.fatal_endings:
            return False
        if not self._beliefs.of[danger.kind].asleep:
            return False
        return all(moves.asleep == "stays" for moves in self._index.moves_before[danger])

    def deadliness(self, place: Place) -> dict[str, float]:
        """Return the chance that each kind would kill, if it is in a place."""
        strikes: dict[str, float] = {}
        for danger in self.at(place):
            if isinstance(danger, claims.Harms) and not isinstance(danger, claims.Traps):
                spares = 1 - danger.chance * self._stays_to_strike(danger, place)
                strikes[danger.kind] = 1 - (1 - strikes.get(danger.kind, 0.0)) * spares
        return strikes

    def _stays_to_strike(self, harms: claims.Harms, place: Place) -> float:
        """Return the chance that a thing which is there now is there, and awake, to strike."""
        belief = self._beliefs.of[harms.kind]
        if harms in self._index.fatal_endings:
            chance = 1.0 if self._ends_game(harms, place) else 0.5
        else:
            chance = 0.5 if belief.asleep is not False or harms.visit > 1 else 1.0
        for moves in self._index.moves_before[harms]:
            chance *= max(1 - moves.chance, 1e-3)
        guarded = any(self.stats.get(g.stat) for g in self._index.guards if g.tag == harms.tag)
        only_wounds = 0 < _wound(harms) < self.stats.get(self._index.claims.health, 0)
        if guarded or only_wounds:
            return chance * _GUARD_FAILS
        return chance

    def met(self, kind: str, place: Place) -> float:
        """Return the chance that a step toward a place meets a kind. By express, it may go on."""
        chance = self._beliefs.odds(kind).at(place)
        if chance < 1 and self._express and self.may_meet(kind, place):
            chance = chance or self._beliefs.expected(kind) / self._beliefs.known_map.size
            return unproved(min(1.0, chance * self._beliefs.known_map.spread(place)))
        return chance

    def any_of(self, kinds: dict[str, float], place: Place) -> float:
        """Return the chance that any kind is in a place, and then acts by its own chance."""
        spared = 1.0
        counted = dict[str, float]()
        for kind, acts in kinds.items():
            chance = self.met(kind, place) * acts
            if chance == 1:
                return 1.0
            excluded = sum(
                p for other, p in counted.items() if other in self._beliefs.of[kind].apart
            )
            spared *= 1 - min(1.0, chance / max(1 - excluded, 1e-12))
            counted[kind] = chance
        return unproved(1 - spared) if kinds else 0.0

    def why_harmless(self, danger: Danger, place: Place, some: str) -> str:
        """Say why a danger that may be in a place could not kill or carry just now."""
        if danger in self._index.fatal_endings:
            return f"As things stand, meeting {some} would not lose the game."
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


def _wound(danger: Danger) -> int:
    """Return the health that a danger takes, or 0 if it kills outright or carries."""
    return (danger.amount or 0) if isinstance(danger, claims.Harms) else 0
