"""Each game's own dice, so that no game depends on another or on the thread that plays it."""

import numpy as np

from wumpus.plugins.steppers.kernel.compiling import inlined, size
from wumpus.plugins.steppers.records import CERTAIN, Record

# The constants of the generator SplitMix64.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inlined
def random_bits(game: Record) -> int:
    game.dice += _STEP
    bits = game.dice
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_2
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@inlined
def below(game: Record, limit: int) -> int:
    return (random_bits(game) & (CERTAIN - 1)) * limit >> 32


@inlined
def happens(game: Record, chance: int) -> bool:
    return chance >= CERTAIN or random_bits(game) & (CERTAIN - 1) < chance


@inlined
def one_of(game: Record, board: int, places: int) -> int:
    """Return one of the places of a board that is not empty, drawn evenly.

    Four draws among all the ``places`` come first, and the last that hits the board stands. To
    stop at the first would be slower, since the processor would often guess wrongly where that is.
    """
    place = -1
    for _ in range(2):
        bits = random_bits(game)
        for roll in (bits & (CERTAIN - 1), bits >> 32 & (CERTAIN - 1)):
            drawn = roll * places >> 32
            hits = -(board >> drawn & 1)
            place = drawn & hits | place & ~hits
    if place >= 0:
        return place
    return _nth(board, below(game, size(board)))


@inlined
def _nth(board: int, nth: int) -> int:
    """Find a board's nth place by halving, which is quicker than counting up to it."""
    place = 0
    for width in (32, 16, 8, 4, 2, 1):
        in_lower_half = size(board >> place & (1 << width) - 1)
        is_higher = -1 if nth >= in_lower_half else 0
        nth -= in_lower_half & is_higher
        place += width & is_higher
    return place


@inlined
def some_of(game: Record, board: int, chance: int) -> int:
    """Keep each place of a board by a chance.

    All places roll at once, a binary digit at a time. A place is decided by the first digit in
    which its roll differs from the chance, and eight digits nearly always decide them all.
    """
    if chance >= CERTAIN:
        return board
    kept, digit = 0, 31
    while board and digit >= 0:
        for _ in range(8):
            digits_of_chance = -(chance >> digit & 1)
            differs = board & (random_bits(game) ^ digits_of_chance)
            kept |= differs & digits_of_chance
            board ^= differs
            digit -= 1
    return kept
