"""Visit the places that need no thought, so that each turn left to the player is a decision."""

from collections.abc import Iterator

from wumpus.core import Command, Place, Refused, Session, claims
from wumpus.play.presenter.notebook import proves_safe
from wumpus.play.presenter.walking import (
    first_step,
    holds_any,
    known_place,
    plainly_clear,
    something_moved,
    warnings_of,
)
from wumpus.play.words import wording


def is_worth_offering(session: Session) -> bool:
    """Say whether to suggest exploring in this level. It can be typed all the same."""
    shown = session.presentation
    if not shown.coached or shown.controls.real_time or session.has_agent:
        return False
    # The first lesson of a course is the very thing that exploring does.
    if shown.display.teaches and shown.level == 1 and not shown.ladder:
        return False
    return _can_tell_one_way_tunnels(session)


def _can_tell_one_way_tunnels(session: Session) -> bool:
    knowledge = session.knowledge
    shapes = session.claims.of(claims.Shaped)
    if knowledge.frame.size or any(shape.geometry or shape.two_way == 1 for shape in shapes):
        return True
    return any(known.seen and not known.visited for known in knowledge.places.values())


def exploration(session: Session) -> Iterator[Command]:
    """Yield commands, nearest place first. Send each before asking for the next.

    A warning does not stop it, but other news does. Raises `Refused` if it cannot begin.
    """
    tried: set[Place] = set()
    step = _next_step(session, tried)
    if step is None:
        raise Refused(_why_not(session))
    while step:
        command, to = step
        start = session.frames[-1].at
        is_new = not known_place(session, to).visited
        yield command
        if is_new:
            tried.add(to)  # It may have been a wall.
        if session.frames[-1].at not in (start, to) or _needs_thought(session, is_new=is_new):
            return
        step = _next_step(session, tried)


def _next_step(
    session: Session, tried: set[Place], *, one_way: bool = False
) -> tuple[Command, Place] | None:
    hint = session.hint()
    plain = plainly_clear(session)
    # To open a lock may spend a key, and that is a decision.
    locks = {lock.kind for lock in session.claims.of(claims.Locks)}

    def may_enter(place: Place) -> bool:
        known = known_place(session, place)
        is_barred = not known.visited and (place in tried or holds_any(known, locks))
        return place in plain and not is_barred and proves_safe(hint, known)

    def is_goal(place: Place) -> bool:
        return not known_place(session, place).visited and may_enter(place)

    def may_take(start: Place, end: Place) -> bool:
        return one_way or _has_way_back(session, start, end)

    step = first_step(session, is_goal, may_enter, may_take)
    assessment = session.assess(step[0]) if step else None
    if assessment and assessment.verdict == "safe" and (one_way or not assessment.no_return):
        return step
    return None


def _has_way_back(session: Session, start: Place, end: Place) -> bool:
    knowledge = session.knowledge
    if knowledge.frame.size or known_place(session, end).visited:
        return start in knowledge.exits(end)
    for shape in session.claims.of(claims.Shaped):
        if shape.geometry:
            return start in shape.geometry.exits(end)
        if shape.two_way == 1:
            return True
    return start in knowledge.exits(end)


def _needs_thought(session: Session, *, is_new: bool) -> bool:
    """Say whether the last turn brought more than a warning, a bump, or words heard before."""
    *earlier, frame = session.frames
    if frame.status != "playing" or something_moved(session):
        return True
    bumps = {"bump"} if any(walk.bumps for walk in session.claims.of(claims.Walks)) else set()
    heard = {event.text for past in earlier for event in past.events}
    told = {event.text for event in frame.events if event.text and event.id not in bumps}
    if not heard.issuperset(told):
        return True
    if not is_new or frame.at == earlier[-1].at:
        return False
    here = known_place(session, frame.at)
    senses = session.claims.of(claims.Sensed)
    usual = {sense.percept for sense in warnings_of(session)}
    usual.update(sense.percept for sense in senses if sense.otherwise)
    from_afar = {sense.percept for sense in senses if sense.within}
    usual.update(from_afar.intersection(earlier[-1].percepts))
    return bool(here.things) or not usual.issuperset(here.percepts)


def _why_not(session: Session) -> str:
    shown = session.presentation
    if not session.hint().complete:
        return "nothing can be proved safe in this game, so every step is yours"
    if _next_step(session, set(), one_way=True):
        return "a tunnel here may have no way back, so the next step is yours"
    warned_of = {kind for sense in warnings_of(session) for kind in sense.of}
    for chances in session.hint().risks.values():
        for kind in chances:
            if chances[kind] and kind not in warned_of:
                return f"nothing warns of the {shown.look(kind).name}, so the next step is yours"
    places = wording.plural(shown.display.place)
    return f"no {places} are left that need no thought. The next step is yours"
