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
    either,
    option,
)
from wumpus.plugins.paths import Exits, first_reached, reachable, route
from wumpus.plugins.placement.keys import never_opened


def _deadly_places(world: World, *, even_killable: bool) -> set[Place]:
    return {
        thing.at
        for name, kind in world.level.kinds.items()
        if "deadly" in kind.traits and (even_killable or "killable" not in kind.traits)
        for thing in world.things(name)
    }


def _obstacles(level: Level) -> list[str]:
    """List the deadly kinds that cannot be killed, lured away, or passed once."""
    known = level.claims
    return [
        name
        for name, kind in level.kinds.items()
        if "deadly" in kind.traits and "killable" not in kind.traits
        if min((harm.visit for harm in known.of(claims.Harms, name)), default=1) == 1
        if not any(move.on == "beat" and move.to == "exit" for move in known.of(claims.Moves, name))
    ]


def _may_open_ways(level: Level) -> bool:
    shut_only = {claim.rule for claim in level.claims.of(claims.Reshapes) if not claim.opens}
    return any("alters" in r.traits and key not in shut_only for key, r in level.rules.items())


class _Route:
    """A way to a goal, which bends round each place that is barred, if it can."""

    def __init__(self, way: list[Place], exits: Exits, barred: set[Place]) -> None:
        self.barred = barred
        self._way = way
        self._on_way = set(way)
        self._exits = exits
        # A place with no way round cuts the world in two, and no later search need cross it.
        self._cuts = {way[-1]}
        self._cut_after: dict[Place, Place] = {}

    def avoids(self, place: Place) -> bool:
        """Say whether a way is left without a place, and take that way."""
        if place in self._cuts:
            return False
        if place not in self._on_way or place == self._way[0]:
            return True
        way = self._way
        part = self._cut_after.get(place)
        index = way.index(place)
        later = set(way[index + 1 :])
        came_from: dict[Place, Place | None] = {place: None}
        for start in reversed(way[:index]):
            if self._cut_after.get(start) != part:
                break
            queue = [] if start in came_from else [start]
            came_from.setdefault(start, None)
            for at in queue:
                for to in self._exits(at):
                    if to in later:
                        self._take_detour(at, to, came_from)
                        return True
                    is_open = to not in self.barred and self._cut_after.get(to) == part
                    if is_open and to not in came_from:
                        came_from[to] = None if to in self._on_way else at
                        queue.append(to)
        del came_from[place]
        self._cuts.add(place)
        self._cut_after |= dict.fromkeys(came_from, place)
        return False

    def _take_detour(
        self, last: Place, rejoins: Place, came_from: dict[Place, Place | None]
    ) -> None:
        way = self._way
        detour = [last]
        while (before := came_from[detour[-1]]) is not None:
            detour.append(before)
        replaced = slice(way.index(detour[-1]), way.index(rejoins))
        self._on_way.difference_update(way[replaced])
        self._on_way.update(detour)
        way[replaced] = reversed(detour)


class RouteKeeper:
    """Says where a new danger may go without cutting the player off from a goal."""

    def __init__(self, world: World) -> None:
        start = world.player.at
        exits = world.geometry.exits
        self._routes: list[_Route] = []
        goals = [name for name, kind in world.level.kinds.items() if "goal" in kind.traits]
        for goal in (things[0].at for things in map(world.things, goals) if things):
            # Keep a route that needs no fight if there is one, and else one that does.
            for even_killable in (True, False):
                barred = _deadly_places(world, even_killable=even_killable)
                if way := route(start, goal, exits, barred):
                    self._routes.append(_Route(way, exits, barred))
                    break

    def allows(self, place: Place) -> bool:
        """Say whether the place can be spared. If so, it counts as taken from now on."""
        if not all(kept.avoids(place) for kept in self._routes):
            return False
        for kept in self._routes:
            kept.barred.add(place)
        return True


@configurable
class MustBeReached(Rule):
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
        level = world.level
        obstacles = _obstacles(level)
        if not world.things(self.kind) or self._is_reached(world, obstacles):
            return
        if _may_open_ways(level):
            return
        # Only fixed things are named, since `check` keeps what is said of every deal alike.
        fixed = [k for k in obstacles if "fixed" in level.kinds[k].traits and world.things(k)]
        if not self._is_reached(world, (), locks=False):
            how = "from the start. Open a way to it."
        elif not self._is_reached(world, ()):
            how = "past the locks. Put enough keys where they can be fetched first."
        elif not self._is_reached(world, fixed):
            how = f"without meeting the {either(fixed)}. Open a way round."
        else:
            how = "past the deadly things. Place fewer of them."
        world.warn(f"things.{self.kind}.at", f"the {self.kind} cannot be reached {how}")

    def _is_reached(self, world: World, avoided: Iterable[str], *, locks: bool = True) -> bool:
        exits = world.geometry.exits
        barred = {t.at for k in avoided for t in world.things(k)}
        if locks:
            barred |= never_opened(world, barred)
        walkable = reachable([world.player.at], exits, barred)
        if "killable" in world.level.kinds[self.kind].traits:
            walkable |= {to for place in walkable for to in exits(place)}
        return any(goal.at in walkable for goal in world.things(self.kind))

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
        barred |= never_opened(world, barred)
        if _reaches_each_nearest(world, self.stops, barred):
            return
        kind = _first_missed(world, self.stops, barred)
        if kind and not world.last_deal:
            raise Redeal(f"the {kind} could not be reached")
        if kind:
            world.warn("topology", f"the {kind} cannot be reached in any layout tried.")

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Redeals()]


def _reaches_each_nearest(world: World, stops: Iterable[str], barred: set[Place]) -> bool:
    """Try the common case, which is much the quicker to test: to the nearest of each stop."""
    at = world.player.at
    for kind in stops:
        if targets := {thing.at for thing in world.things(kind)}:
            reached = first_reached(at, targets, world.geometry.exits, barred)
            if reached is None:
                return False
            at = reached
    return True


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
    near = set(targets)
    exits = world.geometry.exits
    for _ in range(steps):
        more = [p for p in world.geometry.places if p not in near and not near.isdisjoint(exits(p))]
        if not more:
            break
        near.update(more)
    return near
