"""A judged command with all that came of it, and what of that could not be undone."""

from typing import NamedTuple

from wumpus.core import claims
from wumpus.core.claims.advice import Assessment, Flaw
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.frame import Command, Frame, place_name
from wumpus.core.engine.state import PLAYER

_SLIGHT = 0.01


class Moment(NamedTuple):
    """A command, its assessment, and the frames ``before`` it and ``after`` it was over."""

    command: Command
    assessment: Assessment
    before: Frame
    after: Frame

    @property
    def turn(self) -> int:
        """The turn of the frame that the command made."""
        return self.before.turn + 1

    def told(self, *ids: str) -> bool:
        """Say whether an event with any of some ids came of it."""
        return any(event.id in ids for event in self.after.events)

    def was_carried(self, known: Claims) -> bool:
        """Say whether the player was carried off."""
        return self.told(*(claim.told for claim in known.of(claims.Carries)))

    def killed(self, known: Claims) -> bool:
        """Say whether it was a shot that killed something."""
        kills = (c.told for c in known.of(claims.Struck) if c.dies and c.kind != "player")
        return self.assessment.is_shot and (self.after.status == "won" or self.told(*kills))

    def shot_self(self, known: Claims) -> bool:
        """Say whether it was a shot that hit the player."""
        hits = (claim.told for claim in known.of(claims.Struck, PLAYER))
        return self.assessment.is_shot and self.told(*hits)

    def chief_flaw(self, known: Claims) -> Flaw | None:
        """Return the flaw, unless it is a bad path that did no harm, where no shot was due."""
        flaw, instead = self.assessment.flaw, self.assessment.instead
        no_shot_was_due = instead is not None and instead.leads_on and instead.aim != "shoot"
        if flaw in ("rock", "unmapped") and no_shot_was_due and not self.shot_self(known):
            return None
        return flaw

    def stirred(self, known: Claims) -> str:
        """Return a kind that it was seen to wake or to set moving, if any."""
        causes = ("miss",) if self.assessment.is_shot else ("meet", "visit")
        for moves in known.of(claims.Moves):
            if moves.on in causes and self.told(moves.told, moves.wakes, moves.alarm):
                return moves.kind
        return ""

    def only_stirred(self, known: Claims) -> bool:
        """Say whether it stirred a thing that was suspected there, and did nothing else final."""
        if self.assessment.clear or self.was_one_way() or self.spent():
            return False
        return bool(self.stirred(known))

    def spent(self) -> list[str]:
        """List the stats that it lowered, the score aside."""
        before = self.before.stats
        return [s for s, n in self.after.stats.items() if s != "score" and n < before.get(s, n)]

    def spent_guards(self, known: Claims) -> list[str]:
        """List the items that it used up: guards, and keys."""
        stats = {guard.stat for guard in known.of(claims.Guards)}
        stats.update(lock.needs for lock in known.of(claims.Locks))
        return [stat for stat in self.spent() if stat in stats]

    def did_harm(self, known: Claims) -> bool:
        """Say whether it lost the game, or the player was carried off, hurt, robbed or missed."""
        if self.after.status == "lost" or self.was_carried(known):
            return True
        if self.assessment.is_shot:
            return not self.killed(known) or self.assessment.flaw == "theft"
        blows = [harms.told for harms in known.of(claims.Harms)]
        blows += [takes.told for takes in known.of(claims.Takes)]
        return bool(self.spent()) and (self.assessment.flaw is not None or self.told(*blows))

    def was_slight(self, known: Claims) -> bool:
        """Say whether it ran a risk of under 1%, and nothing came of that."""
        return (self.assessment.risk or 0) < _SLIGHT and not self.did_harm(known)

    def was_cornered(self) -> bool:
        """Say whether it was a blunder where the advisor could only have put the end off."""
        instead = self.assessment.instead
        return instead is not None and instead.aim == "wander"

    def ran_out(self, known: Claims) -> bool:
        """Say whether the game was lost to the clock, or to a supply that any turn uses up."""
        return exhausted_by(known, self.after) is not None

    def was_one_way(self) -> bool:
        """Say whether it took a tunnel that has none leading back."""
        exits = self.after.exits
        return exits is not None and self.before.at not in (self.after.at, *exits)

    def why_irreversible(self, known: Claims) -> str:
        """Say in a clause why the command could not be undone. It is empty if it could."""
        if guards := self.spent_guards(known):
            return f"it spent your {stat_name(known, guards[0])}"
        if self.assessment.is_shot:
            return "it spent a shot"
        if self.was_one_way():
            return f"no tunnel leads back from {known.place} {place_name(self.after.at)}"
        if self.assessment.no_return:
            return f"{known.place} {place_name(self.before.at)} could not be crossed again"
        if spent := self.spent():
            if any(c.stat in spent and not c.kind for c in known.of(claims.Changes)):
                return "it used up a turn"
            return f"it cost some of your {stat_name(known, spent[0])}"
        stirrings = (told for m in known.of(claims.Moves) for told in (m.told, m.wakes, m.alarm))
        if not self.assessment.clear and self.told("stirs", *stirrings):
            thing = known.some(kind) if (kind := self.stirred(known)) else "what was"
            return f"it stirred {thing} in {known.place} {place_name(self.after.at)}"
        if any(ending.turns and ending.status != "won" for ending in known.of(claims.Ends)):
            return "it used up a turn"
        if any(moves.heads == "toward" for moves in known.of(claims.Moves)):
            return "it gave your pursuer a step"
        return ""


def exhausted_by(known: Claims, frame: Frame) -> claims.Ends | None:
    """Return the ending by which a game has run out of turns, or of what turns use up."""
    if frame.status != "lost":
        return None
    ammunition = {bow.ammo for bow in known.of(claims.Shoots)}
    dwindling = {change.stat for change in known.of(claims.Changes) if not change.kind}
    for ending in known.of(claims.Ends):
        if ending.status != "lost" or ending.at or frame.cause != (ending.cause or None):
            continue
        if ending.turns or (dwindling - ammunition).intersection(ending.below):
            return ending
    return None


def stat_name(known: Claims, stat: str) -> str:
    """Return the word for a stat: that of the item which it counts, if there is one."""
    for item in known.of(claims.Found):
        if item.stat == stat:
            return known.names.get(item.kind, item.kind)
    return stat.replace("_", " ")
