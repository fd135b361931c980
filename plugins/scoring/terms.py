"""Score terms. Each says what it is worth so far, and the score is their sum."""

from collections.abc import Iterable
from typing import Literal

from wumpus.core import Claim, Level, Rule, World, claims, configurable, option
from wumpus.plugins.stat_warnings import doubt_stats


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
        return self.points * (world.turn - world.count(self.free) if self.free else world.turn)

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
        doubt_stats(world, f"{self.key}.stat", [self.stat])

    def score(self, world: World) -> int:
        return self.points * world.count(self.stat)

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "stat", self.stat)]


@configurable
class Outcome(Fixed):
    """Is worth its points once the game has ended in a certain way."""

    status: Literal["won", "lost", "over"] = option(help="The ending. An agent's crash is `lost`.")

    @property
    def scores_on(self) -> Literal["turn", "count", "end"]:
        return "end"

    def score(self, world: World) -> int:
        return self.points if world.outcome == self.status else 0

    def claim(self, level: Level) -> Iterable[Claim]:
        return [claims.Scores(self.points, "ending", self.status)]
