"""What the methods have in common: the problem that they are set, and the work that they show."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from wumpus.plugins.propositional.clauses import (
    Labelled,
    Variables,
    clauses_of,
    labelled,
    linked_to,
)
from wumpus.plugins.propositional.sentences import Sentence, negated, symbols_in, written

SUPPOSED = "supposed"
"""The label of the clauses that are assumed for the sake of argument."""

_MOST_NAMED = 12


class TooLong(Exception):
    """A method has reached its limit. The message states the limit."""


class Entailment(NamedTuple):
    """Whether a ``query`` follows from ``sentences``, by their labels, which can all be true."""

    sentences: Mapping[str, Sentence]
    query: Sentence


class Working(NamedTuple):
    """The answer to a problem, and the lines that show how it was found."""

    answer: Literal["entailed", "refuted", "unknown"]
    lines: Sequence[str]


class SearchResult(NamedTuple):
    """Whether some clauses can all be met, and the lines that show it."""

    satisfiable: bool
    lines: Sequence[str]


def first_few(names: Sequence[str]) -> str:
    """List some names, or the first of many."""
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def by_contradiction(
    problem: Entailment, search: Callable[[Labelled, Variables], SearchResult]
) -> Working:
    """Suppose that the query is false, and then that it is true, and look for a contradiction."""
    variables = Variables(symbols_in(problem.query))
    asked = list(variables.numbers.values())
    known = labelled(problem.sentences.items(), variables)
    lines: list[str] = []
    for supposed in (negated(problem.query), problem.query):
        clauses = dict.fromkeys(clauses_of(supposed, variables), SUPPOSED) | known
        found = search(linked_to(asked, clauses), variables)
        shown = [f"Suppose {written(supposed)}.", *found.lines]
        if not found.satisfiable:
            return Working("refuted" if lines else "entailed", shown)
        lines += shown
    return Working("unknown", lines)
