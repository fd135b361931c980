"""Read a sentence as it is typed, or as it is pasted from the textbook."""

import re
from collections.abc import Callable
from typing import NamedTuple

from wumpus.core import BadSentence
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
)

LONGEST_SENTENCE = 2000
DEEPEST_NESTING = 40

_SIGNS = {
    "<=>": ("<=>", "<->", "⇔", "↔", "⟺", "iff"),
    "=>": ("==>", "=>", "->", "⇒", "→", "⟹", "implies"),
    "|": ("||", "|", "\N{LOGICAL OR}", "or", "v"),
    "&": ("&&", "&", "∧", "and"),
    "~": ("~", "¬", "\N{TILDE OPERATOR}", "!", "not"),
    "(": ("(", "["),
    ")": (")", "]"),
    ",": (",",),
    "?": ("?",),
}
_MEANINGS = {spelling: sign for sign, spellings in _SIGNS.items() for spelling in spellings}
_TOKEN = re.compile(
    "|".join(
        [
            r"\w[\w-]*[\[{(]-?\d+(?:, ?-?\d+)*[\]})]",  # P_{3,1}, pit[3,1] and pit(3,1)
            r"(?i:ok|[a-z])\d+(?:, ?\d+)+(?!\w)",  # P3,1 and OK2,2
            r"\w(?:\w|-(?!>))*",
            *(re.escape(spelling) for spelling in _MEANINGS if not spelling.isalpha()),
            r"\S",
        ]
    )
)
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_COUNTS = ("exactly", "atleast", "atmost")
_CONSTANTS: dict[str, Sentence] = {"true": TRUE, "false": FALSE}


class _Token(NamedTuple):
    text: str
    column: int

    @property
    def sign(self) -> str:
        return _MEANINGS.get(self.text.lower(), "")

    def __str__(self) -> str:
        return repr(self.text) if self.text else "the end"


def parse(text: str, resolve: Callable[[str], str] = str) -> Sentence:
    """Read a sentence, or raise `BadSentence`.

    ``resolve`` gives the symbol that a word stands for, or raises `LookupError` with the cause.
    """
    if len(text) > LONGEST_SENTENCE:
        cause = f"a sentence has at most {LONGEST_SENTENCE:,} characters"
        raise BadSentence(text, LONGEST_SENTENCE + 1, cause)
    return _Parser(text, resolve).whole()


class _Parser:
    """A method for each sign, from the one that binds least to the one that binds most."""

    def __init__(self, text: str, resolve: Callable[[str], str]) -> None:
        self._text = text
        self._resolve = resolve
        words = _TOKEN.finditer(text.translate(_SUBSCRIPTS))
        tokens = [_Token(found[0], found.start() + 1) for found in words]
        self._waiting = [_Token("", len(text.rstrip()) + 1), *reversed(tokens)]
        self._depth = 0

    def whole(self) -> Sentence:
        sentence = self._iff()
        self._takes("?")
        left_over = self._waiting[-1]
        if left_over.sign == ")":
            raise self._fault(left_over, "this bracket was never opened")
        if left_over.text:
            raise self._fault(left_over, f"expected &, |, => or <=> before {left_over}")
        return sentence

    def _iff(self) -> Sentence:
        left = self._implies()
        return Iff(left, self._nested(self._iff)) if self._takes("<=>") else left

    def _implies(self) -> Sentence:
        premise = self._or()
        return Implies(premise, self._nested(self._implies)) if self._takes("=>") else premise

    def _or(self) -> Sentence:
        parts = self._series("|", self._and)
        return Or(parts) if len(parts) > 1 else parts[0]

    def _and(self) -> Sentence:
        parts = self._series("&", self._operand)
        return And(parts) if len(parts) > 1 else parts[0]

    def _operand(self) -> Sentence:
        token = self._waiting[-1]
        if self._takes("~"):
            return Not(self._nested(self._operand))
        if self._takes("("):
            inside = self._nested(self._iff)
            self._close(token)
            return inside
        if token.sign or not re.match(r"\w", token.text):
            raise self._fault(token, f"expected a symbol, ~ or a bracket, and found {token}")
        self._waiting.pop()
        word = token.text.lower()
        if word in _COUNTS:
            return self._count(word)
        if word in _CONSTANTS:
            return _CONSTANTS[word]
        try:
            return self._resolve(token.text)
        except LookupError as error:
            raise self._fault(token, error.args[0]) from None

    def _count(self, word: str) -> Sentence:
        form = f"write {word}(NUMBER, SYMBOL, SYMBOL, ...)"
        opening = self._waiting[-1]
        if not self._takes("("):
            raise self._fault(opening, form)
        digits = self._waiting.pop()
        if not (digits.text.isdecimal() and self._takes(",")):
            raise self._fault(digits, form)
        parts = self._series(",", lambda: self._nested(self._iff))
        self._close(opening)
        number = int(digits.text)
        fewest = 0 if word == "atmost" else number
        most = max(len(parts), number) if word == "atleast" else number
        return Count(fewest, most, parts)

    def _series(self, sign: str, read: Callable[[], Sentence]) -> tuple[Sentence, ...]:
        parts = [read()]
        while self._takes(sign):
            parts.append(read())
        return tuple(parts)

    def _nested(self, read: Callable[[], Sentence]) -> Sentence:
        if self._depth == DEEPEST_NESTING:
            cause = f"a sentence nests at most {DEEPEST_NESTING} deep"
            raise self._fault(self._waiting[-1], cause)
        self._depth += 1
        sentence = read()
        self._depth -= 1
        return sentence

    def _close(self, opening: _Token) -> None:
        found = self._waiting[-1]
        if not found.text:
            raise self._fault(opening, "this bracket is never closed")
        if not self._takes(")"):
            raise self._fault(found, f"expected &, |, =>, <=> or a closing bracket before {found}")

    def _takes(self, sign: str) -> bool:
        if self._waiting[-1].sign != sign:
            return False
        self._waiting.pop()
        return True

    def _fault(self, token: _Token, cause: str) -> BadSentence:
        return BadSentence(self._text, token.column, cause)
