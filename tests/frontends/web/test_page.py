"""The page's Python, run here without a browser."""

import random

import pytest
from commands import wumpus_here
from toy import write
from visiting import BUILT_IN, Visitor, text_of

from wumpus.core import Game, Log, LogWriter, load_pack, user_folder, verify
from wumpus.frontends.web.builder.packs import gather
from wumpus.frontends.web.host.lab import Lab


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path)


def test_every_turn_based_pack_without_lua_is_there():
    assert BUILT_IN.left_out.keys() == {"super", "world3d"}
    assert "Lua" in BUILT_IN.left_out["super"]
    assert next(iter(BUILT_IN.catalogue)) == "descent"


@pytest.mark.parametrize("name", BUILT_IN.catalogue)
def test_any_button_or_place_may_be_pressed_and_the_log_verifies(visitor, name):
    rng = random.Random(1)
    visitor.ask("open", f"?pack={name}&seed=1")
    for _ in range(30):
        buttons = visitor.buttons("bar", "bar", "tools").values()
        wishes = [request for request in buttons if request[-1] not in ("replay", "back")]
        wishes += [["click", place] for place in visitor.update.get("offered", [])]
        assert "notices" not in visitor.ask(*rng.choice(wishes))
    verdict = verify(Log(user_folder("logs") / visitor.update["log"]))
    assert (verdict.difference, verdict.genuine, verdict.turns > 1) == ("", True, True)


def test_a_death_gives_the_verdict_and_a_way_back(visitor):
    visitor.ask("open", "?pack=yob&seed=1")
    visitor.ask("click", "11")
    assert "You lost (pit)." in visitor.part("panel")
    assert "gamble" in visitor.part("panel")
    assert "gamble" in visitor.said
    visitor.press("Back to turn 0")
    assert "Turn 0" in visitor.part("panel")


def test_the_link_follows_the_game_in_hand(visitor, tmp_path):
    visitor.ask("open", "?pack=hunt&level=2&seed=5&utm_source=x")
    link = visitor.ask("typed", "again")["link"]
    assert link == "?pack=hunt&level=2&seed=5&game=2"
    assert Visitor(tmp_path).ask("open", link)["map"] == visitor.update["map"]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("?pack=../etc", "there is no game '../etc' here"),
        ("?pack=yob&mod=/tmp/x", "there is no game '/tmp/x' here"),
        ("?pack=yob&seed=one", "seed must be a whole number, not 'one'"),
        ("?pack=yob&game=0", "game must be 1 or more"),
        ("?pack=yob&cave=moon", "cave cannot be moon"),
        ("?daily=tomorrow", "'tomorrow' is no date"),
        ("?pack=" + "x" * 3000, "over 2,000 characters"),
    ],
)
def test_a_bad_link_gives_the_menu_and_a_reason(visitor, link, message):
    update = visitor.ask("open", link)
    assert (update["screen"], message in update["notices"][0]) == ("menu", True)


def test_a_command_is_asked_for_piece_by_piece(visitor):
    visitor.ask("open", "?pack=yob&seed=1")
    visitor.ask("typed", "shoot")
    assert "?" in visitor.said
    visitor.ask("click", "2")
    assert visitor.update["aimed"] == ["2"]
    visitor.ask("typed", "1")
    assert "1> shoot 2 1" in visitor.said
    visitor.ask("typed", "move 99")
    assert "99" in visitor.part("complaint")


def test_marks_and_assistance_last_through_a_reload(visitor, tmp_path):
    visitor.ask("open", "?pack=yob&seed=1")
    visitor.press("Mark")
    visitor.ask("click", "2")
    assert visitor.press("Other")["fill"] == "mark 2 "
    visitor.ask("typed", "mark 2 hole?")
    log = visitor.press("Assist: none")["log"]
    visitor.ask("leave")
    again = Visitor(tmp_path)
    assert "hole?" in again.ask("open", "", log)["map"]
    assert "Assist: proved" in again.part("tools")


def test_old_logs_go_but_never_one_that_can_be_continued(visitor):
    visitor.ask("open", "?pack=textbook&seed=1")
    played = visitor.ask("typed", "left")["log"]
    for _ in range(13):
        visitor.ask("way_in", "textbook", "start")
    names = [path.name for path in user_folder("logs").iterdir()]
    assert (len(names), played in names) == (11, True)
    assert visitor.ask("way_in", "textbook", "continue")["log"] == played


def test_a_named_pack_brings_its_world_and_its_base_and_nothing_else(tmp_path):
    write(tmp_path, "4 4\n3 3\n2 2\n1\n3 0\n", "mine/small.txt")
    write(tmp_path, "a secret", "mine/notes.txt")
    write(tmp_path, 'extends = "textbook"\ntext.intro = "From the base."', "base.toml")
    write(tmp_path, 'extends = "../base.toml"\nworld = "small.txt"', "mine/pack.toml")
    write(tmp_path, 'things.moss = { count = 1, look.glyph = "m" }', "mossy.toml")
    packs = gather([str(tmp_path / "mine"), str(tmp_path / "mossy.toml")])
    assert b"secret" not in b"".join(packs.files.values())
    visitor = Visitor(tmp_path, packs=packs)
    assert (
        visitor.ask("open", "?pack=mine&mod=mossy&seed=1")["link"] == "?pack=mine&mod=mossy&seed=1"
    )
    assert "From the base." in visitor.said


@pytest.mark.parametrize("style", ["ours", "uci", "holder"])
def test_the_lab_scores_each_style_as_eval_does(tmp_path, monkeypatch, style):
    monkeypatch.setattr("wumpus.frontends.web.host.lab._RIVALS", ("logic",))
    monkeypatch.chdir(tmp_path)
    lab = Visitor(tmp_path, Lab)
    code = lab.ask("example", style)["code"]
    lab.ask("score", code, "", "7")
    while "then" in lab.update:
        lab.ask(*lab.update["then"])
    (table,) = lab.update["parts"]["lab-result"]
    mean = text_of(table[2][2][2][0][2][1]).split()[0]
    file = write(tmp_path, code, "MyAI.py" if style == "uci" else "Agent.py")
    assert f" {mean} " in wumpus_here("eval", file, "--games", 100, "--seed", 7).stdout


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\ndef (", 2, "SyntaxError"),
        ("x = 1", 0, "it holds no agent"),
        ("class A:\n    def act(self, frame):\n        print('hi')\n        exit()", 4, "exit()"),
        ("class A:\n    def act(self, frame):\n        return input()", 3, "EOFError"),
        ("class A:\n    def act(self, frame):\n        return 'fly'", 0, "no verb 'fly'"),
    ],
)
def test_the_lab_names_an_error_with_its_line(tmp_path, monkeypatch, code, line, words):
    monkeypatch.chdir(tmp_path)
    lab = Visitor(tmp_path, Lab)
    if lab.ask("watch", code, "", "1").get("screen"):
        lab.ask("step")
    assert (lab.update.get("line", 0), words in lab.part("lab-result")) == (line, True)
    lab.ask("watch", "", "", "")
    lab.server.close()


def test_a_mod_may_fit_only_a_pack_that_is_named_with_it(tmp_path):
    game = write(tmp_path, 'extends = "yob"\nthings.moss.count = 1', "mossy.toml")
    mod = write(tmp_path, 'percepts.damp = { rule = "percept", of = ["moss"] }', "damp.toml")
    assert {"mossy", "damp"} <= gather([str(mod), str(game)]).catalogue.keys()


def test_logs_of_one_name_are_each_judged_by_their_own_rules(visitor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for pack, level, census in (("yob", 1, "1 wumpus"), ("descent", 6, "2 pits")):
        game = Game(load_pack(pack, settings={"level": level}), 1)
        LogWriter.start(game, tmp_path / "upload").close()
        visitor.ask("dropped", "game.log", str(tmp_path / "upload"))
        assert census in visitor.part("panel")
