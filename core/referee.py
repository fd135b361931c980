"""Call the rules in order: deal a game, play a turn, and undo one that fails."""

import copy
import traceback
from collections.abc import Iterable
from typing import Any

from wumpus.core.arguments import checked
from wumpus.core.errors import BadOption, InputError, Redeal, RuleError, WumpusError
from wumpus.core.facts import Fact, Set
from wumpus.core.frame import Frame, Place, Sighting
from wumpus.core.geometry import Grid
from wumpus.core.rule import Rule, Verb
from wumpus.core.state import PLAYER, State, Thing
from wumpus.core.world import World

MOST_DEALS = 1000
LONGEST_CHAIN = 1000
# Redealing stops sooner in a large world, so that a hopeless one is refused at once.
_MOST_EFFORT = 200_000
_FAILURES = ("crash", "timeout")


class Referee(World):
    """A `World` together with the methods that only the engine calls."""

    debug = False
    finale = False
    """True if a win here completes the pack's last level."""

    offered: dict[str, Verb]
    _sighted: dict[Place, Sighting]
    _steady: tuple[tuple[str, ...], dict[str, Any]]

    @property
    def state(self) -> State:
        return self._state

    @property
    def facts(self) -> list[Fact]:
        return self._facts

    def warnings(self) -> list[tuple[str, str]]:
        return self._warnings

    def deal(self) -> Frame:
        """Set the game up, and return its first frame."""
        level = self.level
        self._sighted = {}
        try:
            for fact in level.first_stats:
                self._apply(fact)
            self.reshape(level.topology.shape(self))
            for lay in level.layers:
                lay(self)
            self._place_things()
            self._arrivals.clear()
            self._moment = "turn"
            return self._report(0)
        except Exception as error:
            raise self._blame(error) from error

    def _place_things(self) -> None:
        laid, effort = len(self._facts), 0
        for attempt in range(1, MOST_DEALS + 1):
            self._moment = f"deal{attempt}"
            self.last_deal = attempt == MOST_DEALS or effort > _MOST_EFFORT
            try:
                for setup in self.level.setups:
                    setup(self)
                break
            except Redeal as reason:
                if self.last_deal:
                    message = f"{reason}, in each of {attempt} layouts. Place fewer things."
                    raise BadOption("", message) from reason
                effort += len(self._facts) - laid + len(self.geometry.places)
                self._warnings.clear()
                self._rewind(laid)
        if len(self._state.by_kind.get(PLAYER, ())) != 1:
            message = "there must be exactly one player. Give [things.player] a count of 1."
            raise InputError(self.level.fault(f"things.{PLAYER}", message))

    def play(self, name: str, verb: Verb, args: tuple[Any, ...]) -> Frame:
        """Play one command. If it is refused or a rule fails, nothing has changed."""
        level, state = self.level, self._state
        params = level.params[name]
        if params or args:
            args = checked(self, name, params, args)
        before, tick = len(self._facts), self.tick
        self.verb = name
        self.turn += 1
        try:
            ticks = verb.act(self, args)
            if not ticks:
                self._settle()
            self._moment = ""
            while ticks and state.status == "playing":
                ticks -= 1
                self.tick += 1
                verb.tick(self, args)
                for beat in level.beats:
                    if state.status == "playing":
                        beat(self)
                if self._arrivals or level.judges:
                    self._settle()
            self._moment = "turn"
            return self._report(self.turn)
        except Exception as error:
            self.turn, self.tick, self._moment = self.turn - 1, tick, "turn"
            self._rewind(before)
            raise self._blame(error) from error

    def forfeit(self, cause: str) -> Frame:
        """End the game from outside. A failure is scored as a death, so that it never pays."""
        self.verb = "forfeit"
        if cause in _FAILURES:
            self.remember("failed", True)
            if self.level.health:
                self.set_count(self.level.health, 0)
        self.end("over", cause)
        return self._report(self.turn + 1)

    def review(self) -> list[tuple[str, str]]:
        """Gather the rules' doubts about this layout."""
        try:
            for rule in self.level.reviewers:
                rule.review(self)
        except Exception as error:
            raise self._blame(error) from error
        return self._warnings

    def sense_afresh(self) -> Frame:
        """Return all that is sensed now, as if nothing had been seen before. For tests."""
        self._sighted, self._state.stirred = {}, True
        self._clear_turn()
        return self._report(self.turn)

    def _settle(self) -> None:
        """Let things that came together meet, until nothing moves any more; then judge."""
        state, level = self._state, self.level
        chain = 0
        while self._arrivals and state.status == "playing":
            chain += 1
            if chain > LONGEST_CHAIN:
                kinds = " and ".join(sorted({t.kind for t in self.things_at(self.player.at)}))
                raise RuleError(
                    f"things moved each other {LONGEST_CHAIN} times in one tick, last {kinds}. "
                    "Leave them some place to come to rest."
                )
            self._meeting, self._arrivals = self._arrivals, {}
            for place in {thing.at: None for thing in self._meeting}:
                if len(state.by_place[place]) > 1:
                    self._meet(self.things_at(place))
            for rule in level.arrivers:
                for thing in self._meeting:
                    if thing.kind == (rule.kind or PLAYER) and self._at_rest(thing):
                        rule.arrive(self, thing)
        for judge in level.judges:
            if state.status == "playing":
                judge(self)

    def _meet(self, here: Iterable[Thing]) -> None:
        kinds = {thing.kind for thing in here}
        for rule in self.level.meeters:
            if rule.kind and rule.kind not in kinds:
                continue
            for thing in here:
                for other in here:
                    if (
                        thing is not other
                        and rule.kind in (thing.kind, "")
                        and other.kind in rule.meets
                        and (thing in self._meeting or other in self._meeting)
                        and self._at_rest(thing)
                        and self._at_rest(other)
                    ):
                        rule.meet(self, thing, other)

    def _at_rest(self, thing: Thing) -> bool:
        return self.playing and self.exists(thing) and thing not in self._arrivals

    def _report(self, turn: int) -> Frame:
        """Sense and score, and gather what the player perceived into a frame."""
        level, state = self.level, self._state
        percepts, extra = self._sense()
        score = self.total_score()
        if score != state.stats["score"]:
            self._apply(Set("stats", "score", score))
        if state.status != "playing":
            extra = extra | {"terms": {name: term(self) for name, term in level.terms.items()}}
            if state.status == "won" and self.finale and "ending" in level.text:
                self.tell("ending")
        elif state.memory and self.mode:
            extra = extra | {"mode": self.mode}
        if self.debug:
            extra = extra | state.secrets(level.presentation.listed, with_links=turn == 0)
        self._offer_verbs()
        player, geometry = self.player, self.geometry
        exits, size = None, None
        if isinstance(geometry, Grid):
            size = (geometry.width, geometry.height)
        else:
            exits = geometry.distinct_exits(player.at)
        frame = Frame(
            turn, state.status, state.cause, player.at, percepts, state.stats.copy(),
            tuple(self._events), tuple(self.offered) or level.verbs_after,
            self._newly_seen() if self._in_view else (),
            exits, player.props.get("facing"), size, dict(extra) if extra else None,
        )  # fmt: skip
        if self._events or self._touched or self._dice:
            self._clear_turn()
        return frame

    def _offer_verbs(self) -> None:
        state = self._state
        mode = state.memory.get("mode", "") if state.status == "playing" else None
        self.offered = self.level.verbs_by_mode.get(mode) or {}

    def _sense(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        level = self.level
        if self._state.stirred:
            self._percepts, self._shown = [], {}
            for sense in level.steady_senses:
                sense(self)
            self._steady = (tuple(self._percepts), self._shown)
            self._state.stirred = False
        if not (level.other_senses or self._events):
            return self._steady
        self._percepts, self._shown = list(self._steady[0]), dict(self._steady[1])
        for event in self._events:
            if event.id in level.momentary:
                self.perceive(event.id)
        for sense in level.other_senses:
            sense(self)
        return tuple(self._percepts), self._shown

    def _newly_seen(self) -> tuple[Sighting, ...]:
        by_place, unseen, news = self._state.by_place, self.level.unseen, []
        for place in self._in_view:
            kinds = [thing.kind for thing in by_place.get(place, ()) if thing.kind not in unseen]
            sighting = self.geometry.sighting(place, tuple(sorted(kinds)))
            if self._sighted.get(place) != sighting:
                self._sighted[place] = sighting
                news.append(sighting)
        self._in_view.clear()
        return tuple(news)

    def _clear_turn(self) -> None:
        self._events.clear()
        self._touched.clear()
        self._dice.clear()

    def _rewind(self, length: int) -> None:
        """Forget all but the first facts, and the turn in hand."""
        if length < len(self._facts):
            del self._facts[length:]
            self._refold()
        self._clear_turn()
        self._arrivals.clear()
        self._in_view.clear()

    def _refold(self) -> None:
        state = self._state = State(self._facts)
        self.geometry = state.geometry
        if PLAYER in state.by_kind:
            self.player = state.player

    def restore(
        self, facts: Iterable[Fact], seen: Iterable[Sighting], turn: int, tick: int
    ) -> None:
        """Take up a game where it stood, by folding its facts. No rule runs."""
        self._facts = list(facts)
        self._sighted = {sighting.at: sighting for sighting in seen}
        self.turn, self.tick, self._moment = turn, tick, "turn"
        self._refold()
        self._offer_verbs()

    def fork(self) -> "Referee":
        """Return a game that stands where this one does, and shares nothing that changes."""
        twin = copy.copy(self)
        World.__init__(twin, self.level, self._seed, self._number, self._layout)
        twin.restore(self._facts, self._sighted.values(), self.turn, self.tick)
        return twin

    def _blame(self, error: Exception) -> Exception:
        """Return an error that names the rule which raised this one."""
        if isinstance(error, WumpusError):
            return error
        origin = error.__cause__ if isinstance(error.__cause__, Redeal) else error
        calls = list(traceback.walk_tb(origin.__traceback__))
        for call, line in reversed(calls):
            rule = call.f_locals.get("self")
            if not isinstance(rule, Rule):
                continue
            if isinstance(error, BadOption):
                return InputError(self.level.fault(f"{rule.key}.{error.option}", str(error)))
            return RuleError(
                f"{call.f_code.co_filename}:{line}: the rule {self.level.sources[rule.key]} "
                f"in [{rule.key}] failed: {type(error).__name__}: {error}"
            )
        return RuleError(f"a rule gave an answer that makes no sense: {error}")
