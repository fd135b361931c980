"""Pick the one lesson that would have helped most in a game."""

from collections.abc import Iterator

from wumpus.core import claims
from wumpus.core.claims.advice import Advice, Aim, Flaw
from wumpus.core.claims.gathered import Claims
from wumpus.core.review.moments import Moment
from wumpus.core.review.story import Story
from wumpus.core.review.turning import TurningPoint

_WILD = 0.8
"""A shot with more risk than this is a shot in the dark."""
_NOTABLE = 0.1
"""A lesser risk than this is no lesson for a game that something else lost."""

_WASTE_NO_TURN = "every turn costs something here, so go nowhere without a reason."

_BY_FLAW: dict[Flaw, str] = {
    "deadly": "once a danger is found, keep out of its {place}.",
    "theft": "count what a win takes before you go where it could be lost.",
    "pursuer": "look where a danger can step next, as well as where it is.",
    "own arrow": "keep your own {place} out of an arrow's path.",
    "rock": "name each {place} on the shot's way, beginning with one that is next to you.",
    "unmapped": "send an arrow only along ways that you have seen.",
    "hopeless": "shoot only where the warnings say that your target may be.",
    "needless": "once your target is dead, shoot no more.",
}
_BY_AIM: dict[Aim, str] = {
    "finish": "when you have all that a win takes, go straight for it.",
    "fetch": "fetch what you know that you need before you take a risk.",
    "heal": "mend your health before you take a risk.",
    "explore": "visit every safe {place} before you take a risk, even if it is a walk back.",
    "revisit": "when things have changed, go back over safe ground before you take a risk.",
    "shoot": "before you take a risk, look for a shot that cannot miss.",
    "probe": "a shot that misses can still prove a {place} safe, so try one before you guess.",
    "wait": "when time is on your side, take no risk.",
}


def lesson_of(story: Story) -> str:
    """Return the lesson as a paragraph, or nothing if the game has none."""
    if lesson := next(filter(None, _lessons(story)), ""):
        return f"Next time: {lesson.replace('{place}', story.level.claims.place)}"
    if story.turning and story.turning.moment.assessment.verdict == "gamble":
        assessment = story.turning.moment.assessment
        if story.scores:
            return "That was bad luck: the risk pays on average."
        is_flawed = assessment.flaw not in (None, "pursuer")
        if assessment.to is not None and not is_flawed and not assessment.better:
            return "That was bad luck: no step led on safely, and none was much safer than yours."
    return ""


def _lessons(story: Story) -> Iterator[str]:
    """Yield what each part of a game teaches, from the part that mattered most."""
    known = story.level.claims
    turning = story.turning
    if story.passed_up and story.passed_up.leads_on and not turning:
        yield _of_leaving(story.passed_up)
    if turning:
        last = story.moments[-1]
        if story.should_have_left:
            yield "with no safe move left, leave unless a risk pays on average."
        if story.foreseen and not last.ran_out(known):
            yield _of_stranding(turning, known)
        if turning.moment.assessment.risk and (turning.win or not last.ran_out(known)):
            yield _of_risk(turning.moment, known)
        if last.ran_out(known):
            yield _of_running_out(story)
        if last.assessment.risk:
            yield _of_risk(last, known)
    for moment in story.risks():
        lesson = _of_risk(moment, known)
        if turning is None:
            yield lesson
        elif lesson and (moment.assessment.risk or 0) >= _NOTABLE:
            yield f"{lesson.removesuffix('.')} (see turn {moment.turn})."


def _of_risk(moment: Moment, known: Claims) -> str:
    assessment = moment.assessment
    instead = assessment.instead
    flaw = moment.chief_flaw(known)
    if flaw == "deadly" and moment.was_cornered():
        return "when every way out is deadly, try anything else first."
    if flaw and (instead or assessment.better or flaw != "pursuer"):
        return _BY_FLAW[flaw]
    if instead and assessment.is_shot and instead.aim == "explore":
        return "shoot last. Each safe {place} that you visit may rule out a suspect."
    if instead:
        return _BY_AIM.get(instead.aim, "")
    if assessment.is_shot and (assessment.risk or 0) > _WILD:
        return "hold your fire until the warnings leave only a few suspects."
    if assessment.better:
        return "when no step is safe, weigh each choice before you take a risk."
    return ""


def _of_running_out(story: Story) -> str:
    """Return what it teaches to run out of time, with the count of moves that found nothing."""
    moves = sum(moment.assessment.to is not None for moment in story.moments)
    again = moves - (len({frame.at for frame in story.frames}) - 1)
    if again < 2:
        return _WASTE_NO_TURN
    return f"{_WASTE_NO_TURN} Of your {moves} moves, {again} led to no new {{place}}."


def _of_leaving(passed_up: Advice) -> str:
    """Return what it teaches to give up while a safe command led on."""
    if passed_up.aim == "fetch":
        return "pick up what you came for before you leave."
    if passed_up.aim == "explore":
        return "visit every safe {place} before you give up."
    if passed_up.aim == "finish":
        return _BY_AIM["finish"]
    return _BY_AIM[passed_up.aim].replace("take a risk", "give up")


def _of_stranding(turning: TurningPoint, known: Claims) -> str:
    """Return what a safe command teaches whose harm could have been foreseen."""
    moment = turning.moment
    if turning.instead and turning.passed_up_a_sure_thing:
        if turning.instead.aim == "finish":
            return _BY_AIM["finish"]
        return "take a shot that cannot miss as soon as you have one."
    if moment.spent_guards(known):
        return "spend what saves you only where it opens a new way."
    if moment.assessment.is_shot:
        return "keep your shots for what must be shot."
    if moment.only_stirred(known):
        return "while another {place} is safe, keep out of one where a danger may be stirred."
    if moment.assessment.no_return:
        return "once you are past a danger that you cannot cross twice, do not turn back."
    if moment.was_one_way():
        return "take a one-way tunnel only when it leads somewhere that you need to be."
    if any(moves.heads == "toward" for moves in known.of(claims.Moves)):
        return "with a pursuer behind you, waste no step."
    return _WASTE_NO_TURN
