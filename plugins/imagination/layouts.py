"""Draw where the things are now, by the very weights from which the reasoner sums its odds."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from wumpus.core import Place, WumpusError
from wumpus.plugins.reasoning import counting, counting_order
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.kind_belief import Belief
from wumpus.plugins.reasoning.odds import TooMany
from wumpus.plugins.reasoning.solving import Problem

Layout: TypeAlias = dict[str, list[Place]]
"""The place of each thing but the player, by its kind."""
_Choices: TypeAlias = tuple[list[tuple[int, int]], list[float]]
"""The edges into a state, each as the state before and a way's number, and their running weight."""

_MOST_STEPS = 1_000_000


class _NoPlaceLeft(Exception):
    """What was drawn so far leaves no place for the next thing."""


class LayoutDrawer:
    """Lays out the dangers first, as the hint weighs them, and then the rest around them."""

    def __init__(self, beliefs: Beliefs, places: Sequence[Place]) -> None:
        self._beliefs = beliefs
        self._groups: list[_Group] = []
        done = {kind for kind, belief in beliefs.of.items() if not belief.most}
        for kind in (*beliefs.index.tracked_kinds, *beliefs.of):
            if kind not in done:
                for group in _groups_with(beliefs, kind, places):
                    self._groups.append(group)
                    done.update(belief.kind for belief in group.beliefs)

    def draw(self, dice: random.Random) -> Layout | None:
        """Return a layout, or None if this try came to nothing."""
        layout: Layout = {}
        try:
            for group in self._groups:
                group.draw(dice, layout)
        except _NoPlaceLeft:
            return None
        return layout


def _groups_with(beliefs: Beliefs, kind: str, places: Sequence[Place]) -> Iterator["_Group"]:
    """Yield a kind's group; or if that is too much to count, each part of it, as the hint does."""
    kinds, problem = beliefs.problem_with(kind, together=True)
    try:
        yield _Group(beliefs, kinds, problem, places)
    except TooMany:
        while kinds:
            part, problem = beliefs.problem_with(kinds[0], together=False)
            kinds = [other for other in kinds if other not in part]
            yield _group_alone(beliefs, part, problem, places)


def _group_alone(
    beliefs: Beliefs, kinds: Sequence[str], problem: Problem, places: Sequence[Place]
) -> "_Group":
    uncounted = [prior._replace(counts=None) for prior in problem.priors]
    for each in (problem, problem._replace(priors=uncounted)):
        try:
            return _Group(beliefs, kinds, each, places)
        except TooMany:
            continue
    raise WumpusError(f"the warnings of {kinds[0]} are too tangled to draw a world that fits them.")


class _Group:
    """Kinds that are weighed together. They are named by their position, as in the counter."""

    def __init__(
        self, beliefs: Beliefs, kinds: Sequence[str], problem: Problem, places: Sequence[Place]
    ) -> None:
        self.beliefs = [beliefs.of[kind] for kind in kinds]
        self._is_counted = [prior.counts is not None for prior in problem.priors]
        self._is_by_chance = [bool(beliefs.index.placed[kind].chance) for kind in kinds]
        self._apart = [
            [other for other in beliefs.of if other != kind and _keep_apart(beliefs, kind, other)]
            for kind in kinds
        ]
        self._began_apart = problem.apart
        sites = counting_order.sites_of(
            problem.priors, problem.clauses, len(places), problem.constraints
        )
        self._paths = counting.paths_of(sites.numbered, problem.apart, _MOST_STEPS)
        self._named_places = sites.places
        named = {*sites.places, *itertools.chain.from_iterable(sites.alike.values())}
        unnamed = [place for place in places if place not in named]
        self._free: list[tuple[Sequence[float], list[Place]]] = []
        for weights, _ in sites.free:
            members = sorted(sites.alike.get(weights, ()))
            self._free.append((weights, members + unnamed if weights == sites.rest else members))
        self._last_states = list(self._paths.ends)
        weights_of_last = (self._paths.reached[s] * end for s, end in self._paths.ends.items())
        self._last_weights = list(itertools.accumulate(weights_of_last))
        self._edges_into = [_edges_by_end(*step) for step in self._paths.trail]

    def draw(self, dice: random.Random, layout: Layout) -> None:
        """Add these kinds to a layout, or raise `_NoPlaceLeft`."""
        filled, numbers = self._walk_back(dice)
        for kind, places in enumerate(filled):
            if places and not self._barred(kind, filled, layout).isdisjoint(places):
                raise _NoPlaceLeft
        for kind in sorted(range(len(filled)), key=lambda kind: not self._is_counted[kind]):
            barred = self._barred(kind, filled, layout)
            filled[kind] += self._free_places(kind, len(filled[kind]), numbers, barred, dice)
        for belief, places in zip(self.beliefs, filled, strict=True):
            layout[belief.kind] = _things_in(belief, places, dice)

    def _walk_back(self, dice: random.Random) -> tuple[list[list[Place]], list[list[int]]]:
        """Draw one path of the counter, from its end.

        Return each kind's places among those that clauses name, and its number in each free site.
        """
        filled: list[list[Place]] = [[] for _ in self.beliefs]
        numbers = [[0] * len(self._free) for _ in self.beliefs]
        (state,) = dice.choices(self._last_states, cum_weights=self._last_weights)
        for step, edges_into in zip(self._paths.steps[::-1], self._edges_into[::-1], strict=True):
            edges, weights = edges_into[state]
            if len(edges) == 1:
                state, number = edges[0]
            else:
                state, number = dice.choices(edges, cum_weights=weights)[0]
            way = step.ways[number]
            if step.site < len(self._named_places):
                for kind in way.kinds:
                    filled[kind].append(self._named_places[step.site])
            elif way.adds:
                for kind, by_site in enumerate(numbers):
                    by_site[step.site - len(self._named_places)] += way.added(kind)
        return filled, numbers

    def _barred(self, kind: int, filled: Sequence[Iterable[Place]], layout: Layout) -> set[Place]:
        barred = {place for other in self._apart[kind] for place in layout.get(other, ())}
        for other, places in enumerate(filled):
            if other != kind and (kind, other) in self._began_apart:
                barred.update(places)
        return barred

    def _free_places(
        self,
        kind: int,
        placed: int,
        numbers: Sequence[Sequence[int]],
        barred: set[Place],
        dice: random.Random,
    ) -> list[Place]:
        """Draw a kind's places among those of which no warning speaks."""
        belief = self.beliefs[kind]
        chosen: list[Place] = []
        if self._is_counted[kind]:
            for number, (_, members) in zip(numbers[kind], self._free, strict=True):
                chosen += _sample(members, number, barred.__contains__, dice)
        elif self._is_by_chance[kind]:
            for weights, members in self._free:
                chance = weights[kind] / (1 + weights[kind])
                chosen += (at for at in members if dice.random() < chance and at not in barred)
        else:  # There are too many to keep count of, and yet their number is known.
            allowed = [at for weights, members in self._free if weights[kind] for at in members]
            if placed > belief.most:
                raise _NoPlaceLeft
            number = dice.randint(max(belief.fewest, placed), belief.most) - placed
            chosen = _sample(allowed, number, barred.__contains__, dice)
        return chosen


def _keep_apart(beliefs: Beliefs, kind: str, other: str) -> bool:
    """A thing with ``origins`` is drawn where it began, which says nothing of sharing now."""
    return other in beliefs.of[kind].apart and beliefs.of[kind].origins is None


def _edges_by_end(
    before: dict[int, float], edges: Iterable[tuple[int, int, int, float]]
) -> dict[int, _Choices]:
    by_end: dict[int, _Choices] = defaultdict(lambda: ([], []))
    for state, then, number, odds in edges:
        found, weights = by_end[then]
        found.append((state, number))
        weights.append(before[state] * odds + (weights[-1] if weights else 0.0))
    return by_end


def _sample(
    places: Sequence[Place], number: int, is_barred: Callable[[Place], bool], dice: random.Random
) -> list[Place]:
    if not number:
        return []
    allowed = list(itertools.filterfalse(is_barred, places))
    if len(allowed) < number:
        raise _NoPlaceLeft
    return dice.sample(allowed, number)


def _things_in(belief: Belief, places: list[Place], dice: random.Random) -> list[Place]:
    """Return a place for each thing of a kind, given the places that the counter filled."""
    if belief.origins is not None and places:
        now = [place for place, weight in belief.weights.items() if weight]
        shares = [belief.weights[at] * belief.origins[at].get(places[0], 0.0) for at in now]
        return dice.choices(now, shares)
    if belief.stacks and places:
        return places + dice.choices(places, k=max(0, belief.fewest - len(places)))
    return places
