"""First drafts of a cave's plan. Each method suits some caves; `whole` picks one."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence

from wumpus.play.maps.links import Links, hops_from
from wumpus.play.maps.space import SPAN, circle, unit

_PIVOTS = 8
# How many tunnels apart rooms are taken to be that have no known way between them.
_APART = 3
_LONGEST_RIM = 8
_LATTICE = 1.75
_SWAPS = 24_000
# What a tunnel is worth, by the square of its length in cells.
_NEARNESS = {1: 10, 2: 6}


def distances(links: Links, start: int, apart: int = _APART) -> list[int]:
    """Return how many tunnels lie between one room and each of the others."""
    hops = hops_from(dict(enumerate(links)), start)
    return [hops.get(room, apart) for room in range(len(links))]


def sprung(links: Links, tries: int) -> Iterator[list[complex]]:
    """Yield plans in which distance follows the number of tunnels (stress majorisation)."""
    table = [distances(links, room) for room in range(len(links))]
    springs = [
        [(other, steps * SPAN, steps**-2) for other, steps in enumerate(row) if steps]
        for row in table
    ]
    # Only `random()` is promised to give the same numbers on every Python.
    draw = random.Random(len(links)).random
    for attempt in range(tries):
        spots = [complex(draw(), draw()) * 4 for _ in links]
        if attempt % 2 == 0:
            spots = [spot + nudge / 20 for spot, nudge in zip(projected(links), spots, strict=True)]
        for _ in range(50):
            for room, own in enumerate(springs):
                here = spots[room]
                pull = 0j
                total = 0.0
                for other, length, weight in own:
                    apart = here - spots[other]
                    pull += weight * (spots[other] + apart * (length / (abs(apart) or 1)))
                    total += weight
                spots[room] = pull / (total or 1)
        yield spots


def stretched(links: Links) -> Iterator[list[complex]]:
    """Yield plans with a ring of rooms pinned as the rim, and the rest hung inside (Tutte).

    If the cave is a polyhedron and the ring is one of its faces, no tunnels cross.
    """
    for rim in _rims(links):
        spots = [0j] * len(links)
        for room, spot in zip(rim, circle(len(rim)), strict=True):
            spots[room] = spot
        weights = {room: [1.0] * len(links[room]) for room in range(len(links)) if room not in rim}
        for _ in range(3):
            for _ in range(60):
                for room, own in weights.items():
                    pulls = (spots[to] * w for to, w in zip(links[room], own, strict=True))
                    spots[room] = sum(pulls) / sum(own)
            # The middle comes out cramped, so swell it.
            for power in (1, 0.8):
                yield [unit(spot) * abs(spot) ** power for spot in spots]
            for room, own in weights.items():
                lengths = (abs(spots[to] - spots[room]) + 0.01 for to in links[room])
                own[:] = [w * length**0.5 for w, length in zip(own, lengths, strict=True)]


def _rims(links: Links) -> list[list[int]]:
    """Return a shortest ring through some tunnel, for each length that such rings have."""
    rims: dict[int, list[int]] = {}
    for start, end in ((a, b) for a, own in enumerate(links) for b in own if a < b):
        cut = [[to for to in own if {room, to} != {start, end}] for room, own in enumerate(links)]
        steps = distances(cut, start, -1)
        ring = [end]
        while steps[ring[-1]] > 0:
            ring.append(min(cut[ring[-1]], key=steps.__getitem__))
        if 3 <= len(ring) <= _LONGEST_RIM:
            rims.setdefault(len(ring), ring)
    return list(rims.values())


def projected(links: Links) -> list[complex]:
    """Return a plan from each room's distances to a few far-flung ones (pivot MDS)."""
    count = len(links)
    columns: list[list[float]] = []
    nearest = distances(links, 0)
    for _ in range(min(_PIVOTS, count)):
        steps = distances(links, max(range(count), key=nearest.__getitem__))
        nearest = list(map(min, nearest, steps)) if columns else steps
        mean = sum(step * step for step in steps) / count
        columns.append([step * step - mean for step in steps])
    means = [sum(row) / len(columns) for row in zip(*columns, strict=True)]
    columns = [[a - b for a, b in zip(column, means, strict=True)] for column in columns]
    products = [[_dot(a, b) for b in columns] for a in columns]
    axes: list[list[float]] = []
    for _ in "xy":
        axis = [math.sin(1 + index * (2 + len(axes))) for index in range(len(columns))]
        for _ in range(60):
            axis = [_dot(row, axis) for row in products]
            for earlier in axes:
                shared = _dot(axis, earlier)
                axis = [a - shared * b for a, b in zip(axis, earlier, strict=True)]
            length = math.hypot(*axis)
            axis = [a / length if length > 1e-6 else 0 for a in axis]
        axes.append(axis)
    rows = zip(*columns, strict=True)
    spots = [complex(_dot(row, axes[0]), _dot(row, axes[1])) for row in rows]
    lengths = [abs(spots[a] - spots[b]) for a, own in enumerate(links) for b in own]
    scale = SPAN * len(lengths) / (sum(lengths) or 1)
    return [spot * scale for spot in spots]


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(x * y for x, y in zip(a, b, strict=True))


def threaded(links: Links) -> list[complex]:
    """Return a plan that winds a long walk through the cave to and fro, row by row.

    A big random cave has no good plan. This one at least keeps a tunnel or two of each
    room short, and leaves space to signpost the others.
    """
    left = [len(own) for own in links]
    order: dict[int, None] = {}
    trail = [0]
    while trail:
        room = trail[-1]
        if room not in order:
            order[room] = None
            for to in links[room]:
                left[to] -= 1
        onward = [to for to in links[room] if to not in order]
        if onward:
            # Taking the room with the fewest ways on, short of none, makes the walk long.
            trail.append(min(onward, key=lambda to: left[to] or len(links)))
        else:
            trail.pop()
    width = math.ceil(math.sqrt(len(links) * 1.5))
    pitch = _pitch(links)
    spots = [0j] * len(links)
    for room, index in zip(order, itertools.count()):
        row, column = divmod(index, width)
        spots[room] = complex(width - 1 - column if row % 2 else column, -row) * pitch
    return spots


def tiled(links: Links) -> Iterator[list[complex]]:
    """Yield plans in rows and columns, shuffled until most tunnels are short (annealing).

    This unrolls a cave that wraps round. The tunnels that stay long get signposts.
    """
    count = len(links)
    draw = random.Random(len(links)).random
    widest = math.ceil(math.sqrt(count))
    for width in (widest, widest + 1):
        cells = [complex(n % width, n // width) for n in range(-(-count // width) * width)]
        worth = [[_NEARNESS.get(round(abs(a - b) ** 2), 0) for b in cells] for a in cells]
        own = [*links, *[()] * (len(cells) - count)]
        for _ in range(2):
            at = list(range(len(cells)))
            for step in range(_SWAPS, 0, -1):
                a = int(draw() * count)
                b = int(draw() * len(cells))
                here, there = worth[at[a]], worth[at[b]]
                gain = sum([there[at[to]] - here[at[to]] for to in own[a] if to != b])
                gain += sum([here[at[to]] - there[at[to]] for to in own[b] if to != a])
                if gain >= 0 or draw() < math.exp(gain / (1.5 + 4.5 * step / _SWAPS)):
                    at[a], at[b] = at[b], at[a]
            yield [cells[cell].conjugate() * _pitch(links) for cell in at[:count]]


def _pitch(links: Links) -> float:
    """Return the distance between rows that leaves space for each room's signposts."""
    return min(_LATTICE + 0.06 * max(0, sum(map(len, links)) / len(links) - 3), 3.2)
