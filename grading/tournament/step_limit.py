"""Say why an agent reached the step limit, as far as its commands show."""

import itertools
from collections.abc import Sequence

from wumpus.core import Command, place_name
from wumpus.grading.agents.inside.drivers import NO_ACTION

_LONGEST_LOOP = 100
_FEWEST_ROUNDS = 3
_MOST_SHOWN = 12


def why_step_limit(commands: Sequence[Command]) -> str:
    """Return a sentence that begins with a space, or nothing."""
    wasted = [each.reason for each in commands if each.reason.endswith(NO_ACTION)]
    if 2 * len(wasted) > len(commands):
        return f" Most were wasted: {wasted[-1]}"
    played = [_in_words(each) for each in commands if each.verb != "forfeit"]
    if loop := _last_loop(played):
        runs = [(word, len(list(same))) for word, same in itertools.groupby(loop)]
        shown = [word if count == 1 else f"{word} {count} times" for word, count in runs]
        listed = ", ".join(shown[:_MOST_SHOWN]) + (", ..." if len(shown) > _MOST_SHOWN else "")
        return f" It was in a loop, and kept playing: {listed}."
    return ""


def _in_words(command: Command) -> str:
    args = (place_name(arg) if isinstance(arg, tuple) else str(arg) for arg in command.args)
    return " ".join((command.verb, *args))


def _last_loop(played: list[str]) -> list[str]:
    """Return the shortest run of commands that fills the last third of a game by repeating."""
    tail = played[-(len(played) // 3) :]
    for length in range(1, min(_LONGEST_LOOP, len(tail) // _FEWEST_ROUNDS) + 1):
        if tail[length:] == tail[:-length]:
            # The same loop reads the same, wherever in it the game was stopped.
            return min(tail[start : start + length] for start in range(length))
    return []
