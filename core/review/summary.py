"""Say in a line what decided a game."""

from itertools import pairwise
from statistics import median

from wumpus.core import claims
from wumpus.core.claims.advice import Advice, odds_text
from wumpus.core.engine.frame import place_name
from wumpus.core.review.losses import what_lost, what_ran_out
from wumpus.core.review.moments import Moment, exhausted_by, stat_name
from wumpus.core.review.story import Story
from wumpus.core.review.turning import TurningPoint

_ALL_BUT_SURE = 0.99
_OPENINGS = {"won": "Won", "lost": "Lost", "over": "Ended", "playing": "Unfinished"}


def summary_of(story: Story) -> str:
    """Return the line."""
    last = story.frames[-1]
    if story.turning:
        return _of_a_loss(story, story.turning)
    if story.passed_up and story.passed_up.leads_on:
        return _of_leaving_too_soon(story, story.passed_up)
    if story.left and not (last.cause or story.count("unknown")):
        return "You left when no safe move remained."
    opening = _OPENINGS[last.status]
    if risks := story.risks():
        worst = f"the {risks[0].assessment.verdict} of turn {risks[0].turn}"
        how_many = "one risk:" if len(risks) == 1 else f"{len(risks)} risks. The worst was"
        return f"{'A lucky win' if last.status == 'won' else opening}, after {how_many} {worst}."
    if story.count("unknown"):
        return f"{opening}, with no risk taken that could be judged."
    return "Won without a guess." if last.status == "won" else f"{opening}, with no risk taken."


def _of_leaving_too_soon(story: Story, passed_up: Advice) -> str:
    known = story.level.claims
    if passed_up.aim == "fetch" and story.left and passed_up.place is not None:
        for verb in known.of(claims.Leaves):
            prize = stat_name(known, verb.prize)
            if prize and prize in passed_up.hindsight:
                return f"You left the {prize} in {place_name(passed_up.place)}."
    return f"You stopped too soon. {passed_up.hindsight}"


def _of_a_loss(story: Story, turning: TurningPoint) -> str:
    moment = turning.moment
    last = story.moments[-1]
    lost = what_lost(story.level, last)
    if turning.is_stranding:
        decided = f"{_blame(story, moment)}: {how_stranded(story, turning)}."
    elif moment.assessment.verdict == "safe":
        return f"No guess lost it: {lost}.{worst_drain(story)}"
    elif turning.win is None and moment is last and last.ran_out(story.level.claims):
        return f"No single move lost it: {lost}.{worst_drain(story)}"
    else:
        decided = _of_a_risk(story, moment)
        blunder = story.harmful_blunder_before(moment)
        if blunder and moment.assessment.verdict == "gamble":
            decided += f" It came after the blunder of turn {blunder.turn}."
    if moment is not last:
        return f"{decided} In the end, on turn {last.turn}, {lost}."
    if last.assessment.flaw == "theft" and last.spent():
        return decided
    return f"{decided} {capitalised(lost)}."


def _blame(story: Story, moment: Moment) -> str:
    """Say who is at fault for a safe command that threw a win away."""
    if story.moments[-1].ran_out(story.level.claims):
        return "Too slow"  # Each turn before it had its share.
    if story.foreseen:
        return "A slip"
    if blunder := story.harmful_blunder_before(moment):
        return f"Bad luck, after the blunder of turn {blunder.turn}"
    return "No fault of yours"


def worst_drain(story: Story) -> str:
    """Point out a turn that cost much of a supply which then ran out."""
    ending = exhausted_by(story.level.claims, story.frames[-1])
    if ending is None or not ending.below:
        return ""
    stat = next(iter(ending.below))
    drains = [(old.stats[stat] - new.stats[stat], new.turn) for old, new in pairwise(story.frames)]
    drain, turn = max(drains)
    usual = median(amount for amount, _ in drains)
    if drain <= usual + 1:
        return ""
    return f" Turn {turn} alone took {drain} of your {what_ran_out(story.level, ending)}."


def _of_a_risk(story: Story, moment: Moment) -> str:
    assessment = moment.assessment
    if assessment.risk is None:
        return "Nobody can say if that was a risk: a rule here does not tell what it does."
    flaw = moment.chief_flaw(story.level.claims)
    if flaw and moment.was_cornered():
        return f"A blunder, though no safe way on was left: {assessment.flaw_text}."
    if flaw and (assessment.instead or flaw != "pursuer"):
        return f"A {assessment.verdict}: {assessment.flaw_text}."
    if assessment.instead and assessment.instead.aim == "finish":
        return f"A blunder. {assessment.instead.hindsight}"
    if assessment.instead and assessment.instead.leads_on:
        hindsight = assessment.instead.hindsight
        deed = "risked a shot" if assessment.is_shot else "took a risk"
        return f"A blunder: you {deed}, though {hindsight[:1].lower()}{hindsight[1:]}"
    if assessment.instead:
        return "A blunder: that was sure to lose."
    if assessment.is_shot:
        return f"A gamble: the shot's chance to kill was {odds_text(1 - assessment.risk)}."
    odds = f"at a risk of {odds_text(assessment.risk)}"
    if story.scores:
        return (
            f"A gamble, {odds}. On average it scores about {story.scores.gamble:.0f}, "
            f"and leaving would have scored {story.scores.leave:.0f}."
        )
    if assessment.better:
        return f"A gamble, {odds}, and there was a better one."
    if assessment.risk > _ALL_BUT_SURE:
        return "A forced risk: no way on was safe."
    return f"A fair gamble, {odds}."


def how_stranded(story: Story, turning: TurningPoint) -> str:
    """Say in a clause how a safe command threw a win away."""
    assert turning.rest
    known = story.level.claims
    moment = turning.moment
    deed = moment.why_irreversible(known)
    if moment.assessment.no_return:
        arrivals = [m for m in story.moments if m.after.at == moment.before.at != m.before.at]
        earlier = [m for m in arrivals if m.turn < moment.turn]
        if earlier and (guards := earlier[-1].spent_guards(known)):
            deed = f"with your {stat_name(known, guards[0])} spent, {deed}"
    if turning.instead and turning.passed_up_a_sure_thing:
        sure_thing = "a sure shot" if turning.instead.aim == "shoot" else "a safe way to win"
        deed = f"you passed up {sure_thing}, {deed}"
    if ending := exhausted_by(known, turning.rest.frames[-1]):
        return f"{deed}, and after that your {what_ran_out(story.level, ending)} could not last"
    return f"{deed}, and after that the game could not be won without a guess"


def capitalised(text: str) -> str:
    """Return a text with its first letter a capital, and the others as they are."""
    return text[:1].upper() + text[1:]
