"""Turn-based ways to shoot. What an arrow does to a thing is that thing's `target` rule."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from wumpus.core import (
    COMPASS,
    Claim,
    Geometry,
    Grid,
    Level,
    Meaning,
    Param,
    Place,
    World,
    claims,
    configurable,
    option,
)
from wumpus.plugins.stat_warnings import warn_of_unknown_stats
from wumpus.plugins.verbs.steps import TurnVerb, no_way
from wumpus.plugins.verbs.words import DIRECTION

FLIGHT = "flight"
"""The mode while an arrow is in the air."""

_NO_ARROW = "You have no arrow left."


def spend_arrow(world: World, ammo: str) -> None:
    """Spend an arrow and count the shot, or raise the refusal ``no-ammo``."""
    if ammo:
        if world.count(ammo) < 1:
            raise world.refusal("no-ammo", "you have no {ammo}", ammo=ammo)
        world.add(ammo, -1)
    world.add("shots", 1)


def report_miss(world: World) -> None:
    """Let the player and the rules know that an arrow hit nothing."""
    world.tell("miss")
    world.signal("miss")


@configurable
class _Shot(TurnVerb):
    ammo: str = option("arrows", help="The stat that a shot spends; empty for no limit.")

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        return {self.ammo: "ammunition"} if self.ammo else {}

    def review(self, world: World) -> None:
        warn_of_unknown_stats(world, f"{self.key}.ammo", [self.ammo])


@configurable
class ShootAhead(_Shot):
    """Shoots straight ahead, to the wall. With no arrow, only says so.

    Events: `shot`, `miss`, `out-of-ammo`.
    """

    own_place: bool = option(False, help="The arrow also strikes what is in the player's place.")
    range: int = option(0, low=0, help="How many places it flies, passages aside; 0 for no limit.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        if self.ammo and world.count(self.ammo) < 1:
            world.tell("out-of-ammo", world.level.text.get("out-of-ammo", _NO_ARROW))
            return self.ticks
        spend_arrow(world, self.ammo)
        at = world.player.at
        facing = COMPASS[args[0]] if args else world.player.props.get("facing", 0)
        line = line_of_flight(world.geometry, at, facing, self.range)
        if self.own_place:
            line = [at, *line]
        # The player is told only the way that it went, since where it stops is a secret.
        world.tell("shot", facing=facing)
        for place in line:
            if world.strike(place, "arrow"):
                return self.ticks
        report_miss(world)
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [self._shoots("ahead")]

    def _shoots(self, by: Literal["ahead", "compass"]) -> Claim:
        return claims.Shoots(
            by, self.ammo, self.range, self.own_place, ticks=self.ticks, told="shot"
        )


def line_of_flight(geometry: Geometry, at: Place, facing: int, most: int) -> list[Place]:
    """List where a straight shot goes. It bends with passages, and falls short of coming round."""
    line = {at: None}
    while (not most or len(line) <= most) and (to := geometry.ahead(at, facing)) is not None:
        *passed, at = geometry.through(at, to) if geometry.is_passage(to) else (to,)
        if at in line:
            break
        line[at] = None
        if passed:
            ways = geometry.sighting(passed[-1], ()).ways
            facing = next((way for way, end in ways if end == at), facing)
    return list(line)[1:]


@configurable
class ShootToward(ShootAhead):
    """Shoots north, east, south or west, and is otherwise as `shoot-ahead`. Refusal: `no-way`."""

    @property
    def params(self) -> tuple[Param, ...]:
        return (DIRECTION,)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        geometry = world.geometry
        facing = COMPASS[args[0]]
        # A grid's walls may be hidden, and a refusal would give them away for nothing.
        if not isinstance(geometry, Grid) and geometry.ahead(world.player.at, facing) is None:
            raise no_way(world, args[0])
        return super().act(world, args)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [self._shoots("compass")]


@configurable
class ShootPath(_Shot):
    """Shoots along the places named. Where no exit leads to one, the arrow takes a random exit.

    Events: `shot`, `astray`, `falls-short`, `miss`. Refusals: `no-ammo`, `too-crooked`.
    """

    most: int = option(5, low=1, high=100, help="The longest path.")
    drops_extra: bool = option(False, help="Ignore places beyond the most, and do not refuse them.")
    no_turning_back: bool = option(False, help="Refuse a path that goes A, B, A.")
    astray: Literal["flies", "stops"] = option(
        "flies", help="After a random exit: fly on unannounced, or stop there and say where."
    )
    strikes: Literal["each", "last"] = option(
        "each", help="Every place on the way, or only its end."
    )
    falls_short: tuple[float, ...] = option(
        (),
        low=0,
        high=1,
        help="The chance that it stops in its first place, its second, and so on.",
    )

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("room", "place", most=self.most, lenient=self.drops_extra, choices="exits"),)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        for index in range(2, len(args)):
            if self.no_turning_back and args[index] == args[index - 2]:
                raise world.refusal("too-crooked", "an arrow cannot turn straight back", index)
        spend_arrow(world, self.ammo)
        world.tell("shot", path=args)
        if not self._fly(world, args):
            report_miss(world)
        return self.ticks

    def _fly(self, world: World, path: tuple[Place, ...]) -> bool:
        at = world.player.at
        dice = world.dice(self.key)
        for index, aim in enumerate(path):
            exits = world.geometry.exits(at)
            if not exits:
                return False
            at = aim if aim in exits else dice.pick(exits)
            if self.strikes == "each" and world.strike(at, "arrow"):
                return True
            if at != aim and self.astray == "stops":
                world.tell("astray", aim=aim, to=at)
                break
            may_fall_short = index < min(len(self.falls_short), len(path) - 1)
            if may_fall_short and dice.chance(self.falls_short[index]):
                world.tell("falls-short", to=at)
                break
        return self.strikes == "last" and world.strike(at, "arrow")

    def claim(self, level: Level) -> Iterable[Claim]:
        shoots = claims.Shoots(
            "path", self.ammo, self.most, no_turning_back=self.no_turning_back, astray=self.astray,
            strikes=self.strikes, falls_short=self.falls_short, ticks=self.ticks, told="shot",
        )  # fmt: skip
        return [shoots]


@configurable
class Fire(_Shot):
    """Looses an arrow that the `steer` verb then guides. Event: `fired`."""

    most: int = option(5, low=1, high=100, help="The greatest power: how many places it can fly.")

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("power", low=1, high=self.most),)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        spend_arrow(world, self.ammo)
        world.tell("fired", power=args[0])
        _fly_on(world, world.player.at, args[0])
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        shoots = claims.Shoots("steered", self.ammo, self.most, ticks=self.ticks, told="fired")
        return [shoots, claims.Tells("in-flight", all_exits=True)]


@configurable
class Steer(TurnVerb):
    """Guides a fired arrow one place on, and counts `steers`. Events: `steered`, `astray`, `miss`.

    Frames in flight hold `arrow_at`, `arrow_exits` and `arrow_power`.
    """

    modes: tuple[str, ...] = option((FLIGHT,), help="The modes that offer it.")

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("room", "place", choices="arrow_exits"),)

    @property
    def frame_keys(self) -> Mapping[str, Meaning]:
        return {
            "arrow_at": "steered",
            "arrow_exits": "steered_exits",
            "arrow_power": "steered_range",
        }

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        start, power = world.player.props["arrow"]
        aim = args[0]
        exits = world.geometry.exits(start)
        at = aim if aim in exits else world.dice(self.key).pick(exits)
        world.add("steers", 1)
        world.tell("steered" if at == aim else "astray", aim=aim, to=at, tunnels=((start, at),))
        if world.strike(at, "arrow"):
            world.set_mode("")
        else:
            _fly_on(world, at, power - 1)
        return self.ticks

    def sense(self, world: World) -> None:
        if "arrow" in world.player.props and world.mode == FLIGHT and world.playing:
            at, power = world.player.props["arrow"]
            world.show("arrow_at", at)
            world.show("arrow_exits", world.geometry.distinct_exits(at))
            world.show("arrow_power", power)

    def claim(self, level: Level) -> Iterable[Claim]:
        steers = claims.Steers(ticks=self.ticks, told="steered")
        return [steers, claims.Tells("steered"), claims.Tells("astray")]


def _fly_on(world: World, at: Place, power: int) -> None:
    if power and (ahead := world.geometry.distinct_exits(at)):
        world.set(world.player, "arrow", (at, power))
        world.set_mode(FLIGHT)
        world.tell("in-flight", tunnels=tuple([(at, to) for to in ahead]))
    else:
        world.set_mode("")
        report_miss(world)
