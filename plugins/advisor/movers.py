"""The chance that a danger which moves comes to the player, in the turn of a command."""

import functools
from collections.abc import Collection, Iterator, Sequence

from wumpus.core import PLAYER, Place, claims
from wumpus.plugins.advisor.costs_to_a_win import cost_of
from wumpus.plugins.advisor.goal import Goal
from wumpus.plugins.reasoning import belief_updates
from wumpus.plugins.reasoning.index import MEETINGS, Danger
from wumpus.plugins.reasoning.odds import Odds, unproved
from wumpus.plugins.reasoning.reasoner import GameReasoner

_MOST_TICKS = 8
_MAY_NOT_STIR = 0.99
"""The most that a move's chance can be, if the thing may be asleep or not set off."""


class Movers:
    """Holds for one turn. What may land anywhere on each beat is left out: nothing avoids it."""

    def __init__(self, reasoner: GameReasoner, goal: Goal) -> None:
        self._reasoner = reasoner
        self._goal = goal
        self._odds: dict[tuple[tuple[claims.Moves, ...], Place | None], list[Odds]] = {}

    def set_off_by(self, *triggers: str) -> list[claims.Moves]:
        """List the ways in which things that could hurt may move, after a beat or some signals."""
        beliefs = self._reasoner.beliefs.of
        claimed = [moves for moves in self._reasoner.index.moves if moves.on in triggers]
        waking = {moves.kind for moves in claimed if moves.asleep != "stays"}
        return [
            moves
            for moves in claimed
            if moves.chance and beliefs[moves.kind].most
            if moves.kind in waking or not beliefs[moves.kind].asleep
            if _may_come_to_player(moves)
            if moves.to == "exit" or moves.on != "beat"
            if moves.tramples or self._could_hurt(moves.kind)
        ]

    def _could_hurt(self, kind: str) -> bool:
        reasoner = self._reasoner
        index = reasoner.index
        most = reasoner.beliefs.of[kind].most
        for danger in index.dangers_by_kind.get(kind, ()):
            if danger.chance and not self._is_guarded_against(danger):
                return True
        thefts = {takes.stat: -takes.amount * most for takes in index.takes if takes.kind == kind}
        if thefts and cost_of(reasoner, self._goal, thefts):
            return True
        return kind in self.kinds_that_may_lose

    @functools.cached_property
    def kinds_that_may_lose(self) -> set[str]:
        """The kinds whose meeting could change the stats, or what is left, so as to lose."""
        losses = self._reasoner.index.other_losses
        after = self._reasoner.threats.after_step()
        return {kind for ending in losses for kind in after.kinds_that_bring(ending)}

    def _is_guarded_against(self, danger: Danger) -> bool:
        """Say whether the guards in hand would last out every blow that one turn could bring."""
        reasoner = self._reasoner
        index = reasoner.index
        stats = {guard.stat for guard in index.guards if guard.tag == danger.tag}
        if not stats or reasoner.threats.outlasts_a_guard(danger):
            return False
        if any(index.may_lose_otherwise(stat) for stat in stats):
            return False
        tags = {guard.tag for guard in index.guards if guard.stat in stats}
        moving = {moves.kind for moves in index.moves}
        blows = 0
        for kind, dangers in index.dangers_by_kind.items():
            belief = reasoner.beliefs.of[kind]
            things = belief.most if kind in moving or belief.stacks else min(belief.most, 1)
            blows += things * sum(other.tag in tags for other in dangers)
        longest_turn = max(1, *map(ticks_of, index.acts))
        return sum(reasoner.frame.stats.get(stat, 0) for stat in stats) >= blows * longest_turn

    def arrivals(self, place: Place, act: claims.Acts, *signals: str) -> dict[str, float]:
        """Return the chance that each kind comes to a player who is in a place after a verb."""
        ticks = ticks_of(act)
        triggers = [*signals, act.signal]
        if ticks:
            triggers.append("beat")
        # What a meeting wakes or moves can come back only in a later tick.
        between = MEETINGS if ticks > 1 else ()
        coming = [m for m in self.set_off_by(*triggers, *between) if m.on not in MEETINGS]
        found: dict[str, float] = {}
        for kind in dict.fromkeys(moves.kind for moves in coming):
            if any(self._surely_steps_in(moves, place) for moves in coming if moves.kind == kind):
                found[kind] = 1.0
            elif chance := self._arrival(self._steps(kind, triggers, ticks), place):
                found[kind] = chance
        return found

    def _steps(self, kind: str, triggers: Collection[str], ticks: int) -> tuple[claims.Moves, ...]:
        """List each chance that a kind has to move in a turn, in order."""
        own = [moves for moves in self._reasoner.index.moves if moves.kind == kind and moves.chance]
        steps = [moves for moves in own if moves.on in triggers and moves.on != "beat"]
        for tick in range(ticks):
            if tick:
                steps += [moves for moves in own if moves.on in MEETINGS]
            steps += [moves for moves in own if moves.on == "beat" and moves.to == "exit"]
        return tuple(steps)

    def _arrival(self, steps: tuple[claims.Moves, ...], place: Place) -> float:
        """Return the chance that one of some steps brings a thing to a place."""
        heeds_player = any(moves.heads != "any way" for moves in steps)
        key = (steps, place if heeds_player else None)
        if key not in self._odds:
            self._odds[key] = list(self._odds_after_each(steps, place))
        after = zip(steps, self._odds[key], strict=True)
        chance = sum(odds.at(place) for moves, odds in after if _may_come_to_player(moves))
        return chance and unproved(min(chance, 1.0))

    def _odds_after_each(self, steps: Sequence[claims.Moves], player: Place) -> Iterator[Odds]:
        beliefs = self._reasoner.beliefs
        odds = beliefs.odds(steps[0].kind)
        for moves in steps:
            is_sure = len(steps) == 1 or (moves.on == "beat" and not self._may_sleep(moves.kind))
            share = moves.chance if is_sure else min(moves.chance, _MAY_NOT_STIR)
            odds = belief_updates.odds_after_step(beliefs.known_map, moves, share, odds, player)
            yield odds

    def _may_sleep(self, kind: str) -> bool:
        return self._reasoner.beliefs.of[kind].asleep is not False

    def _surely_steps_in(self, moves: claims.Moves, place: Place) -> bool:
        """Say whether a pursuer at full speed is known to be one step from a place."""
        if moves.heads != "toward" or moves.chance < 1 or moves.avoid:
            return False
        belief = self._reasoner.beliefs.of[moves.kind]
        known_map = self._reasoner.known_map
        beside = any(place in known_map.exits(at) for at in belief.present)
        return beside and belief.asleep is False


def ticks_of(act: claims.Acts) -> int:
    """Return how many ticks after a verb are looked into."""
    return _MOST_TICKS if act.ticks is None else min(act.ticks, _MOST_TICKS)


def _may_come_to_player(moves: claims.Moves) -> bool:
    return moves.heads != "away" and PLAYER not in moves.avoid
