"""One resolved level: its table, its kinds of thing, and what its rules declare."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import msgspec

from wumpus.core.claims.answers import Advisor, Reasoner
from wumpus.core.claims.gathered import Claims, claims_of
from wumpus.core.engine.declaration import Declaration
from wumpus.core.engine.facts import Set
from wumpus.core.engine.frame import Frame
from wumpus.core.extend.registry import Offer, Registry
from wumpus.core.packs.options import Keys
from wumpus.core.packs.tables import LevelKeys
from wumpus.core.support.errors import Fault
from wumpus.core.view.presentation import Presentation


class Kind(msgspec.Struct, frozen=True):
    """A kind of thing: its place in the pack's order, its rules' traits, and if a mod added it."""

    rank: int
    traits: frozenset[str]
    guest: bool
    visible: bool
    targets: tuple[Declaration, ...]


class Level:
    """A resolved level.

    ``table`` is its merged TOML, ``rules`` are by key and in running order, and ``stats``
    holds their first values. What is not declared here is the engine's.
    """

    number: int
    table: dict[str, Any]
    rules: dict[str, Declaration]
    kinds: dict[str, Kind]
    stats: dict[str, int]
    same: bool | tuple[str, ...]
    step_limit: int
    presentation: Presentation

    def __init__(
        self,
        table: dict[str, Any],
        keys: LevelKeys,
        rules: Sequence[Declaration],
        *,
        sources: dict[str, Offer],
        kinds: dict[str, Kind],
        momentary: frozenset[str],
        presentation: Presentation,
        locate: Callable[[Keys, str], Fault],
        find: Callable[[str, Keys, str], Offer],
        registry: Registry,
    ) -> None:
        """Private."""
        self.number = presentation.level
        self.table = table
        self.rules = {rule.key: rule for rule in rules}
        self.kinds = kinds
        self.presentation = presentation
        self.step_limit = keys.step_limit or 1000
        self.sources = sources
        self.momentary = momentary
        self.text = keys.text
        self.health = keys.health
        self.same = keys.same
        self.unseen = frozenset(name for name, kind in kinds.items() if not kind.visible)
        self._locate = locate
        self._find = find
        self._registry = registry

        needed = {name: 0 for rule in rules for name in rule.stats if name not in keys.stats}
        stats = {"score": 0} | keys.stats | needed
        if "level" in stats:
            stats["level"] = self.number
        self.stats = stats
        self.first_stats = tuple(Set("stats", name, value) for name, value in stats.items())

        self.topology = self.rules["topology"]
        self.params = {name: verb.params for name, verb in presentation.verbs.items()}
        after = {"again": True, "same": keys.same, "reset": presentation.level_count > 1}
        self.verbs_after = tuple(verb for verb, offered in after.items() if offered)

    @cached_property
    def claims(self) -> Claims:
        """What the rules let a player conclude."""
        shown = self.presentation
        return Claims(
            tuple(claim for rule in self.rules.values() for claim in claims_of(rule, self)),
            stats=self.stats,
            health=self.health,
            unseen=tuple(sorted(self.unseen)),
            names={kind: look.name or kind for kind, look in shown.looks.items()},
            place=shown.display.place,
            real_time=shown.controls.real_time is not None,
        )

    def reasoner(self) -> Reasoner:
        """Return a new reasoner, to follow one game of this level."""
        made: Reasoner = self._reasoner_offer.load()(self.claims)
        return made

    def advisor(self) -> Advisor:
        """Return a new advisor, to follow one game of this level."""
        made: Advisor = self._advisor_class(self.claims)
        return made

    def imaginer(self, frames: Sequence[Frame]) -> Any:
        """Private. Return an `Imaginer` of worlds that fit one game's frames."""
        return self._offer_for_coach("imaginer").load()(self, frames)

    @cached_property
    def _advisor_class(self) -> Any:
        return self._offer_for_coach("advisor").load()

    @cached_property
    def _reasoner_offer(self) -> Offer:
        return self._offer_for_coach("reasoner")

    def _offer_for_coach(self, category: str) -> Offer:
        """Return the part that has the name of the level's coach, or else the first on offer."""
        if name := self.table.get("coach"):
            coach = self._find("coach", ("coach",), name)
            for offer in self._registry.of(category):
                if str(offer) == str(coach):
                    return offer
        return self._registry.first(category)

    def keeps(self, key: str) -> bool:
        """Private. Say whether ``same`` deals again what the rule with this key dealt."""
        return self.same if isinstance(self.same, bool) else key in self.same

    def fault(self, key: str, message: str) -> Fault:
        """Place a fault at the file and line that gave a dotted key."""
        return self._locate(tuple(key.strip(".").split(".")), message)

    def helper(self, role: str) -> Any:
        """Return the class that the pack names as its ``coach`` or ``stepper``, or None.

        The coach of a turn-based level that names none is the first on offer.
        """
        if name := self.table.get(role):
            return self._find(role, (role,), name).load()
        if role == "coach" and self.presentation.coached:
            return self._registry.first(role).load()
        return None
