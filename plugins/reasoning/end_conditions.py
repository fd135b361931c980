"""Say whether the conditions of an ending hold: surely, surely not, or perhaps."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeAlias

from wumpus.core import Claim, Frame, claims
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.index import ClaimIndex

_Range: TypeAlias = tuple[float, float]
_ANY: _Range = (-math.inf, math.inf)


def held_in(frame: Frame, ending: claims.Ends, beliefs: Beliefs) -> bool:
    """Say whether all of an ending's conditions but ``at`` are proved to have held in a frame."""

    def value(stat: str) -> _Range:
        if _is_predictable(stat, frame, beliefs.index):
            return frame.stats[stat], frame.stats[stat]
        return _ANY

    if frame.turn < ending.turns or frame.get("mode", "") in ending.not_during:
        return False
    kinds = beliefs.of
    if not all(kind in kinds and not kinds[kind].most for kind in ending.gone):
        return False
    if not all(kind in kinds and kinds[kind].fewest for kind in ending.left):
        return False
    return all(_stat_conditions(ending, value))


class AfterStep:
    """How things may stand after the next step, if it may meet some ``kinds`` and no others."""

    def __init__(self, frame: Frame, beliefs: Beliefs, kinds: Collection[str]) -> None:
        self._frame = frame
        self._beliefs = beliefs
        self._index = beliefs.index
        self._kinds = kinds

    def ends_with(self, ending: claims.Ends) -> bool | None:
        """Say whether an ending would end the game, if its kind were met. None means it may."""
        holds = self._holds(ending)
        for earlier in self._index.endings[: self._index.endings.index(ending)]:
            if holds is not False and earlier.status != "lost":
                comes_first = self._holds(earlier)
                if comes_first and earlier.at in ("", ending.at):
                    return False
                if comes_first is not False:
                    holds = None
        return holds

    def kinds_that_bring(self, ending: claims.Ends) -> list[str]:
        """List the kinds that could, alone or together, make an ending's conditions hold."""
        kinds = []
        for claim in (*self._index.meetings, *self._index.takes):
            if claim.kind in self._kinds and self._brings_nearer(claim, ending):
                kinds.append(claim.kind)
        return kinds if kinds and self.ends_with(ending) is not False else []

    def _brings_nearer(self, claim: Claim, ending: claims.Ends) -> bool:
        if claim.kind in ending.gone and _removes(claim):
            return True
        if getattr(claim, "leaves", "") in ending.left:
            return True
        if any(self._change(claim, stat) > 0 for stat in ending.has):
            return True
        return any(self._change(claim, stat) < 0 for stat in ending.below)

    def _holds(self, ending: claims.Ends) -> bool | None:
        frame = self._frame
        if frame.turn + 1 < ending.turns or frame.get("mode", "") in ending.not_during:
            return False
        answers = list(_stat_conditions(ending, self._range_of))
        for kind in ending.gone:
            answers.append(self._is_gone(kind))
        for kind in ending.left:
            gone = self._is_gone(kind)
            answers.append(None if gone is None else not gone)
        return _all_of(answers)

    def _is_gone(self, kind: str) -> bool | None:
        meetings = self._index.meetings
        belief = self._beliefs.of.get(kind)
        if belief is None or any(getattr(claim, "leaves", "") == kind for claim in meetings):
            return None
        if not belief.most:
            return True
        may_go = kind in self._kinds and any(c.kind == kind and _removes(c) for c in meetings)
        if belief.fewest > (self._most_met(kind) if may_go else 0):
            return False
        return None

    def _most_met(self, kind: str) -> int:
        belief = self._beliefs.of[kind]
        return belief.most if belief.stacks else 1

    def _range_of(self, stat: str) -> _Range:
        """Return the least and the most that a stat could be."""
        index = self._index
        if not _is_predictable(stat, self._frame, index):
            return _ANY
        changes = [
            self._change(claim, stat) * self._most_met(claim.kind)
            for claim in (*index.meetings, *index.takes)
            if claim.kind in self._kinds and self._beliefs.of[claim.kind].most
        ]
        changes += [claim.by or 0 for claim in index.changes_of(stat) if claim.on_arrival]
        low = self._frame.stats[stat] + sum(change for change in changes if change < 0)
        high = self._frame.stats[stat] + sum(change for change in changes if change > 0)
        for refill in index.changes_of(stat):
            if refill.least is not None:
                low = max(low, refill.least)
                high = max(high, refill.least)
        return low, high

    def _change(self, claim: Claim, stat: str) -> float:
        """Return the most that one meeting could add to a stat, or take from it."""
        match claim:
            case claims.Found() if claim.stat == stat:
                return claim.amount
            case claims.Takes() if claim.stat == stat:
                return -claim.amount
            case claims.Locks(uses_up=True) if claim.needs == stat:
                return -1
            case claims.Harms() if stat == self._index.claims.health:
                return -math.inf if claim.amount is None else -claim.amount
            case claims.Harms() | claims.Carries():
                guards = self._index.guards
                if any(guard.stat == stat and guard.tag == claim.tag for guard in guards):
                    return -1
        return 0


def _removes(claim: Claim) -> bool:
    """Say whether a meeting may take its thing out of the world."""
    if isinstance(claim, claims.Harms):
        return claim.dies
    if isinstance(claim, claims.Locks):
        return claim.uses_up
    return isinstance(claim, claims.Found)


def _all_of(answers: Iterable[bool | None]) -> bool | None:
    found = set(answers)
    if False in found:
        return False
    return None if None in found else True


def _stat_conditions(ending: claims.Ends, value: Callable[[str], _Range]) -> Iterator[bool | None]:
    for stat, least in ending.has.items():
        yield _is_at_least(value(stat), least)
    for stat, limit in ending.below.items():
        reaches = _is_at_least(value(stat), limit)
        yield None if reaches is None else not reaches


def _is_at_least(value: _Range, least: int) -> bool | None:
    if value[0] >= least:
        return True
    return False if value[1] < least else None


def _is_predictable(stat: str, frame: Frame, index: ClaimIndex) -> bool:
    """Say whether a stat is shown, and the claims say what a step could do to it."""
    if stat == "score" or stat not in frame.stats or index.has_unclaimed_percepts:
        return False
    walks = {verb.rule for verb in index.movement_verbs}
    for claim in index.changes_of(stat):
        by_another_verb = claim.rule.startswith("verbs.") and claim.rule not in walks
        if not (by_another_verb or claim.on_arrival or claim.least is not None):
            return False
    return True
