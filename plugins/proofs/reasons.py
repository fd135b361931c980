"""The short reasons that go with a hint's rows: what decides a place first, and from its proof."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from wumpus.core import Place, either, place_name
from wumpus.plugins.proofs.explainer import Explainer
from wumpus.plugins.proofs.findings import Finding
from wumpus.plugins.proofs.step_selection import UNSENSED
from wumpus.plugins.proofs.steps import ProofWriter
from wumpus.plugins.proofs.vocabulary import MOST_NAMED, listed, sentence
from wumpus.plugins.reasoning.evidence import Evidence, Support

_MOST_STEPS = 4
"""Of a proof with so many steps or premises behind its last, a reason gives only the last."""
_BRIEFLY = {
    "sight": "You saw no {kinds} here.",
    "visit": "You met no {kinds} here.",
    "miss": "Your shot passed through, so no {kinds}.",
    "gone": "What was here has gone, so no {kinds}.",
}
_PRESENT = {
    "sight": "You saw {some} here.",
    "met": "You met {some} here.",
    "hit": "Your shot met {some} here.",
    "told": "A {by} told of {some} here.",
}
_EARLIER = {"met": "You had already met", "saw": "You had seen"}


class Reasons:
    """Says in a line what is known of some ``kinds``. Make a new one when the beliefs change."""

    def __init__(self, explainer: Explainer, kinds: Sequence[str]) -> None:
        self._explainer = explainer
        self._beliefs = beliefs = explainer.beliefs
        self._words = explainer.words
        self._kinds = [kind for kind in kinds if beliefs.of[kind].most]
        self._gone = [k for k in kinds if k not in self._kinds and beliefs.of[k].epoch]
        self._clauses: dict[tuple[str, Place], list[tuple[Support, list[Place]]]] | None = None
        self.some = explainer.words.some

    def of(self, place: Place) -> str:
        """Say what is or may be in a place, and then what is ruled out."""
        likeliest = self._likeliest(place, self._kinds)
        sentences = list(self._dangers(place, likeliest))
        if 1 not in likeliest.values():
            absent = {kind: 0.0 for kind in self._kinds if kind not in likeliest}
            proof = self._explainer.proof(place, absent)
            sentences += self._retold(proof)
            if not likeliest:
                sentences.append(self._explainer.sorting(place, proof))
        return " ".join(dict.fromkeys(filter(None, sentences))) or "No danger is left."

    def why_suspect(self, place: Place, kinds: Collection[str]) -> str:
        """Say what points to some kinds in a place, to follow a sentence that has named it."""
        likeliest = self._likeliest(place, [kind for kind in self._kinds if kind in kinds])
        told = " ".join(dict.fromkeys(filter(None, self._dangers(place, likeliest))))
        # In a review, "here" would be taken for where the player stands, and "met" for this turn.
        told = re.sub(r"\bYou (met|saw)\b", lambda verb: _EARLIER[verb[1]], told)
        return re.sub(r"\bhere\b", "there", told)

    def _likeliest(self, place: Place, kinds: Sequence[str]) -> dict[str, float]:
        chances = {kind: self._beliefs.odds(kind).at(place) for kind in kinds}
        possible = sorted(filter(chances.get, chances), key=lambda kind: -chances[kind])
        return {kind: chances[kind] for kind in possible}

    def why_safe(self, place: Place) -> str:
        """Say that a place is safe, and put the proof of that in a sentence or two."""
        kinds = [kind for kind in self._kinds if not self._beliefs.may_hold(kind, place)]
        proof = self._explainer.proof(place, dict.fromkeys(kinds, 0.0))
        quiet: dict[Place, list[str]] = {}
        others = []
        for goal in proof.goals:
            evidence = proof.evidence(goal) if goal.evidence else None
            if evidence and evidence.at is not None and evidence.value is None:
                quiet.setdefault(evidence.at, []).append(self._words.percept(evidence.by))
            else:
                others.append(proof.says(goal))
        unsensed = [f"{_none_of(some)} at {place_name(at)}" for at, some in quiet.items()]
        parts = [f"there was {' and '.join(unsensed)}"] if quiet else []
        # A death needs a word only where the remains still give a warning.
        index = self._beliefs.index
        dead = [k for k in self._gone if self._words.is_unique(k) and index.sources_with(k)]
        parts += [f"the {index.name(kind)} is dead" for kind in dead]
        if harmless := [self.some(kind) for kind in self._kinds if kind not in kinds]:
            parts.append(f"I can afford to meet {either(harmless)}")
        if not (parts or others):
            parts.append("no danger is left")
        because = f": {', and '.join(parts)}" if parts else ""
        return " ".join([f"{place_name(place)} is safe{because}.", *others])

    def _retold(self, proof: ProofWriter) -> Iterator[str]:
        """Yield what a proof says of the place itself, in fewer words, and then its grounds."""
        groups = proof.groups()
        deciding = [group for group in groups if group[0] in proof.goals]
        grounds = [group for group in groups if group[0] not in proof.goals]
        premises = {id(premise) for group in grounds for premise in group[0].premises}
        plain = sum(not group[0].premises for group in grounds)
        if max(len(grounds), len(premises) + plain) >= _MOST_STEPS:
            grounds = []
        for group in [*deciding, *grounds]:
            first = group[0]
            kinds = [finding.atom[0] for finding in group]
            names = either(map(self._words.name, kinds))
            evidence = proof.evidence(first) if first.evidence and first in proof.goals else None
            if evidence and evidence.how in _BRIEFLY:
                yield _BRIEFLY[evidence.how].format(kinds=names)
            elif evidence and proof.idea(first) in UNSENSED:
                unsensed = dict.fromkeys(proof.evidence(each).by for each in group)
                percepts = either(map(self._words.percept, unsensed))
                yield f"No {percepts} {self._words.sensed_in(evidence, kinds)}, so no {names}."
            elif first.holds and first in proof.goals and proof.idea(first) == "elimination":
                yield self._only_from_here(proof, first)
            else:
                yield proof.says_together(group)

    def _only_from_here(self, proof: ProofWriter, finding: Finding) -> str:
        premise = finding.premises[0]
        is_plain = premise.evidence.how == "percept" and len({k for k, _ in premise.atoms}) == 1
        if not is_plain or self._words.reach(premise.evidence.by) > 1:
            return proof.says(finding)
        return sentence(f"{self._words.source(premise)} can only come from here")

    def _dangers(self, place: Place, chances: Mapping[str, float]) -> Iterator[str]:
        unwarned: dict[int | None, list[str]] = {}
        for kind, chance in chances.items():
            belief = self._beliefs.of[kind]
            if (found := belief.present.get(place)) and found.how in _PRESENT:
                by = self._words.name_of_source(found.by)
                yield _PRESENT[found.how].format(some=self.some(kind), by=by)
            elif chance == 1:
                yield from self._retold(self._explainer.proof(place, {kind: 1.0}))
            elif warning := self._warning(kind, place):
                yield from self._flush(unwarned)
                yield warning
            else:
                turn = belief.last_move.turn if belief.last_move else None
                unwarned.setdefault(turn, []).append(self.some(kind))
        yield from self._flush(unwarned)

    @staticmethod
    def _flush(unwarned: dict[int | None, list[str]]) -> Iterator[str]:
        """Say what no warning points to, by the turn of its last move, and empty the table."""
        for turn, things in unwarned.items():
            if turn is None:
                yield f"Nothing rules out {either(things)}."
            else:
                yield sentence(f"{either(things)} may have moved here on turn {turn}")
        unwarned.clear()

    def _warning(self, kind: str, place: Place) -> str:
        """Name the warning that points most narrowly at a place, if any does."""
        belief = self._beliefs.of[kind]
        odds = self._beliefs.odds(kind)
        warnings = list(self._naming(kind, place))
        if belief.warning and place in belief.warning[1]:
            evidence, places, factor = belief.warning
            warnings.append((Support(factor, evidence), sorted(filter(odds.at, places))))
        if not warnings:
            return ""

        def found_among(suspects: Sequence[Place]) -> list[Place]:
            return [at for at in suspects if odds.at(at) == 1]

        (factor, evidence), suspects = min(
            warnings, key=lambda w: (bool(found_among(w[1])), w[0].factor > 0, len(w[1]))
        )
        source = self._source(evidence, kind)
        if found := found_among(suspects):
            also = f"and perhaps from {place_name(place)} too"
            return sentence(f"{source} comes from {place_name(found[0])}, {also}")
        if factor or len(suspects) > MOST_NAMED:
            return sentence(f"{source} may come from here")
        if len(suspects) == 1:
            return sentence(f"{source} can only come from here")
        return sentence(f"{source} comes from {listed(suspects)}")

    def _source(self, evidence: Evidence, kind: str) -> str:
        return f"the {self._words.percept(evidence.by)} {self._words.sensed_in(evidence, [kind])}"

    def _naming(self, kind: str, place: Place) -> list[tuple[Support, list[Place]]]:
        """List the warnings that name an atom, each with the places that are still suspect."""
        if self._clauses is None:
            self._clauses = {}
            for clause, support in self._beliefs.all_clauses():
                if support.factor < 1 and support.evidence.at is not None:
                    places = sorted({at for k, at in clause if self._beliefs.odds(k).at(at)})
                    for atom in clause:
                        self._clauses.setdefault(atom, []).append((support, places))
        return self._clauses.get((kind, place), [])


def _none_of(percepts: Collection[str]) -> str:
    percepts = dict.fromkeys(percepts)
    return f"no {' and no '.join(percepts) if len(percepts) < 3 else either(percepts)}"
