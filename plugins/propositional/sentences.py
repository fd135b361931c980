"""Sentences as values: how they are written, and what is left of one when symbols are known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

import msgspec


class Not(msgspec.Struct, frozen=True):
    """The opposite of a sentence."""

    part: Sentence


class And(msgspec.Struct, frozen=True):
    """All of the parts hold. With none, it is true."""

    parts: tuple[Sentence, ...]


class Or(msgspec.Struct, frozen=True):
    """One of the parts holds, or more. With none, it is false."""

    parts: tuple[Sentence, ...]


class Implies(msgspec.Struct, frozen=True):
    """If the premise holds, so does the conclusion."""

    premise: Sentence
    conclusion: Sentence


class Iff(msgspec.Struct, frozen=True):
    """Both sides hold, or neither does."""

    left: Sentence
    right: Sentence


class Count(msgspec.Struct, frozen=True):
    """From ``fewest`` to ``most`` of the parts hold."""

    fewest: int
    most: int
    parts: tuple[Sentence, ...]


Sentence: TypeAlias = str | Not | And | Or | Implies | Iff | Count
"""A bare string is a symbol."""

TRUE = And(())
FALSE = Or(())

# A part is put in brackets unless it binds more tightly than what it is part of.
_SIGNS: dict[type, str] = {And: " & ", Or: " | ", Implies: " => ", Iff: " <=> "}
_BINDING: dict[type, int] = {Iff: 0, Implies: 1, Or: 2, And: 3}
_TIGHTEST = 4


def all_of(parts: Iterable[Sentence]) -> Sentence:
    """Return the plainest sentence that says that all the parts hold."""
    kept = tuple(part for part in parts if part != TRUE)
    if FALSE in kept:
        return FALSE
    return kept[0] if len(kept) == 1 else And(kept)


def any_of(parts: Iterable[Sentence]) -> Sentence:
    """Return the plainest sentence that says that some part holds."""
    kept = tuple(part for part in parts if part != FALSE)
    if TRUE in kept:
        return TRUE
    return kept[0] if len(kept) == 1 else Or(kept)


def negated(sentence: Sentence) -> Sentence:
    """Return the plainest sentence that says the opposite."""
    if sentence in (TRUE, FALSE):
        return FALSE if sentence == TRUE else TRUE
    return sentence.part if isinstance(sentence, Not) else Not(sentence)


def parts_of(sentence: Sentence) -> tuple[Sentence, ...]:
    """Return the sentences that one is made of."""
    match sentence:
        case Not(part):
            return (part,)
        case Implies(left, right) | Iff(left, right):
            return left, right
        case And(parts) | Or(parts) | Count(_, _, parts):
            return parts
    return ()


def symbols_in(sentence: Sentence) -> Iterator[str]:
    """Yield a sentence's symbols as they are written, repeats and all."""
    if isinstance(sentence, str):
        yield sentence
    for part in parts_of(sentence):
        yield from symbols_in(part)


def substituted(sentence: Sentence, meanings: Mapping[str, Sentence]) -> Sentence:
    """Put sentences in place of some symbols, and simplify what `TRUE` and `FALSE` settle."""
    if isinstance(sentence, str):
        return meanings.get(sentence, sentence)
    parts = [substituted(part, meanings) for part in parts_of(sentence)]
    match sentence:
        case Not():
            return negated(parts[0])
        case And():
            return all_of(parts)
        case Or():
            return any_of(parts)
        case Implies():
            return any_of([negated(parts[0]), parts[1]])
        case Iff():
            return _equivalence(*parts)
        case Count(fewest, most, _):
            return _count(fewest, most, parts)


def _equivalence(left: Sentence, right: Sentence) -> Sentence:
    for known, other in ((left, right), (right, left)):
        if known in (TRUE, FALSE):
            return other if known == TRUE else negated(other)
    return Iff(left, right)


def _count(fewest: int, most: int, parts: list[Sentence]) -> Sentence:
    held = parts.count(TRUE)
    undecided = tuple(part for part in parts if part not in (TRUE, FALSE))
    fewest = max(fewest - held, 0)
    most = min(most - held, len(undecided))
    if fewest > most:
        return FALSE
    return TRUE if (fewest, most) == (0, len(undecided)) else Count(fewest, most, undecided)


def written(sentence: Sentence) -> str:
    """Write a sentence as the parser reads it."""
    match sentence:
        case str():
            return sentence
        case Not(part):
            return "~" + _bracketed(part, _TIGHTEST - 1)
        case And(()) | Or(()):
            return "True" if sentence == TRUE else "False"
        case Count():
            return _written_count(sentence)
    sign = _SIGNS[type(sentence)]
    return sign.join(_bracketed(part, _BINDING[type(sentence)]) for part in parts_of(sentence))


def _bracketed(part: Sentence, within: int) -> str:
    is_loose = parts_of(part) and _BINDING.get(type(part), _TIGHTEST) <= within
    return f"({written(part)})" if is_loose else written(part)


def _written_count(count: Count) -> str:
    listed = ", ".join(map(written, count.parts))
    if count.fewest == count.most:
        return f"exactly({count.most}, {listed})"
    if count.fewest <= 0:
        return f"atmost({count.most}, {listed})"
    if count.most >= len(count.parts):
        return f"atleast({count.fewest}, {listed})"
    return f"(atleast({count.fewest}, {listed}) & atmost({count.most}, {listed}))"
