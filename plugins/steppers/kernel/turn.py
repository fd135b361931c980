"""One command, in the engine's order: the verb, the beat, the meetings, the judges, the senses."""

from wumpus.core import RuleError
from wumpus.plugins.steppers.kernel.compiling import inlined, lowest
from wumpus.plugins.steppers.kernel.dice import below, happens, one_of
from wumpus.plugins.steppers.kernel.state import (
    add,
    all_if_in,
    end,
    places_of,
    put,
    put_player,
    remove,
    tell,
)
from wumpus.plugins.steppers.records import (
    NO_KIND,
    NO_SIGNAL,
    NO_STAT,
    OVER,
    PLAYER_KIND,
    PLAYING,
    SHOTS,
    TURN,
    WON,
    ActionCategory,
    Effect,
    Record,
)

_LONGEST_CHAIN = 1000
_ENDLESS_CHAIN = f"things moved each other {_LONGEST_CHAIN} times in one tick."


@inlined
def is_accepted(game: Record, action: Record) -> bool:
    lacks = action.needs_stat and game.stats[action.stat] < 1
    return bool(action.category != ActionCategory.REFUSED and not lacks)


@inlined
def play(rules: Record, game: Record, action: Record, flight: Record) -> None:
    """Play an action that is accepted."""
    game.told = 0
    add(rules, game, TURN, 1)
    game.pose = action.next_pose
    game.at = action.next_place
    game.boards[PLAYER_KIND] = 1 << action.next_place
    game.arrivals = action.arrives << PLAYER_KIND
    game.changed = action.arrives
    signal = action.signal
    if action.category == ActionCategory.SIGNALS:
        tell(game, action.told)
    elif action.category == ActionCategory.SHOOTS:
        signal = _shoot(rules, game, action, flight)
    elif action.category == ActionCategory.LEAVES:
        _leave(rules, game, action)
    beat = rules.beat_signal if action.ticks else NO_SIGNAL
    if signal != NO_SIGNAL or beat != NO_SIGNAL:
        for each in (signal, beat):  # A loop, so that all the reactions are compiled only once.
            if each != NO_SIGNAL:
                _signal(rules, game, each)
    if game.arrivals:
        _settle(rules, game)
    for n in range(rules.judge_count):
        if game.ending == PLAYING:
            _judge(rules, game, rules.judges[n])
    if game.changed or rules.noisy_sense_count:
        sense(rules, game)


@inlined
def sense(rules: Record, game: Record) -> None:
    sensed = 0
    for n in range(rules.sense_count):
        claim = rules.senses[n]
        is_near = game.boards[claim.kind] & claim.zone[game.at] != 0
        sensed |= is_near << claim.sign  # No `if`, for the reason that `all_if_in` gives.
    for n in range(rules.noisy_sense_count):
        claim = rules.noisy_senses[n]
        is_near = places_of(game, claim.kinds) & claim.zone[game.at] != 0
        if is_near != happens(game, claim.misses if is_near else claim.false_alarms):
            sensed |= 1 << claim.sign
    game.sensed = sensed


@inlined
def percepts(rules: Record, game: Record) -> int:
    """Return the percepts of the game's latest frame."""
    perceived: int = game.sensed | game.told & rules.momentary
    otherwise: int = (perceived == 0) << rules.otherwise
    return perceived | otherwise


@inlined
def _leave(rules: Record, game: Record, action: Record) -> None:
    has_prize = action.stat == NO_STAT or game.stats[action.stat] > 0
    ending = WON if has_prize else OVER
    # Away from home this gives `PLAYING`, which is 0.
    end(rules, game, ending & all_if_in(game.boards[PLAYER_KIND], game.home))


@inlined
def _shoot(rules: Record, game: Record, action: Record, flight: Record) -> int:
    """Return the signal that the shot gives."""
    if action.stat != NO_STAT and game.stats[action.stat] < 1:
        return NO_SIGNAL
    add(rules, game, action.stat, -1)
    add(rules, game, SHOTS, 1)
    tell(game, action.told)
    if len(game.last_turn):
        game.last_turn[0].aimed_at = flight.line
    ahead, step = flight.line & places_of(game, rules.target_kinds), 0
    while ahead:
        place = flight.path[step]
        for n in range(rules.target_count):
            if game.boards[rules.targets[n].kind] >> place & 1:
                _strike(rules, game, rules.targets[n], place)
                return NO_SIGNAL
        ahead &= ~(1 << place)
        step += 1
    tell(game, rules.miss_told)
    signal: int = rules.miss_signal
    return signal


@inlined
def _strike(rules: Record, game: Record, target: Record, place: int) -> None:
    if target.dies and target.kind == PLAYER_KIND:
        _hurt(rules, game, 0, rules.arrow_ending)
    elif target.dies:
        remove(game, target.kind, place, target.leaves)
    tell(game, target.told)


@inlined
def _signal(rules: Record, game: Record, signal: int) -> None:
    for n in range(rules.signal_reaction_count):
        claim = rules.signal_reactions[n]
        if claim.signal == signal and game.ending == PLAYING:
            things = game.boards[claim.kind]
            if claim.effect == Effect.FOUND:
                things &= game.boards[PLAYER_KIND]
            if things:
                _react(rules, game, claim)


@inlined
def _meetings_here(rules: Record, game: Record) -> int:
    """Return the set of the meetings whose kinds are in the player's place."""
    meetings = 0
    for kind in range(len(game.boards)):
        meetings |= rules.meetings_of[kind] & all_if_in(game.boards[kind], game.at)
    return meetings


@inlined
def _settle(rules: Record, game: Record) -> None:
    """Let things that came together meet, until nothing moves any more."""
    for _ in range(_LONGEST_CHAIN):
        arrived, game.arrivals = game.arrivals, 0
        meetings = _meetings_here(rules, game)
        while meetings:
            claim = rules.meetings[lowest(meetings)]
            meetings &= meetings - 1
            if game.boards[claim.kind] & game.boards[PLAYER_KIND] and arrived & claim.on_arrival_of:
                has_moved_on = game.arrivals & (1 << PLAYER_KIND | 1 << claim.kind)
                if game.ending == PLAYING and not has_moved_on:
                    _react(rules, game, claim)
        if not game.arrivals or game.ending != PLAYING:
            return
    raise RuleError(_ENDLESS_CHAIN)


@inlined
def _react(rules: Record, game: Record, claim: Record) -> None:
    if claim.effect == Effect.HARMS:
        _harm(rules, game, claim)
    elif claim.effect == Effect.MOVES:
        _wander(rules, game, claim)
    elif claim.effect == Effect.CARRIES:
        _carry(rules, game, claim)
    elif claim.effect == Effect.FOUND:
        remove(game, claim.kind, game.at, NO_KIND)
        add(rules, game, claim.stat, claim.amount)
        tell(game, claim.told)
    elif claim.effect == Effect.TAKES:
        taken = min(claim.amount, game.stats[claim.stat])
        if taken > 0:
            add(rules, game, claim.stat, -taken)
        tell(game, claim.told if taken > 0 else claim.other_told)
    else:
        end(rules, game, WON)


@inlined
def _harm(rules: Record, game: Record, claim: Record) -> None:
    if not happens(game, claim.chance):
        tell(game, claim.other_told)
        return
    if not _spend_guard(rules, game, claim.tag):
        _hurt(rules, game, claim.amount, claim.ending)
        tell(game, claim.told)
    if claim.dies:
        remove(game, claim.kind, game.at, claim.leaves)


@inlined
def _hurt(rules: Record, game: Record, amount: int, ending: int) -> None:
    """Take an amount of health, or all of it if the amount is 0."""
    left = 0
    if rules.health != NO_STAT:
        health = game.stats[rules.health]
        left = max(0, health - amount) if amount else 0
        add(rules, game, rules.health, left - health)
    if not left:
        end(rules, game, ending)


@inlined
def _spend_guard(rules: Record, game: Record, tag: int) -> bool:
    for n in range(rules.guard_count):
        guard = rules.guards[n]
        if guard.tag == tag and game.stats[guard.stat] > 0:
            add(rules, game, guard.stat, -1)
            tell(game, guard.told)
            return True
    return False


@inlined
def _carry(rules: Record, game: Record, claim: Record) -> None:
    if not _spend_guard(rules, game, claim.tag):
        if len(game.last_turn):
            game.last_turn[0].carried_from[claim.kind] |= game.boards[PLAYER_KIND]
        put_player(rules, game, below(game, rules.place_count))
        tell(game, claim.told)


@inlined
def _wander(rules: Record, game: Record, claim: Record) -> None:
    """Move the one thing of a kind, by chance."""
    tell(game, claim.other_told)
    if not happens(game, claim.chance):
        return
    tell(game, claim.told)
    at, avoided = lowest(game.boards[claim.kind]), places_of(game, claim.avoid)
    if claim.anywhere:
        free = rules.everywhere & ~avoided & ~(1 << at)
        to = one_of(game, free, rules.place_count) if free else at
    else:
        to = _random_exit(rules, game, at, avoided)
    if to != at:
        remove(game, claim.kind, at, NO_KIND)
        put(game, claim.kind, to)


@inlined
def _random_exit(rules: Record, game: Record, at: int, avoided: int) -> int:
    """Draw among the exits and not their ends, since a doubled tunnel is twice as likely."""
    if not rules.onward[at // 8, 1 << at % 8] & ~avoided:
        return at
    while True:
        to: int = rules.exits[at, below(game, rules.exit_counts[at])]
        if not avoided >> to & 1:
            return to


@inlined
def _judge(rules: Record, game: Record, claim: Record) -> None:
    if claim.ending == PLAYING:
        refill = claim.bounds[0]
        add(rules, game, refill.stat, max(0, refill.least - game.stats[refill.stat]))
    elif _holds(game, claim):
        tell(game, claim.told)
        end(rules, game, claim.ending)


@inlined
def _holds(game: Record, claim: Record) -> bool:
    if places_of(game, claim.gone):
        return False
    for n in range(claim.bound_count):
        bound = claim.bounds[n]
        if not bound.least <= game.stats[bound.stat] < bound.below:
            return False
    left = claim.left
    while left:
        if not game.boards[lowest(left)]:
            return False
        left &= left - 1
    return not claim.at or places_of(game, claim.at) & game.boards[PLAYER_KIND] != 0
