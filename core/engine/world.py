"""The game as a rule sees it: what there is, and the only ways to change it.

The order in which rules are called is decided in `wumpus.core.engine.turn`.
"""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from wumpus.core.engine.dice import Dice
from wumpus.core.engine.facts import Altered, Ended, Laid, Moved, Removed, Set, Spawned
from wumpus.core.engine.frame import FRAME_FIELDS, Event, Frame, Place, Status, place_name
from wumpus.core.engine.geometry import Geometry
from wumpus.core.engine.intents import Harm, Intent, Move, Strike
from wumpus.core.engine.state import FAILED, MODE, PLAYER, State, Thing
from wumpus.core.support.diagnostics import diagnosing, note
from wumpus.core.support.errors import Refused
from wumpus.core.support.options import Text
from wumpus.core.support.values import PLAIN, event_value, storable

if TYPE_CHECKING:
    from wumpus.core.packs.level import Level

_ENGINES_KEYS = FRAME_FIELDS | {
    "things", "tunnels", "terms", "mode", "error", "risks", *vars(Frame),
}  # fmt: skip
_split_at_blanks = functools.lru_cache(512)(re.compile(r"\{(\w+)\}").split)


class World:
    """One game in play.

    ``turn`` counts its commands and ``tick`` its ticks. ``verb`` is the name of the
    command in hand. ``player``, ``geometry`` and ``level`` are there to be read;
    ``state`` and ``warnings`` are the engine's.
    """

    # Slots, since attributes are slower to reach once an object has over thirty.
    __slots__ = (
        "__dict__", "__weakref__", "_arrivals", "_awaited", "_counted_points", "_dice", "_events",
        "_idle", "_in_view", "_layout", "_meeting", "_moment", "_number", "_percepts", "_phases",
        "_run", "_seed", "_shown", "_touched", "geometry", "last_deal", "level", "player", "state",
        "tick", "turn", "verb", "warnings",
    )  # fmt: skip

    level: "Level"
    turn: int
    tick: int
    verb: str
    player: Thing
    geometry: Geometry
    last_deal: bool
    """In ``setup``: True if a `Redeal` now would be an error, since no tries are left."""

    def __init__(self, level: "Level", phases: Any, seed: int, number: int, layout: int) -> None:
        """Private."""
        self.level = level
        self.state = State()
        self._phases = phases  # A `Phases`. Naming it here would make a circle with `Rule`.
        self.turn = 0
        self.tick = 0
        self.verb = ""
        self.last_deal = False
        self._seed = seed
        self._number = number
        self._layout = layout
        self._run = f"{seed}/{number}"
        self._moment = "lay"
        self._dice: dict[str, Dice] = {}
        self._arrivals: dict[Thing, None] = {}
        self._meeting: dict[Thing, None] = {}
        self._touched: list[Place] = []
        self._events: list[Event] = []
        self._percepts: list[str] = []
        self._in_view: list[Place] = []
        self._shown: dict[str, Any] = {}
        self._counted_points: int | None = None  # Kept until a count changes.
        self._idle: set[str] = set()  # The keys of the judges that wait.
        self._awaited: dict[str, set[str]] = {}  # The same keys, by what they wait for.
        self.warnings: list[tuple[str, str]] = []

    # Looking

    @property
    def playing(self) -> bool:
        """True until the game has ended."""
        return self.state.status == "playing"

    @property
    def outcome(self) -> Status:
        """The status by which to score. It is ``lost`` after a forfeit for a failure, too."""
        state = self.state
        return "lost" if state.status == "over" and FAILED in state.memory else state.status

    @property
    def mode(self) -> str:
        """The mode of play, which decides the verbs on offer. Ordinary play is ``""``."""
        mode: str = self.state.memory.get(MODE, "")
        return mode

    @property
    def percepts(self) -> Sequence[str]:
        """What has been sensed so far in this turn."""
        return self._percepts

    @property
    def touched(self) -> Sequence[Place]:
        """The places that a thing has entered or left in this turn."""
        return self._touched

    def things(self, kind: str) -> list[Thing]:
        """Return all the things of a kind, oldest first."""
        by_kind = self.state.by_kind
        return [*by_kind[kind].values()] if kind in by_kind else []

    def things_at(self, place: Place) -> Sequence[Thing]:
        """Return the things in a place."""
        by_place = self.state.by_place
        return tuple(by_place[place]) if place in by_place else ()

    def holds(self, places: Iterable[Place], kinds: Sequence[str]) -> bool:
        """Say whether a thing of any of the kinds is in any of the places."""
        by_place = self.state.by_place
        for place in places:
            if place in by_place:
                for thing in by_place[place]:
                    if thing.kind in kinds:
                        return True
        return False

    def is_near(self, kinds: Sequence[str]) -> bool:
        """Say whether a thing of any of the kinds is beside the player: a quicker `holds`."""
        state = self.state
        near = state.near
        if near is None:
            near = state.near = set()
            for place in self.geometry.beside(self.player.at):
                if place in state.by_place:
                    for thing in state.by_place[place]:
                        near.add(thing.kind)
        return not near.isdisjoint(kinds)

    def has_any(self, kind: str) -> bool:
        """Say whether any thing of a kind is left."""
        return bool(self.state.by_kind.get(kind))

    def exists(self, thing: Thing) -> bool:
        """Say whether a thing is still in the world."""
        return thing.id in self.state.things

    def arrived(self, thing: Thing) -> bool:
        """In ``meet``: say whether it was this thing that came to the other."""
        return thing in self._meeting

    def count(self, name: str) -> int:
        """Return a stat, or a hidden counter, which starts at 0."""
        stats = self.state.stats
        return stats[name] if name in stats else self.state.counts.get(name, 0)

    def recall(self, name: str, default: Any = None) -> Any:
        """Return what was given to `remember`."""
        return self.state.memory.get(name, default)

    def total_score(self) -> int:
        """Return the score as it stands now, in the middle of a turn."""
        return sum(term(self) for term in self._phases.terms.values())

    def dice(self, key: str) -> Dice:
        """Return the dice of a rule's ``key`` for this moment."""
        moment = self._moment
        if moment == "tick":
            name = f"{self._run}/tick{self.tick}/{key}"
        elif moment == "turn":
            name = f"{self._run}/turn{self.turn}/{key}"
        elif self._number != self._layout and self.level.keeps(key):
            name = f"{self._seed}/{self._layout}/{moment}/{key}"
        else:
            name = f"{self._run}/{moment}/{key}"
        if name in self._dice:
            return self._dice[name]
        dice = self._dice[name] = Dice(name)
        return dice

    def wait(self, key: str, name: str) -> None:
        """Skip the ``judge`` of the rule ``key`` until a count, or the number of a kind, changes.

        This only saves time: the rule may be called sooner, as it is in a resumed game.
        """
        if name != "score":  # The score is no count: it is summed anew in each turn.
            self._idle.add(key)
            self._awaited.setdefault(name, set()).add(key)

    # Changing, with no say for other rules

    def reshape(self, geometry: Geometry) -> None:
        """Give the world a whole new shape, in which things keep their places."""
        geometry.check()
        if self.state.things:
            self._keep_things_in(geometry, self.state.by_place)
        self.geometry = geometry.whole()
        self.state.apply(Laid(self.geometry))

    def alter(self, changes: Mapping[Place, bool | Iterable[Place]]) -> None:
        """Change a few places: ``{square: is_open}`` on a grid, else ``{place: exits}``.

        Give the rule the trait ``alters``, so that ``wumpus check`` knows that ways may open.
        """
        pairs = ((at, to if isinstance(to, bool) else tuple(to)) for at, to in changes.items())
        fact = Altered(tuple(pairs))
        self._keep_things_in(self.geometry.altered(fact.changes), changes)
        self.state.apply(fact)
        self.geometry = self.state.geometry

    def _keep_things_in(self, geometry: Geometry, places: Iterable[Place]) -> None:
        for place in places:
            if place not in geometry and (things := self.things_at(place)):
                cause = f"cannot be solid or gone while a thing is in it: the {things[0].kind}"
                raise ValueError(f"{place_name(place)} {cause}")

    def spawn(self, kind: str, at: Place) -> Thing:
        """Bring a thing of one of the pack's kinds into the world."""
        if kind not in self.level.kinds:
            raise ValueError(f"the pack has no [things.{kind}]")
        if at not in self.geometry:
            raise ValueError(f"{at!r} is no place in this world")
        state = self.state
        number = state.spawned
        state.apply(Spawned(number, kind, at))
        thing = state.things[number]
        self._touched.append(at)
        self._arrivals[thing] = None
        if kind in self._awaited:
            self._idle -= self._awaited.pop(kind)
        if kind == PLAYER:
            self.player = thing
        return thing

    def put(self, thing: Thing, to: Place) -> None:
        """Set a thing down in a place. It arrives anew even if it was there already."""
        if to not in self.geometry:
            raise ValueError(f"{to!r} is no place in this world")
        self._touched += (to, thing.at)
        self.state.apply(Moved(thing.id, to))
        self._arrivals[thing] = None

    def remove(self, thing: Thing) -> None:
        """Take a thing out of the world."""
        if thing.kind == PLAYER:
            raise ValueError("the player cannot be removed; end the game instead")
        self._touched.append(thing.at)
        self.state.apply(Removed(thing.id))
        if thing.kind in self._awaited:
            self._idle -= self._awaited.pop(thing.kind)

    def set(self, thing: Thing, name: str, value: Any) -> None:
        """Give a thing a property: any value that JSON can hold. Lists become tuples."""
        self.state.apply(Set(thing.id, name, value if type(value) in PLAIN else storable(value)))

    def remember(self, name: str, value: Any) -> None:
        """Keep a value for the rest of the game. Begin its name with your rule's key."""
        self.state.apply(Set("memory", name, value if type(value) in PLAIN else storable(value)))

    def set_mode(self, mode: str) -> None:
        """Change the mode of play."""
        if mode != self.state.memory.get(MODE, ""):
            self.remember(MODE, mode)

    def set_count(self, name: str, value: int) -> None:
        """Set a stat, or a hidden counter if the pack has no such stat."""
        if type(value) is not int:
            raise TypeError(f"{name} must be a whole number, not {value!r}")
        state = self.state
        shown = name in state.stats
        if value != (state.stats[name] if shown else state.counts.get(name, 0)):
            self._counted_points = None
            state.apply(Set("stats" if shown else "counts", name, value))
            if name in self._awaited:
                self._idle -= self._awaited.pop(name)

    def add(self, name: str, amount: int) -> None:
        """Add to a stat or a hidden counter."""
        self.set_count(name, self.count(name) + amount)

    def end(self, status: Status, cause: str | None = None) -> None:
        """End the game as ``won``, ``lost`` or ``over``, unless it has ended already."""
        if status not in ("won", "lost", "over"):
            raise ValueError(f"a game ends as won, lost or over, not as {status!r}")
        if self.state.status == "playing":
            self.state.apply(Ended(status, cause))

    # Changing, if the other rules allow it

    def attempt(self, intent: Intent) -> bool:
        """Let each rule alter or cancel an intent, then carry it out.

        Returns whether it happened; for a `Strike`, whether the missile was stopped.
        """
        for answer in self._phases.intents:
            answered = answer(self, intent)
            if answered is intent:
                continue
            if answered is None:
                self._note("intent cancelled", answer, intent=intent)
                return False
            if answered != intent:
                self._note("intent altered", answer, intent=intent, into=answered)
            intent = answered
        if isinstance(intent, Move):
            self.put(intent.thing, intent.to)
        elif isinstance(intent, Harm):
            self._hurt(intent)
        else:
            for kind, struck in self._phases.targets:
                if kind == intent.thing.kind and struck(self, intent.thing):
                    return True
            return False
        return True

    def _note(self, event: str, phase: Any, **details: object) -> None:
        """Tell the diagnostics what the rule whose method is ``phase`` has done."""
        if diagnosing():
            where = {"run": self._seed, "game": self._number, "turn": self.turn}
            note(event, **where, rule=phase.__self__.key, **details)

    def _hurt(self, harm: Harm) -> None:
        left = 0
        if health := self.level.health:
            left = 0 if harm.amount is None else max(0, self.count(health) - harm.amount)
            self.set_count(health, left)
        if not left:
            self.end("lost", harm.tag)

    def strike(self, place: Place, tag: str) -> bool:
        """Strike the things in a place in the pack's order, until one stops the missile."""
        things = self.things_at(place)
        if len(things) > 1:
            things = sorted(things, key=lambda thing: self.level.kinds[thing.kind].rank)
        for thing in things:
            if thing.id in self.state.things and self.attempt(Strike(thing, tag)):
                return True
        return False

    def signal(self, name: str) -> None:
        """Let every rule ``hear`` that something happened. The player is not told."""
        for hear in self._phases.on_hear:
            if self.state.status == "playing":
                hear(self, name)

    # Telling

    def tell(self, id: str, text: Text = "", /, **data: Any) -> None:
        """Tell the player of an event, in ``text`` or else in the pack's text for ``id``.

        ``data`` goes into the frame, and fills the ``{blanks}`` of the text.
        """
        text = text or self.level.text.get(id, "")
        if type(text) is not str or "{" in text:
            text = self._filled_in(id, text, data)
        for key in data:
            if type(data[key]) not in PLAIN:
                data[key] = event_value(data[key])
        self._events.append(Event(id, text, data))

    def refusal(self, code: str, text: str, argument: int | None = None, /, **data: Any) -> Refused:
        """Return a refusal to raise, in the pack's text for ``code`` or else in ``text``."""
        return Refused(self._filled_in(code, self.level.text.get(code, text), data), code, argument)

    def _filled_in(self, id: str, text: Text, data: dict[str, Any]) -> str:
        if not isinstance(text, str):
            text = self.dice(f"text.{id}").pick(text) if text else ""
        if "{" not in text:
            return text
        parts = _split_at_blanks(text).copy()
        for index in range(1, len(parts), 2):
            name = parts[index]
            value = data[name] if name in data else self.state.stats.get(name, f"{{{name}}}")
            parts[index] = place_name(value) if isinstance(value, tuple) else str(value)
        return "".join(parts)

    def perceive(self, id: str, reading: int | None = None) -> None:
        """In ``sense``: add a percept to the frame, and its value, if any, to ``readings``."""
        if id not in self._percepts:
            self._percepts.append(id)
        if reading is not None:
            self._shown["readings"] = {**self._shown.get("readings", {}), id: reading}

    def see(self, places: Iterable[Place]) -> None:
        """Bring places into view. The frame gets those that are new to the player, or changed."""
        self._in_view.extend(places)

    def show(self, key: str, value: Any) -> None:
        """In ``sense``: add a key to the frame."""
        if key in _ENGINES_KEYS:
            raise ValueError(f"the frame's key {key!r} is the engine's own")
        if value is not None:
            self._shown[key] = value if type(value) in PLAIN else storable(value)

    def warn(self, key: str, message: str) -> None:
        """Warn whoever runs the game of a flaw in the pack's table at ``key``."""
        self.warnings.append((key, message))
