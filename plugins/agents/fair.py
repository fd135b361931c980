"""The rule `fair`: deal again until the agent `logic` would win."""

from wumpus.core import (
    BadOption,
    Event,
    Frame,
    Grid,
    Place,
    Redeal,
    Rule,
    World,
    WumpusError,
    configurable,
)
from wumpus.plugins.agents.knowledge_base import line_of_fire
from wumpus.plugins.agents.logic import LogicAgent
from wumpus.plugins.percepts.nearby import Nearby

_TURNS = {"left": -90, "right": 90}


@configurable
class Fair(Rule):
    """Deals again until the gold can be found without a guess, as the agent `logic` finds it."""

    @property
    def order(self) -> int:
        return 1

    def setup(self, world: World) -> None:
        if not isinstance(world.geometry, Grid) or not world.things("gold"):
            raise BadOption("", "a fair deal needs a grid with gold in it. Turn `fair` off.")
        if _Rehearsal(world, world.geometry).finds_gold():
            return
        kinds = world.level.kinds
        if all("fixed" in kinds[kind].traits for kind in kinds if world.things(kind)):
            cause = "this world is fixed, and cannot be won without a guess"
            raise BadOption("", f"{cause}. Turn `fair` off, or choose another world.")
        raise Redeal("the gold could not be found without a guess")


class _Rehearsal:
    """Walks the agent through a layout as it lies, and changes nothing in the world."""

    def __init__(self, world: World, grid: Grid) -> None:
        self._world, self._grid = world, grid
        self._warnings = [rule for rule in world.level.rules.values() if isinstance(rule, Nearby)]
        self._deadly = [name for name, kind in world.level.kinds.items() if "deadly" in kind.traits]
        self._at: Place = world.player.at
        self._facing: int = world.player.props.get("facing", 0)
        self._arrows = world.count("arrows")

    def finds_gold(self) -> bool:
        """Play until the agent takes the gold, from where it always gets home, or gives up."""
        agent = LogicAgent()
        events: tuple[Event, ...] = ()
        turn = 0
        while not self._world.holds((self._at,), self._deadly):
            try:
                verb = agent.act(self._frame(turn, events)).verb
            except WumpusError as error:
                raise BadOption("", f"{error} Or turn `fair` off.") from error
            if verb in ("grab", "climb"):
                return verb == "grab"
            event = self._play(verb)
            turn, events = turn + 1, (Event(event, ""),) if event else ()
        return False

    def _play(self, verb: str) -> str:
        """Carry out a verb, and return the id of what the player is told, if anything."""
        if verb in _TURNS:
            self._facing = (self._facing + _TURNS[verb]) % 360
        elif verb == "shoot":
            self._arrows -= 1
            line = line_of_fire(self._grid, self._at, self._facing)
            if not self._world.holds(line, ("wumpus",)):
                return "miss"
            self._deadly = [kind for kind in self._deadly if kind != "wumpus"]
            return "scream"
        elif ahead := self._grid.ahead(self._at, self._facing):
            self._at = ahead
        else:
            return "bump"
        return ""

    def _frame(self, turn: int, events: tuple[Event, ...]) -> Frame:
        percepts = tuple(rule.name for rule in self._warnings if self._senses(rule))
        return Frame(
            turn, "playing", None, self._at, percepts, {"arrows": self._arrows}, events, (), (),
            facing=self._facing, size=(self._grid.width, self._grid.height),
        )  # fmt: skip

    def _senses(self, rule: Nearby) -> bool:
        around = self._grid.around(self._at, rule.within)
        zone = (self._at, *around) if rule.here or not rule.within else around
        return self._world.holds(zone, rule.of or (rule.kind,))
