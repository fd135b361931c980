"""The conformance suite: what must hold of every pack, ours or a stranger's.

In a plugin's tests::

    def test_my_pack_conforms():
        check_conformance(load_pack("my-pack"))

Each check plays seeded random commands, and raises `AssertionError` if its promise is broken.
"""

import random
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wumpus.core.claims import Silent
from wumpus.core.claims.answers import Reasoner
from wumpus.core.engine.declaration import Param
from wumpus.core.engine.frame import Command, Frame, Place, place_name
from wumpus.core.engine.game import Game
from wumpus.core.engine.state import PLAYER
from wumpus.core.engine.turn import TurnRunner
from wumpus.core.log.reader import Log
from wumpus.core.log.resume import resume
from wumpus.core.log.verify import verify
from wumpus.core.log.writer import LogWriter
from wumpus.core.packs.pack import Pack
from wumpus.core.support.errors import Refused
from wumpus.core.view.presentation import VerbInfo

__all__ = ["CHECKS", "check_conformance", "play_randomly", "random_command", "the_claims_are_true"]

_LIVES = 4
_NONSENSE: tuple[tuple[Any, ...], ...] = (("x",), (-(10**6),), (None,), (1.5,), (True,))


def random_command(frame: Frame, verbs: Mapping[str, VerbInfo], rng: random.Random) -> Command:
    """Return a command that is well formed for this frame, though it may still be refused."""
    verb = rng.choice([verb for verb in frame.verbs if not (verb in verbs and verbs[verb].aid)])
    params = verbs[verb].params if verb in verbs else ()
    counts = (rng.randint(1, min(param.most, 3)) for param in params)
    args = (_argument(frame, p, rng) for p, n in zip(params, counts, strict=True) for _ in range(n))
    return Command(verb, tuple(args))


def _argument(frame: Frame, param: Param, rng: random.Random) -> Place | str:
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
        command = random_command(game.frame, verbs, rng) if game.frame.verbs else Command("again")
        with suppress(Refused):
            game.step(command)
            yield command


def _expect(holds: object, promise: str, game: Game) -> None:
    if not holds:
        where = f"seed {game.seed}, game {game.start.game}, turn {game.frame.turn}"
        raise AssertionError(f"{game.pack.name}, {where}: {promise}")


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
    _expect(game.frame == twin.frame, "one seed dealt two different games", game)
    for command in play_randomly(game, commands, seed):
        next(disturbance, None)
        frame = twin.step(command)
        _expect(frame == game.frame, "one seed gave two frames; does a rule keep state?", game)


def a_log_gives_the_same_frames(pack: Pack, seed: int, commands: int) -> None:
    """Reading a log, which runs no rule, gives every frame again; and the log verifies."""
    with _logged(pack, seed) as (game, writer):
        frames = [game.frame, *(game.frame for _ in play_randomly(game, commands, seed))]
        _expect(len(frames) > 1, "no command was accepted, so nothing was tested", game)
        log = Log(writer.path)
        read = [record.frame.to_json() for record in log.records()]
        _expect(read == [frame.to_json() for frame in frames], "the log gives other frames", game)
        difference = verify(log).difference
        _expect(not difference, f"the log does not verify: {difference}", game)


def a_resumed_run_goes_on_unchanged(pack: Pack, seed: int, commands: int) -> None:
    """A run that is stopped and resumed writes the very bytes that an unbroken one does."""
    with _logged(pack, seed) as (game, whole), _logged(pack, seed) as (broken, writer):
        try:
            for count, command in enumerate(play_randomly(game, commands, seed)):
                if count % (1 + commands // 3) == seed % 7:
                    writer.close()
                    broken, _, writer = resume(Log(writer.path))
                broken.step(command)
                _expect(broken.frame == game.frame, "the resumed run gave another frame", game)
        finally:
            writer.close()
        same = whole.path.read_bytes() == writer.path.read_bytes()
        _expect(same, "the resumed run wrote another log", game)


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
            if not _accepts(pestered.fork(), attempt):
                before = pestered.frame
                _expect(not _accepts(pestered, attempt), f"'{attempt}' was refused by chance", game)
                _expect(pestered.frame is before, f"the refused '{attempt}' gave a frame", game)
        frame = pestered.step(command)
        _expect(frame == game.frame, "a refused command changed the game", game)


def _accepts(game: Game, command: Command) -> bool:
    try:
        game.step(command)
    except Refused:
        return False
    return True


def no_verb_works_after_the_end(pack: Pack, seed: int, commands: int) -> None:
    """Once a game has ended, by itself or by forfeit, the pack's own verbs are refused."""
    game = Game(pack, seed)
    rng = random.Random(seed)

    def try_every_verb() -> None:
        for verb, info in game.level.presentation.verbs.items():
            args = tuple(_argument(game.frame, param, rng) for param in info.params)
            works = verb in game.frame.verbs or _accepts(game, Command(verb, args))
            _expect(not works, f"{verb} works after the end", game)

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
            _expect(changed == sensed.as_dict(), f"the frame gives away a far {thing.kind}", game)


def _far_places(world: TurnRunner, frame: Frame) -> list[Place]:
    ranges = (getattr(rule, "within", 0) for rule in world.level.rules.values())
    reach = max(2, *(within for within in ranges if isinstance(within, int)))
    near = {frame.at, *world.geometry.around(frame.at, reach), *(seen.at for seen in frame.seen)}
    return [place for place in world.geometry.places if place not in near]


def the_claims_are_true(pack: Pack, seed: int, commands: int) -> None:
    """Whatever the reasoner proves from the rules' claims holds in the true layout.

    The player is lucky: a command that would end the game is mostly taken back.
    """
    game = Game(pack, seed)
    rng = random.Random(seed)
    if game.level.claims.real_time:
        return
    reasoner = game.level.reasoner()
    command = None
    for _ in range(commands):
        reasoner.learn(game.frame, command if seed % 2 else None)
        _check_proofs(game, reasoner)
        for attempt in range(_LIVES):
            tried = game.fork()
            command = random_command(game.frame, game.level.presentation.verbs, rng)
            if _accepts(tried, command) and tried.frame.status == "playing":
                game = tried
                break
            if attempt == _LIVES - 1:
                game.step("again")
                command = None
                reasoner = game.level.reasoner()


def _check_proofs(game: Game, reasoner: Reasoner) -> None:
    world, level = game._world, game.level
    places = {*world.geometry.around(game.frame.at, 3), game.frame.at, *reasoner.hint().risks}
    advice = "Do the rules' claims say all that they do?"
    for kind in sorted(level.kinds.keys() - {PLAYER}):
        holding = {thing.at for thing in world.things(kind)}
        for place in sorted(places.union(holding)):
            chance = reasoner.chance(kind, place)
            if chance is None:
                _expect(level.claims.of(Silent), f"no layout fits the frames. {advice}", game)
            elif chance == (place not in holding):
                said = f"a{'' if chance else ' lack of'} {kind} in {place_name(place)}"
                _expect(False, f"the hint is sure of {said}, and is wrong. {advice}", game)


CHECKS: tuple[Callable[[Pack, int, int], None], ...] = (
    a_seed_gives_the_same_game,
    a_log_gives_the_same_frames,
    a_resumed_run_goes_on_unchanged,
    a_refused_command_changes_nothing,
    no_verb_works_after_the_end,
    the_unsensed_changes_no_frame,
    the_claims_are_true,
)
"""Each check by itself, for a test to parametrise over. It takes (pack, seed, commands)."""


def check_conformance(pack: Pack, seeds: Iterable[int] = range(3), commands: int = 100) -> None:
    """Run every check on a loaded pack, once for each seed."""
    for seed in seeds:
        for check in CHECKS:
            check(pack, seed, commands)
