"""``wumpus map``, and the pictures in the manual."""

import json
import re
import runpy
import shlex
import sys
from xml.etree import ElementTree

import pytest
from commands import BOOK_WORLD, EXAMPLES, INPUTS, ROOT, wumpus

from wumpus.cli.draw import draw
from wumpus.core import Game, load_pack
from wumpus.play.maps.badges import percentage

SVG = "{http://www.w3.org/2000/svg}"
MANUAL = (ROOT / "docs" / "caves.md").read_text(encoding="utf-8")


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def level(tmp_path, name="Loop", **setup):
    rooms = [{"id": id, "edges": [(id + 1) % 16, (id - 1) % 16]} for id in range(16)]
    path = tmp_path / "level.json"
    path.write_text(json.dumps({"name": name, "setup": setup, "rooms": rooms}), encoding="utf-8")
    return path


@pytest.mark.parametrize("line", re.findall("^wumpus (map .*)", MANUAL, re.MULTILINE))
def test_the_manuals_commands_work(line, tmp_path):
    *args, output = shlex.split(line)
    wumpus(*args, tmp_path / output, cwd=ROOT)

    assert {"1", "2", "3", "4"} <= set(texts((tmp_path / output).read_bytes()))


@pytest.mark.parametrize("name", ["yob", "hunt", "bsd", "textbook", "world3d", "super"])
def test_a_pack_is_drawn_with_its_title(name):
    pack = load_pack(name)
    shown = pack.levels[pack.first_level].presentation

    assert (shown.level_title or shown.title) in texts(draw(pack))


def test_only_fixed_things_are_drawn_unless_a_seed_is_given():
    assert "wumpus" not in texts(draw(load_pack("yob")))
    assert {"wumpus", "pit", "bats", "you"} <= set(texts(draw(load_pack("yob"), seed=4)))
    assert {"wumpus", "pit", "gold"} <= set(texts(draw(load_pack("textbook", world=BOOK_WORLD))))


def test_a_seed_shows_the_numbers_of_its_game():
    pack = load_pack("hunt")
    world = Game(pack, 9).reveal()
    full = {str(room) for room, known in world.places.items() if known.things}
    tagged = re.findall(r'font-size="20"[^>]*>(\d+)<', draw(pack, seed=9))

    assert set(tagged) == full | {str(world.frame.at)}


def test_a_level_keeps_its_own_numbers(tmp_path):
    path = level(tmp_path, wumpus_start_pos=6)
    shuffled = draw(load_pack("hunt", world=path))

    assert shuffled == draw(load_pack("hunt", world=path, settings={"shuffle": False})).replace(
        " · shuffle: False", ""
    )
    assert re.findall(r'font-size="20"[^>]*>(\d+)<', shuffled) == ["7"]


def test_a_strangers_text_stays_text(tmp_path):
    output = tmp_path / "out.svg"
    wumpus("map", level(tmp_path, "</text><script>&\x07\ufffe"), "-o", output)

    assert "</text><script>&\ufffd\ufffd" in texts(output.read_bytes())


def test_a_big_grid_is_written_in_runs():
    svg = draw(load_pack("world3d", settings={"size": 81}))

    assert 1000 < svg.count("<rect") < 81 * 81 / 2


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["nowhere", "-o", "x.svg"], "there is no pack 'nowhere'"),
        (["nowhere.json", "-o", "x.svg"], "nowhere.json: cannot read it"),
        ([INPUTS / "map-short-row.map", "-o", "x.svg"], "map-short-row.map:3"),
        ([EXAMPLES / "packs" / "gas", "-o", "x.svg"], "this is a mod"),
        (["yob", "-o", "x.png"], "Name it x.svg"),
        (["yob", "-o", "."], "cannot write it"),
    ],
)
def test_bad_input_gets_a_clear_error(args, words, tmp_path):
    assert words in wumpus("map", *args, status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.glob("x.*"))


@pytest.mark.skipif(sys.platform != "linux", reason="other C libraries round sines differently")
def test_the_manuals_pictures_are_current():
    pictures = runpy.run_path(str(ROOT / "scripts" / "draw_caves.py"))["pictures"]()

    assert {path.name for path in pictures} == set(re.findall(r"caves/([\w-]+\.svg)", MANUAL))
    stale = [p.name for p, svg in pictures.items() if p.read_text(encoding="utf-8") != svg]
    assert not stale, "run: python scripts/draw_caves.py"


def test_only_a_certainty_reads_as_none_or_all():
    written = [percentage(chance) for chance in (0, 0.001, 0.31, 0.999, 1)]

    assert written == ["0%", "<1%", "31%", ">99%", "100%"]
    assert percentage(0.31, exact=False) == "~31%"
