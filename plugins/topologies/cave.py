"""A cave of numbered rooms, whose tunnels the pack lists."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from operator import itemgetter
from typing import Any, TypeAlias

from wumpus.core import (
    MOST_PLACES,
    BadOption,
    Claim,
    Graph,
    Level,
    Point,
    Topology,
    World,
    claims,
    configurable,
    option,
    suggest,
)
from wumpus.plugins.paths import reachable
from wumpus.plugins.topologies.classic_caves import CLASSIC_CAVES

# A cave with no more than this share of one-way tunnels was probably meant to have none.
_SHARE_OF_SLIPS = 0.2
_Picker: TypeAlias = Callable[[Sequence[Any]], tuple[Any, ...]]


def _picker(indexes: list[int]) -> _Picker:
    """Return a function that gives the items at some indexes, always as a tuple."""
    return itemgetter(*indexes) if len(indexes) > 1 else partial(_picked, indexes)


def _picked(indexes: list[int], items: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(items[index] for index in indexes)


@configurable
class Cave(Topology):
    """Rooms from 1 up, joined by one-way tunnels. A two-way one is listed from both ends."""

    classic: str = option("", help=f"One of Yob's caves: {', '.join(CLASSIC_CAVES)}.")
    tunnels: tuple[tuple[int, ...], ...] = option(
        (), help="The exits of room 1, of room 2, and so on. This overrides `classic`."
    )
    shuffle: bool = option(False, help="Deal the room numbers anew each game.")
    secret: bool = option(
        False, help="Hints do not know the map beforehand, as with `shuffle`, but the numbers stay."
    )
    names: tuple[tuple[str, ...], ...] = option(
        (), help="Lists of words. Each room's name takes one word from each list."
    )
    plan: tuple[Point, ...] = option(
        (), help="Where each room lies. A plan is shown to the player."
    )
    counted_from: int = option(1, help="The first room's number in warnings, for converted files.")

    def __attrs_post_init__(self) -> None:
        if not self.tunnels and self.classic not in CLASSIC_CAVES:
            advice = suggest(self.classic, CLASSIC_CAVES)
            raise BadOption("classic", f"the cave needs `tunnels`, or a known `classic`. {advice}")
        count = len(self._links)
        if count > MOST_PLACES:
            raise BadOption("tunnels", f"{count} rooms are over the limit of {MOST_PLACES:,}.")
        for room, exits in enumerate(self._links, 1):
            for to in exits:
                if not 1 <= to <= count:
                    cause = f"room {room} has a tunnel to {to}, which is no room"
                    raise BadOption(f"tunnels.{room - 1}", f"{cause}. Use 1 to {count}.")
        if self.plan and len(self.plan) != count:
            raise BadOption("plan", f"the plan has {len(self.plan)} points. Give {count}.")
        if not all(self.names):
            raise BadOption("names", "a list of words is empty. Fill it, or remove it.")

    @property
    def _links(self) -> tuple[tuple[int, ...], ...]:
        return self.tunnels or CLASSIC_CAVES[self.classic]

    @cached_property
    def _as_written(self) -> Graph:
        return Graph(tuple(range(1, len(self._links) + 1)), self._links, plan=self.plan)

    def shape(self, world: World) -> Graph:
        cave = self._as_written
        if not (self.shuffle or self.names):
            return cave
        rooms = cave.places
        links = cave.links
        if self.shuffle:
            rooms = tuple(world.dice(self.key).shuffled(rooms))
            links = tuple([exits(rooms) for exits in self._exit_pickers])
        names: tuple[str, ...] = ()
        if self.names:
            dice = world.dice(f"{self.key}.names")
            columns = [pick(dice.shuffled(words)) for words, pick in self._word_pickers]
            names = tuple(map(" ".join, zip(*columns, strict=True)))
        return Graph(rooms, links, names, self.plan, renumbered=self.shuffle)

    @cached_property
    def _exit_pickers(self) -> list[_Picker]:
        return [_picker([to - 1 for to in exits]) for exits in self._links]

    @cached_property
    def _word_pickers(self) -> list[tuple[tuple[str, ...], _Picker]]:
        # Each time round, the lists slip against each other, so that names do not repeat.
        rooms = range(len(self._links))
        return [
            (words, _picker([(n + n // len(words) * slip) % len(words) for n in rooms]))
            for slip, words in enumerate(self.names)
        ]

    def review(self, world: World) -> None:
        links = self._links
        pairs = {(at, to) for at, exits in enumerate(links, 1) for to in exits if at != to}
        one_way: dict[int, list[int]] = {}
        for at, to in sorted(pair for pair in pairs if pair[::-1] not in pairs):
            one_way.setdefault(at, []).append(to)
        if sum(map(len, one_way.values())) <= _SHARE_OF_SLIPS * len(pairs):
            for at, ends in one_way.items():
                cause = f"has a one-way tunnel to {self._listed(ends)}, in a two-way cave"
                self._warn(world, at, f"{cause}. Is that a typing slip?")
        for at, exits in enumerate(links, 1):
            if set(exits) <= {at}:
                self._warn(world, at, "cannot be left. Give it a tunnel to another room.")
        start = next((at for at, exits in enumerate(links, 1) if set(exits) - {at}), 1)
        onward = reachable([start], self._as_written.exits)
        entered = {to for _, to in pairs}
        for at in range(1, len(links) + 1):
            if at not in entered:
                self._warn(world, at, "cannot be reached. Add a tunnel that leads to it.")
            elif at not in onward:
                self._warn(world, at, f"cannot be reached from {self._listed([start])}. Join them.")

    def _listed(self, rooms: Iterable[int]) -> str:
        return " and to ".join(f"room {room - 1 + self.counted_from}" for room in rooms)

    def _warn(self, world: World, room: int, doubt: str) -> None:
        world.warn(f"{self.key}.tunnels.{room - 1}", f"{self._listed([room])} {doubt}")

    def claim(self, level: Level) -> Iterable[Claim]:
        pairs = {(at, to) for at, exits in enumerate(self._links, 1) for to in exits}
        shaped = claims.Shaped(
            len(self._links),
            None if self.shuffle or self.secret else self._as_written,
            exits=max(len(set(exits)) for exits in self._links),
            two_way=sum(pair[::-1] in pairs for pair in pairs) / max(1, len(pairs)),
            fewest_exits=min(len(set(exits)) for exits in self._links),
        )
        return [shaped]
