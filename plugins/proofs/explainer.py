"""Explain one place: a proof of each 0 and 1, the layouts behind the rest, and the idea in it."""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from wumpus.core import Explanation, Idea, Model, Place, ProofStep, claims, place_name
from wumpus.plugins.proofs import layouts
from wumpus.plugins.proofs.ideas import ideas_of
from wumpus.plugins.proofs.layouts import Weighed
from wumpus.plugins.proofs.premises import Atom, Premise, Premises
from wumpus.plugins.proofs.prover import Prover
from wumpus.plugins.proofs.steps import UNSENSED, ProofWriter
from wumpus.plugins.proofs.vocabulary import Vocabulary, listed, sentence, symbol, word
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.threats import Threats

# These are read straight from what was sensed in one place.
_NO_DEDUCTION = ("none", "seen", "quiet", "sorting", "distance")
_MOST_WARNINGS = 4


class Explainer:
    """Explains the beliefs about some ``kinds`` as they stand. Make a new one when they change."""

    def __init__(self, beliefs: Beliefs, threats: Threats, kinds: Sequence[str]) -> None:
        self.beliefs = beliefs
        self.premises = Premises(beliefs, kinds)
        self.words = Vocabulary(beliefs)
        self._threats = threats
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
        """Explain the chances of some kinds in a place, and end with any ``caveat``."""
        chances = {kind: float(self.beliefs.odds(kind).at(place)) for kind in kinds}
        proof = self.proof(place, chances)
        steps, lines = proof.steps(), _numbered(proof.sentences())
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
        for atom in in_doubt:
            atoms, warnings = layouts.frontier(self.premises, [atom])
            tables.append(layouts.layouts(self.beliefs, atoms))
            if found:
                lines.append(sentence(self._its_chance(atom)))
            else:
                lines += self._weighing(atom, warnings, tables[-1])
                ideas = ["odds"]
                places += [w.evidence.at for w in warnings if w.evidence.at is not None]
        for idea, remark in self._remarks(place, chances, is_clear=is_clear):
            ideas.append(idea)
            lines.append(remark)
        if caveat:
            lines.append(caveat)
        return Explanation(
            place,
            chances,
            tuple(steps),
            self._models(in_doubt, tables),
            tuple(lines),
            tuple(dict.fromkeys(places)),
            self._ideas(ideas or ["none"]),
            tuple(deductions),
        )

    def explain_shot(self, through: Sequence[Place], *, is_probe: bool) -> Explanation | None:
        """Explain what is known of the thing at which a shot ``through`` some places is aimed."""
        beliefs = self.beliefs
        struck = [claim.kind for claim in beliefs.index.claims.of(claims.Struck)]
        kinds = [kind for kind in self.premises.kinds if kind in struck]
        atoms = [a for a in itertools.product(kinds, through) if layouts.chance(beliefs, a)]
        if not atoms:
            return None
        kind, place = max(atoms, key=lambda atom: layouts.chance(beliefs, atom))
        is_found = layouts.chance(beliefs, (kind, place)) == 1
        if not (is_found or is_probe) and (cornered := self._cornered(atoms, place)):
            return cornered
        explained = self.explain(place, [kind], is_clear=False)
        if is_probe:
            return replace(explained, ideas=self._ideas(["miss"]))
        return explained

    def _cornered(self, atoms: Sequence[Atom], likeliest: Place) -> Explanation | None:
        """Prove that one of some atoms holds, from a warning that has no other suspect left."""
        options = []
        for warning in (*self.premises.warnings, *self.premises.numbers):
            others = [atom for atom in warning.atoms if atom not in atoms]
            if warning.fewest and not any(layouts.chance(self.beliefs, a) for a in others):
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
        beliefs, visit = self.beliefs, self.beliefs.visits.get(place)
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
            idea, news = "afresh", f"there has been one {self.words.name(kind)} fewer since"
        else:
            idea, news = "moved", f"{self.words.some(kind)} may have moved on"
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
        quiet = [proof.evidence(goal) for goal in proof.goals if proof.idea(goal) in UNSENSED]
        sensed = sorted({evidence.at for evidence in quiet if evidence.at is not None})
        if len(sensed) < 2:
            return ""
        return (
            f"So between them, {listed(sensed, 'and')} clear {place_name(place)} of every danger."
        )

    # Chances

    def _models(
        self, in_doubt: Sequence[Atom], tables: Sequence[Sequence[Weighed]]
    ) -> tuple[Model, ...]:
        """Return the layouts of all the kinds in doubt together."""
        if not (tables and all(tables)):
            return ()
        found = tables[0]
        if len(tables) > 1:
            found = layouts.layouts(self.beliefs, layouts.frontier(self.premises, in_doubt)[0])
        return tuple(
            Model(tuple(symbol(*atom) for atom in layout.holds), float(f"{layout.weight:.6g}"))
            for layout in found
        )

    def _weighing(
        self, atom: Atom, warnings: Sequence[Premise], found: Sequence[Weighed]
    ) -> Iterator[str]:
        words, beliefs, (kind, place) = self.words, self.beliefs, atom
        chance = _figure(layouts.chance(beliefs, atom))
        thing = f"{words.some(kind)} in {place_name(place)}"
        if len({held for layout in found for held in layout.holds}) == 1 and not warnings:
            yield f"{sentence(self._open_question(atom))} {sentence(self._its_chance(atom))}"
            return
        # Two warnings that leave the same suspects need be told only once.
        told: dict[tuple[object, ...], str] = {}
        for warning in warnings:
            suspects = [each for each in warning.atoms if layouts.chance(beliefs, each)]
            told.setdefault((warning.fewest, *suspects), sentence(words.premise(warning, suspects)))
        yield from itertools.islice(told.values(), _MOST_WARNINGS)
        if len(told) > _MOST_WARNINGS:
            yield "More warnings bear on those places."
        if not warnings:
            yield sentence(self._open_question(atom))
        if not found:
            yield f"Weighing all the layouts that fit, {self._its_chance(atom)}."
            return
        if found[0].factors:
            dealt = f"{beliefs.index.placed[kind].chance:g}"
            prior = f"Each {words.place} was dealt {words.some(kind)} with a chance of {dealt}."
            yield f"{prior} These layouts fit, each with its weight:"
        else:
            yield "These layouts fit, each with its chance:"
        names = [self._layout(layout) for layout in found]
        width = max(map(len, names))
        for name, layout in zip(names, found, strict=True):
            product = " x ".join(f"{factor:g}" for factor in layout.factors)
            yield f"  {name.ljust(width)}  {product}{' = ' if product else ''}{layout.weight:.4g}"
        part = sum(layout.weight for layout in found if atom in layout.holds)
        whole = sum(layout.weight for layout in found)
        weigh = f"weigh {part:.4g} of {whole:.4g}" if found[0].factors else f"add up to {part:.4g}"
        yield f"Those with {thing} {weigh}, so its chance is {chance}."

    def _its_chance(self, atom: Atom) -> str:
        chance = _figure(layouts.chance(self.beliefs, atom))
        return f"the chance of {self.words.some(atom[0])} in {place_name(atom[1])} is {chance}"

    def _layout(self, layout: Weighed) -> str:
        held = {k: [at for kind, at in layout.holds if kind == k] for k, _ in layout.holds}
        named = (f"{self.words.name(k)} in {listed(places, 'and')}" for k, places in held.items())
        return "; ".join(named) or "none of these"

    def _open_question(self, atom: Atom) -> str:
        """Say why an atom that no sure warning points to is still in doubt."""
        kind, place = atom
        some, move = self.words.some(kind), self.beliefs.of[kind].last_move
        if move:
            return f"{some} may have moved to {place_name(place)} on turn {move.turn}"
        return f"nothing rules out {some} in {place_name(place)}"

    # What it means for play

    def _remarks(
        self, place: Place, chances: Mapping[str, float], *, is_clear: bool
    ) -> Iterator[tuple[str, str]]:
        """Yield what a player can do about a place that its chances do not say, with the idea."""
        index, words, stats = self.beliefs.index, self.words, self._threats.frame.stats
        if is_clear and (remark := self._one_way(place)):
            yield "one-way", remark
        for lock in index.locks:
            if (
                lock.kind in self.premises.kinds
                and layouts.chance(self.beliefs, (lock.kind, place)) == 1
            ):
                yield "seen", self._locked(lock, place)
        feared = {danger.kind for danger in self._threats.at(place)}
        for kind, chance in chances.items():
            if chance and kind in index.dangers_by_kind and kind not in feared:
                danger = index.dangers_by_kind[kind][0]
                guards = (guard.stat for guard in index.guards if guard.tag == danger.tag)
                is_guarded = any(map(stats.get, guards)) and not self.beliefs.of[kind].asleep
                why = self._threats.why_harmless(danger, place, words.some(kind))
                yield "guard" if is_guarded else "none", why
            if 0 < chance < 1 and (remark := self._one_shot(kind)):
                yield "crooked", remark

    def _locked(self, lock: claims.Locks, place: Place) -> str:
        there, key = self.words.present(lock.kind, [place]), word(lock.needs)
        if self._threats.frame.stats.get(lock.needs, 1) > 0:
            return sentence(f"{there}, and your {key} will let you through")
        return sentence(f"{there}, and you cannot get in while you have no {key}")

    def _one_way(self, place: Place) -> str:
        """Say so if the way into a safe place may have no way back."""
        known_map = self.beliefs.known_map
        if known_map.public or known_map.reshapes or known_map.two_way == 1:
            return ""
        if place not in known_map.frontier:
            return ""
        return (
            f"The tunnel to {place_name(place)} may have no way back, but warnings come from where "
            "tunnels lead, so it is safe to take."
        )

    def _one_shot(self, kind: str) -> str:
        """Say so if a lone quarry has so few suspects that one shot could pass through them all."""
        index, odds, belief = self.beliefs.index, self.beliefs.odds(kind), self.beliefs.of[kind]
        if odds.rest or not (belief.lone and belief.fewest and kind in index.claims.quarry):
            return ""
        suspects = sorted(place for place, chance in odds.chances.items() if chance)
        for bow in index.claims.of(claims.Shoots):
            can_bend = bow.by == "path" and bow.strikes == "each" and not any(bow.falls_short)
            has_ammo = self._threats.frame.stats.get(bow.ammo, 1) > 0
            if can_bend and has_ammo and len(suspects) <= min(3, bow.most or 3):
                each = "both" if len(suspects) == 2 else "all of them"
                found = self.words.present(kind, suspects)
                return sentence(f"{found}, so one shot that flies through {each} will reach it")
        return ""


def _numbered(said: Sequence[str]) -> list[str]:
    return [f"{n}. {says}" for n, says in enumerate(said, 1)] if len(said) > 1 else list(said)


def _deduced(steps: Sequence[ProofStep]) -> list[str]:
    return [step.fact for step in steps if step.idea not in _NO_DEDUCTION]


def _figure(chance: float) -> str:
    """Write a chance to two places, but never as the 0 or 1 that would pass for a proof."""
    if chance < 0.005:
        return "under 0.01"
    return "over 0.99" if chance >= 0.995 else f"{chance:.2f}"
