"""The state of one game: the fold of its facts, and nothing else."""

from collections.abc import Iterable
from typing import Any

import msgspec

from wumpus.core.engine.facts import Altered, Ended, Fact, Laid, Moved, Removed, Set, Spawned
from wumpus.core.engine.frame import Frame, Place, Status, place_name
from wumpus.core.engine.geometry import Geometry, Graph

PLAYER = "player"
"""The kind of the one thing that commands move."""
_NOWHERE = Graph((), ())
FEW_FACTS = 200
"""The fewest facts that pile up between two checkpoints."""

# The engine's own memories.
MODE = "engine.mode"
FAILED = "engine.failed"


class Thing(msgspec.Struct, eq=False, gc=False):
    """Something that has a place. Read it freely; change it only through the `World`."""

    id: int
    kind: str
    at: Place
    origin: Place
    props: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id} at {self.at}>"


class State:
    """Indexed by place and by kind, so that a step costs the same in a world of any size.

    A copy of an earlier state, ``base``, stands for all facts but the last few, so that
    neither a fork nor an undone turn costs more late in a game.
    """

    __slots__ = (
        "base",
        "by_kind",
        "by_place",
        "cause",
        "counts",
        "dirty",
        "facts",
        "geometry",
        "memory",
        "most_facts",
        "near",
        "player",
        "spawned",
        "stats",
        "status",
        "things",
    )

    player: Thing

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.base: State | None = None
        self.facts: list[Fact] = []
        self.most_facts = 0
        self.geometry: Geometry = _NOWHERE
        self.things: dict[int, Thing] = {}
        self.by_place: dict[Place, list[Thing]] = {}
        self.by_kind: dict[str, dict[int, Thing]] = {}
        self.stats: dict[str, int] = {}
        self.counts: dict[str, int] = {}
        self.memory: dict[str, Any] = {}
        self.status: Status = "playing"
        self.cause: str | None = None
        self.spawned = 0
        # Set by any change but to the status, stats, counters and the player's own properties.
        self.dirty = True
        self.near: set[str] | None = None  # The kinds beside the player, once asked for.
        for fact in facts:
            self.apply(fact)

    def apply(self, fact: Fact) -> None:
        """Fold in one fact. Nothing else writes to a state."""
        self.facts.append(fact)
        if type(fact) is Set:
            owner = fact.owner
            if type(owner) is int:
                thing = self.things[owner]
                thing.props[fact.name] = fact.value
                if thing.kind != PLAYER:
                    self.dirty = True
            elif owner == "stats":
                self.stats[fact.name] = fact.value
            elif owner == "counts":
                self.counts[fact.name] = fact.value
            else:
                self.memory[fact.name] = fact.value
                self.dirty = True
            return
        if type(fact) is Spawned:
            number = fact.thing
            kind = fact.kind
            at = fact.at
            thing = self.things[number] = Thing(number, kind, at, at)
            self.by_place.setdefault(at, []).append(thing)
            self.by_kind.setdefault(kind, {})[number] = thing
            self.spawned += 1
            if kind == PLAYER:
                self.player = thing
        elif type(fact) is Moved:
            thing = self.things[fact.thing]
            self.by_place[thing.at].remove(thing)
            self.by_place.setdefault(fact.to, []).append(thing)
            thing.at = fact.to
        elif type(fact) is Removed:
            thing = self.things.pop(fact.thing)
            self.by_place[thing.at].remove(thing)
            del self.by_kind[thing.kind][thing.id]
        elif type(fact) is Laid:
            self.geometry = fact.geometry
            self.most_facts = 0  # Old shapes are not kept long.
        elif type(fact) is Altered:
            self.geometry = self.geometry.altered(fact.changes)
        elif type(fact) is Ended:
            self.status = fact.status
            self.cause = fact.cause
            return
        self.dirty = True
        self.near = None

    def checkpoint(self) -> None:
        """Let a copy stand for the facts so far."""
        self.base = self._copy()
        self.facts = []
        self.most_facts = FEW_FACTS + 12 * (len(self.things) + len(self.memory))

    def fork(self) -> "State":
        """Return the same state, which shares with this nothing that changes."""
        twin = self._copy()
        twin.base = self.base
        twin.facts = self.facts.copy()
        twin.most_facts = self.most_facts
        return twin

    def rewound(self, length: int) -> "State":
        """Return the state as it was after the first of its ``facts``."""
        earlier = self.base._copy() if self.base else State()
        for fact in self.facts[:length]:
            earlier.apply(fact)
        earlier.base = self.base
        earlier.most_facts = self.most_facts
        return earlier

    def _copy(self) -> "State":
        twin = State()
        things = twin.things = {
            id: Thing(id, t.kind, t.at, t.origin, t.props.copy()) for id, t in self.things.items()
        }
        for id, thing in things.items():
            twin.by_kind.setdefault(thing.kind, {})[id] = thing
            if thing.at not in twin.by_place:  # In their order of arrival.
                twin.by_place[thing.at] = [things[other.id] for other in self.by_place[thing.at]]
            if thing.kind == PLAYER:
                twin.player = thing
        twin.stats = self.stats.copy()
        twin.counts = self.counts.copy()
        twin.memory = self.memory.copy()
        twin.geometry = self.geometry
        twin.spawned = self.spawned
        twin.status = self.status
        twin.cause = self.cause
        return twin

    def disclosed_in(self, frame: Frame, kinds: Iterable[str] | None) -> Frame:
        """Return this state's frame as it is with ``--debug``, or, given no kinds, without."""
        extra = {k: v for k, v in (frame.extra or {}).items() if k not in ("things", "tunnels")}
        if kinds is not None:
            extra |= self.secrets(kinds, with_links=frame.turn == 0)
        return msgspec.structs.replace(frame, extra=extra or None)

    def secrets(self, kinds: Iterable[str], *, with_links: bool) -> dict[str, Any]:
        """Return the keys that ``--debug`` adds to a frame."""
        places = {
            kind: tuple(sorted(thing.at for thing in self.by_kind.get(kind, {}).values()))
            for kind in kinds
        }
        if not (with_links and isinstance(self.geometry, Graph)):
            return {"things": places}
        links = sorted(zip(self.geometry.places, self.geometry.links, strict=True))
        tunnels = {place_name(at): tuple(sorted(to)) for at, to in links}
        return {"things": places, "tunnels": tunnels}
