"""Explain one place: a proof of each 0 and 1, the layouts behind the rest, and the idea in it."""

import itertools
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from wumpus.core import Explanation, Idea, Place, ProofStep, claims, place_name
from wumpus.plugins.proofs import layout_weights
from wumpus.plugins.proofs.hint_lessons import ideas_of
from wumpus.plugins.proofs.play_remarks import PlayRemarks
from wumpus.plugins.proofs.premises import Atom, Premises
from wumpus.plugins.proofs.prover import Prover
from wumpus.plugins.proofs.step_selection import UNSENSED
from wumpus.plugins.proofs.steps import ProofWriter
from wumpus.plugins.proofs.vocabulary import Vocabulary, listed, sentence, symbol
from wumpus.plugins.proofs.weighing import Weighing
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.threats import Threats

# These are read straight from what was sensed in one place.
_NO_DEDUCTION = ("none", "seen", "quiet", "sorting", "distance")


class Explainer:
    """Explains the beliefs about some ``kinds`` as they stand. Make a new one when they change."""

    def __init__(self, beliefs: Beliefs, threats: Threats, kinds: Sequence[str]) -> None:
        self.beliefs = beliefs
        self.premises = Premises(beliefs, kinds)
        self.words = Vocabulary(beliefs)
        self._weighing = Weighing(self.premises, self.words)
        self._remarks = PlayRemarks(beliefs, threats, kinds)
        self._prover = Prover(self.premises)

    def proof(self, place: Place, chances: Mapping[str, float]) -> ProofWriter:
        """Prove each 0 and 1 among the chances of a place. What is there comes before the rest."""
        sure = sorted((k for k in chances if chances[k] in (0, 1)), key=lambda k: -chances[k])
        prover = self._prover
        is_evident = all(self.premises.absence((kind, place)) for kind in sure)
        if not is_evident and place not in self.premises.places:
            prover = Prover(Premises(self.beliefs, self.premises.kinds, [place]))
        goals = [prover.prove((kind, place), chances[kind] == 1) for kind in sure]
        return ProofWriter(self.beliefs, goals)

    def explain(
        self, place: Place, kinds: Sequence[str], *, is_clear: bool, caveat: str = ""
    ) -> Explanation:
        """Explain the chances of some kinds in a place, and what they mean for a step into it."""
        explained = self._explain(place, kinds, is_clear=is_clear)
        remarks = list(self._remarks.on(place, explained.chances, is_clear=is_clear))
        lines = (*explained.lines, *(remark for _, remark in remarks), caveat)
        ideas = [*(idea.id for idea in explained.ideas), *(idea for idea, _ in remarks)]
        return replace(explained, lines=tuple(filter(None, lines)), ideas=self._ideas(ideas))

    def _explain(self, place: Place, kinds: Sequence[str], *, is_clear: bool) -> Explanation:
        chances = {kind: float(self.beliefs.odds(kind).at(place)) for kind in kinds}
        proof = self.proof(place, chances)
        steps = proof.steps()
        lines = _numbered(proof.sentences())
        # Where a danger is sure, what else is ruled out there decides nothing.
        found = [n for n, step in enumerate(steps, 1) if step.at == place and step.holds]
        deciding = steps[: found[-1]] if found else steps
        ideas = [step.idea for step in deciding]
        deductions = _deduced(deciding)
        places = [at for step in deciding for at in step.places]
        if is_clear and (sorting := self.sorting(place, proof)):
            ideas.append("sorting")
            deductions.append(" & ".join(step.fact for step in steps if step.at == place))
            lines.append(sorting)
        elif is_clear:
            lines.append(f"So {place_name(place)} is safe.")
        in_doubt = [(kind, place) for kind, chance in chances.items() if 0 < chance < 1]
        tables = []
        weighed = list[str]()
        for atom in in_doubt:
            atoms, warnings = layout_weights.frontier(self.premises, [atom])
            tables.append(layout_weights.layouts(self.beliefs, atoms))
            if found:
                lines.append(sentence(self._weighing.its_chance(atom)))
            else:
                weighed += self._weighing.lines(atom, warnings, tables[-1])
                ideas = ["odds"]
                places += [w.evidence.at for w in warnings if w.evidence.at is not None]
        return Explanation(
            place,
            chances,
            tuple(steps),
            self._weighing.models(in_doubt, tables),
            (*weighed, *lines),
            tuple(dict.fromkeys(places)),
            self._ideas(ideas or ["none"]),
            tuple(deductions),
        )

    def explain_shot(self, through: Sequence[Place], *, is_probe: bool) -> Explanation | None:
        """Explain what is known of the thing at which a shot ``through`` some places is aimed."""
        beliefs = self.beliefs
        struck = [claim.kind for claim in beliefs.index.claims.of(claims.Struck)]
        kinds = [kind for kind in self.premises.kinds if kind in struck]
        atoms = [a for a in itertools.product(kinds, through) if layout_weights.chance(beliefs, a)]
        if not atoms:
            return None
        kind, place = max(atoms, key=lambda atom: layout_weights.chance(beliefs, atom))
        is_found = layout_weights.chance(beliefs, (kind, place)) == 1
        if not (is_found or is_probe) and (cornered := self._prove_by_elimination(atoms, place)):
            return cornered
        explained = self._explain(place, [kind], is_clear=False)
        if is_probe:
            return replace(explained, ideas=self._ideas(["miss"]))
        return explained

    def _prove_by_elimination(self, atoms: Sequence[Atom], likeliest: Place) -> Explanation | None:
        """Prove that one of some atoms holds, from a warning that has no other suspect left."""
        options = []
        for warning in (*self.premises.warnings, *self.premises.numbers):
            others = [atom for atom in warning.atoms if atom not in atoms]
            if warning.fewest and not any(layout_weights.chance(self.beliefs, a) for a in others):
                goals = [self._prover.prove(atom, False) for atom in others]
                proof = ProofWriter(self.beliefs, [], [goal for goal in goals if not goal.is_plain])
                options.append((warning, goals, proof))
        if not options:
            return None
        warning, goals, proof = min(options, key=lambda option: len(option[2].findings))
        suspects = [atom for atom in warning.atoms if atom in atoms]
        steps = proof.steps()
        said = [*proof.sentences(), proof.narrowed(warning, goals, suspects)]
        places = [*(at for step in steps for at in step.places), warning.evidence.at]
        return Explanation(
            likeliest,
            {kind: self.beliefs.odds(kind).at(likeliest) for kind, _ in suspects},
            tuple(steps),
            lines=tuple(_numbered(said)),
            places=tuple(at for at in dict.fromkeys(places) if at is not None),
            ideas=self._ideas(["crooked", *(step.idea for step in steps)]),
            deductions=(*_deduced(steps), " | ".join(symbol(*atom) for atom in suspects)),
        )

    def explain_return(self, place: Place) -> Explanation | None:
        """Explain why a visited place is worth another visit, if its warnings are out of date."""
        beliefs = self.beliefs
        visit = self.beliefs.visits.get(place)
        changed = {
            kind: beliefs.of[kind].changed_on
            for kind in self.premises.kinds
            if visit and kind in beliefs.index.dangers and beliefs.of[kind].most
            if beliefs.of[kind].changed_on > visit.frame.turn
        }
        if not (visit and changed):
            return None
        kind = max(changed, key=changed.__getitem__)
        if beliefs.of[kind].lost_on == changed[kind]:
            idea = "afresh"
            news = f"there has been one {self.words.name(kind)} fewer since"
        else:
            idea = "moved"
            news = f"{self.words.some(kind)} may have moved on"
        last = f"You were last in {place_name(place)} on turn {visit.frame.turn}"
        line = f"{last}, and {news} turn {changed[kind]}."
        ideas = self._ideas([idea])
        return Explanation(place, lines=(line,), places=(place,), ideas=ideas)

    def _ideas(self, ids: Collection[str]) -> tuple[Idea, ...]:
        """Return some ideas, the hardest last, or else the one that the level teaches."""
        lesson = self.premises.taught[-1] if self.premises.taught else ""
        return tuple(sorted(ideas_of(ids, self.words.place), key=lambda idea: idea.id == lesson))

    def sorting(self, place: Place, proof: ProofWriter) -> str:
        """Say so if a safe place is cleared by several places together."""
        goals = [goal for goal in proof.goals if proof.idea(goal) != "none"]
        if not all(proof.idea(goal) in UNSENSED for goal in goals):
            return ""
        sensed = sorted({at for goal in goals for at in proof.places(goal)})
        if len(sensed) < 2:
            return ""
        return (
            f"So between them, {listed(sensed, 'and')} clear {place_name(place)} of every danger."
        )


def _numbered(said: Sequence[str]) -> list[str]:
    return [f"{n}. {says}" for n, says in enumerate(said, 1)] if len(said) > 1 else list(said)


def _deduced(steps: Sequence[ProofStep]) -> list[str]:
    return [step.fact for step in steps if step.idea not in _NO_DEDUCTION]
