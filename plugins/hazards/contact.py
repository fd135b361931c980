"""What a thing does to a player who meets it."""

from collections.abc import Iterable

from wumpus.core import (
    Claim,
    Harm,
    Level,
    Move,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    odds,
    option,
)
from wumpus.plugins.hazards.target import destroy
from wumpus.plugins.stat_warnings import doubt_stats


@configurable
class Harms(Rule):
    """Hurts or kills the player. A thing that is `asleep` does not."""

    tag: str = option(
        "", help="What an item must guard against, and the cause of death. By default, the kind."
    )
    amount: int | None = option(None, low=1, help="The health that it takes. By default, all.")
    chance: float = odds(1, help="The chance that it strikes.")
    event: str = option("", help="The id of the event. By default, the tag.")
    text: Text = option("", help="What the player reads on being hurt.")
    spared: Text = option("", help="What the player reads if it does not strike.")
    dies: bool = option(False, help="The thing dies of striking.")
    leaves: str = option("", names_things=True, help="The kind of thing left where it died.")

    @property
    def traits(self) -> tuple[str, ...]:
        return ("deadly",) * (self.amount is None) + ("spent",) * self.dies

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        if thing.props.get("asleep"):
            return
        if self.chance < 1 and not world.dice(self.key).chance(self.chance):
            if self.spared:
                world.tell("spared", self.spared)
            return
        tag = self.tag or thing.kind
        if world.attempt(Harm(tag, self.amount)):
            world.tell(self.event or tag, self.text)
        if self.dies:
            destroy(world, thing, self.leaves)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        tag = self.tag or self.kind
        return [
            claims.Harms(
                tag,
                self.chance,
                self.amount,
                told=self.event or tag,
                spared="spared" if self.spared else "",
                dies=self.dies,
                leaves=self.leaves if self.leaves in level.kinds else "",
            )
        ]


@configurable
class Carries(Rule):
    """Drops the player in a place drawn evenly from all, this one too."""

    tag: str = option("", help="What an item must guard against. By default, the kind.")
    text: Text = option("", help="What the player reads on being carried off.")

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        to = world.geometry.draw(world.dice(self.key))
        if world.attempt(Move(other, to, self.tag or thing.kind)):
            world.tell("carried", self.text, thing=thing.kind, at=thing.at)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        return [claims.Carries(self.tag or self.kind)] if self.kind else None


@configurable
class Eats(Rule):
    """Takes from one of the player's stats."""

    stat: str = option(help="What it eats, such as `arrows`.")
    amount: int = option(1, low=1, help="How many.")
    text: Text = option("", help="What the player reads.")
    hungry: Text = option("", help="What the player reads if there is nothing to eat.")

    def review(self, world: World) -> None:
        doubt_stats(world, f"{self.key}.stat", [self.stat])

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        eaten = min(self.amount, world.count(self.stat))
        if eaten > 0:
            world.add(self.stat, -eaten)
            world.tell("eaten", self.text)
        elif self.hungry:
            world.tell("spared", self.hungry)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        return [claims.Takes(self.stat, self.amount, "eaten", "spared" if self.hungry else "")]
