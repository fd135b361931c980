"""The player's map, as `Knowledge` and the notebook keep it on the engine.

``memory_rules`` is a record of type `MEMORY_RULES`, and ``memory`` one of type `MEMORY`.
"""

from wumpus.plugins.steppers.kernel.compiling import inlined, lowest
from wumpus.plugins.steppers.kernel.turn import percepts
from wumpus.plugins.steppers.records import NO_KIND, PLAYER_KIND, TURN, Column, Record


@inlined
def remember(rules: Record, memory_rules: Record, game: Record, memory: Record) -> None:
    """Fold in a game's latest turn. To do so twice changes nothing."""
    if game.stats[TURN] == 0:
        _forget(rules, memory)
    here = game.boards[PLAYER_KIND]
    last_turn = game.last_turn[0]
    memory.visited |= here
    memory.told |= game.told
    if game.told & memory_rules.hit_events:
        memory.arrow_hit |= last_turn.aimed_at
    else:
        memory.arrow_missed |= last_turn.aimed_at
    last_turn.aimed_at = 0
    for kind in range(rules.kind_count):
        _remember_kind(memory_rules, game, memory, kind)
    lasting = percepts(rules, game) & ~game.told
    for sign in range(rules.sign_count):
        sensed_in = here if lasting >> sign & 1 else 0
        told_in = here if game.told >> sign & 1 else 0
        memory.percepts[sign] = memory.percepts[sign] & ~here | sensed_in
        memory.events[sign] |= told_in
        last_turn.times_told[sign] = 0


@inlined
def _forget(rules: Record, memory: Record) -> None:
    memory.visited = memory.told = memory.arrow_missed = memory.arrow_hit = 0
    for kind in range(rules.kind_count):
        memory.things[kind] = memory.rumours[kind] = memory.deaths[kind] = 0
        memory.since_move[kind] = memory.since_change[kind] = 0
    for sign in range(rules.sign_count):
        memory.percepts[sign] = memory.events[sign] = 0


@inlined
def _remember_kind(memory_rules: Record, game: Record, memory: Record, kind: int) -> None:
    here = game.boards[PLAYER_KIND]
    if game.told & memory_rules.move_events[kind] or memory_rules.always_moving >> kind & 1:
        memory.since_move[kind] = memory.since_change[kind] = -1
    if game.told & memory_rules.death_events[kind]:
        memory.since_change[kind] = -1
    deaths = game.told & memory_rules.sure_death_events[kind]
    while deaths:
        memory.deaths[kind] += game.last_turn[0].times_told[lowest(deaths)]
        deaths &= deaths - 1
    memory.since_move[kind] &= ~here
    memory.since_change[kind] &= ~here
    memory.rumours[kind] = (memory.rumours[kind] | game.last_turn[0].carried_from[kind]) & ~here
    game.last_turn[0].carried_from[kind] = 0
    if memory_rules.sees:
        memory.things[kind] = memory.things[kind] & ~here | game.boards[kind] & here


@inlined
def column_of(
    rules: Record, memory_rules: Record, game: Record, memory: Record, column: Record, quarter: int
) -> tuple[int, int]:
    """Return the places in which a column is set, and those in which it would be faded."""
    shows = column.shows
    if shows == Column.PERCEPT:
        return memory.percepts[column.sign], _in_doubt(memory_rules, memory, column)
    if shows == Column.THING and not _is_extinct(memory_rules, memory, column.kind):
        return memory.things[column.kind], _in_doubt(memory_rules, memory, column)
    if shows == Column.RUMOUR:
        return memory.rumours[column.kind], _in_doubt(memory_rules, memory, column)
    if shows == Column.EVENT:
        return memory.events[column.sign], 0
    if shows == Column.PLAYER or (shows == Column.FACING and column.quarter == quarter):
        return game.boards[PLAYER_KIND], 0
    if shows == Column.SEEN and memory_rules.sees:
        return memory.visited, 0
    if shows == Column.VISITED:
        return memory.visited, _perhaps_entered(rules, memory_rules, memory)
    if shows == Column.START:
        return 1 << game.home, 0
    if shows == Column.ARROW_MISSED:
        return memory.arrow_missed, 0
    if shows == Column.ARROW_HIT:
        return memory.arrow_hit, 0
    return 0, 0


@inlined
def _is_extinct(memory_rules: Record, memory: Record, kind: int) -> bool:
    return bool(memory.deaths[kind] > 0 and memory.deaths[kind] >= memory_rules.most_alive[kind])


@inlined
def _in_doubt(memory_rules: Record, memory: Record, column: Record) -> int:
    """Return where the percept or the kind of a column's name may be there no longer."""
    doubted, sources = 0, column.sources
    while sources:
        doubted |= memory.since_change[lowest(sources)] & memory.percepts[column.sign]
        sources &= sources - 1
    if column.kind != NO_KIND and not _is_extinct(memory_rules, memory, column.kind):
        doubted |= memory.since_change[column.kind] & memory.things[column.kind]
    return doubted


@inlined
def _perhaps_entered(rules: Record, memory_rules: Record, memory: Record) -> int:
    """Return the places into which a danger may have moved since they were visited."""
    places = 0
    for kind in range(rules.kind_count):
        if memory_rules.dangers >> kind & 1 and not _is_extinct(memory_rules, memory, kind):
            places |= memory.since_move[kind]
    return places
