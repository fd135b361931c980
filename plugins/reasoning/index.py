"""A level's claims, sorted once for all its games into the lists that are consulted in play."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias, TypeVar

from wumpus.core import PLAYER, Claim, Claims, Event, claims

Danger: TypeAlias = claims.Harms | claims.Carries
Meeting: TypeAlias = Danger | claims.Found | claims.Moves | claims.Locks

C = TypeVar("C", bound=Claim)

MEETINGS = ("meet", "visit")
# A rule with only these phases is run when the player meets or shoots its own kind of thing.
_LOCAL = frozenset(["meet", "struck"])
_HARMLESS = frozenset(["sense", "score", "review"])


class ClaimIndex:
    """The claims of one level, by what they are about. Get one from `index_of`."""

    def __init__(self, known: Claims) -> None:
        self.claims = known
        self._index_world()
        self._index_verbs()
        self._index_things()
        self._index_dangers()
        self._index_percepts()
        self._index_unclaimed_rules()
        self._claims_by_event: dict[str, list[Claim]] = defaultdict(list)
        for claim in known.all:
            for told in _events_of(claim):
                self._claims_by_event[told].append(claim)
        self.quiet_turns_matter = self._changes_untold()
        """True if there may be something to learn from a turn in which nothing seems to happen."""

    def _index_world(self) -> None:
        known = self.claims
        self.shape = next(iter(known.of(claims.Shaped)), claims.Shaped())
        self.placed = {c.kind: c for c in known.of(claims.Placed) if c.kind != PLAYER}
        self.extra = known.of(claims.Extra)
        self.redeals = known.of(claims.Redeals)
        self.reshapes = known.of(claims.Reshapes)
        self.reshapes_untold = any(not claim.told for claim in self.reshapes)
        self.endings = known.of(claims.Ends)

    def _index_verbs(self) -> None:
        self.acts = self.claims.of(claims.Acts)
        self.verbs = {act.verb: act for act in self.acts}
        self.movement_verbs = [a for a in self.acts if isinstance(a, claims.Walks | claims.Turns)]

    def _index_things(self) -> None:
        known = self.claims
        self.guards = known.of(claims.Guards)
        self.takes = self._about_things(claims.Takes)
        self.targets = self._about_things(claims.Struck)
        self.finds = self._about_things(claims.Found)
        self.moves = self._about_things(claims.Moves)
        self.locks = self._about_things(claims.Locks)
        self.traps = self._about_things(claims.Traps)
        self.changes = known.of(claims.Changes)
        self.player_is_target = bool(known.of(claims.Struck, PLAYER))
        self.player_can_be_moved = bool(known.of(claims.Moves, PLAYER))
        self.meetings: list[Meeting] = [
            claim
            for claim in known.all
            if isinstance(claim, Meeting) and claim.kind in self.placed
            if getattr(claim, "on", "meet") in MEETINGS
        ]
        """What may happen when the player meets a thing, in the order in which it would."""

    def _index_dangers(self) -> None:
        killable = {claim.kind for claim in self.targets if claim.dies}
        self.dangers = sorted(self.claims.dangers, key=killable.__contains__)
        """The kinds that a hint speaks of."""
        self.fatal_endings = {
            claims.Harms(f"[{end.rule}]", on="rest", rule=end.rule, kind=end.at): end
            for end in self.endings
            if end.status == "lost" and end.at in self.placed
        }
        """Each ending that loses the game beside a thing, by a harm that stands for it."""
        self.other_losses = [end for end in self.endings if end.status == "lost" and not end.at]
        """The endings that lose the game wherever the player is."""
        self.dangers_by_kind: dict[str, list[Danger]] = {}
        for claim in (*self.claims.all, *self.fatal_endings):
            if isinstance(claim, Danger) and claim.kind in self.placed:
                self.dangers_by_kind.setdefault(claim.kind, []).append(claim)
        self.moves_before = {
            harms: self._moves_before(harms)
            for harms in (*self.claims.of(claims.Harms), *self.fatal_endings)
        }
        """For each harm, what may move its thing between the player's step and the blow."""
        self.delayed_kinds = [
            kind
            for kind, dangers in self.dangers_by_kind.items()
            if any(danger.visit > 1 for danger in dangers)
        ]
        """The kinds that act only on a later visit."""
        self.moving_delayed_kinds = set(filter(self._moves_between_visits, self.delayed_kinds))
        """Those of them whose visits cannot be counted place by place."""

    def _moves_before(self, harms: claims.Harms) -> list[claims.Moves]:
        order = self.claims.all
        earlier = order if harms.on == "rest" else order[: order.index(harms)]
        return [
            moves
            for moves in self.claims.of(claims.Moves, harms.kind)
            if moves.on == "beat" or (moves.on in MEETINGS and moves in earlier)
        ]

    def _moves_between_visits(self, kind: str) -> bool:
        if self.player_can_be_moved:
            return True
        delayed = [danger for danger in self.dangers_by_kind[kind] if danger.visit > 1]
        moves = self.claims.of(claims.Moves, kind)
        for move, danger in itertools.product(moves, delayed):
            counts_anew = isinstance(danger, claims.Carries) and move.rule == danger.rule
            if not counts_anew:
                return True
        return False

    def _index_percepts(self) -> None:
        known = self.claims
        self.tells = known.of(claims.Tells)
        self.sight = max((claim.within for claim in known.of(claims.Seen)), default=None)
        self.visible = [kind for kind in self.placed if kind not in known.unseen]
        self.sensed: dict[str, list[claims.Sensed]] = {}
        for sensed in known.of(claims.Sensed):
            self.sensed.setdefault(sensed.percept, []).append(sensed)
        self.measured = self._measured_percepts()
        """The percepts whose values in a frame's ``readings`` can be trusted."""
        sources = (
            {kind for claim in sensed for kind in claim.of if kind in self.placed}
            for sensed in self.sensed.values()
        )
        self._sharing = [kinds for kinds in sources if len(kinds) > 1]
        tracked = set(self.dangers).union(*self._sharing)
        self.tracked_kinds = [kind for kind in self.placed if kind in tracked]
        """The kinds whose odds are weighed together: dangers, and those that share a percept."""

    def _measured_percepts(self) -> list[claims.Sensed]:
        if any("sense" in silent.phases for silent in self.claims.of(claims.Silent)):
            return []
        found = []
        for sources in self.sensed.values():
            measured = [sensed for sensed in sources if sensed.reading]
            if len(measured) == 1 and PLAYER not in measured[0].of:
                found += measured
        return found

    def _index_unclaimed_rules(self) -> None:
        silent = self.claims.of(claims.Silent)
        self.unclaimed_rules = [c for c in silent if set(c.phases) - {"score", "review"}]
        """The rules without claims that matter."""
        self.has_unclaimed_percepts = any("sense" in claim.phases for claim in silent)
        acting = [claim for claim in silent if not _HARMLESS.issuperset(claim.phases)]
        self.unclaimed_local_rules = [
            claim
            for claim in acting
            if claim.kind in self.placed and claim.meets == (PLAYER,)
            if (_LOCAL | _HARMLESS).issuperset(claim.phases)
        ]
        """Those that act only when their own kind is met or struck."""
        self.unclaimed_global_rules = [c for c in acting if c not in self.unclaimed_local_rules]
        """Those that may have done anything."""

    def _about_things(self, sort: type[C]) -> list[C]:
        return [claim for claim in self.claims.of(sort) if claim.kind in self.placed]

    def _changes_untold(self) -> bool:
        # A missile's miss is always told, but a verb may give the same signal in silence.
        miss_is_told = not any(act.signal == "miss" for act in self.acts)
        for moves in self.moves:
            if not (moves.told or moves.alarm or (moves.on == "miss" and miss_is_told)):
                return True
        for sensed in self.claims.of(claims.Sensed):
            if sensed.ahead or (sensed.of and (sensed.misses or sensed.false_alarms)):
                return True
        finds_untold = not all(claim.told for claim in self.finds)
        return finds_untold or self.reshapes_untold or bool(self.delayed_kinds)

    def most_extra(self, kind: str, size: int) -> int:
        """Return how many more of a kind a deal may place than its `claims.Placed` says."""
        places = max(size, self.shape.places + self.shape.passages)
        limits = [int(extra.share * places) for extra in self.extra if extra.kind == kind]
        return max(0, max(limits, default=0) - self.placed[kind].count[0])

    def changes_of(self, stat: str) -> list[claims.Changes]:
        """List the claims of the rules that change a stat, other than by a meeting."""
        return [claim for claim in self.changes if claim.stat == stat]

    def may_lose_otherwise(self, stat: str) -> bool:
        """Say whether anything but its use as a guard could take from a stat."""
        spent = {takes.stat for takes in self.takes}
        spent.update(found.stat for found in self.finds if found.amount < 0)
        spent.update(lock.needs for lock in self.locks if lock.uses_up)
        spent.update(act.ammo for act in self.acts if isinstance(act, claims.Shoots))
        spent.update(c.stat for c in self.changes if c.least is None and (c.by or -1) < 0)
        return stat in spent or stat == self.claims.health

    def sources_with(self, kind: str) -> set[str]:
        """Return the other kinds that give a percept that this one gives."""
        return set().union(*(kinds for kinds in self._sharing if kind in kinds)) - {kind}

    def is_about(self, event: Event, claim: Claim) -> bool | None:
        """Say whether an event with one of a claim's ids came from it, or None if it may have."""
        sources = self._claims_by_event[event.id]
        if "thing" in event.data and not any(isinstance(c, claims.Tells) for c in sources):
            sources = [source for source in sources if source.kind == event.data["thing"]]
        if not any(source is claim for source in sources):
            return False
        rules = {source.rule for source in sources if not isinstance(source, claims.Tells)}
        alike = [source for source in sources if type(source) is type(claim)]
        return True if len(rules) == len(alike) == 1 else None

    def name(self, kind: str) -> str:
        """Return a kind's own word."""
        return self.claims.names.get(kind, kind)


def _events_of(claim: Claim) -> Iterator[str]:
    for field in ("told", "spared", "alarm", "wakes", "opened"):
        told = getattr(claim, field, "")
        yield from filter(None, [told] if isinstance(told, str) else told)


index_of = functools.lru_cache(maxsize=32)(ClaimIndex)
"""Return the `ClaimIndex` of a level's claims, made only once."""
