"""Pick the one lesson that would have helped most in a game."""

from wumpus.core import claims
from wumpus.core.claims.advice import Advice, Aim, Flaw
from wumpus.core.claims.gathered import Claims
from wumpus.core.review.moments import Moment

_WILD = 0.8
"""A shot with more risk than this is a shot in the dark."""

_BY_FLAW: dict[Flaw, str] = {
    "deadly": "once a danger is found, keep out of its {place}.",
    "theft": "count what a win takes before you go where it could be lost.",
    "pursuer": "look where a danger can step next, as well as where it is.",
    "own arrow": "keep your own {place} out of an arrow's path.",
    "rock": "name each {place} on the shot's way, beginning with one that is next to you.",
    "hopeless": "shoot only where the warnings say that your target may be.",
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


def lesson_of_risk(moment: Moment, known: Claims) -> str:
    """Return what a gamble or a blunder teaches, if anything."""
    return _lesson(moment, known).format(place=known.place)


def _lesson(moment: Moment, known: Claims) -> str:
    assessment, instead = moment.assessment, moment.assessment.instead
    if assessment.flaw and (instead or assessment.flaw != "pursuer"):
        return _BY_FLAW[assessment.flaw]
    if instead and assessment.is_shot and instead.aim == "explore":
        return "shoot last. Each safe {place} that you visit may rule out a suspect."
    if instead:
        return _BY_AIM.get(instead.aim, "")
    if assessment.better:
        return "when no step is safe, take the one with the least risk."
    if assessment.is_shot and (assessment.risk or 0) > _WILD:
        return "hold your fire until the warnings leave only a few suspects."
    return ""


def lesson_of_leaving(passed_up: Advice, known: Claims) -> str:
    """Return what it teaches to give up while a safe command led on."""
    if passed_up.aim == "fetch":
        return "pick up what you came for before you leave."
    if passed_up.aim == "explore":
        return f"visit every safe {known.place} before you give up."
    if passed_up.aim == "finish":
        return _BY_AIM["finish"]
    return _BY_AIM[passed_up.aim].replace("take a risk", "give up").format(place=known.place)


def lesson_of_stranding(moment: Moment, known: Claims) -> str:
    """Return what a safe command teaches whose harm could have been foreseen."""
    if moment.spent_guards(known):
        return "spend what saves you only where it opens a new way."
    if moment.assessment.is_shot:
        return "keep your shots for what must be shot."
    if moment.assessment.no_return:
        return "once you are past a danger that you cannot cross twice, do not turn back."
    if moment.was_one_way():
        return "take a one-way tunnel only when it leads somewhere that you need to be."
    if any(moves.heads == "toward" for moves in known.of(claims.Moves)):
        return "with a pursuer behind you, waste no step."
    return "every turn costs something here, so go nowhere without a reason."
