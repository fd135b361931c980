"""How often `logic` and `expert` win each turn-based pack, beside the floor for `hunt`.

Give a number of games, and perhaps some names, to play fewer: ``100 expert hunt``.
"""

import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from wumpus.core import ENGINE, Command, Game, Pack, installed, load_pack

FLOOR = {1: 79, 2: 77, 3: 64, 4: 79, 5: 61, 6: 42, 7: 83}
"""The percentage of `hunt` that a player won who followed each kind's warnings and no more."""
GAMES: list[tuple[str, dict[str, Any]]] = [
    *(("hunt", {"level": level}) for level in FLOOR),
    *((name, {}) for name in ("yob", "bsd", "super", "ti99", "hcmus", "textbook")),
]
_VARIANTS: list[tuple[str, dict[str, Any]]] = [
    ("textbook-uci", {}), ("textbook-holder", {}), ("descent", {"level": 12}), ("daily", {}),
]  # fmt: skip


def play(agent: Any, game: Game) -> Iterator[Command]:
    """Let an agent play a game to its end or its step limit. Yield each command, then play it."""
    agent.study(game.level.claims)
    agent.begin(game.level.presentation.verbs)
    while game.frame.status == "playing" and game.frame.turn < game.level.step_limit:
        command = Command.of(agent.act(game.frame))
        yield command
        game.step(command)


def share(pack: str, games: int) -> int:
    """Return how many games of a pack to play: a fifth as many where they are long."""
    return games // 5 if pack in ("ti99", "hcmus") else games


def built_in(name: str) -> Any:
    """Return one of the engine's agents."""
    return installed().find("agent", name, (ENGINE,)).load()()


def _measure(name: str, pack: Pack, games: int) -> str:
    agent = built_in(name)
    began = time.process_time()
    ends = Counter[str]()
    scores = []
    for number in range(1, games + 1):
        game = Game(pack, 1, number=number)
        for _ in play(agent, game):
            pass
        frame = game.frame
        ends["won" if frame.status == "won" else frame.cause or frame.status] += 1
        scores.append(frame.stats["score"])
    won = ends.pop("won", 0) / games
    each = 1000 * (time.process_time() - began) / games
    others = ", ".join(f"{end} {count}" for end, count in ends.most_common())
    return f"won {won:6.1%}  mean {statistics.mean(scores):7.1f}  {each:4.0f} ms a game  ({others})"


def main(games: str = "500", *names: str) -> None:
    agents = [name for name in ("logic", "expert") if name in names] or ["logic", "expert"]
    for pack, settings in GAMES + _VARIANTS:
        title = f"{pack}{settings.get('level', '')}"
        if set(names) <= set(agents) or {pack, title} & set(names):
            floor = f"  floor {FLOOR[settings['level']]}%" if pack == "hunt" else ""
            for name in agents:
                figures = _measure(
                    name, load_pack(pack, settings=settings), share(pack, int(games))
                )
                print(f"{title:16}{name:7}{figures}{floor}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
