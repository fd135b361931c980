"""Odds where counting would take too long, by passing messages between clauses and places.

This is belief propagation. It proves nothing: only a place that has no weight is given 0,
and only a clause's lone suspect 1.
"""

import math
from collections.abc import Iterable, Sequence

from wumpus.plugins.reasoning.constraints import Between, Constraint
from wumpus.plugins.reasoning.odds import Atom, Clauses, Odds, Prior, unproved

_ROUNDS = 16


def estimate(
    priors: Sequence[Prior], clauses: Clauses, size: int, constraints: Iterable[Constraint] = ()
) -> list[Odds]:
    """Return each kind's odds in a world of ``size`` places. Clauses must be `simplest`."""
    proved = {atom for c, factor in clauses.items() if len(c) == 1 and not factor for atom in c}
    doubts = [(sorted(c), factor) for c, factor in clauses.items() if proved.isdisjoint(c)]
    weights = [dict(prior.weights) for prior in priors]
    tallies = [
        (tally, [(kind, place) for kind in tally.kinds for place in tally.places])
        for tally in constraints
        if isinstance(tally, Between)
    ]
    tallied = [atom for _, atoms in tallies for atom in atoms]
    for kind, place in (*tallied, *(atom for clause in clauses for atom in clause)):
        weights[kind].setdefault(place, priors[kind].rest)
    messages = [[1.0] * len(atoms) for atoms, _ in doubts]
    backing: dict[Atom, float] = {atom: 1.0 for atoms, _ in doubts for atom in atoms}
    backing.update(dict.fromkeys(tallied, 1.0))
    # Each kind's odds are scaled until they add up to the number that there should be.
    scales = [1.0] * len(priors)

    def chance(atom: Atom) -> float:
        odds = weights[atom[0]][atom[1]] * scales[atom[0]] * backing.get(atom, 1.0)
        if atom in proved:
            return 1.0
        return unproved(odds / (1 + odds)) if odds else 0.0

    def elsewhere(kind: int) -> float:
        odds = priors[kind].rest * scales[kind]
        return unproved(odds / (1 + odds)) if odds else 0.0

    for _ in range(_ROUNDS):
        for (atoms, factor), sent in zip(doubts, messages, strict=True):
            empty = [
                1 / (1 + weights[atom[0]][atom[1]] * scales[atom[0]] * backing[atom] / message)
                for atom, message in zip(atoms, sent, strict=True)
            ]
            all_empty = math.prod(empty)
            for position, atom in enumerate(atoms):
                without_it = max(1 - (1 - factor) * all_empty / empty[position], 1e-9)
                message = math.sqrt(sent[position] / min(without_it, 1e9))
                backing[atom] *= message / sent[position]
                sent[position] = message
        for tally, atoms in tallies:
            filled = max(sum(map(chance, atoms)), 1e-9)
            wanted = min(max(filled, tally.fewest), tally.most)
            for atom in atoms:
                backing[atom] *= max(wanted / filled, 1e-3)
        for kind, prior in enumerate(priors):
            if prior.counts is not None:
                expected = sum(chance((kind, place)) for place in weights[kind])
                expected += elsewhere(kind) * max(0, size - len(weights[kind]))
                scales[kind] *= _nearest(prior.counts, expected) / max(expected, 1e-9) or 1e-3
    return [
        Odds({place: chance((kind, place)) for place in weights[kind]}, elsewhere(kind), False)
        for kind in range(len(priors))
    ]


def _nearest(counts: Sequence[float], expected: float) -> float:
    """Return the likely number that is nearest to an expected one."""
    # A number's weight is its chance over the ways to place so many, which grow as a factorial.
    logs = {n: math.log(weight) for n, weight in enumerate(counts) if weight}
    chances = {
        n: log + n * math.log(max(expected, 1)) - math.lgamma(n + 1) for n, log in logs.items()
    }
    likely = [n for n, log in chances.items() if log > max(chances.values()) - 20]
    return min(max(expected, min(likely)), max(likely))
