"""Number a pack's commands, from nothing but its verbs' declarations, and mask them."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wumpus.core import Frame, Game, Level, Param, Refused, VerbInfo, WumpusError, claims
from wumpus.frontends.gym.survey import sides

MOST_ACTIONS = 100_000
_FEW = 8


class Choice(NamedTuple):
    """Stands for the nth place that a frame lists under a key, counted from 0."""

    key: str
    nth: int

    def __str__(self) -> str:
        return f"{self.key}[{self.nth}]"

    def within(self, frame: Frame) -> Any:
        """Return the place, or None if the frame lists too few."""
        places = frame.get(self.key)
        if places is None and self.key == "exits" and isinstance(frame.at, tuple):
            places = sides(frame)
        return places[self.nth] if places and self.nth < len(places) else None


class Action(NamedTuple):
    """A verb, with a number, a word or a `Choice` for each argument."""

    verb: str
    args: tuple[int | str | Choice, ...]

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.args)])

    def args_in(self, frame: Frame) -> list[Any]:
        """Return the arguments for this turn, or raise `Refused`."""
        args = [arg.within(frame) if isinstance(arg, Choice) else arg for arg in self.args]
        if None in args:
            raise Refused(f"there is no {self.args[args.index(None)]} just now", "arguments")
        return args

    @property
    def names_places(self) -> bool:
        return any(isinstance(arg, Choice) for arg in self.args)

    def is_offered(self, frame: Frame) -> bool:
        """Say whether the frame offers the verb, and each place that it needs."""
        choices = (arg for arg in self.args if isinstance(arg, Choice))
        return self.verb in frame.verbs and all(c.within(frame) is not None for c in choices)


class Masker:
    """Says which actions a game would accept: by a verb's claims, or else by trying it."""

    def __init__(self, level: Level, actions: Sequence[Action]) -> None:
        self._actions = [(action, action.names_places) for action in actions]
        self._claims = {claim.verb: claim for claim in level.claims.of(claims.Acts)}
        self._latest: tuple[Frame | None, list[bool]] = (None, [])

    def accepted(self, game: Game) -> list[bool]:
        """Return one bool for each action."""
        frame = game.frame
        if self._latest[0] is not frame:
            by_verb = {verb: self._verdict(game, verb) for verb in frame.verbs}
            verdicts = [
                by_verb.get(action.verb, False) is not False
                and (not names_places or action.is_offered(frame))
                and (by_verb[action.verb] or _survives_a_trial(game, action))
                for action, names_places in self._actions
            ]
            self._latest = (frame, verdicts)
        return self._latest[1]

    def _verdict(self, game: Game, verb: str) -> bool | None:
        """Return whether a verb is accepted, or None if that may depend on its arguments."""
        frame = game.frame
        match self._claims.get(verb):
            case claims.Acts(sure=True) | claims.Turns() | claims.Leaves() | claims.Steers():
                return True
            case claims.Walks(by="ahead", bumps=True) | claims.Shoots(by="ahead"):
                return True
            case claims.Walks(by="place") if frame.exits:
                return True
            case claims.Shoots(by="path" | "steered", ammo=ammo) if frame.exits:
                # A script may let an empty quiver be tried, so one shot stands for all.
                shots = (action for action, _ in self._actions if action.verb == verb)
                first = None if frame.stats.get(ammo, 0) > 0 else next(shots, None)
                return first is None or _survives_a_trial(game, first)
        return None


def _survives_a_trial(game: Game, action: Action) -> bool:
    try:
        game.fork().step(action.verb, *action.args_in(game.frame))
    except Refused:
        return False
    except WumpusError:
        pass  # A rule's failure is reported if the action is ever played.
    return True


def list_actions(verbs: Mapping[str, VerbInfo], exits: int) -> list[Action]:
    """List each verb but the aids, in the pack's order, with each mix of its arguments."""
    actions: list[Action] = []
    for name, verb in verbs.items():
        if verb.aid:
            continue
        values = [_values(param, exits) for param in verb.params]
        if len(actions) + math.prod(map(len, values)) > MOST_ACTIONS:
            raise WumpusError(f"{name} makes over {MOST_ACTIONS:,} actions. Remove it with a mod.")
        actions += (Action(name, args) for args in itertools.product(*values))
    if not actions:
        raise WumpusError("this pack has no verb that an agent may use. Add one that is no aid.")
    return actions


def _values(param: Param, exits: int) -> Sequence[int | str | Choice]:
    if param.kind == "word":
        return param.words
    if param.kind == "place":
        return [Choice(param.choices or "exits", nth) for nth in range(exits)]
    span = param.high - param.low + 1
    if span <= _FEW:
        return range(param.low, param.high + 1)
    if param.lenient:
        # A number that wraps round is a heading or the like, and all its values are alike.
        return [param.low + span * eighth // _FEW for eighth in range(_FEW)]
    # Any amount can be made of a few that grow fourfold.
    return [param.low - 1 + 4**power for power in range(4) if 4**power <= span]
