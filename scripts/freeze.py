"""Make the frozen logs and the list of what some seeds deal, in tests/frozen.

What a release has frozen is never made again: the tests hold every later release
to it. So this writes only what is missing, such as the files of a new pack.
"""

import json
from pathlib import Path
from typing import Any

from wumpus.core import ENGINE, Game, LogWriter, list_packs, load_pack, write_whole
from wumpus.core.testing import play_randomly

FROZEN = Path(__file__).resolve().parent.parent / "tests" / "frozen"
SEEDS = (1, 42, 2**127 + 1)


def deals(name: str) -> dict[str, Any]:
    """Return where everything starts, for each seed at each level."""
    dealt = {}
    for level in load_pack(name).levels:
        pack = load_pack(name, settings={"level": level})
        for seed in SEEDS:
            frame = json.loads(Game(pack, seed, debug=True).frame.to_json())
            dealt[f"level {level}, seed {seed}"] = {
                key: frame[key] for key in ("at", "exits", "things") if key in frame
            }
    return dealt


def _freeze_log(name: str, log: Path) -> None:
    game = Game(load_pack(name), 1)
    frames = [game.frame]
    game.subscribe(frames.append)
    with LogWriter.start(game, log):
        for _ in play_randomly(game, 60):
            pass
        game.step("again")
    write_whole(log.with_suffix(".frames"), b"".join(frame.to_json() + b"\n" for frame in frames))


def main() -> None:
    for name in (entry.name for entry in list_packs() if entry.distribution == ENGINE):
        log, listed = FROZEN / f"{name}.log", FROZEN / f"{name}.deals.json"
        if not log.exists():
            _freeze_log(name, log)
        if not listed.exists():
            rows = (f"{json.dumps(key)}: {json.dumps(deal)}" for key, deal in deals(name).items())
            write_whole(listed, "{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
