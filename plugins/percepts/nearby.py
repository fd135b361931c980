"""Warnings: say that something is near, and at most how many, how far or which way."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from wumpus.core import (
    BadOption,
    Claim,
    Grid,
    Level,
    Percept,
    Place,
    Rule,
    Text,
    World,
    claims,
    colour,
    configurable,
    distances,
    odds,
    option,
)
from wumpus.plugins.percepts import ranges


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
    """Is sensed while a thing is within some exits of the player.

    With a `reading`, frames hold its value in `readings` while it is sensed. The value
    fills `{reading}` in the text, or else follows it.
    """

    of: tuple[str, ...] = option(
        (), names_things=True, help="The kinds that give it. By default, the table's own."
    )
    within: int = option(1, low=0, high=50, help="How many exits away; 0 is the player's place.")
    here: bool = option(False, help="It is sensed in the thing's own place too.")
    misses: float = odds(
        0, help="The chance, in each turn, that it is not sensed when it should be."
    )
    false_alarms: float = odds(0, help="The chance, in each turn, that it is sensed with no cause.")
    reading: Literal["", "count", "distance", "bearing"] = option(
        "",
        help="Its value: how many places in range hold one, how many exits away the nearest is, "
        "or that one's degrees clockwise from north.",
    )
    diagonals: bool = option(False, help="On a grid, a step across a corner counts as an exit.")
    ahead: bool = option(False, help="On a grid, only the line that the player faces is in range.")

    def __attrs_post_init__(self) -> None:
        if not (self.of or self.kind):
            raise BadOption("of", 'a percept needs the kinds that give it. Add of = ["KIND"].')
        if self.ahead and self.diagonals:
            raise BadOption("diagonals", "the line ahead has no diagonals. Remove one of the two.")
        if self.reading and self.false_alarms:
            advice = "Remove `false_alarms`, or `reading`."
            raise BadOption("false_alarms", f"a false alarm has no {self.reading}. {advice}")
        if self.reading == "bearing" and self._reaches_own_place:
            advice = "Remove `here`, and keep `within` above 0."
            raise BadOption("reading", f"the player's own place has no bearing. {advice}")

    @property
    def readings(self) -> Mapping[str, str]:
        return {self.name: self.reading} if self.reading else {}

    @property
    def _reaches_own_place(self) -> bool:
        return self.here or not self.within

    @cached_property
    def _is_plain(self) -> bool:
        return not (self.reading or self.diagonals or self.ahead)

    @property
    def steady(self) -> bool:
        return not (self.misses or self.false_alarms or self.ahead)

    @property
    def phases(self) -> tuple[str, ...]:
        return ("sense",) if self._is_plain else ("lay", "sense")

    def lay(self, world: World) -> None:
        geometry = world.geometry
        if (self.diagonals or self.ahead) and not isinstance(geometry, Grid):
            key = "ahead" if self.ahead else "diagonals"
            raise BadOption(key, f"`{key}` needs a grid. Remove it.")
        if self.reading == "bearing" and ranges.position(geometry, geometry.places[0]) is None:
            advice = 'Use reading = "distance", or a grid.'
            raise BadOption("reading", f"this world has no north, so no bearings. {advice}")
        for other in world.level.rules.values():
            has_reading = isinstance(other, Nearby) and other.reading and other.name == self.name
            if self.reading and has_reading and other is not self:
                cause = f"[{other.key}] gives {self.name!r} a reading too"
                advice = "Keep one of the two, and list both kinds in its `of`."
                raise BadOption("reading", f"{cause}. {advice}")

    def sense(self, world: World) -> None:
        reading = None
        if self._is_plain:
            sensed = self._is_near(world)
        else:
            sources = self._sources(world)
            sensed = bool(sources)
            if sensed and self.reading:
                reading = self._measure(world, sources)
        chance_of_error = self.misses if sensed else self.false_alarms
        if chance_of_error and world.dice(self.key).chance(chance_of_error):
            sensed = not sensed
        if sensed:
            world.perceive(self.name, reading)

    def _is_near(self, world: World) -> bool:
        kinds = self.of or (self.kind,)
        at = world.player.at
        if self.within == 1 and world.is_near(kinds):
            return True
        if self.within > 1 and world.holds(world.geometry.around(at, self.within), kinds):
            return True
        return self._reaches_own_place and world.holds((at,), kinds)

    def _sources(self, world: World) -> dict[Place, int]:
        """Return the places in range that give the percept, and how far away each is."""
        geometry = world.geometry
        player = world.player

        def onward(place: Place) -> Iterable[Place]:
            if not self.ahead:
                return ranges.neighbours(geometry, place, diagonals=self.diagonals)
            to = geometry.ahead(place, player.props.get("facing", 0))
            return () if to is None else (to,)

        away = distances(player.at, onward, self.within)
        if not self._reaches_own_place:
            del away[player.at]
        kinds = self.of or (self.kind,)
        return {place: steps for place, steps in away.items() if world.holds((place,), kinds)}

    def _measure(self, world: World, sources: Mapping[Place, int]) -> int:
        if self.reading == "count":
            return len(sources)
        least = min(sources.values())
        if self.reading == "distance":
            return least
        geometry = world.geometry
        start = ranges.position(geometry, world.player.at)
        ends = (ranges.position(geometry, at) for at, steps in sources.items() if steps == least)
        return min(ranges.bearing(start, end, geometry.period) for end in ends if start and end)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [
            claims.Sensed(
                self.name,
                self.of or (self.kind,),
                self.within,
                self.here,
                ahead=self.ahead,
                misses=self.misses,
                false_alarms=self.false_alarms,
                diagonals=self.diagonals,
                reading=self.reading,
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
