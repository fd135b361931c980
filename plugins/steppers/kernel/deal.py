"""Begin a game, with just the odds that the rules `Placement` and `RouteKeeper` give a layout."""

from wumpus.core import RuleError
from wumpus.plugins.steppers.kernel.compiling import compiled, inlined, lowest
from wumpus.plugins.steppers.kernel.dice import below, one_of, some_of
from wumpus.plugins.steppers.kernel.state import image_of, places_of
from wumpus.plugins.steppers.kernel.turn import sense
from wumpus.plugins.steppers.records import PLAYER_KIND, PLAYING, Record

_MOST_DEALS = 1000
_TOO_FEW = -1
_NO_ROOM = f"the things did not fit, in {_MOST_DEALS} layouts. Lower the counts."


@inlined
def deal(rules: Record, game: Record) -> None:
    attempts = 1
    while not _place_things(rules, game):
        attempts += 1
        if attempts > _MOST_DEALS:
            raise RuleError(_NO_ROOM)
    for stat in range(len(game.stats)):
        game.stats[stat] = rules.first_stats[stat]
    game.at = game.home = lowest(game.boards[PLAYER_KIND])
    game.pose = game.at * rules.heading_count
    game.ending = PLAYING
    game.told = 0
    sense(rules, game)


@inlined
def _place_things(rules: Record, game: Record) -> bool:
    """Place each kind in turn. Return False if one that must be whole found too little room."""
    for kind in range(len(game.boards)):
        game.boards[kind] = rules.fixed[kind]
    goals, taken = rules.fixed_goals, 0
    for n in range(rules.placement_count):
        rule = rules.placements[n]
        free = rules.open_places & ~(taken if rule.apart_from_all else places_of(game, rule.apart))
        if rule.is_single and free:  # The usual case.
            first = one_of(game, free, rules.place_count)
            chosen = 1 << first
        else:
            chosen, first = _place(rules, game, rule, free, goals)
            if first == _TOO_FEW:
                return False
        game.boards[rule.kind] = chosen
        taken |= chosen
        if rule.is_goal and chosen:
            goals |= 1 << first
    return True


@inlined
def _place(rules: Record, game: Record, rule: Record, free: int, goals: int) -> tuple[int, int]:
    """Return the board of one kind, and the place of its first thing or `_TOO_FEW`.

    A danger seldom closes a route, so at first no goal is guarded. If one is then out of reach,
    the same dice are rolled again, and each danger is checked in its turn.
    """
    dice, guarded = game.dice, 0
    while True:
        if rule.chance:
            chosen, first = _scatter(rules, game, rule, free, guarded)
        else:
            chosen, first = _choose(rules, game, rule, free, guarded)
        if guarded or not rule.keeps_routes or _can_reach_all(rules, game, goals, chosen):
            return chosen, first
        game.dice, guarded = dice, goals


@inlined
def _scatter(rules: Record, game: Record, rule: Record, free: int, guarded: int) -> tuple[int, int]:
    """Put a thing in each free place by a chance."""
    chosen = drawn = some_of(game, free, rule.chance)
    if guarded:
        chosen = 0
        while drawn:
            bit = drawn & -drawn
            drawn ^= bit
            if _keeps_routes(rules, game, guarded, chosen, bit):
                chosen |= bit
    return chosen, lowest(chosen)


@inlined
def _choose(rules: Record, game: Record, rule: Record, free: int, guarded: int) -> tuple[int, int]:
    """Put so many things in free places."""
    wanted = rule.fewest
    if rule.most > rule.fewest:
        wanted += below(game, rule.most - rule.fewest + 1)
    preferred = free
    avoided = places_of(game, rule.away_from)
    while avoided:
        preferred &= ~rule.too_near[lowest(avoided)]
        avoided &= avoided - 1
    chosen = first = 0
    while wanted and free:
        place = one_of(game, preferred if preferred else free, rules.place_count)
        bit = 1 << place
        free &= ~bit
        preferred &= ~bit
        if not guarded or _keeps_routes(rules, game, guarded, chosen, bit):
            if not chosen:
                first = place
            chosen |= bit
            wanted -= 1
    return chosen, _TOO_FEW if wanted and not rule.may_lack else first


@inlined
def _can_reach_all(rules: Record, game: Record, goals: int, dangers: int) -> bool:
    """Say whether there is a way to each goal that needs no fight, with some more dangers."""
    if goals & dangers:
        return False
    barred = places_of(game, rules.deadly_kinds) | dangers
    while goals:
        goal = goals & -goals
        goals ^= goal
        if not _has_route(rules, game.boards[PLAYER_KIND], goal, barred):
            return False
    return True


@inlined
def _keeps_routes(rules: Record, game: Record, goals: int, chosen: int, bit: int) -> bool:
    """Say whether one more danger, beside those ``chosen``, leaves open each way that there was.

    The way to a goal is one that needs no fight if there is one, and else one that does.
    """
    start, deadly = game.boards[PLAYER_KIND], places_of(game, rules.deadly_kinds)
    while goals:
        goal = goals & -goals
        goals ^= goal
        if bit != goal and _has_route(rules, start, goal, deadly | chosen | bit):
            continue
        if _has_route(rules, start, goal, deadly):
            return False
        unkillable = places_of(game, rules.unkillable_kinds)
        if _has_route(rules, start, goal, unkillable) and (
            bit == goal or not _has_route(rules, start, goal, unkillable | chosen | bit)
        ):
            return False
    return True


@compiled
def _has_route(rules: Record, start: int, goal: int, barred: int) -> bool:
    """Say whether there is a way from one place to another that enters none that is barred."""
    reached = edge = start
    allowed = ~barred | goal
    byte_count = (rules.place_count + 7) // 8
    while edge and not reached & goal:
        # Several steps at a time, since asking whether to stop costs more than a step.
        for _ in range(4):
            edge = image_of(edge, rules.onward, byte_count) & allowed & ~reached
            reached |= edge
    return reached & goal != 0
