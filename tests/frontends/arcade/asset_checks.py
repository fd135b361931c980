"""Show a pack with a picture, a font and foreign letters. Run as a script, in a scratch folder."""

import shutil
from pathlib import Path

import arcade
import pyglet
from PIL import Image

from wumpus.frontends.arcade.fonts import font_for
from wumpus.frontends.arcade.pictures import picture
from wumpus.frontends.arcade.window import Window
from wumpus.play.runs import GameHost

LETTERS = "\u6d1e\u03a3\u0416"  # Chinese, Greek and Cyrillic.
MAGENTA = (255, 0, 255)

Path("lair").mkdir()
Image.new("RGB", (8, 8), MAGENTA).save("lair/me.png")
shutil.copy(arcade.resources.resolve(":system:fonts/ttf/Kenney/Kenney_Future.ttf"), "lair/a.ttf")
Path("lair/pack.toml").write_text(
    f'extends = "textbook"\ntitle = "Lair{LETTERS}"\n'
    'things.player.look.image = "me.png"\ndisplay.font = "a.ttf"',
    encoding="utf-8",
)
host = GameHost({"view": None}, logging=False, seed=1)
window = Window(host, (800, 500), hidden=True)
window.play(host.start("./lair"))

colours = {colour: count for count, colour in picture(window).getcolors(800 * 500)}
assert colours.get(MAGENTA, 0) > 100, "the pack's picture is not shown"

faces = {letter: line.style.face for line in window.panels.words() for letter in line.text}
assert pyglet.font.load(faces["L"], weight="bold").name == "Kenney Future"
for letter in LETTERS:
    assert pyglet.font.load(faces[letter]).face.get_character_index(letter), f"{letter} is a box"
    on_the_map = font_for(letter, 20)
    assert bytes(on_the_map.getmask(letter)) != bytes(on_the_map.getmask("\U0010fffe"))

window.show_menu()
assert "Kenney Future" not in {line.style.face for line in window.panels.words()}
