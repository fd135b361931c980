"""Checks that a pack's rules keep the engine's promises: of seeds, logs, refusals and secrets."""

import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wumpus.core.engine.frame import Command, Frame, Place
from wumpus.core.engine.game import Game
from wumpus.core.engine.state import PLAYER
from wumpus.core.engine.turn import TurnRunner
from wumpus.core.log.reader import Log
from wumpus.core.log.resume import resume
from wumpus.core.log.verify import verify
from wumpus.core.log.writer import LogWriter
from wumpus.core.packs.pack import Pack
from wumpus.core.testing.playing import (
    accepts,
    expect,
    play_randomly,
    random_argument,
    random_command,
)

_NONSENSE: tuple[tuple[Any, ...], ...] = (("x",), (-(10**6),), (None,), (1.5,), (True,))


@contextmanager
def _logged(pack: Pack, seed: int) -> Iterator[tuple[Game, LogWriter]]:
    game = Game(pack, seed)
    with tempfile.TemporaryDirectory() as folder, LogWriter.start(game, Path(folder, "a")) as log:
        yield game, log


def a_seed_gives_the_same_game(pack: Pack, seed: int, commands: int) -> None:
    """Two runs of one seed agree in every frame, even while a third shares their rules."""
    game = Game(pack, seed)
    twin = Game(pack, seed)
    other = Game(pack, seed + 1)
    disturbance = play_randomly(other, commands, seed + 1)
    expect(game.frame == twin.frame, "one seed dealt two different games", game)
    for command in play_randomly(game, commands, seed):
        next(disturbance, None)
        frame = twin.step(command)
        expect(frame == game.frame, "one seed gave two frames; does a rule keep state?", game)


def a_log_gives_the_same_frames(pack: Pack, seed: int, commands: int) -> None:
    """Reading a log, which runs no rule, gives every frame again; and the log verifies."""
    with _logged(pack, seed) as (game, writer):
        frames = [game.frame, *(game.frame for _ in play_randomly(game, commands, seed))]
        expect(len(frames) > 1, "no command was accepted, so nothing was tested", game)
        log = Log(writer.path)
        read = [record.frame.to_json() for record in log.records()]
        expect(read == [frame.to_json() for frame in frames], "the log gives other frames", game)
        difference = verify(log).difference
        expect(not difference, f"the log does not verify: {difference}", game)


def a_resumed_run_goes_on_unchanged(pack: Pack, seed: int, commands: int) -> None:
    """A run that is stopped and resumed writes the very bytes that an unbroken one does."""
    with _logged(pack, seed) as (game, whole), _logged(pack, seed) as (broken, writer):
        try:
            for count, command in enumerate(play_randomly(game, commands, seed)):
                if count % (1 + commands // 3) == seed % 7:
                    writer.close()
                    broken, _, writer = resume(Log(writer.path))
                broken.step(command)
                expect(broken.frame == game.frame, "the resumed run gave another frame", game)
        finally:
            writer.close()
        same = whole.path.read_bytes() == writer.path.read_bytes()
        expect(same, "the resumed run wrote another log", game)


def a_refused_command_changes_nothing(pack: Pack, seed: int, commands: int) -> None:
    """A run that is pestered with bad commands stays in step with one that is not."""
    game = Game(pack, seed)
    pestered = Game(pack, seed)
    rng = random.Random(seed)
    for command in play_randomly(game, commands, seed):
        verbs = pestered.level.presentation.verbs
        bad = [Command("no such verb"), Command(rng.choice(list(verbs)), rng.choice(_NONSENSE))]
        if pestered.frame.verbs:
            bad += [random_command(pestered.frame, verbs, rng)]
        for attempt in bad:
            if not accepts(pestered.fork(), attempt):
                before = pestered.frame
                expect(not accepts(pestered, attempt), f"'{attempt}' was refused by chance", game)
                expect(pestered.frame is before, f"the refused '{attempt}' gave a frame", game)
        frame = pestered.step(command)
        expect(frame == game.frame, "a refused command changed the game", game)


def no_verb_works_after_the_end(pack: Pack, seed: int, commands: int) -> None:
    """Once a game has ended, by itself or by forfeit, the pack's own verbs are refused."""
    game = Game(pack, seed)
    rng = random.Random(seed)

    def try_every_verb() -> None:
        for verb, info in game.level.presentation.verbs.items():
            args = tuple(random_argument(game.frame, param, rng) for param in info.params)
            works = verb in game.frame.verbs or accepts(game, Command(verb, args))
            expect(not works, f"{verb} works after the end", game)

    for _ in play_randomly(game, commands, seed):
        if game.frame.status != "playing":
            try_every_verb()
    game.step("again")
    if game.frame.status == "playing":
        game.step("forfeit", "test")
    try_every_verb()


def the_unsensed_changes_no_frame(pack: Pack, seed: int, commands: int) -> None:
    """Moving a thing from one far place to another changes nothing that the player senses.

    Far is out of sight, and beyond both two exits and any rule's ``within``. Only a
    goal may show in the stats, as a distance does.
    """
    game = Game(pack, seed)
    rng = random.Random(seed)
    for _ in play_randomly(game, commands, seed):
        world = game._world.fork()
        if not world.playing:
            continue
        sensed = world.sense_afresh()
        far = _far_places(world, sensed)
        hidden = [t for place in far for t in world.things_at(place) if t.kind != PLAYER]
        if hidden:
            thing = rng.choice(hidden)
            world.put(thing, rng.choice(far))
            changed = world.sense_afresh().as_dict()
            if "goal" in world.level.kinds[thing.kind].traits:
                changed["stats"] = sensed.stats
            expect(changed == sensed.as_dict(), f"the frame gives away a far {thing.kind}", game)


def _far_places(world: TurnRunner, frame: Frame) -> list[Place]:
    ranges = (getattr(rule, "within", 0) for rule in world.level.rules.values())
    reach = max(2, *(within for within in ranges if isinstance(within, int)))
    near = {frame.at, *world.geometry.around(frame.at, reach), *(seen.at for seen in frame.seen)}
    return [place for place in world.geometry.places if place not in near]
