"""Find the stepper that can play an environment's games on arrays, or say why none can."""

from typing import Any

import msgspec

from wumpus.core import Claim, Grid, Level, claims, installed, load_pack
from wumpus.frontends.gym.encoding import Encoding
from wumpus.frontends.gym.observations import Bits, Whole
from wumpus.frontends.gym.options import TEXTBOOK_BITS, Options

_KEYS_ON_ARRAYS = {"at", "exits", "facing", "percepts", "stats"}


class NoStepper(Exception):
    """The message says what stands in the way."""


def is_full(stepper: object) -> bool:
    """Say whether a stepper, or its class, is a `FullStepper`."""
    return hasattr(stepper, "obstacle")


def stepper_for(options: Options, encoding: Encoding, games: int) -> Any:
    """Return the pack's stepper, or in version 1 any that covers the level. Raises `NoStepper`."""
    for name in ("render_mode", "memory", "risks", "text"):
        if getattr(options, name):
            raise NoStepper(f"{name} needs each game's frames")
    named = encoding.level.helper("stepper")
    offered = [offer.load() for offer in installed().of("stepper") if options.version]
    reasons = []
    for stepper in dict.fromkeys(filter(None, [named, *filter(is_full, offered)])):
        try:
            return (_full if is_full(stepper) else _plain)(stepper, options, encoding, games)
        except NoStepper as reason:
            reasons.append(reason)
    raise reasons[0] if reasons else NoStepper("the pack names no stepper. Try version 1")


def _plain(stepper: Any, options: Options, encoding: Encoding, games: int) -> Any:
    observer, level = encoding.observer, encoding.level
    if not isinstance(observer, Bits) or stepper.percepts != observer.percepts:
        raise NoStepper(f"{stepper.__name__} observes only the bits {stepper.percepts}")
    if not stepper.covers(level):
        raise NoStepper(f"{stepper.__name__} does not cover the level")
    return stepper(level, games)


def _full(stepper: Any, options: Options, encoding: Encoding, games: int) -> Any:
    observer, level = encoding.observer, encoding.level
    assert isinstance(observer, Bits | Whole)
    if obstacle := stepper.obstacle(level):
        raise NoStepper(obstacle)
    if not options.version:
        plain = stepper(level, games) if _is_textbook(level) else None
        if plain is None or not (plain.percepts == tuple(options.bits) == TEXTBOOK_BITS):
            raise NoStepper("version 0 keeps the engine's dice for this game. Use version 1")
        return plain
    stats: tuple[str, ...] = ()
    if isinstance(observer, Whole):
        stats = observer.stats
        if others := observer.space.keys() - _KEYS_ON_ARRAYS:
            raise NoStepper(f"the observation has {min(others)}")
    made = stepper(level, games, observer.percepts, stats)
    if made.actions != tuple(map(str, encoding.actions)):
        raise NoStepper(f"{stepper.__name__} numbers its actions in another way")
    return made


def _is_textbook(level: Level) -> bool:
    """Say whether release 1.0.0 played a level on arrays, since the path decides a seed's games.

    It did so for the textbook's rules, at any size and chance of pits, and with any points.
    """
    book = load_pack("textbook").levels[1]

    def outline(level: Level) -> tuple[object, ...]:
        stats = [level.stats.get(stat, 0) for stat in ("arrows", "gold", "shots")]
        said = {claim.rule: _bare(claim) for claim in level.claims.all}
        percepts = set(TEXTBOOK_BITS) <= level.table.get("percepts", {}).keys()
        verbs = [(name, verb.aid) for name, verb in level.presentation.verbs.items()]
        return (set(level.rules), said, verbs, stats, level.claims.health, percepts)

    return outline(level) == outline(book)


def _bare(claim: Claim) -> object:
    match claim:
        case claims.Shaped(geometry=Grid() as grid):
            return grid == Grid(grid.width, grid.height)
        case claims.Placed(kind="pit"):
            return msgspec.structs.replace(claim, chance=0)
        case claims.Scores():
            return msgspec.structs.replace(claim, points=0)
        case claims.Harms():
            return msgspec.structs.replace(claim, spared="")
    return claim
