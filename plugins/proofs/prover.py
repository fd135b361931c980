"""Draw conclusions from premises by the steps that a person would take, the cheapest first.

Each finding rests on premises and on findings made before it, so no proof goes in a circle.
What rests on the fewest facts is found first. Supposing is tried only where nothing plainer
will do.
"""

from __future__ import annotations

import copy
import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wumpus.plugins.proofs.findings import Conflict, Finding, Rule, in_order
from wumpus.plugins.proofs.premises import Atom, Option, Premise, Premises, other_warnings
from wumpus.plugins.reasoning.evidence import Evidence

_MOST_CASES = 200
_MOST_SUPPOSED = 300
_MOST_SETS = 100
_UNTAUGHT_COST = 5
"""A step that a teaching level has not come to yet costs as much as so many facts."""


class _State(NamedTuple):
    """A premise's options by what is known: the findings that meet or rule out, and the rest."""

    met: list[Finding]
    ruled_out: list[Finding]
    open: list[Option]


class _Demand(NamedTuple):
    """A warning that needs ``more`` things among its open ``atoms``."""

    premise: Premise
    more: int
    atoms: frozenset[Atom]
    state: _State


class Prover:
    """Finds the proofs of one position. It does no work until evidence alone will not do."""

    def __init__(self, premises: Premises) -> None:
        self._premises = premises
        self._evident: dict[Atom, Finding | None] = {}
        self._found: dict[Atom, Finding] = {}
        self._waiting: list[tuple[int, int, Finding]] = []
        self._order = itertools.count()
        self._naming: dict[Atom, list[Premise]] = defaultdict(list)
        self._limits: list[Premise] = []
        self._warnings: list[Premise] = []
        self._stages = [self._reason_forwards, self._reason_by_supposing, self._recall]
        self._hard: dict[Atom, Finding] = {}
        self._cases_left = 0

    def prove(self, atom: Atom, holds: bool) -> Finding:
        """Return the proof of what the reasoner is sure of."""
        while not self._known(atom) and self._stages:
            self._stages.pop(0)()
        if finding := self._known(atom) or self._hard.get(atom):
            return finding
        self._cases_left = _MOST_CASES
        finding = self._by_supposing(atom, holds, by_cases=True)
        self._hard[atom] = finding or Finding(atom, holds, "no layout")
        return self._hard[atom]

    def _known(self, atom: Atom) -> Finding | None:
        if atom not in self._evident:
            evidence = self._premises.absence(atom)
            self._evident[atom] = None
            if not all(map(_is_recalled, evidence)):
                self._evident[atom] = Finding(atom, False, "evidence", evidence=evidence)
        return self._evident[atom] or self._found.get(atom)

    # Forwards

    def _reason_forwards(self) -> None:
        self._add_premises(p for p in self._premises.warnings if not _is_recalled(p.evidence))
        self._add_premises([*self._premises.numbers, *self._premises.bearings])
        # A level that has not taught that warnings meet is explained by what it has taught.
        if self._premises.is_taught("overlap"):
            for kind in self._premises.kinds:
                if limit := self._premises.only_one(kind):
                    self._meet_warnings(limit)
        self._rule_out_by_number()
        self._settle()

    def _meet_warnings(self, limit: Premise) -> None:
        """Find a lone thing where two warnings meet: one step, where ruling out takes several."""
        kind = limit.evidence.by
        unvisited = {
            warning: [a for a in warning.atoms if not ((f := self._known(a)) and f.is_plain)]
            for warning in self._warnings
            if warning.fewest == 1 and all(each == kind for each, _ in warning.atoms)
        }
        if any(len(atoms) == 1 for atoms in unvisited.values()):
            return
        for one, other in itertools.combinations(unvisited, 2):
            shared = [atom for atom in unvisited[one] if atom in unvisited[other]]
            if len(shared) == 1:
                needs = [
                    Finding(atom, False, "accounted for", [limit, other])
                    for atom in unvisited[one]
                    if atom not in shared
                ]
                needs += (f for f in self._state(one).ruled_out if f.is_plain)
                self._accept(Finding(shared[0], True, "last suspect", [one], needs))
                return

    def _recall(self) -> None:
        """Fall back on what was proved by evidence that has since gone out of date."""
        premises = self._premises
        self._add_premises(p for p in premises.warnings if _is_recalled(p.evidence))
        for atom in itertools.product(premises.kinds, premises.places):
            if not self._known(atom) and (evidence := premises.absence(atom)):
                self._offer(Finding(atom, False, "evidence", evidence=evidence))
        if self._waiting:
            self._settle()
            self._reason_by_supposing()

    def _add_premises(self, premises: Iterable[Premise]) -> None:
        for premise in premises:
            is_warning = premise.evidence.how not in ("number", "reached") and not premise.given
            if premise.fewest and is_warning:
                self._warnings.append(premise)
            if premise.given:
                self._naming[premise.given].append(premise)
            for atom in premise.atoms:
                self._naming[atom].append(premise)
            if premise.most < len(premise.options) == len(premise.atoms):
                self._limits.append(premise)
            self._apply(premise)

    def _settle(self) -> Conflict | None:
        """Go on until nothing more follows, or something cannot be met."""
        while True:
            while self._waiting:
                _, _, finding = heapq.heappop(self._waiting)
                if not self._known(finding.atom) and (conflict := self._accept(finding)):
                    return conflict
            conflict = self._rule_out_by_number()
            if conflict or not self._waiting:
                return conflict

    def _accept(self, finding: Finding) -> Conflict | None:
        self._found[finding.atom] = finding
        naming = self._naming.get(finding.atom, ())
        if finding.holds:
            touched = [*self._premises.apart(finding.atom)]
            touched += (p for p in naming if p.most < len(p.options) or p.given == finding.atom)
        else:
            touched = [premise for premise in naming if premise.fewest]
        return next(filter(None, map(self._apply, touched)), None)

    def _offer(self, finding: Finding) -> None:
        cost = len(finding.basis)
        if not self._premises.is_taught("sorting"):
            cost += _UNTAUGHT_COST * sum(map(self._needs_sorting, in_order([finding])))
        heapq.heappush(self._waiting, (cost, next(self._order), finding))

    def _needs_sorting(self, finding: Finding) -> bool:
        """Say whether all the evidence for a finding comes from places with other warnings."""
        beliefs = self._premises.beliefs
        evidence = finding.evidence
        return bool(evidence) and all(other_warnings(beliefs, piece) for piece in evidence)

    def _state(self, premise: Premise) -> _State:
        state = _State([], [], [])
        for option in premise.options:
            known = [finding for atom in option if (finding := self._known(atom))]
            if meeting := [finding for finding in known if finding.holds]:
                state.met.append(meeting[0])
                continue
            state.ruled_out.extend(known)
            if len(known) < len(option):
                state.open.append(tuple(atom for atom in option if not self._known(atom)))
        return state

    def _apply(self, premise: Premise) -> Conflict | None:
        """Offer what one premise now forces."""
        met, ruled_out, open_ = self._state(premise)
        if premise.given:
            given = self._known(premise.given)
            if given is None and not (met or open_):
                self._offer(Finding(premise.given, False, "off the bearing", [premise], ruled_out))
            if given is None or not given.holds:
                return None
            ruled_out.append(given)
        if len(met) > premise.most:
            return Conflict("too many", [premise], met)
        if len(met) + len(open_) < premise.fewest:
            return Conflict("too few", [premise], ruled_out)
        if len(met) == premise.most:
            for atom in itertools.chain(*open_):
                self._offer(Finding(atom, False, "full", [premise], met))
        elif len(met) + len(open_) == premise.fewest:
            for option in open_:
                if len(option) == 1:
                    self._offer(Finding(option[0], True, "last suspect", [premise], ruled_out))
        return None

    # Counting

    def _rule_out_by_number(self) -> Conflict | None:
        """Where warnings that share no suspect use up a number, rule out every other place."""
        if not self._limits:
            return None
        demands: dict[Atom, list[_Demand]] = defaultdict(list)
        for warning in self._warnings:
            state = self._state(warning)
            atoms = list(itertools.chain(*state.open))
            more = warning.fewest - len(state.met)
            # A warning with no other suspect gets a step of its own, and is counted as met.
            is_count = warning.most < len(warning.options)
            is_evident = is_count or all(each.is_plain for each in state.ruled_out)
            is_settled = len(atoms) == more and is_evident
            if more > 0 and atoms and not is_settled:
                demands[atoms[0]].append(_Demand(warning, more, frozenset(atoms), state))
        if not demands:
            return None
        for limit in self._limits:
            met, _, open_ = self._state(limit)
            atoms = [atom for (atom,) in open_]
            room = limit.most - len(met)
            everything = set(atoms)
            within = [
                demand
                for atom in atoms
                for demand in demands.get(atom, ())
                if demand.premise is not limit and demand.atoms <= everything
            ]
            for chosen in _apart_sets(sorted(within, key=lambda d: len(d.atoms)), room):
                premises = [limit, *(demand.premise for demand in chosen)]
                needs = list(dict.fromkeys([*met, *_needs_of(chosen, limit)]))
                if sum(demand.more for demand in chosen) > room:
                    return Conflict("too many", premises, needs)
                suspects = {atom for demand in chosen for atom in demand.atoms}
                for atom in atoms:
                    if atom not in suspects:
                        self._offer(Finding(atom, False, "accounted for", premises, needs))
        return None

    # Supposing

    def _reason_by_supposing(self) -> None:
        """Prove what can be of the suspects of each warning, for later proofs to build on."""
        beliefs = self._premises.beliefs
        suspects = dict.fromkeys(a for warning in self._premises.warnings for a in warning.atoms)
        chances = {atom: beliefs.odds(atom[0]).at(atom[1]) for atom in suspects}
        tries = _MOST_SUPPOSED
        while tries > 0:
            sure = [a for a, chance in chances.items() if chance in (0, 1) and not self._known(a)]
            for atom in sure[:tries]:
                if finding := self._by_supposing(atom, chances[atom] == 1, by_cases=False):
                    self._offer(finding)
            if not self._waiting:
                return
            tries -= len(sure)
            self._settle()

    def _by_supposing(self, atom: Atom, holds: bool, *, by_cases: bool) -> Finding | None:
        conflict = self._refute(atom, not holds, by_cases=by_cases)
        if conflict is None:
            return None
        inside = [finding for finding in in_order(conflict.needs) if finding.is_supposed]
        premises = [*(p for finding in inside for p in finding.premises), *conflict.premises]
        needs = [*(need for finding in inside for need in finding.needs), *conflict.needs]
        outside = [need for need in dict.fromkeys(needs) if not need.is_supposed]
        rule: Rule = "cases" if conflict.fault == "cases" else "contradiction"
        return Finding(atom, holds, rule, list(dict.fromkeys(premises)), outside, (), conflict)

    def _refute(self, atom: Atom, holds: bool, *, by_cases: bool) -> Conflict | None:
        """Suppose something, in a copy, and return the conflict to which it leads."""
        supposing = copy.copy(self)
        supposing._found = dict(self._found)
        supposing._waiting = []
        conflict = supposing._accept(Finding(atom, holds, "supposed")) or supposing._settle()
        if by_cases and not conflict:
            conflict = supposing._refute_each_case()
            self._cases_left = supposing._cases_left
        return conflict

    def _refute_each_case(self) -> Conflict | None:
        self._cases_left -= 1
        atom = self._best_to_try()
        if atom is None or self._cases_left < 0:
            return None
        conflicts = []
        for holds in (True, False):
            conflict = self._refute(atom, holds, by_cases=True)
            if conflict is None:
                return None
            if not any(f.rule == "supposed" and f.atom == atom for f in in_order(conflict.needs)):
                return conflict
            conflicts.append(conflict)
        premises = [premise for conflict in conflicts for premise in conflict.premises]
        return Conflict("cases", premises, [n for conflict in conflicts for n in conflict.needs])

    def _best_to_try(self) -> Atom | None:
        """Pick a suspect of the unmet premise that what is supposed has left fewest ways."""
        choices = []
        for premise in (*self._premises.warnings, *self._premises.numbers):
            met, ruled_out, open_ = self._state(premise)
            if len(met) < premise.fewest:
                is_touched = any(finding.is_supposed for finding in (*met, *ruled_out))
                choices.append((not is_touched, len(open_), open_[0][0]))
        return min(choices)[2] if choices else None


def _is_recalled(evidence: Evidence) -> bool:
    return evidence.how == "earlier"


def _apart_sets(demands: Sequence[_Demand], room: int) -> Iterator[list[_Demand]]:
    """Yield sets of demands that share no suspect, and between them fill some room."""
    waiting: list[tuple[list[_Demand], Sequence[_Demand]]] = [([], demands)]
    for _ in range(_MOST_SETS + len(demands)):
        if not waiting:
            return
        chosen, others = waiting.pop()
        needed = sum(demand.more for demand in chosen)
        if chosen and needed >= room:
            yield chosen
        elif others and needed + sum(demand.more for demand in others) >= room:
            first, *rest = others
            apart = [demand for demand in rest if demand.atoms.isdisjoint(first.atoms)]
            waiting += [(chosen, rest), ([*chosen, first], apart)]


def _needs_of(chosen: Sequence[_Demand], limit: Premise) -> Iterator[Finding]:
    """Yield what must be known for some warnings to lie apart, and within a limit."""
    inside = set(limit.atoms)
    for demand in chosen:
        others = {atom for other in chosen if other is not demand for atom in other.premise.atoms}
        yield from demand.state.met
        for finding in demand.state.ruled_out:
            kind, _ = finding.atom
            is_counted = finding.atom in inside or limit.evidence == Evidence("number", by=kind)
            if finding.is_plain or finding.atom in others or not is_counted:
                yield finding
