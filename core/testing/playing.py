"""Random play, and the way in which a check reports a broken promise."""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress

from wumpus.core.engine.declaration import Param
from wumpus.core.engine.frame import Command, Frame, Place
from wumpus.core.engine.game import Game
from wumpus.core.support.errors import Refused
from wumpus.core.view.presentation import VerbInfo


def playable(frame: Frame, verbs: Mapping[str, VerbInfo]) -> list[str]:
    """List the verbs on offer, but for aids."""
    return [verb for verb in frame.verbs if not (verb in verbs and verbs[verb].aid)]


def random_command(frame: Frame, verbs: Mapping[str, VerbInfo], rng: random.Random) -> Command:
    """Return a command that is well formed for this frame, though it may still be refused."""
    verb = rng.choice(playable(frame, verbs))
    params = verbs[verb].params if verb in verbs else ()
    args = []
    for param in params:
        for _ in range(rng.randint(1, min(param.most, 3))):
            args.append(random_argument(frame, param, rng))
    return Command(verb, tuple(args))


def random_argument(frame: Frame, param: Param, rng: random.Random) -> Place | str:
    """Return a value for one of a verb's parameters."""
    if param.kind == "word":
        return rng.choice(param.words)
    if param.kind == "number":
        return rng.randint(param.low, param.high)
    places: tuple[Place, ...] = frame.get(param.choices) or frame.exits or (frame.at,)
    return rng.choice(places)


def play_randomly(game: Game, commands: int, seed: int = 0) -> Iterator[Command]:
    """Try so many random commands, going on to new games. Yield each one that was accepted."""
    rng = random.Random(seed)
    for _ in range(commands):
        verbs = game.level.presentation.verbs
        command = Command("again")
        if playable(game.frame, verbs):
            command = random_command(game.frame, verbs, rng)
        with suppress(Refused):
            game.step(command)
            yield command


def expect(holds: object, promise: str, game: Game) -> None:
    """Raise `AssertionError` unless a promise holds, and say where in a game it broke."""
    if not holds:
        where = f"seed {game.seed}, game {game.start.game}, turn {game.frame.turn}"
        raise AssertionError(f"{game.pack.name}, {where}: {promise}")


def accepts(game: Game, command: Command) -> bool:
    """Play a command, and return False if it is refused."""
    try:
        game.step(command)
    except Refused:
        return False
    return True
