"""A cave dug anew for each game, as in BSD wump."""

import math
from collections.abc import Iterable

from wumpus.core import (
    MOST_PLACES,
    BadOption,
    Claim,
    Graph,
    Level,
    Topology,
    World,
    claims,
    configurable,
    option,
)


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
        count = self.rooms
        stride = dice.pick([step for step in range(2, count) if math.gcd(step, count) == 1])
        exits = [{(room + stride) % count, (room - stride) % count} for room in range(count)]
        for room, own in enumerate(exits):
            while len(own) < self.exits:
                to = dice.below(count)
                if to not in own:
                    own.add(to)
                    if dice.chance(0.5) and len(exits[to]) < self.exits:
                        exits[to].add(room)
        links = tuple(tuple(sorted(to + 1 for to in own)) for own in exits)
        return Graph(tuple(range(1, count + 1)), links)

    def claim(self, level: Level) -> Iterable[Claim]:
        # The ring runs both ways, and so do about two in five of the other tunnels.
        two_way = (2 + 0.4 * (self.exits - 2)) / self.exits
        return [
            claims.Shaped(self.rooms, exits=self.exits, two_way=two_way, fewest_exits=self.exits)
        ]
