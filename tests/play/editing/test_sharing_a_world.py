import base64
import json
import random
import shlex
import zlib
from contextlib import suppress

import pytest
from drawing import base_game, editor_of, grid, touch

from wumpus.core import Game, Refused, WumpusError, list_packs, load_pack, play_safely
from wumpus.core.testing import random_command
from wumpus.play.editing import codes, edits, starts, world_files
from wumpus.play.editing.editor import WALL
from wumpus.play.editing.ruleset import rules_of
from wumpus.play.words.wording import compass

GAMES = [(entry.name, {}) for entry in list_packs() if not entry.mod and entry.name != "ti99"]
GAMES += [
    ("descent", {"level": "9", "fair": "false"}),
    ("daily", {"weekday": "friday"}),
    ("hunt", {"advanced": "false", "level": "3"}),
    ("abyss", {"depth": "3"}),
]


def code_for(data):
    text = data if isinstance(data, bytes) else json.dumps(data).encode()
    return "1" + base64.urlsafe_b64encode(zlib.compress(text)).decode()


def world_of(game):
    return {
        at: (known.things, known.exits, known.solid) for at, known in game.reveal().places.items()
    }


@pytest.mark.parametrize(("pack", "settings"), GAMES)
def test_a_dealt_game_keeps_its_world_and_rules_through_a_link_and_a_pack(tmp_path, pack, settings):
    base = base_game(tmp_path, pack, **settings)
    dealt = Game(base.pack, 3)
    drawing = codes.drawing_in(codes.code_of(starts.of_game(dealt)))
    download = world_files.as_pack(base.simplified(), drawing)
    (path := tmp_path / download.name).write_text(download.text)

    game = Game(load_pack(path), 99)

    assert (world_of(game), game.frame.at) == (world_of(dealt), dealt.frame.at)
    rules, theirs = rules_of(game.level), rules_of(dealt.level)
    theirs["rules"] = {
        name: rule for name, rule in theirs["rules"].items() if name in rules["rules"]
    }
    rules["stats"] = {name: n for name, n in rules.get("stats", {}).items() if name != "par"}
    assert rules == {"stats": {}} | theirs
    assert dealt.level.table["rules"].keys() - rules["rules"].keys() <= {"fair", "puzzle"}
    ruleset, reopened = starts.of_file(path)
    assert (
        base_game(tmp_path, ruleset.pack, **ruleset.settings).text_with(reopened) == download.text
    )


@pytest.mark.parametrize("maze", ["easy", "pro"])
def test_a_dealt_board_plays_as_it_did_under_other_numbers(tmp_path, maze):
    base = base_game(tmp_path, "ti99", maze=maze)
    dice = random.Random(1)
    for seed in range(3):
        dealt = Game(base.pack, seed)
        drawing = codes.drawing_in(codes.code_of(starts.of_game(dealt)))
        (path := tmp_path / "drawn.toml").write_text(base.simplified().text_with(drawing))
        drawn = Game(load_pack(path), seed)
        assert starts.of_file(path)[1] == drawing
        while dealt.frame.status == "playing" and dealt.frame.turn < 40:
            way = dice.choice(dealt.knowledge().places[dealt.frame.at].ways)[0]
            ours, theirs = (game.step("go", compass(way)) for game in (drawn, dealt))
            if any(event.id == "carried" for event in theirs.events):
                break
            assert (ours.status, ours.percepts) == (theirs.status, theirs.percepts)
            squares = {game.knowledge().places[game.frame.at].plan for game in (drawn, dealt)}
            assert len(squares) == 1


def test_a_shared_world_has_the_par_of_its_verdict_if_it_is_fair(tmp_path):
    editor = grid(tmp_path)
    game = Game(editor.base.pack_to_share(editor.drawing), 1)
    assert game.frame.stats["par"] == editor.judge().par == len(play_safely(game).commands)
    touch(editor, "pit", (2, 1))
    assert "par" not in Game(editor.base.pack_to_share(editor.drawing), 1).frame.stats


def test_settings_that_only_shape_the_world_are_left_out(tmp_path):
    base = base_game(tmp_path, "textbook", width="6", fair="true", pit_chance="0.1")
    assert base.simplified().ruleset.settings == {"pit_chance": "0.1"}


def played(pack):
    game, dice, seen = Game(pack, 1), random.Random(4), []
    while game.frame.status == "playing" and len(seen) < 40:
        with suppress(Refused):
            game.step(random_command(game.frame, game.level.presentation.verbs, dice))
        seen.append((game.frame.at, game.frame.percepts, game.frame.stats, game.frame.status))
    return seen


@pytest.mark.parametrize(
    ("pack", "own"),
    [
        ("textbook", "holder"), ("textbook-uci", "uci"), ("textbook-uci", "lay"), ("bth", "bth"),
        ("hcmus", "hcmus"), ("world3d", "tile-map"), ("hunt", "json-level"), ("yob", "json-level"),
    ],
)  # fmt: skip
def test_the_games_own_file_plays_as_the_pack_does(tmp_path, pack, own):
    editor = editor_of(tmp_path, pack, seed=3)
    files = {each.format: each for each in world_files.as_world_files(editor.base, editor.drawing)}
    (path := tmp_path / files[own].name).write_text(files[own].text)
    assert shlex.split(files[own].command) == ["wumpus", "run", pack, "--world", path.name]
    settings = {"shuffle": False} if pack == "hunt" else {}
    from_file = load_pack(pack, world=path, settings=settings)
    assert played(from_file) == played(editor.base.pack_with(editor.drawing))
    assert starts.of_file(path)[1].things.keys() >= editor.drawing.things.keys()


def test_no_file_is_offered_that_would_lose_a_wall_or_a_levels_rules(tmp_path):
    walled = grid(tmp_path, {"wumpus": [(1, 3)], "gold": [(2, 3)], WALL: [(2, 2)]})
    for editor in (walled, editor_of(tmp_path, "descent", seed=1)):
        assert list(world_files.as_world_files(editor.base, editor.drawing)) == []


def test_a_code_names_no_thing(tmp_path):
    code = codes.code_of(grid(tmp_path).drawing)
    assert code.replace("-", "").replace("_", "").isalnum()
    assert not any(word in code for word in ("wumpus", "gold", "pit"))


def test_a_released_code_still_opens():
    drawing = codes.drawing_in(
        "1eNqrVirJyMxLL1ayqlZKz89JUbKKjjbSMY6N1VEqyEmsTC0CCRjqGMbG1uooFWdWpQL5JjomsbUAGW4SBw"
    )
    assert (drawing.size, drawing.things["gold"]) == ((4, 4), ((2, 3),))


def test_a_code_that_is_cut_or_changed_never_gives_another_world(tmp_path):
    drawing = grid(tmp_path).drawing
    code = codes.code_of(drawing)
    for index in range(len(code)):
        with pytest.raises(WumpusError, match="damaged"):
            codes.drawing_in(code[:index])
        for letter in "A_é":
            with suppress(WumpusError):
                assert codes.drawing_in(code[:index] + letter + code[index + 1 :]) == drawing


PLAYER = {"things": {"player": [[1, 1]]}, "size": [2, 2]}


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1" + "A" * 6000, "too large"),
        (code_for(b" " * 4_000_000), "too large"),
        (code_for(b"[" * 50_000), "holds no world"),
        (code_for(b'{"title": "\xff"}'), "holds no world"),
        (code_for(PLAYER | {"rules": {"x": {"script": "error()"}}}), "unknown field"),
        (code_for(PLAYER | {"things": {"player": {"script": "x"}}}), "holds no world"),
        (code_for(PLAYER | {"size": [10**9, 10**9]}), "from 1 to 40"),
        (code_for(PLAYER | {"walls": [[1, 1]]}), "no place"),
        (code_for(PLAYER | {"title": "\x1b[2J"}), "one line"),
        (code_for({"things": {"player": [1]}, "spots": [[0, 0]], "tunnels": [[2]]}), "no room"),
        (code_for({"things": {}, "size": [2, 2]}), "player"),
    ],
    ids=range(11),
)
def test_a_code_that_is_no_world_is_refused(code, message):
    with pytest.raises(WumpusError, match=message):
        codes.drawing_in(code)


def test_a_world_for_another_game_is_refused(tmp_path):
    with pytest.raises(WumpusError, match="needs a cave"):
        base_game(tmp_path, "yob").pack_with(grid(tmp_path).drawing)
    with pytest.raises(WumpusError, match="no such thing as 'gas'"):
        base_game(tmp_path, "textbook").pack_with(
            grid(tmp_path, {"gas": [(2, 2)]}, "hcmus").drawing
        )


def test_a_world_too_large_for_a_link_is_not_given_one(tmp_path):
    editor, dice = editor_of(tmp_path, "hcmus"), random.Random(1)
    editor.resize(40, 40)
    drawing = editor.drawing
    for kind in ("pit", "gold", "gas", "potion"):
        drawing = edits.put(drawing, kind, dice.sample(drawing.places, 800))
    with pytest.raises(WumpusError, match="too large for a link"):
        codes.code_of(drawing)


def test_a_title_stays_text_in_a_pack_and_out_of_its_command(tmp_path):
    editor = grid(tmp_path)
    editor.entitle(title := '"]\\ $(x) ../{at} <b>é [rules.x]')
    download = world_files.as_pack(editor.base, editor.drawing)
    assert download.command == "wumpus run x-at-b-rules-x.toml"
    (tmp_path / download.name).write_text(download.text, encoding="utf-8")
    assert Game(load_pack(tmp_path / download.name), 1).level.presentation.title == title
