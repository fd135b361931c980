"""The rule `fair`: deal only what can be won without a guess."""

from wumpus.core import BadOption, Grid, Redeal, Rule, World, configurable
from wumpus.plugins.fair.gold_hunt import GoldHunt


@configurable
class Fair(Rule):
    """Deals again until the gold can be found without a guess, as the agent `logic` finds it."""

    @property
    def order(self) -> int:
        return 1

    def setup(self, world: World) -> None:
        if not isinstance(world.geometry, Grid) or not world.things("gold"):
            raise BadOption("", "a fair deal needs a grid with gold in it. Turn `fair` off.")
        if GoldHunt(world, world.geometry).succeeds():
            return
        kinds = world.level.kinds
        if all("fixed" in kinds[kind].traits for kind in kinds if world.things(kind)):
            cause = "this world is fixed, and cannot be won without a guess"
            raise BadOption("", f"{cause}. Turn `fair` off, or choose another world.")
        raise Redeal("the gold could not be found without a guess")
