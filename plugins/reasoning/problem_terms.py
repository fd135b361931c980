"""Put beliefs into the terms of a `Problem`, which knows kinds by number, and read its answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from wumpus.core import Place
from wumpus.plugins.reasoning.constraints import Between, Constraint, Nearest
from wumpus.plugins.reasoning.evidence import (
    Clause,
    Ranking,
    Support,
    Tally,
    places_of,
)
from wumpus.plugins.reasoning.kind_belief import Belief
from wumpus.plugins.reasoning.odds import Atom, Clauses, Odds, Prior


def numbered_clauses(kinds: Sequence[str], clauses: Iterable[tuple[Clause, Support]]) -> Clauses:
    """Return what some clauses say of some kinds, which get their positions as numbers."""
    number = {kind: position for position, kind in enumerate(kinds)}
    numbered: dict[frozenset[Atom], float] = {}
    for clause, support in clauses:
        atoms = frozenset([(number[kind], at) for kind, at in clause if kind in number])
        if atoms:
            numbered[atoms] = numbered.get(atoms, 1.0) * support.factor
    return numbered


def constraints_of(
    kinds: Sequence[str], tallies: Mapping[Clause, Tally], rankings: Iterable[Ranking]
) -> Iterator[Constraint]:
    """Yield what tallies and rankings say of some kinds, by the same numbers."""
    number = {kind: position for position, kind in enumerate(kinds)}

    def numbers_in(clause: Clause) -> frozenset[int]:
        return frozenset(number[kind] for kind, _ in clause if kind in number)

    for clause, tally in tallies.items():
        if numbers := numbers_in(clause):
            yield Between(numbers, tuple(sorted(places_of(clause))), tally.fewest, tally.most)
    for ranking in rankings:
        if numbers := numbers_in(ranking[0]):
            ranks = {at: n for n, group in enumerate(ranking) for at in sorted(places_of(group))}
            yield Nearest(numbers, tuple(ranks), tuple(ranks.values()))


def priors_of(
    beliefs: Sequence[Belief], clauses: Clauses, constraints: Iterable[Constraint]
) -> list[Prior]:
    """Return each kind's prior. One that the evidence names loses its ``origins`` for good."""
    named = {kind for clause in clauses for kind, _ in clause}
    for position in named.union(*(constraint.kinds for constraint in constraints)):
        belief = beliefs[position]
        if belief.origins is not None:
            # A clause speaks of where it is now, so it cannot be weighed by where it began.
            belief.origins = None
            belief.exact = False
    return [_prior(belief) for belief in beliefs]


def _prior(belief: Belief) -> Prior:
    if belief.origins is None:
        return belief.prior()
    began: dict[Place, float] = {}
    for place, weight in belief.weights.items():
        if not weight:
            continue
        for origin, share in belief.origins[place].items():
            began[origin] = began.get(origin, 0.0) + weight * share
    return Prior(began, 0.0, belief.prior().counts)


def by_present_place(belief: Belief, prior: Prior, odds: Odds) -> Odds:
    """Turn the odds of where a lone thing began into those of where it is."""
    if belief.origins is None:
        return odds
    gain = {origin: odds.at(origin) / weight for origin, weight in prior.weights.items()}
    weights = {
        place: weight * sum(share * gain[first] for first, share in belief.origins[place].items())
        for place, weight in belief.weights.items()
        if weight
    }
    return belief.lone_odds(weights, 0)._replace(exact=odds.exact)
