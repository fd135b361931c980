"""Rules and helpers that care whether the player can get to where a game is won."""

from collections.abc import Iterable

from wumpus.core import (
    Claim,
    Level,
    Place,
    Redeal,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    option,
)
from wumpus.plugins.paths import reachable, route


def _dangers(world: World, *, even_killable: bool) -> set[Place]:
    return {
        thing.at
        for name, kind in world.level.kinds.items()
        if "deadly" in kind.traits and (even_killable or "killable" not in kind.traits)
        for thing in world.things(name)
    }


class RouteKeeper:
    """Says where a new danger may go without cutting the player off from a goal."""

    def __init__(self, world: World) -> None:
        self._start, self._exits = world.player.at, world.geometry.exits
        self._routes: dict[Place, tuple[set[Place], set[Place]]] = {}
        goals = [name for name, kind in world.level.kinds.items() if "goal" in kind.traits]
        for goal in (things[0].at for things in map(world.things, goals) if things):
            # Keep a route that needs no fight if there is one, and else one that does.
            for even_killable in (True, False):
                barred = _dangers(world, even_killable=even_killable)
                if way := route(self._start, goal, self._exits, barred):
                    self._routes[goal] = (barred, set(way))
                    break

    def allows(self, place: Place) -> bool:
        """Say whether the place can be spared. If so, it counts as taken from now on."""
        detours = {}
        for goal, (barred, way) in self._routes.items():
            if place in way:
                detours[goal] = route(self._start, goal, self._exits, barred | {place})
                if place == goal or not detours[goal]:
                    return False
        for goal, (barred, way) in self._routes.items():
            barred.add(place)
            self._routes[goal] = (barred, set(detours[goal]) if goal in detours else way)
        return True


@configurable
class Goal(Rule):
    """Marks a thing that the player must get to. Mods keep a way to it open, and `check` looks."""

    wins: bool = option(False, help="Meeting it wins the game.")
    text: Text = option("", help="What the player reads on winning so.")

    @property
    def traits(self) -> tuple[str, ...]:
        return ("goal", "wins") if self.wins else ("goal",)

    @property
    def phases(self) -> tuple[str, ...]:
        return ("meet", "review") if self.wins else ("review",)

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        world.tell("won", self.text)
        world.end("won")

    def review(self, world: World) -> None:
        exits, goals = world.geometry.exits, world.things(self.kind)
        walkable = reachable([world.player.at], exits, _dangers(world, even_killable=False))
        if "killable" in world.level.kinds[self.kind].traits:
            walkable |= {to for place in walkable for to in exits(place)}
        if goals and not any(goal.at in walkable for goal in goals):
            mend = "Open a way to it, clear of walls and dangers."
            world.warn(f"things.{self.kind}.at", f"the {self.kind} cannot be reached. {mend}")

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Sought(self.wins)]


@configurable
class Winnable(Rule):
    """Deals again until the player can walk to each stop in turn. If no deal allows it, warns."""

    stops: dict[str, int] = option(
        names_things=True, help="Kinds, in order, each with how many exits short one may stop."
    )
    avoid: tuple[str, ...] = option(
        (), names_things=True, help="Kinds that the walk must not meet."
    )

    @property
    def order(self) -> int:
        return 1

    def setup(self, world: World) -> None:
        barred = {thing.at for kind in self.avoid for thing in world.things(kind)}
        # Walking right up to every stop is the common case, and much the quicker to test.
        exactly = dict.fromkeys(self.stops, 0)
        kind = _first_missed(world, exactly, barred) and _first_missed(world, self.stops, barred)
        if kind and not world.last_deal:
            raise Redeal(f"the {kind} could not be reached")
        if kind:
            world.warn("topology", f"the {kind} cannot be reached in any layout tried.")

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Redeals()]


def _first_missed(world: World, stops: dict[str, int], barred: set[Place]) -> str:
    stood = {world.player.at}
    for kind, short in stops.items():
        if targets := {thing.at for thing in world.things(kind)}:
            walkable = reachable(stood, world.geometry.exits, barred)
            stood = walkable & (_leading_to(world, targets, short) if short else targets)
            if not stood:
                return kind
    return ""


def _leading_to(world: World, targets: set[Place], steps: int) -> set[Place]:
    near, exits = set(targets), world.geometry.exits
    for _ in range(min(steps, len(world.geometry.places))):
        near |= {
            p for p in world.geometry.places if p not in near and not near.isdisjoint(exits(p))
        }
    return near
