"""The loops over all games, which are what Python calls. ``level`` is an array of one `RULES`."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wumpus.plugins.steppers.kernel.compiling import cached, compiled, inlined, lowest
from wumpus.plugins.steppers.kernel.deal import deal
from wumpus.plugins.steppers.kernel.memory import column_of, remember
from wumpus.plugins.steppers.kernel.state import image_of
from wumpus.plugins.steppers.kernel.turn import is_accepted, percepts, play
from wumpus.plugins.steppers.records import DEAL, PLAYING, SCORE, Record

Array = NDArray[Any]
_FADED = 0.5


class Loops(NamedTuple):
    step: Callable[..., None]
    accepted: Callable[..., None]
    remember: Callable[..., None]
    draw_memory: Callable[..., None]
    draw_tunnels: Callable[..., None]
    draw_events: Callable[..., None]


@functools.cache
def loops_for(game_type: np.dtype[Any]) -> Loops:
    """Return the loops over games of one type. Each is compiled when it is first called."""
    loops = (step, accepted, remember_all, draw_memory, draw_tunnels, draw_events)
    return Loops(*(cached(loop, game_type) for loop in loops))


def step(
    level: Array, actions: Array, flights: Array, patterns: Array, games: Array, chosen: Array,
    perceived: Array, seen: Array, rewards: Array, ended: Array, refused: Array,
) -> None:  # fmt: skip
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
    _draw_percepts(patterns, perceived, seen.reshape(seen.size), seen.shape[1])


@compiled
def _draw_percepts(patterns: Array, perceived: Array, cells: Array, width: int) -> None:
    """Write a row of ``width`` cells for each game, eight cells at a time.

    A row's last eight may reach into the next row, so they are written first.
    """
    for part in range(len(patterns) - 1, -1, -1):
        table, byte_count = patterns[part], patterns.shape[1]
        rows_with_room = max(0, (len(cells) - 8 * part - 8) // width + 1)
        for n in range(rows_with_room):
            eight = image_of(perceived[n], table, byte_count)
            first = max(0, n * width + 8 * part)  # Known not to be negative, it needs no check.
            for cell in range(8):
                cells[first + cell] = eight >> 8 * cell
        for n in range(rows_with_room, len(perceived)):
            eight = image_of(perceived[n], table, byte_count)
            first = n * width + 8 * part
            for cell in range(len(cells) - first):
                cells[first + cell] = eight >> 8 * cell


def accepted(actions: Array, games: Array, masks: Array) -> None:
    for n in range(len(games)):
        game = games[n]
        has_ended = game.ending != PLAYING
        for number in range(masks.shape[1]):
            masks[n, number] = has_ended or is_accepted(game, actions[game.pose, number])


def remember_all(level: Array, memory_rules: Array, games: Array, memories: Array) -> None:
    for n in range(len(games)):
        remember(level[0], memory_rules[0], games[n], memories[n])


def draw_memory(
    level: Array, memory_rules: Array, columns: Array, near_places: Array, quarters: Array,
    games: Array, memories: Array, tables: Array, near: Array,
) -> None:  # fmt: skip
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
                tables[n, memory_rules[0].rows[place], number] = _FADED if faded >> place & 1 else 1
                board &= board - 1
        for way in range(near.shape[1]):
            bit = near_places[game.pose, way]
            if bit:
                row = memory_rules[0].rows[lowest(bit)]
                for number in range(len(columns)):
                    near[n, way, number] = tables[n, row, number]


def draw_tunnels(memory_rules: Array, memories: Array, tables: Array) -> None:
    for n in range(len(memories)):
        visited = memories[n].visited
        while visited:
            _draw_exits(memory_rules[0], lowest(visited), tables[n])
            visited &= visited - 1


def draw_events(events: Array, memories: Array, told: Array) -> None:
    for n in range(len(memories)):
        for column in range(len(events)):
            told[n, column] = memories[n].told >> events[column] & 1


@inlined
def _draw_exits(memory_rules: Record, place: int, table: Array) -> None:
    ends = memory_rules.tunnels[place]
    while ends:
        row, column = memory_rules.rows[place], memory_rules.rows[lowest(ends)]
        table[row, column] = 1
        if memory_rules.two_way:
            table[column, row] = 1
        ends &= ends - 1
