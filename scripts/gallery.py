"""Make docs/gallery.md's pictures and the README's. Needs no display.

Games are played into logs by a player who may peek, and the window is drawn from those.
Run it from the checkout: python scripts/gallery.py [--size WxH] [--into FOLDER]
"""

import itertools
import math
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wumpus.core import Command, Game, Log, LogWriter, Pack, Place, Point, installed, load_pack
from wumpus.frontends.arcade.display import open_window
from wumpus.play.presenter.logged_games import LoggedGames
from wumpus.play.runs import GameHost
from wumpus.plugins import paths

if TYPE_CHECKING:
    from wumpus.frontends.arcade.window import Window

ROOT = Path(__file__).resolve().parents[1]
DANGERS = {"pit", "bats", "termites", "wumpus", "minion"}
ANIMATION_SIZE = "880x540"
COURTYARD = """7, 6
XXX-XXX
X--G---
--1-5-X
X--2--X
X-----X
X--S--X
"""
CORRIDOR = """5, 7
G-5--
XX-XX
XX---
---XX
XX--X
XX-XX
XXSXX
"""

Player = Callable[[Game], Iterator[Command]]


def route(game: Game, wanted: Callable[[Place], bool]) -> list[Place]:
    """Return the shortest safe way to a wanted place, or nothing."""
    world = game.reveal()
    barred = {at for at, known in world.places.items() if DANGERS.intersection(known.things)}
    ways = (
        paths.route(game.frame.at, at, world.exits, barred) for at in filter(wanted, world.places)
    )
    return min(filter(None, ways), key=len, default=[])[1:]


def route_to(game: Game, kind: str) -> list[Place]:
    places = game.reveal().places
    return route(game, lambda at: kind in places[at].things)


def hunter(game: Game) -> Iterator[Command]:
    """Fetch the key, steer an arrow into the wumpus, and leave by the door."""
    while way := route_to(game, "key"):
        yield Command("move", (way[0],))
    while len(way := route_to(game, "wumpus")) > 2:
        yield Command("move", (way[0],))
    if way:
        yield Command("fire", (len(way),))
        yield from (Command("steer", (room,)) for room in way)
    while way := route_to(game, "door"):
        yield Command("move", (way[0],))


def explorer(game: Game) -> Iterator[Command]:
    """Walk to the nearest safe room that is new."""
    visited = {game.frame.at}

    def is_new(at: Place) -> bool:
        return at not in visited and not DANGERS.intersection(places[at].things)

    while (places := game.reveal().places) and (way := route(game, is_new)):
        visited.add(way[0])
        yield Command("move", (way[0],))


def reasoner(game: Game) -> Iterator[Command]:
    """Let the logic agent play."""
    agent = installed().find("agent", "logic").load()()
    agent.study(game.level.claims)
    agent.begin(game.level.presentation.verbs)
    while True:
        yield Command.of(agent.act(game.frame))


def wumpus_shooter(game: Game) -> Iterator[Command]:
    """Shoot the wumpus from the next room, and go in to look."""
    while len(way := route_to(game, "wumpus")) > 1:
        yield Command("move", (way[0],))
    yield from (Command(verb, (room,)) for room in way for verb in ("shoot", "move"))


def blunderer(game: Game) -> Iterator[Command]:
    """Explore for a while, and then walk into a pit."""
    yield from itertools.islice(explorer(game), 7)
    yield from (Command("move", (room,)) for room in route_to(game, "pit"))


def bait(game: Game) -> Iterator[Command]:
    """Take a step, and wait until the wumpus is close."""
    yield Command("walk", (1, 0, 15))
    while not any(y < 4.3 for _, _, y in game.frame.get("gliding", ())):
        yield Command("wait", (3,))


def walker(game: Game) -> Iterator[Command]:
    """Walk toward the wumpus, tile by tile, and look at it from two tiles short."""
    way: list[Any] = [game.frame.at, *route_to(game, "wumpus")]
    for here, to in itertools.pairwise(way[:-2]):
        yield face(here, to)
        yield Command("walk", (1, 0, 15))
    yield face(way[-3], way[-2])
    yield Command("walk", (1, 0, 5))
    yield face(game.frame.pos, way[-1])


def visitor(_game: Game) -> Iterator[Command]:
    """Step into the courtyard, to where all that lives there is in view."""
    yield Command("walk", (1, 0, 14))
    yield Command("walk", (0, 1, 6))
    yield Command("face", (356,))


def face(here: Point, to: Point) -> Command:
    return Command("face", (round(math.degrees(math.atan2(to[0] - here[0], to[1] - here[1]))),))


def record(path: Path, pack: Pack, seed: int, player: Player, turns: int) -> Path:
    game = Game(pack, seed)
    with LogWriter.start(game, path, force=True):
        for command in itertools.islice(player(game), turns):
            if game.step(command.verb, *command.args, reason=command.reason).status != "playing":
                break
    return path


def record_a_win(path: Path, pack: str, player: Player, turns: range) -> Path:
    """Log the first seed that a player wins in so many turns."""
    for seed in itertools.count(1):
        last = LoggedGames(Log(record(path, load_pack(pack), seed, player, turns[-1]))).endings[1]
        if last.status == "won" and last.turn in turns:
            break
    return path


def scenes(window: "Window", folder: Path, hunt: Path) -> Iterator[str]:
    """Set the window up for each picture in turn, and yield the picture's name."""

    def play(log: Path, view: str, turn: int | None = None, keys: str = "") -> None:
        window.play(window.host.resume(log, turn=turn), view)
        for key in keys.split():
            window.front.key(key)

    window.show_menu()
    yield "gallery-menu.png"
    fired = next(r.frame.turn for r in Log(hunt).records() if r.frame.get("mode"))
    play(hunt, "map", fired)
    yield "gallery-hunt-map.png"
    play(hunt, "first-person", fired - 2)
    yield "gallery-hunt-first-person.jpg"
    play(hunt, "first-person")
    yield "gallery-door.jpg"
    play(record(folder / "body.log", load_pack("hunt"), 6, wumpus_shooter, 20), "first-person")
    yield "gallery-body.jpg"
    lesson = load_pack("descent", settings={"level": 6})
    play(record(folder / "descent.log", lesson, 2, reasoner, 7), "map", keys="h h h h")
    yield "gallery-descent.png"
    bottom = load_pack("descent", settings={"level": 12})
    play(record(folder / "proof.log", bottom, 2, reasoner, 22), "map", keys="h h h")
    yield "gallery-proof.png"
    play(
        record(folder / "death.log", load_pack("descent", settings={"level": 3}), 2, blunderer, 30),
        "map",
    )
    yield "gallery-result.png"
    play(record(folder / "ti99.log", load_pack("ti99"), 4, reasoner, 45), "map", keys="h h h h")
    yield "gallery-ti99.png"
    large = load_pack("bsd", settings={"rooms": 250})
    play(record(folder / "bsd.log", large, 1, explorer, 24), "map")
    yield "gallery-large-cave.png"
    textbook = record_a_win(folder / "textbook.log", "textbook", reasoner, range(30, 50))
    window.replay(LoggedGames(Log(textbook)), 1, 17)
    window.front.key("h")
    yield "gallery-replay.png"
    play(textbook, "first-person", 18)
    yield "gallery-textbook-first-person.jpg"
    maze = record(
        folder / "world3d.log", load_pack("world3d", settings={"level": 3}), 1, walker, 200
    )
    play(maze, "first-person")
    yield "gallery-world3d.jpg"
    play(maze, "map")
    yield "gallery-world3d-map.png"
    (folder / "corridor.map").write_text(CORRIDOR, encoding="utf-8")
    hunted = load_pack("world3d", world=str(folder / "corridor.map"), settings={"hunted": True})
    play(record(folder / "hunted.log", hunted, 1, bait, 60), "first-person")
    yield "gallery-hunted.jpg"
    play(hunt, "map", fired - 2, "escape")
    yield "gallery-help.png"
    (folder / "courtyard.map").write_text(COURTYARD, encoding="utf-8")
    courtyard = load_pack("world3d", world=str(folder / "courtyard.map"))
    play(record(folder / "courtyard.log", courtyard, 1, visitor, 3), "first-person")
    window.mouse_captured = True  # As in play, which hides the buttons.
    window.on_mouse_motion(0, 0, 0, -14)
    window.front.update(0)
    yield "world3d.png"
    win_medals(window)
    window.front.key("m")
    yield "gallery-medals.png"


def win_medals(window: "Window") -> None:
    """Win the first caves of the descent as a person might: some by luck, and some with a hint."""
    host = GameHost(seed=1, frontend_name="arcade", say=lambda _line: None)
    window.host = host
    for level in range(1, 8):
        run = host.start("descent", settings={"level": level})
        if level in (4, 6, 7):
            host.note_aid()
        player = wumpus_shooter if level == 3 else reasoner
        for command in player(run.game):
            if run.send(Command(command.verb, command.args)).status != "playing":
                break
    window.play(run, "map")


def save(window: "Window", path: Path) -> None:
    from wumpus.frontends.arcade.pictures import picture

    picture(window)
    if stage := getattr(window.base, "stage", None):
        stage.notices.clear()
        stage.view.settle()
    if path.suffix == ".jpg":
        picture(window).save(path, quality=82, optimize=True)
    else:
        picture(window).save(path, optimize=True)


@click.command(help=__doc__)
@click.option("--size", default="1280x720", help="The size of the still pictures.")
@click.option("--into", type=Path, default=ROOT / "docs" / "images", help="Where they go.")
def main(size: str, into: Path) -> None:
    into.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["WUMPUS_HOME"] = temporary
        folder = Path(temporary)
        hunt = record_a_win(folder / "hunt.log", "hunt", hunter, range(12, 14))
        options = {"gif": into / "play.gif", "size": ANIMATION_SIZE, "debug": False, "force": True}
        GameHost(options).frontend("arcade").replay(Log(hunt))
        host = GameHost({"size": size, "debug": False})
        with open_window(host, hidden=True) as window:
            for name in scenes(window, folder, hunt):
                save(window, into / name)
        host.close()


if __name__ == "__main__":
    main()
