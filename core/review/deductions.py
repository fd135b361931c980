"""List what must be worked out to play a game without a guess, and by which ideas."""

import msgspec

from wumpus.core.claims.advice import Advice
from wumpus.core.claims.proofs import Explanation, Idea
from wumpus.core.packs.level import Level
from wumpus.core.review.playout import SafePlay


class Decision(msgspec.Struct, frozen=True):
    """The ``advice`` that was first given after a ``turn``, and the ``explanation`` behind it."""

    turn: int
    advice: Advice
    explanation: Explanation


class Deductions(msgspec.Struct, frozen=True):
    """``each`` of a game's decisions that has a proof, in order.

    ``count`` is how many facts had to be worked out, beyond reading one place's lack of warnings.
    A fact counts once, however many proofs rest on it. ``ideas`` are all that were used, the
    hardest last.
    """

    each: tuple[Decision, ...]
    count: int
    ideas: tuple[Idea, ...]


def deductions_of(level: Level, play: SafePlay) -> Deductions:
    """Explain the decisions of `play_safely`, from the first turn of a game of some level."""
    reasoner = level.reasoner()
    found: list[Decision] = []
    purpose = None
    for turn, advice in enumerate(play.steps):
        frame = play.frames[turn]
        reasoner.learn(frame, play.steps[turn - 1].command if turn else None)
        # The steps on the way to a place, or to a shot, are all one decision.
        if purpose != (advice.aim, advice.place, advice.through):
            purpose = (advice.aim, advice.place, advice.through)
            if explanation := reasoner.explain_advice(advice):
                found.append(Decision(frame.turn, advice, explanation))
    facts = {fact for each in found for fact in each.explanation.deductions}
    ideas = {idea for each in found for idea in each.explanation.ideas if idea.rank}
    by_rank = sorted(ideas, key=lambda idea: (idea.rank, idea.id))
    return Deductions(tuple(found), len(facts), tuple(by_rank))
