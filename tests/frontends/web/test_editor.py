"""The editor's screen and the links to drawn worlds, without a browser."""

import json
import random
import shutil
from pathlib import Path

import pytest
from commands import EXAMPLES, wumpus_here
from toy import write
from visiting import Visitor

from wumpus.core import Game, Log, load_pack, pack_of, play_safely, user_folder
from wumpus.frontends.web.builder.packs import gather
from wumpus.play.editing import codes
from wumpus.play.editing.drawing import Drawing

HOLDERS_FILE = "size 4\nwumpus 1 3\ngold 2 3\npit 3 1\npit 3 3\npit 4 4\n"


@pytest.fixture
def visitor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The page changes folder to open a file.
    return Visitor(tmp_path)


def drop(visitor, name, content):
    Path("upload").write_bytes(content if isinstance(content, bytes) else content.encode())
    return visitor.ask("dropped", name, str(Path("upload").resolve()))


def link_of(visitor):
    return visitor.ask("try")["then"][1]


def things(visitor):
    return visitor.server._screen.editor.drawing.things


def test_a_dropped_world_is_judged_after_it_is_shown(visitor):
    update = drop(visitor, "lecture.txt", HOLDERS_FILE.replace("\n", "\r\n").encode("utf-16"))
    assert (update["screen"], update["then"]) == ("edit", ["judge"])
    assert "lecture" in visitor.part("heading")
    assert "then" not in visitor.ask("judge")
    assert visitor.part("status").startswith("Fair: par ")
    assert "[2,2] is safe" in visitor.part("extra")


def test_a_link_plays_with_hints_a_review_and_a_medal_of_its_own(visitor, tmp_path):
    visitor.ask("open", "?edit&pack=descent&level=2&seed=5")
    link = link_of(visitor)
    name, file = visitor.ask("save", "pack")["download"]
    pack = write(tmp_path, Path(file).read_text(encoding="utf-8"), name)
    visitor.ask("open", link + "&fbclid=x")
    assert "fbclid" in visitor.update["notices"][0]
    assert visitor.link == link
    commands = play_safely(Game(pack_of(Log(visitor.log)), 1)).commands
    visitor.ask("typed", "hint all")
    assert "safe" in visitor.part("panel")
    visitor.ask("typed", str(commands[0]))
    shutil.rmtree(tmp_path / "site")  # A reload keeps only the player's files.
    visitor = visitor.reloaded(tmp_path)
    assert visitor.link == link
    for command in commands[1:]:
        visitor.ask("typed", str(command))
    assert "Medal: proved." in visitor.part("panel")
    assert "Every command was safe. For unaided" in visitor.part("panel")
    assert "the same only under" in wumpus_here("replay", visitor.log, "--verify", status=1).stdout
    wumpus_here("replay", visitor.log, "--verify", "--pack", pack)
    records = json.loads(wumpus_here("records", "--json").stdout)
    assert [record["medals"] for record in records.values()] == [{"2": "proved"}]
    assert "descent" not in records
    for word in ("medals", "review", "seed", "again", "help"):
        assert "notices" not in visitor.ask("typed", word), word
    assert visitor.ask("menu")["screen"] == "menu"
    visitor.ask("games")
    assert "A drawn world · The DescentMedal" in visitor.part("menu")


def test_a_drawn_worlds_title_and_link_come_along_in_an_export(visitor, tmp_path, monkeypatch):
    drop(visitor, "lecture.txt", HOLDERS_FILE)
    link = link_of(visitor)
    visitor.ask("open", link)
    assert "Par" in visitor.part("status")
    visitor.ask("typed", "climb")
    log = visitor.log
    export = Path(visitor.ask("export", {})["download"][1]).read_bytes()
    monkeypatch.setenv("WUMPUS_HOME", str(tmp_path / "elsewhere"))
    elsewhere = Visitor(tmp_path)
    assert "and 1 drawing." in drop(elsewhere, "games.zip", export)["notices"][0]
    assert "lecture · Wumpus World" in elsewhere.part("menu")
    elsewhere.ask("resume", log.name)
    assert elsewhere.link == link


def test_an_export_that_was_cut_short_is_not_taken_for_a_log(visitor):
    export = Path(visitor.ask("export", {"mine": "pass"})["download"][1]).read_bytes()
    [notice] = drop(visitor, "games.ZIP", export[:-30])["notices"]
    assert ("zip" in notice, "log" in notice) == (True, False)


def test_a_grids_links_are_kept_drawn_and_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    visitor = Visitor(tmp_path, packs=gather([EXAMPLES / "packs" / "museum"]))
    update = visitor.ask("open", "?edit&pack=museum&seed=1")
    assert "[11,1]: empty; linked to [1,8]" in update["map"]["svg"]
    visitor.press("Link")
    visitor.ask("stroke", "1,1")
    assert "From square [1,1]" in visitor.part("lesson")
    visitor.ask("stroke", "1,8")
    assert "linked to [11,1]" not in visitor.update["map"]["svg"]
    link = link_of(visitor)
    assert "linked" not in visitor.ask("game", "textbook")["map"]["svg"]
    visitor.ask("open", link)
    visitor.ask("typed", "climb")
    assert "Square [1,8]" in visitor.part("status")


def test_editing_the_game_in_hand_shows_its_deal_and_counts_as_aid(visitor):
    visitor.ask("open", "?pack=yob&fair=true&seed=4")
    log, game = visitor.log, Game(load_pack("yob", settings={"fair": True}), 4)
    first, *rest = play_safely(game).commands
    visitor.ask("typed", str(first))
    assert visitor.ask("edit_game")["screen"] == "edit"
    assert things(visitor)["player"] == (game.frame.at,)
    assert "wumpus" in game.reveal().places[things(visitor)["wumpus"][0]].things
    assert link_of(visitor).startswith("?pack=yob&world=")
    visitor.ask("resume", log.name)
    for command in rest:
        visitor.ask("typed", str(command))
    assert json.loads(wumpus_here("records", "--json").stdout)["yob"]["medals"] == {"1": "proved"}


@pytest.mark.parametrize("query", ["?daily=2027-01-08", "?pack=abyss&depth=2&seed=1"])
def test_a_puzzle_and_then_its_link_can_be_edited(visitor, query):
    visitor.ask("open", query)
    visitor.ask("edit_game")
    drawn, link = things(visitor), link_of(visitor)
    visitor.ask("open", link)
    visitor.ask("edit_game")
    assert (things(visitor), link_of(visitor)) == (drawn, link)


def test_a_reload_and_a_second_tab_lose_nothing(visitor, tmp_path):
    visitor.ask("open", "?edit&pack=textbook")
    visitor.press("Pit")
    visitor.ask("stroke", "2,2")
    other = Visitor(tmp_path)
    other.ask("open", "?edit")
    other.ask("stroke", "3,3")
    changed = list(user_folder("drawings").iterdir())
    visitor.ask("catch_up", changed=changed)
    visitor.ask("stroke", "4,4")
    visitor = visitor.reloaded(tmp_path)
    assert things(visitor) == {"pit": ((2, 2), (4, 4)), "player": ((1, 1),), "wumpus": ((3, 3),)}
    visitor.press("Undo")
    assert things(visitor)["pit"] == ((2, 2),)


def test_a_title_is_one_step_and_its_field_is_left_alone_while_it_is_typed(visitor):
    visitor.ask("open", "?edit")
    field = visitor.press("World")["parts"]["extra"]
    for text in ("M", "My", "My ", "My cave"):
        assert visitor.ask("title", text)["parts"]["extra"] == field
    assert visitor.update["title"] == "My cave"
    assert visitor.press("Undo")["title"] == "A drawn world"


def test_a_game_of_another_shape_starts_another_drawing(visitor):
    drop(visitor, "lecture.txt", HOLDERS_FILE)
    assert "kept under Open" in visitor.ask("game", "hunt")["notices"][0]
    assert "needs a board" in visitor.ask("game", "ti99")["notices"][0]
    visitor.press("Open")
    visitor.press("4 by 4")
    assert things(visitor)["gold"] == ((2, 3),)


def test_a_large_world_is_judged_when_that_is_asked_for(visitor):
    visitor.ask("open", "?edit&pack=textbook")
    visitor.ask("side", 0, "40")
    assert "then" not in visitor.update
    assert visitor.press("Judge this world")["then"] == ["judge"]
    for wrong in ("41", "", "-1", "2.5", "9" * 5000):
        visitor.ask("side", 0, wrong)
        assert "1 to 40" in visitor.part("lesson")


CODE = codes.code_of(Drawing({"player": ((1, 1),)}, size=(2, 2)))


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (f"?pack=textbook&world={CODE[:-6]}", "cut short"),
        ("?pack=textbook&world=", "damaged"),
        ("?edit&pack=textbook&world=/etc/passwd", "damaged"),
        ("?pack=textbook&world=1" + "A" * 500_000, "too large"),
        (f"?world={CODE}", "names no pack"),
        (f"?pack=../site/x.toml&world={CODE}", "no game"),
        (f"?pack=yob&world={CODE}", "needs a cave"),
        (f"?edit&pack=yob&world={CODE}", "needs a cave"),
    ],
    ids=range(8),
)
def test_a_bad_link_gets_a_message_and_keeps_nothing(visitor, query, message):
    update = visitor.ask("open", query)
    assert update["screen"] == "menu"
    assert message in update["notices"][0]
    assert not user_folder("drawings").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "size 4\nwumpus 9 9\ngold 2 2\n", "a.txt:2: "),
        ("a.txt", "size 90\nwumpus 9 9\ngold 2 2\n", "too large for the editor"),
        ("a.png", b"\x89PNG\0\0\0", "a.png"),
        ("a.txt", "", "empty"),
        ("a.toml", "[things", "a.toml:1"),
    ],
)
def test_a_bad_file_gets_a_message_and_the_drawing_stays(visitor, name, content, message):
    before = visitor.ask("open", "?edit")["address"]
    assert message in drop(visitor, name, content)["notices"][0]
    assert visitor.ask("undo")["address"] == before


def test_a_sites_own_pack_is_drawn_for_and_its_download_opens_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = 'extends = "yob"\n[things.moss]\ncount = 1\n'
    pack = write(tmp_path, text, "own/mossy/pack.toml").parent
    visitor = Visitor(tmp_path, packs=gather([pack]))
    visitor.ask("open", "?edit&pack=mossy&seed=1")
    drawn, link = things(visitor), link_of(visitor)
    name, file = visitor.ask("save", "pack")["download"]
    text = Path(file).read_text()
    assert "moss" in Game(load_pack(write(tmp_path, text, f"own/{name}")), 1).level.kinds
    drop(visitor, name, text)
    assert (things(visitor), "notices" in visitor.update) == (drawn, False)
    assert visitor.ask("open", link)["screen"] == "game"


@pytest.mark.parametrize("pack", ["textbook", "descent"])
def test_any_button_or_key_may_be_pressed(visitor, pack):
    dice, screen = random.Random(2), visitor.ask("open", f"?edit&pack={pack}")
    for _ in range(120):
        visitor.update = screen
        wishes = [*visitor.buttons(*screen["parts"]).values(), *screen["keys"].values()]
        update = visitor.ask(*dice.choice([*wishes, *[["stroke"], ["judge"]] * 4]))
        assert "notices" not in update
        if "screen" in update:
            screen = update
