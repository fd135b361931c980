"""Rules that wait for a state of affairs, and then end the game or say so."""

from collections.abc import Iterable
from typing import Literal

import attrs

from wumpus.core import BadOption, Claim, Level, Rule, Text, World, claims, configurable, option
from wumpus.plugins.stat_warnings import warn_of_unknown_stats


@configurable
class _Condition(Rule):
    gone: tuple[str, ...] = option((), names_things=True, help="None of these kinds is left.")
    left: tuple[str, ...] = option((), names_things=True, help="Some of each of these is left.")
    at: str = option("", names_things=True, help="The player is with a thing of this kind.")
    has: dict[str, int] = option(attrs.Factory(dict), help="These stats are at least so much.")
    below: dict[str, int] = option(attrs.Factory(dict), help="These stats are less than so much.")
    turns: int = option(0, low=0, help="At least so many commands have been played.")
    text: Text = option("", help="What the player reads.")

    def __attrs_post_init__(self) -> None:
        if not (self.gone or self.left or self.at or self.has or self.below or self.turns):
            raise BadOption("", "this needs a condition: gone, left, at, has, below or turns.")

    def review(self, world: World) -> None:
        warn_of_unknown_stats(world, f"{self.key}.has", self.has)
        warn_of_unknown_stats(world, f"{self.key}.below", self.below)

    def holds(self, world: World) -> bool:
        """Say whether all conditions hold. If a count or a kind is why not, wait for that."""
        if awaited := self._awaited(world):
            world.wait(self.key, awaited)
            return False
        if world.turn < self.turns or (self.at and not world.holds((world.player.at,), (self.at,))):
            return False
        if "score" in self.has and world.total_score() < self.has["score"]:
            return False
        return "score" not in self.below or world.total_score() < self.below["score"]

    def _awaited(self, world: World) -> str:
        for kind in self.gone:
            if world.has_any(kind):
                return kind
        for stat in self.has:
            if world.count(stat) < self.has[stat] and stat != "score":
                return stat
        for stat in self.below:
            if world.count(stat) >= self.below[stat] and stat != "score":
                return stat
        for kind in self.left:
            if not world.has_any(kind):
                return kind
        return ""


@configurable
class EndsGame(_Condition):
    """Ends the game when all of its conditions hold."""

    status: Literal["won", "lost", "over"] = option("won", help="How the game ends.")
    cause: str = option("", help="The cause that the frame gives.")
    not_during: tuple[str, ...] = option((), help="Modes in which it waits, such as `flight`.")

    @property
    def traits(self) -> tuple[str, ...]:
        return ("wins",) if self.status == "won" else ()

    def review(self, world: World) -> None:
        super().review(world)
        for name in self.gone:
            kind = world.level.kinds.get(name)
            if kind and world.has_any(name) and not (kind.targets or "spent" in kind.traits):
                advice = f"Give [things.{name}] a `target` or `item` table."
                world.warn(f"{self.key}.gone", f"nothing seems to remove the {name}. {advice}")

    def judge(self, world: World) -> None:
        if self.holds(world) and world.mode not in self.not_during:
            world.tell(self.cause or self.status, self.text)
            world.end(self.status, self.cause or None)

    def claim(self, level: Level) -> Iterable[Claim]:
        ends = claims.Ends(
            self.status,
            self.cause,
            gone=self.gone,
            left=self.left,
            at=self.at,
            has=self.has,
            below=self.below,
            turns=self.turns,
            not_during=self.not_during,
        )
        return [ends]


@configurable
class Notifies(_Condition):
    """Tells the player something each time that all of its conditions come to hold."""

    def judge(self, world: World) -> None:
        holds = self.holds(world)
        if holds != world.recall(self.key, False):
            world.remember(self.key, holds)
            if holds:
                world.tell("notice", self.text)

    def claim(self, level: Level) -> Iterable[Claim]:
        return ()
