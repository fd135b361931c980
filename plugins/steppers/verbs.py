"""What the claims about verbs do to many games."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wumpus.core import PLAYER, Level, Place, claims
from wumpus.plugins.steppers.coverage import momentary, most
from wumpus.plugins.steppers.effects import Effects
from wumpus.plugins.steppers.games import SHOTS, Games
from wumpus.plugins.steppers.terrain import Indexes, Mask, Terrain, constant


class Action(NamedTuple):
    """A verb; and if it takes a place, which of the exits that is."""

    claim: claims.Acts
    nth: int | None = None

    def __str__(self) -> str:
        return self.claim.verb + ("" if self.nth is None else f" exits[{self.nth}]")


class Verbs:
    """Where an action leads depends only on the pose, so all moves are one look-up.

    The tables have a row for each action, and a last one for a game that is idle.
    """

    def __init__(self, level: Level, games: Games, effects: Effects) -> None:
        self._games, self._effects = games, effects
        terrain, acts = games.terrain, {c.verb: c for c in level.claims.of(claims.Acts)}
        exits = range(max(1, *(len(terrain.choices(place)) for place in terrain.places)))
        self.actions = [
            Action(acts[name], nth)
            for name, verb in level.presentation.verbs.items()
            for nth in (() if verb.aid else exits if verb.params else [None])
        ]
        moves = [[_move(terrain, a, *pose) for a in self.actions] for pose in terrain.poses]
        self._possible = np.array([[move is not None for move in row] for row in moves])
        stays = [_Move(pose, False) for pose in range(len(moves))]
        by_action = zip(*moves, strict=True)
        table = [*([m or s for m, s in zip(row, stays, strict=True)] for row in by_action), stays]
        self._next_pose = np.array([[move.pose for move in row] for row in table], np.intp)
        reached = terrain.here[self._next_pose]
        arrivals = reached * np.array([[move.arrives for move in row] for row in table])
        # Unless one can come anew to one's own place, to arrive is just to be somewhere else.
        is_plain = np.array_equal(arrivals, reached & ~terrain.here)
        self._arrivals = None if is_plain else arrivals
        self._lines = terrain.rows(
            _line(terrain, action, *pose)
            for action in [*self.actions, None]
            for pose in terrain.poses
        )
        self._swept = np.bitwise_or.reduce(self._lines, axis=1)
        self._ticks = np.array([*(bool(action.claim.ticks) for action in self.actions), False])
        # Small numbers are quick to compare. Each has the type that its entries in a table need.
        self._number_type = np.min_scalar_type(self._next_pose.size)
        self._poses = constant(len(stays), self._number_type)

        numbered = [(constant(n, self._number_type), a.claim) for n, a in enumerate(self.actions)]
        self._announced = [(number, claim) for number, claim in numbered if _does_more(claim)]
        self._shots = [
            (shot, numbers[0], numbers[-1])
            for shot in level.claims.of(claims.Shoots)
            if (numbers := [number for number, claim in numbered if claim is shot])
        ]
        self._needing_ammunition = [s for s in self._shots if s[0].ammo and s[0].by != "ahead"]
        targets = {claim.kind for claim in level.claims.of(claims.Struck)}
        self._targets_line_up = sum(most(kind, level) for kind in targets) > 1
        self._misses_matter = effects.answers("miss") or "miss" in momentary(level)
        self.may_refuse = bool(self._needing_ammunition) or not self._possible.all()

    def accepted(self) -> Mask:
        """Return a row for each game, true for the actions that it would accept."""
        games = self._games
        accepted = self._possible.take(games.pose, axis=0)
        for shot, first, last in self._needing_ammunition:
            accepted[(games.stats[shot.ammo] < 1).nonzero()[0], first : last + 1] = False
        return accepted

    def play(self, actions: Indexes, idle: Indexes) -> None:
        """Play an action and the world's beat in each game, but for those that are ``idle``."""
        games, before = self._games, self._games.here
        numbers = actions.astype(self._number_type)
        numbers[idle] = len(self.actions)
        entries = (numbers * self._poses).astype(np.intp)
        entries += games.pose
        games.pose = self._next_pose.take(entries)
        games.here = games.terrain.here.take(games.pose)
        games.arrivals = {
            PLAYER: games.here & ~before if self._arrivals is None else self._arrivals.take(entries)
        }
        for number, claim in self._announced:
            who = numbers == number
            if isinstance(claim, claims.Walks):
                who &= games.here == before
                self._announce("bump", "bump", who)
            elif isinstance(claim, claims.Leaves):
                who &= games.here == games.home
                self._leave(claim, who)
            else:
                self._announce(claim.told, claim.signal, who)
        for claim, first, last in self._shots:
            who = numbers == first if first is last else (numbers >= first) & (numbers <= last)
            self._shoot(claim, who, entries)
        if self._effects.answers("beat"):
            self._effects.signal("beat", self._ticks.take(numbers))

    def _announce(self, event: str, signal: str, who: Mask) -> None:
        self._games.tell(event, who)
        self._effects.signal(signal, who)

    def _shoot(self, claim: claims.Shoots, who: Mask, entries: Indexes) -> None:
        games = self._games
        if claim.ammo:
            who &= games.has(claim.ammo)
        games.add(claim.ammo, who, -1)
        games.add(SHOTS, who)
        games.tell(claim.told, who)
        bits = self._swept.take(entries) & self._effects.targets() * who
        if self._targets_line_up and np.count_nonzero(several := bits & bits - 1):
            which = several.nonzero()[0]
            lines = self._lines.take(entries[which], axis=0) & bits[which, None]
            bits[which] = lines[np.arange(len(which)), (lines != 0).argmax(1)]
        self._effects.strike(bits)
        if self._misses_matter:
            self._announce("miss", "miss", who & (bits == 0))

    def _leave(self, claim: claims.Leaves, who: Mask) -> None:
        games = self._games
        rich = who & games.has(claim.prize) if claim.prize else who
        games.end(rich, "won")
        games.end(who ^ rich, "over")


class _Move(NamedTuple):
    pose: int
    arrives: bool


def _move(terrain: Terrain, action: Action, at: Place, heading: int) -> _Move | None:
    """Return what an action does to a pose, or None if it is refused there."""
    claim, exits, geometry = action.claim, terrain.choices(at), terrain.geometry
    if action.nth is not None and action.nth >= len(exits):
        return None
    to: Place | None = at
    arrives = False
    match claim:
        case claims.Turns():
            heading = (heading + claim.degrees) % 360
        case claims.Walks(by="ahead"):
            ahead = geometry.ahead(at, heading)
            to, arrives = (at, claim.rearrives) if ahead is None else (ahead, True)
        case claims.Walks(by="link"):
            to, arrives = getattr(geometry, "linked", lambda _: None)(at), True
        case claims.Walks() if action.nth is not None:
            to = exits[action.nth]
            arrives = not (claim.stays and to == at)
    return None if to is None else _Move(terrain.pose(to, heading), arrives)


def _does_more(claim: claims.Acts) -> bool:
    """Say whether a verb that is no shot may do more than change the pose."""
    if isinstance(claim, claims.Walks):
        return claim.by == "ahead"
    is_told = type(claim) is claims.Acts and bool(claim.signal or claim.told)
    return is_told or isinstance(claim, claims.Leaves)


def _line(terrain: Terrain, action: Action | None, at: Place, heading: int) -> Sequence[Place]:
    """Return the places that an action sends a missile through, in order."""
    if action is None or not isinstance(claim := action.claim, claims.Shoots):
        return ()
    if action.nth is not None:
        return terrain.choices(at)[action.nth : action.nth + 1]
    return [at] * claim.own_place + terrain.line_ahead(at, heading)[: claim.most or None]
