"""What the lab shows of an agent's ``beliefs()``, which it judges as ``eval --beliefs`` does."""

from collections.abc import Iterator

from wumpus.core import Frame, Game, Pack, Reviewer, place_name
from wumpus.frontends.web.words import Words
from wumpus.grading.agents.failures import Failure
from wumpus.grading.agents.players import KindAt, Player
from wumpus.grading.reports.beliefs import MEANING, first_mistakes, verdict_on
from wumpus.grading.reports.tables import belief_caveat, beliefs_in_words
from wumpus.grading.tournament.beliefs import BeliefTally, JudgedBelief, true_chances
from wumpus.play.runs import Run
from wumpus.play.words.markup import Element, element
from wumpus.play.words.spans import BOLD, DIM, Span
from wumpus.play.words.wording import percentage

_MOST_TOLD = 8


class WatchedBeliefs:
    """Tells, after each of a player's commands, what it believed as it chose that."""

    def __init__(self, player: Player, run: Run, words: Words) -> None:
        self._player = player
        self._run = run
        self._words = words
        self._is_asked = Reviewer.covers(run.game.level)
        self._chances: dict[KindAt, float] = {}
        run.bus.on(Frame, self._hear)

    def before_a_command(self) -> None:
        if self._is_asked:
            self._chances = true_chances(self._run.hint())

    def _hear(self, frame: Frame) -> None:
        if not self._is_asked or frame.cause in ("crash", "step-limit", "forfeit"):
            return
        try:
            stated = self._player.beliefs(list(self._chances))
        except Failure as failure:
            self._words.show(Span(f"Its beliefs are not shown: {failure}", BOLD))
            stated = None
        self._is_asked = stated is not None
        for line in self._told(stated or {}):
            self._words.show(line)

    def _told(self, stated: dict[KindAt, float | None]) -> Iterator[Span]:
        tally = BeliefTally()
        given = []
        for (kind, at), chance in stated.items():
            tally.count(JudgedBelief(1, 1, (), kind, at, chance, self._chances[kind, at]))
            if chance is not None:
                given.append(f"{kind} in {place_name(at)} {percentage(chance)}")
        if more := given[_MOST_TOLD:]:
            given[_MOST_TOLD:] = [f"and {len(more)} more"]
        if given:
            yield Span(f"It believed: {', '.join(given)}.", DIM)
        for mistake in dict.fromkeys((tally.first_unsound, tally.first_missed)):
            if mistake:
                yield Span(verdict_on(mistake), BOLD)


def beliefs_section(tally: BeliefTally, pack: Pack, seed: int) -> Element:
    """Sum up what was judged in the worlds of a seed, and show the first mistakes."""
    caveat = belief_caveat(tally)
    mistakes = (
        element(
            "article",
            element("h4", each.title),
            element("p.muted", each.when(f"world {each.world}")),
            element("figure", data_svg=each.svg),
            each.words,
        )
        for each in first_mistakes(tally, lambda number: Game(pack, seed, number=number))
    )
    return element(
        "section.beliefs",
        element("h3", "Your agent's beliefs"),
        element("p.muted", MEANING) if tally.judged else None,
        element("p.strong", beliefs_in_words(tally)) if tally.judged else None,
        element("p.error", f"Not judged: {caveat}") if caveat else None,
        mistakes,
    )
