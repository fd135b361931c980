"""Tell a game as a coach would: each risk, what to do next time, and what decided it."""

from collections.abc import Iterator

from wumpus.core import claims
from wumpus.core.claims.advice import Advice, odds_text
from wumpus.core.claims.gathered import Claims
from wumpus.core.engine.frame import Place, place_name
from wumpus.core.review.lessons import lesson_of
from wumpus.core.review.losses import what_lost
from wumpus.core.review.moments import Moment
from wumpus.core.review.story import Story
from wumpus.core.review.summary import capitalised, how_stranded, summary_of, worst_drain
from wumpus.core.review.turning import TurningPoint

_MOST_OTHER_RISKS = 3
"""How many risks an account goes into, besides those that decided or ended the game."""


def account_of(story: Story) -> Iterator[str]:
    """Yield the paragraphs: what lost, the other risks, the lesson, the counts, the summary."""
    turning = story.turning
    if turning:
        yield from _how_it_was_lost(story, turning)
    yield from _other_risks(story)
    if not turning and story.passed_up and story.passed_up.leads_on:
        last = story.frames[-1]
        advised = _advised(story, story.passed_up, last.at)
        yield f"Turn {last.turn} ended the game too soon. {advised}"
    for moment in story.moments:
        if moment.assessment.verdict == "unknown":
            why = moment.assessment.why
            yield f"Turn {moment.turn} was the first that cannot be judged. {why}".strip()
            break
    if lesson := lesson_of(story):
        yield lesson
    yield _tally(story)
    if turning:
        moment = turning.moment
        is_blameless = moment.assessment.verdict == "safe" or moment.ran_out(story.level.claims)
        did = "ended" if is_blameless and turning.win is None else "decided"
        yield f"Turn {moment.turn} {did} the game. {summary_of(story)}"
    else:
        yield summary_of(story)


def _how_it_was_lost(story: Story, turning: TurningPoint) -> Iterator[str]:
    """Tell the turning point, and then the last command, if that was another risk."""
    moment = turning.moment
    last = story.moments[-1]
    if turning.is_stranding:
        yield (
            f"{_heading(moment)}: safe, and yet the turning point. "
            f"{why_stranded(story, turning)} {_instead(story, moment, turning.instead)}"
        )
    elif turning.win is None and moment.ran_out(story.level.claims):
        yield f"{_heading(moment)}: {what_lost(story.level, moment)}.{worst_drain(story)}"
    elif moment.assessment.risk:
        yield _risk_told(story, moment)
    else:
        yield f"{_heading(moment)}: {_how_it_ended(story, moment)}."
    if last.turn > moment.turn and last.assessment.risk:
        yield _risk_told(story, last)


def _how_it_ended(story: Story, moment: Moment) -> str:
    """Say in a clause what came of a decisive command that is not known to have been a risk."""
    grade = "safe" if moment.assessment.verdict == "safe" else "not to be judged"
    if moment.after.status == "lost":
        return f"{grade}, but {what_lost(story.level, moment)}"
    return f"{grade}, but no win without a guess was left after it"


def _other_risks(story: Story) -> Iterator[str]:
    """Tell the gravest risks that did not lose the game, in their order, and count the rest."""
    turning = story.turning
    decisive = {turning.moment.turn, story.moments[-1].turn} if turning else set()
    others = [moment for moment in story.risks() if moment.turn not in decisive]
    told = [moment for moment in others if not moment.was_slight(story.level.claims)]
    if not (told or turning):
        told = others[:1]  # The summary names it.
    told = told[:_MOST_OTHER_RISKS]
    if told and turning:
        yield "Other risks on the way:"
    for moment in sorted(told, key=lambda moment: moment.turn):
        yield _risk_told(story, moment)
    if untold := others[len(told) :]:
        counted = f"There {'was' if len(untold) == 1 else 'were'} "
        counted += _counted(len(untold), "lesser risk")
        if untold[0].was_slight(story.level.claims):
            counted += ", of under 1%, which did no harm"
        yield f"{counted}."


def why_stranded(story: Story, turning: TurningPoint) -> str:
    """Say how a safe command threw a win away, and whether that could have been foreseen."""
    warned = (
        "That could have been foreseen." if story.foreseen else "Nothing could have warned you."
    )
    return f"{capitalised(how_stranded(story, turning))}. {warned}"


def _heading(moment: Moment) -> str:
    command = str(moment.command)
    to = moment.assessment.to
    if to is not None and to not in moment.command.args:
        command += f" to {place_name(to)}"
    return f"Turn {moment.turn}, {command}"


def _risk_told(story: Story, moment: Moment) -> str:
    assessment = moment.assessment
    grade = f"a {assessment.verdict}"
    if not assessment.is_shot:
        grade += f", at a risk of {odds_text(assessment.risk or 0)}"
    sentences = [
        f"{_heading(moment)}: {grade}.",
        assessment.why,
        _outcome(story, moment),
        _consequence(story, moment),
        _instead(story, moment, assessment.instead or _way_out(story, moment)) or assessment.better,
    ]
    return " ".join(filter(None, sentences))


def _consequence(story: Story, moment: Moment) -> str:
    """Say why a risk that the player lived through decided the game."""
    turning = story.turning
    if not (turning and turning.moment is moment and turning.win):
        return ""
    if moment.after.status != "playing":
        return ""
    if spent := moment.spent():
        label = story.level.presentation.label(spent[0]).lower()
        left = moment.after.stats[spent[0]]
        return f"With your {label} down to {left}, no win without a guess was left."
    return "After that, no win without a guess was left."


def _way_out(story: Story, moment: Moment) -> Advice | None:
    """Return the advice to leave, if that was worth more than the gamble that decided the game."""
    is_decisive = story.turning and story.turning.moment is moment
    return story.passed_up if is_decisive and story.should_have_left else None


def _outcome(story: Story, moment: Moment) -> str:
    known = story.level.claims
    if moment.ran_out(known):
        return f"That was not what lost the game: {what_lost(story.level, moment)}."
    if moment.after.status == "lost":
        return f"It lost the game: {what_lost(story.level, moment)}."
    if moment.assessment.is_shot:
        if not moment.killed(known):
            return _miss(known, moment)
        return "It hit." if moment.assessment.flaw else "It hit, by luck."
    if moment.was_carried(known):
        return f"You were carried off, to {known.place} {place_name(moment.after.at)}."
    if moment.told(*(claim.told for claim in known.of(claims.Harms))):
        return "You were hurt."
    for takes in known.of(claims.Takes):
        if moment.told(takes.told) and takes.stat in moment.spent():
            return f"You were robbed, by {known.some(takes.kind)}."
    if stirred := moment.stirred(known):
        return f"You lived, but stirred {known.some(stirred)}."
    if moment.assessment.risk == 1:
        for moves in known.of(claims.Moves):
            if moves.kind in known.dangers and moment.told(moves.told):
                return f"You got away with it, as {known.some(moves.kind)} moved just then."
    return "You got away with it."


def _miss(known: Claims, moment: Moment) -> str:
    for struck in known.of(claims.Struck):
        if not struck.dies and moment.told(struck.told):
            return f"It was stopped by {known.some(struck.kind)}."
    if stirred := moment.stirred(known):
        return f"It missed, and stirred {known.some(stirred)}."
    return "It missed."


def _instead(story: Story, moment: Moment, advice: Advice | None) -> str:
    """Say what to play, where it leads and why, and the win that it begins."""
    if advice is None:
        return ""
    told = _advised(story, advice, moment.before.at)
    turning = story.turning
    if turning is None or turning.moment is not moment:
        return told
    if turning.win:
        length = len(turning.win.steps)
        when = "at once" if length == 1 else f"in {length} commands, without a guess"
        return f"{told} That would have won {when}."
    if story.otherwise and story.otherwise.steps and not story.otherwise.won:
        if story.otherwise.frames[-1].status == "playing":
            return f"{told} That line would still have run out of safe moves."
        return f"{told} That line would still have lost, later and with no risk taken."
    return told


def _advised(story: Story, advice: Advice, at: Place) -> str:
    command = str(advice.command)
    if advice.place is not None and advice.place not in (at, *advice.command.args):
        command += f", making for {story.level.claims.place} {place_name(advice.place)}"
    return f"Instead: {command}. {advice.hindsight}".strip()


def _tally(story: Story) -> str:
    assessments = [moment.assessment for moment in story.moments]
    moves = sum(assessment.to is not None for assessment in assessments)
    shots = sum(assessment.is_shot for assessment in assessments)
    played = []
    if moves or not assessments:
        played.append(_counted(moves, "move"))
    if shots:
        played.append(_counted(shots, "shot"))
    if others := len(assessments) - moves - shots:
        played.append(_counted(others, "other command"))
    verdicts = [
        f"{story.count('safe')} safe",
        _counted(story.count("gamble"), "gamble"),
        _counted(story.count("blunder"), "blunder"),
    ]
    if unknown := story.count("unknown"):
        verdicts.append(f"{unknown} unknown")
    return f"{' and '.join(played)}: {', '.join(verdicts)}."


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
