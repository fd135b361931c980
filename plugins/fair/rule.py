"""The rule `fair`: deal only what can be won without a guess."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal, NoReturn

from wumpus.core import (
    PLAYER,
    BadOption,
    Claim,
    Grid,
    InputError,
    Level,
    Redeal,
    Rule,
    Thing,
    World,
    claims,
    configurable,
    either,
    option,
)
from wumpus.plugins.fair import causes
from wumpus.plugins.fair.by_advisor import AdvisorMarker, is_won, places_in
from wumpus.plugins.fair.by_solver import SolverMarker
from wumpus.plugins.fair.causes import Cause
from wumpus.plugins.fair.deduction import Idea
from wumpus.plugins.fair.gold_hunt import GoldHunt
from wumpus.plugins.fair.search import Rooms, Search
from wumpus.plugins.fair.standard import EVERYDAY, Marks, Standard
from wumpus.plugins.fair.terms import IDLE_PHASES, Terms, Unsolvable, terms_of

_ANY_LENGTH = (0, 1_000_000)
_SOLVERS_OPTIONS = "`ideas`, `needs` and `forgiving`"


@configurable
class Fair(Rule):
    """Deals only what can be won without a guess, as the agent `logic` then wins it.

    A frozen solver deals the plain caves and the textbook's grids. For any other level, a search
    finds a layout that the advisor wins. `ideas`, `needs` and `forgiving` are for plain caves.
    """

    revision: ClassVar[int] = 2

    solver: Literal[1] = option(1, help="The solver's version. A version's deals never change.")
    ideas: tuple[Idea, ...] = option(EVERYDAY, help="The ideas that a win may use.")
    needs: tuple[Idea, ...] = option((), help="Ideas without which the solver must fail.")
    commands: tuple[int, int] = option(
        _ANY_LENGTH, low=0, help="The fewest and the most commands that the win may take."
    )
    forgiving: bool = option(False, help="There must be a safe way back from any safe step.")
    par: bool = option(False, help="Show how many commands the win takes, as the stat `par`.")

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
        if cause := causes.sure_cause(world, self.key):
            self._refuse(world, cause)
        things = [thing for kind in world.level.kinds for thing in world.things(kind)]
        if isinstance(world.geometry, Grid):
            dealt = self._keep_grid(world, world.geometry)
        else:
            dealt = self._rearrange_cave(world, things)
        if not dealt:
            self._search_with_advisor(world, things)

    # The frozen solvers. Each returns whether it has dealt the game.

    def _keep_grid(self, world: World, grid: Grid) -> bool:
        if self.ideas != EVERYDAY or self.needs:
            raise BadOption("", "`ideas` and `needs` are for caves, not grids. Remove them.")
        if self.commands != _ANY_LENGTH or self.par or not GoldHunt.understands(world):
            return False
        # The solver looks only for what the textbook has, and here no advisor can check it.
        if _proofs_are_withheld(world) and (cause := causes.cause_of_luck(world)):
            self._refuse(world, cause)
        if GoldHunt(world, grid).succeeds() and self._is_confirmed(world, {}, []):
            return True
        kinds = world.level.kinds
        if world.last_deal or all("fixed" in kinds[k].traits for k in kinds if world.things(k)):
            return False
        raise Redeal("the gold could not be found without a guess")

    def _rearrange_cave(self, world: World, things: Sequence[Thing]) -> bool:
        needs_solver = self.ideas != EVERYDAY or bool(self.needs) or self.forgiving
        try:
            terms = terms_of(world.level.claims)
        except Unsolvable as obstacle:
            if needs_solver:
                text = f"{_SOLVERS_OPTIONS} need a plain cave, and {obstacle}"
                self._refuse(world, Cause(obstacle.key or self.key, text))
            return False
        _check_sharing(world, terms)
        standard = Standard(self.ideas, self.needs, self.commands, self.forgiving)
        search = Search(SolverMarker(world, terms, standard), world, things, self.key)
        rooms, marks = search.run()
        if marks.passes and self._is_confirmed(world, rooms, things):
            self._deal(world, rooms, things, marks)
            return True
        if needs_solver and marks.passes and not (search.is_fixed or world.last_deal):
            raise Redeal("the advisor could not win the solver's layout")
        if needs_solver:
            self._give_up(world, search, marks)
        return False

    def _is_confirmed(self, world: World, rooms: Rooms, things: Sequence[Thing]) -> bool:
        """Say whether the advisor wins a solver's layout, for a solver overlooks what it lacks."""
        return _proofs_are_withheld(world) or is_won(world, self.key, places_in(rooms, things))

    # Any other level

    def _search_with_advisor(self, world: World, things: Sequence[Thing]) -> None:
        _check_counts(world)
        search = Search(
            AdvisorMarker(world, self.key, things, self.commands), world, things, self.key
        )
        rooms, marks = search.run()
        if not marks.passes:
            self._give_up(world, search, marks)
        self._deal(world, rooms, things, marks)

    def _deal(self, world: World, rooms: Rooms, things: Sequence[Thing], marks: Marks) -> None:
        places = places_in(rooms, things)
        for thing in things:
            if thing.id not in places:
                continue
            if (place := places[thing.id]) is None:
                world.remove(thing)
            else:
                world.put(thing, place)
        if self.par:
            world.set_count("par", marks.par)

    # Refusals

    def _give_up(self, world: World, search: Search, best: Marks) -> NoReturn:
        tries = f"none was found in {search.tried} tries"
        if best.won and not best.passes:
            unmet = "this world is fixed, and is too easy or too hard" if search.is_fixed else tries
            self._refuse(
                world, Cause(self.key, f"{unmet}. Ease `needs`, `commands` or `forgiving`")
            )
        if cause := causes.likely_cause(world, self.key):
            self._refuse(world, cause)
        if search.is_fixed:
            text = "this world is fixed, and cannot be won without a guess. Choose another"
            self._refuse(world, Cause(_last_fixed(world), text))
        most = max(world.level.claims.dangers, key=lambda k: len(world.things(k)), default="")
        if not world.has_any(most):
            text = f"{tries}, since the goal cannot be reached. Join the places up"
            self._refuse(world, Cause("topology", text))
        text = f"{tries}. Use fewer dangers, more places or fewer ways between them"
        self._refuse(world, Cause(f"things.{most}", text))

    def _refuse(self, world: World, cause: Cause) -> NoReturn:
        text = f"no deal can be fair: {cause.text}, or turn `fair` off."
        raise InputError(world.level.fault(cause.key, text))


def _proofs_are_withheld(world: World) -> bool:
    """Say whether rules without claims leave the advisor no proofs, but the solver's game alone."""
    unclaimed = world.level.claims.of(claims.Silent)
    phases = {phase for silent in unclaimed for phase in silent.phases}
    return not phases.isdisjoint({"act", "sense"}) and phases <= IDLE_PHASES


def _last_fixed(world: World) -> str:
    """Return the key of a kind whose places a file chose."""
    kinds = [kind for kind in world.level.kinds if kind != PLAYER and world.has_any(kind)]
    return f"things.{kinds[-1] if kinds else PLAYER}.at"


def _check_sharing(world: World, terms: Terms) -> None:
    """Deal again if a danger shares a room that must be entered, since a swap moves them both."""
    needed = [kind for kind, item in terms.items.items() if item.stat in terms.aim.has]
    lasting = [kind for kind in terms.dangers if kind not in terms.aim.gone]
    for kind in (PLAYER, terms.aim.at, *needed):
        rooms = [thing.at for thing in world.things(kind)]
        if world.holds(rooms, terms.dangers if kind == PLAYER else lasting):
            raise Redeal(f"the {kind} shared its place with a danger")


def _check_counts(world: World) -> None:
    """Deal again if the dice gave none of something that may be needed, since no swap adds one."""
    known = world.level.claims
    useful = {claim.kind for claim in (*known.of(claims.Found), *known.of(claims.Sought))}
    useful.update(ending.at for ending in known.of(claims.Ends) if ending.status == "won")
    for placed in known.of(claims.Placed):
        by_dice = placed.chance or placed.count[0] < placed.count[1]
        if (
            placed.kind in useful
            and by_dice
            and not (world.has_any(placed.kind) or world.last_deal)
        ):
            raise Redeal(f"there was no {placed.kind}")
