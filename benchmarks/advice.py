"""What a review costs, and how a move of `expert` grows with the cave."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.agents import built_in, play
from benchmarks.timing import report
from wumpus.core import Command, Game, Pack, Reviewer, load_pack

_TURNS = 60
_REVIEWED = [("descent", 9), ("descent", 12), ("hunt", 4), ("hunt", 7)]
_MOVES = 900


def _dawdle_and_lose(game: Game, dice: random.Random) -> list[Command]:
    """Return the commands of a game that walks at random, and risks death only after 60 turns."""
    commands: list[Command] = []
    while game.frame.status == "playing":
        steps = [Command("move", (to,)) for to in game.frame.exits or ()]
        if len(commands) < _TURNS:
            steps = [s for s in steps if game.fork().step(s).status == "playing"] or steps
        commands.append(dice.choice(steps))
        game.step(commands[-1])
    return commands


def _seconds_to_review(pack: Pack, seed: int) -> float:
    """Return the time that the review of such a game takes, for each 60 turns."""
    game = Game(pack, seed)
    commands = _dawdle_and_lose(game.fork(), random.Random(seed))
    began = time.process_time()
    reviewer = Reviewer.of(game)
    for command in commands:
        reviewer.judge(command, game.step(command))
    reviewer.review()
    return (time.process_time() - began) * _TURNS / max(len(commands), _TURNS)


def _ring_of_rooms(folder: Path, rooms: int) -> Pack:
    """Return `hunt` in a large cave of three tunnels a room, with no pit to end a game early."""
    tunnels = [[(at + by) % rooms + 1 for by in (-1, 1, rooms // 2)] for at in range(rooms)]
    mod = folder / "large.toml"
    mod.write_text(f"topology.tunnels = {tunnels}\nthings.pit.count = 0", encoding="utf-8")
    return load_pack("hunt", [mod])


def _seconds_by_move(pack: Pack) -> list[float]:
    times = []
    began = time.process_time()
    for _ in play(built_in("expert"), Game(pack, 1)):
        times.append(time.process_time() - began)
        began = time.process_time()
        if len(times) == _MOVES:
            break
    return times


def main() -> None:
    for name, level in _REVIEWED:
        pack = load_pack(name, settings={"level": level})
        times = [_seconds_to_review(pack, seed) for seed in range(5)]
        median = statistics.median(times)
        slowest = max(times)
        print(f"review of {_TURNS} turns, {name} {level}: {median:.2f} s, at worst {slowest:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        times = _seconds_by_move(_ring_of_rooms(Path(folder), 2000))
    early = statistics.fmean(times[1:101])
    late = statistics.fmean(times[-100:])
    detail = f"{1000 * early:.1f} ms to {1000 * late:.1f} ms, in {len(times)} moves"
    report("expert in 2,000 rooms: a late move, to an early one", late / early, "2", detail)


if __name__ == "__main__":
    main()
