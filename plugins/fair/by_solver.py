"""Mark a cave's layout by letting the frozen solver play it, on paper."""

from wumpus.core import PLAYER, World
from wumpus.plugins.fair.rehearsal import DealSetup
from wumpus.plugins.fair.search import Rooms, Scope
from wumpus.plugins.fair.standard import Marks, Standard
from wumpus.plugins.fair.terms import Terms

_USUAL_TUNNELS = 100


class SolverMarker:
    """Marks the layouts of one cave by a standard."""

    spent = 0.0

    def __init__(self, world: World, terms: Terms, standard: Standard) -> None:
        stats = {stat: world.count(stat) for stat in world.level.stats}
        self._stage = stage = DealSetup(terms, world.geometry, stats)
        self._standard = standard
        movable = {PLAYER, terms.aim.at, *terms.dangers, *terms.struck}
        movable.update(kind for kind, item in terms.items.items() if item.stat in terms.aim.has)
        if "clue" in standard.ideas or "guard" in standard.ideas:
            movable.update(terms.items)
        size = max(1.0, sum(map(len, stage.exits.values())) / _USUAL_TUNNELS)
        self.scope = Scope(stage.cave, stage.cave.places, movable, terms.dangers, size)

    def mark(self, rooms: Rooms) -> Marks:
        """Rehearse a layout, and say how good it is."""
        layout = {room: tuple([thing.kind for thing in things]) for room, things in rooms.items()}
        return self._standard.mark(self._stage, layout)
