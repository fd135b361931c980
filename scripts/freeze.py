"""Make the frozen logs and the list of what some seeds deal, in tests/frozen.

What a release has frozen is never made again: the tests hold every later release
to it. So this writes only what is missing, such as the files of a new pack.
"""

import datetime
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wumpus.core import ENGINE, Game, LogWriter, Pack, list_packs, load_pack, write_whole
from wumpus.core.testing import play_randomly
from wumpus.play.runs.daily import puzzle_of

FROZEN = Path(__file__).resolve().parent.parent / "tests" / "frozen"
SEEDS = (1, 42, 2**127 + 1)
_CAVES = ("dodecahedron", "mobius", "beads", "hex-torus", "dendrite", "one-way-lattice")
_FAIR: list[tuple[str, dict[str, Any], Sequence[int]]] = [
    *(("hunt", {"level": level}, SEEDS[:2]) for level in range(1, 8)),
    *(("yob", {"cave": cave}, SEEDS[:1]) for cave in _CAVES),
    *(("bsd", settings, SEEDS) for settings in ({}, {"hard": True}, {"rooms": 60})),
    ("textbook", {}, range(40)),
    ("textbook-uci", {"width": 7, "height": 5}, range(10)),
]
_DATES = [
    *(datetime.date(2027, 1, day) for day in range(4, 18)),
    datetime.date(2028, 2, 29),
    datetime.date(2100, 12, 31),
]


def _deal(pack: Pack, seed: int) -> dict[str, Any]:
    frame = json.loads(Game(pack, seed, debug=True).frame.to_json())
    dealt = {key: frame[key] for key in ("at", "exits", "things") if key in frame}
    return dealt | {key: value for key, value in frame["stats"].items() if key == "par"}


def deals(name: str) -> dict[str, Any]:
    """Return where everything starts, for each seed at each level."""
    dealt = {}
    for level in load_pack(name).levels:
        pack = load_pack(name, settings={"level": level})
        for seed in SEEDS:
            dealt[f"level {level}, seed {seed}"] = _deal(pack, seed)
    return dealt


def fair_deals() -> dict[str, Any]:
    """Return the same for the setting `fair`, and for the puzzles of some dates."""
    dealt: dict[str, Any] = {}
    for name, settings, seeds in _FAIR:
        pack = load_pack(name, settings={"fair": True, **settings})
        words = "".join(f", {setting} {value}" for setting, value in settings.items())
        dealt |= {f"{name}{words}, seed {seed}": _deal(pack, seed) for seed in seeds}
    for puzzle in map(puzzle_of, _DATES):
        pack = load_pack(puzzle.pack, settings=puzzle.settings)
        dealt[f"daily {puzzle.date}"] = _deal(pack, puzzle.seed)
    return dealt


def _freeze_deals(dealt: dict[str, Any], path: Path) -> None:
    rows = (f"{json.dumps(key)}: {json.dumps(deal)}" for key, deal in dealt.items())
    write_whole(path, "{\n" + ",\n".join(rows) + "\n}\n")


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
            _freeze_deals(deals(name), listed)
    if not (listed := FROZEN / "fair.deals.json").exists():
        _freeze_deals(fair_deals(), listed)


if __name__ == "__main__":
    main()
