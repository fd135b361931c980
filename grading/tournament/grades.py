"""A whole evaluation, summed up: what the table, the sheets, the logs and the report all show."""

import functools

import attrs

from wumpus.grading.tournament.results import Difference, Result, Standing, differences, ranked
from wumpus.grading.tournament.worlds import Remarks, Worlds


@attrs.frozen
class Grades:
    """``results`` are in the order given. ``complete`` is false if the run was stopped.

    The ``baselines`` played the same worlds, for a student's page. If the moves were judged,
    the grades are ``reviewed``. They are ``with_beliefs`` if those were asked for.
    """

    results: list[Result]
    worlds: Worlds
    tries: int
    remarks: Remarks
    complete: bool
    baselines: list[Result]
    reviewed: bool
    with_beliefs: bool

    @functools.cached_property
    def standings(self) -> list[Standing]:
        """The agents that have played, the best first."""
        return ranked(self.results)

    def rank(self, standing: Standing) -> int:
        """Return an agent's place, from 1. Equal means share a place."""
        return 1 + sum(other.score.mean > standing.score.mean for other in self.standings)

    @functools.cached_property
    def differences(self) -> list[Difference]:
        """The paired differences that are worth showing."""
        return differences(self.standings)

    @property
    def unloaded(self) -> list[Result]:
        """The agents that could not be loaded, or cannot play the pack."""
        return [result for result in self.results if result.problem]
