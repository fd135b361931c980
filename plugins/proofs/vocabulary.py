"""The words and symbols for one level's kinds, percepts and places."""

import re
from collections.abc import Iterable, Sequence

from wumpus.core import Place, either, place_name
from wumpus.plugins.proofs.premises import Atom, Premise, other_warnings
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.evidence import Evidence

MOST_NAMED = 8
"""More places than this are not listed in a sentence."""

_PRESENT = {
    "sight": "you saw {some} in {places}",
    "met": "you met {some} in {places}",
    "hit": "your shot met {some} in {places}",
    "told": "a {by} told of {some} in {places}",
    "locked": "{some} barred your way into {places}",
}


def symbol(name: str, place: Place) -> str:
    """Write a kind or a percept, and a place, as a symbol: ``pit_3_1``."""
    numbers = (place,) if isinstance(place, int) else place
    return "_".join([stem(name), *map(str, numbers)])


def stem(name: str) -> str:
    """Return the part of a symbol that stands for a kind or a percept."""
    return re.sub(r"[^\w-]", "_", name)


def word(name: str) -> str:
    """Write an id as a word."""
    return name.replace("-", " ").replace("_", " ")


def sentence(clause: str) -> str:
    """Give a clause its capital and its full stop."""
    return f"{clause[0].upper()}{clause[1:]}."


def listed(places: Iterable[Place], joined_by: str = "or") -> str:
    """Name some places, or the first few of many."""
    names = [place_name(place) for place in dict.fromkeys(places)]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 2 :] = [f"{len(names) - MOST_NAMED + 2} others"]
    return either(names, joined_by)


def _by_kind(atoms: Iterable[Atom]) -> dict[str, list[Place]]:
    by_kind: dict[str, list[Place]] = {}
    for kind, place in atoms:
        by_kind.setdefault(kind, []).append(place)
    return by_kind


class Vocabulary:
    """Makes the clauses of which proofs are built. ``place`` is the pack's word for one."""

    def __init__(self, beliefs: Beliefs) -> None:
        self._beliefs = beliefs
        self._index = beliefs.index
        self.name = beliefs.index.name
        self.place = beliefs.index.claims.place
        self.some = beliefs.index.claims.some
        self.is_unique = beliefs.index.claims.is_unique
        self._is_plural = beliefs.index.claims.is_plural

    # Things

    def is_(self, kind: str) -> str:
        """Return ``is`` or ``are``."""
        return "are" if self._is_plural(kind) else "is"

    def present(self, kind: str, places: Iterable[Place]) -> str:
        """Say that a kind is in one of some places."""
        if self.is_unique(kind):
            return f"{self.some(kind)} {self.is_(kind)} in {listed(places)}"
        return f"there {self.is_(kind)} {self.some(kind)} in {listed(places)}"

    def all_present(self, atoms: Sequence[Atom]) -> str:
        """Say that each of some atoms holds."""
        clauses = []
        for kind, places in _by_kind(atoms).items():
            each = f"there {self.is_(kind)} {self.some(kind)} in each of {listed(places, 'and')}"
            clauses.append(each if len(places) > 1 else self.present(kind, places))
        return ", and ".join(clauses)

    def absent(self, atoms: Sequence[Atom]) -> str:
        """Say that none of some kinds is in a place, or that a kind is in none of some places."""
        kinds = list(dict.fromkeys(kind for kind, _ in atoms))
        names = either(map(self.name, kinds))
        places = listed(at for _, at in atoms)
        if len(set(map(self.is_, kinds))) > 1:
            return f"{places} holds no {names}"
        return f"there {self.is_(kinds[0])} no {names} in {places}"

    def fact(self, atom: Atom, holds: bool) -> str:
        """Say that an atom holds, or that it does not."""
        kind, place = atom
        return self.present(kind, [place]) if holds else self.absent([atom])

    def at_most(self, kind: str, most: int) -> str:
        """Say that a kind fills only so many places."""
        belief = self._beliefs.of[kind]
        if most == 1 and not self._is_plural(kind):
            return f"there is only one {self.name(kind)}{'' if belief.lost_on is None else ' left'}"
        only = "only" if belief.fewest == most else "at most"
        return f"{only} {self._holding(most)} {self.some(kind).removeprefix('the ')}"

    def _holding(self, number: int) -> str:
        return f"one {self.place} holds" if number == 1 else f"{number} {self.place}s hold"

    # Evidence

    def percept(self, percept: str) -> str:
        """Return the word for a percept. One with no id of its own goes by its kind's."""
        return f"sign of {self.name(percept)}" if percept in self._beliefs.of else word(percept)

    def name_of_source(self, event: str) -> str:
        """Return the word for what tells of things by an event: the kind that does, if one does."""
        kind = next((claim.kind for claim in self._index.tells if claim.told == event), "")
        return self.name(kind) if kind in self._beliefs.of else word(event)

    def reach(self, percept: str) -> int:
        """Return how many steps a percept carries."""
        return max((sensed.within for sensed in self._index.sensed.get(percept, ())), default=1)

    def reading(self, percept: str) -> str:
        """Return what a percept's value measures, if it has one."""
        return next((sensed.reading for sensed in self._index.sensed.get(percept, ())), "")

    def is_after_a_loss(self, evidence: Evidence, kind: str) -> bool:
        """Say whether a percept was sensed since one of a kind, but not the last, was lost."""
        lost_on = self._beliefs.of[kind].lost_on
        if lost_on is None or evidence.how != "percept" or evidence.at is None:
            return False
        return self._beliefs.visits[evidence.at].frame.turn >= lost_on

    def sensed_in(self, evidence: Evidence, kinds: Iterable[str]) -> str:
        """Say where a percept was sensed, and when, if its sources have not stayed as they were."""
        assert evidence.at is not None
        where = place_name(evidence.at)
        turn = self._beliefs.visits[evidence.at].frame.turn
        for kind in kinds:
            if self.is_after_a_loss(evidence, kind):
                return f"in {where} (on turn {turn}, with one {self.name(kind)} gone)"
            if 0 <= self._beliefs.of[kind].changed_on <= turn:
                return f"in {where} on turn {turn}"
        return f"in {where}"

    def source(self, premise: Premise) -> str:
        """Name the percept that a premise comes from."""
        kinds = dict.fromkeys(kind for kind, _ in premise.atoms)
        return f"the {self.percept(premise.evidence.by)} {self.sensed_in(premise.evidence, kinds)}"

    def suspects(self, atoms: Sequence[Atom]) -> str:
        """Say that one of some atoms holds."""
        by_kind = _by_kind(atoms)
        first, *others = by_kind.values()
        if others and all(places == first for places in others):
            return f"there is {either(map(self.some, by_kind))} in {listed(first)}"
        return ", or ".join(self.present(kind, places) for kind, places in by_kind.items())

    def all_absent(self, atoms: Sequence[Atom]) -> str:
        """Say that none of some atoms holds, a kind at a time."""
        by_kind = _by_kind(atoms).items()
        return ", and ".join(self.absent([(k, at) for at in places]) for k, places in by_kind)

    def premise(self, premise: Premise, atoms: Sequence[Atom] = ()) -> str:
        """Say what a premise says. If some of its ``atoms`` are given, name only those."""
        evidence = premise.evidence
        atoms = atoms or premise.atoms
        kind = atoms[0][0]
        places = [place for _, place in atoms]
        if premise.given:
            them = self.suspects(atoms)
            nearer = f"if {self.fact(premise.given, True)}, then nearer still"
            source = self.source(premise)
            return f"{source} has a bearing of {evidence.value}, so {nearer} {them}"
        if evidence.how == "percept":
            return self._warning(premise, atoms)
        if evidence.how in _PRESENT:
            return _PRESENT[evidence.how].format(
                some=self.some(kind), places=listed(places), by=self.name_of_source(evidence.by)
            )
        if evidence.how == "apart":
            return self.apart(kind, atoms[-1][0])
        if evidence.how == "reached":
            return self._reached(premise, places)
        if evidence.how == "number" and not premise.fewest:
            return self.at_most(kind, premise.most)
        if evidence.how == "number":
            if premise.fewest == 1 and self.is_unique(kind):
                return f"{self.some(kind)} must be somewhere"
            return f"at least {self._holding(premise.fewest)} {self.some(kind)}"
        if premise.fewest == 1 and premise.most >= len(premise.options):
            return f"{self.earlier(evidence)} that {self.suspects(atoms)}"
        return f"{self.earlier(evidence)} that {self._tally(premise)}"

    def _reached(self, premise: Premise, places: Sequence[Place]) -> str:
        kind = premise.evidence.by
        move = self._beliefs.of[kind].last_move
        assert move is not None
        since = f"after the move on turn {move.turn}"
        if was := self._before_move(kind):
            return f"{was}, so a move from there ended in {listed(places)}"
        if premise.fewest == 1:
            return f"{since}, {self.present(kind, places)}"
        return f"{since}, at least {premise.fewest} of {listed(places, 'and')} hold one"

    def _warning(self, premise: Premise, atoms: Sequence[Atom]) -> str:
        evidence = premise.evidence
        source = self.source(premise)
        reading, reach = self.reading(evidence.by), self.reach(evidence.by)
        if self.is_count(premise) and evidence.value is not None:
            if premise.fewest == premise.most == evidence.value:
                return f"{source} counts {evidence.value} {self._among(premise)}"
            return f"{source} counts {evidence.value}, so {self._tally(premise)}"
        if reading and evidence.value is not None:
            source += f", with its {reading} of {evidence.value},"
        elif reach > 1:
            source += f", which carries {reach} steps,"
        means = "means" if len(atoms) == len(premise.atoms) else "can only mean"
        return f"{source} {means} that {self.suspects(atoms)}"

    def is_count(self, premise: Premise) -> bool:
        """Say whether a premise comes of a count, and says more than that there is one."""
        says_more = premise.fewest != 1 or premise.most < len(premise.options)
        return self.reading(premise.evidence.by) == "count" and says_more

    def limit(self, premise: Premise) -> str:
        """Name a count as what others must keep within."""
        evidence = premise.evidence
        if evidence.how == "percept" and premise.most == evidence.value:
            return f"{self.source(premise)}, which counts {premise.most} {self._among(premise)}"
        return f"what was known before: {self._tally(premise)}"

    def _among(self, premise: Premise) -> str:
        """Name the places that a count is of, but for those that the player found free."""
        places = {at: None for kind, at in premise.atoms if not self.was_free(kind, at)}
        if len(places) == 1:
            return f"with only {listed(places)} left to explore"
        return f"among {listed(places, 'and')}"

    def _tally(self, premise: Premise) -> str:
        things = either(map(self.some, dict.fromkeys(kind for kind, _ in premise.atoms)))
        places = listed((at for kind, at in premise.atoms if not self.was_free(kind, at)), "and")
        if premise.fewest == premise.most:
            number = f"just {premise.most}"
        elif premise.most >= len(premise.options):
            number = f"at least {premise.fewest}"
        else:
            number = (
                f"{premise.fewest} to {premise.most}"
                if premise.fewest
                else f"at most {premise.most}"
            )
        return f"{number} of {places} {'holds' if number.endswith(' 1') else 'hold'} {things}"

    def was_free(self, kind: str, place: Place) -> bool:
        """Say whether the player has been in a place, and found none of a kind there."""
        evidence = self._beliefs.of[kind].absent.get(place, ())
        been = place in self._beliefs.known_map.visited
        return been and any(piece.how in ("visit", "sight") for piece in evidence)

    def other_warnings(self, evidence: Evidence) -> list[str]:
        """Name what was sensed where a percept was not, in a level that teaches to sort them."""
        if not any("sorting" in deal.ideas for deal in self._index.redeals):
            return []
        return [self.percept(percept) for percept in other_warnings(self._beliefs, evidence)]

    def held(self, kind: str, place: Place) -> str:
        """Say that a place is known to hold a kind, or was before the kind moved or went."""
        belief = self._beliefs.of[kind]
        named = f"{self.place} {place_name(place)}"
        if place in belief.present or belief.changed_on < 0:
            return f"{named} holds {self.some(kind)}"
        return f"{named} held {self.some(kind)} before turn {belief.changed_on}"

    def apart(self, one: str, other: str) -> str:
        """Say that two kinds keep apart."""
        return f"{self.some(one)} and {self.some(other)} never share a {self.place}"

    def unreached(self, kind: str, place: Place) -> str:
        """Say why a kind's last move cannot have ended in a place."""
        move = self._beliefs.of[kind].last_move
        where = place_name(place)
        assert move is not None
        if was := self._before_move(kind):
            return f"{was}, and a move from there cannot have ended in {where}"
        proved = f"before that it was proved to be neither in {where} nor near enough to get there"
        return f"{self.some(kind)} may have moved on turn {move.turn}, but {proved}"

    def _before_move(self, kind: str) -> str:
        """Say where a lone thing was before its last move, if the suspects were few."""
        belief = self._beliefs.of[kind]
        assert belief.last_move is not None
        turn, before, _ = belief.last_move
        were = sorted(at for at, chance in before.chances.items() if chance)
        if not belief.lone or before.rest or len(were) > MOST_NAMED:
            return ""
        verb = "was" if self.is_(kind) == "is" else "were"
        return f"{self.some(kind)} {verb} in {listed(were)} before turn {turn}"

    def earlier(self, evidence: Evidence) -> str:
        """Begin to say what was proved by evidence that has since gone out of date."""
        if evidence.value is None:
            return "it was proved earlier"
        change = f"{self.some(evidence.by) if evidence.by else 'something'} moved or went"
        return f"before {change} on turn {evidence.value}, the warnings proved"
