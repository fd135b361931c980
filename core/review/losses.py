"""Say what lost a game, from its last frames and its level's claims."""

from wumpus.core import claims
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.frame import place_name
from wumpus.core.packs.level import Level
from wumpus.core.review.moments import Moment


def what_lost(level: Level, last: Moment) -> str:
    """Return a clause on what ended the game, such as ``you met the beast in room 6``."""
    known = level.claims
    frame = last.after
    if last.shot_self(known):
        return "your own arrow hit you"
    for ending in known.of(claims.Ends):
        ended = ending.status == "lost" and last.told(ending.cause or "lost")
        if ended and (clause := _ending(level, ending, last)):
            return clause
    killers = [c.kind for c in known.of(claims.Harms) if c.tag == frame.cause]
    killers += [c.kind for c in known.of(claims.Moves) if c.tramples and c.kind == frame.cause]
    if killers:
        return _meeting(known, killers[0], last)
    return f'it ended so: "{frame.events[-1].text}"' if frame.events else "a rule ended it"


def what_ran_out(level: Level, ending: claims.Ends) -> str:
    """Name the supply whose lack brings an ending about."""
    stat = next(iter(ending.below), None)
    return level.presentation.label(stat).lower() if stat else "time"


def _ending(level: Level, ending: claims.Ends, last: Moment) -> str:
    known = level.claims
    stats = last.after.stats
    if ending.at:
        return _meeting(known, ending.at, last)
    for stat, limit in ending.below.items():
        label = level.presentation.label(stat).lower()
        for takes in known.of(claims.Takes):
            if takes.stat == stat and not last.assessment.is_shot and last.told(takes.told):
                theft = f"{known.some(takes.kind)} took the last of your {label}"
                return f"{ride}, where {theft}" if (ride := _ride(known, last)) else theft
        if last.assessment.is_shot and stat in {bow.ammo for bow in known.of(claims.Shoots)}:
            return f"you shot the last of your {label}"
        return f"you ran out of {label}" if limit <= 1 else f"your {label} fell below {limit}"
    if ending.turns and last.after.turn == ending.turns:
        return f"time ran out, after {ending.turns} turns"
    for stat, least in ending.has.items():
        if stats.get(stat, least) >= least:
            return f"your {level.presentation.label(stat).lower()} reached {least}"
    if ending.gone:
        return f"no {known.names.get(ending.gone[0], ending.gone[0])} was left"
    return ""


def _meeting(known: Claims, kind: str, last: Moment) -> str:
    """Say how the player came to be with a thing."""
    thing = known.some(kind)
    where = f"{known.place} {place_name(last.after.at)}"
    if ride := _ride(known, last):
        return f"{ride}, with {thing}"
    moves = [claim for claim in known.of(claims.Moves, kind) if claim.on not in ("meet", "visit")]
    if last.assessment.is_shot and moves:
        return f"your shot stirred {thing}, and it came for you"
    stayed = last.after.at == last.before.at
    came = stayed or last.assessment.clear or last.assessment.flaw == "pursuer"
    if moves and came and last.assessment.flaw != "deadly":
        return f"{thing} came to {where} while you were there"
    if last.told("slip"):
        return f"you slipped into {where}, and met {thing}"
    return f"you met {thing} in {where}"


def _ride(known: Claims, last: Moment) -> str:
    """Say what carried the player to where they lost, if anything did."""
    for event in reversed(last.after.events):
        if event.id in {claim.told for claim in known.of(claims.Carries)}:
            carrier = known.some(event.data.get("thing", "something"))
            return f"{carrier} dropped you in {known.place} {place_name(last.after.at)}"
    return ""
