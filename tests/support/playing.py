"""Let an agent play in this process, and write the small worlds and mods that tests need."""

from toy import write

from wumpus.core import ENGINE, Command, Game, Refused, installed


def agent(name):
    return installed().find("agent", name, (ENGINE,)).load()()


def play_out(player, pack, number=1, seed=0):
    """Return the commands and the frames of one game, to its end or its step limit."""
    game = Game(pack, seed, number=number)
    assert not player.study(game.level.claims)
    player.begin(game.level.presentation.verbs)
    commands, frames = [], [game.frame]
    for _ in range(game.level.step_limit):
        if game.frame.status != "playing":
            break
        command = Command.of(player.act(game.frame))
        try:
            frames.append(game.step(command.verb, *command.args))
        except Refused:
            continue
        commands.append(command)
    return commands, frames


def grid_world(folder, wumpus, gold, pits=(), size=(4, 4)):
    """Write a world file, and return its path."""
    wumpus, gold, *pits = (f"{x - 1} {y - 1}" for x, y in (wumpus, gold, *pits))
    lines = [f"{size[0]} {size[1]}", wumpus, gold, str(len(pits)), *pits]
    return write(folder, "\n".join(lines), "world.txt")


def mod(folder, text):
    """Write a mod, and return its path."""
    return write(folder, text, "mod.toml")
