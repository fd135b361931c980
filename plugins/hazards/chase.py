"""Things that hunt the player, or run away."""

from collections.abc import Iterable
from typing import Literal

from wumpus.core import (
    BadOption,
    Claim,
    Grid,
    Level,
    Move,
    Place,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    distances,
    option,
)
from wumpus.plugins.paths import Exits
from wumpus.plugins.tiles import GLIDES, STRIDE, TILE, heading, on_grid, position_of, tile_of

# With more things than this, it is quicker to look round the player than to ask each thing.
_MOST_ASKED_ONE_BY_ONE = 16


@configurable
class Pursues(Rule):
    """Takes a shortest way to the player. In real time it glides. Its event's id is its table's."""

    within: int = option(6, low=1, high=50, help="It stirs only within so many exits' walk.")
    speed: float = option(
        0.5, low=0.05, high=4, help="Its pace, if the player's is 1. By turns, at most 1 counts."
    )
    avoid: tuple[str, ...] = option(
        (), names_things=True, help="Kinds whose places it keeps out of."
    )
    text: Text = option("", help="What the player reads each time that one enters a place.")

    def __attrs_post_init__(self) -> None:
        if not self.kind:
            raise BadOption("", "this moves a kind of thing. Put it in a [things.KIND] table.")

    @property
    def traits(self) -> tuple[str, ...]:
        return (GLIDES,)

    def goal(self, world: World, thing: Thing) -> Place | None:
        """Return the place that a thing makes for, or from. None lets it rest."""
        return world.player.at

    def beat(self, world: World) -> None:
        glides = world.level.presentation.controls.real_time and isinstance(world.geometry, Grid)
        if not glides and int(world.tick * self.speed) == int((world.tick - 1) * self.speed):
            return
        for thing in self._near(world):
            # One that the player has just walked into stays to be met.
            if thing.at == world.player.at or thing.props.get("asleep") or not world.exists(thing):
                continue
            if glides:
                self._glide(world, thing)
            elif (to := self._next_place(world, thing)) is not None:
                self._enter(world, thing, to)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [self._moves("toward")]

    def _moves(self, heads: Literal["toward", "away"]) -> Claim:
        told = self.key.rpartition(".")[2] if self.text else ""
        chance = min(self.speed, 1)
        return claims.Moves("beat", chance, avoid=self.avoid, told=told, varies=True, heads=heads)

    def _near(self, world: World) -> list[Thing]:
        things = world.things(self.kind)
        if len(things) <= _MOST_ASKED_ONE_BY_ONE or not isinstance(world.geometry, Grid):
            return things
        places = distances(world.player.at, world.geometry.exits, self.within + 1)
        near = (thing for at in places for thing in world.things_at(at) if thing.kind == self.kind)
        return sorted(near, key=lambda thing: thing.id)

    def _next_place(self, world: World, thing: Thing) -> Place | None:
        goal = self.goal(world, thing)
        if goal is None or goal == thing.at or goal not in world.geometry:
            return None
        best = self._best_steps(world, thing.at, goal, self._open_exits(world))
        return world.dice(self.key).pick(best) if best else None

    def _open_exits(self, world: World) -> Exits:
        beside = world.geometry.beside
        if not self.avoid:
            return beside
        return lambda at: [to for to in beside(at) if not world.holds((to,), self.avoid)]

    def _best_steps(self, world: World, at: Place, goal: Place, exits: Exits) -> list[Place]:
        away = distances(at, exits, self.within, goal)
        # Walk back from the goal, a ring at a time, to the first steps of all the shortest ways.
        ring = [goal] if goal in away else []
        for steps in range(away.get(goal, 0) - 1, 0, -1):
            ahead = set(ring)
            ring = [p for p, n in away.items() if n == steps and not ahead.isdisjoint(exits(p))]
        return ring

    def _enter(self, world: World, thing: Thing, to: Place) -> bool:
        entered = world.attempt(Move(thing, to, "chase"))
        if entered and self.text:
            world.tell(self.key.rpartition(".")[2], self.text)
        return entered

    def _glide(self, world: World, thing: Thing) -> None:
        """Go on from the middle of one tile to the middle of the next, the way it is facing."""
        x, y = position_of(thing)
        if x % TILE == y % TILE == 0 and not self._set_out(world, thing):
            return
        facing = thing.props.get("facing", 0)
        dx, dy = (part // STRIDE for part in heading(facing))
        to_next_middle = TILE - (x * dx + y * dy) % TILE
        length = min(round(self.speed * STRIDE), to_next_middle)
        end = on_grid((x + dx * length, y + dy * length), world.geometry)
        tile = tile_of(end)
        if tile == thing.at or (tile in world.geometry and self._enter(world, thing, tile)):
            world.set(thing, "pos", end)
        else:
            world.set(thing, "facing", (facing + 180) % 360)

    def _set_out(self, world: World, thing: Thing) -> bool:
        """Face the next tile, and return whether there is one to glide to."""
        to = self._next_place(world, thing)
        if to is None:
            return False
        for facing in (0, 90, 180, 270):
            if world.geometry.ahead(thing.at, facing) == to:
                if facing != thing.props.get("facing"):
                    world.set(thing, "facing", facing)
                return True
        self._enter(world, thing, to)  # The other end of a link.
        return False


@configurable
class Flees(Pursues):
    """Steps further from the player while it can, so it must be cornered. Else as `pursue`."""

    def claim(self, level: Level) -> Iterable[Claim]:
        return [self._moves("away")]

    def _best_steps(self, world: World, at: Place, goal: Place, exits: Exits) -> list[Place]:
        away = distances(goal, world.geometry.beside, self.within)
        if at not in away:
            return []
        return [to for to in exits(at) if away.get(to, self.within + 1) > away[at]]
