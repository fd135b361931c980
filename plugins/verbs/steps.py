"""Turn-based verbs for getting about."""

from collections.abc import Iterable
from typing import Any, TypeGuard

from wumpus.core import (
    COMPASS,
    Claim,
    Grid,
    Intent,
    Level,
    Move,
    Param,
    Place,
    Refused,
    Text,
    Verb,
    World,
    claims,
    configurable,
    either,
    odds,
    option,
    place_name,
)
from wumpus.plugins.stat_warnings import warn_of_unknown_stats
from wumpus.plugins.verbs.words import DIRECTION


@configurable
class TurnVerb(Verb):
    """A verb after which the world takes its turn."""

    ticks: int = option(1, low=0, high=300, help="How many beats the world gets afterwards.")


@configurable
class _Step(TurnVerb):
    slips: float = odds(
        0, help="The chance of going to one side instead, or in a cave through another exit."
    )

    def _step(self, world: World, to: Place, facing: int | None = None) -> None:
        """Go to a place, unless the player slips. A slip into a wall goes nowhere."""
        geometry = world.geometry
        player = world.player
        landing: Place | None = to
        if self.slips and (dice := world.dice(self.key)).chance(self.slips):
            world.tell("slip", world.level.text.get("slip", "You slip."))
            if facing is None:
                landing = dice.pick([at for at in geometry.exits(player.at) if at != to] or [None])
            else:
                landing = geometry.ahead(player.at, (facing + dice.pick((-90, 90))) % 360)
        if landing is not None:
            world.attempt(Move(player, landing))


def is_own_step(intent: Intent, world: World) -> TypeGuard[Move]:
    """Say whether an intent is the player's walking, and not their being carried."""
    return isinstance(intent, Move) and intent.thing is world.player and intent.tag == "step"


def bump(world: World) -> None:
    """Let the player and the rules know that a step met a wall."""
    world.tell("bump")
    world.signal("bump")


@configurable
class MoveTo(_Step):
    """Goes through an exit to the place named. Refusal: `no-tunnel`.

    Events: `bump`, `slip`, `stuck`.
    """

    stay: bool = option(False, help="Naming one's own place is allowed, and does nothing.")
    bumps: bool = option(
        False, help="Naming a place with no way to it is not refused, but gives the signal `bump`."
    )

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param("room", "place", choices="exits"),)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        to = args[0]
        player = world.player
        exits = world.geometry.exits(player.at)
        if self.stay and to == player.at:
            pass
        elif to in exits:
            self._step(world, to)
        elif self.bumps:
            bump(world)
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
        return [
            claims.Walks("place", self.bumps, stays=self.stay, slips=self.slips, ticks=self.ticks)
        ]


@configurable
class Forward(_Step):
    """Goes one place ahead. At a wall the player stays, and is told `bump`."""

    bump_arrives: bool = option(False, help="After a bump, meet anew what is in one's own place.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        player = world.player
        facing = player.props.get("facing", 0)
        to = world.geometry.ahead(player.at, facing)
        if to is not None:
            self._step(world, to, facing)
        else:
            bump(world)
            if self.bump_arrives:
                world.put(player, player.at)
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [
            claims.Walks(
                "ahead", bumps=True, rearrives=self.bump_arrives, slips=self.slips, ticks=self.ticks
            )
        ]


@configurable
class Go(_Step):
    """Goes one place north, east, south or west. Events: `bump`, `slip`. Refusal: `no-way`."""

    bumps: bool = option(False, help="A wall is not refused, but gives the signal `bump`.")
    express: bool = option(False, help="Go on through a passage, to its end.")

    @property
    def params(self) -> tuple[Param, ...]:
        return (DIRECTION,)

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        player = world.player
        facing = COMPASS[args[0]]
        start = world.player.at
        to = world.geometry.ahead(start, facing)
        if to is None and not self.bumps:
            raise no_way(world, args[0])
        if "facing" in player.props:
            world.set(player, "facing", facing)
        if to is None:
            bump(world)
        else:
            self._step(world, to, facing)
        if self.express and player.at != start:
            for onward in world.geometry.through(start, player.at)[1:]:
                world.see((player.at,))
                if not world.attempt(Move(player, onward)):
                    break
        return self.ticks

    def claim(self, level: Level) -> Iterable[Claim]:
        return [
            claims.Walks(
                "compass", self.bumps, slips=self.slips, express=self.express, ticks=self.ticks
            )
        ]


def no_way(world: World, direction: str) -> Refused:
    """Return the refusal for a direction in which the player has no exit."""
    at = world.player.at
    ahead = world.geometry.ahead
    ways = either(word for word, way in COMPASS.items() if ahead(at, way) is not None)
    text = "there is no way {direction}; try {ways}" if ways else "there is no way {direction}"
    return world.refusal("no-way", text, direction=direction, ways=ways)


@configurable
class TakeLink(TurnVerb):
    """Follows the link on the player's square. Event: `linked`. Refusal: `no-link`."""

    text: Text = option("", help="What the player reads; `{to}` is the other end.")

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        grid = world.geometry
        player = world.player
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
        warn_of_unknown_stats(world, f"{self.key}.prize", [self.prize])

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
        return [claims.Acts(ticks=self.ticks, signal=self.signal, told=told, sure=True)]
