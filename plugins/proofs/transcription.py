"""Write premises down as sentences of propositional logic, in the textbook's manner.

Where it holds just so, a percept gets the book's two sentences: what it means in a place, and
whether it was sensed there. All else that is certain is stated as it stands.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wumpus.core import Place, place_name
from wumpus.plugins.proofs.findings import BEEN_THERE
from wumpus.plugins.proofs.premises import Atom, Premise, Premises
from wumpus.plugins.proofs.prover import Prover
from wumpus.plugins.proofs.symbols import percept_stem
from wumpus.plugins.proofs.vocabulary import symbol
from wumpus.plugins.propositional.sentences import (
    Count,
    Iff,
    Implies,
    Not,
    Sentence,
    all_of,
    any_of,
)
from wumpus.plugins.reasoning.evidence import Evidence
from wumpus.plugins.reasoning.senses import SenseReader

_NUMBERS = "How many there are"
_APART = "What never shares a place"
_SHOTS = "From your shots"
_EARLIER = "From what was known before things moved, came or went"
_COUNTED = "From counting the layouts that fit"
_SOURCES = {"none": _NUMBERS, "number": _NUMBERS, "miss": _SHOTS, "hit": _SHOTS, "apart": _APART}


class Statement(NamedTuple):
    """A sentence, and where it comes from: a place, or words."""

    source: Place | str
    sentence: Sentence


class Transcription:
    """The sentences of one position."""

    def __init__(self, premises: Premises, senses: SenseReader) -> None:
        self._premises = premises
        self._beliefs = premises.beliefs
        self._senses = senses
        # What the percepts that are written down have said already.
        self._quiet: set[Atom] = set()
        self._warned: dict[tuple[str, Place | None], set[Atom]] = {}

    def statements(self) -> list[tuple[str, Sentence]]:
        """Return each sentence after its source in words. Those of one source come together."""
        by_source: dict[Place | str, list[Sentence]] = {_NUMBERS: [], _APART: []}
        by_source |= {place: [] for place in self._beliefs.visits}
        parts = (self._percepts(), self._absences(), self._warnings(), self._apart(), self._rest())
        for source, sentence in itertools.chain(*parts):
            by_source.setdefault(source, []).append(sentence)
        return [
            (source if isinstance(source, str) else f"In {place_name(source)}", sentence)
            for source, sentences in by_source.items()
            for sentence in dict.fromkeys(sentences)
        ]

    def sources_of(self, percept: str, at: Place) -> list[Atom] | None:
        """Return the atoms of which one holds just if a percept is sensed in a place, if so."""
        beliefs = self._beliefs
        atoms = set[Atom]()
        if beliefs.index.has_unclaimed_percepts:
            return None
        for sensed in beliefs.index.sensed[percept]:
            if sensed.misses or sensed.false_alarms or sensed.ahead or sensed.otherwise:
                return None
            if not sensed.of or "player" in sensed.of or not self._is_mapped(at):
                return None
            zone = self._senses.zone(sensed, at)
            kinds = [kind for kind in sensed.of if kind in beliefs.of and beliefs.of[kind].most]
            if zone.beyond or zone.sure != zone.may or not set(kinds) <= set(self._premises.kinds):
                return None
            atoms.update(itertools.product(kinds, zone.sure))
        return sorted(atoms)

    def _is_mapped(self, at: Place) -> bool:
        known_map = self._beliefs.known_map
        return bool(known_map.public) or at in known_map.named

    def _percepts(self) -> Iterator[Statement]:
        beliefs = self._beliefs
        for at, (frame, reshapes) in beliefs.visits.items():
            sensed: list[Sentence] = []
            for percept in beliefs.index.sensed:
                if not (atoms := self.sources_of(percept, at)):
                    continue
                name = symbol(percept_stem(beliefs, percept), at)
                yield Statement(at, Iff(name, any_of(symbol(*atom) for atom in atoms)))
                kinds = {kind for each in beliefs.index.sensed[percept] for kind in each.of}
                changed_on = max(beliefs.of[kind].changed_on for kind in kinds & beliefs.of.keys())
                is_stale = changed_on > frame.turn or reshapes != beliefs.known_map.reshapes
                if is_stale or any(event.id == percept for event in frame.events):
                    continue
                if percept in frame.percepts:
                    sensed.append(name)
                    self._warned[percept, at] = set(atoms)
                else:
                    sensed.append(Not(name))
                    self._quiet.update(atoms)
            if sensed:
                yield Statement(at, all_of(sensed))

    def _absences(self) -> Iterator[Statement]:
        groups: dict[tuple[Place | str, str], list[Sentence]] = defaultdict(list)
        for atom in itertools.product(self._premises.kinds, self._premises.places):
            evidence = self._premises.absence(atom)
            plain = [piece for piece in evidence if piece.how in BEEN_THERE]
            if plain or (evidence and atom not in self._quiet):
                source = _source((plain or evidence)[0], atom[1])
                groups[source, atom[0] if source == _EARLIER else ""].append(Not(symbol(*atom)))
        for (source, _), literals in groups.items():
            yield Statement(source, all_of(literals))

    def _warnings(self) -> Iterator[Statement]:
        premises = self._premises
        for premise in (*premises.numbers_in_full(), *premises.warnings, *premises.bearings):
            evidence = premise.evidence
            sentence = _sentence(premise)
            said = self._warned.get((evidence.by, evidence.at))
            if (
                isinstance(sentence, Count | Implies)
                or said is None
                or not said <= set(premise.atoms)
            ):
                yield Statement(_source(evidence, premise.atoms[0][1]), sentence)

    def _apart(self) -> Iterator[Statement]:
        premises = self._premises
        for one, other in itertools.combinations(premises.kinds, 2):
            if other not in premises.rivals[one]:
                continue
            never = [
                Not(all_of([symbol(one, place), symbol(other, place)]))
                for place in premises.places
                if not (premises.absence((one, place)) or premises.absence((other, place)))
            ]
            if never:
                yield Statement(_APART, all_of(never))

    def _rest(self) -> Iterator[Statement]:
        """Yield each 0 and 1 that rests on more than premises, such as where a thing began."""
        premises = self._premises
        prover = Prover(self._premises)
        for kind, place in itertools.product(premises.kinds, premises.places):
            if kind in self._beliefs.index.tracked_kinds:
                chance = self._beliefs.odds(kind).at(place)
                if (
                    chance in (0, 1)
                    and prover.prove((kind, place), chance == 1).rule == "no layout"
                ):
                    name = symbol(kind, place)
                    yield Statement(_COUNTED, name if chance else Not(name))


def _source(evidence: Evidence, place: Place) -> Place | str:
    if evidence.at is not None:
        return evidence.at
    if evidence.how in ("unreached", "reached", "began", "earlier"):
        return _EARLIER
    return _SOURCES.get(evidence.how, place)


def _sentence(premise: Premise) -> Sentence:
    options = tuple(any_of(symbol(*atom) for atom in option) for option in premise.options)
    if premise.given:
        return Implies(symbol(*premise.given), any_of(options))
    if premise.fewest == 1 and premise.most >= len(options):
        return any_of(options)
    return Count(premise.fewest, premise.most, options)
