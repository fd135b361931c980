"""The few ways in which a game changes: what `World` is to the engine."""

from wumpus.plugins.steppers.kernel.compiling import inlined, lowest
from wumpus.plugins.steppers.records import NO_KIND, PLAYER_KIND, PLAYING, SCORE, Record


@inlined
def places_of(game: Record, kinds: int) -> int:
    """Return the board of all the things of some kinds."""
    board = 0
    while kinds:
        board |= game.boards[lowest(kinds)]
        kinds &= kinds - 1
    return board


@inlined
def image_of(members: int, table: Record, byte_count: int) -> int:
    """Return the union of what a table has for each byte of a set. It has at least two bytes."""
    image: int = table[0, members & 255] | table[1, members >> 8 & 255]
    for byte in range(2, byte_count):
        image |= table[byte, members >> 8 * byte & 255]
    return image


@inlined
def all_if_in(members: int, member: int) -> int:
    """Return the full set if a set has a member, and else the empty one.

    This stands for an ``if`` that goes by chance, since a wrong guess costs the processor as much
    as a quiet turn does.
    """
    return -(members >> member & 1)


@inlined
def tell(game: Record, event: int) -> None:
    game.told |= 1 << event
    if len(game.last_turn):
        game.last_turn[0].times_told[event] += 1


@inlined
def add(rules: Record, game: Record, stat: int, amount: int) -> None:
    game.stats[stat] += amount
    game.stats[SCORE] += amount * rules.stat_points[stat]


@inlined
def end(rules: Record, game: Record, ending: int) -> None:
    if game.ending == PLAYING:
        game.ending = ending
        game.stats[SCORE] += rules.ending_points[ending]


@inlined
def put(game: Record, kind: int, place: int) -> None:
    game.boards[kind] |= 1 << place
    game.arrivals |= 1 << kind
    game.changed = True


@inlined
def remove(game: Record, kind: int, place: int, leaves: int) -> None:
    game.boards[kind] &= ~(1 << place)
    game.changed = True
    if leaves != NO_KIND:
        put(game, leaves, place)


@inlined
def put_player(rules: Record, game: Record, place: int) -> None:
    """Set the player down, with the same heading."""
    game.pose += (place - game.at) * rules.heading_count
    game.at = place
    game.boards[PLAYER_KIND] = 0
    put(game, PLAYER_KIND, place)
