"""Call the rules in order: deal a game, play a turn, and undo one that fails."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from wumpus.core.engine.arguments import checked
from wumpus.core.engine.blame import blamed
from wumpus.core.engine.facts import Fact
from wumpus.core.engine.frame import Frame, Place
from wumpus.core.engine.frame_builder import FrameBuilder
from wumpus.core.engine.record import Record
from wumpus.core.engine.rule import Rule
from wumpus.core.engine.state import FAILED, FEW_FACTS, PLAYER, State, Thing
from wumpus.core.support.errors import BadOption, InputError, Redeal, RuleError, WumpusError

MOST_DEALS = 1000
LONGEST_CHAIN = 1000
# Redealing stops sooner in a large world, so that a hopeless one is refused at once.
_MOST_EFFORT = 200_000
_FAILURES = ("crash", "timeout")


class TurnRunner(FrameBuilder):
    """The methods of a `World` that only the engine calls.

    `World`, `FrameBuilder` and this are one object, since a turn is too short to pay for
    calls between three. Rules are promised only what `World` has.
    """

    __slots__ = ("_older_informative", "_turn_began")

    _older_informative: tuple[list[Frame], ...]  # Set aside at checkpoints, and shared with forks.
    _turn_began: int  # An index into the state's facts.

    def deal(self) -> Frame:
        """Set the game up, and return its first frame."""
        level = self.level
        self._sighted = {}
        self._informative = []
        self._older_informative = ()
        self._turn_began = 0
        try:
            self.state.stats = level.stats.copy()
            self.state.facts = [*level.first_stats]
            self.reshape(self._phases.topology.shape(self))
            for lay in self._phases.on_lay:
                lay(self)
            self._place_things()
            self._arrivals.clear()
            self._moment = "turn"
            self.state.most_facts = FEW_FACTS + len(self.state.facts)
            return self._report(0)
        except Exception as error:
            raise blamed(error, level) from error

    def _place_things(self) -> None:
        facts_before = len(self.state.facts)
        events_before = len(self._events)
        warnings_before = len(self.warnings)
        effort = 0
        for attempt in range(1, MOST_DEALS + 1):
            self._moment = f"deal{attempt}"
            self.last_deal = attempt == MOST_DEALS or effort > _MOST_EFFORT
            try:
                for setup in self._phases.setups:
                    setup(self)
                break
            except Redeal as reason:
                self._note("redeal", setup, attempt=attempt, reason=str(reason))
                if self.last_deal:
                    cause = f"{reason}, in each of {attempt} layouts"
                    raise BadOption("", f"{cause}. Ease the settings or counts.") from reason
                effort += len(self.state.facts) - facts_before + len(self.geometry.places)
                events = self._events[:events_before]
                self._rewind(facts_before)
                self._events += events
                del self.warnings[warnings_before:]
        if len(self.state.by_kind.get(PLAYER, ())) != 1:
            message = "there must be exactly one player. Give [things.player] a count of 1."
            raise InputError(self.level.fault(f"things.{PLAYER}", message))

    def play(self, name: str, args: tuple[Any, ...]) -> Frame:
        """Play one command. If it is refused, fails or is interrupted, nothing has changed."""
        state = self.state
        params, act, each_tick = self.offered[name]
        if params or args:
            args = checked(self, name, params, args)
        tick = self.tick
        self._turn_began = len(state.facts)
        if self._turn_began > state.most_facts and self.turn:
            self._checkpoint()
        turn = self.turn + 1
        try:
            self.verb = name
            self.turn = turn
            ticks = act(self, args)
            if not ticks:
                self._settle()
            elif self._arrivals or self._phases.ticks_matter:
                self._run_ticks(ticks, each_tick, args)
            elif state.status == "playing":
                self.tick += ticks
            return self._report(turn)
        except BaseException as error:  # Ctrl-C too, after which a notebook plays on.
            self._undo(turn - 1, tick)
            if isinstance(error, WumpusError) or not isinstance(error, Exception):
                raise
            raise blamed(error, self.level) from error

    def facts_of_turn(self) -> list[Fact]:
        """Return the facts of the last command, or of the deal."""
        return self.state.facts[self._turn_began :]

    def take_back(self, frame: Frame, tick: int) -> None:
        """Undo the command that gave a frame, and began at ``tick``."""
        for sighting in frame.seen:
            del self._sighted[sighting.at]
        self._informative = [other for other in self._informative if other is not frame]
        self._undo(frame.turn - 1, tick)

    def _undo(self, turn: int, tick: int) -> None:
        self.turn = turn
        self.tick = tick
        self._moment = "turn"
        self._rewind(self._turn_began)

    def _run_ticks(self, ticks: int, each_tick: Callable[..., None], args: tuple[Any, ...]) -> None:
        state = self.state
        beats = self._phases.beats
        self._moment = "tick"
        while ticks > 0 and state.status == "playing":
            ticks -= 1
            self.tick += 1
            each_tick(self, args)
            for beat in beats:
                if state.status == "playing":
                    beat(self)
            self._settle()
        self._moment = "turn"

    def _settle(self) -> None:
        """Let things that came together meet, until nothing moves any more; then judge."""
        state = self.state
        chain = 0
        while self._arrivals and state.status == "playing":
            chain += 1
            if chain > LONGEST_CHAIN:
                raise self._endless_chain()
            self._meeting = self._arrivals
            self._arrivals = {}
            crowded: dict[Place, None] = {}
            for thing in self._meeting:
                if len(state.by_place[thing.at]) > 1:
                    crowded[thing.at] = None
            for place in crowded:
                self._meet((*state.by_place[place],))
            for kind, arrive in self._phases.on_arrive:
                for thing in self._meeting:
                    if thing.kind == kind and self._at_rest(thing):
                        arrive(self, thing)
        for key, judge in self._phases.judges:
            if key not in self._idle and state.status == "playing":
                judge(self)

    def _meet(self, here: Sequence[Thing]) -> None:
        kinds = {"", *[thing.kind for thing in here]}
        for kind, meets, meet in self._phases.on_meet:
            if kind not in kinds or kinds.isdisjoint(meets):
                continue
            for other in here:
                if other.kind not in meets:
                    continue
                for thing in here:
                    if kind in (thing.kind, "") and self._have_just_met(thing, other):
                        meet(self, thing, other)

    def _have_just_met(self, thing: Thing, other: Thing) -> bool:
        if thing is other or not (thing in self._meeting or other in self._meeting):
            return False
        return self._at_rest(thing) and self._at_rest(other)

    def _at_rest(self, thing: Thing) -> bool:
        exists = self.state.status == "playing" and thing.id in self.state.things
        return exists and thing not in self._arrivals

    def _endless_chain(self) -> RuleError:
        kinds = " and ".join(sorted({thing.kind for thing in self.things_at(self.player.at)}))
        return RuleError(
            f"things moved each other {LONGEST_CHAIN} times in one tick, last {kinds}. "
            "Leave them some place to come to rest."
        )

    def forfeit(self, cause: str) -> Frame:
        """End the game from outside. A failure is scored as a death, so that it never pays."""
        self.verb = "forfeit"
        self._turn_began = len(self.state.facts)
        if cause in _FAILURES:
            self.remember(FAILED, True)
            if self.level.health:
                self.set_count(self.level.health, 0)
        self.end("over", cause)
        try:
            return self._report(self.turn + 1)
        except Exception as error:
            self._rewind(self._turn_began)
            raise blamed(error, self.level) from error

    def review(self) -> list[tuple[str, str]]:
        """Gather the rules' warnings about this layout."""
        try:
            for rule in self._phases.reviewers:
                rule.review(self)
        except Exception as error:
            raise blamed(error, self.level) from error
        return self.warnings

    def restore(self, records: Sequence[Record]) -> None:
        """Take up a game where it stood, by folding its facts. No rule runs."""
        self._sighted = {seen.at: seen for record in records for seen in record.frame.seen}
        self._informative = []
        self._older_informative = ([record.frame for record in records],)
        self.turn = records[-1].frame.turn
        self.tick = records[-1].tick
        self._moment = "turn"
        self._set_state(State(fact for record in records for fact in record.facts))

    def fork(self, seed: int | None = None) -> "TurnRunner":
        """Return a game that stands where this one does, and shares nothing that changes."""
        seed = self._seed if seed is None else seed
        twin = TurnRunner(self.level, self._phases, seed, self._number, self._layout)
        twin.debug = self.debug
        twin.finale = self.finale
        twin.verb = self.verb
        twin.turn = self.turn
        twin.tick = self.tick
        twin._moment = "turn"
        twin._sighted = self._sighted.copy()
        twin._informative = self._informative.copy()
        twin._older_informative = self._older_informative
        twin._set_state(self.state.fork())
        return twin

    def finish_on_a_fork(
        self, key: str, places: Mapping[int, Place | None], *, first_dice: bool
    ) -> tuple["TurnRunner", Frame]:
        """In the ``setup`` of a rule: move things and finish the deal, on a fork. See `Trial`."""
        twin = self.fork()
        if first_dice and self.level.keeps(key):
            twin._number = self._layout
            twin._run = f"{self._seed}/{self._layout}"
        twin._moment = self._moment
        twin._events = self._events.copy()
        for id, place in places.items():
            if place is None:
                twin.remove(twin.state.things[id])
            else:
                twin.put(twin.state.things[id], place)
        rule = self.level.rules[key]
        setups = self._phases.setups
        assert isinstance(rule, Rule)
        for setup in setups[setups.index(rule.setup) + 1 :]:
            setup(twin)
        twin._arrivals.clear()
        twin._moment = "turn"
        return twin, twin._report(0)

    def informative_frames(self) -> list[Frame]:
        """Return the frames from which something can be learnt of the world."""
        return [
            frame for frames in (*self._older_informative, self._informative) for frame in frames
        ]

    def _checkpoint(self) -> None:
        self.state.checkpoint()
        self._turn_began = 0
        if len(self._informative) > len(self._older_informative):  # This keeps both short.
            self._older_informative = (*self._older_informative, self._informative)
            self._informative = []

    def _rewind(self, length: int) -> None:
        """Forget all but the first facts since the checkpoint, and the turn in hand."""
        if length < len(self.state.facts):
            self._set_state(self.state.rewound(length))
        self._clear_turn()
        self._idle.clear()
        self._arrivals.clear()
        self._in_view.clear()

    def _set_state(self, state: State) -> None:
        self.state = state
        self.geometry = state.geometry
        self._counted_points = None
        if PLAYER in state.by_kind:
            self.player = state.player
        self._offer_verbs()
