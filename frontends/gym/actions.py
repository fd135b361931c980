"""Number a pack's commands, from nothing but its verbs' declarations, and mask them."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wumpus.core import Frame, Game, Level, Param, Place, Refused, VerbInfo, WumpusError, claims
from wumpus.frontends.gym.bounds import sides

MOST_ACTIONS = 100_000
_MOST_NUMBERS = 8


class NthPlace(NamedTuple):
    """Stands for the nth place that a frame lists under a key, counted from 0."""

    key: str
    nth: int

    def __str__(self) -> str:
        return f"{self.key}[{self.nth}]"

    def within(self, frame: Frame) -> Any:
        """Return the place, or None if the frame lists too few."""
        places = _listed(frame, self.key)
        return places[self.nth] if self.nth < len(places) else None


def _listed(frame: Frame, key: str) -> Sequence[Place]:
    places = frame.get(key)
    if places is None and key == "exits" and isinstance(frame.at, tuple):
        return sides(frame)
    return places or ()


class DiscreteAction(NamedTuple):
    """A verb, with a number, a word or a `NthPlace` for each argument."""

    verb: str
    args: tuple[int | str | NthPlace, ...]

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.args)])

    def args_in(self, frame: Frame) -> list[Any]:
        """Return the arguments for this turn, or raise `Refused`."""
        args = [arg.within(frame) if isinstance(arg, NthPlace) else arg for arg in self.args]
        if None in args:
            raise Refused(f"there is no {self.args[args.index(None)]} just now", "arguments")
        return args

    def is_offered(self, frame: Frame) -> bool:
        """Say whether the frame offers the verb, and each place that it needs."""
        for arg in self.args:
            if isinstance(arg, NthPlace) and arg.within(frame) is None:
                return False
        return self.verb in frame.verbs


class Masker:
    """Says which actions a game would accept: by a verb's claims, or else by trying it."""

    def __init__(self, level: Level, actions: Sequence[DiscreteAction]) -> None:
        self._actions = actions
        self._claims = {claim.verb: claim for claim in level.claims.of(claims.Acts)}
        self._never_refused = {v for v, claim in self._claims.items() if _is_never_refused(claim)}
        args = (arg for action in actions for arg in action.args)
        self._lists = list({arg.key for arg in args if isinstance(arg, NthPlace)})
        self._offers: dict[object, dict[str, list[int]]] = {}
        self._frame: Frame | None = None
        self._mask: list[bool] = []

    def accepted(self, game: Game) -> list[bool]:
        """Return one bool for each action.

        If none would be accepted, as when the game has ended, all are true: a policy cannot
        choose among none, and a vector ignores the action that follows an ending.
        """
        if self._frame is not game.frame:
            self._mask = self._work_out(game)
            self._frame = game.frame
        return self._mask

    def _work_out(self, game: Game) -> list[bool]:
        mask = [False] * len(self._actions)
        for verb, numbers in self._offered(game.frame).items():
            verb_accepted = self._verb_accepted(game, verb, self._actions[numbers[0]])
            if verb_accepted is False:
                continue
            for number in numbers:
                mask[number] = verb_accepted or _accepted_on_a_fork(game, self._actions[number])
        return mask if any(mask) else [True] * len(mask)

    def _offered(self, frame: Frame) -> dict[str, list[int]]:
        """Return the numbers of the actions that a frame offers, by verb. Few frames differ."""
        key = (frame.verbs, *[len(_listed(frame, key)) for key in self._lists])
        if key not in self._offers:
            offers = self._offers[key] = {}
            for number, action in enumerate(self._actions):
                if action.is_offered(frame):
                    offers.setdefault(action.verb, []).append(number)
        return self._offers[key]

    def _verb_accepted(self, game: Game, verb: str, first: DiscreteAction) -> bool | None:
        """Return whether a verb is accepted, or None if that may depend on its arguments."""
        if verb in self._never_refused:
            return True
        frame = game.frame
        match self._claims.get(verb):
            case claims.Walks(by="place") if frame.exits:
                return True
            case claims.Shoots(by="path" | "steered", ammo=ammo) if frame.exits:
                # A script may let an empty quiver be tried, so one shot stands for all.
                return frame.stats.get(ammo, 0) > 0 or _accepted_on_a_fork(game, first)
        return None


def _is_never_refused(claim: claims.Acts) -> bool:
    match claim:
        case claims.Acts(sure=True) | claims.Turns() | claims.Leaves() | claims.Steers():
            return True
        case claims.Walks(by="ahead", bumps=True) | claims.Shoots(by="ahead"):
            return True
    return False


def _accepted_on_a_fork(game: Game, action: DiscreteAction) -> bool:
    try:
        game.fork().step(action.verb, *action.args_in(game.frame))
    except Refused:
        return False
    except WumpusError:
        pass  # A rule's failure is reported if the action is ever played.
    return True


def list_actions(verbs: Mapping[str, VerbInfo], exits: int) -> list[DiscreteAction]:
    """List each verb but the aids, in the pack's order, with each mix of its arguments."""
    actions: list[DiscreteAction] = []
    for name, verb in verbs.items():
        if verb.aid:
            continue
        values = [_values(param, exits) for param in verb.params]
        if len(actions) + math.prod(map(len, values)) > MOST_ACTIONS:
            raise WumpusError(f"{name} makes over {MOST_ACTIONS:,} actions. Remove it with a mod.")
        actions += (DiscreteAction(name, args) for args in itertools.product(*values))
    if not actions:
        raise WumpusError("this pack has no verb that an agent may use. Add one that is no aid.")
    return actions


def _values(param: Param, exits: int) -> Sequence[int | str | NthPlace]:
    if param.kind == "word":
        return param.words
    if param.kind == "place":
        return [NthPlace(param.choices or "exits", nth) for nth in range(exits)]
    span = param.high - param.low + 1
    if span <= _MOST_NUMBERS:
        return range(param.low, param.high + 1)
    if param.lenient:
        # A number that wraps round is a heading or the like, and all its values are alike.
        return [param.low + span * eighth // _MOST_NUMBERS for eighth in range(_MOST_NUMBERS)]
    # Any amount can be made of a few that grow fourfold.
    return [param.low - 1 + 4**power for power in range(4) if 4**power <= span]
