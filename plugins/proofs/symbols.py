"""Tell which kind or percept, and which place, a word in a query stands for."""

import re

from wumpus.core import Grid, Place, either, nearest, place_name
from wumpus.plugins.proofs.premises import Atom
from wumpus.plugins.proofs.vocabulary import stem, symbol
from wumpus.plugins.reasoning.beliefs import Beliefs

_CLEAR = "ok"
_BOOKS_LETTERS = {
    "P": "pit",
    "W": "wumpus",
    "B": "breeze",
    "S": "stench",
    "G": "gold",
    "OK": _CLEAR,
}
_BRACKETED = re.compile(r"(.+?)_?[\[{(](.*)[\]})]")
_SHORT = re.compile(r"([A-Za-z]{1,2})_?(\d{1,9}(?:(?:, ?|_)\d{1,9})*)")
_LONG = re.compile(r"(.+?)((?:_-?\d{1,9})+)")


class Symbols:
    """Reads words for one query, and gathers what its symbols mean.

    Each speaks of one of the ``things`` or ``percepts``, or says that a place is ``clear`` of
    every danger, as the textbook's ``OK`` does.
    """

    def __init__(self, beliefs: Beliefs, here: Place) -> None:
        self._beliefs = beliefs
        self._here = here
        self._kinds = {stem(kind): kind for kind in beliefs.of}
        self._percepts = {percept_stem(beliefs, p): p for p in beliefs.index.sensed}
        self.things: dict[str, Atom] = {}
        self.percepts: dict[str, tuple[str, Place]] = {}
        self.clear: dict[str, Place] = {}

    def resolve(self, word: str) -> str:
        """Return the symbol that a word stands for, or raise `LookupError` with the cause."""
        if bracketed := _BRACKETED.fullmatch(word):
            word = "_".join([bracketed[1], *re.split(", ?", bracketed[2])])
        name, numbers = self._split(word)
        place = self._place(word, name, numbers)
        found = symbol(name, place)
        if name in self._kinds:
            self.things[found] = (self._kinds[name], place)
        elif name in self._percepts:
            self.percepts[found] = (self._percepts[name], place)
        else:
            self.clear[found] = place
        return found

    def _split(self, word: str) -> tuple[str, list[int]]:
        names = [*self._kinds, *self._percepts, _CLEAR]
        by_case = {name.lower(): name for name in names} | {name: name for name in names}
        # The longest name first, since one may itself end in a number.
        for spelling in sorted(by_case, key=len, reverse=True):
            head, rest = word[: len(spelling)], word[len(spelling) :]
            if spelling in (head, head.lower()) and re.fullmatch(r"(_-?\d{1,9})*", rest):
                return by_case[spelling], [int(number) for number in rest.split("_")[1:]]
        if (short := _SHORT.fullmatch(word)) and _BOOKS_LETTERS.get(short[1].upper()) in names:
            digits = re.findall(r"\d+", short[2])
            if len(digits) == 1 and len(digits[0]) == self._dimensions > 1:
                digits = list(digits[0])
            return _BOOKS_LETTERS[short[1].upper()], list(map(int, digits))
        name = found[1] if (found := _LONG.fullmatch(word)) else word.rstrip("0123456789,")
        if close := nearest(name, names):
            raise LookupError(f"{word!r} is no symbol. Did you mean {symbol(close, self._here)}?")
        example = symbol(names[0], self._here)
        raise LookupError(
            f"{word!r} is no symbol. Join {either(names)} to a place, as in {example}"
        )

    @property
    def _dimensions(self) -> int:
        return 1 if isinstance(self._here, int) else len(self._here)

    def _place(self, word: str, name: str, numbers: list[int]) -> Place:
        noun = self._beliefs.index.claims.place
        if len(numbers) != self._dimensions:
            raise LookupError(f"{word!r} names no {noun}. Write it as {symbol(name, self._here)}")
        place = numbers[0] if isinstance(self._here, int) else tuple(numbers)
        if fault := why_no_place(self._beliefs, place):
            raise LookupError(fault)
        return place


def percept_stem(beliefs: Beliefs, percept: str) -> str:
    """Return what a percept's symbols begin with. A kind of the same name keeps its own."""
    return f"sensed_{stem(percept)}" if percept in beliefs.of else stem(percept)


def why_no_place(beliefs: Beliefs, place: Place) -> str:
    """Say why there can be no such place, by what the player knows, or else nothing."""
    known_map = beliefs.known_map
    shape = beliefs.index.shape
    public = known_map.public
    named = set(known_map.named)
    fault = f"there is no {beliefs.index.claims.place} {place_name(place)}"
    if public:
        if isinstance(public, Grid) and place not in public:
            return f"{fault} in a grid of {public.width} by {public.height}"
        return "" if place in public else fault
    if place in named:
        return ""
    if not isinstance(place, int) or not all(isinstance(each, int) for each in named):
        return f"{fault} on your map"
    if known_map.counted and (len(named) >= shape.places or not 1 <= place <= shape.places):
        return f"{fault} among the {shape.places}"
    return ""
