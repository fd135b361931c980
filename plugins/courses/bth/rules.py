"""A quirk of BTH's simulator: a kill clears the wumpus and its stench only from [1,1] to [4,4].

On the course's usual 4x4 maps these two rules are the plain `target` and `percept`. On a larger
one they claim nothing, since a wumpus outside that corner screams and lives on.
"""

from collections.abc import Iterable

from wumpus.core import Claim, Level, Place, Thing, World, configurable
from wumpus.plugins.hazards.target import Target
from wumpus.plugins.percepts.nearby import Nearby

_SIDE = 4
_SHOT_AT = "bth.shot_at"


def _is_in_corner(place: Place) -> bool:
    return not isinstance(place, tuple) or max(place) <= _SIDE


def _fits_in_corner(level: Level) -> bool:
    topology = level.topology
    return max(getattr(topology, "width", 0), getattr(topology, "height", 0)) <= _SIDE


@configurable
class CornerTarget(Target):
    """As `target`, but dies only from [1,1] to [4,4], as in BTH's simulator."""

    def struck(self, world: World, thing: Thing) -> bool:
        world.remember(_SHOT_AT, thing.at)
        if _is_in_corner(thing.at):
            return super().struck(world, thing)
        world.tell(self.event, self.text)
        return True

    def claim(self, level: Level) -> Iterable[Claim] | None:  # type: ignore[override]
        return super().claim(level) if _fits_in_corner(level) else None


@configurable
class CornerPercept(Nearby):
    """As `percept`, but a hit on a `bth-target` ends it only from [1,1] to [4,4]."""

    @property
    def steady(self) -> bool:
        return False

    def sense(self, world: World) -> None:
        shot_at = world.recall(_SHOT_AT)
        at = world.player.at
        if shot_at is None:
            super().sense(world)
        elif not _is_in_corner(at) and shot_at in world.geometry.beside(at):
            world.perceive(self.name)

    def claim(self, level: Level) -> Iterable[Claim] | None:  # type: ignore[override]
        return super().claim(level) if _fits_in_corner(level) else None
