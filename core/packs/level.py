"""One level, ready to play: its rules, sorted into a plain list for each phase."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import msgspec

from wumpus.core.claims.gathered import Claims, claims_of
from wumpus.core.engine.facts import Set
from wumpus.core.engine.rule import Rule, Topology, Verb
from wumpus.core.extend.registry import Offer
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
    targets: tuple[Rule, ...]


class Level:
    """A resolved level.

    ``table`` is its merged TOML, ``rules`` are by key and in running order, and ``stats``
    holds their first values. What is not declared here is the engine's.
    """

    number: int
    table: dict[str, Any]
    rules: dict[str, Rule]
    kinds: dict[str, Kind]
    stats: dict[str, int]
    same: bool | tuple[str, ...]
    step_limit: int
    presentation: Presentation

    def __init__(
        self,
        table: dict[str, Any],
        keys: LevelKeys,
        rules: Sequence[Rule],
        *,
        sources: dict[str, Offer],
        kinds: dict[str, Kind],
        momentary: frozenset[str],
        presentation: Presentation,
        locate: Callable[[Keys, str], Fault],
        find: Callable[[str, Keys, str], Offer],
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
        self.text, self.health, self.same = keys.text, keys.health, keys.same
        self.unseen = frozenset(name for name, kind in kinds.items() if not kind.visible)
        self._locate, self._find = locate, find

        needed = {name: 0 for rule in rules for name in rule.stats if name not in keys.stats}
        stats = {"score": 0} | keys.stats | needed
        if "level" in stats:
            stats["level"] = self.number
        self.stats = stats
        self.first_stats = tuple(Set("stats", name, value) for name, value in stats.items())

        self.topology = next(rule for rule in rules if isinstance(rule, Topology))
        verbs = {rule.key.partition(".")[2]: rule for rule in rules if isinstance(rule, Verb)}
        self.params = {name: verb.params for name, verb in verbs.items()}
        self.verbs_by_mode: dict[str | None, dict[str, Verb]] = {}
        for name, verb in verbs.items():
            for mode in verb.modes:
                self.verbs_by_mode.setdefault(mode, {})[name] = verb
        after = {"again": True, "same": keys.same, "reset": presentation.level_count > 1}
        self.verbs_after = tuple(verb for verb, offered in after.items() if offered)
        self._sort_into_phases(rules)

    def _sort_into_phases(self, rules: Sequence[Rule]) -> None:
        phases: dict[str, list[Rule]] = {}
        for rule in rules:
            for phase in rule.phases:
                phases.setdefault(phase, []).append(rule)

        def methods(phase: str) -> list[Callable[..., Any]]:
            return [getattr(rule, phase) for rule in phases.get(phase, ())]

        self.layers, self.setups = methods("lay"), methods("setup")
        self.intents, self.hearers = methods("intent"), methods("hear")
        self.beats, self.judges = methods("beat"), methods("judge")
        ticking = [
            rule for rule in rules if isinstance(rule, Verb) and type(rule).tick is not Verb.tick
        ]
        self.ticks_matter = bool(self.beats or self.judges or ticking)
        scorers = phases.get("score", ())
        self.turn_scores = [rule.score for rule in scorers if rule.scores_on == "turn"]
        self.count_scores = [rule.score for rule in scorers if rule.scores_on == "count"]
        self.meeters, self.arrivers = phases.get("meet", []), phases.get("arrive", [])
        self.reviewers = phases.get("review", [])
        self.steady_senses = [rule.sense for rule in phases.get("sense", ()) if rule.steady]
        self.other_senses = [rule.sense for rule in phases.get("sense", ()) if not rule.steady]
        self.terms = {
            rule.key.removeprefix("score.").removeprefix("rules."): rule.score
            for rule in phases.get("score", ())
        }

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

    def keeps(self, key: str) -> bool:
        """Private. Say whether ``same`` deals again what the rule with this key dealt."""
        return self.same if isinstance(self.same, bool) else key in self.same

    def fault(self, key: str, message: str) -> Fault:
        """Place a fault at the file and line that gave a dotted key."""
        return self._locate(tuple(key.strip(".").split(".")), message)

    def helper(self, role: str) -> Any:
        """Return the class that the pack names as its ``coach`` or ``stepper``, or None."""
        name = self.table.get(role)
        return self._find(role, (role,), name).load() if name else None
