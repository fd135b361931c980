"""The player's notebook: how far what they have learnt still holds, and what is proved.

`Knowledge` keeps all that was ever told. This keeps when, and which events undid it.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from wumpus.core import (
    Claims,
    Frame,
    Hint,
    Knowledge,
    KnownPlace,
    Place,
    Presentation,
    claims,
)
from wumpus.play.maps.notes import Note, Notes
from wumpus.play.words import wording

Assistance: TypeAlias = Literal["none", "proved", "odds"]
ASSISTANCE: Mapping[Assistance, str] = {
    "none": "The map shows what you were told, and the reasoning is yours.",
    "proved": "The map marks what is proved safe, and what is proved dangerous.",
    "odds": "The map marks what is proved, and gives the odds of the rest.",
}

_Moment: TypeAlias = tuple[int, int]
"""A turn, and the place of an event in it."""
_LAST = sys.maxsize
_NO_MARKS: Mapping[Place, str] = MappingProxyType({})


class _Change(NamedTuple):
    """The last thing that put what was known of a kind in doubt."""

    when: _Moment
    why: str
    summary: str
    """The sentence for the margin."""
    brief: str = ""
    """A few words for a sign."""


class Notebook:
    """Follows one game under its level's claims. It asks no coach, so a turn costs little."""

    def __init__(self, shown: Presentation, rules: Claims, frames: Iterable[Frame] = ()) -> None:
        self._shown = shown
        self._rules = rules
        self._dangers = set(rules.dangers)
        self._placed = {claim.kind: claim for claim in rules.of(claims.Placed)}
        self._sources = {claim.percept: claim.of for claim in rules.of(claims.Sensed)}
        self._deaths = _deaths_by_event(rules)
        self._moves = rules.of(claims.Moves)
        self._visited: dict[Place, _Moment] = {}
        self._told: dict[tuple[object, object], _Moment] = {}
        self._moved: dict[str, _Change] = {}
        self._thinned: dict[str, _Change] = {}
        self._dead: Counter[str] = Counter()
        self._perhaps_dead: Counter[str] = Counter()
        for frame in frames:
            self.learn(frame)

    def learn(self, frame: Frame) -> None:
        """Fold in the next frame of the game."""
        turn = frame.turn
        for index, event in enumerate(frame.events):
            if "at" in event.data and wording.is_place(at := event.data["at"]):
                self._told[at, str(event.data.get("thing"))] = (turn, index)
            for kind in (victims := self._deaths.get(event.id, ())):
                self._perhaps_dead[kind] += 1
                if len(victims) == 1:
                    self._dead[kind] += 1
                self._thinned[kind] = self._death(kind, (turn, index))
            for move in self._moves:
                if event.id == (move.told or move.alarm or move.on):
                    self._moved[move.kind] = self._move(move, (turn, index), event.text)
        if not self._rules.real_time:
            for move in self._moves:
                if move.on == "beat" and not (move.told or move.alarm):
                    why = f"{self._name(move.kind)} may move at any time"
                    brief = self._brief(move)
                    self._moved[move.kind] = _Change((turn, -1), why, f"Out of date: {why}.", brief)
        self._visited[frame.at] = (turn, _LAST)
        for sighting in frame.seen:
            for kind in sighting.things:
                self._told[sighting.at, kind] = (turn, _LAST)

    def _move(self, move: claims.Moves, when: _Moment, told: str) -> _Change:
        moved = "moved" if move.told else "may have moved"
        why = f"{self._name(move.kind)} {moved} in turn {when[0]}"
        summary = f"Out of date since turn {when[0]}: {told}" if told else f"Out of date: {why}."
        return _Change(when, why, summary, self._brief(move))

    def _brief(self, move: claims.Moves) -> str:
        name = self._name(move.kind).removeprefix("the ")
        return f"{name} moved since" if move.told else f"{name} may have moved"

    def _death(self, kind: str, when: _Moment) -> _Change:
        name = self._shown.look(kind).name
        if self._is_extinct(kind):
            why = f"the {name} died in turn {when[0]}"
            sequel = "are faded"
        else:
            why = f"a {name} died in turn {when[0]}"
            sequel = "may no longer hold"
        summary = f"{why.capitalize()}, so the earlier warnings of it {sequel}."
        return _Change(when, why, summary)

    def _name(self, kind: str) -> str:
        name = self._shown.look(kind).name
        placed = self._placed.get(kind)
        is_one = placed and not placed.chance and placed.count[1] == 1
        return f"the {name if is_one else wording.plural(name)}"

    # How many there are

    def _left(self, kind: str) -> tuple[int, int | None]:
        """Return the fewest and the most of a kind that there may be now."""
        placed = self._placed.get(kind)
        if placed is None or placed.chance:
            return 0, None
        fewest = 0 if placed.may_lack else max(0, placed.count[0] - self._perhaps_dead[kind])
        more = self._rules.of(claims.Extra, kind)
        return fewest, None if more else max(0, placed.count[1] - self._dead[kind])

    def _is_extinct(self, kind: str) -> bool:
        return kind in self._dead and self._left(kind)[1] == 0

    def immobile_kinds(self) -> set[str]:
        """Return the kinds that stay where they were dealt, by what the rules claim."""
        return set(self._placed) - {move.kind for move in self._moves}

    def census(self) -> dict[str, str]:
        """Say how many of each danger there are now: ``2 pits``, or ``no wumpus``."""
        counts = {}
        for kind, placed in self._placed.items():
            if kind in self._dangers and (placed.chance or placed.count[1]):
                counts[kind] = self._count(kind, placed)
        return counts

    def _count(self, kind: str, placed: claims.Placed) -> str:
        name, (fewest, most) = self._shown.look(kind).name, self._left(kind)
        many = wording.plural(name)
        place = self._shown.display.place
        if placed.chance:
            return f"{many} in about {placed.chance:.0%} of the {wording.plural(place)}"
        if most == 0:
            return f"no {name} left"
        if most is None:
            number = f"{fewest} or more"
        elif fewest == most:
            number = str(most)
        else:
            number = f"{fewest} to {most}" if fewest else f"at most {most}"
        if many == name:  # One of "bats" is a whole roost.
            return f"{name} in {number} {place if most == 1 else wording.plural(place)}"
        return f"{number} {name if most == 1 else many}"

    # What no longer holds

    def why_out_of_date(self, knowledge: Knowledge) -> list[str]:
        """Say why some of the map has faded, the latest cause first."""
        causes = {
            change for known in knowledge.places.values() for _, change in self._doubts(known)
        }
        return list(dict.fromkeys(change.summary for change in sorted(causes, reverse=True)))

    def out_of_date(self, knowledge: Knowledge) -> Iterator[tuple[KnownPlace, set[str]]]:
        """Yield each place that is in doubt, with its old kinds and percepts, and "" for itself."""
        if self._moved or self._thinned:
            for known in knowledge.places.values():
                is_blank = not (known.visited or known.things or known.rumours)
                if not is_blank and (old := {what for what, _ in self._doubts(known)}):
                    yield known, old

    def extinct_kinds(self) -> list[str]:
        return [kind for kind in self._dead if self._is_extinct(kind)]

    def _doubts(self, known: KnownPlace) -> Iterator[tuple[str, _Change]]:
        """Yield each kind or percept of a place that is old, or nothing for the place itself."""
        visited = self._visited.get(known.at)
        for kind in (*known.things, *known.rumours):
            learnt = self._told.get((known.at, kind), (0, 0))
            learnt = max(learnt, visited or learnt)
            if not self._is_extinct(kind):
                yield from ((kind, change) for change in self._since(learnt, kind))
        if visited is None:
            return
        for percept in known.percepts:
            for kind in self._sources.get(percept, ()):
                yield from ((percept, change) for change in self._since(visited, kind))
        for kind, change in self._moved.items():
            if change.when > visited and kind in self._dangers and not self._is_extinct(kind):
                yield "", change

    def _since(self, moment: _Moment, kind: str) -> list[_Change]:
        changes = (self._moved.get(kind), self._thinned.get(kind))
        return [change for change in changes if change and change.when > moment]

    def notes(
        self,
        knowledge: Knowledge,
        hint: Hint | None = None,
        *,
        odds: bool = False,
        marks: Mapping[Place, str] = _NO_MARKS,
    ) -> Notes:
        """Return the notes of each place. A ``hint`` adds what is proved, and the ``odds``."""
        notes = {}
        if self._moved or self._thinned:
            for place, known in knowledge.places.items():
                doubts = list(self._doubts(known))
                if hint and proves_safe(hint, known):
                    doubts = [(what, change) for what, change in doubts if what]
                gone = frozenset(filter(self._is_extinct, (*known.things, *known.rumours)))
                if doubts or gone:
                    doubted = {what for what, _ in doubts}
                    why = "; ".join(dict.fromkeys(change.why for _, change in doubts))
                    moved = tuple(change.brief for what, change in doubts if not what)
                    notes[place] = Note(
                        frozenset(doubted - {""}), gone, bool(moved), why, moved=moved
                    )
        if hint:
            for place, chances in hint.risks.items():
                notes[place] = replace(
                    notes.get(place, Note()),
                    safe=bool(hint and hint.complete) and not any(chances.values()),
                    dangers=tuple(kind for kind, chance in chances.items() if chance == 1),
                    odds={
                        kind: chance for kind, chance in chances.items() if odds and 0 < chance < 1
                    },
                    exact=bool(hint and hint.exact),
                )
        for place, mark in marks.items():
            notes[place] = replace(notes.get(place, Note()), mark=mark)
        return {place: note for place, note in notes.items() if note != Note(exact=note.exact)}


def proves_safe(hint: Hint, known: KnownPlace) -> bool:
    """Say whether a hint proves that a place holds no danger now."""
    chances = hint.risks.get(known.at)
    return hint.complete and (known.visited if chances is None else not any(chances.values()))


def _deaths_by_event(rules: Claims) -> dict[str, list[str]]:
    """Return the kinds of which each event may mean that one has died."""
    deaths: dict[str, list[str]] = {}
    for claim in rules.all:
        mortal = isinstance(claim, claims.Struck | claims.Harms) and claim.dies and claim.told
        if mortal and claim.kind not in deaths.setdefault(mortal, []):
            deaths[mortal].append(claim.kind)
    return deaths
