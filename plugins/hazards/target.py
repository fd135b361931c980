"""What happens to a thing that a missile reaches."""

from collections.abc import Iterable

from wumpus.core import Claim, Harm, Level, Rule, Text, Thing, World, claims, configurable, option


def destroy(world: World, thing: Thing, leaves: str) -> None:
    """Remove a thing, and put its remains in its place if the pack still has such a kind."""
    world.remove(thing)
    if leaves in world.level.kinds:
        world.spawn(leaves, thing.at)


@configurable
class Target(Rule):
    """Stops a missile, and dies of it. On the player, it is harm with the tag `arrow`."""

    dies: bool = option(True, help="False if it only stops the missile.")
    leaves: str = option("", names_things=True, help="The kind of thing left where it died.")
    event: str = option("hit", help="The id of the event.")
    text: Text = option("", help="What the player reads.")

    @property
    def traits(self) -> tuple[str, ...]:
        return ("killable",) if self.dies else ()

    def struck(self, world: World, thing: Thing) -> bool:
        if thing is world.player:
            if self.dies and not world.attempt(Harm("arrow")):
                return True
        elif self.dies:
            destroy(world, thing, self.leaves)
        world.tell(self.event, self.text)
        return True

    def claim(self, level: Level) -> Iterable[Claim]:
        leaves = self.leaves if self.leaves in level.kinds else ""
        return [claims.Struck(self.event, self.dies, leaves)] if self.kind else ()
