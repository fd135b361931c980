"""Put what is known of a place into words that a beginner can follow."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from wumpus.core import Place, either, place_name
from wumpus.plugins.reasoning.belief import Evidence
from wumpus.plugins.reasoning.beliefs import Beliefs, Clause, Support

_MOST_NAMED = 6
_ABSENT = {
    "sight": "You saw no {kinds} here.",
    "visit": "You met no {kinds} here.",
    "miss": "Your shot passed through, so no {kinds}.",
    "gone": "You left no {kinds} here.",
    "barren": "Nothing can be in this {place}.",
}
_PRESENT = {
    "sight": "You saw {some} here.",
    "met": "You met {some} here.",
    "hit": "Your shot met {some} here.",
    "told": "A {by} told of {some} here.",
}


class Reasons:
    """Explains the beliefs as they stand. Make a new one when they have changed."""

    def __init__(self, beliefs: Beliefs, kinds: Sequence[str]) -> None:
        self._beliefs, self._index = beliefs, beliefs.index
        self._kinds = [kind for kind in kinds if beliefs.of[kind].most]
        self._gone = [k for k in kinds if k not in self._kinds and beliefs.of[k].epoch]
        self._warnings: dict[tuple[str, Place], list[tuple[Clause, Support]]] | None = None

    def of(self, place: Place, *, brief: bool = False) -> str:
        """Say which dangers are ruled out of a place, and what points to the others."""
        chances = {kind: self._beliefs.odds(kind).at(place) for kind in self._kinds}
        sentences = [] if brief else self._why_not([k for k in chances if not chances[k]], place)
        open_: list[str] = []
        moved: list[str] = []
        for kind, chance in chances.items():
            if chance and (sentence := self._why(kind, place, sure=chance == 1)):
                sentences.append(sentence)
            elif chance:
                (moved if self._beliefs.of[kind].moved else open_).append(self.some(kind))
        if moved:
            sentences.append(_capital(f"{either(moved)} may have moved here."))
        if open_:
            sentences.append(f"Nothing rules out {either(open_)}.")
        return " ".join(dict.fromkeys(sentences)) or "No danger is left."

    def why_safe(self, place: Place) -> str:
        """Put the proof that a place holds none of the kinds into one sentence."""
        kinds = [kind for kind in self._kinds if not self._beliefs.may_hold(kind, place)]
        by_place, others = self._by_percept(kinds, place)
        quiet = [f"{_none_of(percepts)} at {place_name(at)}" for at, percepts in by_place.items()]
        parts = [f"there was {' and '.join(quiet)}"] if quiet else []
        parts += [self._elsewhere(kind, place, "at") for kind in others]
        # A death needs a word only where the remains still give a warning.
        dead = [kind for kind in self._gone if self._one(kind) and self._index.sources_with(kind)]
        parts += [f"the {self._index.name(kind)} is dead" for kind in dead]
        if harmless := [self.some(kind) for kind in self._kinds if kind not in kinds]:
            parts.append(f"I can afford to meet {either(harmless)}")
        return f"{place_name(place)} is safe: {', and '.join(parts) or 'no danger is left'}."

    def some(self, kind: str) -> str:
        """Return a kind's name as one would point it out: the beast, a hole, bees."""
        name = self._index.name(kind)
        if self._one(kind):
            return f"the {name}"
        if name.endswith("s") and not name.endswith("us"):
            return name
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"

    def suspects(self, kind: str) -> list[Place]:
        """List the few places where a kind may be, or nothing if they are many."""
        odds = self._beliefs.odds(kind)
        places = sorted(place for place, chance in odds.chances.items() if chance)
        return places if not odds.rest and len(places) <= _MOST_NAMED else []

    def _one(self, kind: str) -> bool:
        return self._index.placed[kind].count[1] == 1

    def _by_percept(
        self, kinds: Iterable[str], place: Place
    ) -> tuple[dict[Place, dict[str, list[str]]], list[str]]:
        """Group kinds by where a missing percept rules them out, using as few places as may be."""
        known = {kind: self._beliefs.of[kind].absent.get(place, ()) for kind in kinds}
        felt = {kind: [p for p in found if p.at is not None] for kind, found in known.items()}
        uses: dict[Place | None, int] = defaultdict(int)
        for evidence in (evidence for found in felt.values() for evidence in found):
            uses[evidence.at] += 1
        near = {at: -order for order, at in enumerate(self._beliefs.known_map.exits(place))}

        def merit(evidence: Evidence) -> tuple[int, float]:
            return uses[evidence.at], near.get(evidence.at or place, -math.inf)

        by_place: dict[Place, dict[str, list[str]]] = {}
        for kind, found in felt.items():
            if found and (best := max(found, key=merit)).at is not None:
                by_place.setdefault(best.at, {}).setdefault(_word(best.by), []).append(kind)
        return by_place, [kind for kind, found in felt.items() if not found]

    def _why_not(self, kinds: Sequence[str], place: Place) -> list[str]:
        by_proof: dict[Evidence, list[str]] = {}
        for kind in kinds:
            known = self._beliefs.of[kind].absent.get(place, ())
            if direct := next((evidence for evidence in known if evidence.how in _ABSENT), None):
                by_proof.setdefault(direct, []).append(kind)
        explained = {kind for some in by_proof.values() for kind in some}
        by_place, others = self._by_percept([k for k in kinds if k not in explained], place)
        sentences = [
            _ABSENT[evidence.how].format(kinds=self._names(some), place=self._index.claims.place)
            for evidence, some in by_proof.items()
        ]
        for at, percepts in by_place.items():
            names = self._names(kind for some in percepts.values() for kind in some)
            sentences.append(f"No {either(percepts)} in {place_name(at)}, so no {names}.")
        return sentences + [_capital(self._elsewhere(kind, place, "in")) + "." for kind in others]

    def _elsewhere(self, kind: str, place: Place, word: str) -> str:
        name, known = self._index.name(kind), self._beliefs.of[kind].absent.get(place, ())
        for evidence in known:
            if evidence.how == "apart":
                other = self.some(evidence.by)
                return f"no {name} can share a {self._index.claims.place} with {other}"
            if evidence.how == "miss":
                return f"the {name} is not there, or the arrow would have hit it"
        if suspects := self.suspects(kind):
            return self._accounted_for(kind, suspects, word)
        if self._beliefs.of[kind].moved and not known:
            return f"{self.some(kind)} cannot have got here"
        if known:
            return f"no {name} was here"
        return f"all else that is known rules out {self.some(kind)}"

    def _accounted_for(self, kind: str, suspects: Sequence[Place], word: str) -> str:
        """Say where a kind must be; and if its number is what proves that, say so."""
        belief, named = self._beliefs.of[kind], either(map(place_name, suspects))
        if self._one(kind):
            return f"the {self._index.name(kind)} must be {word} {named}"
        if belief.moved or belief.most > len(suspects):
            return f"{self.some(kind)} can only be {word} {named}"
        place, listed = self._index.claims.place, either(map(place_name, suspects), "and")
        holding = f"1 {place} holds" if belief.most == 1 else f"{belief.most} {place}s hold"
        which = ":" if belief.most == len(suspects) else ", among"
        return f"only {holding} {self.some(kind)}{which} {listed}"

    def _why(self, kind: str, place: Place, *, sure: bool) -> str:
        belief, odds = self._beliefs.of[kind], self._beliefs.odds(kind)
        if (evidence := belief.present.get(place)) and evidence.how in _PRESENT:
            return _PRESENT[evidence.how].format(some=self.some(kind), by=_word(evidence.by))
        warnings = [
            (support, sorted({at for k, at in clause if self._beliefs.odds(k).at(at)}))
            for clause, support in self._naming(kind, place)
            if support.factor < 1
        ]
        if belief.warning and (not odds.rest or place in belief.warning[1]):
            suspects = sorted(at for at in belief.warning[1] if odds.at(at))
            warnings += [(Support(belief.warning[2], belief.warning[0]), suspects)] * (
                place in suspects
            )
        if warnings:
            support, places = min(warnings, key=lambda item: (item[0].factor > 0, len(item[1])))
            if support.evidence.at is not None and (not sure or len(places) == 1):
                return self._warning(support, places)
        return (
            f"Nowhere else fits, so this {self._index.claims.place} holds {self.some(kind)}." * sure
        )

    def _warning(self, support: Support, places: Sequence[Place]) -> str:
        assert support.evidence.at is not None
        warning = f"The {_word(support.evidence.by)} in {place_name(support.evidence.at)}"
        if support.factor or len(places) > _MOST_NAMED:
            return f"{warning} may come from here."
        if len(places) == 1:
            return f"{warning} can only come from here."
        return f"{warning} comes from {either(map(place_name, places))}."

    def _naming(self, kind: str, place: Place) -> list[tuple[Clause, Support]]:
        if self._warnings is None:
            self._warnings = defaultdict(list)
            for clause, support in self._beliefs.all_clauses():
                for atom in clause:
                    self._warnings[atom].append((clause, support))
        return self._warnings.get((kind, place), [])

    def _names(self, kinds: Iterable[str]) -> str:
        return either(map(self._index.name, kinds))


def _none_of(percepts: Collection[str]) -> str:
    return f"no {' and no '.join(percepts) if len(percepts) < 3 else either(percepts)}"


def _word(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
