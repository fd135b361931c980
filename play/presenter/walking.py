"""What travel and exploring share: the next step to somewhere, and what needs no thought."""

import math
from collections.abc import Callable, Iterator

from wumpus.core import (
    Command,
    Grid,
    Knowledge,
    KnownPlace,
    Place,
    Pose,
    Router,
    Session,
    claims,
    distances,
)


class KnownWays:
    """The player's map, as a `Router` reads one."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.exits = knowledge.exits
        self.ahead = knowledge.ahead
        self._places = knowledge.places

    def linked(self, place: Place) -> Place | None:
        return next(iter(self._places[place].exits), None) if place in self._places else None

    def through(self, start: Place, to: Place) -> list[Place]:
        return [to]


def first_step(
    session: Session,
    is_goal: Callable[[Place], bool],
    may_cross: Callable[[Place], bool],
    may_take: Callable[[Place, Place], bool] = lambda _start, _end: True,
) -> tuple[Command, Place] | None:
    """Return the first command of the shortest way to a goal, and where that command leads."""
    frame = session.frames[-1]
    verbs = [act for act in session.claims.of(claims.Acts) if act.verb in frame.verbs]
    router = Router(KnownWays(session.knowledge), list(filter(_is_sure, verbs)))

    def toll(start: Place, end: Place) -> float:
        return 0 if may_take(start, end) else math.inf

    for route in router.routes(Pose(frame.at, frame.facing), toll, may_cross):
        if route.pose.at != frame.at and is_goal(route.pose.at):
            steps = route.steps()
            after = steps[1][0] if len(steps) > 1 else route.pose
            return steps[0][1], after.at
    return None


def _is_sure(act: claims.Acts) -> bool:
    return not (isinstance(act, claims.Walks) and (act.slips or act.express))


def known_place(session: Session, place: Place) -> KnownPlace:
    return session.knowledge.places.get(place) or KnownPlace(place)


def holds_any(known: KnownPlace, kinds: set[str]) -> bool:
    """Say whether a place was seen or said to hold one of some kinds."""
    return not kinds.isdisjoint((*known.things, *known.rumours))


def warnings_of(session: Session) -> list[claims.Sensed]:
    """Return the claims of the percepts that warn of a danger."""
    dangers = set(session.claims.dangers)
    return [sense for sense in session.claims.of(claims.Sensed) if dangers.intersection(sense.of)]


def plainly_clear(session: Session) -> set[Place]:
    """Return the places that have been visited, or lie next to one that gave no warning.

    In a cave whose map is in sight, such a place clears as far as every warning would carry.
    """
    knowledge = session.knowledge
    warnings = warnings_of(session)
    reaches_corners = bool(warnings) and all(sense.diagonals for sense in warnings)
    visited = [known for known in knowledge.places.values() if known.visited]
    # Nothing is sensed in a passage, so one is only as quiet as the place that leads into it.
    quiet = [each.at for each in visited if _is_quiet(each, warnings) and not each.passage]
    passages = {known.at for known in visited if known.passage}
    clear = {known.at for known in visited}
    for place in quiet:
        exits = knowledge.exits(place)
        clear.update(exits)
        quiet.extend(passages.intersection(exits))
        passages.difference_update(exits)
        if reaches_corners:
            clear.update(_corners(knowledge, place))
    if is_cave_in_sight(knowledge):
        absent = {each.kind for each in session.claims.of(claims.Placed) if each.count == (0, 0)}
        possible = [sense for sense in warnings if not absent.issuperset(sense.of)]
        for place in quiet:
            reach = _reach_of_silence(knowledge.places[place], possible)
            clear.update(distances(place, knowledge.exits, reach))
    return clear


def is_cave_in_sight(knowledge: Knowledge) -> bool:
    """Say whether the player has seen every room that they know of."""
    return not knowledge.frame.size and all(known.seen for known in knowledge.places.values())


def _reach_of_silence(quiet: KnownPlace, warnings: list[claims.Sensed]) -> int:
    """A distance is silence about all that is nearer."""
    readings = dict(quiet.readings)
    reaches = (
        readings[sense.percept] - 1 if sense.percept in quiet.percepts else sense.within
        for sense in warnings
    )
    return min(reaches, default=1)


def _is_quiet(known: KnownPlace, warnings: list[claims.Sensed]) -> bool:
    """Say whether a place warned of nothing next door. A distance above 1 is no such warning."""
    readings = dict(known.readings)
    return all(
        sense.reading == "distance" and readings.get(sense.percept, 0) > 1
        for sense in warnings
        if sense.percept in known.percepts
    )


def _corners(knowledge: Knowledge, square: Place) -> Iterator[Place]:
    if knowledge.frame.size and isinstance(square, tuple):
        grid = Grid(*knowledge.frame.size, wrap=bool(knowledge.wrap))
        for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            yield grid.wrapped((square[0] + dx, square[1] + dy))


def something_moved(session: Session) -> bool:
    """Say whether the last turn told that something has moved."""
    stirrings = {id for move in session.claims.of(claims.Moves) for id in (move.told, move.alarm)}
    return any(event.text and event.id in stirrings for event in session.frames[-1].events)
