"""Find the stepper that can play an environment's games on arrays, or say why none can."""

from typing import Any

from wumpus.core import FullStepper, installed
from wumpus.frontends.gym.level_spaces import LevelSpaces
from wumpus.frontends.gym.memory import MEMORY_KEYS, MemoryEncoder
from wumpus.frontends.gym.observations import BitEncoder, FrameEncoder
from wumpus.frontends.gym.options import Options

_KEYS_ON_ARRAYS = {"at", "exits", "facing", "percepts", "stats", *MEMORY_KEYS}


class NoStepper(Exception):
    """The message says what stands in the way."""


def stepper_for(options: Options, level_spaces: LevelSpaces, games: int) -> FullStepper:
    """Return the pack's stepper, or any other that covers the level. Raises `NoStepper`."""
    for name in ("render_mode", "risks", "text"):
        if getattr(options, name):
            raise NoStepper(f"{name} needs each game's frames")
    named = level_spaces.level.helper("stepper")
    offered = [offer.load() for offer in installed().of("stepper")]
    reasons = []
    for stepper_class in dict.fromkeys([named, *offered] if named else offered):
        try:
            return _made(stepper_class, level_spaces, games)
        except NoStepper as reason:
            reasons.append(reason)
    raise reasons[0]


def _made(stepper_class: Any, level_spaces: LevelSpaces, games: int) -> FullStepper:
    observer = level_spaces.observer
    level = level_spaces.level
    name = stepper_class.__name__
    assert isinstance(observer, BitEncoder | FrameEncoder)
    if not hasattr(stepper_class, "obstacle"):
        raise NoStepper(f"{name} is no FullStepper, since it has no method obstacle")
    if obstacle := stepper_class.obstacle(level):
        raise NoStepper(obstacle)
    stats: tuple[str, ...] = ()
    if isinstance(observer, FrameEncoder):
        stats = observer.stats
        if others := observer.space.keys() - _KEYS_ON_ARRAYS:
            raise NoStepper(f"the observation has {min(others)}")
    stepper: FullStepper = stepper_class(level, games, observer.percepts, stats)
    if stepper.actions != tuple(map(str, level_spaces.actions)):
        raise NoStepper(f"{name} numbers its actions in another way")
    if isinstance(observer, MemoryEncoder):
        if not hasattr(stepper, "keep_memory"):
            raise NoStepper(f"{name} keeps no memory")
        if obstacle := stepper.keep_memory(observer.features, observer.places):
            raise NoStepper(obstacle)
    return stepper
