"""A map that forgets."""

from collections.abc import Iterable

from wumpus.core import Claim, Level, Rule, World, claims, configurable, option


@configurable
class Forgets(Rule):
    """Maps and views drop the places that are out of sight. Hints still know them.

    Frames hold `forgets`.
    """

    after: int = option(0, low=0, help="For how many turns a place stays on the map.")

    @property
    def steady(self) -> bool:
        return True

    def sense(self, world: World) -> None:
        sight = max((seen.within for seen in world.level.claims.of(claims.Seen)), default=0)
        world.show("forgets", {"after": self.after, "beyond": sight})

    def claim(self, level: Level) -> Iterable[Claim]:
        return ()
