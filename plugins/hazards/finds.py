"""What a player comes upon: clues, supplies and scraps of map."""

from collections.abc import Iterable

from wumpus.core import (
    Claim,
    Intent,
    Level,
    Move,
    Place,
    Rule,
    Text,
    Thing,
    World,
    claims,
    configurable,
    odds,
    option,
    place_name,
)
from wumpus.plugins.stat_warnings import warn_of_unknown_stats

# Memories that all `news` clues share: what the player has seen or read, and has stood next to.
KNOWN = "clue.known"
NEARED = "clue.neared"


def _player_leaves(world: World, intent: Intent) -> bool:
    return isinstance(intent, Move) and intent.thing is world.player


@configurable
class Clue(Rule):
    """Is read on arrival, and tells where something truly is. It never repeats an earlier clue."""

    tells: dict[str, Text] = option(
        names_things=True, help="The text for each kind that it can tell of; `{at}` is the place."
    )
    blank: Text = option("", help="What the player reads if nothing is left to tell.")
    news: bool = option(
        False,
        help="It never tells of a thing that the player has come upon, "
        "and of one that they have stood next to only when no other is left.",
    )

    @property
    def traits(self) -> tuple[str, ...]:
        return ("spent",)

    @property
    def phases(self) -> tuple[str, ...]:
        return ("meet", "intent") if self.news else ("meet",)

    def intent(self, world: World, intent: Intent) -> Intent:
        if _player_leaves(world, intent):
            self._look_around(world)
        return intent

    def _look_around(self, world: World) -> None:
        at = world.player.at
        for memory, places in ((KNOWN, [at]), (NEARED, world.geometry.exits(at))):
            for thing in (thing for place in places for thing in world.things_at(place)):
                noted = world.recall(memory, ())
                truth = (thing.kind, thing.at)
                if thing.kind in self.tells and truth not in noted:
                    world.remember(memory, (*noted, truth))

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        world.remove(thing)
        if self.news:
            self._look_around(world)
        memory = KNOWN if self.news else self.key
        told = world.recall(memory, ())
        truths = [(kind, found.at) for kind in self.tells for found in world.things(kind)]
        if fresh := [truth for truth in truths if truth not in told]:
            # What the player has stood next to, they may have worked out.
            neared = world.recall(NEARED, ()) if self.news else ()
            far = [truth for truth in fresh if truth not in neared]
            kind, at = world.dice(self.key).pick(far or fresh)
            world.remember(memory, (*told, (kind, at)))
            world.tell("clue", self.tells[kind], thing=kind, at=at)
        else:
            world.tell("blank", self.blank)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        if not self.kind:
            return None
        return [claims.Found(told=("clue", "blank")), claims.Tells("clue", tuple(self.tells))]


@configurable
class Find(Rule):
    """By chance, adds to a stat when the player comes to rest in a place."""

    chance: float = odds(0.1, help="The chance on each arrival.")
    stat: str = option(help="The stat that grows.")
    amount: int = option(1, help="By how much.")
    text: Text = option("", help="What the player reads.")
    first_visit: bool = option(False, help="Only a place not visited before can hold a find.")

    @property
    def phases(self) -> tuple[str, ...]:
        return ("arrive", "review", "intent") if self.first_visit else ("arrive", "review")

    def review(self, world: World) -> None:
        warn_of_unknown_stats(world, f"{self.key}.stat", [self.stat])

    def intent(self, world: World, intent: Intent) -> Intent:
        # The player leaves some places without having arrived there, such as the start.
        if _player_leaves(world, intent):
            self._search(world)
        return intent

    def _search(self, world: World) -> bool:
        """Mark the player's place as searched. Return whether it had not been."""
        note = f"{self.key}.{place_name(world.player.at)}"
        if world.recall(note):
            return False
        world.remember(note, True)
        return True

    def arrive(self, world: World, thing: Thing) -> None:
        if self.first_visit and not self._search(world):
            return
        if world.dice(self.key).chance(self.chance):
            world.add(self.stat, self.amount)
            world.tell("find", self.text)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Changes(self.stat, self.amount, on_arrival=self.chance)]


@configurable
class Scrap(Rule):
    """By chance, shows some true tunnels when the player comes to rest in a place."""

    chance: float = odds(0.1, help="The chance on each arrival.")
    most: int = option(3, low=1, high=100, help="It shows from 1 to this many tunnels.")
    joins: str = option("to", help="The word between a tunnel's two ends.")
    text: Text = option("", help="What the player reads; `{list}` is the tunnels.")

    def arrive(self, world: World, thing: Thing) -> None:
        dice = world.dice(self.key)
        geometry = world.geometry
        if not dice.chance(self.chance):
            return
        tunnels: dict[tuple[Place, Place], None] = {}
        for _ in range(dice.between(1, self.most)):
            start = dice.pick(geometry.places)
            if exits := geometry.exits(start):
                tunnels[start, dice.pick(exits)] = None
        if tunnels:
            words = ", ".join(f"{place_name(a)} {self.joins} {place_name(b)}" for a, b in tunnels)
            world.tell("scrap", self.text, tunnels=tuple(tunnels), list=words)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Tells("scrap")]
