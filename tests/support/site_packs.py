"""The packs and the plugin that the tests' site holds, beside the built-in ones."""

import os
import shutil

from commands import EXAMPLES, ROOT
from lua_packs import AS_RULE, RING, WAIT
from toy import write

from wumpus.play.sounds import synth

HOSTILE = "<img src=x onerror=alert(1)>"
SLY = f"""extends = "yob"
title = "{HOSTILE}"
description = "{HOSTILE}</script>"
text.intro = "{HOSTILE}"
display.place = "{HOSTILE}"
things.pit.look.name = "{HOSTILE}"
topology.names = [["{HOSTILE}"]]
"""
PAINTED = """extends = "yob"
title = "Painted"
things.player.look.image = "art/My Hero.png"
cues.carried.sound = "gong.wav"
display.font = "runes.ttf"
"""
# Each trick is what a script does on its first turn.
TRICKS = {
    "values": r"""
        local big = math.maxinteger - 1
        error(string.format("%d %s %s %s %s %d %d", big, 3.0, 3, 7 // 2, 1e300 * 1e300,
          #"a\0\255", world.stat("coins") + #values.text))""",
    "loop": "while true do end",
    "growth": "local all = {} for n = 1, 1e9 do all[n] = { n, n, n, n } end",
    "doubling": "local text = 'x' while true do text = text .. text end",
    "recursion": "local function f(n) return 1 + f(n + 1) end f(1)",
    "large": "local all = {} for n = 1, 30000 do all[n] = n end world.tell('x', { all = all })",
    "nesting": "local t = {} t[1] = t world.tell('x', { t = t })",
    "escape": "os.exit()",
}


def write_all(folder):
    """Return the arguments of ``wumpus web``, and a PYTHONPATH on which the plugin is installed."""
    packs = [
        write(folder, SLY, "sly.toml"),
        write_painted(folder),
        *(write_trick(folder, name) for name in TRICKS),
        EXAMPLES / "packs" / "museum",
        EXAMPLES / "packs" / "mimic",
    ]
    return [*packs, "--plugin", "wumpus-honeycomb"], install_honeycomb(folder)


def write_painted(folder):
    from PIL import Image, ImageFont

    pack = write(folder, PAINTED, "painted/pack.toml").parent
    (pack / "art").mkdir()
    Image.new("RGB", (32, 32), "magenta").save(pack / "art" / "My Hero.png")
    (pack / "gong.wav").write_bytes(synth.wav("click")[:-2])
    (pack / "runes.ttf").write_bytes(ImageFont.load_default(12).font_bytes)
    write(pack, "a secret", "notes.txt")
    return pack


def write_trick(folder, name):
    write(folder / name, 'include("parts/trick.lua")\nfunction beat() trick() end', "mine.lua")
    write(folder / name, f"function trick()\n{TRICKS[name]}\nend", "parts/trick.lua")
    return write(folder / name, RING + WAIT + AS_RULE + 'values.text = "né"', "pack.toml").parent


def install_honeycomb(folder):
    """Lay the example plugin out as an editable install does: its code is elsewhere."""
    info = folder / "installed" / "wumpus_honeycomb-1.0.0.dist-info"
    write(info, "Metadata-Version: 2.1\nName: wumpus-honeycomb\nVersion: 1.0.0\n", "METADATA")
    write(info, "[wumpus]\nhoneycomb = wumpus_honeycomb\n", "entry_points.txt")
    source = shutil.copytree(ROOT / "examples" / "plugin" / "src", folder / "source")
    return os.pathsep.join(map(str, (info.parent, source)))
