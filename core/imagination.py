"""`imagine`: games in worlds that fit some frames, for a planner that must not peek."""

import random
from collections.abc import Iterable, Iterator, Sequence

from wumpus.core.engine.frame import Frame
from wumpus.core.engine.game import Game
from wumpus.core.engine.record import Record, Start
from wumpus.core.extend.roles import Imaginer
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import WumpusError


def imagine(
    pack: Pack, frames: Iterable[Frame], seed: int | None = None, *, level: int | None = None
) -> Iterator[Game]:
    """Yield games without end, each at the last frame's turn in a world that fits all the frames.

    ``frames`` are those of one game, from its first. Worlds are drawn by the hint's odds, so fixed
    places are ignored, and each game has dice of its own. A ``seed`` always gives the same games.
    ``level`` is by default the one that the frames show, or else the pack's first.

    Raises `WumpusError`, with the reason, if the pack cannot be imagined or no world fits.
    """
    if not isinstance(pack, Pack):
        raise TypeError(f"imagine needs what load_pack returns, not {pack!r:.40}.")
    frames = list(frames)
    _check_frames(frames)
    if level is None:
        level = frames[0].stats.get("level", pack.first_level)
    if level not in pack.levels:
        raise WumpusError(f"there is no level {level!r}. This pack has {list(pack.levels)}.")
    imaginer = pack.levels[level].imaginer(frames)
    return _games(pack, Start(1, level, 1), frames, imaginer, random.Random(seed))


def _check_frames(frames: Sequence[Frame]) -> None:
    if not all(isinstance(frame, Frame) for frame in frames):
        raise TypeError("imagine needs frames. Frame.from_dict reads one from its JSON.")
    if not frames:
        raise WumpusError("imagine needs a game's frames, and was given none.")
    for turn, frame in enumerate(frames):
        if frame.turn != turn:
            advice = "Give every frame of one game, once each and in order."
            raise WumpusError(f"turn {frame.turn} stands where turn {turn} should. {advice}")
    if frames[-1].status != "playing":
        raise WumpusError("this game is over. Leave out its last frame.")


def _games(
    pack: Pack, start: Start, frames: Sequence[Frame], imaginer: Imaginer, dice: random.Random
) -> Iterator[Game]:
    first, *later = frames
    played = [Record(None, None, [], frame, imaginer.tick) for frame in later]
    while True:
        records = [Record(None, start, imaginer.draw(dice), first, 0), *played]
        # A fork with other dice does not claim that its seed dealt it.
        yield Game.restored(pack, -1, records).fork(dice.getrandbits(63))
