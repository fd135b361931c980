"""Limit how much of a world some kinds may fill, and perhaps fill more of it."""

from collections.abc import Iterable

from wumpus.core import Claim, InputError, Level, Rule, World, claims, configurable, odds, option
from wumpus.plugins.placement.place import Placement


@configurable
class Crowd(Rule):
    """Refuses counts above a share of the places. With `extra`, adds a random number up to it."""

    kinds: tuple[str, ...] = option(names_things=True, help="The kinds to limit.")
    share: float = odds(0.5, help="The share of the places that each kind may fill.")
    extra: bool = option(False, help="Add at least one of each kind, where the limits allow.")
    spare: int = option(1, low=0, help="How many places the extras must leave free.")

    def lay(self, world: World) -> None:
        places = len(world.geometry.places)
        dice = world.dice(self.key)
        limit = int(places * self.share)
        rules = [world.level.rules.get(f"things.{kind}") for kind in self.kinds]
        counts = {rule.kind: rule.fewest for rule in rules if isinstance(rule, Placement)}
        room = places - self.spare - sum(counts.values())
        for number, (kind, count) in enumerate(counts.items(), 1):
            if count > limit:
                cause = f"a {kind} count of {count} is too many for {places} places"
                message = f"{cause}. Use {limit} or fewer."
                raise InputError(world.level.fault(f"things.{kind}.count", message))
            later_kinds = len(counts) - number
            most = min(limit - count, room - later_kinds)
            if self.extra and most > 0:
                extra = dice.between(1, most)
                world.remember(f"things.{kind}", extra)
                room -= extra

    def claim(self, level: Level) -> Iterable[Claim]:
        if not self.extra:
            return []
        return [claims.Extra(self.share, kind=kind) for kind in self.kinds]
