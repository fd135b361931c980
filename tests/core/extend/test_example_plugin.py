"""Build examples/plugin, install it in a fresh environment, and use it as a player would."""

import json

import pytest
from commands import BOOK_WORLD, EXAMPLES, GAS, as_json, wait_for, wumpus
from environments import Environment, build_wheel
from PIL import Image, ImageChops
from xvfb import Driver, display_env

PLUGIN = EXAMPLES / "plugin"
# North of cell 1 lie 2, 8 and 20.
LAYOUT = "[things]\nhoney.at = [2]\ngas.at = [8]\nmask.at = [4]\nwumpus.at = [20]\nbees.at = [5]\n"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(PLUGIN, tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("venv"))
    environment.install(wheel)
    return environment


@pytest.fixture
def run(tmp_path):
    """The arguments that play the honeycomb with gas, in a fixed layout, logged to run.jsonl."""
    (tmp_path / "layout.toml").write_text(LAYOUT, encoding="utf-8")
    mods = ("--mod", GAS, "--mod", tmp_path / "layout.toml")
    return ("run", "honeycomb", *mods, "--log", tmp_path / "run.jsonl")


def test_its_own_tests_and_checks_pass(environment):
    assert "6 passed" in environment.module("pytest", "-p", "no:cacheprovider", PLUGIN).stdout
    assert "no faults, no warnings" in environment.wumpus("check", "honeycomb").stdout


def test_its_parts_are_listed_there_and_nowhere_else(environment):
    listing = environment.wumpus("list").stdout
    for part in ("wumpus-honeycomb", "hexagons", "sticky", "ahead", "explorer", "ticker"):
        assert part in listing
    assert "honeycomb" not in wumpus("list").stdout


def test_it_plays_with_gas_in_text(environment, run):
    told = environment.wumpus(*run, "--frontend", "text", typed="f\nmap\nf\nf\n").stdout
    for words in (
        "knees in honey",
        "munching",
        "Something hisses",
        "boot free",
        "burns your lungs",
    ):
        assert words in told


def test_its_frontend_shows_any_pack(environment, tmp_path):
    args = ("--frontend", "ticker")
    log = tmp_path / "run.jsonl"
    played = environment.wumpus("run", "textbook", *args, "--log", log, typed="fly\nclimb\n")
    first, refusal, last = played.stdout.splitlines()
    assert "no verb 'fly'" in refusal
    assert last.startswith("1 | over at [1,1] |")
    assert environment.wumpus("replay", log, *args).stdout.splitlines() == [first, last]


@pytest.mark.window
@pytest.mark.parametrize("view", ["map", "first-person"])
def test_it_plays_with_gas_in_the_window(environment, run, xvfb, view):
    log = run[-1]
    command = [environment.python, "-m", "wumpus", *run, "--frontend", "arcade", "--view", view]
    with Driver(xvfb, command) as window:
        for lines in (3, 4, 5):
            window.press("Up")
            wait_for(
                lambda n=lines: log.exists() and log.read_bytes().count(b"\n") == n, "the step"
            )
    assert json.loads(log.read_bytes().splitlines()[-1])["frame"]["cause"] == "poison"


@pytest.mark.window
def test_both_views_draw_its_log_where_it_is_not_installed(environment, run, xvfb, tmp_path):
    environment.wumpus(*run, "--frontend", "jsonl", typed=as_json("forward") + as_json("right"))
    pictures = []
    for view in ("map", "first-person"):
        path = tmp_path / f"{view}.png"
        wumpus("replay", run[-1], "--view", view, "--screenshot", path, env=display_env(xvfb))
        with Image.open(path) as picture:
            scene = picture.convert("RGB").crop((0, 0, picture.width * 2 // 3, picture.height))
        colours = scene.getcolors(1 << 24)
        waxen = sum(count for count, (red, _, blue) in colours if red > blue + 40)
        assert waxen > scene.width * scene.height / 50, f"no cells in the {view} view"
        pictures.append(scene)
    assert ImageChops.difference(*pictures).getbbox()


def test_its_log_replays_after_it_is_uninstalled(wheel, run, tmp_path):
    environment, log = Environment(tmp_path / "venv"), run[-1]
    environment.install(wheel)
    played = environment.wumpus(*run, "--frontend", "jsonl", typed=as_json("forward") * 3)
    environment.wumpus("replay", log, "--verify", "--pack", *run[1:-2])
    environment.uninstall("wumpus-honeycomb")

    assert environment.wumpus("replay", log, "--frontend", "jsonl").stdout == played.stdout
    assert "burns your lungs" in environment.wumpus("replay", log).stdout
    for args in (("replay", log, "--verify"), ("run", "--resume", log)):
        assert "pip install wumpus-honeycomb" in environment.wumpus(*args, status=2).stderr


def test_its_observer_notes_each_loss_once_and_its_command_draws_them(environment, tmp_path):
    assert "no loss is noted" in environment.wumpus("graves", "textbook", status=2).stderr
    log, typed = tmp_path / "a.log", "forward\nforward\nagain\n" * 2
    args = ("--world", BOOK_WORLD, "--frontend", "headless", "--log", log, "--observer", "graves")
    environment.wumpus("run", *args, typed=typed)
    environment.wumpus("replay", log, "--observer", "graves")
    drawn = environment.wumpus("graves", "textbook").stdout
    assert drawn == "Losses in textbook: 2\n. . #\n   [3,1] ## 2\n"
