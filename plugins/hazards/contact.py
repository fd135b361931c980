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
from wumpus.plugins.hazards.free_places import FreePlaces
from wumpus.plugins.hazards.target import destroy
from wumpus.plugins.stat_warnings import warn_of_unknown_stats


@configurable
class _Contact(Rule):
    visit: int = option(1, low=1, high=100, help="It acts only from this meeting on.")
    stirs: Text = option("", help="What the player reads on an earlier meeting.")

    def _acts_on_this_visit(self, world: World, thing: Thing) -> bool:
        """Count a meeting, and say whether the thing acts on it."""
        earlier = thing.props.get(self.key, 0)
        if earlier + 1 >= self.visit:
            return True
        world.set(thing, self.key, earlier + 1)
        world.tell("stirs", self.stirs)
        return False


@configurable
class Hurts(_Contact):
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
        traits = []
        if self.amount is None:
            traits.append("deadly")
        if self.dies:
            traits.append("spent")
        return tuple(traits)

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        if thing.props.get("asleep") or not self._acts_on_this_visit(world, thing):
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
                visit=self.visit,
            )
        ]


@configurable
class CarriesOff(_Contact):
    """Drops the player in a place drawn evenly from all, this one too."""

    tag: str = option("", help="What an item must guard against. By default, the kind.")
    text: Text = option("", help="What the player reads on being carried off.")
    moves: bool = option(False, help="It then settles in an empty place, and counts visits anew.")

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        if not self._acts_on_this_visit(world, thing):
            return
        to = world.geometry.draw(world.dice(self.key))
        if world.attempt(Move(other, to, self.tag or thing.kind)):
            world.tell("carried", self.text, thing=thing.kind, at=thing.at)
            if self.moves:
                self._move_on(world, thing)

    def _move_on(self, world: World, thing: Thing) -> None:
        roost = thing.at
        to = FreePlaces(world, list(world.level.kinds)).draw(world.dice(self.key), roost)
        world.set(thing, self.key, 0)
        if to is not None and world.attempt(Move(thing, to, "wander")):
            world.see((roost,))  # So that maps do not go on showing it there.

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        carries = claims.Carries(self.tag or self.kind, visit=self.visit)
        moves = claims.Moves("meet", 1, "anywhere", (*level.kinds,), told="carried", varies=True)
        return [carries, moves] if self.moves else [carries]


@configurable
class Eats(_Contact):
    """Takes from one of the player's stats."""

    stat: str = option(help="What it eats, such as `arrows`.")
    amount: int = option(1, low=1, help="How many.")
    text: Text = option("", help="What the player reads.")
    hungry: Text = option("", help="What the player reads if there is nothing to eat.")

    def review(self, world: World) -> None:
        warn_of_unknown_stats(world, f"{self.key}.stat", [self.stat])

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        if not self._acts_on_this_visit(world, thing):
            return
        eaten = min(self.amount, world.count(self.stat))
        if eaten > 0:
            world.add(self.stat, -eaten)
            world.tell("eaten", self.text)
        elif self.hungry:
            world.tell("spared", self.hungry)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        spared = "spared" if self.hungry else ""
        return [claims.Takes(self.stat, self.amount, "eaten", spared, self.visit)]
