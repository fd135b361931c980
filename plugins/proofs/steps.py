"""Write findings out as the steps of a proof, in words that a beginner can follow."""

from collections.abc import Iterator, Sequence

from wumpus.core import ProofStep, either, place_name
from wumpus.plugins.proofs.findings import Conflict, Finding
from wumpus.plugins.proofs.premises import Atom, Premise
from wumpus.plugins.proofs.step_selection import ProofOutline, cited, overlapping, with_steps
from wumpus.plugins.proofs.vocabulary import (
    MOST_NAMED,
    listed,
    sentence,
    symbol,
)
from wumpus.plugins.reasoning.evidence import Evidence

_MOST_SUPPOSED_STEPS = 6
_MOST_CITED = 5
_OF_THOSE = "of those, "


class ProofWriter(ProofOutline):
    """Says each step of an outline."""

    def steps(self) -> list[ProofStep]:
        """Return a step for each finding."""
        numbers = {finding: number for number, finding in enumerate(self.findings)}
        lines = {each: line for line, group in enumerate(self.groups(), 1) for each in group}
        return [
            ProofStep(
                ("" if finding.holds else "~") + symbol(*finding.atom),
                self.says(finding),
                tuple(dict.fromkeys(self.places(finding))),
                tuple(sorted(numbers[need] for need in cited(finding))),
                *finding.atom,
                finding.holds,
                self.idea(finding),
                lines.get(finding, 0),
            )
            for finding in self.findings
        ]

    def sentences(self) -> list[str]:
        """Return what the steps say, but once for all that one look rules out of one place."""
        return [self.says_together(group) for group in self.groups()]

    def says_together(self, group: Sequence[Finding]) -> str:
        """Return the argument of one of the `groups`."""
        first = group[0]
        if first.evidence:
            return self._ruled_out(group)
        if first.holds:
            return self._argument(first, self._words.all_present([each.atom for each in group]))
        return self._argument(first, self._words.absent([finding.atom for finding in group]))

    def says(self, finding: Finding) -> str:
        """Return the argument of one step."""
        return self.says_together([finding])

    def _argument(self, finding: Finding, conclusion: str) -> str:
        match finding.rule:
            case "last suspect":
                return self._last_suspect(finding, conclusion)
            case "off the bearing":
                told = sentence(self._words.premise(finding.premises[0]))
                rest = self._eliminated(finding.needs, finding.atom[0])
                return f"{told} But {rest}, so {conclusion}."
            case "full":
                return sentence(
                    f"{self._full(finding.premises[0], finding.needs)}, so {conclusion}"
                )
            case "accounted for":
                accounted = self._accounted_for(finding.premises, finding.needs)
                return f"{accounted}, so {conclusion}."
            case "no layout":
                return self._no_layout(finding, conclusion)
        return self._supposing(finding, conclusion)

    def _ruled_out(self, findings: Sequence[Finding]) -> str:
        """Say how one piece of evidence, or one look, rules some kinds out of a place."""
        words = self._words
        evidence = self.evidence(findings[0])
        kinds = [finding.atom[0] for finding in findings]
        place = findings[0].atom[1]
        kind = kinds[0]
        where = place_name(place)
        names = either(map(words.name, kinds))
        atoms = [finding.atom for finding in findings]
        absent = words.absent(atoms)
        match evidence.how:
            case "percept":
                percepts = either(
                    dict.fromkeys(words.percept(self.evidence(f).by) for f in findings)
                )
                return sentence(f"{self._not_sensed(evidence, percepts, atoms)}, so {absent}")
            case "sight":
                return f"You saw no {names} in {where}."
            case "visit":
                return f"You met no {names} in {where}."
            case "gone":
                return sentence(f"what was in {where} has gone, so {absent}")
            case "miss":
                return f"Your shot passed through {where}, so {absent}."
            case "barren":
                return f"Nothing can be in {where}."
            case "none":
                return self._none_left(kind)
            case "apart":
                other = words.held(evidence.by, place)
                return sentence(f"{other}, and {words.apart(evidence.by, kind)}, so {absent}")
            case "began":
                began = f"{words.some(evidence.by)} began in {where}, before moving"
                return sentence(f"{began}, and nothing began there with it, so {absent}")
            case "unreached":
                return sentence(f"{words.unreached(kind, place)}, so {absent}")
        return sentence(f"{words.earlier(evidence)} that {absent}, and none has moved since")

    def _not_sensed(self, evidence: Evidence, percepts: str, atoms: Sequence[Atom]) -> str:
        words = self._words
        where = words.sensed_in(evidence, (kind for kind, _ in atoms))
        if evidence.value is not None:
            if words.reading(evidence.by) == "distance":
                steps = "1 step" if evidence.value == 1 else f"{evidence.value} steps"
                return f"the {percepts} {where} came from {steps} away, and no nearer"
            bearing = f"points to the nearest source, and had a bearing of {evidence.value}"
            turned = f"A source in {listed(at for _, at in atoms)} would have turned it elsewhere"
            return f"the {percepts} {where} {bearing}. {turned}"
        if (reach := words.reach(evidence.by)) > 1:
            return f"the {percepts} carries {reach} steps, and there was none {where}"
        if others := words.other_warnings(evidence):
            return f"there was no {percepts} {where}, only the {either(others, 'and')}"
        return f"there was no {percepts} {where}"

    def _none_left(self, kind: str) -> str:
        words = self._words
        lost_on = self._beliefs.of[kind].lost_on
        if lost_on is None:
            return f"There {words.is_(kind)} no {words.name(kind)} anywhere in this game."
        which = "The" if words.is_unique(kind) else "The last"
        has = "has" if words.is_(kind) == "is" else "have"
        return f"{which} {words.name(kind)} {has} been gone since turn {lost_on}."

    def _last_suspect(self, finding: Finding, conclusion: str) -> str:
        words = self._words
        premise = finding.premises[0]
        if len(premise.atoms) == 1 and premise.evidence.how != "percept":
            return sentence(words.premise(premise))
        if others := overlapping(finding):
            return self._overlap(finding, [premise, *others], conclusion)
        needs = finding.needs
        unvisited = [need for need in needs if not words.was_free(*need.atom)]
        if words.is_count(premise):
            needs = unvisited
        elif len(premise.atoms) > MOST_NAMED and len(unvisited) < MOST_NAMED:
            # Of very many suspects, those that were visited go without saying.
            suspects = sorted([finding.atom, *(need.atom for need in unvisited)])
            return self.narrowed(premise, unvisited, [finding.atom], suspects)
        if not needs:
            if len(premise.atoms) == 1:
                return sentence(words.premise(premise))
            return sentence(f"{words.premise(premise)}, so {conclusion}")
        rest = self._eliminated(needs, finding.atom[0], _OF_THOSE)
        return f"{sentence(words.premise(premise))} {sentence(f'{rest}, so {conclusion}')}"

    def narrowed(
        self,
        warning: Premise,
        out: Sequence[Finding],
        left: Sequence[Atom],
        named: Sequence[Atom] = (),
    ) -> str:
        """Say which of a warning's suspects, or of those ``named``, are ``out`` and ``left``."""
        told = sentence(self._words.premise(warning, named))
        if not out:
            return told
        rest = self._eliminated(out, left[0][0], _OF_THOSE)
        return f"{told} {sentence(f'{rest}, so {self._words.suspects(left)}')}"

    def _eliminated(self, findings: Sequence[Finding], kind: str, lead: str = "") -> str:
        """Say what is settled of some suspects, on the way to a conclusion about a ``kind``.

        ``lead`` goes before a list of places, which could else run into a list before it.
        """
        words = self._words
        visited = self._beliefs.known_map.visited
        found = [finding.atom for finding in findings if finding.holds]
        out = [finding for finding in findings if not finding.holds]
        been = [f.atom[1] for f in out if f.is_plain and f.atom[1] in visited]
        others = [finding.atom for finding in out if finding.atom[1] not in been]
        parts = [words.all_present(found)] if found else []
        if len({finding.atom[1] for finding in out}) > MOST_NAMED:
            return ", and ".join([*parts, f"every other {words.place} in question is ruled out"])
        if been:
            parts.append(f"you have been in {listed(been, 'and')}")
        if any(each != kind for each, _ in others):
            parts.append(words.all_absent(others))
        elif others:
            places = listed((at for _, at in others), "and")
            verb = "is" if len(others) == 1 else "are"
            parts.append(f"{'' if parts else lead}{places} {verb} ruled out")
        return ", and ".join(parts)

    def _overlap(self, finding: Finding, warnings: Sequence[Premise], conclusion: str) -> str:
        words = self._words
        kind = finding.atom[0]
        suspects = [atom for atom in warnings[0].atoms if atom[0] == kind]
        shared = [atom[1] for atom in suspects if all(atom in w.atoms for w in warnings)]
        both = "both" if len(warnings) == 2 else "all of them"
        sensed = [w.evidence.at for w in warnings if w.evidence.at is not None]
        percepts = {warning.evidence.by for warning in warnings}
        if len(set(sensed)) == len(warnings) and len(percepts) == 1:
            reach = words.reach(percept := percepts.pop())
            places = f"{'both ' if len(warnings) == 2 else ''}{listed(sorted(sensed), 'and')}"
            opening = f"The {words.percept(percept)} is in {places}, and {words.at_most(kind, 1)}."
            fit = "next to" if reach == 1 else f"within {reach} steps of"
            if words.reading(percept):
                fit = "in keeping with"
            fit = f"{'is' if len(shared) == 1 else 'are'} {fit} {both}"
        else:
            told = [*map(words.premise, warnings), words.at_most(kind, 1)]
            opening = " ".join(map(sentence, told))
            fit = f"{'fits' if len(shared) == 1 else 'fit'} {both}"
        rest = [need for need in finding.needs if need.atom[0] != kind or need.atom[1] in shared]
        clauses = [f"Only {listed(shared, 'and')} {fit}"]
        if rest:
            clauses.append(f"but {self._eliminated(rest, kind)}")
        return f"{opening} {', '.join(clauses)}, so {conclusion}."

    def _full(self, premise: Premise, met: Sequence[Finding]) -> str:
        """Say that a premise allows no more than what is found already."""
        words = self._words
        if not met:
            return words.premise(premise)
        kind = met[0].atom[0]
        places = [finding.atom[1] for finding in met]
        if premise.evidence.how == "apart":
            return f"{words.present(kind, places)}, and {words.premise(premise)}"
        found = listed(sorted(places), "and")
        if len(places) > 1:
            return f"{words.premise(premise)}, and those are {found}"
        if premise.evidence.how == "number" and words.is_(kind) == "is":
            return f"{words.premise(premise)}, and it is in {found}"
        return f"{words.premise(premise)}, and that is {found}"

    def _accounted_for(
        self, premises: Sequence[Premise], needs: Sequence[Finding], *, too_many: bool = False
    ) -> str:
        """Say how some warnings use up a limit, up to the comma before a conclusion."""
        words, (limit, *warnings) = self._words, premises
        told = [clause for warning in warnings for clause in self._demand(warning, needs)]
        met = [need.atom for need in needs if need.holds]
        number = sum(w.fewest - sum(atom in w.atoms for atom in met) for w in warnings)
        if limit.evidence.how == "number":
            if counted := [atom for atom in met if atom[0] == limit.evidence.by]:
                told.append(words.all_present(counted))
            closing = words.premise(limit)
            if len(told) > 1:
                closing = (
                    f"that makes {number + len(counted)} different {words.place}s, and {closing}"
                )
        else:
            counted = [atom for atom in met if atom in limit.atoms]
            also = f"with {listed((at for _, at in counted), 'and')}, " if counted else ""
            verdict = "is too many" if too_many else "is enough"
            closing = f"{also}that {verdict} for {words.limit(limit)}"
        return " ".join(map(sentence, [*told, closing]))[:-1]

    def _demand(self, warning: Premise, needs: Sequence[Finding]) -> Iterator[str]:
        """Say what a warning still needs, given what is found and what is ruled out."""
        words = self._words
        known = {need.atom: need for need in needs}
        open_ = [atom for atom in warning.atoms if atom not in known]
        if not words.is_count(warning):
            yield words.premise(warning, open_)
            return
        yield words.premise(warning)
        settled = [known[a] for a in warning.atoms if a in known and not words.was_free(*a)]
        if settled:
            more = warning.fewest - sum(finding.holds for finding in settled)
            places = listed((at for _, at in open_), "and")
            rest = self._eliminated(settled, open_[0][0], _OF_THOSE)
            yield f"{rest}, which leaves {more} for {places}"

    def _supposing(self, finding: Finding, conclusion: str) -> str:
        words = self._words
        conflict = finding.conflict
        assert conflict is not None
        opposite = words.fact(finding.atom, not finding.holds)
        steps = with_steps(conflict.needs)
        inside = self.groups([f for f in steps if f.is_supposed and f.rule != "supposed"])
        if finding.rule == "contradiction" and len(inside) <= _MOST_SUPPOSED_STEPS:
            argument = [*map(self.says_together, inside), self._conflict(conflict)]
            return f"Suppose that {opposite}. {' '.join(argument)} So in fact {conclusion}."
        told = list(dict.fromkeys(sentence(words.premise(p)) for p in finding.premises))
        if len(told) > _MOST_CITED:
            places = listed(self.places(finding), "and")
            told = [f"Take the warnings in {places} together."]
            told += (sentence(words.premise(p)) for p in finding.premises if p.evidence.at is None)
        also = " and the steps before" if cited(finding) else ""
        tried = f"Try each way to meet all of that{also}: if {opposite}, none works"
        return f"{' '.join(dict.fromkeys(told))} {tried}. So {conclusion}."

    def _conflict(self, conflict: Conflict) -> str:
        words = self._words
        first = conflict.premises[0]
        if len(conflict.premises) > 1:
            told = self._accounted_for(conflict.premises, conflict.needs, too_many=True)
            return f"{told}: too many." if first.evidence.how == "number" else f"{told}."
        if conflict.fault == "too many":
            found = words.all_present(sorted(need.atom for need in conflict.needs))
            return f"Now {found}, but {words.premise(first)}."
        left = "none of those is" if first.fewest == 1 else "too few of those are"
        return f"But {words.premise(first)}, and {left} left."

    def _no_layout(self, finding: Finding, conclusion: str) -> str:
        words = self._words
        beliefs = self._beliefs
        opposite = words.fact(finding.atom, not finding.holds)
        traced = [kind for kind, belief in beliefs.of.items() if belief.origins is not None]
        if traced:
            began = f"{words.some(traced[0])} began in a {words.place} apart from the others"
            moved = f"no such beginning fits the warnings and its moves if {opposite}"
            return f"{sentence(f'{began}, and {moved}')} So {conclusion}."
        counted = "Try each layout that fits the warnings and the number of each danger"
        if not beliefs.known_map.public:
            counted += f", with the {words.place}s that are not yet on your map"
        return f"{counted}. In every one, {conclusion}."
