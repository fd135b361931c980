"""Travel to a known place, a command at a time, by places that are proved safe."""

from collections.abc import Iterator

from wumpus.core import Command, Place, Refused, Session, claims, place_name
from wumpus.play.presenter.notebook import proves_safe
from wumpus.play.presenter.walking import (
    first_step,
    holds_any,
    known_place,
    plainly_clear,
    something_moved,
)
from wumpus.play.words import wording


def journey(session: Session, goal: Place, *, reasons: bool = True) -> Iterator[Command]:
    """Yield the commands that lead to a place. Send each before asking for the next.

    It stops short at any news, and raises `Refused` where there is no safe way on. Only a
    place next to the one that it starts from is entered without a proof. Unless it ``reasons``,
    it keeps to what is plainly clear, and so gives no deduction away.
    """
    if session.frames[-1].at == goal:
        raise Refused(f"you are in {_named(session, goal)} already")
    was_beside = is_beside(session, goal)
    while session.frames[-1].at != goal:
        step = _direct_step(session, goal) if was_beside else None
        command, to = step or _safe_step(session, goal, reasons=reasons)
        known = known_place(session, to)
        sensed = {*known.percepts, *known.readings}
        things = known.things
        yield command
        here = known_place(session, session.frames[-1].at)
        # A warning that has ceased, as a dead wumpus's has, is no reason to stop.
        senses_more = not sensed.issuperset((*here.percepts, *here.readings))
        if _has_news(session) or senses_more or (here.at, here.things) != (to, things):
            return


def is_beside(session: Session, goal: Place) -> bool:
    """Say whether a place can be entered without crossing another."""
    return _direct_step(session, goal) is not None


def _direct_step(session: Session, goal: Place) -> tuple[Command, Place] | None:
    return first_step(session, lambda place: place == goal, lambda _place: False)


def _has_news(session: Session) -> bool:
    """Words that this place has said before are no news, unless they tell that something moved."""
    *earlier, frame = session.frames
    heard = {event.text for past in earlier if past.at == frame.at for event in past.events}
    is_new = any(event.text and event.text not in heard for event in frame.events)
    return frame.status != "playing" or is_new or something_moved(session)


def _safe_step(session: Session, goal: Place, *, reasons: bool) -> tuple[Command, Place]:
    hint = session.hint()
    name = _named(session, goal)
    plain = None if reasons else plainly_clear(session)
    stats = session.frames[-1].stats
    shut = {lock.kind for lock in session.claims.of(claims.Locks) if stats.get(lock.needs, 1) < 1}

    def is_goal(place: Place) -> bool:
        return place == goal

    def is_safe(place: Place) -> bool:
        is_allowed = plain is None or place in plain
        return is_allowed and proves_safe(hint, known_place(session, place))

    def may_cross(place: Place) -> bool:
        return is_safe(place) and not holds_any(known_place(session, place), shut)

    if not is_safe(goal) and is_beside(session, goal):
        doubt = "is not proved safe" if reasons else "takes some thought"
        raise Refused(f"{name} {doubt}, so the last step is yours")
    if step := first_step(session, is_goal, may_cross):
        return step
    if first_step(session, is_goal, lambda place: known_place(session, place).visited):
        raise Refused(f"no way to {name} is proved safe now. Go step by step")
    if known_place(session, goal).seen and first_step(session, is_goal, lambda _place: True):
        places = wording.plural(session.presentation.display.place)
        raise Refused(f"the way to {name} leads through {places} that you have yet to clear")
    raise Refused(f"you know of no way to {name} from here")


def _named(session: Session, place: Place) -> str:
    return f"{session.presentation.display.place} {place_name(place)}"
