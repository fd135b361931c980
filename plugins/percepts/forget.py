"""A map that forgets."""

from collections.abc import Iterable

from wumpus.core import Claim, Level, Rule, World, configurable, option


@configurable
class Forgets(Rule):
    """Maps and views drop the places that the player has left. Hints still know them.

    Frames hold `forgets`.
    """

    after: int = option(0, low=0, help="For how many turns a place stays on the map.")
    keeps: int = option(0, low=0, high=24, help="What is within so many places stays, or returns.")

    @property
    def steady(self) -> bool:
        return True

    def sense(self, world: World) -> None:
        world.show("forgets", {"after": self.after, "keeps": self.keeps})

    def claim(self, level: Level) -> Iterable[Claim]:
        return ()
