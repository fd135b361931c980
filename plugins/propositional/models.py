"""Model checking: go through every row of a truth table, and keep those that the sentences allow.

A whole column of the table is one integer, with a bit for each row.
"""

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from wumpus.core import either
from wumpus.plugins.propositional.problem import Entailment, TooLong, Working, first_few
from wumpus.plugins.propositional.sentences import (
    FALSE,
    TRUE,
    And,
    Count,
    Iff,
    Implies,
    Not,
    Or,
    Sentence,
    parts_of,
    substituted,
    symbols_in,
    written,
)

MOST_SYMBOLS = 20

_MOST_SHOWN_WHOLE = 10
_MOST_ROWS = 32
_WIDEST = 100


_Labelled: TypeAlias = list[tuple[str, Sentence]]


def check_models(problem: Entailment) -> Working:
    """Solve a problem from a truth table of the sentences that bear on it.

    While it stays small, the table has all that is said of the same things, as the textbook's
    does. Past that, it has only the symbols that are still open, and linked to the query.
    """
    query = problem.query
    lines = []
    everything = [(label, part) for label, s in problem.sentences.items() for part in _split(s)]
    sentences = _bearing_on(query, everything, _without_place)
    if len(_symbols(sentences, query)) > _MOST_SHOWN_WHOLE:
        sentences, known = _without_known_symbols(_bearing_on(query, everything, str))
        query = substituted(query, known)
        sentences = _bearing_on(query, sentences, str)
        if known:
            settled = [name if value == TRUE else f"~{name}" for name, value in known.items()]
            lines.append(f"These are the same in every model: {first_few(settled[::-1])}.")
    symbols = _symbols(sentences, query)
    if len(symbols) > MOST_SYMBOLS:
        raise TooLong(
            f"a table of models stops at {MOST_SYMBOLS} symbols ({2**MOST_SYMBOLS:,} rows), "
            f"and {len(symbols)} bear on this"
        )
    table = _Table(symbols)
    columns = (table.column(sentence) for _, sentence in sentences)
    models = functools.reduce(operator.and_, columns, table.all_rows)
    agreeing = models & table.column(query)
    count, agree = models.bit_count(), agreeing.bit_count()
    if symbols:
        labels = either(dict.fromkeys(label for label, _ in sentences), "and")
        fitting = f"These are the models of {labels}" if labels else "No sentence rules one out"
        lines.append(f"The table has {2 ** len(symbols):,} rows. {fitting}:")
        lines += table.drawn(models, agreeing)
    models_in_words = f"{count:,} model{'' if count == 1 else 's'}"
    lines.append(f"{written(problem.query)} is true in {agree:,} of {models_in_words}.")
    if agree == count:
        return Working("entailed", lines)
    return Working("unknown" if agree else "refuted", lines)


def _split(sentence: Sentence) -> tuple[Sentence, ...]:
    return sentence.parts if isinstance(sentence, And) else (sentence,)


def _without_place(symbol: str) -> str:
    return symbol.rstrip("0123456789_-")


def _symbols(sentences: _Labelled, query: Sentence) -> list[str]:
    return sorted({*symbols_in(query), *(s for _, each in sentences for s in symbols_in(each))})


def _bearing_on(query: Sentence, sentences: _Labelled, link: Callable[[str], str]) -> _Labelled:
    """Keep the sentences with a symbol that has the ``link`` of one in the query, or one kept."""
    reached = set(map(link, symbols_in(query)))
    others = {n: set(map(link, symbols_in(each))) for n, (_, each) in enumerate(sentences)}
    while near := [n for n, links in others.items() if not links.isdisjoint(reached)]:
        reached.update(*map(others.pop, near))
    return [pair for n, pair in enumerate(sentences) if n not in others]


def _without_known_symbols(sentences: _Labelled) -> tuple[_Labelled, dict[str, Sentence]]:
    """Put in the value of each symbol that a sentence states outright, until none does."""
    known: dict[str, Sentence] = {}
    while stated := dict(pair for _, sentence in sentences for pair in _stated(sentence)):
        known |= stated
        simpler = ((label, substituted(sentence, stated)) for label, sentence in sentences)
        sentences = [(label, sentence) for label, sentence in simpler if sentence != TRUE]
    return sentences, known


def _stated(sentence: Sentence, holds: bool = True) -> Iterator[tuple[str, Sentence]]:
    if isinstance(sentence, str):
        yield sentence, TRUE if holds else FALSE
    elif isinstance(sentence, Not):
        yield from _stated(sentence.part, not holds)
    elif isinstance(sentence, And if holds else Or):
        for part in parts_of(sentence):
            yield from _stated(part, holds)


class _Table:
    """Row 0 has every symbol false, and the last symbol changes fastest."""

    def __init__(self, symbols: Sequence[str]) -> None:
        rows = 2 ** len(symbols)
        self.all_rows: int = (1 << rows) - 1
        self._columns: dict[str, int] = {}
        for position, symbol in enumerate(symbols, 1):
            run = rows >> position
            column = ((1 << run) - 1) << run
            length = 2 * run
            while length < rows:
                column |= column << length
                length *= 2
            self._columns[symbol] = column

    def column(self, sentence: Sentence) -> int:
        """Return the rows in which a sentence is true."""
        if isinstance(sentence, str):
            return self._columns[sentence]
        parts = [self.column(part) for part in parts_of(sentence)]
        match sentence:
            case Not():
                return self.all_rows ^ parts[0]
            case And():
                return functools.reduce(operator.and_, parts, self.all_rows)
            case Or():
                return functools.reduce(operator.or_, parts, 0)
            case Implies():
                return (self.all_rows ^ parts[0]) | parts[1]
            case Iff():
                return self.all_rows ^ parts[0] ^ parts[1]
            case Count(fewest, most, _):
                exactly = [self.all_rows]
                for part in parts:
                    pairs = zip([*exactly, 0], [0, *exactly], strict=True)
                    exactly = [same & ~part | fewer & part for same, fewer in pairs][: most + 1]
                return functools.reduce(operator.or_, exactly[fewest:], 0)

    def drawn(self, models: int, agreeing: int) -> list[str]:
        """Draw the first models, or list their true symbols if the table would be too wide."""
        heads = [*self._columns, "query"]
        fits = len("  ".join(heads)) < _WIDEST
        lines = ["  " + "  ".join(heads)] if fits else []
        for _ in range(min(models.bit_count(), _MOST_ROWS)):
            row = models & -models
            models ^= row
            values = [bool(row & column) for column in (*self._columns.values(), agreeing)]
            if fits:
                cells = (str(v).lower().ljust(len(h)) for h, v in zip(heads, values, strict=True))
                lines.append("  " + "  ".join(cells).rstrip())
            else:
                held = [name for name, value in zip(self._columns, values, strict=False) if value]
                only = ", ".join(held) or "nothing"
                lines.append(f"  query {str(values[-1]).lower():5}  with only {only} true")
        return [*lines, f"  and {models.bit_count():,} more"] if models else lines
