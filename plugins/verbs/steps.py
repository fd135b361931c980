"""Turn-based verbs for getting about."""

from collections.abc import Iterable
from typing import Any

from wumpus.core import (
    Claim,
    Grid,
    Level,
    Move,
    Param,
    Text,
    Verb,
    World,
    claims,
    configurable,
    either,
    option,
    place_name,
)
from wumpus.plugins.stat_warnings import doubt_stats


@configurable
class TurnVerb(Verb):
    """A verb after which the world takes its turn."""

    ticks: int = option(1, low=0, high=300, help="How many beats the world gets afterwards.")


@configurable
class MoveTo(TurnVerb):
    """Goes through an exit to the place named. Events: `bump`, `stuck`. Refusal: `no-tunnel`."""

    stay: bool = option(False, help="Naming one's own place is allowed, and does nothing.")
    bumps: bool = option(
        False, help="Naming a place with no way to it is not refused, but gives the signal `bump`."
    )

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("room", "place", choices="exits"),)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        to, player = args[0], world.player
        exits = world.geometry.exits(player.at)
        if self.stay and to == player.at:
            pass
        elif to in exits:
            world.attempt(Move(player, to))
        elif self.bumps:
            world.tell("bump")
            world.signal("bump")
        else:
            ways = either(map(place_name, sorted(set(exits)))) or "something else"
            raise world.refusal(
                "no-tunnel", "no tunnel leads to {to}; try {exits}", to=to, exits=ways
            )
        return self.ticks

    def sense(self, world: World) -> None:
        at = world.player.at
        exits = world.geometry.exits(at)
        if exits.count(at) == len(exits) and world.playing:
            world.tell("stuck")

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Walks("place", self.bumps, stays=self.stay, ticks=self.ticks)]


@configurable
class Forward(TurnVerb):
    """Goes one place ahead. At a wall the player stays, and is told `bump`."""

    bump_arrives: bool = option(False, help="After a bump, meet anew what is in one's own place.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        player = world.player
        to = world.geometry.ahead(player.at, player.props.get("facing", 0))
        if to is not None:
            world.attempt(Move(player, to))
        else:
            world.tell("bump")
            world.signal("bump")
            if self.bump_arrives:
                world.put(player, player.at)
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Walks("ahead", bumps=True, rearrives=self.bump_arrives, ticks=self.ticks)]


@configurable
class TakeLink(TurnVerb):
    """Follows the link on the player's square. Event: `linked`. Refusal: `no-link`."""

    text: Text = option("", help="What the player reads; `{to}` is the other end.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        grid, player = world.geometry, world.player
        to = grid.linked(player.at) if isinstance(grid, Grid) else None
        if to is None:
            raise world.refusal("no-link", "no link leads away from here")
        if world.attempt(Move(player, to)):
            world.tell("linked", self.text, to=to)
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Walks("link", ticks=self.ticks)]


@configurable
class Turn(TurnVerb):
    """Turns on the spot."""

    degrees: int = option(low=-359, high=359, help="How far, clockwise.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        player = world.player
        world.set(player, "facing", (player.props.get("facing", 0) + self.degrees) % 360)
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Turns(self.degrees, ticks=self.ticks)]


@configurable
class Leave(TurnVerb):
    """Ends the game, at the place where it began: `won` with the prize, and `over` without."""

    prize: str = option("", help="The stat that must be above 0 for a win.")
    won: Text = option("", help="What the player reads on leaving with the prize.")
    over: Text = option("", help="What the player reads on leaving without it.")

    @property
    def traits(self) -> tuple[str, ...]:
        return ("wins",)

    def review(self, world: World) -> None:
        doubt_stats(world, f"{self.key}.prize", [self.prize])

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        if world.player.at == world.player.origin:
            if not self.prize or world.count(self.prize) > 0:
                world.tell("won", self.won)
                world.end("won")
            else:
                world.tell("over", self.over)
                world.end("over")
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Leaves(self.prize, ticks=self.ticks)]


@configurable
class Signal(TurnVerb):
    """Gives a signal, which rules answer if they have it as their `on`. With none, it is a pass."""

    signal: str = option("", help="The signal, such as `grab`.")
    text: Text = option("", help="What the player reads.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        if self.text:
            world.tell(world.verb, self.text)
        if self.signal:
            world.signal(self.signal)
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        told = self.key.partition(".")[2] if self.text else ""
        return [claims.Acts(ticks=self.ticks, signal=self.signal, told=told)]
