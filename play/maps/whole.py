"""Lay out a cave that is known in full: draft it in several ways, and keep the clearest."""

import cmath
import itertools
import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wumpus.core import Place
from wumpus.play.maps import sketches
from wumpus.play.maps.links import Links, Pair, both_ways, numbered, pairs_of, parts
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
from wumpus.play.maps.tunnels import LONGEST
from wumpus.play.maps.untangling import untangled

# The careful methods take time in step with the square of these, so bigger caves skip them.
_FEW_ROOMS = 64
_FEW_TUNNELS = 130
_SOME_ROOMS = 160
_FEW_CROSSINGS = 4
_TANGLE = 14
_NUDGES = [0j, *(step for ring in (1, 2, 3, 4) for step in circle(6 * ring, ring * 0.55))]


class Layout(NamedTuple):
    """A spot for each room. If ``signposted``, no long tunnel is meant to be drawn."""

    spots: dict[Place, complex]
    signposted: bool


def lay_out(exits: Mapping[Place, Iterable[Place]]) -> Layout:
    """Lay out a cave, given the exits of each room. The same cave gets the same plan."""
    neighbours = both_ways(exits)
    plans = []
    signposted = False
    for rooms in parts(neighbours):
        spots, needs_signposts = _connected(numbered(neighbours, rooms))
        plans.append(dict(zip(rooms, spots, strict=True)))
        signposted |= needs_signposts
    return Layout(_shelved(plans), signposted)


def _shelved(plans: list[dict[Place, complex]]) -> dict[Place, complex]:
    """Put the plans of a cave's separate parts side by side, in rows."""
    boxed = [(Box.around(plan.values()).grown(SPAN * 0.7), plan) for plan in plans]
    boxed.sort(key=lambda item: -round(item[0].size.imag, 6))
    width = math.sqrt(2 * sum(box.size.real * box.size.imag for box, _ in boxed))
    spots: dict[Place, complex] = {}
    x = top = bottom = 0.0
    for box, plan in boxed:
        if x > width:
            x, top = 0, bottom
        shift = complex(x - box.low.real, top - box.high.imag)
        spots.update((room, spot + shift) for room, spot in plan.items())
        x, bottom = x + box.size.real, min(bottom, top - box.size.imag)
    return spots


def _connected(links: Links) -> tuple[list[complex], bool]:
    if len(links) < 3:
        return [complex(SPAN * room) for room in range(len(links))], False
    pairs = pairs_of(links)
    if len(links) > _FEW_ROOMS or len(pairs) > _FEW_TUNNELS:
        return _big(links, pairs), True

    def muddle(spots: list[complex]) -> float:
        return round(_muddle(spots, pairs), 4)

    tries = 8 if len(links) <= 32 else 3
    sprung = sorted(sketches.sprung(links, tries), key=muddle)
    drafts = [_tidied(draft, links) for draft in sprung[:3]]
    drafts += filter(None, map(_enlarged, sketches.stretched(links)))
    best = min(drafts, key=muddle)
    if (tangle := _crossings(best, pairs)) > _TANGLE:
        cost, tiled = min(
            ((_signposted(draft, pairs), draft) for draft in sketches.tiled(links)),
            key=lambda item: item[0],
        )
        if cost < tangle:
            return tiled, True
    if tangle > _FEW_CROSSINGS:
        return untangled(links, upright(best))[0], False
    return upright(best), False


def _signposted(spots: list[complex], pairs: list[Pair]) -> float:
    """Return the crossings of a plan whose long tunnels are signposts, which count as worse."""
    short = [(a, b) for a, b in pairs if abs(spots[a] - spots[b]) <= LONGEST]
    return _crossings(spots, short) + 1.4 * (len(pairs) - len(short))


def _crossings(spots: list[complex], pairs: list[Pair]) -> int:
    lines = [(spots[a], spots[b]) for a, b in pairs]
    return sum(crosses(*one, *other) for one, other in itertools.combinations(lines, 2))


def _big(links: Links, pairs: list[Pair]) -> list[complex]:
    def short_tunnels(spots: list[complex]) -> int:
        return sum(abs(spots[a] - spots[b]) < 2.1 * SPAN for a, b in pairs)

    threaded = sketches.threaded(links)
    if short_tunnels(threaded) > 0.97 * len(pairs):
        return threaded
    spread = _spread(sketches.projected(links))
    if not spread or short_tunnels(spread) < 0.85 * len(pairs):
        return threaded
    if len(links) <= _SOME_ROOMS:
        return upright(_tidied(next(sketches.sprung(links, 1)), links))
    return spread


def _spread(draft: list[complex]) -> list[complex] | None:
    """Nudge each room off the others, or give up if the draft is too crowded for that."""
    spots = Spots()
    for room, wish in enumerate(draft):
        free = (wish + nudge for nudge in _NUDGES if not spots.near(wish + nudge, GAP))
        if (spot := next(free, None)) is None:
            return None
        spots.put(room, spot)
    return list(spots.of.values())


def _enlarged(draft: list[complex]) -> list[complex] | None:
    closest = min(abs(a - b) for a, b in itertools.combinations(draft, 2))
    return [spot * (GAP + 0.05) / closest for spot in draft] if closest > 0.05 else None


def _tidied(draft: list[complex], links: Links) -> list[complex]:
    """Move the rooms that touch another room, or a tunnel that is not theirs."""
    neighbours: dict[Place, Iterable[Place]] = dict(enumerate(links))
    pairs = pairs_of(links)
    roominess = min(max(1, len(pairs) / len(links) * 0.75), 2)
    draft = [spot * roominess for spot in draft]
    spots = Spots(dict(enumerate(draft)))
    for _, room in itertools.product(range(2), range(len(links))):
        here = draft[room]
        spots.lift(room)
        lines = ((draft[a], draft[b]) for a, b in pairs if room not in (a, b))
        if spots.near(here, GAP) or any(distance_to_line(here, *at) < CLEARANCE for at in lines):
            draft[room] = best_spot(room, here, spots, neighbours, loyalty=2.5)
        spots.put(room, draft[room])
    return draft


def _muddle(spots: list[complex], pairs: list[Pair]) -> float:
    """Return how hard a plan is to read: its crossings, its near misses, and its sprawl."""
    grazes = sum(
        max(0, CLEARANCE - distance_to_line(spot, spots[a], spots[b]))
        for room, spot in enumerate(spots)
        for a, b in pairs
        if room != a and room != b
    )
    centre = sum(spots) / len(spots)
    return _crossings(spots, pairs) + 10 * grazes + 2 * max(abs(spot - centre) for spot in spots)


def upright(spots: list[complex]) -> list[complex]:
    """Turn a long plan to lie from west to east, and a round one to point north."""
    centre = sum(spots) / len(spots)
    spots = [spot - centre for spot in spots]
    lean = sum(spot * spot for spot in spots)
    if abs(lean) > 0.05 * sum(abs(spot) ** 2 for spot in spots):
        turn = 1 / cmath.sqrt(unit(lean))
    else:
        turn = 1j / unit(max(spots, key=lambda spot: round(abs(spot), 3)))
    return [spot * turn for spot in spots]
