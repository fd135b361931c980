"""The words that take more than a word to answer: travel, marks, assistance and the like."""

import re
from collections.abc import Iterable, Iterator

from wumpus.core import (
    Command,
    Place,
    Refused,
    Session,
    WumpusError,
    claims,
    either,
    place_name,
)
from wumpus.play.narration import pages
from wumpus.play.narration.driver import perform
from wumpus.play.narration.teller import Teller
from wumpus.play.presenter.notebook import ASSISTANCE, LONGEST_MARK
from wumpus.play.presenter.preferences import Preferences
from wumpus.play.presenter.travel import journey
from wumpus.play.words.grammar import Grammar
from wumpus.play.words.spans import DIM, NOTICE, Span
from wumpus.play.words.wording import sentence

_LINE = re.compile(r"(?is)(go|mark|unmark|assist|hint|review)(?![^\s\d(\[])(?: to\b)?\s*(.*)")
_NUMBER = r"(-?\d{1,18})(?!\d)"


class Errands:
    """Hears a line before the grammar does. A word that the pack uses stays the pack's."""

    def __init__(self, teller: Teller) -> None:
        self._teller, self._session, self._out = teller, teller.session, teller.out

    def hear(self, line: str) -> bool:
        """Answer a line, or return False if it is not for us. Raises `Refused`."""
        if not (found := _LINE.fullmatch(line.strip())):
            return False
        word, session = found[1].lower(), self._session
        place, rest = self._place_in(found[2])
        taken = Grammar(session.presentation, session.frames[-1]).meaning_in_pack(word)
        if word == "go":
            return self._go(None if rest else place, taken)
        if taken or (word == "hint" and place is None):
            return False
        if word == "assist":
            self.assist(found[2].lower())
        elif word == "review":
            self._review()
        elif place is None:
            raise Refused(f"name a {self._noun}, as in `mark {self._example} pit?`")
        elif word == "hint":
            pages.hint_of_place(self._out, session.presentation, session.hint(), place)
        else:
            self._mark(place, rest if word == "mark" else "")
        return True

    @property
    def _noun(self) -> str:
        return self._session.presentation.display.place

    @property
    def _example(self) -> str:
        knowledge = self._session.knowledge
        here = knowledge.frame.at
        return place_name(next(iter(knowledge.exits(here)), here)).strip("[]")

    def _place_in(self, text: str) -> tuple[Place | None, str]:
        """Split off the place that a text begins with."""
        here = self._session.frames[-1].at
        numbers = r"[\s,]+".join([_NUMBER] * (1 if isinstance(here, int) else len(here)))
        if not (found := re.match(rf"[(\[]?\s*{numbers}\s*[)\]]?", text)):
            return None, text
        parts = tuple(map(int, found.groups()))
        return parts[0] if isinstance(here, int) else parts, text[found.end() :].strip()

    def _go(self, place: Place | None, taken: str) -> bool:
        session = self._session
        knowledge = session.knowledge
        walks = {
            w.verb: w for w in session.claims.of(claims.Walks) if w.verb in knowledge.frame.verbs
        }
        if taken:
            walk = walks.get(Command.of(taken).verb)
            near = place not in knowledge.places or place in knowledge.exits(knowledge.frame.at)
            if walk is None or place is None or (near and walk.by == "place"):
                return False
        if not walks:
            return False
        if place is None:
            raise Refused(f"name a {self._noun} that you know, as in `go {self._example}`")
        self.travel(place)
        return True

    def travel(self, goal: Place) -> None:
        """Go to a known place by a safe way. Raises `Refused` if no step can be taken."""
        session, before = self._session, self._session.frames[-1]
        self._teller.owes_gap = False
        try:
            list(perform(session, self._shown_as_sent(journey(session, goal))))
        except Refused as refusal:
            if session.frames[-1] is before:
                raise
            self._out.show(Span(sentence(str(refusal)), NOTICE))
        else:
            if session.frames[-1].at != goal and session.frames[-1].status == "playing":
                self._out.show(Span(f"You stop short of {place_name(goal)}.", NOTICE))

    def _shown_as_sent(self, commands: Iterable[Command]) -> Iterator[Command]:
        for index, command in enumerate(commands):
            if not self._teller.echoes:
                self._teller.narrator.command(command, len(self._session.frames), gap=index == 0)
            yield command

    def _review(self) -> None:
        if self._session.frames[-1].status == "playing":
            raise Refused("a game is reviewed when it is over. Until then there is `hint`")
        review = self._session.review()
        for paragraph in review.account if review else ("A game in real time has no review.",):
            self._out.show(Span(paragraph))

    def _mark(self, place: Place, text: str) -> None:
        session, name = self._session, f"{self._noun} {place_name(place)}"
        if not _is_on_the_map(session, place):
            raise Refused(f"{name} is not on your map")
        if len(text) > LONGEST_MARK:
            raise Refused(f"a mark has at most {LONGEST_MARK} characters")
        if not text and place not in session.marks:
            raise Refused(f"{name} has no mark. Give it one with `mark {place_name(place)} pit?`")
        session.mark(place, text)
        told = f"You mark {name}: {text}" if text else f"You rub out the mark on {name}."
        self._out.show(Span(told, DIM))

    def assist(self, wish: str) -> None:
        """Set the assistance, or with no wish say what it is."""
        preferences = self._teller.preferences
        if wish:
            level = next((level for level in ASSISTANCE if level.startswith(wish)), None)
            if level is None:
                raise Refused(f"try assist {either(ASSISTANCE)}")
            preferences.assistance = level
            self._remember_assistance()
        now = preferences.assistance
        self._out.show(Span(f"Assistance: {now}. {ASSISTANCE[now]}"))
        if not wish:
            self._out.show(Span(f"To change it, type assist {either(ASSISTANCE)}.", DIM))

    def _remember_assistance(self) -> None:
        saved, faults = Preferences.load()
        saved.assistance = self._teller.preferences.assistance
        try:
            if not faults:  # Saving would drop the line that is at fault.
                saved.save()
        except WumpusError as error:
            self._out.show(Span(f"It will not be remembered: {error}", DIM))
        for fault in faults[:1]:
            self._out.show(Span(f"It will not be remembered: {fault}", DIM))


def _is_on_the_map(session: Session, place: Place) -> bool:
    size = session.frames[-1].size
    if size and isinstance(place, tuple):
        return all(1 <= part <= side for part, side in zip(place, size, strict=False))
    return place in session.knowledge.places or place in session.marks
