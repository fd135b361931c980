"""Put a game's judgements into a coach's words: what went wrong, what to do, what decided it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from wumpus.core import claims
from wumpus.core.engine.frame import Frame, Place, place_name
from wumpus.core.packs.level import Level
from wumpus.core.review.judgement import Judgement

_MOST_MOMENTS = 6
"""How many risks an account goes into."""
_WILD = 0.8
"""A shot with more risk than this is a shot in the dark."""


class Moment(NamedTuple):
    """A judgement, with what the account needs besides.

    ``after`` is the frame in which it was over, and ``safe`` a new place that could have been
    reached with no risk. It was ``certain`` to kill the player or, as a shot, to kill nothing.
    ``better`` says that, though no new place was safe, there was a better choice. ``gap``
    tells of a known break in a shot's path.
    """

    judgement: Judgement
    after: Frame
    safe: Place | None
    certain: bool
    better: bool
    gap: str = ""


def odds(chance: float) -> str:
    """Write a chance as people say it: ``1 in 3``, or ``about 17%``."""
    if chance == 1:
        return "100%"
    near = Fraction(chance).limit_denominator(12)
    if 0 < near < 1 and abs(near - chance) < 0.002:
        return f"{near.numerator} in {near.denominator}"
    return f"about {min(max(round(chance * 100), 1), 99)}%"


class Account:
    """The story of a game that stands at the frame ``last``.

    ``unexplored`` is a place that was still safe and new when the player left.
    """

    def __init__(
        self, level: Level, moments: Sequence[Moment], last: Frame, unexplored: Place | None
    ) -> None:
        self._claims, self._moments = level.claims, moments
        self._last, self._unexplored = last, unexplored
        self._counts = Counter(moment.judgement.verdict for moment in moments)
        self._risks = [moment for moment in moments if moment.judgement.risk]
        fatal = last.status == "lost" and moments and moments[-1].after is last
        self._turn = moments[-1] if fatal else max(self._risks, key=_gravity, default=None)

    def turning_point(self) -> Judgement | None:
        """Return the move or shot that lost the game, or else the worst risk that was taken."""
        return self._turn.judgement if self._turn else None

    def paragraphs(self) -> Iterator[str]:
        """Yield the risks, the advice, the counts, and last what decided the game."""
        worst = sorted(self._risks, key=lambda m: (m is self._turn, *_gravity(m)), reverse=True)
        for moment in sorted(worst[:_MOST_MOMENTS], key=lambda moment: moment.judgement.turn):
            yield self._told(moment)
        if more := worst[_MOST_MOMENTS:]:
            yield f"There {'was' if len(more) == 1 else 'were'} {_some(len(more), 'lesser risk')}."
        unknown = (m.judgement for m in self._moments if m.judgement.verdict == "unknown")
        if first := next(unknown, None):
            yield f"Turn {first.turn} was the first that cannot be judged. {first.why}".strip()
        if advice := self._advice():
            yield f"Next time: {advice}"
        yield self._tally()
        turn = self._turn
        if turn and turn.after is self._last and self._last.status == "lost":
            yield f"Turn {turn.judgement.turn} decided the game. {self.summary()}"
        else:
            yield self.summary()

    def summary(self) -> str:
        """Say in a line what decided the game."""
        status, turn = self._last.status, self._turn
        if status == "lost" and turn and turn.after is self._last:
            return self._last_words(turn)
        if status == "over" and self._unexplored is not None:
            return f"You stopped, though {self._named(self._unexplored)} was known to be safe."
        if status == "over" and not self._last.cause and not self._counts["unknown"]:
            return "You left when no safe move remained."
        if status == "lost" and self._counts.keys() <= {"safe"} and (told := self._last.events):
            return f"No guess lost it. {told[-1].text}".strip()
        opening = {"won": "Won", "lost": "Lost", "over": "Ended", "playing": "Unfinished"}[status]
        if turn is None:
            if self._counts["unknown"]:
                return f"{opening}, with no risk taken that could be judged."
            return "Won without a guess." if status == "won" else f"{opening}, with no risk taken."
        worst = turn.judgement
        risks = "one risk:" if len(self._risks) == 1 else f"{len(self._risks)} risks. The worst was"
        return f"{opening}, after {risks} the {worst.verdict} of turn {worst.turn}."

    def _last_words(self, moment: Moment) -> str:
        judgement = moment.judgement
        if judgement.risk is None:
            return "Nobody can say if that was a risk: a rule here does not tell what it does."
        if not judgement.risk:
            what = "shot was sure" if judgement.to is None else "move was safe"
            return f"No guess lost it: that {what} when you made it."
        if moment.gap:
            return f"That shot went astray. {moment.gap}"
        if moment.certain and judgement.to is not None:
            return f"A blunder: {self._named(judgement.to)} was known to be deadly."
        if moment.certain:
            return "That shot could not kill."
        if moment.safe is not None:
            return f"A blunder: {self._named(moment.safe)} was known to be safe."
        if judgement.to is None:
            return f"A gamble: the shot's chance was {odds(1 - judgement.risk)}."
        if moment.better:
            return f"A gamble, {odds(judgement.risk)}, and there was a better choice."
        return f"A fair gamble, {odds(judgement.risk)}."

    def _told(self, moment: Moment) -> str:
        judgement = moment.judgement
        command, grade = judgement.command, f"a {judgement.verdict}"
        if judgement.to is not None:
            grade += f", at a risk of {odds(judgement.risk or 0)}"
            command += "" if " " in command else f" to {place_name(judgement.to)}"
        return f"Turn {judgement.turn}, {command}: {grade}. {judgement.why} {self._outcome(moment)}"

    def _outcome(self, moment: Moment) -> str:
        to, after = moment.judgement.to, moment.after
        if after.status == "lost":
            return "It lost the game."
        if to is None:
            kills = {claim.told for claim in self._claims.of(claims.Struck) if claim.dies}
            hit = after.status == "won" or any(event.id in kills for event in after.events)
            return "It hit, by luck." if hit else "It missed."
        carried = {claim.told for claim in self._claims.of(claims.Carries)}
        if any(event.id in carried for event in after.events):
            return "You were carried off."
        return "You got away with it."

    def _advice(self) -> str:
        """Return the one lesson that would have helped most."""
        word, risks = self._claims.place, self._risks
        moves = [moment for moment in risks if moment.judgement.to is not None]
        if any(moment.certain for moment in moves):
            return f"when a warning has one suspect left, believe it, and keep out of that {word}."
        if self._turn and self._turn.gap:
            return f"name each {word} on the shot's way, beginning with one that is next to you."
        blunders = [moment for moment in risks if moment.safe is not None]
        if blunders:
            if (self._turn if self._turn in blunders else blunders[-1]) in moves:
                return f"visit every safe {word} before you take a risk, even if it is a walk back."
            return f"shoot last. Each safe {word} that you visit may rule out a suspect."
        if any(moment.better for moment in risks):
            return "when no step is safe, look for a sure shot, and then for the least risk."
        if risks and any(claim.fair for claim in self._claims.of(claims.Redeals)):
            return "this deal was fair, so look again before you guess. A safe way to win existed."
        if self._unexplored is not None:
            return f"visit every safe {word} before you give up."
        if self._last.status == "won" or not risks:
            return ""
        if any(m.judgement.to is None and (m.judgement.risk or 0) > _WILD for m in risks):
            return "hold your fire until the warnings leave only a few suspects."
        if self._last.status == "lost" and self._turn in moves:
            if self._claims.of(claims.Leaves):
                return "with no safe move left, weigh the risk against leaving with what you have."
            return "play just as you did. No step was safe, and none was much safer than yours."
        return ""

    def _tally(self) -> str:
        judged = [moment.judgement for moment in self._moments]
        shots = sum(judgement.to is None for judgement in judged)
        played = _some(len(judged) - shots, "move") + f" and {_some(shots, 'shot')}" * bool(shots)
        counts = self._counts
        parts = [f"{counts['safe']} safe", _some(counts["gamble"], "gamble")]
        parts += [_some(counts["blunder"], "blunder")]
        parts += [f"{counts['unknown']} unknown"] * bool(counts["unknown"])
        return f"{played}: {', '.join(parts)}."

    def _named(self, place: Place) -> str:
        return f"{self._claims.place} {place_name(place)}"


def _gravity(moment: Moment) -> tuple[bool, bool, float]:
    judgement = moment.judgement
    return judgement.verdict == "blunder", judgement.to is not None, judgement.risk or 0


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
