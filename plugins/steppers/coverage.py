"""Say what in a level the arrays cannot play, so that they never play another game in silence."""

from collections.abc import Iterator

import msgspec

from wumpus.core import PLAYER, Claim, Grid, Level, Source, claims, options_of
from wumpus.plugins.percepts.sight import Sight
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.steppers import records
from wumpus.plugins.steppers.numbering import Numbering, events_of, momentary
from wumpus.plugins.steppers.records import MOST_PLACES
from wumpus.plugins.steppers.tables import meetings_of

_LARGEST_STAT = 2**24
"""Keeps every sum of points within 64 bits."""

# The fields that the arrays heed, or that do not touch play. Any other must be at its default,
# so a claim that gains a field is declined until the arrays have learnt it.
_ACTS = "ticks told "
_UNDERSTOOD: dict[type[Claim], str] = {
    claims.Shaped: "places geometry exits two_way fewest_exits",
    claims.Placed: "count chance apart uneven may_lack fixed away_from away_by at facing",
    claims.Sensed: "percept of within here misses false_alarms otherwise",
    claims.Seen: "within",
    claims.Tells: "told of all_exits",
    claims.Sought: "wins",
    claims.Harms: "tag chance amount told spared dies leaves",
    claims.Carries: "tag told",
    claims.Takes: "stat amount told spared",
    claims.Found: "on stat amount told",
    claims.Guards: "stat tag told",
    claims.Struck: "told dies leaves",
    claims.Moves: "on chance to avoid together told alarm asleep wakes",
    claims.Acts: _ACTS + "signal sure",
    claims.Walks: _ACTS + "by bumps rearrives stays",
    claims.Turns: _ACTS + "degrees",
    claims.Shoots: _ACTS + "by ammo most own_place no_turning_back astray strikes falls_short",
    claims.Leaves: _ACTS + "prize",
    claims.Changes: "stat least",
    claims.Scores: "points per of",
    claims.Ends: "status cause gone left at has below turns not_during",
}
_DEALT = ("count", "chance", "at", "shares", "away_from", "away_by", "facing", "absent", "marks")
# The engine gives these tags to a step and to a missile, which the arrays let nothing cancel.
_ENGINES_TAGS = ("step", "arrow")
_ON_CONTACT = (claims.Harms, claims.Carries, claims.Takes, claims.Found, claims.Moves)


def obstacles(level: Level) -> Iterator[str]:
    """Yield a clause for each thing that the arrays cannot play. Take only the first."""
    all_claims = level.claims
    for key, rule in level.rules.items():
        # A script's claims are written for hints, and may leave out all that tells of no danger.
        if any(kind is Source for kind, _ in options_of(type(rule)).values()):
            yield f"[{key}] is a script"
    for claim in all_claims.all:
        if clause := _unknown(claim) or _unplayable(claim, level):
            yield f"[{claim.rule}] {clause}"
    for key, rule in level.rules.items():
        if {"lay", "setup"} & set(rule.phases) and not _is_plain_placement(rule):
            yield f"[{key}] deals in a way of its own"
    if all_claims.real_time:
        yield "time runs by itself"
    if any(abs(value) > _LARGEST_STAT for value in all_claims.stats.values()):
        yield f"a stat is beyond {_LARGEST_STAT:,}"
    told = {event for claim in all_claims.all for event in events_of(claim)}
    for percept in momentary(level):
        if percept not in told:
            yield f"no rule claims the event behind [percepts.{percept}]"
    yield from _too_many(level)


def memory_obstacles(level: Level) -> Iterator[str]:
    """Yield a clause for each thing of which the kernel cannot keep the player's memory."""
    all_claims = level.claims
    for key, rule in level.rules.items():
        claimed = [claim for claim in all_claims.all if claim.rule == key]
        if isinstance(rule, Sight) and rule.within:
            yield f"[{key}] sees beyond the player's place, which arrays do not remember"
        if "sense" in rule.phases and not claimed:
            yield f"[{key}] changes the map in a way of its own"
    for claim in all_claims.all:
        if clause := _not_remembered(claim, level):
            yield f"[{claim.rule}] {clause}, which arrays do not remember"


def _not_remembered(claim: Claim, level: Level) -> str:
    match claim:
        case claims.Tells():
            return "tells where things are"
        case claims.Found() if len(claim.told) > 1:
            return "is told in several ways"
        case claims.Shoots(by="ahead") if not _on_grid(level):
            return "shoots straight across a cave"
        case claims.Moves() | claims.Struck(dies=True) | claims.Harms(dies=True):
            if level.claims.of(claims.Carries, claim.kind):
                return "moves or kills a thing that carries the player"
    return ""


def _too_many(level: Level) -> Iterator[str]:
    """Yield what would not fit the kernel's tables. The level's map must be known."""
    numbers = Numbering(level)
    counts = {
        "kinds of thing": (len(numbers.kinds), records.MOST_KINDS),
        "stats": (len(numbers.stats), records.MOST_STATS),
        "percepts and events": (len(numbers.signs), records.MOST_SIGNS),
        "claims": (len(level.claims.all), records.MOST_CLAIMS),
        "claims of what happens on meeting": (len(meetings_of(level)), records.MOST_MEETINGS),
        "causes of percepts": (
            sum(len(claim.of) for claim in level.claims.of(claims.Sensed)),
            records.MOST_CLAIMS,
        ),
        "exits of a place": (
            max(len(numbers.geometry.exits(place)) for place in numbers.places),
            records.MOST_EXITS,
        ),
    }
    for what, (count, limit) in counts.items():
        if count > limit:
            yield f"there are over {limit} {what}"


def _on_grid(level: Level) -> bool:
    return any(isinstance(shape.geometry, Grid) for shape in level.claims.of(claims.Shaped))


def _is_plain_placement(rule: object) -> bool:
    if type(rule) is not Placement or rule.facing == "open" or len(set(rule.at)) < len(rule.at):
        return False
    others = (field for _, field in options_of(Placement).values() if field.name not in _DEALT)
    return all(getattr(rule, field.name) == field.default for field in others)


def _unknown(claim: Claim) -> str:
    if isinstance(claim, claims.Silent):
        return "makes no claims"
    if type(claim) not in _UNDERSTOOD:
        return f"claims {type(claim).__name__}, which arrays do not play"
    understood = ["rule", "kind", *_UNDERSTOOD[type(claim)].split()]
    for field in msgspec.structs.fields(claim):
        value = getattr(claim, field.name)
        if field.name not in understood and value != field.default:
            return f"claims {field.name} = {value!r}, which arrays do not play"
    return ""


def _unplayable(claim: Claim, level: Level) -> str:
    if PLAYER in _kinds_named(claim):
        return "treats the player as a thing"
    if "score" in (getattr(claim, name, "") for name in ("stat", "ammo", "prize", "of")):
        return "counts in the score itself"
    amounts = (getattr(claim, name, 0) or 0 for name in ("amount", "points", "least"))
    if any(abs(amount) > _LARGEST_STAT for amount in amounts):
        return f"has an amount beyond {_LARGEST_STAT:,}"
    match claim:
        case claims.Shaped(geometry=None):
            return "draws a map for each game"
        case claims.Shaped(places=places) if places > MOST_PLACES:
            return f"has over {MOST_PLACES} places"
        case claims.Placed() if claim.kind == PLAYER and claim.count != (1, 1):
            return "does not place one player"
        case claims.Acts():
            return _unplayable_verb(claim, level)
        case claims.Guards(tag=tag) if tag in _ENGINES_TAGS:
            return f"guards against {tag!r}"
        case claims.Changes(least=None):
            return "changes a stat in a way of its own"
        case claims.Scores(per="command", of=free) if free:
            return "lets some commands go free"
        case claims.Scores(per=per) if per not in ("once", "command", "stat", "ending"):
            return f"scores per {per}, which arrays do not play"
        case claims.Ends(not_during=modes) if "" in modes:
            return "waits for a mode"
    if isinstance(claim, (*_ON_CONTACT, claims.Struck)) and _may_stack(claim.kind, level):
        return f"may put two of the {claim.kind} in one place"
    return ""


def _unplayable_verb(claim: claims.Acts, level: Level) -> str:
    declared = level.presentation.verbs[claim.verb]
    by = getattr(claim, "by", "")
    if declared.aid:
        return ""
    if by in ("compass", "steered") or (by in ("place", "path") and _on_grid(level)):
        return f"goes by {by}, which arrays do not play here"
    param_count = 1 if by in ("place", "path") else 0
    if len(declared.params) != param_count or not (by or _is_sure(claim)):
        return "may be refused, or has arguments, in a way of its own"
    if claim.ticks not in (0, 1) or "" not in declared.modes:
        return "takes several ticks, or needs a mode"
    return ""


def _is_sure(claim: claims.Acts) -> bool:
    return claim.sure or type(claim) is not claims.Acts


def _may_stack(kind: str, level: Level) -> bool:
    """A set of places cannot hold two things in one. Only those that move or are left can be."""
    comes_later = _sources(kind, level) or level.claims.of(claims.Moves, kind)
    return bool(comes_later) and _most(kind, level) > 1


def _most(kind: str, level: Level) -> int:
    """Return a bound on how many things of a kind there can be in a game."""
    sources = _sources(kind, level)
    if any(_sources(source, level) for source in sources):
        return MOST_PLACES
    placed = (each for name in (kind, *sources) for each in level.claims.of(claims.Placed, name))
    return sum(MOST_PLACES if each.chance else each.count[1] for each in placed)


def _sources(kind: str, level: Level) -> set[str]:
    """Return the kinds that leave this one when they die."""
    return {claim.kind for claim in level.claims.all if getattr(claim, "leaves", "") == kind}


def _kinds_named(claim: Claim) -> tuple[str, ...]:
    match claim:
        case claims.Sensed():
            return claim.of
        case claims.Ends():
            return (*claim.gone, *claim.left, claim.at)
        case claims.Moves():
            return (claim.kind, *claim.avoid)
        case claims.Struck():
            return (claim.leaves,)
        case claims.Sought():
            return (claim.kind,)
    return (claim.kind, getattr(claim, "leaves", "")) if isinstance(claim, _ON_CONTACT) else ()
