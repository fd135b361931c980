"""A cave dug anew for each game, as in BSD wump."""

import math
from collections.abc import Iterable, Mapping

from wumpus.core import (
    MOST_PLACES,
    BadOption,
    Claim,
    Graph,
    Level,
    Place,
    Topology,
    World,
    claims,
    configurable,
    option,
)

TWO_WAY = 0.4
"""About this share of the tunnels off the ring run both ways."""


@configurable
class RingCave(Topology):
    """A two-way ring through every room, then random tunnels, of which half try to be two-way."""

    rooms: int = option(20, low=5, high=MOST_PLACES, help="How many rooms there are.")
    exits: int = option(3, low=2, high=25, help="How many exits each room has.")

    def __attrs_post_init__(self) -> None:
        most = self.rooms - self.rooms // 4
        if self.exits > most:
            cause = f"{self.exits} tunnels a room are too many for {self.rooms} rooms"
            raise BadOption("exits", f"{cause}. Use {most} or fewer.")

    def shape(self, world: World) -> Graph:
        dice = world.dice(self.key)
        exits = self.ring(dice.pick(self.strides))
        for room, own in exits.items():
            while len(own) < self.exits:
                to = dice.below(self.rooms) + 1
                if to not in own:
                    own.add(to)
                    if dice.chance(0.5) and len(exits[to]) < self.exits:
                        exits[to].add(room)
        return self.graph(exits)

    @property
    def strides(self) -> list[int]:
        """The steps from one room's number to the next that take a ring through every room."""
        return [step for step in range(2, self.rooms) if math.gcd(step, self.rooms) == 1]

    def ring(self, stride: int) -> dict[Place, set[Place]]:
        """Return each room's two exits along a ring."""
        count = self.rooms
        return {n + 1: {(n + stride) % count + 1, (n - stride) % count + 1} for n in range(count)}

    def graph(self, exits: Mapping[Place, set[Place]]) -> Graph:
        return Graph(tuple(exits), tuple(tuple(sorted(own)) for own in exits.values()))

    def claim(self, level: Level) -> Iterable[Claim]:
        two_way = (2 + TWO_WAY * (self.exits - 2)) / self.exits
        return [
            claims.Shaped(self.rooms, exits=self.exits, two_way=two_way, fewest_exits=self.exits)
        ]
