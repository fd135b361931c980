"""A level's rules, sorted once into a plain list for each phase of a turn."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeAlias

from wumpus.core.engine.declaration import Declaration, Param
from wumpus.core.engine.rule import Rule, Topology, Verb
from wumpus.core.engine.state import PLAYER

Offered: TypeAlias = tuple[tuple[Param, ...], Callable[..., int], Callable[..., None]]
"""A verb's ``params``, ``act`` and ``tick``."""


class Phases:
    """Each list is in running order. A turn makes no other search, and no pluggy call."""

    def __init__(self, declared: Iterable[Declaration]) -> None:
        rules = [rule for rule in declared if isinstance(rule, Rule)]
        within: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            for phase in rule.phases:
                within[phase].append(rule)
        self.topology = next(rule for rule in rules if isinstance(rule, Topology))
        verbs = {rule.key.partition(".")[2]: rule for rule in rules if isinstance(rule, Verb)}
        self.verbs_by_mode: dict[str | None, dict[str, Offered]] = {}
        for name, verb in verbs.items():
            for mode in verb.modes:
                self.verbs_by_mode.setdefault(mode, {})[name] = (verb.params, verb.act, verb.tick)
        self.on_lay = [rule.lay for rule in within["lay"]]
        self.setups = [rule.setup for rule in within["setup"]]
        self.intents = [rule.intent for rule in within["intent"]]
        self.on_hear = [rule.hear for rule in within["hear"]]
        self.targets = [(rule.kind, rule.struck) for rule in within["struck"]]
        self.beats = [rule.beat for rule in within["beat"]]
        self.on_meet = [(rule.kind, rule.meets, rule.meet) for rule in within["meet"]]
        self.on_arrive = [(rule.kind or PLAYER, rule.arrive) for rule in within["arrive"]]
        self.judges = [(rule.key, rule.judge) for rule in within["judge"]]
        self.steady_senses = [rule.sense for rule in within["sense"] if rule.steady]
        self.other_senses = [rule.sense for rule in within["sense"] if not rule.steady]
        self.turn_scores = [rule.score for rule in within["score"] if rule.scores_on == "turn"]
        self.count_scores = [rule.score for rule in within["score"] if rule.scores_on == "count"]
        self.terms = {
            rule.key.removeprefix("score.").removeprefix("rules."): rule.score
            for rule in within["score"]
        }
        self.reviewers = within["review"]
        ticking = any(type(verb).tick is not Verb.tick for verb in verbs.values())
        self.ticks_matter = bool(self.beats or self.judges or ticking)
