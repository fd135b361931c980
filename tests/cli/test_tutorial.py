"""Follow the tutorial and then the modding manual from top to bottom, as a reader would."""

import re
import shlex
import tomllib

import pytest
from commands import EXAMPLES, wumpus_here
from guides import page

from wumpus.core import Game, load_pack

TUTORIAL = page("tutorial.md") + page("modding.md")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL, re.MULTILINE | re.DOTALL)


def write(folder, block):
    heading, _, text = block.partition("\n")
    file = folder / heading.removeprefix("# ")
    file.parent.mkdir(exist_ok=True)
    with file.open("a", encoding="utf-8") as stream:
        stream.write(text + "\n")


@pytest.fixture
def finished(tmp_path):
    """The reader's folder at the end of the page."""
    for language, block in BLOCKS:
        if language in ("toml", "text"):
            write(tmp_path, block)
    return tmp_path


def test_every_command_works_at_the_point_where_it_is_given(tmp_path):
    commands = 0
    for language, block in BLOCKS:
        if language == "sh":
            for line in block.splitlines():
                done = wumpus_here(*shlex.split(line)[1:], cwd=tmp_path)
                assert "warning" not in done.stderr, line
                commands += 1
        elif language == "console":
            line, _, shown = block.partition("\n")
            done = wumpus_here(*shlex.split(line)[2:], cwd=tmp_path, status=1)
            assert done.stderr + done.stdout == shown
        else:
            write(tmp_path, block)
    assert commands > 10


def test_the_steps_add_up_to_the_example(finished):
    built, shipped = (
        tomllib.loads((folder / "lair" / "pack.toml").read_text(encoding="utf-8"))
        for folder in (finished, EXAMPLES / "packs")
    )
    assert built == shipped


def test_every_pack_passes_its_check(finished):
    packs = ("deeps", "vault", "market", "heist", "hardy", "egg")
    done = wumpus_here("check", *packs, cwd=finished)
    assert done.stdout.count("no faults, no warnings") == len(packs)


@pytest.mark.parametrize("line", re.findall(r"^\| [a-z ]+ \| `(\w+ = .*)` \|$", TUTORIAL, re.M))
def test_each_suggested_addition_loads(tmp_path, line):
    mod = tmp_path / "adder.toml"
    mod.write_text(f"[things.adder]\n{line}\n", encoding="utf-8")
    assert Game(load_pack("yob", [mod]), seed=1, debug=True).frame.things["adder"]


def test_the_boots_stop_one_adder_and_not_two(finished):
    layout = finished / "layout.toml"
    layout.write_text(
        "[things]\nplayer.at = [1]\nboots.at = [2]\nadder.at = [3, 4]\nwumpus.at = [20]\n"
        "pit = false\nbats = false\n",
        encoding="utf-8",
    )
    game = Game(load_pack("yob", [finished / "adder", layout]), seed=1)
    assert "rustle" in game.step("move", 2).percepts
    assert [event.text for event in game.step("move", 3).events] == ["Fangs meet leather."]
    assert game.step("move", 4).cause == "venom"
