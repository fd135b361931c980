"""A page of characters, on which labels are joined by lines that find their own way."""

import heapq
import itertools
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from wumpus.play.maps.text.cave_layout import Spot
from wumpus.play.words.spans import DIM, Line, Span

Step: TypeAlias = tuple[Spot, Spot]
"""A spot, and the direction in which a line enters it."""

_UP = (0, -1)
_RIGHT = (1, 0)
_DOWN = (0, 1)
_LEFT = (-1, 0)
_HEADS = {_UP: "▴", _RIGHT: "▸", _DOWN: "▾", _LEFT: "◂"}
_STROKES = {
    (_LEFT, _LEFT): "─", (_RIGHT, _RIGHT): "─", (_UP, _UP): "│", (_DOWN, _DOWN): "│",
    (_UP, _RIGHT): "┌", (_LEFT, _DOWN): "┌", (_UP, _LEFT): "┐", (_RIGHT, _DOWN): "┐",
    (_DOWN, _RIGHT): "└", (_LEFT, _UP): "└", (_DOWN, _LEFT): "┘", (_RIGHT, _UP): "┘",
}  # fmt: skip
_BEND = 4
_CROSSING = 45
_GRAZE = 8
_HUG = 3
_MOST_CROSSED = 1


class TextCanvas:
    """Lines never share a stretch or a corner: where two meet, they cross."""

    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._height = height
        self._ink: dict[Spot, Span] = {}
        self._labels: set[Spot] = set()
        self._beside_labels: set[Spot] = set()

    def label(self, centre: Spot, line: Line) -> list[Spot]:
        """Write a label, and return the spots that it covers."""
        letters = [Span(letter, style) for text, style in line for letter in text]
        left = centre[0] - len(letters) // 2
        spots = [(left + index, centre[1]) for index in range(len(letters))]
        self._ink.update(zip(spots, letters, strict=True))
        self._labels.update(spots)
        self._beside_labels.update((x + dx, y + dy) for x, y in spots for dx, dy in _HEADS)
        return spots

    def join(self, start: Sequence[Spot], end: Sequence[Spot], *, arrow: bool) -> bool:
        """Draw a line from one label to another. Return False if there is no clear way."""
        route = self._route(start, end)
        if sum(spot in self._ink for spot, _ in route[:-1]) > _MOST_CROSSED:
            return False
        for (spot, into), (_, onward) in itertools.pairwise(route):
            self._ink[spot] = Span("┼" if spot in self._ink else _STROKES[into, onward], DIM)
        if route and arrow:
            self._ink[route[-2][0]] = Span(_HEADS[route[-1][1]])
        return bool(route)

    def slant(self, start: Spot, end: Spot) -> bool:
        """Draw a straight line between the middles of two labels. Return False if it meets ink."""
        (x, top), (to_x, bottom) = sorted((start, end), key=lambda spot: spot[1])
        rows = range(top + 1, bottom)
        spots = [(x + round((to_x - x) * (y - top) / (bottom - top)), y) for y in rows]
        if not spots or any(spot in self._ink for spot in spots):
            return False
        self._ink.update(dict.fromkeys(spots, Span("\\" if to_x > x else "/", DIM)))
        return True

    def lines(self) -> Iterator[Line]:
        """Yield the rows that have ink on them."""
        left = min(x for x, _ in self._ink) - 2
        for y in sorted({y for _, y in self._ink}):
            yield [self._ink.get((x, y), Span(" ")) for x in range(left, self._width)]

    def _route(self, start: Sequence[Spot], end: Sequence[Spot]) -> list[Step]:
        """Search by A* for the cheapest line. Its last step is on the label at its end."""
        (left, row), right = end[0], end[-1][0]
        came: dict[Step, Step | None] = {}
        queue: list[tuple[float, float, Step, Step | None]] = []

        def offer(cost: float, spot: Spot, way: Spot, before: Step | None) -> None:
            x, y = spot[0] + way[0], spot[1] + way[1]
            arrives = before is not None and before[1] == way and spot not in self._ink
            toll = 0 if arrives and (x, y) in end else self._toll((x, y), way)
            if toll is not None and ((x, y), way) not in came:
                ahead = max(0, left - x, x - right) + 2 * max(0, abs(y - row) - 1)
                heapq.heappush(queue, (cost + toll + ahead, cost + toll, ((x, y), way), before))

        for index, spot in enumerate(start):
            for way in _HEADS:
                if (spot[0] + way[0], spot[1] + way[1]) not in self._ink:
                    offer(abs(index - len(start) // 2) / 2 if way[1] else 0, spot, way, None)
        while queue:
            _, cost, step, before = heapq.heappop(queue)
            if step in came:
                continue
            came[step] = before
            spot, into = step
            if spot in end:
                return _traced(came, step)
            for way in _HEADS:
                if way == into:
                    offer(cost, spot, way, step)
                elif (into, way) in _STROKES and spot not in self._ink and before:
                    offer(cost + _BEND, spot, way, step)
        return []

    def _toll(self, spot: Spot, way: Spot) -> int | None:
        if spot in self._labels or not (0 <= spot[0] < self._width and 0 <= spot[1] < self._height):
            return None
        length = 2 if way[1] else 1
        crossing = _CROSSING
        if spot in self._beside_labels:
            length += _GRAZE
            crossing *= 2
        if spot not in self._ink:
            x, y = spot
            hugs = way[1] != 0 and ((x - 1, y) in self._ink or (x + 1, y) in self._ink)
            return length + _HUG if hugs else length
        crosses = self._ink[spot].text == ("─" if way[1] else "│")
        return length + crossing if crosses else None


def _traced(came: dict[Step, Step | None], last: Step) -> list[Step]:
    route = [last]
    while before := came[route[-1]]:
        route.append(before)
    return route[::-1]
