"""A thing that holds the player fast until they free themselves."""

from collections.abc import Iterable

from wumpus.core import (
    Claim,
    Intent,
    Level,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    option,
)
from wumpus.plugins.verbs.steps import is_own_step


@configurable
class Trap(Rule):
    """Holds a player who enters, so that steps go nowhere until a signal. Event: `held`."""

    stat: str = option("trapped", help="The stat that is 1 while the player is held.")
    counts: str = option("falls", help="The stat that counts the entries, for a score term.")
    on: str = option("climb", help="The signal that frees the player.")
    text: Text = option("", help="What the player reads on being caught.")
    held: Text = option("You are held fast.", help="What the player reads on trying a step.")
    freed: Text = option("You are free again.", help="What the player reads on getting out.")

    @property
    def stats(self) -> tuple[str, ...]:
        return (self.stat, self.counts)

    @property
    def order(self) -> int:
        return -1  # So that it counts, though something else in its place ends the game.

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        world.set_count(self.stat, 1)
        world.add(self.counts, 1)
        world.tell(self.kind, self.text)

    def intent(self, world: World, intent: Intent) -> Intent | None:
        if is_own_step(intent, world) and world.count(self.stat):
            world.tell("held", self.held)
            return None
        return intent

    def hear(self, world: World, signal: str) -> None:
        if signal == self.on and world.count(self.stat):
            world.set_count(self.stat, 0)
            world.tell("freed", self.freed)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        return [
            claims.Traps(self.kind, told=self.kind, stat=self.stat, signal=self.on),
            claims.Changes(self.stat),
            claims.Changes(self.counts),
        ]
