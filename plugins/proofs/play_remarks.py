"""Say what a place's chances mean for play: a guard in hand, a lock, one shot for two suspects."""

from collections.abc import Iterator, Mapping, Sequence

from wumpus.core import Place, claims, place_name
from wumpus.plugins.proofs import layout_weights
from wumpus.plugins.proofs.vocabulary import Vocabulary, sentence, word
from wumpus.plugins.reasoning.beliefs import Beliefs
from wumpus.plugins.reasoning.threats import Threats


class PlayRemarks:
    """Remarks on the places of one position, in which some ``kinds`` are reasoned about."""

    def __init__(self, beliefs: Beliefs, threats: Threats, kinds: Sequence[str]) -> None:
        self._beliefs = beliefs
        self._threats = threats
        self._kinds = kinds
        self._words = Vocabulary(beliefs)

    def on(
        self, place: Place, chances: Mapping[str, float], *, is_clear: bool
    ) -> Iterator[tuple[str, str]]:
        """Yield what a player can do about a place that its chances do not say, with the idea."""
        index = self._beliefs.index
        words = self._words
        stats = self._threats.frame.stats
        if is_clear and (remark := self._one_way(place)):
            yield "one-way", remark
        for lock in index.locks:
            if (
                lock.kind in self._kinds
                and layout_weights.chance(self._beliefs, (lock.kind, place)) == 1
            ):
                yield "seen", self._locked(lock, place)
        feared = {danger.kind for danger in self._threats.at(place)}
        for kind, chance in chances.items():
            if chance and kind in index.dangers_by_kind and kind not in feared:
                danger = index.dangers_by_kind[kind][0]
                guards = (guard.stat for guard in index.guards if guard.tag == danger.tag)
                is_guarded = any(map(stats.get, guards)) and not self._beliefs.of[kind].asleep
                why = self._threats.why_harmless(danger, place, words.some(kind))
                yield "guard" if is_guarded else "none", why
            if 0 < chance < 1 and (remark := self._one_shot(kind)):
                yield "crooked", remark

    def _locked(self, lock: claims.Locks, place: Place) -> str:
        there = self._words.present(lock.kind, [place])
        key = word(lock.needs)
        if self._threats.frame.stats.get(lock.needs, 1) > 0:
            return sentence(f"{there}, and your {key} will let you through")
        return sentence(f"{there}, and you cannot get in while you have no {key}")

    def _one_way(self, place: Place) -> str:
        """Say so if the way into a safe place may have no way back."""
        known_map = self._beliefs.known_map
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
        index = self._beliefs.index
        odds = self._beliefs.odds(kind)
        belief = self._beliefs.of[kind]
        if odds.rest or not (belief.lone and belief.fewest and kind in index.claims.quarry):
            return ""
        suspects = sorted(place for place, chance in odds.chances.items() if chance)
        for bow in index.claims.of(claims.Shoots):
            can_bend = bow.by == "path" and bow.strikes == "each" and not any(bow.falls_short)
            has_ammo = self._threats.frame.stats.get(bow.ammo, 1) > 0
            if can_bend and has_ammo and len(suspects) <= min(3, bow.most or 3):
                each = "both" if len(suspects) == 2 else "all of them"
                found = self._words.present(kind, suspects)
                return sentence(f"{found}, so one shot that flies through {each} will reach it")
        return ""
