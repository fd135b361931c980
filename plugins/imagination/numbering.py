"""Find a way to number a shuffled cave's rooms that gives every tunnel that the player knows.

It is a search for one graph within another. A *slot* is a room of the cave as the pack wrote it,
counted from 0, and a set of slots is the bits of an integer.
"""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from wumpus.core import Graph, Place
from wumpus.plugins.reasoning.known_map import KnownMap

_FIRST_STEP_LIMIT = 4
"""The steps for each known room, after which the first search starts over. It doubles each time."""


class _Room(NamedTuple):
    """A known room, the ``slots`` that suit it, and its tunnels to and from earlier rooms."""

    number: Place
    slots: int
    leads_to: list[int]
    entered_from: list[int]


class _GaveUp(Exception):
    """This search has taken too long, and another order may be luckier."""


class CaveNumberer:
    """Every numbering that fits can be drawn, though not each exactly as often."""

    def __init__(self, written: Graph, known: KnownMap) -> None:
        self._written = written
        slot_of = {place: slot for slot, place in enumerate(written.places)}
        self._exits = [_bits(slot_of[to] for to in exits) for exits in written.links]
        self._entrances = [0] * len(written.places)
        for slot, ends in enumerate(written.links):
            for to in ends:
                self._entrances[slot_of[to]] |= 1 << slot
        exits = {room: known.sure_exits(room)[0] for room in known.named}
        order = _most_constrained_first(exits)
        position = {room: index for index, room in enumerate(order)}
        self._rooms = [_Room(room, self._slots_for(room, known), [], []) for room in order]
        for room, ends in exits.items():
            for to in ends:
                if position[to] < position[room]:
                    self._rooms[position[room]].leads_to.append(position[to])
                elif to != room:
                    self._rooms[position[to]].entered_from.append(position[room])
        self._unknown = [room for room in written.places if room not in position]

    def _slots_for(self, room: Place, known: KnownMap) -> int:
        exits, are_all = known.sure_exits(room)
        point = known.position(room)
        plan = self._written.plan

        def suits(slot: int) -> bool:
            count = self._exits[slot].bit_count()
            loops = bool(self._exits[slot] >> slot & 1)
            if point is not None and plan[slot] != point:
                return False
            if are_all:
                return count == len(exits) and loops == (room in exits)
            return count >= len(exits) and (loops or room not in exits)

        return _bits(filter(suits, range(len(self._exits))))

    def draw(self, dice: random.Random) -> list[Place] | None:
        """Return the number of the room in each slot, or None if no numbering fits."""
        step_limit = _FIRST_STEP_LIMIT * len(self._rooms)
        while True:
            try:
                slots = self._search(dice, step_limit)
                break
            except _GaveUp:
                step_limit *= 2
        if slots is None:
            return None
        known = {slot: room.number for slot, room in zip(slots, self._rooms, strict=True)}
        others = dice.sample(self._unknown, len(self._unknown))
        return [known[slot] if slot in known else others.pop() for slot in range(len(self._exits))]

    def _search(self, dice: random.Random, step_limit: int) -> list[int] | None:
        """Give each known room a slot in turn, and go back when one has none left."""
        slots: list[int] = []
        untried = [self._open_slots(slots, 0)]
        used = 0
        for _ in range(step_limit):
            if untried[-1]:
                slot = _any_bit(untried[-1], dice)
                untried[-1] ^= 1 << slot
                slots.append(slot)
                used |= 1 << slot
                if len(slots) == len(self._rooms):
                    return slots
                untried.append(self._open_slots(slots, used))
            elif slots:
                untried.pop()
                used ^= 1 << slots.pop()
            else:
                return None
        raise _GaveUp

    def _open_slots(self, slots: list[int], used: int) -> int:
        room = self._rooms[len(slots)]
        open_slots = room.slots & ~used
        for earlier in room.leads_to:
            open_slots &= self._entrances[slots[earlier]]
        for earlier in room.entered_from:
            open_slots &= self._exits[slots[earlier]]
        return open_slots


def _most_constrained_first(exits: dict[Place, tuple[Place, ...]]) -> list[Place]:
    """Order rooms so that a wrong choice shows soon: loops first, and dead ends last."""
    neighbours: dict[Place, set[Place]] = defaultdict(set)
    for room, ends in exits.items():
        neighbours[room].update(ends)
        for to in ends:
            neighbours[to].add(room)
    links_back = dict.fromkeys(exits, 0)
    order = []
    while links_back:
        room = max(
            links_back,
            key=lambda room: (links_back[room] > 1, _leads_on(room, neighbours), links_back[room]),
        )
        order.append(room)
        del links_back[room]
        for other in neighbours[room] & links_back.keys():
            links_back[other] += 1
    return order


def _leads_on(room: Place, neighbours: dict[Place, set[Place]]) -> bool:
    return len(neighbours[room]) > 1


def _bits(members: Iterable[int]) -> int:
    return sum({1 << member for member in members})


def _any_bit(bits: int, dice: random.Random) -> int:
    for _ in range(int(dice.random() * bits.bit_count())):
        bits &= bits - 1
    return (bits & -bits).bit_length() - 1
