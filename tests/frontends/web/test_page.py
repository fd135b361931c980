"""The page's Python, run here without a browser."""

import json
import random

import pytest
from commands import wumpus_here
from toy import write
from visiting import BUILT_IN, Visitor, text_of

from wumpus.core import (
    Command,
    Game,
    Log,
    LogWriter,
    Reviewer,
    installed,
    load_pack,
    pack_of,
    play_safely,
    user_folder,
    verify,
)
from wumpus.frontends.web.builder.packs import gather
from wumpus.frontends.web.host.lab import Lab
from wumpus.play.runs import daily


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path)


def test_every_built_in_pack_is_there():
    assert BUILT_IN.entries.keys() == {offer.name for offer in installed().of("pack")}
    assert next(iter(BUILT_IN.entries)) == "descent"


@pytest.mark.parametrize("name", BUILT_IN.entries)
def test_any_button_or_place_may_be_pressed_and_the_log_verifies(visitor, name):
    rng = random.Random(1)
    visitor.ask("open", f"?pack={name}&seed=1")
    for _ in range(30):
        buttons = visitor.buttons("bar", "bar", "tools").values()
        wishes = [request for request in buttons if request[-1] not in ("replay", "back")]
        wishes += [["click", place] for place in visitor.places("offered")]
        assert "notices" not in visitor.ask(*rng.choice(wishes))
    verdict = verify(Log(visitor.log))
    assert (verdict.difference, verdict.genuine, verdict.turns > 1) == ("", True, True)


def test_a_death_gives_the_verdict_and_a_way_back(visitor):
    visitor.ask("open", "?pack=yob&seed=1")
    visitor.ask("click", "11")
    assert "You lost: you fell into a pit." in visitor.part("panel")
    assert "gamble" in visitor.part("panel")
    assert "gamble" in visitor.said
    visitor.press("Back to turn 0")
    assert "Turn 0" in visitor.part("status")


def test_a_games_last_move_is_shown_before_its_review_is_made(visitor, monkeypatch):
    visitor.ask("open", "?pack=yob&seed=1")
    with monkeypatch.context() as patch:
        patch.delattr("wumpus.play.runs.session.Run.review")
        shown = json.loads(visitor.server.handle('["click", "11"]'))
    assert text_of(shown["parts"]["panel"]) == "You lost: you fell into a pit."
    assert shown["map"]["svg"].count("data-place") < 20
    assert shown["parts"]["status"] == []
    verdict = json.loads(visitor.server.handle('["sum_up"]'))
    assert ("gamble" in text_of(verdict["parts"]["panel"]), "map" in verdict) == (True, False)
    assert visitor.ask(*verdict["then"])["map"]["svg"].count("data-place") == 20


def test_a_winning_move_waits_for_the_review_of_no_move_but_itself(visitor, monkeypatch):
    *moves, last = play_safely(Game(load_pack("textbook", settings={"fair": True}), 2)).commands
    visitor.ask("open", "?pack=textbook&fair=true&seed=2")
    for command in moves:
        visitor.ask(*visitor.ask("typed", str(command))["then"])
    judged = []
    judge = Reviewer.judge
    monkeypatch.setattr(Reviewer, "judge", lambda *args: judged.append(args[1]) or judge(*args))
    visitor.ask("typed", str(last))
    assert "Medal: unaided" in visitor.part("panel")
    assert list(map(str, judged)) == [str(last)]


def test_the_link_follows_the_game_in_hand(visitor, tmp_path):
    visitor.ask("open", "?pack=hunt&level=2&seed=5&utm_source=x")
    visitor.ask("typed", "again")
    link = visitor.link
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
    assert visitor.places("aimed") == ["2"]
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
    visitor.press("Assist: none")
    again = visitor.reloaded(tmp_path)
    assert "hole?" in again.update["map"]["svg"]
    assert "Assist: proved" in again.part("tools")


def test_no_played_game_is_removed_and_no_unplayed_one_is_kept(visitor):
    played = set()
    for _ in range(12):
        visitor.ask("way_in", "textbook", "start")
        visitor.ask("typed", "forfeit")
        played.add(visitor.log)
        visitor.ask("way_in", "textbook", "start")
    assert visitor.ask("games", 5)["screen"] == "games"
    assert set(user_folder("logs").iterdir()) == played
    assert visitor.part("menu").count("Delete") == 5
    visitor.press("Show more")
    visitor.press("Delete")
    assert visitor.part("menu").count("Delete") == len(list(user_folder("logs").iterdir())) == 11


@pytest.mark.parametrize(
    ("link", "screen", "notice"),
    [
        ("?pack=yob&seed=3&gclid=abc", "game", "'gclid' in this link is not understood"),
        ("?pack=hunt&levle=2", "game", "Did you mean 'level'?"),
        ("?pack=yob&seed=", "game", "'seed' has no value"),
        ("?pak=yob", "menu", "Did you mean 'pack'?"),
        ("?seed=3", "menu", "names no pack"),
        ("?daily=2027-01-31&seed=3", "game", "the rest of this link is ignored"),
    ],
)
def test_what_is_not_understood_of_a_link_gets_a_notice(visitor, link, screen, notice):
    update = visitor.ask("open", link)
    assert update["screen"] == screen
    assert notice in update["notices"][0]


def test_a_form_with_empty_fields_gets_no_notice(visitor):
    assert "notices" not in visitor.ask("start", "pack=hunt&level=&seed=")


def test_a_log_keeps_its_own_link_when_the_packs_are_put_in_another_order(tmp_path):
    names = [str(write(tmp_path, 'extends = "textbook"', f"{name}.toml")) for name in "ab"]
    visitor = Visitor(tmp_path, packs=gather(names))
    visitor.ask("open", "?pack=a&seed=1")
    visitor.ask("typed", "left")
    visitor.ask("menu")
    for packs, link in ((names[::-1], "?pack=a&seed=1"), (names[1:], "")):
        later = Visitor(tmp_path, packs=gather(packs))
        later.ask("way_in", "", "continue")
        assert later.link == link
        later.ask("menu")


@pytest.mark.parametrize(("lines", "words"), [([], "New words."), (["left"], "Old words.")])
def test_a_reload_brings_a_rebuilt_pack_unless_the_game_has_begun(tmp_path, lines, words):
    def site_with(intro):
        pack = write(tmp_path, f'extends = "textbook"\ntext.intro = "{intro}"')
        return Visitor(tmp_path, packs=gather([str(pack)]))

    visitor = site_with("Old words.")
    visitor.ask("open", "?pack=toy&seed=1")
    for line in lines:
        visitor.ask("typed", line)
    request = visitor.update["address"]["request"]
    visitor.server._host.close()
    later = site_with("New words.")
    later.ask(*request)
    assert words in later.said


@pytest.mark.parametrize("query", ["hunt&level=2&seed=1", "descent&level=3&seed=1", "super&seed=1"])
def test_a_reload_before_the_first_move_keeps_the_log_and_its_marks(visitor, tmp_path, query):
    visitor.ask("open", f"?pack={query}")
    visitor.ask("typed", f"mark {visitor.places('offered')[0]} hole?")
    again = visitor.reloaded(tmp_path)
    assert (again.log, "hole?" in again.update["map"]["svg"]) == (visitor.log, True)


def test_a_move_chosen_on_a_screen_that_another_tab_has_outdated_is_not_played(
    visitor, tmp_path, monkeypatch
):
    monkeypatch.setattr("wumpus.core.log.writer.lock", lambda _: True)  # A tab has its own files.
    visitor.ask("open", "?pack=textbook&seed=1")
    visitor.ask("typed", "left")
    other = Visitor(tmp_path)
    other.ask("way_in", "textbook")
    other.ask("typed", "left")
    update = visitor.ask("begin", "forward", changed=[other.log])
    assert "another tab" in update["notices"][0]
    assert "Facing westTurn 2" in visitor.part("status")


def test_a_daily_that_was_open_in_an_older_tab_leaves_the_first_try_standing(visitor, tmp_path):
    visitor.ask("way_in", "daily")
    newer = Visitor(tmp_path)
    newer.ask("way_in", "daily")
    game = Game(pack_of(Log(newer.log)), Log(newer.log).seed)
    agent = installed().find("agent", "logic").load()()
    agent.study(game.level.claims)
    agent.begin(game.level.presentation.verbs)
    while game.frame.status == "playing":
        game.step(command := Command.of(agent.act(game.frame)))
        newer.ask("begin", str(Command(command.verb, command.args)))
    visitor.ask("catch_up", changed=user_folder("records").iterdir())
    visitor.ask("click", visitor.places("offered")[0])
    visitor.ask("menu")
    assert "Today: won" in visitor.part("menu")
    visitor.press("See result")
    assert "Wumpus" in visitor.press("Share result")["copy"]


def test_a_daily_that_was_left_midway_is_continued(visitor, tmp_path):
    visitor.ask("open", "?daily=" + daily.today().isoformat())
    game = Game(pack_of(Log(visitor.log)), Log(visitor.log).seed)
    visitor.ask("typed", str(play_safely(game).commands[0]))
    visitor.ask("menu")
    again = visitor.reloaded(tmp_path)
    assert "Today: under way" in again.part("menu")
    assert again.buttons("menu")["Continue"] == ["way_in", "daily", "continue"]
    again.press("Continue")
    assert "Turn 1" in again.part("status")


def test_a_new_game_does_not_lose_the_level_that_was_reached(visitor):
    visitor.ask("open", "?pack=descent&seed=1")
    game = Game(load_pack("descent"), 1)
    for _ in range(3):
        for command in [*play_safely(game).commands, "again"]:
            game.step(command)
            visitor.ask("typed", str(command))
    visitor.ask("way_in", "descent", "start")
    visitor.ask("click", visitor.places("offered")[0])
    visitor.ask("menu")
    visitor.press("Play level 4")
    assert "Level 4 of 12" in visitor.part("heading")


def test_keys_and_words_do_what_they_do_in_the_window(visitor):
    visitor.ask("open", "?pack=ti99&seed=1")
    visitor.ask("key", " ")
    visitor.ask("key", "ArrowUp")
    assert "1> shoot north" in visitor.said
    visitor.ask("open", "?pack=ti99&seed=1")
    visitor.ask("key", "ArrowUp")
    assert "Tunnel 8" in visitor.part("status")
    visitor.ask("open", "?pack=yob&seed=1")
    visitor.ask("typed", "help")
    assert "pinch" in visitor.part("extra")
    assert "wumpus run" not in visitor.part("extra")
    visitor.ask("click", "11")
    visitor.ask("typed", "b")
    assert "Turn 0" in visitor.part("status")


def test_a_real_time_game_goes_a_tile_at_a_time_by_key_button_or_click(visitor):
    visitor.ask("open", "?pack=world3d&seed=1")
    visitor.ask("key", "ArrowRight")
    visitor.press("East")
    visitor.ask("click", "4,1")
    assert "Tile [4,1]" in visitor.part("status")
    visitor.ask("click", "7,7")
    assert "next to yours" in visitor.part("complaint")
    visitor.press("Shoot W")
    assert "Arrows shot1" in visitor.part("status")


def test_a_turn_has_the_windows_sounds_with_their_captions(visitor):
    visitor.ask("open", "?pack=yob&seed=1")
    visitor.ask("click", "11")
    [sound] = visitor.last_move["sounds"]
    assert (sound["address"], sound["caption"]) == ("assets/fall", "♪ fall")


def test_an_opened_log_is_still_there_after_a_reload(visitor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(load_pack("textbook"), 1)
    with LogWriter.start(game, tmp_path / "upload"):
        game.step("left")
    visitor.ask("dropped", "theirs.log", str(tmp_path / "upload"))
    visitor.press("On")
    (tmp_path / "theirs.log").unlink()
    assert "Facing north" in visitor.reloaded(tmp_path).part("status")
    assert not user_folder("logs").exists()


def test_a_named_pack_brings_its_world_and_its_base_and_nothing_else(tmp_path):
    write(tmp_path, "4 4\n3 3\n2 2\n1\n3 0\n", "mine/small.txt")
    write(tmp_path, "a secret", "mine/notes.txt")
    write(tmp_path, 'extends = "textbook"\ntext.intro = "From the base."', "base.toml")
    write(tmp_path, 'extends = "../base.toml"\nworld = "small.txt"', "mine/pack.toml")
    write(tmp_path, 'things.moss = { count = 1, look.glyph = "m" }', "mossy.toml")
    packs = gather([str(tmp_path / "mine"), str(tmp_path / "mossy.toml")])
    assert b"secret" not in b"".join(packs.files.values())
    visitor = Visitor(tmp_path, packs=packs)
    visitor.ask("open", "?pack=mine&mod=mossy&seed=1")
    assert visitor.link == "?pack=mine&mod=mossy&seed=1"
    assert "From the base." in visitor.said


RANDOM_AGENT = """import random
OPENING = random.choice(["left", "right"])
class Dizzy:
    def act(self, frame):
        return random.choice([OPENING, "forward", "forward", "grab", "climb"])
"""


@pytest.mark.parametrize("style", ["ours", "uci", "holder", "random"])
def test_the_lab_scores_each_style_as_eval_does(tmp_path, monkeypatch, style):
    monkeypatch.setattr("wumpus.frontends.web.host.lab._RIVALS", ("logic",))
    monkeypatch.chdir(tmp_path)
    lab = Visitor(tmp_path, Lab)
    code = RANDOM_AGENT
    if style != "random":
        [code] = lab.ask("example", style)["drafts"].values()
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
    assert {"mossy", "damp"} <= gather([str(mod), str(game)]).entries.keys()


def test_logs_of_one_name_are_each_judged_by_their_own_rules(visitor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for pack, level, census in (("yob", 1, "1 wumpus"), ("descent", 6, "2 pits")):
        game = Game(load_pack(pack, settings={"level": level}), 1)
        LogWriter.start(game, tmp_path / "upload").close()
        visitor.ask("dropped", "game.log", str(tmp_path / "upload"))
        assert census in visitor.part("panel")


def test_a_log_of_several_games_says_so_before_it_is_deleted(visitor):
    visitor.ask("way_in", "textbook", "start")
    for line in ("forfeit", "again", "forfeit", "again"):
        visitor.ask("typed", line)
    update = visitor.ask("games", 5)
    assert "The last of 2 games." in visitor.part("menu")
    assert "Delete all 2 games in this log" in str(update)


def test_a_beginners_hint_with_no_odds_is_not_called_an_estimate(visitor):
    visitor.ask("open", "?pack=descent&level=1&seed=1")
    visitor.ask("typed", "hint all")
    assert "safe" in visitor.part("panel")
    assert "estimate" not in visitor.part("panel")
