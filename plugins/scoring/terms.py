"""Score terms. Each says what it is worth so far, and the score is their sum."""

from collections.abc import Iterable
from typing import Literal

from wumpus.core import Claim, Intent, Level, Rule, World, claims, configurable, option
from wumpus.plugins.stat_warnings import warn_of_unknown_stats
from wumpus.plugins.verbs.steps import Leave, is_own_step


@configurable
class Fixed(Rule):
    """Is always worth the same."""

    points: int = option(help="What it is worth; less than 0 for a cost.")

    def score(self, world: World) -> int:
        return self.points

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points)]


@configurable
class Actions(Fixed):
    """Is worth its points for every command, the last one too."""

    free: str = option("", help="A counter of the commands that do not count, such as `steers`.")

    def score(self, world: World) -> int:
        free = world.count(self.free) if self.free else 0
        return self.points * (world.turn - free)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "command", self.free)]


@configurable
class Per(Fixed):
    """Is worth its points for each one of a stat or a hidden counter."""

    stat: str = option(help="What is counted, such as `shots`.")

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        return "count"

    def review(self, world: World) -> None:
        warn_of_unknown_stats(world, f"{self.key}.stat", [self.stat])

    def score(self, world: World) -> int:
        return self.points * world.count(self.stat)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "stat", self.stat)]


@configurable
class Prize(Per):
    """Is worth its points for each one of a stat, once the game is won."""

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        return "end"

    def score(self, world: World) -> int:
        return super().score(world) if world.outcome == "won" else 0

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "prize", self.stat)]


@configurable
class Things(Fixed):
    """Is worth its points for each thing of a kind, such as what a kill leaves."""

    of: str = option(names_things=True, help="The kind that is counted.")

    def score(self, world: World) -> int:
        return self.points * len(world.things(self.of))

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "thing", self.of)]


@configurable
class Steps(Fixed):
    """Is worth its points for each step into another place, a fatal one too."""

    @property
    def order(self) -> int:
        return 9  # After every rule that might cancel the step.

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        return "count"

    def intent(self, world: World, intent: Intent) -> Intent | None:
        if is_own_step(intent, world):
            world.add(self.key, 1)
        return intent

    def score(self, world: World) -> int:
        return self.points * world.count(self.key)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "step")]


@configurable
class Leaving(Fixed):
    """Is worth its points if a `leave` verb ends the game, with its prize or without."""

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        return "end"

    def score(self, world: World) -> int:
        verb = world.level.rules.get(f"verbs.{world.verb}")
        left = isinstance(verb, Leave) and world.player.at == world.player.origin
        return self.points if left and world.outcome in ("won", "over") else 0

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "leaving")]


@configurable
class OutcomeTerm(Fixed):
    """Is worth its points once the game has ended in a certain way."""

    status: Literal["won", "lost", "over"] = option(help="The ending. An agent's crash is `lost`.")

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        return "end"

    def score(self, world: World) -> int:
        return self.points if world.outcome == self.status else 0

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "ending", self.status)]
