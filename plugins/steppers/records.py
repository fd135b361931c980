"""The NumPy records that the kernel reads and writes.

The types do not depend on the level, so the kernel need not be compiled anew for each.

A *board* is a set of places in one integer: place n is bit n. Sets of kinds and of *signs*, which
are percepts and events, are kept in the same way. A *pose* numbers a place together with a heading.
A *chance* is out of `CERTAIN`.
"""

import functools
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = Any
"""One element of an array of one of these types. Compiled code reads its fields as attributes."""

MOST_PLACES = 64
MOST_EXITS = 64
MOST_KINDS = 32
MOST_STATS = 32
MOST_SIGNS = 62
MOST_CLAIMS = 128
MOST_MEETINGS = 64
CERTAIN = 2**32

PLAYER_KIND = 0
NO_KIND = 255
SCORE, TURN, SHOTS, NO_STAT = range(4)
NO_SIGN = 62
NEVER_SENSED = 63
NO_SIGNAL = 0
DEAL = -1
WAIT = -2
"""In place of an action: begin a new game, or leave this one as it is."""
PLAYING, WON, OVER = range(3)
"""The first numbers of endings. A level's other endings follow."""


class ActionCategory(IntEnum):
    """What an action does."""

    TURNS = 0
    WALKS = 1
    SIGNALS = 2
    SHOOTS = 3
    LEAVES = 4
    REFUSED = 5


class Effect(IntEnum):
    """The class of the claim that a `REACTION` stands for."""

    HARMS = 0
    CARRIES = 1
    TAKES = 2
    FOUND = 3
    MOVES = 4
    WINS = 5


class Column(IntEnum):
    """What a column of the memory shows."""

    NOTHING = 0
    PLAYER = 1
    FACING = 2
    SEEN = 3
    VISITED = 4
    PERCEPT = 5
    THING = 6
    RUMOUR = 7
    START = 8
    ARROW_MISSED = 9
    ARROW_HIT = 10
    EVENT = 11


def _record(**fields: Any) -> np.dtype[Any]:
    """Declare a record type. A field is a type, or a type and the shape of an array of it."""
    return np.dtype(list(fields.items()), align=True)


_SMALL = np.uint8
_NUMBER = np.int64
_SET = np.int64

ACTION = _record(
    next_pose=np.uint32,
    next_place=_SMALL,
    category=_SMALL,
    arrives=_SMALL,
    ticks=_SMALL,
    told=_SMALL,
    signal=_SMALL,
    stat=_SMALL,  # The ammunition, or the prize.
    needs_stat=_SMALL,
)
"""What one action does in one pose. It is small, so that all fit the processor's nearest cache."""

FLIGHT = _record(line=_SET, path=(_SMALL, MOST_PLACES))
"""Where the missile of an action flies: as a board, and place by place."""

REACTION = _record(
    chance=_NUMBER,
    amount=_NUMBER,
    avoid=_SET,
    on_arrival_of=_SET,  # The kinds whose coming sets it off, if it is a meeting.
    effect=_SMALL,
    kind=_SMALL,
    signal=_SMALL,
    stat=_SMALL,
    tag=_SMALL,
    ending=_SMALL,
    told=_SMALL,
    other_told=_SMALL,  # The event `spared`, or `alarm`.
    dies=_SMALL,
    leaves=_SMALL,
    anywhere=_SMALL,
)
"""What a thing does when it is met, or on a signal."""

GUARD = _record(tag=_SMALL, stat=_SMALL, told=_SMALL)

TARGET = _record(kind=_SMALL, dies=_SMALL, leaves=_SMALL, told=_SMALL)

SENSE = _record(sign=_SMALL, kind=_SMALL, zone=(_SET, MOST_PLACES))
"""One kind that gives a percept that never errs. The zone is by the player's place."""

NOISY_SENSE = _record(
    kinds=_SET,
    misses=_NUMBER,
    false_alarms=_NUMBER,
    sign=_SMALL,
    zone=(_SET, MOST_PLACES),
)

BOUND = _record(least=_NUMBER, below=_NUMBER, stat=_SMALL)

JUDGE = _record(
    gone=_SET,
    left=_SET,
    at=_SET,
    ending=_SMALL,  # `PLAYING` for a refill, which tops up the stat of its first bound.
    told=_SMALL,
    bound_count=_SMALL,
    bounds=(BOUND, MOST_STATS),
)

PLACEMENT = _record(
    chance=_NUMBER,
    fewest=_NUMBER,
    most=_NUMBER,
    apart=_SET,
    away_from=_SET,
    kind=_SMALL,
    may_lack=_SMALL,
    apart_from_all=_SMALL,
    keeps_routes=_SMALL,
    is_goal=_SMALL,
    is_single=_SMALL,  # There is one, and any free place will do.
    too_near=(_SET, MOST_PLACES),  # By the place of a thing that it keeps away from.
)
"""How one kind is put in random places."""

RULES = _record(
    everywhere=_SET,
    open_places=_SET,  # Those in which no kind is fixed.
    fixed_goals=_SET,
    deadly_kinds=_SET,
    unkillable_kinds=_SET,  # The deadly ones that cannot be killed.
    target_kinds=_SET,
    momentary=_SET,  # The events that are percepts too.
    place_count=_NUMBER,
    heading_count=_NUMBER,
    kind_count=_NUMBER,
    sign_count=_NUMBER,
    signal_reaction_count=_NUMBER,
    guard_count=_NUMBER,
    target_count=_NUMBER,
    sense_count=_NUMBER,
    noisy_sense_count=_NUMBER,
    judge_count=_NUMBER,
    placement_count=_NUMBER,
    otherwise=_SMALL,  # The percept that is sensed when no other is.
    health=_SMALL,
    beat_signal=_SMALL,
    miss_signal=_SMALL,
    miss_told=_SMALL,
    arrow_ending=_SMALL,
    fixed=(_SET, MOST_KINDS),
    first_stats=(_NUMBER, MOST_STATS),
    stat_points=(_NUMBER, MOST_STATS),
    ending_points=(_NUMBER, 256),
    meetings=(REACTION, MOST_MEETINGS),
    signal_reactions=(REACTION, MOST_CLAIMS),  # To signals, and to the beat.
    guards=(GUARD, MOST_CLAIMS),
    targets=(TARGET, MOST_KINDS),
    senses=(SENSE, MOST_CLAIMS),
    noisy_senses=(NOISY_SENSE, MOST_CLAIMS),
    judges=(JUDGE, MOST_CLAIMS),
    placements=(PLACEMENT, MOST_KINDS),
    meetings_of=(_SET, MOST_KINDS),  # By kind, a set of numbers in `meetings`.
    exit_counts=(_SMALL, MOST_PLACES),
    exits=(_SMALL, (MOST_PLACES, MOST_EXITS)),
    onward=(_SET, (8, 256)),  # For each byte of a board, where the exits of its places lead.
)
"""A level. Each list of claims is in the rules' order, and is as long as its count."""


def game_type(kinds: int, stats: int, *, remembers: bool) -> np.dtype[Any]:
    """Return the type of one game's state.

    With thousands of games, speed depends on how few bytes each takes. But each type is compiled
    apart, so there are only three.
    """
    for room_for_kinds, room_for_stats in ((5, 6), (12, 15)):
        if kinds <= room_for_kinds and stats <= room_for_stats and not remembers:
            return _game_type(room_for_kinds, room_for_stats, remembers=False)
    return _game_type(MOST_KINDS, MOST_STATS, remembers=True)


@functools.cache
def _game_type(kinds: int, stats: int, *, remembers: bool) -> np.dtype[Any]:
    return _record(
        dice=np.uint64,
        told=_SET,
        sensed=_SET,  # What the senses gave when they were last used.
        arrivals=_SET,  # The kinds that have come to a place, and not yet met what is there.
        pose=np.uint32,
        at=_SMALL,
        home=_SMALL,
        ending=_SMALL,
        changed=_SMALL,  # Whether anything has moved since the senses were used.
        stats=(_NUMBER, stats),
        boards=(_SET, kinds),
        last_turn=(_LAST_TURN, 1 if remembers else 0),
    )


_LAST_TURN = _record(aimed_at=_SET, times_told=(_SMALL, 64), carried_from=(_SET, MOST_KINDS))
"""What only the memory needs to know of a turn. It clears what it has read."""

MEMORY = _record(
    visited=_SET,
    told=_SET,
    arrow_missed=_SET,
    arrow_hit=_SET,
    things=(_SET, MOST_KINDS),
    rumours=(_SET, MOST_KINDS),
    # The places not visited since one of a kind may have moved; and since one moved or died.
    since_move=(_SET, MOST_KINDS),
    since_change=(_SET, MOST_KINDS),
    deaths=(_NUMBER, MOST_KINDS),
    percepts=(_SET, 64),
    events=(_SET, 64),
)

COLUMN = _record(
    sources=_SET,  # The kinds whose change puts the percept of this name in doubt.
    shows=_SMALL,
    kind=_SMALL,
    sign=_SMALL,
    quarter=_SMALL,
)

MEMORY_RULES = _record(
    hit_events=_SET,
    dangers=_SET,
    always_moving=_SET,
    sees=_SMALL,
    # By kind: the events that say that one may have moved, may have died, and did die.
    move_events=(_SET, MOST_KINDS),
    death_events=(_SET, MOST_KINDS),
    sure_death_events=(_SET, MOST_KINDS),
    most_alive=(_NUMBER, MOST_KINDS),
    rows=(_NUMBER, MOST_PLACES),
    # By place: the ways out that a visit to it shows, and whose other ends lead back.
    tunnels=(_SET, MOST_PLACES),
    two_way=_SMALL,
)
