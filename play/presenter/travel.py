"""Travel to a known place, a command at a time, by places that are proved safe."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wumpus.core import (
    Command,
    KnownPlace,
    Place,
    Refused,
    Session,
    claims,
    place_name,
)
from wumpus.play.presenter.notebook import proves_safe

_COMPASS = {"north": 0, "east": 90, "south": 180, "west": 270}


class _Stance(NamedTuple):
    at: Place
    facing: int


class _Step(NamedTuple):
    command: Command
    to: _Stance


def journey(session: Session, goal: Place) -> Iterator[Command]:
    """Yield the commands that lead to a place. Send each before asking for the next.

    It stops short at any news, and raises `Refused` where there is no safe way on. Only a
    place next to the one that it starts from is entered without a proof.
    """
    if session.frames[-1].at == goal:
        raise Refused(f"you are in {_named(session, goal)} already")
    is_beside = _one_step(session, goal) is not None
    while session.frames[-1].at != goal:
        step = (_one_step(session, goal) if is_beside else None) or _safe_step(session, goal)
        known = session.knowledge.places.get(step.to.at, KnownPlace(step.to.at))
        expected = (step.to.at, known.percepts, known.readings, known.things)
        yield step.command
        frame = session.frames[-1]
        here = session.knowledge.places[frame.at]
        if _has_news(session) or (frame.at, here.percepts, here.readings, here.things) != expected:
            return


def _has_news(session: Session) -> bool:
    """Words that this place has said before are no news, unless they tell that something moved."""
    *earlier, frame = session.frames
    stirrings = {id for move in session.claims.of(claims.Moves) for id in (move.told, move.alarm)}
    heard = {event.text for past in earlier if past.at == frame.at for event in past.events}
    return frame.status != "playing" or any(
        event.text and (event.id in stirrings or event.text not in heard) for event in frame.events
    )


def _one_step(session: Session, goal: Place) -> _Step | None:
    return _search(session, goal, lambda _place: False)


def _safe_step(session: Session, goal: Place) -> _Step:
    knowledge, hint = session.knowledge, session.hint()

    def is_safe(place: Place) -> bool:
        return proves_safe(hint, knowledge.places.get(place, KnownPlace(place)))

    if not is_safe(goal) and _one_step(session, goal):
        raise Refused(f"{_named(session, goal)} is not proved safe, so the last step is yours")
    stats = session.frames[-1].stats
    shut = {lock.kind for lock in session.claims.of(claims.Locks) if stats.get(lock.needs, 1) < 1}

    def may_cross(place: Place) -> bool:
        known = knowledge.places.get(place, KnownPlace(place))
        return is_safe(place) and shut.isdisjoint((*known.things, *known.rumours))

    if step := _search(session, goal, may_cross):
        return step
    walked = {place for place, known in knowledge.places.items() if known.visited}
    if _search(session, goal, walked.__contains__):
        raise Refused(f"no way to {_named(session, goal)} is proved safe now. Go step by step")
    raise Refused(f"you know of no way to {_named(session, goal)} from here")


def _search(session: Session, goal: Place, may_cross: Callable[[Place], bool]) -> _Step | None:
    """Return the first step of the way that takes the fewest commands."""
    frame = session.frames[-1]
    acts = [act for act in session.claims.of(claims.Acts) if act.verb in frame.verbs]
    start = _Stance(frame.at, frame.facing or 0)
    first_steps: dict[_Stance, _Step | None] = {start: None}
    queue = [start]
    for stance in queue:
        for step in (step for act in acts for step in _steps(session, act, stance)):
            first = first_steps[stance] or step
            if step.to.at == goal:
                return first
            if step.to not in first_steps and (step.to.at == stance.at or may_cross(step.to.at)):
                first_steps[step.to] = first
                queue.append(step.to)
    return None


def _steps(session: Session, act: claims.Acts, stance: _Stance) -> Iterator[_Step]:
    """Yield where one verb is sure to lead."""
    knowledge, (at, facing) = session.knowledge, stance
    ways: list[tuple[tuple[object, ...], Place | None]] = []
    match act:
        case claims.Turns(degrees=degrees):
            yield _Step(Command(act.verb), _Stance(at, (facing + degrees) % 360))
        case claims.Walks() if act.slips or act.express:
            pass
        case claims.Walks(by="place"):
            ways = [((to,), to) for to in knowledge.exits(at)]
        case claims.Walks(by="ahead"):
            ways = [((), knowledge.ahead(at, facing))]
        case claims.Walks(by="compass"):
            ways = [((word,), knowledge.ahead(at, way)) for word, way in _COMPASS.items()]
        case claims.Walks(by="link") if at in knowledge.places:
            ways = [((), to) for to in knowledge.places[at].exits]
    for args, to in ways:
        if to is not None:
            yield _Step(Command(act.verb, args), _Stance(to, facing))


def _named(session: Session, place: Place) -> str:
    return f"{session.presentation.display.place} {place_name(place)}"
