"""What there is to say when a game is over: the verdict, the records, and a line to share."""

import datetime as dt
import re
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from wumpus.core import Frame, Host, Judgement, Presentation, Review, Session
from wumpus.play.runs.daily import puzzle_of
from wumpus.play.runs.medals import Medal
from wumpus.play.runs.records import in_brief
from wumpus.play.words.wording import counted, percentage

_SQUARES = {"blunder": "🟥", "gamble": "🟨", "unknown": "⬜", "safe": "🟩"}
_MOST_SQUARES = 8
_MEDAL_TEXTS = {
    "solved": "For the medal proved, win with every command safe.",
    "proved": "Every command was safe. For unaided, use no hint, assistance or going back.",
    "unaided": "Every command was safe, and all the reasoning was yours.",
}


class Aftermath(NamedTuple):
    """Any part may be empty. ``back_to`` is the turn from which a lost game could go otherwise.

    ``squares`` go after ``share`` wherever they can be shown. A win ``is_lucky`` if it ran a risk.
    """

    verdict: str = ""
    why: str = ""
    back_to: int | None = None
    standing: str = ""
    share: str = ""
    squares: str = ""
    medal: Medal | None = None
    is_lucky: bool = False

    @property
    def to_copy(self) -> str:
        """The line to share, with its squares."""
        return f"{self.share} {self.squares}".strip()

    @property
    def medal_text(self) -> str:
        """What the medal stands for, and what would have earned the next."""
        return _MEDAL_TEXTS[self.medal] if self.medal else ""


def aftermath(host: Host, session: Session) -> Aftermath:
    """Sum up the game that has just ended."""
    frame = session.frames[-1]
    review = session.review()
    counts = not (session.has_agent or host.options.get("debug"))
    record = host.records().get(session.presentation.name, {}) if counts else {}
    told = verdict_of(review)
    if frame.status == "won" and counts:
        told = told._replace(medal=host.medal())
    if review and session.log_path is not None and not session.has_agent:
        told = told._replace(back_to=review.back_to)
    if (date := session.daily) is None:
        return told._replace(standing=f"Your record: {in_brief(record)}." if record else "")
    is_first_try = record.get("just_counted") == date.isoformat()
    told = with_share(told, date, frame, review, is_first_try=is_first_try)
    streak = record.get("streak", 0)
    standing = f"Streak: {counted(streak, 'day')} (best {record.get('longest_streak', 0)})."
    if not is_first_try:
        standing += " Only your first try at today's puzzle counts."
    return told._replace(standing=standing if counts else "")


def with_share(
    told: Aftermath, date: dt.date, frame: Frame, review: Review | None, *, is_first_try: bool
) -> Aftermath:
    """Add the line to share of a daily puzzle that ended at this frame."""
    kind = puzzle_of(date).difficulty + ("" if is_first_try else ", practice")
    share = f"Wumpus daily {date} ({kind}): {_outcome(frame, review)}"
    if told.medal:
        share += f", {told.medal}"
    return told._replace(share=share, squares=_squares(review) if review else "")


def without_praise(shown: Presentation, frame: Frame) -> Frame:
    """Return a lucky win's last frame as it is told. A lesson's closing words praise a proof."""
    if not shown.display.teaches:
        return frame
    return replace(frame, events=tuple(event for event in frame.events if event.id != "won"))


def verdict_of(review: Review | None) -> Aftermath:
    """Return what a review says of a game: its summary, and why a lost one turned."""
    if review is None:
        return Aftermath()
    turning = review.turning_point
    if turning is None or review.status != "lost":
        return Aftermath(review.summary, is_lucky=review.lucky)
    why = _without_repeats(turning.why, review.summary)
    if turning.instead and turning.instead not in f"{review.summary} {why}":
        why = f"{why} The command to play was: {turning.instead}.".strip()
    return Aftermath(review.summary, why)


def slips(review: Review | None) -> dict[int, Judgement]:
    """Return a game's gambles and blunders, by turn."""
    judgements = review.judgements if review else ()
    return {judged.turn: judged for judged in judgements if judged.verdict in ("gamble", "blunder")}


def describe_slip(slip: Judgement) -> str:
    """Write ``A gamble, with a risk of 33.3%.``, and why."""
    return f"A {slip.verdict}, with a risk of {percentage(slip.risk or 0)}. {slip.why}"


def puzzle_name(date: dt.date) -> str:
    """Write ``The puzzle of 2026-12-25: hard.``"""
    return f"The puzzle of {date}: {puzzle_of(date).difficulty}."


def _without_repeats(text: str, said: str) -> str:
    """Return those sentences of a text that have not just been said."""
    return " ".join(s for s in re.split(r"(?<=\.) ", text) if s.lower() not in said.lower())


def verdicts_in(squares: str) -> list[str]:
    """Return the verdict that each square stands for, for a frontend that paints its own."""
    verdicts = {square: verdict for verdict, square in _SQUARES.items()}
    return [verdicts[square] for square in squares]


def _squares(review: Review) -> str:
    """Cut a game into a few equal stretches, and give each the colour of its worst verdict."""
    verdicts = [judgement.verdict for judgement in review.judgements]
    parts = min(len(verdicts), _MOST_SQUARES)
    ends = [len(verdicts) * part // max(parts, 1) for part in range(parts + 1)]
    return "".join(
        next(square for verdict, square in _SQUARES.items() if verdict in verdicts[start:end])
        for start, end in pairwise(ends)
    )


def _outcome(frame: Frame, review: Review | None) -> str:
    """Say how it went, and nothing of the cave: not even what ended it."""
    parts = [f"won in {frame.turn}" if frame.status == "won" else f"lost after {frame.turn}"]
    if "par" in frame.stats:
        parts.append(f"par {frame.stats['par']}")
    if review:
        guesses = sum(judgement.verdict != "safe" for judgement in review.judgements)
        parts.append({0: "no guesses", 1: "1 guess"}.get(guesses, f"{guesses} guesses"))
    return ", ".join(parts)
