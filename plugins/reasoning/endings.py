"""Say whether the conditions of an ending hold: surely, surely not, or perhaps."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from wumpus.core import Frame, Place, claims
from wumpus.plugins.reasoning.beliefs import Beliefs

_Range: TypeAlias = tuple[float, float]
_ANY: _Range = (-math.inf, math.inf)


def held_in(frame: Frame, ending: claims.Ends, beliefs: Beliefs) -> bool:
    """Say whether all of an ending's conditions but ``at`` are proved to have held in a frame."""

    def value(stat: str) -> _Range:
        return (frame.stats[stat],) * 2 if _is_predictable(stat, frame, beliefs) else _ANY

    if frame.turn < ending.turns or frame.get("mode", "") in ending.not_during:
        return False
    kinds = beliefs.of
    if not all(kind in kinds and not kinds[kind].most for kind in ending.gone):
        return False
    if not all(kind in kinds and kinds[kind].fewest for kind in ending.left):
        return False
    return all(_stat_conditions(ending, value))


def after_step(frame: Frame, place: Place, ending: claims.Ends, beliefs: Beliefs) -> bool | None:
    """Say whether an ending would end the game, if a step to a place met its kind there.

    None means that it may.
    """
    holds = _holds_after_step(frame, place, ending, beliefs)
    for earlier in beliefs.index.endings[: beliefs.index.endings.index(ending)]:
        if holds is not False and earlier.status != "lost":
            comes_first = _holds_after_step(frame, place, earlier, beliefs)
            if comes_first and earlier.at in ("", ending.at):
                return False
            if comes_first is not False:
                holds = None
    return holds


def _holds_after_step(
    frame: Frame, place: Place, ending: claims.Ends, beliefs: Beliefs
) -> bool | None:
    if frame.turn + 1 < ending.turns or frame.get("mode", "") in ending.not_during:
        return False
    answers = list(_stat_conditions(ending, lambda s: _after_meeting(s, frame, place, beliefs)))
    for kind in ending.gone:
        answers.append(_is_gone(kind, place, beliefs))
    for kind in ending.left:
        gone = _is_gone(kind, place, beliefs)
        answers.append(None if gone is None else not gone)
    return _all_of(answers)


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


def _is_gone(kind: str, place: Place, beliefs: Beliefs) -> bool | None:
    """Say whether none of a kind would be left, after meeting what is in a place."""
    index, belief = beliefs.index, beliefs.of.get(kind)
    if belief is None or any(getattr(c, "leaves", "") == kind for c in index.meetings):
        return None
    if not belief.most:
        return True
    may_go = any(claim.kind == kind for claim in index.meetings) and beliefs.may_hold(kind, place)
    return False if belief.fewest and not may_go else None


def _is_predictable(stat: str, frame: Frame, beliefs: Beliefs) -> bool:
    """Say whether a stat is shown, and changes only through verbs and meetings."""
    if stat == "score" or stat not in frame.stats or beliefs.index.has_unclaimed_percepts:
        return False
    changes = [claim for claim in beliefs.index.claims.of(claims.Changes) if claim.stat == stat]
    walks = {verb.rule for verb in beliefs.index.movement_verbs}
    return all(claim.rule.startswith("verbs.") and claim.rule not in walks for claim in changes)


def _after_meeting(stat: str, frame: Frame, place: Place, beliefs: Beliefs) -> _Range:
    """Return the least and the most that a stat could be, after meeting what is in a place."""
    if not _is_predictable(stat, frame, beliefs):
        return _ANY
    index = beliefs.index
    low: float = frame.stats[stat]
    high = low
    guarded = {guard.tag for guard in index.guards if guard.stat == stat}
    for claim in (*index.meetings, *index.takes):
        match claim:
            case claims.Found() if claim.stat == stat:
                change: float = claim.amount
            case claims.Takes() if claim.stat == stat:
                change = -claim.amount
            case claims.Locks(uses_up=True) if claim.needs == stat:
                change = -1
            case claims.Harms() if stat == index.claims.health:
                change = -math.inf
            case claims.Harms() | claims.Carries() if claim.tag in guarded:
                change = -1
            case _:
                continue
        if beliefs.may_hold(claim.kind, place):
            belief = beliefs.of[claim.kind]
            change *= belief.most if belief.stacks else 1
            low += min(change, 0)
            high += max(change, 0)
    return low, high
