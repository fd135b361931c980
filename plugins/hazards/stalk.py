"""A thing that hunts the player by ear, and can itself be heard coming."""

from typing import Any

from wumpus.core import (
    BadOption,
    Grid,
    Intent,
    Move,
    Place,
    Strike,
    Text,
    Thing,
    World,
    configurable,
    distances,
    option,
)
from wumpus.plugins.hazards.chase import Pursues
from wumpus.plugins.tiles import TILE, heading, position_of

_HEARD = "heard"
_NEAREST_LAIR = 4
_FARTHEST_LAIR = 100


@configurable
class Stalks(Pursues):
    """Makes for the place where it last heard the player step or shoot. Else as `pursue`.

    Events: `stirs`, when one that rests sets out, and `footfall`. Each has the `bearing` from the
    player, a `loudness` up to 100, and the `side`. `footfall` has words when that side changes.
    """

    within: int = option(12, low=1, high=50, help="How many exits away it hears a shot.")
    hearing: int = option(6, low=1, high=50, help="How many exits away it hears a step.")
    always: bool = option(False, help="If none can reach the player, put one where it can.")
    stirs: Text = option("", help="What the player reads when one sets out. It may use `{side}`.")
    text: Text = option("", help="What the player reads of its steps. It may use `{side}`.")
    sides: tuple[str, str, str, str] = option(
        ("ahead of you", "to your right", "behind you", "to your left"), help="Words for `{side}`."
    )

    @property
    def order(self) -> int:
        return 1  # After all is placed, and once no other rule has stopped the player's step.

    def lay(self, world: World) -> None:
        if not isinstance(world.geometry, Grid):
            raise BadOption("", "stalking needs a grid. Use `pursue` in a cave.")

    def setup(self, world: World) -> None:
        if not self.always:
            return
        away = distances(world.player.at, self._open_exits(world), _FARTHEST_LAIR)
        if not world.holds(away, (self.kind,)):
            lairs = (at for at, steps in away.items() if _NEAREST_LAIR <= steps <= self.within)
            if free := [at for at in lairs if not world.things_at(at)]:
                world.spawn(self.kind, free[-1])

    def goal(self, world: World, thing: Thing) -> Place | None:
        heard: Place | None = thing.props.get(_HEARD)
        return heard

    def intent(self, world: World, intent: Intent) -> Intent | None:
        if isinstance(intent, Move) and intent.thing is world.player:
            self._alert(world, intent.to, self.hearing)
        elif isinstance(intent, Strike):
            self._alert(world, world.player.at, self.within, spared=intent.thing)
        return intent

    def hear(self, world: World, signal: str) -> None:
        if signal == "miss":
            self._alert(world, world.player.at, self.within)

    def _alert(self, world: World, noise: Place, reach: int, spared: Thing | None = None) -> None:
        for at, steps in distances(noise, self._open_exits(world), reach).items():
            for thing in world.things_at(at):
                if thing.kind == self.kind and thing is not spared:
                    if thing.props.get(_HEARD) in (None, at):
                        self._sound(world, thing, "stirs", self.stirs, steps)
                    world.set(thing, _HEARD, noise)

    def _set_out(self, world: World, thing: Thing) -> bool:
        sets_out = super()._set_out(world, thing)
        if not sets_out and thing.props.get(_HEARD) is not None:
            world.set(thing, _HEARD, None)  # It has arrived, or finds no way: it stops searching.
        return sets_out

    def _enter(self, world: World, thing: Thing, to: Place) -> bool:
        if not world.attempt(Move(thing, to, "chase")):
            return False
        steps = distances(world.player.at, world.geometry.beside, self.within, to).get(to)
        if steps:
            self._sound(world, thing, "footfall", self.text, steps)
        return True

    def _sound(self, world: World, thing: Thing, id: str, text: Text, steps: int) -> None:
        player: Any = world.player
        gap = [a - b for a, b in zip(position_of(thing), position_of(player), strict=True)]
        for axis, tiles in enumerate(world.geometry.period or ()):
            gap[axis] = (gap[axis] + tiles * TILE // 2) % (tiles * TILE) - tiles * TILE // 2
        # In whole numbers, so that every platform tells the same.
        bearing = max(range(0, 360, 15), key=lambda way: _along(gap, way))
        side = self.sides[(bearing - player.props.get("facing", 0) + 45) % 360 // 90]
        is_news = id == "stirs" or side != thing.props.get("side")
        world.set(thing, "side", side)
        loudness = max(10, 100 - 90 * (steps - 1) // self.within)
        world.tell(id, text if is_news else "", bearing=bearing, loudness=loudness, side=side)


def _along(gap: list[int], degrees: int) -> int:
    east, north = heading(degrees)
    return gap[0] * east + gap[1] * north
