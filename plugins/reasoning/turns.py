"""Read a turn's events as evidence, in the order in which the engine made them happen.

First the verb acts, and a missile flies. Then things move. Then the player meets what is in
their place, and again in each place to which they are carried. Whatever may have happened
untold is allowed for.
"""

from collections.abc import Sequence

from wumpus.core import COMPASS, Command, Event, Frame, Place, claims
from wumpus.plugins.reasoning import belief_updates, end_conditions
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence
from wumpus.plugins.reasoning.index import MEETINGS, Danger, Meeting
from wumpus.plugins.reasoning.played_turn import MOST_STEPS, PlayedTurn, Stop
from wumpus.plugins.reasoning.shots import ShotReader

_MET = Evidence("met")
# The latest visit from which a rule can act.
_MOST_VISITS = 100


class TurnReader:
    """One turn, from the frame ``before`` it to the one ``after``. Call `read` once.

    Afterwards ``triggered`` holds the rules without claims that it may have set off, and ``met``
    each kind that may have been at a stop, with that place.
    """

    def __init__(
        self, beliefs: Beliefs, before: Frame, after: Frame, command: Command | None = None
    ) -> None:
        self._beliefs = beliefs
        self._index = beliefs.index
        self._map = beliefs.known_map
        self._played = PlayedTurn(beliefs.index, before, after, command)
        self._after = after
        self.triggered: list[claims.Silent] = []
        self.met: list[tuple[str, Place]] = []

    def read(self) -> None:
        """Bring the map and the beliefs up to the end of the turn, but for what is sensed then."""
        beliefs = self._beliefs
        played = self._played
        reshaped = any(not claim.told or played.told[claim.told] for claim in self._index.reshapes)
        if not reshaped:
            self._update_map()
        self._read_locks()
        shot = ShotReader(beliefs, played)
        shot.read()
        self.triggered += shot.triggered
        self._pick_up()
        if reshaped:
            self._map.reshape()
        woken = self._doubt_sleep()
        self._move_things()
        epochs = {kind: belief.epoch for kind, belief in beliefs.of.items()}
        for kind in played.position_unknown:
            if beliefs.of[kind].moved:
                beliefs.allow_sharing(kind, ())
        self._meet_things()
        for kind in woken:
            beliefs.of[kind].asleep = False
        if reshaped:
            self._update_map()
        self._read_clues({k for k, belief in beliefs.of.items() if belief.epoch == epochs[k]})
        self._read_survival()
        if played.told:
            for kind in self._index.tracked_kinds:
                beliefs.keep_apart(kind)

    def _update_map(self) -> None:
        self._map.learn(self._after)
        for event in self._after.events:
            whole = any(claim.all_exits and claim.told == event.id for claim in self._index.tells)
            if whole and (tunnels := event.data.get("tunnels")):
                self._map.add_exits(tunnels[0][0], [to for _, to in tunnels])
        if wall := self._wall_bumped():
            self._map.add_wall(wall)

    def _wall_bumped(self) -> Place | None:
        """Return the square that a bump proves to be solid, if there is one."""
        played = self._played
        before = played.before
        if not (played.told["bump"] and before.size):
            return None
        if self._index.reshapes_untold or played.was_barred:
            return None
        bumping = [verb for verb in played.verbs if isinstance(verb, claims.Walks) and verb.bumps]
        if any(verb.slips for verb in bumping):
            return None
        ways = {verb.by for verb in bumping}
        if ways == {"ahead"}:
            return self._map.ahead(before.at, before.facing or 0)
        if ways == {"compass"} and played.command and played.command.args:
            return self._map.ahead(before.at, COMPASS.get(played.command.args[0], -1))
        return None

    def _read_locks(self) -> None:
        """Take in the lock that barred a step, or that a step with no key met none."""
        played = self._played
        before = played.before
        walked_to = played.stops[0].at
        walked = walked_to != before.at and not self._index.player_can_be_moved
        for lock in self._index.locks:
            for event in self._after.events:
                if any(played.about(lock, lock.told, [event])) and "at" in event.data:
                    self._beliefs.find(lock.kind, event.data["at"], _MET)
            if walked and before.stats.get(lock.needs, 1) < 1:
                self._beliefs.clear(lock.kind, [walked_to], Evidence("visit"))

    def _read_survival(self) -> None:
        """Take in that the game goes on, though it would have ended beside some kinds."""
        for ending in self._index.endings:
            if ending.at in self._beliefs.of and end_conditions.held_in(
                self._after, ending, self._beliefs
            ):
                self._beliefs.clear(ending.at, [self._after.at], Evidence("visit"))

    # Things that go, and things that move

    def _pick_up(self) -> None:
        for claim in self._index.finds:
            if claim.on != "meet" and self._played.signalled(claim.on) is not False:
                self._take(claim, self._played.before.at, self._after.events)

    def _take(self, claim: claims.Found, at: Place, events: Sequence[Event]) -> bool:
        """Take out of the world what was found. Return whether anything may have been."""
        found = [
            answer for told in claim.told for answer in self._played.about(claim, told, events)
        ]
        if not claim.told:
            found = [None]
        for surely in found:
            self._remove(claim.kind, at, surely=bool(surely))
        return bool(found)

    def _remove(self, kind: str, at: Place, *, surely: bool, leaves: str = "") -> None:
        if surely:
            self._beliefs.find(kind, at, _MET)
        belief_updates.remove(self._beliefs, kind, [at], surely=surely, leaves=leaves)

    def _doubt_sleep(self) -> list[str]:
        """Doubt the sleep of each kind that woke at some time in the turn. Return those sure to."""
        woken = []
        for claim in self._index.moves:
            belief = self._beliefs.of[claim.kind]
            if belief.asleep is not False and (
                told := self._played.about(claim, claim.wakes, self._after.events)
            ):
                belief.asleep = None
                if belief.lone and any(told):
                    woken.append(claim.kind)
        return woken

    def _move_things(self) -> None:
        moves = [claim for claim in self._index.moves if claim.on not in MEETINGS]
        moves.sort(key=lambda claim: claim.on == "beat")
        for tick in range(max(1, min(self._played.most_ticks, MOST_STEPS))):
            for claim in moves:
                if not tick or (claim.on == "beat" and not claim.told):
                    self._read_move(claim, tick)
        if self._played.most_ticks > MOST_STEPS:
            for claim in moves:
                if claim.on == "beat" and not claim.told:
                    self._scatter(claim.kind)

    def _read_move(self, claim: claims.Moves, tick: int) -> None:
        belief = self._beliefs.of[claim.kind]
        events = self._after.events
        if claim.told:
            told = self._played.about(claim, claim.told, events)
            all_go = belief.lone or (claim.together and belief.asleep is False)
            # Within one tick, each event is of another thing, and none takes a second step.
            steps = told if all_go or self._played.most_ticks > 1 else told[:1]
            for surely in steps:
                share = 1.0 if all_go else len(told) / max(self._beliefs.expected(claim.kind), 1)
                self._move(claim, share if surely and all_go else min(share, 0.95), told=surely)
            return
        if claim.alarm and not self._played.told[claim.alarm]:
            return
        if claim.on != "beat":
            set_off = self._played.signalled(claim.on)
        elif tick < self._played.fewest_ticks:
            set_off = True
        else:
            set_off = None if tick < self._played.most_ticks else False
        if set_off is not False:
            if not set_off:
                belief.exact = False
            self._move(claim, claim.chance if set_off else claim.chance / 2)

    def _move(
        self,
        claim: claims.Moves,
        share: float,
        at: Place | None = None,
        *,
        told: bool | None = False,
    ) -> None:
        belief = self._beliefs.of[claim.kind]
        if at is not None and not self._beliefs.may_hold(claim.kind, at):
            return
        asleep = belief.asleep
        if told and belief.lone:
            belief.asleep = False
        elif asleep and claim.asleep != "stays" and (claim.asleep == "goes" or not claim.wakes):
            belief.asleep = None
        if not told and asleep and claim.asleep != "goes":
            return
        if not told and (asleep is None or claim.varies):
            share = min(share, 0.99)
            belief.exact = False
        belief_updates.move(self._beliefs, claim, share, self._played.stops[0].at, at)

    def _scatter(self, kind: str) -> None:
        anywhere = claims.Moves(to="anywhere", varies=True, kind=kind)
        belief_updates.move(self._beliefs, anywhere, 0.5, self._after.at)

    # Meetings

    def _meet_things(self) -> None:
        changing = {claim.kind for claim in self._index.meetings if _changes_thing(claim)}
        scattered = sorted(self._played.position_unknown & changing)
        for number, stop in enumerate(self._played.stops):
            for kind in scattered:
                self._scatter(kind)
            self._meet_at(stop, arrived=number > 0 or stop.at != self._played.before.at)
        for kind in scattered:
            self._scatter(kind)

    def _meet_at(self, stop: Stop, *, arrived: bool) -> None:
        beliefs = self._beliefs
        index = self._index
        for silent in index.unclaimed_local_rules:
            if "meet" in silent.phases and (
                self._played.player_was_moved or beliefs.may_hold(silent.kind, stop.at)
            ):
                self.triggered.append(silent)
        self._count_visits(stop, arrived=arrived)
        remains = self._remains_at(stop)
        if stop.carrier in beliefs.of and stop.carrier not in remains:
            self._know(stop.carrier, stop.at, there=True)
        # Only what the player came to, and was not yet carried from, is sure to be met.
        surely = arrived and not (index.player_can_be_moved or remains)
        for claim in sorted(index.meetings, key=lambda claim: remains.get(claim.kind, 0)):
            if stop.events or beliefs.of[claim.kind].allows(stop.at):
                is_absent = not self._meet(claim, stop, surely=surely)
            else:
                # This is no news, but a visit is the plainest evidence that a proof can give.
                is_absent = isinstance(claim, Danger) and self._always_tells(claim)
            if is_absent and surely:
                self._know(claim.kind, stop.at, there=False)
            if isinstance(claim, claims.Carries) and claim.kind == stop.carrier:
                surely = False

    def _remains_at(self, stop: Stop) -> dict[str, int]:
        """Return the kinds that a dying thing may have left at a stop, and after how many deaths.

        Remains are met only after all that was there before them.
        """
        if not stop.events:
            return {}
        dying = [
            claim
            for claim in self._index.meetings
            if isinstance(claim, claims.Harms) and claim.dies and claim.leaves
        ]
        remains: dict[str, int] = {}
        for _ in dying:
            for claim in dying:
                if claim.kind in remains or self._beliefs.of[claim.kind].allows(stop.at):
                    remains[claim.leaves] = remains.get(claim.kind, 0) + 1
        return remains

    def _count_visits(self, stop: Stop, *, arrived: bool) -> None:
        played = self._played
        walked = arrived or any(isinstance(verb, claims.Walks) for verb in played.verbs)
        for kind in self._index.delayed_kinds:
            belief = self._beliefs.of[kind]
            if played.player_was_moved or (belief.allows(stop.at) and (walked or belief.moved)):
                visits = _MOST_VISITS if kind in played.position_unknown else 1
                self.met += [(kind, stop.at)] * visits

    def _know(self, kind: str, at: Place, *, there: bool) -> None:
        if kind in self._played.position_unknown:
            return
        if there:
            self._beliefs.find(kind, at, _MET)
        else:
            self._beliefs.clear(kind, (at,), Evidence("visit"))

    def _meet(self, claim: Meeting, stop: Stop, *, surely: bool) -> bool:
        """Take in what one rule did at a stop. Return False if it shows that its kind is absent."""
        if isinstance(claim, claims.Found):
            return self._take(claim, stop.at, stop.events)
        if isinstance(claim, claims.Moves):
            return self._read_move_on_meeting(claim, stop, surely=surely)
        if isinstance(claim, claims.Locks):
            return self._unlock(claim, stop)
        return self._read_danger(claim, stop)

    def _unlock(self, claim: claims.Locks, stop: Stop) -> bool:
        opened = self._played.about(claim, claim.opened, stop.events)
        for surely in opened:
            if claim.uses_up:
                self._remove(claim.kind, stop.at, surely=bool(surely))
            elif surely:
                self._know(claim.kind, stop.at, there=True)
        # With two events, a key may have been lost before the lock was met, and another found.
        held = min(frame.stats.get(claim.needs, 0) for frame in (self._played.before, self._after))
        return bool(opened) or held < 1 or len(self._after.events) > 1

    def _read_danger(self, claim: Danger, stop: Stop) -> bool:
        told = self._played.about(claim, claim.told, stop.events)
        guards = [guard.told for guard in self._index.guards if guard.tag == claim.tag]
        guarded = sum(event.id in guards for event in stop.events)
        if "" in guards:
            guarded += 1
        if isinstance(claim, claims.Harms):
            if any(told) or any(self._played.about(claim, claim.spared, stop.events)):
                self._know(claim.kind, stop.at, there=True)
            if claim.dies:
                for struck in told:
                    self._remove(claim.kind, stop.at, surely=bool(struck), leaves=claim.leaves)
                for _ in range(guarded if claim.told else guarded + 1):
                    self._remove(claim.kind, stop.at, surely=False, leaves=claim.leaves)
        return bool(told or guarded or not self._always_tells(claim))

    def _always_tells(self, claim: Danger) -> bool:
        """Say whether the player could not meet a danger without being told of it."""
        if isinstance(claim, claims.Harms) and self._beliefs.of[claim.kind].asleep is not False:
            return False
        return claim.chance == 1 and claim.visit == 1 and bool(claim.told)

    def _read_move_on_meeting(self, claim: claims.Moves, stop: Stop, *, surely: bool) -> bool:
        belief = self._beliefs.of[claim.kind]
        alarms = self._played.about(claim, claim.alarm, stop.events)
        told = self._played.about(claim, claim.told, stop.events)
        heeds = not claim.varies and (belief.asleep is False or claim.asleep == "goes")
        if claim.alarm and not alarms:
            return not heeds
        if any(alarms) or any(told):
            self._know(claim.kind, stop.at, there=True)
        if claim.told and not told:
            return bool(alarms) or not (heeds and claim.chance == 1)
        if any(told) and not belief.stacks:
            self._move(claim, 1.0, stop.at, told=True)
        elif told:
            self._move(claim, 0.9, stop.at, told=None)
        else:
            if not surely and belief.allows(stop.at):
                belief.exact = False
            self._move(claim, claim.chance if surely else claim.chance / 2, stop.at)
        return True

    def _read_clues(self, unchanged: set[str]) -> None:
        """Believe what was told of where things are, unless they may have gone since."""
        moving = {claim.kind for claim in self._index.moves}
        for claim in self._index.tells:
            on_meeting = any(found.rule == claim.rule for found in self._index.finds)
            steady = unchanged.intersection(claim.of) - (
                self._played.position_unknown if on_meeting else moving
            )
            for event in self._after.events:
                kind = event.data.get("thing")
                at = event.data.get("at")
                if event.id == claim.told and kind in steady and at is not None:
                    self._beliefs.find(kind, at, Evidence("told", by=event.id))


def _changes_thing(claim: Meeting) -> bool:
    """Say whether a meeting may move its thing, or take it out of the world."""
    if isinstance(claim, claims.Harms):
        return claim.dies
    if isinstance(claim, claims.Locks):
        return claim.uses_up
    return not isinstance(claim, claims.Carries)
