"""A level's claims, sorted once for all its games into the lists that the reasoner consults."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias, TypeVar

from wumpus.core import PLAYER, Claim, Claims, Event, claims

Danger: TypeAlias = claims.Harms | claims.Carries
Meeting: TypeAlias = Danger | claims.Found | claims.Moves

C = TypeVar("C", bound=Claim)

MEETINGS = ("meet", "visit")
# A rule with only these phases is run when the player meets or shoots its own kind of thing.
_LOCAL = frozenset(["meet", "struck"])
_HARMLESS = frozenset(["sense", "score", "review"])


class ClaimIndex:
    """``dangers`` are the kinds that a hint speaks of.

    ``tracked_kinds`` adds those that share a percept. ``unclaimed_rules`` are the rules without
    claims that matter: the local ones act only when their own kind is met or struck, and the
    global ones may have done anything.
    """

    def __init__(self, known: Claims) -> None:
        self.claims = known
        self.shape = next(iter(known.of(claims.Shaped)), claims.Shaped())
        self.placed = {c.kind: c for c in known.of(claims.Placed) if c.kind != PLAYER}
        self.extra = {claim.kind: claim.share for claim in known.of(claims.Extra)}
        self.acts, self.tells = known.of(claims.Acts), known.of(claims.Tells)
        self.movement_verbs = [
            act for act in self.acts if isinstance(act, claims.Walks | claims.Turns)
        ]
        self.verbs = {act.verb: act for act in self.acts}
        self.reshapes, self.redeals = known.of(claims.Reshapes), known.of(claims.Redeals)
        self.guards, self.takes = known.of(claims.Guards), self._about_things(claims.Takes)
        self.sight = max((claim.within for claim in known.of(claims.Seen)), default=None)
        self.visible = [kind for kind in self.placed if kind not in known.unseen]
        self.targets = self._about_things(claims.Struck)
        self.player_is_target = bool(known.of(claims.Struck, PLAYER))
        self.player_can_be_moved = bool(known.of(claims.Moves, PLAYER))
        self.finds, self.moves = self._about_things(claims.Found), self._about_things(claims.Moves)
        self.meetings: list[Meeting] = [
            claim
            for claim in known.all
            if isinstance(claim, Meeting) and claim.kind in self.placed
            if getattr(claim, "on", "meet") in MEETINGS
        ]
        self.dangers_by_kind: dict[str, list[Danger]] = defaultdict(list)
        for claim in known.all:
            if isinstance(claim, Danger) and claim.kind in self.placed:
                self.dangers_by_kind[claim.kind].append(claim)
        self.dangers_by_kind = dict(self.dangers_by_kind)
        self.moves_before = {
            harms: [
                moves
                for moves in known.of(claims.Moves, harms.kind)
                if moves.on == "beat"
                or (moves.on in MEETINGS and known.all.index(moves) < known.all.index(harms))
            ]
            for harms in known.of(claims.Harms)
        }
        """For each harm, what may stir its thing between the player's step and the blow."""
        self.delayed_kinds = [
            k for k, some in self.dangers_by_kind.items() if any(d.visit > 1 for d in some)
        ]
        self.moving_delayed_kinds = {
            moves.kind
            for moves in self.moves
            if any(
                d.visit > 1 and d.rule != moves.rule
                for d in self.dangers_by_kind.get(moves.kind, ())
            )
        }
        """The ``delayed_kinds`` kinds whose meetings cannot be counted place by place."""
        self.moving_delayed_kinds.update(self.delayed_kinds * self.player_can_be_moved)
        self.reshapes_untold = any(not claim.told for claim in self.reshapes)
        self.sensed: dict[str, list[claims.Sensed]] = {}
        for sensed in known.of(claims.Sensed):
            self.sensed.setdefault(sensed.percept, []).append(sensed)
        self._sort_kinds()
        self._sort_silences()
        self._claims_by_event: dict[str, list[Claim]] = defaultdict(list)
        for claim in known.all:
            for told in _events_of(claim):
                self._claims_by_event[told].append(claim)
        self.quiet_turns_matter = (
            any(not (claim.told or claim.alarm) for claim in self.moves if claim.on != "miss")
            or self.reshapes_untold
            or not all(claim.told for claim in self.finds)
            or any(
                claim.ahead or (claim.of and (claim.misses or claim.false_alarms))
                for claim in known.of(claims.Sensed)
            )
            or bool(self.delayed_kinds)
        )
        """True if there may be something to learn from a turn in which nothing seems to happen."""

    def _about_things(self, sort: type[C]) -> list[C]:
        return [claim for claim in self.claims.of(sort) if claim.kind in self.placed]

    def _sort_kinds(self) -> None:
        feared = {*self.dangers_by_kind, *(claim.kind for claim in self.takes)}
        feared.update(claim.kind for claim in self.moves if claim.tramples)
        killable = {claim.kind for claim in self.targets if claim.dies}
        self.dangers = sorted((k for k in self.placed if k in feared), key=killable.__contains__)
        sources = [
            {kind for claim in sensed for kind in claim.of if kind in self.placed}
            for sensed in self.sensed.values()
        ]
        mixed = self._sharing = [kinds for kinds in sources if len(kinds) > 1]
        self.tracked_kinds = [k for k in self.placed if k in feared or any(k in s for s in mixed)]

    def _sort_silences(self) -> None:
        silent = self.claims.of(claims.Silent)
        self.unclaimed_rules = [
            claim for claim in silent if set(claim.phases) - {"score", "review"}
        ]
        self.has_unclaimed_percepts = any("sense" in claim.phases for claim in silent)
        """True if a percept might come from a rule without claims."""
        acting = [claim for claim in silent if not _HARMLESS.issuperset(claim.phases)]
        self.unclaimed_local_rules = [
            claim
            for claim in acting
            if claim.kind in self.placed and claim.meets == (PLAYER,)
            if (_LOCAL | _HARMLESS).issuperset(claim.phases)
        ]
        self.unclaimed_global_rules = [
            claim for claim in acting if claim not in self.unclaimed_local_rules
        ]

    def sources_with(self, kind: str) -> set[str]:
        """Return the other kinds that give a percept that this one gives."""
        return set().union(*(kinds for kinds in self._sharing if kind in kinds)) - {kind}

    def is_about(self, event: Event, claim: Claim) -> bool | None:
        """Say whether an event with one of a claim's ids came from it, or None if it may have."""
        sources = self._claims_by_event[event.id]
        if "thing" in event.data and not any(isinstance(c, claims.Tells) for c in sources):
            sources = [source for source in sources if source.kind == event.data["thing"]]
        rules = {source.rule for source in sources if not isinstance(source, claims.Tells)}
        alike = [source for source in sources if type(source) is type(claim)]
        if not any(source is claim for source in sources):
            return False
        return True if len(rules) == len(alike) == 1 else None

    def name(self, kind: str) -> str:
        """Return a kind's own word."""
        return self.claims.names.get(kind, kind)


def _events_of(claim: Claim) -> Iterator[str]:
    for field in ("told", "spared", "alarm", "wakes"):
        told = getattr(claim, field, "")
        yield from filter(None, [told] if isinstance(told, str) else told)


index_of = functools.lru_cache(maxsize=32)(ClaimIndex)
