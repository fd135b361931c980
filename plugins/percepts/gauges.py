"""Stats that are measured from the world."""

from collections.abc import Iterable
from functools import cached_property

from wumpus.core import Claim, Level, Place, Rule, World, claims, configurable, option, place_name


@configurable
class _Gauge(Rule):
    stat: str = option("", help="The stat that shows it. By default, the table's name.")

    @cached_property
    def name(self) -> str:
        return self.stat or self.key.rpartition(".")[2]

    @property
    def stats(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def steady(self) -> bool:
        return True


@configurable
class Visited(_Gauge):
    """Counts the places in which the player has ended a turn."""

    def sense(self, world: World) -> None:
        note = f"{self.key}.{place_name(world.player.at)}"
        if not world.recall(note):
            world.remember(note, True)
            world.add(self.name, 1)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Changes(self.name)]


@configurable
class Distance(_Gauge):
    """Measures the squares to the nearest thing of a kind, across plus along, walls ignored."""

    to: str = option(names_things=True, help="The kind.")

    def sense(self, world: World) -> None:
        at = world.player.at
        period = world.geometry.period
        distances = (squares_apart(at, thing.at, period) for thing in world.things(self.to))
        world.set_count(self.name, min(distances, default=0))

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Changes(self.name)]


def squares_apart(one: Place, other: Place, period: tuple[int, int] | None) -> int:
    """Count the squares between two places, across plus along. Rooms are all 1 apart."""
    if isinstance(one, int) or isinstance(other, int):
        return int(one != other)
    gaps = [abs(a - b) for a, b in zip(one, other, strict=True)]
    if period:
        gaps = [min(gap, side - gap) for gap, side in zip(gaps, period, strict=False)]
    return sum(gaps)
