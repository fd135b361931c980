"""Tell a game as a coach would: each risk, what to do next time, and what decided it."""

from collections.abc import Iterator

from wumpus.core import claims
from wumpus.core.claims.advice import Advice, odds_text
from wumpus.core.engine.frame import place_name
from wumpus.core.review.lessons import lesson_of
from wumpus.core.review.losses import what_lost
from wumpus.core.review.moments import Moment
from wumpus.core.review.story import Story
from wumpus.core.review.summary import capitalised, how_stranded, summary_of
from wumpus.core.review.turning import TurningPoint

_MOST_RISKS = 6
"""How many risks an account goes into."""


def account_of(story: Story) -> Iterator[str]:
    """Yield the paragraphs: the risks, the lesson, the counts, and last what decided the game."""
    turning = story.turning
    decisive = {turning.moment.turn, story.moments[-1].turn} if turning else set()
    risks = sorted(story.risks(), key=lambda moment: moment.turn not in decisive)
    told = {moment.turn: _risk_told(story, moment) for moment in risks[:_MOST_RISKS]}
    if turning and turning.is_stranding:
        told[turning.moment.turn] = (
            f"{_heading(turning.moment)}: safe, and yet the turning point. "
            f"{why_stranded(story, turning)} {_instead(story, turning.moment, turning.instead)}"
        )
    yield from (told[turn] for turn in sorted(told))
    if more := len(risks[_MOST_RISKS:]):
        yield f"There {'was' if more == 1 else 'were'} {_counted(more, 'lesser risk')}."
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


def why_stranded(story: Story, turning: TurningPoint) -> str:
    """Say how a safe command threw a win away, and whether that could have been foreseen."""
    warned = (
        "That could have been foreseen." if story.foreseen else "Nothing could have warned you."
    )
    return f"{capitalised(how_stranded(story, turning))}. {warned}"


def _heading(moment: Moment) -> str:
    command, to = str(moment.command), moment.assessment.to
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
        _instead(story, moment, assessment.instead) or assessment.better,
    ]
    return " ".join(filter(None, sentences))


def _outcome(story: Story, moment: Moment) -> str:
    known = story.level.claims
    if moment.ran_out(known):
        return f"That was not what lost the game: {what_lost(story.level, moment)}."
    if moment.after.status == "lost":
        return f"It lost the game: {what_lost(story.level, moment)}."
    if moment.assessment.is_shot:
        if not moment.killed(known):
            return "It missed."
        return "It hit." if moment.assessment.flaw else "It hit, by luck."
    if moment.was_carried(known):
        return f"You were carried off, to {known.place} {place_name(moment.after.at)}."
    if moment.told(*(claim.told for claim in known.of(claims.Harms))):
        return "You were hurt."
    if moment.told(*(claim.told for claim in known.of(claims.Takes))):
        return "You were robbed."
    return "You got away with it."


def _instead(story: Story, moment: Moment, advice: Advice | None) -> str:
    """Say what to play, where it leads and why, and the win that it begins."""
    if advice is None:
        return ""
    command = str(advice.command)
    if advice.place is not None and advice.place not in (moment.before.at, *advice.command.args):
        command += f", making for {story.level.claims.place} {place_name(advice.place)}"
    told = f"Instead: {command}. {advice.hindsight}".strip()
    turning = story.turning
    if turning and turning.moment is moment and turning.win:
        length = len(turning.win.steps)
        when = "at once" if length == 1 else f"in {length} commands, without a guess"
        told += f" That would have won {when}."
    return told


def _tally(story: Story) -> str:
    assessments = [moment.assessment for moment in story.moments]
    moves = sum(assessment.to is not None for assessment in assessments)
    shots = sum(assessment.is_shot for assessment in assessments)
    played = [_counted(moves, "move")]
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
