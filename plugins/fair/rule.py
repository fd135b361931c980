"""The rule `fair`: deal only what can be won without a guess."""

from collections.abc import Iterable
from typing import Literal

from wumpus.core import (
    PLAYER,
    BadOption,
    Claim,
    Grid,
    Level,
    Redeal,
    Rule,
    World,
    claims,
    configurable,
    either,
    option,
)
from wumpus.plugins.fair.deduction import Idea
from wumpus.plugins.fair.gold_hunt import GoldHunt
from wumpus.plugins.fair.rehearsal import Stage
from wumpus.plugins.fair.search import Search
from wumpus.plugins.fair.standard import EVERYDAY, Marks, Standard
from wumpus.plugins.fair.terms import Terms, Unsolvable

_ANY_LENGTH = (0, 1_000_000)
_FIXED = (
    "this world is fixed, and cannot be won without a guess. "
    "Turn `fair` off, or choose another world."
)


@configurable
class Fair(Rule):
    """Deals only what can be won without a guess, as the agent `logic` then wins it.

    On a grid that means finding the gold. The options are for caves.
    """

    solver: Literal[1] = option(1, help="The solver's version. A version's deals never change.")
    ideas: tuple[Idea, ...] = option(EVERYDAY, help="The ideas that a win may use.")
    needs: tuple[Idea, ...] = option((), help="Ideas without which the solver must fail.")
    commands: tuple[int, int] = option(
        _ANY_LENGTH, low=0, help="The fewest and the most commands that the solver's win may take."
    )
    forgiving: bool = option(False, help="There must be a safe way back from any safe step.")
    par: bool = option(False, help="Show how many commands the solver takes, as the stat `par`.")

    def __attrs_post_init__(self) -> None:
        if lacking := [idea for idea in self.needs if idea not in self.ideas]:
            raise BadOption("needs", f"{either(lacking)} is not among the `ideas`. Add it there.")
        if self.commands[0] > self.commands[1]:
            raise BadOption("commands", "the fewest is above the most. Swap them.")

    @property
    def order(self) -> int:
        return 1

    @property
    def stats(self) -> tuple[str, ...]:
        return ("par",) if self.par else ()

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Redeals(fair=True, ideas=self.ideas)]

    def setup(self, world: World) -> None:
        if isinstance(world.geometry, Grid):
            self._test_grid(world, world.geometry)
            return
        try:
            self._rearrange_cave(world)
        except Unsolvable as reason:
            raise BadOption("", f"no deal can be fair: {reason}, or turn `fair` off.") from None

    def _test_grid(self, world: World, grid: Grid) -> None:
        if not world.things("gold"):
            raise BadOption("", "a fair deal on a grid needs gold in it. Turn `fair` off.")
        if (self.ideas, self.commands) != (EVERYDAY, _ANY_LENGTH) or self.needs or self.par:
            raise BadOption("", "the options of `fair` are for caves, not grids. Remove them.")
        if GoldHunt(world, grid).succeeds():
            return
        kinds = world.level.kinds
        if all("fixed" in kinds[kind].traits for kind in kinds if world.things(kind)):
            raise BadOption("", _FIXED)
        raise Redeal("the gold could not be found without a guess")

    def _rearrange_cave(self, world: World) -> None:
        level = world.level
        terms = Terms.of(level.claims)
        _check_sharing(world, terms)
        stage = Stage(terms, world.geometry, {stat: world.count(stat) for stat in level.stats})
        standard = Standard(self.ideas, self.needs, self.commands, self.forgiving)
        things = [thing for kind in level.kinds for thing in world.things(kind)]
        search = Search(stage, standard, level.claims, things, world.dice(self.key))
        rooms, marks = search.run()
        if not marks.passes:
            raise BadOption("", _failure(world, terms, marks, search.tries))
        places = {thing.id: room for room, there in rooms.items() for thing in there}
        for thing in things:
            if thing.id not in places:
                world.remove(thing)
            elif places[thing.id] != thing.at:
                world.put(thing, places[thing.id])
        if self.par:
            world.set_count("par", marks.par)


def _check_sharing(world: World, terms: Terms) -> None:
    """Deal again if a danger shares a room that must be entered, since a swap moves them both."""
    needed = [kind for kind, item in terms.items.items() if item.stat in terms.aim.has]
    lasting = [kind for kind in terms.dangers if kind not in terms.aim.gone]
    for kind in (PLAYER, terms.aim.at, *needed):
        rooms = [thing.at for thing in world.things(kind)]
        if world.holds(rooms, terms.dangers if kind == PLAYER else lasting):
            raise Redeal(f"the {kind} shared its place with a danger")


def _failure(world: World, terms: Terms, best: Marks, tries: int) -> str:
    """Say why the search failed, and what to change."""
    if tries == 1:
        unmet = "this world is fixed, and does not meet the options of `fair`. Ease them."
        return unmet if best.won else _FIXED
    sensed = {s.kind for sources in terms.warnings.values() for s in sources if s.within}
    if best.won:
        advice = "Ease `needs`, `commands` or `forgiving`"
    elif silent := [k for k in terms.dangers if k not in sensed and world.has_any(k)]:
        advice = f"Nothing warns of the {either(silent)}: give it a percept"
    elif terms.aim.gone and (
        terms.bow is None or (terms.bow.ammo and not world.count(terms.bow.ammo))
    ):
        advice = f"Give the player an arrow to shoot the {terms.aim.gone[0]} with"
    else:
        advice = "Use fewer dangers, more rooms or fewer tunnels"
    return f"no fair deal was found in {tries} tries. {advice}, or turn `fair` off."
