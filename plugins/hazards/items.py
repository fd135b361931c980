"""Things that the player picks up and spends."""

from collections.abc import Iterable

from wumpus.core import (
    Claim,
    Harm,
    Intent,
    Level,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    nearest,
    option,
)
from wumpus.plugins.hazards.contact import CarriesOff, Hurts


@configurable
class Item(Rule):
    """Is picked up and counted in a stat. One is spent to cancel what it guards against."""

    stat: str = option("", help="The stat that counts it. By default, the kind.")
    amount: int = option(1, help="What picking one up adds to the stat.")
    on: str = option("meet", help="When it is picked up: on arrival (`meet`), or on a signal.")
    found: Text = option("You pick up the {thing}.", help="What the player reads on picking it up.")
    guards: str = option("", help="The tag of the harm or move that it cancels.")
    text: Text = option("The {thing} saves you.", help="What the player reads when it is spent.")

    @property
    def stats(self) -> tuple[str, ...]:
        return (self.stat or self.kind,)

    @property
    def traits(self) -> tuple[str, ...]:
        return ("spent",)

    @property
    def phases(self) -> tuple[str, ...]:
        guarding = ("intent", "review") if self.guards else ()
        return ("meet" if self.on == "meet" else "hear", *guarding)

    def review(self, world: World) -> None:
        rules = world.level.rules.values()
        tags = [rule.tag or rule.kind for rule in rules if isinstance(rule, Hurts | CarriesOff)]
        # Only a near miss is doubted, since a script or another mod may give any tag.
        if self.guards not in tags and (meant := nearest(self.guards, tags)):
            cause = f"nothing has the tag {self.guards!r}"
            world.warn(f"{self.key}.guards", f"{cause}. Did you mean {meant!r}?")

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        world.remove(thing)
        world.add(self.stats[0], self.amount)
        world.tell("found", self.found, thing=self.kind)

    def hear(self, world: World, signal: str) -> None:
        if signal == self.on:
            for thing in world.things_at(world.player.at):
                if thing.kind == self.kind:
                    self.meet(world, thing, world.player)

    def intent(self, world: World, intent: Intent) -> Intent | None:
        if intent.tag != self.guards or world.count(self.stats[0]) < 1:
            return intent
        if not isinstance(intent, Harm) and intent.thing is not world.player:
            return intent
        world.add(self.stats[0], -1)
        world.tell("guarded", self.text, thing=self.kind)
        return None

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        found = claims.Found(self.on, self.stats[0], self.amount, told=("found",))
        if not self.guards:
            return [found]
        return [found, claims.Guards(self.stats[0], self.guards, told="guarded")]


@configurable
class Refill(Rule):
    """Keeps a stat from running out."""

    stat: str = option(help="The stat.")
    least: int = option(1, help="What it is topped up to.")

    @property
    def order(self) -> int:
        return -1

    def judge(self, world: World) -> None:
        world.set_count(self.stat, max(self.least, world.count(self.stat)))

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Changes(self.stat, least=self.least)]
