"""Put a game's judgements into a coach's words: what went wrong, what to do, what decided it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wumpus.core import claims
from wumpus.core.claims.advice import Advice, ExpectedScores, odds_text
from wumpus.core.engine.frame import Frame, place_name
from wumpus.core.packs.level import Level
from wumpus.core.review import lessons
from wumpus.core.review.losses import what_lost
from wumpus.core.review.moments import Moment, stat_name
from wumpus.core.review.turning import TurningPoint

_MOST_MOMENTS = 6
"""How many risks an account goes into."""


class Ending(NamedTuple):
    """What the advisor adds about a game's end.

    One who ``left``, or gave up, ``passed_up`` some advice. A gamble that lost has ``scores``.
    """

    passed_up: Advice | None = None
    left: bool = False
    scores: ExpectedScores | None = None


class Account:
    """The story of a game's ``frames``, with the ``moments`` that were judged."""

    def __init__(
        self,
        level: Level,
        frames: Sequence[Frame],
        moments: Sequence[Moment],
        turning: TurningPoint | None,
        ending: Ending,
    ) -> None:
        self._level = level
        self._claims = level.claims
        self._last = frames[-1]
        self._moments = moments
        self._turning = turning
        self._ending = ending
        self._counts = Counter(moment.assessment.verdict for moment in moments)
        self._risks = [moment for moment in moments if moment.assessment.risk]
        self.worst_risk = max(self._risks, key=_gravity, default=None)
        self.foreseen = False
        """True if the turning point was safe, and its harm could have been foreseen."""
        if turning and self._is_stranding(turning):
            earlier = [frame for frame in frames if frame.turn < turning.moment.turn]
            self.foreseen = turning.was_foreseeable(level.claims, earlier)

    @staticmethod
    def _is_stranding(turning: TurningPoint) -> bool:
        return turning.win is not None and turning.moment.assessment.verdict == "safe"

    def paragraphs(self) -> Iterator[str]:
        """Yield the risks, the lesson, the counts, and last what decided the game."""
        turning = self._turning
        decisive = [turning.moment, self._moments[-1]] if turning else []
        worst = sorted(self._risks, key=lambda m: (m in decisive, *_gravity(m)), reverse=True)
        told = {moment.turn: self._risk_told(moment) for moment in worst[:_MOST_MOMENTS]}
        if turning and self._is_stranding(turning):
            told[turning.moment.turn] = (
                f"{self._heading(turning.moment)}: safe, and yet the turning point. "
                f"{self.why_stranded(turning)} {_instead(turning.instead)}"
            )
        yield from (told[turn] for turn in sorted(told))
        if more := len(worst[_MOST_MOMENTS:]):
            yield f"There {'was' if more == 1 else 'were'} {_counted(more, 'lesser risk')}."
        for moment in self._moments:
            if moment.assessment.verdict == "unknown":
                why = moment.assessment.why
                yield f"Turn {moment.turn} was the first that cannot be judged. {why}".strip()
                break
        if lesson := self._lesson():
            yield f"Next time: {lesson}"
        yield self._tally()
        if turning:
            yield f"Turn {turning.moment.turn} decided the game. {self.summary()}"
        else:
            yield self.summary()

    # What decided the game

    def summary(self) -> str:
        """Say in a line what decided the game."""
        if self._turning:
            return self._summary_of_loss(self._turning)
        status, passed_up = self._last.status, self._ending.passed_up
        if passed_up and passed_up.leads_on:
            return self._left_too_soon(passed_up)
        if self._ending.left and not (self._last.cause or self._counts["unknown"]):
            return "You left when no safe move remained."
        opening = {"won": "Won", "lost": "Lost", "over": "Ended", "playing": "Unfinished"}[status]
        if (worst := self.worst_risk) is None:
            if self._counts["unknown"]:
                return f"{opening}, with no risk taken that could be judged."
            return "Won without a guess." if status == "won" else f"{opening}, with no risk taken."
        risks = "one risk:" if len(self._risks) == 1 else f"{len(self._risks)} risks. The worst was"
        return f"{opening}, after {risks} the {worst.assessment.verdict} of turn {worst.turn}."

    def _left_too_soon(self, passed_up: Advice) -> str:
        if passed_up.aim == "fetch" and self._ending.left and passed_up.place is not None:
            prizes = [verb.prize for verb in self._claims.of(claims.Leaves)]
            prize = stat_name(self._claims, prizes[0]) if prizes else ""
            if prize and prize in passed_up.hindsight:
                return f"You left the {prize} in {place_name(passed_up.place)}."
        return f"You stopped too soon. {passed_up.hindsight}"

    def _summary_of_loss(self, turning: TurningPoint) -> str:
        moment, last = turning.moment, self._moments[-1]
        lost = what_lost(self._level, last)
        if self._is_stranding(turning):
            fault = "A slip" if self.foreseen else "No fault of yours"
            decided = f"{fault}: {self._irreversible(moment)}, and only guesses were left."
            if moment is last:
                decided = f"{fault}: {self._irreversible(moment)}."
        elif moment.assessment.verdict == "safe":
            return f"No guess lost it: {lost}."
        else:
            decided = self._verdict_in_brief(moment)
        if moment is not last:
            return f"{decided} In the end, on turn {last.turn}, {lost}."
        return decided if self._lost_as_feared(last) else f"{decided} {_capital(lost)}."

    def _lost_as_feared(self, last: Moment) -> bool:
        """Say whether the loss needs no words: a step met the danger that it risked."""
        assessment = last.assessment
        if assessment.flaw in ("pursuer", "own arrow", "theft"):
            return assessment.flaw != "own arrow" or self._last.cause == "arrow"
        return bool(assessment.risk) and assessment.to == last.after.at and not last.spent()

    def _verdict_in_brief(self, moment: Moment) -> str:
        assessment = moment.assessment
        if assessment.risk is None:
            return "Nobody can say if that was a risk: a rule here does not tell what it does."
        if assessment.instead:
            if assessment.flaw and assessment.flaw != "hopeless":
                return f"A blunder: {assessment.flaw_text}."
            if assessment.instead.aim == "finish":
                return f"A blunder. {assessment.instead.hindsight}"
            return f"A blunder: {_lower(assessment.instead.hindsight or assessment.flaw_text)}"
        if assessment.flaw:
            return f"A gamble: {assessment.flaw_text}."
        if assessment.is_shot:
            return f"A gamble: the shot's chance was {odds_text(1 - assessment.risk)}."
        odds = odds_text(assessment.risk)
        if scores := self._ending.scores:
            return (
                f"A gamble, {odds}. On average it scores about {scores.gamble:.0f}, "
                f"and leaving would have scored {scores.leave:.0f}."
            )
        if assessment.better:
            return f"A gamble, {odds}, and there was a better choice."
        return f"A fair gamble, {odds}."

    def why_stranded(self, turning: TurningPoint) -> str:
        """Say how a safe command threw a win away, and whether that could have been foreseen."""
        foreseen = (
            "That could have been foreseen." if self.foreseen else "Nothing could have warned you."
        )
        return (
            f"{_capital(self._irreversible(turning.moment))}, "
            f"and after that the game could not be won without a guess. {foreseen}"
        )

    def _irreversible(self, moment: Moment) -> str:
        return moment.why_irreversible(self._claims)

    # Each risk

    def _heading(self, moment: Moment) -> str:
        command, to = str(moment.command), moment.assessment.to
        if to is not None and to not in moment.command.args:
            command += f" to {place_name(to)}"
        return f"Turn {moment.turn}, {command}"

    def _risk_told(self, moment: Moment) -> str:
        assessment = moment.assessment
        grade = f"a {assessment.verdict}"
        if not assessment.is_shot:
            grade += f", at a risk of {odds_text(assessment.risk or 0)}"
        sentences = [f"{self._heading(moment)}: {grade}.", assessment.why, self._outcome(moment)]
        sentences.append(_instead(assessment.instead) or assessment.better)
        if self._turning and self._turning.moment is moment and self._turning.win:
            length = _counted(len(self._turning.win.steps), "command")
            sentences.append(f"From there, {length} would have won without a guess.")
        return " ".join(filter(None, sentences))

    def _outcome(self, moment: Moment) -> str:
        if moment.after.status == "lost":
            return f"It lost the game: {what_lost(self._level, moment)}."
        if moment.assessment.is_shot:
            return "It hit, by luck." if moment.killed(self._claims) else "It missed."
        if moment.was_carried(self._claims):
            return "You were carried off."
        harms = (claim.told for claim in self._claims.of(claims.Harms))
        if moment.told(*harms):
            return "You were hurt."
        if moment.told(*(claim.told for claim in self._claims.of(claims.Takes))):
            return "You were robbed."
        return "You got away with it."

    def _lesson(self) -> str:
        known, turning, passed_up = self._claims, self._turning, self._ending.passed_up
        if passed_up and passed_up.leads_on:
            return lessons.lesson_of_leaving(passed_up, known)
        if turning and self.foreseen:
            return lessons.lesson_of_stranding(turning.moment, known)
        decisive = [turning.moment, self._moments[-1]] if turning else []
        for moment in [*decisive, *sorted(self._risks, key=_gravity, reverse=True)]:
            if moment.assessment.risk and (lesson := lessons.lesson_of_risk(moment, known)):
                return lesson
        if turning is None or turning.moment.assessment.verdict != "gamble":
            return ""
        if scores := self._ending.scores:
            if scores.gamble < scores.leave:
                return "with no safe move left, leave unless a risk pays on average."
            return "play just as you did. That risk pays on average."
        if turning.moment.assessment.is_shot or turning.moment.assessment.flaw:
            return ""
        return "play just as you did. No step was safe, and none was much safer than yours."

    def _tally(self) -> str:
        assessments = [moment.assessment for moment in self._moments]
        moves = sum(assessment.to is not None for assessment in assessments)
        shots = sum(assessment.is_shot for assessment in assessments)
        played = [_counted(moves, "move")]
        if shots:
            played.append(_counted(shots, "shot"))
        if others := len(assessments) - moves - shots:
            played.append(_counted(others, "other command"))
        counts = self._counts
        parts = [f"{counts['safe']} safe", _counted(counts["gamble"], "gamble")]
        parts.append(_counted(counts["blunder"], "blunder"))
        if counts["unknown"]:
            parts.append(f"{counts['unknown']} unknown")
        return f"{' and '.join(played)}: {', '.join(parts)}."


def _instead(advice: Advice | None) -> str:
    return f"Instead: {advice.command}. {advice.hindsight}".strip() if advice else ""


def _gravity(moment: Moment) -> tuple[bool, bool, float]:
    assessment = moment.assessment
    return assessment.verdict == "blunder", not assessment.is_shot, assessment.risk or 0


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]
