"""What the claims about things and endings do to many games: the engine's turn, on arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wumpus.core import PLAYER, Claim, Level, RuleError, claims
from wumpus.plugins.steppers.coverage import TOUCHING
from wumpus.plugins.steppers.games import TURN, Games
from wumpus.plugins.steppers.terrain import Boards, Indexes, Mask

_LONGEST_CHAIN = 1000
_MEETINGS = ("meet", "visit")


class Effects:
    """Each method takes its claims in the rules' order, as the engine takes the rules."""

    def __init__(self, level: Level, games: Games) -> None:
        said, self._games, terrain = level.claims, games, games.terrain
        causes = [(claim, _set_off_by(claim)) for claim in said.all]
        self._meeters = [(claim, cause) for claim, cause in causes if cause in _MEETINGS]
        self._met = {PLAYER, *(claim.kind for claim, _ in self._meeters)}
        self._hearers: dict[str, list[Claim]] = {}
        for claim, cause in causes:
            if cause and cause not in _MEETINGS:
                self._hearers.setdefault(cause, []).append(claim)
        self._judges = [c for c in said.all if isinstance(c, claims.Ends | claims.Changes)]
        struck = {claim.kind: claim for claim in reversed(said.of(claims.Struck))}
        self._targets = sorted(struck.values(), key=lambda claim: level.kinds[claim.kind].rank)
        self._target_kinds = [claim.kind for claim in self._targets]
        places = terrain.places
        self._ways = {
            "exit": terrain.rows(map(terrain.geometry.exits, places)),
            "anywhere": terrain.rows([to for to in places if to != at] for at in places),
        }

    def answers(self, signal: str) -> bool:
        """Say whether anything answers a signal."""
        return signal in self._hearers

    def signal(self, signal: str, who: Mask) -> None:
        """Answer a signal, or the ``beat``."""
        games = self._games
        for claim in self._hearers.get(signal, ()):
            bits = games.boards[claim.kind]
            bits = bits & games.here if isinstance(claim, claims.Found) else bits
            self._apply(claim, games.playing(who & bits.astype(bool)))

    def targets(self) -> Boards:
        """Return the places in which a missile would stop."""
        return self._games.joined(self._target_kinds)

    def strike(self, bits: Boards) -> None:
        """Strike the first target in each game's place, which must be one of the `targets`."""
        games = self._games
        for claim in self._targets:
            struck = bits
            if claim is not self._targets[-1]:
                struck = bits & games.joined([claim.kind])
                bits = bits ^ struck
            who = struck.astype(bool)
            if claim.dies and claim.kind == PLAYER:
                games.hurt(who, "arrow")
            elif claim.dies:
                games.destroy(claim.kind, struck, claim.leaves)
            games.tell(claim.told, who)

    def settle(self) -> None:
        """Let things that came together meet, until nothing moves any more."""
        games = self._games
        for _ in range(_LONGEST_CHAIN):
            meeting, games.arrivals = games.arrivals, {}
            if self._met.isdisjoint(meeting):
                return
            self._meet(meeting)
        raise RuleError(f"things moved each other {_LONGEST_CHAIN} times in one tick.")

    def _meet(self, meeting: dict[str, Boards]) -> None:
        games = self._games
        for claim, cause in self._meeters:
            # Where the player has just come, or the thing has, and both are still there.
            bits: Any = meeting.get(PLAYER, 0)
            if claim.kind in meeting and cause == "meet":
                bits = bits | meeting[claim.kind] & games.here
            who = games.playing((bits & games.boards[claim.kind]).astype(bool))
            for kind in (PLAYER, claim.kind) if games.arrivals else ():
                if kind in games.arrivals:
                    who &= games.arrivals[kind] == 0
            if np.count_nonzero(who):
                self._apply(claim, who)

    def _apply(self, claim: Claim, who: Mask) -> None:
        games = self._games
        match claim:
            case claims.Harms():
                strikes = games.lucky(who, claim.chance)
                if claim.spared:
                    games.tell(claim.spared, who ^ strikes)
                games.tell(claim.told, games.hurt(strikes, claim.tag, claim.amount))
                if claim.dies:
                    games.destroy(claim.kind, games.here * strikes, claim.leaves)
            case claims.Found():
                games.destroy(claim.kind, games.here * who)
                games.add(claim.stat, who, claim.amount)
                if len(claim.told) == 1:
                    games.tell(claim.told[0], who)
            case claims.Carries():
                who = games.unguarded(who, claim.tag)
                games.carry(who)
                games.tell(claim.told, who)
            case claims.Takes():
                robbed = who & games.has(claim.stat)
                games.add(
                    claim.stat, np.minimum(games.stats[claim.stat], claim.amount) * robbed, -1
                )
                games.tell(claim.told, robbed)
                games.tell(claim.spared, who ^ robbed)
            case claims.Sought():
                games.end(who, "won")
            case claims.Moves():
                self._wander(claim, who)

    def _wander(self, claim: claims.Moves, who: Mask) -> None:
        games, board = self._games, self._games.boards[claim.kind]
        games.tell(claim.alarm, who)
        who = games.lucky(who, claim.chance)
        games.tell(claim.told, who)
        which = who.nonzero()[0]
        ways = self._ways[claim.to].take(games.terrain.numbers(board[which]), axis=0)
        if claim.avoid:
            ways &= ~games.joined(claim.avoid)[which, None]
        # The open way with the highest roll is one drawn evenly.
        rolls = games.dice.random(ways.shape) + (ways != 0)
        to = np.zeros_like(board)
        to[which] = ways[np.arange(len(which)), rolls.argmax(1)]
        to &= ~board
        games.destroy(claim.kind, board * (to != 0))
        games.put(claim.kind, to)

    def judge(self, idle: Indexes) -> None:
        """Look at the settled games, but for those that are ``idle``."""
        games = self._games
        for claim in self._judges:
            who = ~games.ended
            who[idle] = False
            if isinstance(claim, claims.Ends):
                games.end(self._holds(claim, who), claim.status, claim.cause)
            elif claim.least is not None:
                values = games.stats[claim.stat]
                games.add(claim.stat, (np.maximum(values, claim.least) - values) * who)

    def _holds(self, claim: claims.Ends, who: Mask) -> Mask:
        games = self._games

        def count(stat: str) -> NDArray[Any]:
            return games.stats[stat] + games.rewards if stat == "score" else games.stats[stat]

        for kind in claim.gone:
            who &= games.joined([kind]) == 0
        for kind in claim.left:
            who &= games.joined([kind]) != 0
        if claim.at:
            who &= games.joined([claim.at]) & games.here != 0
        if claim.turns:
            who &= count(TURN) >= claim.turns
        for stat, least in claim.has.items():
            who &= count(stat) >= least
        for stat, limit in claim.below.items():
            who &= count(stat) < limit
        return who


def _set_off_by(claim: Claim) -> str:
    if isinstance(claim, claims.Sought):
        return "meet" if claim.wins else ""
    return getattr(claim, "on", "meet") if isinstance(claim, TOUCHING) else ""
