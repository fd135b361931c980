"""What a script can ask of ``world``. The docstrings here are the reference."""

from typing import Annotated, Any, NoReturn

import msgspec

from wumpus.core import (
    PLAYER,
    Graph,
    Grid,
    Intent,
    Move,
    Place,
    Redeal,
    Thing,
    place_name,
    suggest,
)
from wumpus.plugins.scripting import limits
from wumpus.plugins.scripting.bridge import Bridge, for_lua, with_places
from wumpus.plugins.scripting.limits import ScriptFault
from wumpus.plugins.scripting.parameters import (
    AnyThing,
    Calls,
    Living,
    Name,
    Value,
    Where,
    Whole,
    Words,
)

# Frontends trust the form of these, which the engine and the real-time verbs add to frames.
_TAKEN_KEYS = ("error", "missile", "mode", "pos", "risks", "terms", "things", "tunnels")
_TAKEN_PROPERTIES = ("missile", "pos")
_FARTHEST = 50
_TOO_EARLY = "the player is not placed yet. Do this in `setup`, with `order = 1`"


class WorldCalls(Calls):
    """``world``: look at the game, change it, and tell the player."""

    @property
    def player(self) -> Thing:
        """The player, which is a thing."""
        if not self._world.things(PLAYER):
            raise ScriptFault(_TOO_EARLY)
        return self._world.player

    @property
    def turn(self) -> int:
        """How many commands have been played, the one in hand included."""
        return self._world.turn

    @property
    def tick(self) -> int:
        """How many ticks have passed."""
        return self._world.tick

    @property
    def verb(self) -> str:
        """The verb of the command in hand."""
        return self._world.verb

    @property
    def mode(self) -> str:
        """The mode of play. Ordinary play is `""`."""
        return self._world.mode

    @property
    def playing(self) -> bool:
        """True until the game has ended."""
        return self._world.playing

    @property
    def outcome(self) -> str:
        """The status by which to score: `playing`, `won`, `lost` or `over`."""
        return self._world.outcome

    @property
    def percepts(self) -> list[str]:
        """In `sense`: what has been sensed so far."""
        return list(self._world.percepts)

    @property
    def last_deal(self) -> bool:
        """In `setup`: true if `world.redeal` would be an error, since no tries are left."""
        return self._world.last_deal

    @property
    def size(self) -> dict[str, int] | None:
        """On a grid, a table with its `width` and `height`; in a cave, nil."""
        grid = self._world.geometry
        return {"width": grid.width, "height": grid.height} if isinstance(grid, Grid) else None

    def is_wall(self, square: Value) -> bool:
        """Say whether a square, such as `{2, 3}`, is on the grid and solid."""
        grid = self._world.geometry
        place = _place_in(square)
        if not isinstance(grid, Grid) or place is None:
            return False
        return place in Grid(grid.width, grid.height) and place not in grid

    def is_passage(self, place: Where) -> bool:
        """Say whether a place is a mere passage, as a `warren` has, where no thing should stay."""
        return self._world.geometry.is_passage(place)

    def linked(self, place: Where) -> Place | None:
        """Return the other end of the link on a square, or nil."""
        grid = self._world.geometry
        return grid.linked(place) if isinstance(grid, Grid) else None

    def things(self, kind: Name) -> list[Thing]:
        """Return a list of all the things of a kind, oldest first."""
        return self._world.things(kind)

    def things_at(self, place: Where) -> list[Thing]:
        """Return a list of the things in a place."""
        return list(self._world.things_at(place))

    def holds(self, place: Where, kind: Name) -> bool:
        """Say whether a thing of a kind is in a place."""
        return self._world.holds((place,), (kind,))

    def exists(self, thing: AnyThing) -> bool:
        """Say whether a thing is still in the world."""
        return self._world.exists(thing)

    def arrived(self, thing: AnyThing) -> bool:
        """In `meet`: say whether it was this thing that came to the other."""
        return self._world.arrived(thing)

    def has_trait(self, kind: Name, trait: Name) -> bool:
        """Say whether a kind's rules give it a trait, such as `deadly`, `killable` or `goal`."""
        kinds = self._world.level.kinds
        return kind in kinds and trait in kinds[kind].traits

    def get(self, thing: AnyThing, name: Name) -> Any:
        """Return a thing's property, such as `asleep` or `facing`, or nil."""
        return for_lua(thing.props.get(name))

    def count(self, name: Name) -> int:
        """Return a stat, or a hidden counter, which starts at 0."""
        return self._world.count(name)

    def recall(self, name: Name, default: Value = None) -> Any:
        """Return what this table's script gave to `world.remember`, or else the default."""
        kept = self._world.recall(f"{self._rule.key}.{name}")
        return for_lua(default if kept is None else kept)

    def total_score(self) -> int:
        """Return the score as it stands now."""
        return self._world.total_score()

    def places(self) -> list[Place]:
        """Return a list of all places, in the topology's order. See also `dice.place`."""
        return list(self._world.geometry.places[: limits.MOST_ITEMS + 1])

    def exits(self, place: Where) -> list[Place]:
        """Return a list of where the ways out of a place lead. A doubled way is listed twice."""
        return list(self._world.geometry.exits(place))

    def leads(self, place: Where, to: Where) -> bool:
        """Say whether one of the ways out of a place leads to another."""
        return to in self._world.geometry.exits(place)

    def around(self, place: Where, within: Whole = 1) -> list[Place]:
        """Return a list of the places that a walk through 1 to `within` exits can end in."""
        if within > _FARTHEST:
            raise ScriptFault(f"world.around looks at most {_FARTHEST} exits away")
        return list(self._world.geometry.around(place, within))

    def ahead(self, place: Where, facing: Whole) -> Place | None:
        """Return the next place in a direction, in degrees clockwise from north, or nil."""
        return self._world.geometry.ahead(place, facing % 360)

    def find(self, written: Value) -> Place | None:
        """Return the place that a pack writes as `8` or `{2, 3}`, or nil if there is none."""
        place = _place_in(written)
        return None if place is None else self._world.geometry.find(place)

    def square(self, x: Whole, y: Whole) -> Place:
        """Return the name of a square, such as `"[2,3]"`, even of a wall. It may wrap."""
        grid = self._world.geometry
        return grid.wrapped((x, y)) if isinstance(grid, Grid) else (x, y)

    def coordinates(self, place: Where) -> list[int]:
        """Return a list of a place's numbers: `{x, y}` on a grid, and `{room}` in a cave."""
        return list(place) if isinstance(place, tuple) else [place]

    def spawn(self, kind: Name, at: Where) -> Thing:
        """Bring a thing of one of the pack's kinds into the world, and return it."""
        if kind not in (kinds := self._world.level.kinds):
            raise ScriptFault(f"the pack has no [things.{kind}]. {suggest(kind, kinds)}")
        if kind == PLAYER and self._world.things(PLAYER):
            raise ScriptFault("there is only one player. Move it with world.put")
        self._enter(at)
        return self._world.spawn(kind, at)

    def put(self, thing: Living, to: Where) -> None:
        """Set a thing down in a place, with no say for other rules. It arrives anew."""
        self._enter(to)
        self._world.put(thing, to)

    def _enter(self, place: Place) -> None:
        # The engine tries every pair of things in a place.
        if len(self._world.things_at(place)) >= limits.MOST_TOGETHER:
            raise ScriptFault(f"{place_name(place)} holds {limits.MOST_TOGETHER} things already")
        self._allowance.change()

    def remove(self, thing: Living) -> None:
        """Take a thing out of the world."""
        if thing.kind == PLAYER:
            raise ScriptFault("the player cannot be removed. End the game with world.finish")
        self._allowance.change()
        self._world.remove(thing)

    def set(self, thing: Living, name: Name, value: Value) -> None:
        """Give a thing a property. `facing` is a whole number of degrees."""
        if thing.kind == PLAYER and name in _TAKEN_PROPERTIES:
            raise ScriptFault(f"the player's property {name!r} is taken. Choose another")
        if name == "facing" and type(value) is not int:
            raise ScriptFault(f"the {thing.kind}'s {name} must be a whole number")
        self._allowance.change(len(name) + _size(value))
        self._world.set(thing, name, value % 360 if name == "facing" else value)

    def remember(self, name: Name, value: Value) -> None:
        """Keep a value for the rest of the game. Each table of the pack has its own memory."""
        self._allowance.change(len(name) + _size(value))
        self._world.remember(f"{self._rule.key}.{name}", value)

    def set_count(self, name: Name, value: Whole) -> None:
        """Set a stat, or a hidden counter if the pack has no such stat."""
        if abs(value) > limits.LARGEST_NUMBER:
            raise ScriptFault(f"{name} would have over 15 digits")
        self._allowance.change(len(name))
        self._world.set_count(name, value)

    def add(self, name: Name, amount: Whole) -> None:
        """Add to a stat or a hidden counter."""
        self.set_count(name, self.count(name) + amount)

    def set_mode(self, mode: Name) -> None:
        """Change the mode of play, which decides the verbs on offer."""
        if not any(mode in verb.modes for verb in self._world.level.presentation.verbs.values()):
            raise ScriptFault(f"no verb is offered in the mode {mode!r}. Give one `modes`")
        self._allowance.change(len(mode))
        self._world.set_mode(mode)

    def reshape(self, changes: Annotated[dict[Any, Any], Bridge.entries]) -> None:
        """Change some places: `{[room] = exits}` in a cave, `{[square] = is_open}` on a grid."""
        bridge = self._bridge
        geometry = self._world.geometry
        altered: dict[Any, bool | list[Place]] = {}
        for at, value in changes.items():
            if isinstance(geometry, Graph):
                exits = [bridge.place(to.held) for to in bridge.items(value)]
                altered[bridge.place(at)] = exits
                if len(exits) > limits.MOST_EXITS:
                    raise ScriptFault(f"a place can be given at most {limits.MOST_EXITS} exits")
            elif (square := with_places(bridge.value(at))) in Grid(geometry.width, geometry.height):
                altered[square] = bridge.flag(value)
            else:
                raise ScriptFault("world.reshape was given a square that is not on the grid")
        self._allowance.change()
        try:
            # Sorted, since a Lua table's order differs from run to run.
            self._world.alter(dict(sorted(altered.items())))
        except ValueError as error:
            raise ScriptFault(str(error)) from None

    def finish(self, status: Name, cause: Name = "") -> None:
        """End the game as `won`, `lost` or `over`, unless it has ended already."""
        if status not in ("won", "lost", "over"):
            raise ScriptFault(f"a game ends as won, lost or over, not as {status!r}")
        self._world.end(status, cause or None)  # type: ignore[arg-type]

    def attempt(self, intent: Annotated[Intent, Bridge.intent]) -> bool:
        """Let each rule alter or cancel an intent, then carry it out. Say if it happened."""
        if isinstance(intent, Move):
            self._enter(intent.to)
        else:
            self._allowance.change()
        return self._world.attempt(intent)

    def strike(self, place: Where, tag: Name) -> bool:
        """Strike the things in a place until one stops the missile. Return whether one did."""
        self._allowance.change()
        return self._world.strike(place, tag)

    def signal(self, name: Name) -> None:
        """Let every rule `hear` that something happened. The player is not told."""
        self._allowance.change()
        self._world.signal(name)

    def tell(self, id: Name, data: Value = (), text: Words = "") -> None:
        """Tell the player of an event, in the pack's `[text]` for the id, or else in `text`.

        The table `data` goes into the frame, and fills the `{blanks}` of the text.
        """
        if isinstance(data, str) and not text:
            data, text = (), data
        blanks = self._blanks(id, text, data)
        self._world.tell(id, "" if id in self._texts() else text, **blanks)

    def refuse(self, code: Name, data: Value = (), text: Words = "") -> NoReturn:
        """Refuse the command, so that nothing changes. The text is found as for `world.tell`."""
        if not self._world.turn or self._phase in ("sense", "score", "review"):
            raise ScriptFault(f"there is no command to refuse in `{self._phase}` just now")
        if isinstance(data, str) and not text:
            data, text = (), data
        raise self._world.refusal(code, text or code, **self._blanks(code, text, data))

    def _texts(self) -> Any:
        return self._world.level.table.get("text", {})

    def _blanks(self, id: str, text: str, data: Any) -> dict[str, Any]:
        if data != () and not isinstance(data, dict):
            raise ScriptFault("an event's data must be a table with names, such as {at = place}")
        worded = self._texts().get(id, text)
        size = _size(data)
        wordings = (worded,) if isinstance(worded, str) else worded
        filled = max((len(words) + size * words.count("{") for words in wordings), default=0)
        self._allowance.change(len(id) + size + filled)
        return dict(with_places(data))

    def perceive(self, id: Name) -> None:
        """In `sense`: add a percept to the frame."""
        self._allowance.change(len(id))
        self._world.perceive(id)

    def see(self, place: Value) -> None:
        """Bring a place, and the things in it, into view. On a grid it may be a wall."""
        seen = _place_in(place)
        if seen is None or not (seen in self._world.geometry or self.is_wall(place)):
            raise ScriptFault("world.see needs a place or a wall of this world")
        self._world.see((seen,))

    def show(self, key: Name, value: Value) -> None:
        """In `sense`: add a key to the frame."""
        if self._phase != "sense":
            raise ScriptFault("world.show works only in `sense`")
        self._allowance.change(len(key) + _size(value))
        try:
            if key in _TAKEN_KEYS:
                raise ValueError(key)
            self._world.show(key, with_places(value))
        except ValueError:
            raise ScriptFault(f"the frame's key {key!r} is taken. Choose another") from None

    def redeal(self, reason: Words) -> NoReturn:
        """In `setup`: have all things placed again, with new dice."""
        if self._phase != "setup":
            raise ScriptFault("world.redeal works only in `setup`")
        raise Redeal(reason[:200])

    def warn(self, message: Words) -> None:
        """In `setup` or `review`: warn whoever runs or checks the pack of a flaw in it."""
        self._allowance.change(len(message))
        self._world.warn(self._rule.key, message)


def _place_in(written: Any) -> Place | None:
    place = with_places(written)
    parts = place if isinstance(place, tuple) else (place,)
    return place if all(type(part) is int for part in parts) else None


def _size(value: Any) -> int:
    return len(msgspec.json.encode(value))
