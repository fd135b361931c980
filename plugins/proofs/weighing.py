"""Show how a chance comes about: the warnings, the layouts that fit them, and their weights."""

import itertools
from collections.abc import Iterator, Sequence

from wumpus.core import Model, either, place_name
from wumpus.plugins.proofs import layout_weights
from wumpus.plugins.proofs.layout_weights import Weighed
from wumpus.plugins.proofs.premises import Atom, Premise, Premises
from wumpus.plugins.proofs.vocabulary import Vocabulary, listed, sentence, symbol

_MOST_WARNINGS = 4


class Weighing:
    """Puts the layouts of one position into words."""

    def __init__(self, premises: Premises, words: Vocabulary) -> None:
        self._premises = premises
        self._beliefs = premises.beliefs
        self._words = words

    def models(
        self, in_doubt: Sequence[Atom], tables: Sequence[Sequence[Weighed]]
    ) -> tuple[Model, ...]:
        """Return the layouts of all the kinds in doubt together."""
        if not (tables and all(tables)):
            return ()
        found = tables[0]
        if len(tables) > 1:
            found = layout_weights.layouts(
                self._beliefs, layout_weights.frontier(self._premises, in_doubt)[0]
            )
        return tuple(
            Model(tuple(symbol(*atom) for atom in layout.holds), float(f"{layout.weight:.6g}"))
            for layout in found
        )

    def lines(
        self, atom: Atom, warnings: Sequence[Premise], found: Sequence[Weighed]
    ) -> Iterator[str]:
        """Work out an atom's chance, from some warnings and the layouts that were ``found``."""
        words, beliefs, (kind, place) = self._words, self._beliefs, atom
        chance = _figure(layout_weights.chance(beliefs, atom))
        thing = f"{words.some(kind)} in {place_name(place)}"
        yield from self._explained_away(atom, warnings)
        if len({held for layout in found for held in layout.holds}) == 1 and not warnings:
            yield f"{sentence(self._open_question(atom))} {sentence(self.its_chance(atom))}"
            return
        # Two warnings that leave the same suspects need be told only once.
        told: dict[tuple[object, ...], str] = {}
        for warning in warnings:
            suspects = [each for each in warning.atoms if layout_weights.chance(beliefs, each)]
            told.setdefault((warning.fewest, *suspects), sentence(words.premise(warning, suspects)))
        yield from itertools.islice(told.values(), _MOST_WARNINGS)
        if len(told) > _MOST_WARNINGS:
            yield "More warnings bear on those places."
        if not warnings:
            yield sentence(self._open_question(atom))
        if not found:
            yield f"Weighing all the layouts that fit, {self.its_chance(atom)}."
            return
        if found[0].factors:
            dealt = f"{beliefs.index.placed[kind].chance:g}"
            prior = f"Each {words.place} was dealt {words.some(kind)} with a chance of {dealt}."
            places = listed(sorted({at for layout in found for _, at in layout.holds}), "and")
            yield f"{prior} These layouts of {places} fit, each with its weight:"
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

    def _explained_away(self, atom: Atom, telling: Sequence[Premise]) -> Iterator[str]:
        """Say why the warnings that seem to point to an atom, and are not ``telling``, do not."""
        sources: dict[tuple[Atom, ...], list[str]] = {}
        for warning in self._premises.warnings:
            if warning.evidence.how != "percept" or atom not in warning.atoms or warning in telling:
                continue
            causes = tuple(a for a in warning.atoms if layout_weights.chance(self._beliefs, a) == 1)
            if causes:
                sources.setdefault(causes, []).append(self._words.source(warning))
        for causes, percepts in itertools.islice(sources.items(), _MOST_WARNINGS):
            explained = either(dict.fromkeys(percepts), "and")
            cause = self._words.all_present(causes)
            yield sentence(f"it can be proved that {cause}, which explains {explained}")

    def its_chance(self, atom: Atom) -> str:
        """Give an atom's chance in a clause."""
        chance = _figure(layout_weights.chance(self._beliefs, atom))
        return f"the chance of {self._words.some(atom[0])} in {place_name(atom[1])} is {chance}"

    def _layout(self, layout: Weighed) -> str:
        held = {k: [at for kind, at in layout.holds if kind == k] for k, _ in layout.holds}
        named = (f"{self._words.name(k)} in {listed(places, 'and')}" for k, places in held.items())
        return "; ".join(named) or "none of these"

    def _open_question(self, atom: Atom) -> str:
        """Say why an atom that no sure warning points to is still in doubt."""
        kind, place = atom
        some = self._words.some(kind)
        move = self._beliefs.of[kind].last_move
        if move:
            return f"{some} may have moved to {place_name(place)} on turn {move.turn}"
        return f"nothing rules out {some} in {place_name(place)}"


def _figure(chance: float) -> str:
    """Write a chance to two places, but never as the 0 or 1 that would pass for a proof."""
    if chance < 0.005:
        return "under 0.01"
    return "over 0.99" if chance >= 0.995 else f"{chance:.2f}"
