"""A verb that spends some stats for others: to drink a potion, or to buy an arrow."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from wumpus.core import BadOption, Claim, Level, Param, Text, World, claims, configurable, option
from wumpus.plugins.stat_warnings import warn_of_unknown_stats
from wumpus.plugins.verbs.steps import TurnVerb
from wumpus.plugins.verbs.words import check_words


@configurable
class UseEffect:
    """What one use does."""

    spends: dict[str, int] = option(
        attrs.Factory(dict), help="Stats that it takes. With too few, it is refused."
    )
    gives: dict[str, int] = option(attrs.Factory(dict), help="Stats that it adds to.")
    up_to: dict[str, int] = option(
        attrs.Factory(dict), help="What `gives` will not take them past."
    )
    at: str = option("", names_things=True, help="It works only where a thing of this kind is.")
    signal: str = option("", help="A signal to give, for rules that have it as their `on`.")
    text: Text = option("", help="What the player reads.")


@configurable
class Use(UseEffect, TurnVerb):
    """Spends stats for others. With `choices`, it takes a word that says which.

    Its event's id is the verb. Refusals: `not-here`, `too-few`.
    """

    choices: dict[str, UseEffect] = option(
        attrs.Factory(dict),
        help="A table for each word, with the keys above. The verb's own keys hold for them all.",
    )
    argument: str = option("item", help="What the word is called, in `prompts` and questions.")

    def __attrs_post_init__(self) -> None:
        if self.choices:
            check_words("choices", self.choices)
        for path, effect in self._effects():
            if any(amount < 0 for amount in effect.spends.values()):
                raise BadOption(f"{path}spends", "an amount is below 0. Put that stat in `gives`.")

    def _effects(self) -> Iterator[tuple[str, UseEffect]]:
        yield "", self
        yield from ((f"choices.{word}.", effect) for word, effect in self.choices.items())

    @property
    def params(self) -> tuple[Param, ...]:
        return (Param(self.argument, "word", words=tuple(self.choices)),) if self.choices else ()

    def review(self, world: World) -> None:
        for path, effect in self._effects():
            for key in ("spends", "gives", "up_to"):
                warn_of_unknown_stats(world, f"{self.key}.{path}{key}", getattr(effect, key))

    def act(self, world: World, args: tuple[Any, ...]) -> int:
        effects: list[UseEffect] = [self]
        if args:
            effects.append(self.choices[args[0]])
        for effect in effects:
            self._pay(world, effect)
        for effect in effects:
            for stat, amount in effect.gives.items():
                had = world.count(stat)
                limit = effect.up_to.get(stat, self.up_to.get(stat))
                now = had + amount if limit is None else min(had + amount, max(had, limit))
                world.set_count(stat, now)
        chosen = {"choice": args[0]} if args else {}
        world.tell(world.verb, effects[-1].text or self.text, **chosen)
        for effect in effects:
            if effect.signal:
                world.signal(effect.signal)
        return self.ticks

    def _pay(self, world: World, effect: UseEffect) -> None:
        shown = world.level.presentation
        if effect.at and not world.holds((world.player.at,), (effect.at,)):
            name = shown.look(effect.at).name
            raise world.refusal("not-here", "there is no {thing} here", thing=name)
        for stat, amount in effect.spends.items():
            if (had := world.count(stat)) < amount:
                text = "that takes {amount} {stat}, and you have {had}"
                label = shown.label(stat).lower()
                raise world.refusal("too-few", text, amount=amount, stat=label, had=had)
            world.add(stat, -amount)

    def claim(self, level: Level) -> Iterable[Claim] | None:
        signals = {effect.signal for _, effect in self._effects()}
        if len(signals - {""}) > 1 or (not self.signal and len(signals) > 1):
            return None  # Which signal it gives would depend on the word.
        made: list[Claim] = [claims.Acts(ticks=self.ticks, signal=self.signal, told=self._verb)]
        certain = not (self.choices or self.at)
        for _, effect in self._effects():
            made += (claims.Changes(s, -n if certain else None) for s, n in effect.spends.items())
            made += (claims.Changes(s, n if certain else None) for s, n in effect.gives.items())
        return made

    @property
    def _verb(self) -> str:
        return self.key.partition(".")[2]
