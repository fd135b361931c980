"""How our agents do in the suites for language models. Give a number of games, or else 100."""

import sys

from wumpus.frontends.inspect.baselines import play_baseline
from wumpus.frontends.inspect.suites import DEFAULT, SUITES

MOST_CLEAN_WINS_OF_THE_REFLEX = 0.05


def main(games: int = 100) -> None:
    print(f"Clean wins / wins in {games} games. The reflex may have ", end="")
    print(f"{MOST_CLEAN_WINS_OF_THE_REFLEX:.0%} clean wins at most.")
    for name in (name for name in DEFAULT if not SUITES[name].twin_of):
        print(f"{name:12}", end="")
        for agent in ("random", "reflex", "logic"):
            played = [play_baseline(agent, SUITES[name], n) for n in range(1, games + 1)]
            clean, won = sum(game.won_cleanly for game in played), sum(game.won for game in played)
            print(f"  {agent} {clean:3} /{won:4}", end="")
        replies = [game.replies for game in played]
        print(f"  in {sum(replies) / games:.0f} replies, and {max(replies)} at most", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
