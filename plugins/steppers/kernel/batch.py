"""The loops over all games, which are what Python calls. ``level`` is an array of one `RULES`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from numpy.typing import NDArray

from wumpus.plugins.steppers.kernel.compiling import cached, inlined, lowest, source_digest
from wumpus.plugins.steppers.kernel.deal import deal
from wumpus.plugins.steppers.kernel.memory import column_of, remember
from wumpus.plugins.steppers.kernel.turn import is_accepted, percepts, play
from wumpus.plugins.steppers.records import DEAL, PLAYING, SCORE, Record

Array = NDArray[Any]
_FADED = 0.5


class Loops(NamedTuple):
    step: Callable[..., None]
    draw_percepts: Callable[..., None]
    accepted: Callable[..., None]
    remember: Callable[..., None]
    draw_memory: Callable[..., None]
    draw_tunnels: Callable[..., None]
    draw_events: Callable[..., None]


def _loops(digest: str) -> Loops:
    """Numba's cache watches only a function's own file, and the values that it closes over.

    Each loop names the digest, so that a change to anything that it calls compiles it anew.
    """

    def step(
        level: Array, actions: Array, flights: Array, games: Array, chosen: Array,
        perceived: Array, rewards: Array, ended: Array, refused: Array,
    ) -> None:  # fmt: skip
        _ = digest
        rules = level[0]
        for n in range(len(games)):
            game, number, reward = games[n], chosen[n], 0
            if number >= 0:
                action, flight = actions[game.pose, number], flights[game.pose, number]
                if is_accepted(game, action):
                    reward = -game.stats[SCORE]
                    play(rules, game, action, flight)
                    reward += game.stats[SCORE]
                else:
                    refused[n] = True
            elif number == DEAL:
                deal(rules, game)
            rewards[n], ended[n] = reward, game.ending != PLAYING
            perceived[n] = percepts(rules, game)

    def draw_percepts(signs: Array, perceived: Array, seen: Array) -> None:
        _ = digest
        for column in range(len(signs)):
            sign = signs[column]
            for n in range(len(perceived)):
                seen[n, column] = perceived[n] >> sign & 1

    def accepted(actions: Array, games: Array, masks: Array) -> None:
        _ = digest
        for n in range(len(games)):
            game = games[n]
            has_ended = game.ending != PLAYING
            for number in range(masks.shape[1]):
                masks[n, number] = has_ended or is_accepted(game, actions[game.pose, number])

    def remember_all(level: Array, memory_rules: Array, games: Array, memories: Array) -> None:
        _ = digest
        for n in range(len(games)):
            remember(level[0], memory_rules[0], games[n], memories[n])

    def draw_memory(
        level: Array, memory_rules: Array, columns: Array, near_places: Array, quarters: Array,
        games: Array, memories: Array, tables: Array, near: Array,
    ) -> None:  # fmt: skip
        _ = digest
        for n in range(len(games)):
            game = games[n]
            for number in range(len(columns)):
                board, faded = column_of(
                    level[0],
                    memory_rules[0],
                    game,
                    memories[n],
                    columns[number],
                    quarters[game.pose],
                )
                while board:
                    place = lowest(board)
                    tables[n, memory_rules[0].rows[place], number] = (
                        _FADED if faded >> place & 1 else 1
                    )
                    board &= board - 1
            for way in range(near.shape[1]):
                bit = near_places[game.pose, way]
                if bit:
                    row = memory_rules[0].rows[lowest(bit)]
                    for number in range(len(columns)):
                        near[n, way, number] = tables[n, row, number]

    def draw_tunnels(memory_rules: Array, memories: Array, tables: Array) -> None:
        _ = digest
        for n in range(len(memories)):
            visited = memories[n].visited
            while visited:
                _draw_exits(memory_rules[0], lowest(visited), tables[n])
                visited &= visited - 1

    def draw_events(events: Array, memories: Array, told: Array) -> None:
        _ = digest
        for n in range(len(memories)):
            for column in range(len(events)):
                told[n, column] = memories[n].told >> events[column] & 1

    return Loops(
        cached(step),
        cached(draw_percepts),
        cached(accepted),
        cached(remember_all),
        cached(draw_memory),
        cached(draw_tunnels),
        cached(draw_events),
    )


@inlined
def _draw_exits(memory_rules: Record, place: int, table: Array) -> None:
    ends = memory_rules.tunnels[place]
    while ends:
        row, column = memory_rules.rows[place], memory_rules.rows[lowest(ends)]
        table[row, column] = 1
        if memory_rules.two_way:
            table[column, row] = 1
        ends &= ends - 1


LOOPS = _loops(source_digest())
