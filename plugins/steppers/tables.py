"""Write a level's claims into the kernel's tables of rules and of actions.

Claims keep a deal's details from the player, such as fixed places. So the placements, alone of
all the tables, come from a rule's options.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.core import PLAYER, Claim, Level, Place, claims
from wumpus.plugins.placement.place import Placement
from wumpus.plugins.steppers import records
from wumpus.plugins.steppers.numbering import Numbering, bits, momentary
from wumpus.plugins.steppers.records import ActionCategory, Effect, Record

Fields = dict[str, Any]
_MEETINGS = ("meet", "visit")
_UNBOUNDED = 2**62


def fill(record: Record, fields: Mapping[str, Any]) -> None:
    """Set a record's fields. A list fills the start of an array, and a table a record."""
    for name, value in fields.items():
        if not isinstance(value, list):
            record[name] = value
        elif value and isinstance(value[0], dict):
            for n, inner in enumerate(value):
                fill(record[name][n], inner)
        elif value:
            record[name][: len(value)] = value


class Tables:
    """``level`` is an array of one `RULES`. ``actions`` and ``flights`` go by pose and number."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._claims = level.claims
        self.numbers = numbers = Numbering(level)
        causes = [_cause_of(claim) for claim in level.claims.all]
        self._signals = ["", *sorted(set(causes) - {"", *_MEETINGS})]
        self._tags = ["", *dict.fromkeys(guard.tag for guard in level.claims.of(claims.Guards))]

        self.level = np.zeros(1, records.RULES)
        for part in (self._map, self._things, self._senses, self._judges, self._deal, self._scores):
            fill(self.level[0], part())

        verbs = self._verbs()
        self.action_names = tuple(
            claim.verb if nth is None else f"{claim.verb} exits[{nth}]" for claim, nth in verbs
        )
        shape = len(numbers.poses), len(verbs)
        self.actions: NDArray[Any] = np.zeros(shape, records.ACTION)
        self.flights: NDArray[Any] = np.zeros(shape, records.FLIGHT)
        for pose, (at, heading) in enumerate(numbers.poses):
            for number, (claim, nth) in enumerate(verbs):
                fill(self.actions[pose, number], self._action(claim, nth, at, heading))
                if isinstance(claim, claims.Shoots):
                    fill(self.flights[pose, number], self._flight(claim, nth, at, heading))

    def percept_patterns(self, percepts: Sequence[str]) -> NDArray[np.int64]:
        """Return the cells that each byte of a set of signs lights, for each eight of a row."""
        known = self.numbers.signs
        signs = {n: known.index(name) for n, name in enumerate(percepts) if name in known}
        byte_count = max([1, *(sign // 8 for sign in signs.values())]) + 1
        patterns = np.zeros((math.ceil(len(percepts) / 8), byte_count, 256), np.int64)
        for column, sign in signs.items():
            has_sign = np.arange(256) >> sign % 8 & 1
            patterns[column // 8, sign // 8] |= has_sign << 8 * (column % 8)
        return patterns

    def _stat(self, name: str) -> int:
        return self.numbers.stats.index(name)

    def _signal(self, name: str) -> int:
        return self._signals.index(name) if name in self._signals else records.NO_SIGNAL

    def _tag(self, name: str) -> int:
        return self._tags.index(name) if name in self._tags else 0

    def _map(self) -> Fields:
        numbers = self.numbers
        exits = np.zeros((records.MOST_PLACES, records.MOST_EXITS), int)
        onward = np.zeros((8, 256), np.int64)
        for n, place in enumerate(numbers.places):
            ends = numbers.geometry.exits(place)
            exits[n, : len(ends)] = [numbers.place[to] for to in ends]
            onward[n // 8, np.arange(256) >> n % 8 & 1 == 1] |= numbers.board(ends)
        return {
            "everywhere": numbers.board(numbers.places),
            "place_count": len(numbers.places),
            "heading_count": len(numbers.headings),
            "kind_count": len(numbers.kinds),
            "sign_count": len(numbers.signs),
            "exit_counts": [len(numbers.geometry.exits(place)) for place in numbers.places],
            "exits": exits,
            "onward": onward,
        }

    def _things(self) -> Fields:
        numbers = self.numbers
        all_claims = self._claims
        kinds = self._level.kinds
        reacting = [claim for claim in all_claims.all if _cause_of(claim) and claim.kind in kinds]
        meetings = [self._reaction(claim) for claim in meetings_of(self._level)]
        signal_reactions = [self._reaction(c) for c in reacting if _cause_of(c) not in _MEETINGS]
        guards = [
            {"tag": self._tag(c.tag), "stat": self._stat(c.stat), "told": numbers.sign(c.told)}
            for c in all_claims.of(claims.Guards)
        ]
        # A missile stops at a kind's first target, and tries the kinds in the pack's order.
        struck = {claim.kind: claim for claim in reversed(all_claims.of(claims.Struck))}
        targets = [
            {
                "kind": numbers.kind(claim.kind),
                "dies": claim.dies,
                "leaves": numbers.kind(claim.leaves),
                "told": numbers.sign(claim.told),
            }
            for claim in sorted(struck.values(), key=lambda claim: kinds[claim.kind].rank)
        ]
        return {
            "meetings": meetings,
            "meetings_of": [
                bits(n for n, meeting in enumerate(meetings) if meeting["kind"] == kind)
                for kind in range(len(numbers.kinds))
            ],
            **_counted("signal_reaction", signal_reactions),
            **_counted("guard", guards),
            **_counted("target", targets),
            "target_kinds": numbers.kind_set(struck),
            "health": self._stat(all_claims.health),
            "beat_signal": self._signal("beat"),
            "miss_signal": self._signal("miss"),
            "miss_told": numbers.sign("miss"),
            "arrow_ending": numbers.ending("lost", "arrow"),
        }

    def _reaction(self, claim: Claim) -> Fields:
        numbers = self.numbers
        cause = _cause_of(claim)
        fields: Fields = {
            "kind": numbers.kind(claim.kind),
            "signal": self._signal(cause),
            "on_arrival_of": numbers.kind_set([PLAYER, claim.kind if cause == "meet" else ""]),
        }
        match claim:
            case claims.Harms():
                return fields | {
                    "effect": Effect.HARMS,
                    "chance": _chance(claim.chance),
                    "amount": claim.amount or 0,
                    "tag": self._tag(claim.tag),
                    "ending": numbers.ending("lost", claim.tag),
                    "told": numbers.sign(claim.told),
                    "other_told": numbers.sign(claim.spared),
                    "dies": claim.dies,
                    "leaves": numbers.kind(claim.leaves),
                }
            case claims.Carries():
                return fields | {
                    "effect": Effect.CARRIES,
                    "tag": self._tag(claim.tag),
                    "told": numbers.sign(claim.told),
                }
            case claims.Takes():
                return fields | {
                    "effect": Effect.TAKES,
                    "stat": self._stat(claim.stat),
                    "amount": claim.amount,
                    "told": numbers.sign(claim.told),
                    "other_told": numbers.sign(claim.spared),
                }
            case claims.Found():
                return fields | {
                    "effect": Effect.FOUND,
                    "stat": self._stat(claim.stat),
                    "amount": claim.amount,
                    "told": numbers.sign(claim.told[0] if len(claim.told) == 1 else ""),
                }
            case claims.Moves():
                return fields | {
                    "effect": Effect.MOVES,
                    "chance": _chance(claim.chance),
                    "anywhere": claim.to == "anywhere",
                    "avoid": numbers.kind_set(claim.avoid),
                    "told": numbers.sign(claim.told),
                    "other_told": numbers.sign(claim.alarm),
                }
        return fields | {"effect": Effect.WINS}

    def _senses(self) -> Fields:
        numbers = self.numbers
        all_senses = self._claims.of(claims.Sensed)
        exact: list[Fields] = []
        noisy: list[Fields] = []
        for claim in (claim for claim in all_senses if not claim.otherwise):
            fields = {
                "sign": numbers.sign(claim.percept),
                "zone": [numbers.board(self._zone(claim, at)) for at in numbers.places],
            }
            if claim.misses or claim.false_alarms:
                errors = {
                    "misses": _chance(claim.misses),
                    "false_alarms": _chance(claim.false_alarms),
                }
                noisy.append(fields | errors | {"kinds": numbers.kind_set(claim.of)})
            else:
                kinds = (kind for kind in claim.of if kind in numbers.kinds)
                exact += (fields | {"kind": numbers.kind(kind)} for kind in kinds)
        otherwise = (claim.percept for claim in all_senses if claim.otherwise)
        return {
            **_counted("sense", exact),
            **_counted("noisy_sense", noisy),
            "momentary": numbers.sign_set(momentary(self._level)),
            "otherwise": numbers.sign(next(otherwise, "")),
        }

    def _zone(self, claim: claims.Sensed, at: Place) -> list[Place]:
        zone = list(self.numbers.geometry.around(at, claim.within))
        if claim.here or not claim.within:
            zone.append(at)
        return zone

    def _judges(self) -> Fields:
        judges: list[Fields] = []
        for claim in self._claims.all:
            if isinstance(claim, claims.Changes):
                refill = {"stat": self._stat(claim.stat), "least": claim.least}
                judges.append({"ending": records.PLAYING, "bounds": [refill]})
            elif isinstance(claim, claims.Ends) and self._can_hold(claim):
                judges.append(self._ending(claim))
        return _counted("judge", judges)

    def _can_hold(self, claim: claims.Ends) -> bool:
        return all(kind in self._level.kinds for kind in (*claim.left, claim.at) if kind)

    def _ending(self, claim: claims.Ends) -> Fields:
        numbers = self.numbers
        bounds = [
            {
                "stat": self._stat(stat),
                "least": _clamped(claim.has.get(stat, -_UNBOUNDED)),
                "below": _clamped(claim.below.get(stat, _UNBOUNDED)),
            }
            for stat in claim.has | claim.below
        ]
        if claim.turns:
            least = _clamped(claim.turns)
            bounds.append({"stat": records.TURN, "least": least, "below": _UNBOUNDED})
        return {
            **_counted("bound", bounds),
            "gone": numbers.kind_set(claim.gone),
            "left": numbers.kind_set(claim.left),
            "at": numbers.kind_set([claim.at]),
            "ending": numbers.ending(claim.status, claim.cause),
            "told": numbers.sign(claim.cause or claim.status),
        }

    def _deal(self) -> Fields:
        numbers = self.numbers
        kinds = self._level.kinds
        rules = [rule for rule in self._level.rules.values() if isinstance(rule, Placement)]
        fixed = {
            rule.kind: [at for at in map(numbers.geometry.find, rule.at) if at is not None]
            for rule in rules
            if rule.at
        }
        drawn = [r for r in rules if not (r.at or r.absent) and (r.chance or r.count)]
        placements = [self._placement(rule, drawn[:n]) for n, rule in enumerate(drawn)]

        def having(trait: str) -> set[str]:
            return {name for name, kind in kinds.items() if trait in kind.traits}

        taken = {place for places in fixed.values() for place in places}
        return {
            **_counted("placement", placements),
            "fixed": [numbers.board(fixed.get(kind, ())) for kind in numbers.kinds],
            "open_places": numbers.board(set(numbers.places) - taken),
            "fixed_goals": numbers.board(fixed[kind][0] for kind in having("goal") & set(fixed)),
            "deadly_kinds": numbers.kind_set(having("deadly")),
            "unkillable_kinds": numbers.kind_set(having("deadly") - having("killable")),
        }

    def _placement(self, rule: Placement, earlier: Sequence[Placement]) -> Fields:
        numbers = self.numbers
        kind = self._level.kinds[rule.kind]
        fewest, most = (rule.count, rule.count) if isinstance(rule.count, int) else rule.count
        keeps_routes = kind.guest and "deadly" in kind.traits
        goes_anywhere = not (rule.away_from or keeps_routes)
        zones = {at: numbers.geometry.around(at, rule.away_by) for at in numbers.places}
        return {
            "kind": numbers.kind(rule.kind),
            "chance": _chance(rule.chance),
            "fewest": fewest,
            "most": most,
            "apart": numbers.kind_set(r.kind for r in earlier if not rule.may_join(r.kind)),
            "apart_from_all": not any(rule.may_join(other.kind) for other in earlier),
            "away_from": numbers.kind_set(rule.away_from),
            "too_near": [numbers.board(at for at in zones if to in zones[at]) for to in zones],
            "may_lack": kind.guest,
            "keeps_routes": keeps_routes,
            "is_single": fewest == most == 1 and goes_anywhere and not rule.chance,
            "is_goal": "goal" in kind.traits,
        }

    def _scores(self) -> Fields:
        """This comes after every table that numbers an ending."""
        numbers = self.numbers
        first = self._claims.stats
        points: Counter[tuple[str, str]] = Counter()
        for term in self._claims.of(claims.Scores):
            points[term.per, term.of] += term.points
        stat_points = [points["stat", stat] if stat else 0 for stat in numbers.stats]
        stat_points[records.TURN] = points["command", ""]
        first_stats = [first.get(stat, 0) for stat in numbers.stats]
        worth = sum(n * points["stat", stat] for stat, n in first.items())
        first_stats[records.SCORE] = points["once", ""] + worth
        return {
            "first_stats": first_stats,
            "stat_points": stat_points,
            "ending_points": [points["ending", status] for status, _ in numbers.endings],
        }

    def _verbs(self) -> list[tuple[claims.Acts, int | None]]:
        """List each action: its verb, and if that takes a place, which of the exits it is."""
        by_verb = {claim.verb: claim for claim in self._claims.of(claims.Acts)}
        actions: list[tuple[claims.Acts, int | None]] = []
        for name, verb in self._level.presentation.verbs.items():
            if verb.aid:
                continue
            if verb.params:
                actions += ((by_verb[name], n) for n in range(self.numbers.most_listed_exits))
            else:
                actions.append((by_verb[name], None))
        return actions

    def _action(self, claim: claims.Acts, nth: int | None, at: Place, heading: int) -> Fields:
        numbers = self.numbers
        exits = self.numbers.listed_exits(at)
        if nth is not None and nth >= len(exits):
            return {"category": ActionCategory.REFUSED}
        to: Place | None = at
        fields: Fields = {"category": ActionCategory.WALKS, "arrives": True}
        match claim:
            case claims.Turns():
                fields = {"category": ActionCategory.TURNS}
                heading = (heading + claim.degrees) % 360
            case claims.Walks(by="ahead") if numbers.geometry.ahead(at, heading) is None:
                fields = self._announcement("bump", "bump") | {"arrives": claim.rearrives}
            case claims.Walks(by="ahead"):
                to = numbers.geometry.ahead(at, heading)
            case claims.Walks(by="link"):
                to = getattr(numbers.geometry, "linked", lambda _: None)(at)
            case claims.Walks() if nth is not None:
                to = exits[nth]
                fields["arrives"] = not (claim.stays and to == at)
            case claims.Shoots():
                fields = {
                    "category": ActionCategory.SHOOTS,
                    "told": numbers.sign(claim.told),
                    "stat": self._stat(claim.ammo),
                    "needs_stat": bool(claim.ammo) and claim.by != "ahead",
                }
            case claims.Leaves():
                fields = {"category": ActionCategory.LEAVES, "stat": self._stat(claim.prize)}
            case _:
                fields = self._announcement(claim.told, claim.signal)
        if to is None:
            return {"category": ActionCategory.REFUSED}
        pose = numbers.pose(to, heading)
        return fields | {"next_pose": pose, "next_place": numbers.place[to], "ticks": claim.ticks}

    def _announcement(self, event: str, signal: str) -> Fields:
        told = self.numbers.sign(event)
        return {"category": ActionCategory.SIGNALS, "told": told, "signal": self._signal(signal)}

    def _flight(self, shot: claims.Shoots, nth: int | None, at: Place, heading: int) -> Fields:
        numbers = self.numbers
        exits = self.numbers.listed_exits(at)
        line = self._line_ahead(shot, at, heading) if nth is None else exits[nth : nth + 1]
        return {"line": numbers.board(line), "path": [numbers.place[place] for place in line]}

    def _line_ahead(self, shot: claims.Shoots, at: Place, heading: int) -> list[Place]:
        """Return where a shot flies: to the wall, right round the world, or to its range."""
        line = [at]
        while not shot.most or len(line) <= shot.most:
            to = self.numbers.geometry.ahead(line[-1], heading)
            if to is None or to in line:
                break
            line.append(to)
        return line if shot.own_place else line[1:]


def meetings_of(level: Level) -> list[Claim]:
    """Return the claims of what the level's things do on meeting the player."""
    return [c for c in level.claims.all if _cause_of(c) in _MEETINGS and c.kind in level.kinds]


def _cause_of(claim: Claim) -> str:
    """Return what sets a thing's claim off: a meeting, a visit, the beat or a signal."""
    match claim:
        case claims.Sought(wins=True) | claims.Harms() | claims.Carries() | claims.Takes():
            return "meet"
        case claims.Found() | claims.Moves():
            return claim.on
    return ""


def _counted(name: str, items: Sequence[Fields]) -> Fields:
    return {f"{name}s": list(items), f"{name}_count": len(items)}


def _chance(odds: float) -> int:
    return math.ceil(odds * records.CERTAIN)


def _clamped(number: int) -> int:
    return max(-_UNBOUNDED, min(_UNBOUNDED, number))
