"""Redraw a small cave's plan so that its tunnels do not cross, as like the old plan as can be."""

import cmath
import itertools
import math
from collections.abc import Collection, Sequence

from wumpus.play.maps import sketches
from wumpus.play.maps.embedding import Embedding
from wumpus.play.maps.links import Links, Pair, both_ways, pair_of, pairs_of, parts
from wumpus.play.maps.placing import best_spot
from wumpus.play.maps.space import (
    CLEARANCE,
    GAP,
    SPAN,
    Box,
    Spots,
    circle,
    crosses,
    distance_to_line,
    unit,
)

MOST_ROOMS = 40
MOST_TUNNELS = 70
"""The work grows with the square of the size, so bigger caves are left as they are."""

_STARTS = 8
_STRETCHED = 1.8 * SPAN
_SWEEPS = 70
# A plan that is no larger than this is easily read in a small window.
_FRAME = 11.5 + 6.8j
_ELBOW = 1.55
_BERTH = 0.72
_STRIDE = 0.25


def untangled(
    links: Links, spots: Sequence[complex], tolerated: int = 0
) -> tuple[list[complex], int]:
    """Return a better plan, or the same if it is good; and how many of its tunnels lie loose.

    A loose tunnel crosses others, so it must go round them or be signposted. As many as are
    ``tolerated`` are no reason to search for another way to lay the cave flat.
    """
    pairs, old = pairs_of(links), list(spots)
    if len(links) > MOST_ROOMS or len(pairs) > MOST_TUNNELS:
        return old, 0
    draft = old
    loose = crossers(old, pairs)
    if len(loose) > tolerated:
        draft = _tucked(links, old, loose)
        loose = crossers(draft, pairs)
    # A cave of many tunnels would be turned over at every step, for the sake of one crossing.
    margin = 2 if sum(len(own) > 3 for own in links) > 2 else min(tolerated, 1)
    if len(loose) > tolerated and len(loose) > margin:
        joined = _bridged(links, old)
        flat, left = _flattened(joined, old)
        if len(left) + margin < len(loose):
            return _relaxed(flat, pairs_of(joined), left, old), len(left)
    if not _is_roomy(draft, [pair for pair in pairs if pair not in loose]):
        draft = _relaxed(draft, pairs, loose, old)
    return draft, len(loose)


def evened(links: Links, spots: list[complex]) -> list[complex]:
    """Return a plan with tunnels of one length, if this has stretched ones and that lies flat.

    A lattice that was folded the wrong way as it grew has no crossing, only slivers.
    """
    pairs = pairs_of(links)
    if len(links) > MOST_ROOMS or len(parts(dict(enumerate(links)))) > 1:
        return spots
    longest = _longest(spots, pairs)
    if longest < _STRETCHED:
        return spots
    even = next(sketches.sprung(links, 1))
    if _longest(even, pairs) > 0.75 * longest or crossers(even, pairs):
        return spots
    even = aligned(even, spots)
    return even if _is_roomy(even, pairs) else _relaxed(even, pairs, (), even)


def _longest(spots: list[complex], pairs: list[Pair]) -> float:
    return round(max((abs(spots[a] - spots[b]) for a, b in pairs), default=0), 6)


def _flattened(links: Links, old: list[complex]) -> tuple[list[complex], set[Pair]]:
    """Return a rough plan of a connected cave, in which only the fewest, loose, tunnels cross."""
    starts = range(0, len(links), math.ceil(len(links) / _STARTS))
    found = [Embedding(links, start) for start in starts]
    fewest = min(len(each.loose) for each in found)
    drafts = [
        (aligned(_hung(links, each, rim), old), each.loose)
        for each in found
        if len(each.loose) == fewest
        for rim in _rims(each)
    ]
    return min(drafts, key=lambda item: round(_apart(item[0], old), 6))


def _tucked(links: Links, old: list[complex], loose: set[Pair]) -> list[complex]:
    """Move each end of a loose tunnel close to a neighbour, if fewer tunnels cross then."""
    spots, pairs = list(old), pairs_of(links)
    for room in sorted({*itertools.chain(*loose)}, key=lambda room: (len(links[room]), room)):
        lines = [(spots[a], spots[b]) for a, b in pairs if room != a and room != b]
        ends = [spots[to] for to in links[room]]
        best = math.inf
        for spot in (old[room], *(end + step for end in ends for step in circle(8, 0.3 + 0.1j))):
            crossed = sum([crosses(spot, end, *line) for end in ends for line in lines])
            cost = 10.0 * crossed
            if spot != old[room]:
                cost += sum(abs(end - spot) for end in ends)
            if cost < best and any(distance_to_line(spot, *line) < 0.1 for line in lines):
                cost += 10
            if round(cost, 6) < best:
                best, spots[room] = round(cost, 6), spot
    return spots


def crossers(spots: Sequence[complex], pairs: Sequence[Pair]) -> set[Pair]:
    """Return few tunnels, and long ones, without which no two would cross."""
    crossed: dict[Pair, set[Pair]] = {}
    for (a, b), (c, d) in itertools.combinations(pairs, 2):
        if crosses(spots[a], spots[b], spots[c], spots[d]):
            crossed.setdefault((a, b), set()).add((c, d))
            crossed.setdefault((c, d), set()).add((a, b))
    loose: set[Pair] = set()

    def blame(pair: Pair) -> tuple[int, float]:
        return len(crossed[pair] - loose), round(abs(spots[pair[0]] - spots[pair[1]]), 6)

    while guilty := [pair for pair in crossed if pair not in loose and crossed[pair] - loose]:
        loose.add(max(guilty, key=blame))
    return loose


def _is_roomy(spots: list[complex], pairs: list[Pair]) -> bool:
    size = Box.around(spots).size
    if size.real > _FRAME.real + 1 or size.imag > _FRAME.imag + 0.6:
        return False
    if any(abs(a - b) < GAP for a, b in itertools.combinations(spots, 2)):
        return False
    return all(
        distance_to_line(spot, spots[a], spots[b]) >= CLEARANCE
        for room, spot in enumerate(spots)
        for a, b in pairs
        if room != a and room != b
    )


def _bridged(links: Links, spots: list[complex]) -> Links:
    """Join a cave's separate parts by imagined tunnels, each between the rooms nearest together."""
    joined = [list(own) for own in links]
    mainland, *islands = parts(dict(enumerate(links)))
    for island in islands:
        shores = itertools.product(mainland, island)
        a, b = min(shores, key=lambda ends: round(abs(spots[ends[0]] - spots[ends[1]]), 6))
        joined[a].append(b)
        joined[b].append(a)
        mainland += island
    return joined


def _rims(embedding: Embedding) -> list[int]:
    """Return the faces that are fit to be the outside: the longest, since it has most room."""
    sizes = [len(set(face)) for face in embedding.faces]
    return [face for face, size in enumerate(sizes) if size == max(sizes)][:2]


def _hung(links: Links, embedding: Embedding, outside: int) -> list[complex]:
    """Pin one face's rooms in a ring, and hang each other amid its neighbours and faces (Tutte)."""
    rim = list(dict.fromkeys(embedding.faces[outside]))
    around = [
        [to for to in own if pair_of(room, to) not in embedding.loose]
        for room, own in enumerate(links)
    ]
    for face in (face for index, face in enumerate(embedding.faces) if index != outside):
        for room in face:
            around[room].append(len(around))
        around.append(face)
    spots = [0j] * len(around)
    for room, spot in zip(rim, circle(len(rim), math.sqrt(len(links))), strict=True):
        spots[room] = spot
    inner = [room for room in range(len(around)) if room not in rim]
    for room in inner * 25:
        spots[room] = sum([spots[to] for to in around[room]]) / len(around[room])
    # The middle comes out cramped, and dead ends of one room lie on each other.
    return [spot + cmath.rect(0.004, 2.4 * room) for room, spot in enumerate(spots[: len(links)])]


def aligned(draft: list[complex], old: list[complex]) -> list[complex]:
    """Turn, mirror and shift a plan to lie as near as it can to another."""
    centre, old_centre = sum(draft) / len(draft), sum(old) / len(old)
    choices = []
    for mirrored in (False, True):
        about = [(z - centre).conjugate() if mirrored else z - centre for z in draft]
        turn = unit(sum((b - old_centre) * a.conjugate() for a, b in zip(about, old, strict=True)))
        choices.append([old_centre + z * turn for z in about])
    return min(choices, key=lambda spots: round(_apart(spots, old), 6))


def _apart(spots: list[complex], others: list[complex]) -> float:
    return sum(abs(a - b) for a, b in zip(spots, others, strict=True))


def _relaxed(
    draft: list[complex], pairs: list[Pair], loose: Collection[Pair], old: list[complex]
) -> list[complex]:
    """Let tunnels pull and rooms push, but never so far that a room passes through a tunnel."""
    spots = list(draft)
    laid = [pair for pair in pairs if pair not in loose]
    centre = Box.around(old).centre
    frame = Box(centre - _FRAME / 2, centre + _FRAME / 2)
    for sweep in range(_SWEEPS):
        force = [0.25 * (frame.nearest(z) - z) + 0.02 * unit(was - z) * min(abs(was - z), 1)
                 for z, was in zip(spots, old, strict=True)]  # fmt: skip
        for a, b in pairs:
            apart = spots[b] - spots[a]
            slack = abs(apart) - SPAN
            pull = unit(apart) * (0.01 if (a, b) in loose else 0.16 * min(slack, 1 + slack / 4))
            force[a], force[b] = force[a] + pull, force[b] - pull
        for a, b in itertools.combinations(range(len(spots)), 2):
            if (gap := abs(apart := spots[b] - spots[a])) < _ELBOW:
                push = unit(apart) * (0.12 * (_ELBOW - gap) + 1.2 * max(0, GAP + 0.2 - gap))
                force[a], force[b] = force[a] - push, force[b] + push
        walls = _fend_off(spots, laid, force)
        stride = _STRIDE * min(1, 0.1 + 1.5 * (1 - sweep / _SWEEPS))
        for room, own in enumerate(walls):
            move = unit(force[room]) * min(abs(force[room]), stride)
            closing = max([(move / wall).real for wall in own], default=0)
            spots[room] += move * (0.45 / closing if closing > 0.45 else 1)
    return _parted(_widened(spots), laid)


def _parted(draft: list[complex], pairs: list[Pair]) -> list[complex]:
    """See that no two rooms touch: enlarge the plan a little, or else move one of them."""
    closest = min((abs(a - b) for a, b in itertools.combinations(draft, 2)), default=GAP)
    centre = Box.around(draft).centre
    scale = min(max(1.001 * GAP / (closest or 1), 1), 1.12)
    spots = Spots({room: centre + (spot - centre) * scale for room, spot in enumerate(draft)})
    neighbours = both_ways({room: [b for a, b in pairs if a == room] for room in spots.of})
    for room, spot in list(spots.of.items()):
        if len(spots.near(spot, GAP)) > 1:
            spots.lift(room)
            spots.put(room, best_spot(room, spot, spots, neighbours, loyalty=2.5))
    return [spots.of[room] for room in range(len(draft))]


def _widened(spots: list[complex]) -> list[complex]:
    """Stretch a tall plan sideways, where a screen has space to spare."""
    box = Box.around(spots)
    width = min(_FRAME.real, box.size.imag * 1.35) if box.size.imag > _FRAME.imag * 0.75 else 0
    stretch = min(max(width / (box.size.real or 1), 1), 1.4) - 1
    return [spot + (spot.real - box.centre.real) * stretch for spot in spots]


def _fend_off(spots: list[complex], pairs: list[Pair], force: list[complex]) -> list[list[complex]]:
    """Add the push between rooms and tunnels. Return the moves that would make them touch."""
    walls: list[list[complex]] = [[] for _ in spots]
    for a, b in pairs:
        start = spots[a]
        line = spots[b] - spots[a]
        middle = start + line / 2
        reach = abs(line) / 2 + _BERTH
        for room, spot in enumerate(spots):
            if abs(spot - middle) < reach and room != a and room != b:
                share = min(max(((spot - start) / (line or 1)).real, 0), 1)
                if 1e-6 < (gap := abs(away := spot - start - share * line)) < _BERTH:
                    push = away / gap * 0.5 * min(_BERTH / gap - 1, 4)
                    for each, part in ((room, 1), (a, share - 1), (b, -share)):
                        force[each] += push * part
                        walls[each].append(-away if each == room else away)
    return walls
