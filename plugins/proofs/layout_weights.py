"""Weigh layouts and sentences, by asking the reasoner what it would believe given each atom."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wumpus.plugins.proofs.premises import Atom, Premise, Premises
from wumpus.plugins.propositional.sentences import FALSE, TRUE, Sentence, substituted, symbols_in
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.odds import Contradiction

MOST_LAYOUTS = 16

_MOST_WEIGHINGS = 300


class Weighed(NamedTuple):
    """A layout: the atoms that it ``holds``, and its ``weight``.

    Where each place was dealt by itself, the weight is the product of the ``factors`` of the
    deal, as in the textbook. Elsewhere it is the layout's share of all that fit.
    """

    holds: tuple[Atom, ...]
    weight: float
    factors: tuple[float, ...] = ()


def chance(beliefs: Beliefs, atom: Atom) -> float:
    """Return the chance that an atom holds."""
    kind, place = atom
    return beliefs.odds(kind).at(place)


def frontier(premises: Premises, start: Iterable[Atom]) -> tuple[list[Atom], list[Premise]]:
    """Return the atoms in doubt that warnings link to some, those first, and the warnings."""
    beliefs = premises.beliefs
    unmet = [
        warning
        for warning in premises.warnings
        if warning.most < len(warning.options)
        or sum(chance(beliefs, atom) == 1 for atom in warning.atoms) < warning.fewest
    ]
    atoms = list(start)
    warnings = list[Premise]()
    for kind, place in atoms:
        linked = [w for w in unmet if (kind, place) in w.atoms and w not in warnings]
        warnings += linked
        others = [atom for warning in linked for atom in warning.atoms]
        if beliefs.of[kind].lone and not beliefs.odds(kind).rest:
            others += [(kind, at) for at in sorted(beliefs.odds(kind).chances)]
        atoms += (a for a in dict.fromkeys(others) if a not in atoms and 0 < chance(beliefs, a) < 1)
        if len(atoms) > MOST_LAYOUTS:
            break
    return atoms, warnings


def layouts(beliefs: Beliefs, atoms: Sequence[Atom]) -> list[Weighed]:
    """List the ways in which some atoms may hold, the likeliest first, or none if they are many."""
    if len(atoms) > MOST_LAYOUTS:
        return []
    try:
        found = list(itertools.islice(_each_layout(beliefs, atoms), MOST_LAYOUTS + 1))
    except Contradiction:  # An estimate may give a chance to what cannot be.
        return []
    if len(found) > MOST_LAYOUTS:
        return []
    dealt = [_as_dealt(beliefs, atoms, layout) for layout in found]
    whole = sum(layout.weight for layout in dealt)
    pairs = zip(found, dealt, strict=True)
    if whole and all(math.isclose(b.weight / whole, a.weight, rel_tol=1e-6) for a, b in pairs):
        found = dealt
    return sorted(found, key=lambda layout: (-round(layout.weight, 9), layout.holds))


def _each_layout(beliefs: Beliefs, atoms: Sequence[Atom]) -> Iterator[Weighed]:
    if not atoms:
        yield Weighed((), 1.0)
        return
    first, *rest = atoms
    for holds, share, given in _cases(beliefs, first, needed=bool(rest)):
        for layout in _each_layout(given, rest):
            held = tuple(sorted([first, *layout.holds])) if holds else layout.holds
            yield Weighed(held, share * layout.weight)


def _cases(beliefs: Beliefs, atom: Atom, *, needed: bool) -> Iterator[tuple[bool, float, Beliefs]]:
    """Yield each value that an atom may have, its chance, and the beliefs given it if needed."""
    odds = chance(beliefs, atom)
    for holds, share in ((True, odds), (False, 1 - odds)):
        if share:
            is_news = needed and share < 1
            yield holds, share, beliefs.supposing(*atom, there=holds) if is_news else beliefs


def _as_dealt(beliefs: Beliefs, atoms: Sequence[Atom], layout: Weighed) -> Weighed:
    factors = []
    for atom in sorted(atoms):
        dealt = beliefs.index.placed[atom[0]].chance
        factors.append(dealt if atom in layout.holds else 1 - dealt)
        if not dealt:
            return Weighed(layout.holds, 0.0)
    return Weighed(layout.holds, math.prod(factors), tuple(factors))


def chance_of(beliefs: Beliefs, sentence: Sentence, atoms: Mapping[str, Atom]) -> float | None:
    """Return the chance of a sentence, or None if it has an unknown symbol, or too many cases."""
    try:
        return _sum_of_cases(beliefs, sentence, atoms)
    except Contradiction:
        return None


def _sum_of_cases(beliefs: Beliefs, sentence: Sentence, atoms: Mapping[str, Atom]) -> float | None:
    total = 0.0
    waiting = [(beliefs, substituted(sentence, {}), 1.0)]
    for _ in range(_MOST_WEIGHINGS):
        if not waiting:
            return total
        beliefs, sentence, weight = waiting.pop()
        if sentence in (TRUE, FALSE):
            total += weight if sentence == TRUE else 0.0
            continue
        first, *others = dict.fromkeys(symbols_in(sentence))
        if first not in atoms:
            return None
        for holds, share, given in _cases(beliefs, atoms[first], needed=bool(others)):
            rest = substituted(sentence, {first: TRUE if holds else FALSE})
            waiting.append((given, rest, weight * share))
    return None
