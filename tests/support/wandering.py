"""Long games by random play, for the tests and the benchmark of `imagine`."""

import random

from wumpus.core import ENGINE, Frame, Game, Pack, Refused, installed


def wandered(pack: Pack, seed: int, turns: int) -> tuple[Game, list[Frame]]:
    """Return a game and its frames after random commands. One that ends it is taken back."""
    game = Game(pack, seed)
    player = installed().find("agent", "random", (ENGINE,)).load()()
    player.begin(game.level.presentation.verbs)
    random.seed(seed)
    frames = [game.frame]
    for _ in range(turns * 20):
        tried = game.fork(random.getrandbits(32))
        try:
            tried.step(player.act(game.frame))
        except Refused:
            continue
        if tried.frame.status == "playing":
            game = tried
            frames.append(game.frame)
        if len(frames) > turns:
            break
    return game, frames
