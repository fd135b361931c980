"""Call the rules in order: deal a game, play a turn, and undo one that fails."""

from collections.abc import Callable, Sequence
from typing import Any

from wumpus.core.engine.arguments import checked
from wumpus.core.engine.blame import blamed
from wumpus.core.engine.facts import Fact
from wumpus.core.engine.frame import Frame, Place
from wumpus.core.engine.frame_builder import FrameBuilder
from wumpus.core.engine.record import Record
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

    __slots__ = ("_old_news", "_turn_began")

    _old_news: tuple[list[Frame], ...]
    _turn_began: int  # An index into the state's facts.

    def deal(self) -> Frame:
        """Set the game up, and return its first frame."""
        level = self.level
        self._sighted, self._news, self._old_news, self._turn_began = {}, [], (), 0
        try:
            self.state.stats, self.state.facts = level.stats.copy(), [*level.first_stats]
            self.reshape(self._phases.topology.shape(self))
            for lay in self._phases.layers:
                lay(self)
            self._place_things()
            self._arrivals.clear()
            self._moment, self.state.most_facts = "turn", FEW_FACTS + len(self.state.facts)
            return self._report(0)
        except Exception as error:
            raise blamed(error, level) from error

    def _place_things(self) -> None:
        laid, told, warned, effort = len(self.state.facts), len(self._events), len(self.warnings), 0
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
                effort += len(self.state.facts) - laid + len(self.geometry.places)
                events = self._events[:told]
                self._rewind(laid)
                self._events += events
                del self.warnings[warned:]
        if len(self.state.by_kind.get(PLAYER, ())) != 1:
            message = "there must be exactly one player. Give [things.player] a count of 1."
            raise InputError(self.level.fault(f"things.{PLAYER}", message))

    def play(self, name: str, args: tuple[Any, ...]) -> Frame:
        """Play one command. If it is refused, fails or is interrupted, nothing has changed."""
        state = self.state
        params, act, each_tick = self.offered[name]
        if params or args:
            args = checked(self, name, params, args)
        tick, self._turn_began = self.tick, len(state.facts)
        if self._turn_began > state.most_facts and self.turn:
            self._checkpoint()
        turn = self.turn + 1
        try:
            self.verb, self.turn = name, turn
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
        self._news = [other for other in self._news if other is not frame]
        self._undo(frame.turn - 1, tick)

    def _undo(self, turn: int, tick: int) -> None:
        self.turn, self.tick, self._moment = turn, tick, "turn"
        self._rewind(self._turn_began)

    def _run_ticks(self, ticks: int, each_tick: Callable[..., None], args: tuple[Any, ...]) -> None:
        state, beats = self.state, self._phases.beats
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
        state, chain = self.state, 0
        while self._arrivals and state.status == "playing":
            chain += 1
            if chain > LONGEST_CHAIN:
                raise self._endless_chain()
            self._meeting, self._arrivals = self._arrivals, {}
            crowded: dict[Place, None] = {}
            for thing in self._meeting:
                if len(state.by_place[thing.at]) > 1:
                    crowded[thing.at] = None
            for place in crowded:
                self._meet((*state.by_place[place],))
            for kind, arrive in self._phases.arrivers:
                for thing in self._meeting:
                    if thing.kind == kind and self._at_rest(thing):
                        arrive(self, thing)
        for key, judge in self._phases.judges:
            if key not in self._idle and state.status == "playing":
                judge(self)

    def _meet(self, here: Sequence[Thing]) -> None:
        kinds = {"", *[thing.kind for thing in here]}
        for kind, meets, meet in self._phases.meeters:
            if kind not in kinds or kinds.isdisjoint(meets):
                continue
            for other in here:
                for thing in here if other.kind in meets else ():
                    if (
                        kind in (thing.kind, "")
                        and thing is not other
                        and (thing in self._meeting or other in self._meeting)
                        and self._at_rest(thing)
                        and self._at_rest(other)
                    ):
                        meet(self, thing, other)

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
        self.verb, self._turn_began = "forfeit", len(self.state.facts)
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
        """Gather the rules' doubts about this layout."""
        try:
            for rule in self._phases.reviewers:
                rule.review(self)
        except Exception as error:
            raise blamed(error, self.level) from error
        return self.warnings

    def restore(self, records: Sequence[Record]) -> None:
        """Take up a game where it stood, by folding its facts. No rule runs."""
        self._sighted = {seen.at: seen for record in records for seen in record.frame.seen}
        self._news, self._old_news = [], ([record.frame for record in records],)
        self.turn, self.tick, self._moment = records[-1].frame.turn, records[-1].tick, "turn"
        self._take_up(State(fact for record in records for fact in record.facts))

    def fork(self, seed: int | None = None) -> "TurnRunner":
        """Return a game that stands where this one does, and shares nothing that changes."""
        seed = self._seed if seed is None else seed
        twin = TurnRunner(self.level, self._phases, seed, self._number, self._layout)
        twin.debug, twin.finale, twin.verb = self.debug, self.finale, self.verb
        twin.turn, twin.tick, twin._moment = self.turn, self.tick, "turn"
        twin._sighted, twin._news = self._sighted.copy(), self._news.copy()
        twin._old_news = self._old_news
        twin._take_up(self.state.fork())
        return twin

    def news(self) -> list[Frame]:
        """Return the frames from which something can be learnt of the world."""
        return [frame for frames in (*self._old_news, self._news) for frame in frames]

    def _checkpoint(self) -> None:
        self.state.checkpoint()
        self._turn_began = 0
        if len(self._news) > len(self._old_news):  # Which keeps both short.
            self._old_news, self._news = (*self._old_news, self._news), []

    def _rewind(self, length: int) -> None:
        """Forget all but the first facts since the checkpoint, and the turn in hand."""
        if length < len(self.state.facts):
            self._take_up(self.state.rewound(length))
        self._clear_turn()
        self._idle.clear()
        self._arrivals.clear()
        self._in_view.clear()

    def _take_up(self, state: State) -> None:
        self.state, self.geometry, self._counted_points = state, state.geometry, None
        if PLAYER in state.by_kind:
            self.player = state.player
        self._offer_verbs()
