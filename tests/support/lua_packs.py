"""Small packs around a Lua script."""

from toy import write

from wumpus.core import Game, load_pack

RING = """
[topology]
rule = "cave"
tunnels = [[2, 4], [1, 3], [2, 4], [1, 3]]
[things.player]
at = [1]
[things.rat]
at = [3]
[verbs.move]
"""
SQUARES = """
[topology]
rule = "grid"
[things.player]
at = [[1, 1]]
facing = 90
[things.rat]
at = [[3, 1]]
[verbs.forward]
"""
WAIT = """
[verbs.wait]
rule = "signal"
[stats]
coins = 0
"""
AS_RULE = '[rules.mine]\nrule = "script"\nfile = "mine.lua"\n'


def write_pack(folder, script, table=AS_RULE, base=RING):
    """Write a pack named ``trial`` with the script as ``mine.lua``, and return its folder."""
    pack = folder / "trial"
    write(pack, script, "mine.lua")
    write(pack, base + WAIT + table, "pack.toml")
    return pack


def scripted(folder, script, table=AS_RULE, base=RING, seed=1):
    """Start a game of such a pack."""
    return Game(load_pack(write_pack(folder, script, table, base)), seed)
