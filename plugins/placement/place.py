"""Put a kind of thing in its first places. The plain keys of ``[things.KIND]`` are this rule's."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal, TypeAlias

from wumpus.core import (
    PLAYER,
    BadOption,
    Claim,
    Grid,
    InputError,
    Level,
    Place,
    Redeal,
    Rule,
    World,
    claims,
    configurable,
    nearest,
    odds,
    option,
    place_name,
)
from wumpus.plugins.placement.routes import RouteKeeper

# Drawing blind is quick while most places are free; after this many misses, go through them all.
_BLIND_DRAWS = 24
# A guess at the share of a generated map that bears a symbol.
_SHARE_WITH_A_SYMBOL = 0.05
_Test: TypeAlias = Callable[[Place], bool]


@configurable
class Placement(Rule):
    """Places things by the first of `at`, `symbol`, `chance` and `count` that is given.

    Things in fixed places come first, and the others keep clear of them.
    """

    count: int | tuple[int, int] = option(
        1, low=0, high=1_000_000, help="How many to put in random places, or [fewest, most]."
    )
    chance: float = odds(0, help="The chance that each free place gets one.")
    at: tuple[Place, ...] = option(
        (), help="Fixed places: `[3, 8]` in a cave, `[[1, 2]]` on a grid."
    )
    symbol: str = option("", help="The character that marks its squares on the topology's map.")
    shares: bool | tuple[str, ...] = option(
        (),
        names_things=True,
        help="Kinds whose places it may be put in; true for all but the player.",
    )
    away_from: tuple[str, ...] = option(
        (), names_things=True, help="Kinds to keep away from, if any free place does."
    )
    away_by: int = option(1, low=1, high=50, help="How many exits from here must be free of them.")
    facing: int | Literal["open"] | None = option(
        None, low=0, high=359, help='Degrees from north, or "open" for the first open side.'
    )
    absent: bool = option(False, help="Place none, though hints expect the usual number.")
    marks: tuple[str, ...] = option((), help="Properties that start true, such as `asleep`.")

    def __attrs_post_init__(self) -> None:
        if isinstance(self.count, tuple) and self.count[0] > self.count[1]:
            raise BadOption("count", "the fewest is above the most. Swap them.")

    @property
    def traits(self) -> tuple[str, ...]:
        return ("fixed",) if self._is_fixed else ()

    @property
    def _is_fixed(self) -> bool:
        return bool(self.at or self.symbol)

    @property
    def order(self) -> int:
        return -1 if self._is_fixed else 0

    @property
    def phases(self) -> tuple[str, ...]:
        return ("setup", "review")

    def review(self, world: World) -> None:
        if world.level.table["things"][self.kind].get("count"):
            self._warn_if_count_is_ignored(world)
        if self.kind != PLAYER:
            self._warn_if_misspelt(world)

    def _warn_if_count_is_ignored(self, world: World) -> None:
        fewest, most = self._count_range
        if self.at:
            if fewest <= len(self.at) <= most:
                return
            overruled_by = "at"
            advice = f"Write count = {len(self.at)}, or at = []."
        elif self.symbol or self.chance:
            overruled_by = "symbol" if self.symbol else "chance"
            advice = f"Add {overruled_by} = false."
        else:
            return
        world.warn(f"{self.key}.count", f"count is ignored, since {overruled_by} is set. {advice}")

    def _warn_if_misspelt(self, world: World) -> None:
        """A misspelt name makes a new kind, which has no rules and comes after the one meant."""
        level = world.level
        if any(rule.kind == self.kind and rule is not self for rule in level.rules.values()):
            return
        earlier = list(level.kinds)[: level.kinds[self.kind].rank]
        meant = nearest(self.kind, earlier)
        if meant and meant[:2] == self.kind[:2]:
            cause = f"{self.kind} is a new kind of thing, with no rules"
            world.warn(self.key, f"{cause}. Did you mean {meant!r}?")

    @property
    def _count_range(self) -> tuple[int, int]:
        return (self.count, self.count) if isinstance(self.count, int) else self.count

    def setup(self, world: World) -> None:
        places: Sequence[Place]
        if self.at:
            places = [self._place_named(world, written) for written in self.at]
        elif self.absent:
            return
        elif self.symbol:
            places = world.geometry.marked(self.symbol) if isinstance(world.geometry, Grid) else ()
        else:
            places = self._draw_places(world)
        for place in places:
            thing = world.spawn(self.kind, place)
            if self.facing is not None:
                world.set(thing, "facing", self._heading(world, place))
            for mark in self.marks:
                world.set(thing, mark, True)

    def _place_named(self, world: World, written: Place) -> Place:
        place = world.geometry.find(written)
        if place is None:
            example = place_name(world.geometry.places[0]) if world.geometry.places else ""
            cause = f"{self.kind} is put at {place_name(written)}, which is no place in this world"
            raise BadOption("at", f"{cause}. Give a list of places, such as [{example}].")
        return place

    def _heading(self, world: World, place: Place) -> int:
        if isinstance(self.facing, int):
            return self.facing
        return next((way for way in (0, 90, 180, 270) if world.geometry.ahead(place, way)), 0)

    def _draw_places(self, world: World) -> list[Place]:
        extras = world.recall(self.key, 0)  # The `crowd` rule may have drawn some.
        if not (self.count or self.chance or extras):
            return []
        kind = world.level.kinds[self.kind]
        keeper = RouteKeeper(world).allows if kind.guest and "deadly" in kind.traits else None
        if self.chance:
            drawn = world.dice(self.key).sift(world.geometry.stops, self.chance)
            return [p for p in drawn if self._is_free(world, p) and (not keeper or keeper(p))]
        if isinstance(self.count, int):
            count = extras + self.count
        else:
            count = extras + world.dice(self.key).between(*self.count)
        chosen: dict[Place, None] = {}
        if self.away_from:
            self._choose(world, chosen, count, partial(self._is_far_enough, world, keeper))
        if len(chosen) < count:
            self._choose(world, chosen, count, keeper)
        if len(chosen) < count:
            if not kind.guest:
                raise _no_room(world, self.kind)
            cause = f"only {len(chosen)} of {count} {self.kind} fit in this world"
            world.warn(f"{self.key}.count", f"{cause}. Lower the count, or use a larger world.")
        return [*chosen]

    def _choose(
        self,
        world: World,
        chosen: dict[Place, None],
        count: int,
        suits: _Test | None,
    ) -> None:
        """Add free places that suit, drawn evenly, until there are so many or none is left."""
        places = world.geometry.stops
        dice = world.dice(self.key)
        blind_draws = _BLIND_DRAWS + 2 * count if count <= len(places) else 0
        untried: list[Place] | None = None
        while len(chosen) < count:
            if blind_draws:
                blind_draws -= 1
                place = dice.pick(places)
            else:
                if untried is None:
                    untried = dice.shuffled(places)[::-1]
                if not untried:
                    return
                place = untried.pop()
            if place not in chosen and self._is_free(world, place) and (not suits or suits(place)):
                chosen[place] = None

    def _is_free(self, world: World, place: Place) -> bool:
        for thing in world.things_at(place):
            if not self.may_join(thing.kind) or "fixed" in world.level.kinds[thing.kind].traits:
                return False
        return True

    def _is_far_enough(self, world: World, suits: _Test | None, place: Place) -> bool:
        near = world.holds(world.geometry.around(place, self.away_by), self.away_from)
        return not near and (not suits or suits(place))

    def may_join(self, kind: str) -> bool:
        """Say whether this kind may be put where that one is."""
        if isinstance(self.shares, bool):
            return self.shares and kind not in (PLAYER, self.kind)
        return kind in self.shares

    @property
    def fewest(self) -> int:
        """The least number that will be placed at random."""
        if self._is_fixed or self.chance or self.absent:
            return 0
        return self._count_range[0]

    def claim(self, level: Level) -> Iterable[Claim]:
        kind = level.kinds[self.kind]
        spots = self._fixed_places(level)
        count = self._count_range
        chance = self.chance
        if self._is_fixed and spots is not None:
            count = (len(spots), len(spots))
        elif self._is_fixed:
            chance = chance or _SHARE_WITH_A_SYMBOL
        keeps_routes = kind.guest and "deadly" in kind.traits and not self._is_fixed
        is_start_public = self.kind == PLAYER and not getattr(level.topology, "shuffle", False)
        others = (r for r in level.rules.values() if isinstance(r, Placement) and r is not self)
        placed = claims.Placed(
            (0, 0) if chance else count,
            chance,
            apart=tuple(other.kind for other in others if self._apart_from(other, level)),
            stacks=len(set(self.at)) < len(self.at),
            uneven=bool(self.away_from) or keeps_routes or spots is None,
            may_lack=(self.absent and not self.at) or (kind.guest and not self._is_fixed),
            fixed=self._is_fixed or self.absent,
            asleep="asleep" in self.marks,
            away_from=self.away_from,
            away_by=self.away_by,
            at=self.at[0] if self.at and is_start_public else None,
            facing=self.facing if isinstance(self.facing, int) and self.kind == PLAYER else None,
        )
        return [placed]

    def _fixed_places(self, level: Level) -> Sequence[Place] | None:
        """Return its fixed places, or None if they are on a map that is drawn for each game."""
        if self.at or not self.symbol:
            return self.at
        rows = getattr(level.topology, "rows", None)
        if rows is None:
            return None
        return Grid(len(rows[0]), len(rows), rows).marked(self.symbol) if rows else ()

    def _apart_from(self, other: "Placement", level: Level) -> bool:
        """Say whether the two never share a place at first, as a random deal would have it."""
        if self._is_fixed and other._is_fixed:
            mine = self._fixed_places(level)
            theirs = other._fixed_places(level)
            if mine is None or theirs is None:
                return not (self.at or other.at) and self.symbol != other.symbol
            if not set(mine).isdisjoint(theirs):
                return False
        first, second = sorted((self, other), key=lambda rule: level.kinds[rule.kind].rank)
        if not (self._is_fixed or other._is_fixed):
            first, second = sorted((first, second), key=lambda rule: level.kinds[rule.kind].guest)
        elif PLAYER in (self.kind, other.kind):
            return True
        return not second.may_join(first.kind)


def _no_room(world: World, kind: str) -> Exception:
    """Return a redeal if the things could fit with better luck, and an error if they never can."""
    needed = _places_needed(world)
    there = len(world.geometry.stops)
    word = world.level.presentation.display.place
    if needed <= there:
        return Redeal(f"there was no free {word} for {kind}")
    cause = f"{there} {word}s are too few for all the things: {needed} are needed"
    return InputError(
        world.level.fault("topology.tunnels", f"{cause}. Add {word}s, or lower the counts.")
    )


def _places_needed(world: World) -> int:
    """Pack the things as tightly as their sharing allows, and count the places used."""
    kinds = world.level.kinds
    fixed = {t.at for kind in kinds if "fixed" in kinds[kind].traits for t in world.things(kind)}
    groups: Counter[frozenset[str]] = Counter()
    for rule in world.level.rules.values():
        if isinstance(rule, Placement) and not kinds[rule.kind].guest:
            left = rule.fewest
            for group in [group for group in groups if all(map(rule.may_join, group))]:
                joining = min(left, groups[group])
                groups[group] -= joining
                groups[group | {rule.kind}] += joining
                left -= joining
            groups[frozenset([rule.kind])] += left
    return len(fixed) + groups.total()
