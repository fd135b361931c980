"""Warnings: say that something is near, and never where."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from wumpus.core import (
    BadOption,
    Claim,
    Level,
    Percept,
    Rule,
    Text,
    World,
    claims,
    colour,
    configurable,
    odds,
    option,
)


@configurable
class _Warning(Rule):
    id: str = option("", help="The percept's id. By default, its table's name, or else its kind's.")
    text: Text = option("", help="What the player reads; a list gives several wordings.")
    glyph: str = option("", help="One ASCII character for maps. By default, the id's first.")
    colour: str = colour(help="Its colour in text and on maps.")

    @cached_property
    def name(self) -> str:
        return self.id or self.kind or self.key.rpartition(".")[2]

    @property
    def percepts(self) -> Mapping[str, Percept]:
        return {self.name: Percept(text=self.text, glyph=self.glyph, colour=self.colour)}


@configurable
class Nearby(_Warning):
    """Is sensed while a thing is within some exits of the player."""

    of: tuple[str, ...] = option(
        (), names_things=True, help="The kinds that give it. By default, the table's own."
    )
    within: int = option(1, low=0, high=50, help="How many exits away; 0 is the player's place.")
    here: bool = option(False, help="It is sensed in the thing's own place too.")
    misses: float = odds(
        0, help="The chance, in each turn, that it is not sensed when it should be."
    )
    false_alarms: float = odds(0, help="The chance, in each turn, that it is sensed with no cause.")

    def __attrs_post_init__(self) -> None:
        if not (self.of or self.kind):
            raise BadOption("of", 'a percept needs the kinds that give it. Add of = ["KIND"].')

    @property
    def steady(self) -> bool:
        return not (self.misses or self.false_alarms)

    def sense(self, world: World) -> None:
        kinds, within = self.of or (self.kind,), self.within
        if within > 1:
            sensed = world.holds(world.geometry.around(world.player.at, within), kinds)
        else:
            sensed = within == 1 and world.is_near(kinds)
        if (self.here or not within) and not sensed:
            sensed = world.holds((world.player.at,), kinds)
        if error := self.misses if sensed else self.false_alarms:
            sensed ^= world.dice(self.key).chance(error)
        if sensed:
            world.perceive(self.name)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [
            claims.Sensed(
                self.name,
                self.of or (self.kind,),
                self.within,
                self.here,
                misses=self.misses,
                false_alarms=self.false_alarms,
            )
        ]


@configurable
class Otherwise(_Warning):
    """Is sensed when nothing else is."""

    @property
    def order(self) -> int:
        return 1

    def sense(self, world: World) -> None:
        if not world.percepts:
            world.perceive(self.name)

    def claim(self, level: Level) -> Iterable[Claim]:
        # Of no kind, so that it spoils the proof of another percept only by sharing its id.
        return [claims.Sensed(self.name, false_alarms=0.5, otherwise=True)]
