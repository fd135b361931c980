"""Work a hidden window at random, and fail if it does. Arguments: a seed, and how many inputs."""

import random
import sys
from collections import Counter

from wumpus.frontends.arcade.display import open_window
from wumpus.play.runs import GameHost

KEYS = [
    *["UP", "DOWN", "LEFT", "RIGHT", "ENTER"] * 5,
    *["ESCAPE", "TAB", "SPACE", "BACKSPACE", "HOME", "END", "PAGEUP", "F1"],
    *"SFHXCGRPNBLMW",
]


def main(seed, inputs):
    dice, host = (
        random.Random(seed),
        GameHost({"size": "640x400", "debug": False}, seed=seed),
    )
    screens = Counter()
    with open_window(host, hidden=True) as window:
        from pyglet.window import key

        window.save_preferences = lambda: setattr(window.preferences, "full_screen", False)
        window.show_menu()
        for step in range(inputs):
            x, y, roll = dice.randrange(640), dice.randrange(400), dice.random()
            if roll < 0.55:
                symbol = getattr(key, dice.choice(KEYS))
                window.on_key_press(symbol, key.MOD_SHIFT * (dice.random() < 0.1))
                window.on_key_release(symbol, 0)
            elif roll < 0.7:
                window.on_text(dice.choice("0123456789 ,+-é"))
            elif roll < 0.8 and window.panels.hotspots:
                dice.choice(window.panels.hotspots)[1]()
            elif roll < 0.95:
                button = dice.choice([1, 1, 4])
                window.on_mouse_press(x, y, button, 0)
                window.on_mouse_drag(x, y, dice.choice([0, 0, 40]), 0, button, 0)
                window.on_mouse_release(x, y, button, 0)
            else:
                window.on_mouse_scroll(x, y, 0, dice.choice([-1, 1]))
            window.on_update(0.1)
            window.on_draw() if step % 20 == 0 else window.lay_out()
            screens[type(window.front).__name__] += 1
    host.close()
    print(dict(screens))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
