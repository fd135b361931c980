"""What the lab shows of an agent's ``beliefs()``: the same as its page from ``eval --beliefs``."""

from wumpus.core import Game, Pack
from wumpus.grading.reports.beliefs import MEANING, first_mistakes
from wumpus.grading.reports.tables import belief_caveat, beliefs_in_words
from wumpus.grading.tournament.beliefs import BeliefTally
from wumpus.play.words.markup import Element, element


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
