"""Work out from frames what the built-in rules had noted: counters, memories and properties."""

import functools
import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wumpus.core import PLAYER, Fact, Frame, Geometry, Level, Place, Rule, Set, claims, place_name
from wumpus.plugins.hazards.finds import KNOWN, NEARED, Clue, Find
from wumpus.plugins.hazards.wander import Impatient
from wumpus.plugins.imagination.layouts import Layout
from wumpus.plugins.percepts.gauges import Visited
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.played_turn import PlayedTurn
from wumpus.plugins.scoring.conditions import Notifies
from wumpus.plugins.verbs.reveal import Reveal

_PLAYER_ID = 0
_MODE = "engine.mode"


class Bookkeeper:
    """``certain`` holds the facts that are the same in every world, and ``tick`` is the clock."""

    def __init__(self, level: Level, frames: Sequence[Frame], beliefs: Beliefs) -> None:
        self._level = level
        self._frames = frames
        self._beliefs = beliefs
        self._now = frames[-1]
        self._events = [event for frame in frames for event in frame.events]
        self._turns = [PlayedTurn(beliefs.index, *pair) for pair in itertools.pairwise(frames)]
        self._rules = [rule for rule in level.rules.values() if isinstance(rule, Rule)]
        self._placements = {rule.kind: rule for rule in self._rules if isinstance(rule, Placement)}
        self._delayed = [claim for claim in level.claims.all if getattr(claim, "visit", 1) > 1]
        self._notices = [rule for rule in self._rules if isinstance(rule, Notifies)]
        self._news_clues = [rule for rule in self._rules if isinstance(rule, Clue) and rule.news]
        self._terms = level.claims.of(claims.Scores)
        self._points_per_step = sum(term.points for term in self._terms if term.per == "step")
        self.tick = sum(map(_ticks, self._turns))
        stats = list(self._stats())
        self._counts = Counter({fact.name: fact.value for fact in stats})
        self.certain: list[Fact] = [*stats, *self._player(), *self._notes()]

    def _stats(self) -> Iterator[Set]:
        """Yield the stats, and the counters that frames do not show."""
        stats, told = self._now.stats, Counter(event.id for event in self._events)
        shot_events = {verb.told for verb in self._level.claims.of(claims.Shoots)}
        counts = Counter(shots=sum(told[event] for event in shot_events))
        counts["steers"] = sum({"aim", "tunnels"} <= event.data.keys() for event in self._events)
        for rule in self._rules:
            if isinstance(rule, Find):
                counts[rule.stat] += rule.amount * told["find"]
        yield from (Set("stats", name, value) for name, value in stats.items())
        yield from (Set("counts", name, n) for name, n in counts.items() if name not in stats)

    def _player(self) -> Iterator[Set]:
        now = self._now
        if now.facing is not None:
            yield Set(_PLAYER_ID, "facing", now.facing)
        for mark in self._placements[PLAYER].marks:
            yield Set(_PLAYER_ID, mark, True)
        if mode := now.get("mode"):
            yield Set("memory", _MODE, mode)
        if now.get("arrow_at") is not None:
            yield Set(_PLAYER_ID, "arrow", (now.arrow_at, now.arrow_power))

    def _notes(self) -> Iterator[Set]:
        visited = dict.fromkeys(frame.at for frame in self._frames)
        for rule in self._rules:
            if isinstance(rule, Visited):
                yield from _marks(rule, visited)
            elif isinstance(rule, Find) and rule.first_visit:
                passed = (stop.at for turn in self._turns for stop in turn.stops)
                yield from _marks(rule, visited | dict.fromkeys(passed))
            elif isinstance(rule, Clue) and not rule.news:
                yield Set("memory", rule.key, self._clues_read)
            elif isinstance(rule, Reveal) and self._now.get("aided"):
                yield Set("memory", rule.key, self._now.get("lit", False))

    @functools.cached_property
    def _clues_read(self) -> tuple[tuple[str, Place], ...]:
        clues = (event.data for event in self._events if event.id == "clue")
        return tuple((clue["thing"], clue["at"]) for clue in clues)

    def properties(self, kind: str, place: Place, dice: random.Random) -> Iterator[tuple[str, Any]]:
        """Yield the properties of a thing. Where it may be asleep or awake, that is drawn."""
        placement = self._placements[kind]
        if isinstance(placement.facing, int):
            yield "facing", placement.facing
        for mark in placement.marks:
            if mark != "asleep":
                yield mark, True
            elif (is_asleep := self._beliefs.of[kind].asleep) is not None:
                yield mark, is_asleep
            else:
                yield mark, dice.random() < 0.5
        for claim in self._delayed:
            if claim.kind == kind:
                yield claim.rule, self._meetings(kind, place)

    def _meetings(self, kind: str, place: Place) -> int:
        """Count the meetings in which a thing only stirred, since it last carried the player."""
        meetings = 0
        is_lone = self._beliefs.of[kind].lone
        moves_on = any(c.told == "carried" for c in self._level.claims.of(claims.Moves, kind))
        for stop in (stop for turn in self._turns for stop in turn.stops):
            is_met = stop.at == place or (is_lone and self._is_seen(kind, stop.at))
            if not is_met:
                continue
            if stop.carrier == kind and moves_on:
                meetings = 0
            elif any(event.id == "stirs" for event in stop.events):
                meetings += 1
        return meetings

    def _is_seen(self, kind: str, place: Place) -> bool:
        return (kind, place) in self._things_seen

    @functools.cached_property
    def _things_seen(self) -> dict[tuple[str, Place], None]:
        sightings = (seen for frame in self._frames for seen in frame.seen)
        return dict.fromkeys((kind, seen.at) for seen in sightings for kind in seen.things)

    def fits_score(self, layout: Layout) -> bool:
        """Say whether a layout gives the score, which may count things that have not been seen."""
        if not any(term.per == "thing" for term in self._terms):
            return True
        left_over = self._points_for_steps(layout)
        if not self._points_per_step:
            return not left_over
        steps, rest = divmod(left_over, self._points_per_step)
        return not rest and 0 <= steps <= self._now.turn

    def _points_for_steps(self, layout: Layout) -> int:
        """Return what the other terms leave of the score, since frames do not show every step."""
        points = self._now.stats["score"]
        for term in self._terms:
            times = {
                "once": 1,
                "command": self._now.turn - self._counts[term.of],
                "stat": self._counts[term.of],
                "thing": 1 if term.of == PLAYER else len(layout.get(term.of, ())),
            }
            points -= term.points * times.get(term.per, 0)
        return points

    def memories(self, geometry: Geometry, layout: Layout) -> list[Fact]:
        """Return the memories and counters that depend on where things are."""
        facts: list[Fact] = []
        if self.tick:
            given = (notice for notice in self._notices if self._holds(notice, layout))
            facts += (Set("memory", notice.key, True) for notice in given)
        if self._points_per_step:
            steps = self._points_for_steps(layout) // self._points_per_step
            facts += (Set("counts", term.rule, steps) for term in self._terms if term.per == "step")
        if self._news_clues:
            left = {frame.at for frame in self._frames[:-1]}
            beside = {to for at in left for to in geometry.exits(at)}
            kinds = dict.fromkeys(kind for clue in self._news_clues for kind in clue.tells)
            things = [(kind, at) for kind in kinds for at in layout.get(kind, ())]
            known = (*self._clues_read, *(thing for thing in things if thing[1] in left))
            facts.append(Set("memory", KNOWN, known))
            facts.append(Set("memory", NEARED, tuple(t for t in things if t[1] in beside)))
        return facts

    def restlessness(self, layout: Layout, dice: random.Random) -> Iterator[Set]:
        """Draw how restless each `Impatient` rule is, from how often it has been set off."""
        for rule, alarms in self._alarms:
            rolls = 1 if rule.together else len(layout.get(rule.thing or rule.kind, ()))
            restless = rule.start
            for told in alarms * rolls:
                restless += rule.gain
                moved = told if rule.text else dice.randrange(rule.out_of) < restless
                if moved:
                    restless = dice.randint(0, rule.calms_to)
            if alarms:
                yield Set("memory", rule.key, restless)

    @functools.cached_property
    def _alarms(self) -> list[tuple[Impatient, list[bool]]]:
        impatient = (rule for rule in self._rules if isinstance(rule, Impatient))
        return [(rule, list(self._alarms_of(rule))) for rule in impatient]

    def _alarms_of(self, rule: Impatient) -> Iterator[bool]:
        """Yield, for each time that a rule is known to have been set off, if a move was told."""
        for frame, turn in zip(self._frames[1:], self._turns, strict=True):
            told = [event.id for event in frame.events]
            if all(frame.stats.get(stat, least) >= least for stat, least in rule.needs.items()):
                times = _ticks(turn) if rule.on == "beat" else told.count(rule.on)
                yield from [rule.key.rpartition(".")[2] in told] * times

    def _holds(self, notice: Notifies, layout: Layout) -> bool:
        now = self._now
        if any(map(layout.get, notice.gone)) or not all(map(layout.get, notice.left)):
            return False
        if now.turn < notice.turns or (notice.at and now.at not in layout.get(notice.at, ())):
            return False
        has = all(self._counts[stat] >= least for stat, least in notice.has.items())
        return has and all(self._counts[stat] < limit for stat, limit in notice.below.items())


def _ticks(turn: PlayedTurn) -> int:
    return max((verb.ticks or 0 for verb in turn.verbs), default=0)


def _marks(rule: Rule, places: Iterable[Place]) -> Iterator[Set]:
    return (Set("memory", f"{rule.key}.{place_name(place)}", True) for place in places)
