"""How a deal, a turn, memory and the log grow with the world, under mods that work it hard."""

import tempfile
import time
import tracemalloc
from pathlib import Path

from benchmarks.timing import rate, report
from wumpus.core import Game, LogWriter, Pack, load_pack

_SIDES = (100, 316)
_TURNS = 20
_DEALS = 12  # A deal's cost depends on how far off the gold lies.
_SCRIPT = 'rules.mine = { rule = "script", file = "mine.lua" }'
_RATS = "[things.rat]\nchance = 0.05\nwander.avoid = ['rat']"
_DIG = """function beat() for _ = 1, 50 do
  local square = dice.place()
  if #world.things_at(square) == 0 then world.reshape { [square] = false } end
end end"""
# What each does, its TOML, its script, and how much more a turn has to do in the larger world.
_MODS = (
    ("a door", _SCRIPT, 'function beat() world.reshape { ["[9,9]"] = world.turn % 2 == 0 } end', 1),
    ("50 cave-ins", _SCRIPT, _DIG, 1),
    ("spikes", 'things.spike = { chance = 0.1, hazard.rule = "harm" }', "", 1),
    ("rats", _RATS, "", 10),
    ("leaping rats", f"{_RATS}\nwander.to = 'anywhere'", "", 10),
    ("pursuers", "things.rat = { chance = 0.05, pursue.speed = 1 }", "", 1),
)  # fmt: skip


def _costs(pack: Pack, log: Path) -> tuple[float, float, float, float]:
    """Return the seconds of a deal and of a turn, and the bytes that a turn keeps and logs."""
    began = time.process_time()
    for seed in range(_DEALS):
        Game(pack, seed)
    deal = (time.process_time() - began) / _DEALS
    game = Game(pack, 1)
    with LogWriter.start(game, log, force=True):
        game.step("left")
        logged = log.stat().st_size
        turn = 1 / rate(lambda turns: [game.step("left") for _ in range(turns)], 4, _TURNS // 4)
        logged = log.stat().st_size - logged
    tracemalloc.start()
    for _ in range(_TURNS // 4):
        game.step("left")
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return deal, turn, kept, logged / _TURNS


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for what, table, script, more in _MODS:
            (folder / "pack.toml").write_text(table, encoding="utf-8")
            (folder / "mine.lua").write_text(script, encoding="utf-8")
            settings = ({"width": side, "height": side, "pit_chance": 0} for side in _SIDES)
            packs = (load_pack("textbook", [folder], settings=each) for each in settings)
            small, large = (_costs(pack, folder / "a.log") for pack in packs)
            deal, turn, memory, log = (b / a for a, b in zip(small, large, strict=True))
            detail = (
                f"{large[1] * 1000:.2f} ms; memory {memory:.1f} x; log {log:.1f} x, "
                f"{large[3]:,.0f} bytes; deal {deal:.1f} x, {large[0]:.2f} s"
            )
            report(f"{what}, in ten times the squares: a turn", turn, str(more), detail)


if __name__ == "__main__":
    main()
