"""A thing that bars the way to a player without the key."""

from collections.abc import Iterable

from wumpus.core import (
    BadOption,
    Claim,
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
from wumpus.plugins.verbs.steps import bump, is_own_step


@configurable
class Lock(Rule):
    """Bars a step into its place, as a wall does, while a stat is 0. The step takes its turn.

    Events: `locked`, `unlocked`, and `bump` from a verb that bumps into walls.
    """

    needs: str = option(help="The stat that opens it, such as `key`.")
    uses_up: bool = option(False, help="Opening it spends one, and takes the thing away for good.")
    text: Text = option(
        "The {thing} in {at} is locked.", help="What the player reads on being barred."
    )
    opens: Text = option("You unlock the {thing}.", help="What the player reads on passing it.")

    def __attrs_post_init__(self) -> None:
        if not self.kind:
            raise BadOption("", "a lock belongs to a thing. Put it in a [things.KIND] table.")

    @property
    def stats(self) -> tuple[str, ...]:
        return (self.needs,)

    @property
    def traits(self) -> tuple[str, ...]:
        return ("spent",) if self.uses_up else ()

    @property
    def order(self) -> int:
        return -1  # A step that is barred spends no guard, and wakes nothing.

    def review(self, world: World) -> None:
        known = world.level.claims
        given = [claim.stat for claim in known.of(claims.Found)]
        given += [claim.stat for claim in known.of(claims.Changes)]
        if self.needs in given or known.stats[self.needs] > 0 or known.of(claims.Silent):
            return
        advice = f"Add [things.{self.needs}] with item = {{}}."
        if meant := nearest(self.needs, given):
            advice = f"Did you mean {meant!r}?"
        cause = f"nothing gives {self.needs!r}, so the {self.kind} never opens"
        world.warn(f"{self.key}.needs", f"{cause}. {advice}")

    def intent(self, world: World, intent: Intent) -> Intent | None:
        if not is_own_step(intent, world):
            return intent
        if world.count(self.needs) > 0 or not world.holds((intent.to,), (self.kind,)):
            return intent
        if not self._is_still_pushing(world):
            world.tell("locked", self.text, thing=self.kind, at=intent.to)
        walks = world.level.claims.of(claims.Walks)
        if any(verb.bumps and verb.verb == world.verb for verb in walks):
            bump(world)
        return None

    def _is_still_pushing(self, world: World) -> bool:
        """In real time, a player who leans on a door is barred in every tick, and told once."""
        if not world.level.claims.real_time:
            return False
        last = world.recall(self.key)
        world.remember(self.key, world.tick)
        return bool(last == world.tick - 1)

    def meet(self, world: World, thing: Thing, other: Thing) -> None:
        if world.count(self.needs) < 1:
            return
        world.tell("unlocked", self.opens, thing=self.kind, at=thing.at)
        if self.uses_up:
            world.add(self.needs, -1)
            world.remove(thing)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Locks(self.needs, self.uses_up)]
