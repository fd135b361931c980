import random
from contextlib import suppress

import pytest
from drawing import base_game, editor_of, grid, reopened, touch

from wumpus.core import Game, InputError, Refused
from wumpus.play.editing import picture, starts
from wumpus.play.editing.drawing_files import MOST_STEPS, DrawingFile, kept_drawings
from wumpus.play.editing.editor import BEND, ERASE, ONE_WAY, ROOM, TUNNEL, WALL
from wumpus.play.runs import backup

MIDDLE, EAST, NORTH, WEST = (0, 0), (14, 0), (0, 14), (-14, 0)


def test_a_touch_puts_a_thing_and_a_second_takes_it(tmp_path):
    editor = grid(tmp_path, {"pit": [(2, 2), (3, 3), (2, 2)], "gold": [(3, 3)]})
    assert editor.drawing.things == {"gold": ((3, 3),), "pit": ((3, 3),), "player": ((1, 1),)}


def test_every_kind_of_the_pack_is_a_tool(tmp_path):
    editor = editor_of(tmp_path, "hcmus")
    assert {"gas", "potion", "wumpus", "player"} <= {tool.name for tool in editor.tools}


def test_a_drag_builds_walls_in_one_step_and_spares_the_player(tmp_path):
    editor = grid(tmp_path, {"pit": [(2, 1)]})
    editor.take_tool(WALL)
    editor.stroke([(1, 1), (2, 1), (3, 1)])
    assert editor.drawing.walls == ((2, 1), (3, 1))
    assert "pit" not in editor.drawing.things
    editor.undo()
    assert (editor.drawing.walls, editor.drawing.things["pit"]) == ((), ((2, 1),))


def test_the_start_moves_and_turns_and_the_game_follows(tmp_path):
    editor = grid(tmp_path, {"player": [(3, 2), (3, 2)]})
    frame = Game(editor.base.pack_with(editor.drawing), 1).frame
    assert (frame.at, frame.facing) == ((3, 2), 180)


def test_a_smaller_grid_keeps_the_player_and_undo_brings_back_the_rest(tmp_path):
    editor = grid(tmp_path, {"player": [(4, 4)], WALL: [(2, 2)], "pit": [(4, 1)]})
    before = editor.drawing
    editor.resize(2, 2)
    assert (editor.drawing.things, editor.drawing.walls) == ({"player": ((2, 2),)}, ())
    assert editor.cursor in editor.spots
    editor.undo()
    assert editor.drawing == before


@pytest.mark.parametrize("size", [(0, 4), (4, 41), (10**9, 10**9)])
def test_a_size_past_the_limit_is_refused(tmp_path, size):
    with pytest.raises(Refused, match="from 1 to 40"):
        grid(tmp_path, {}).resize(*size)


def test_tunnels_are_dug_both_ways_or_one_and_filled_again(tmp_path):
    editor = editor_of(tmp_path, "yob")
    touch(editor, TUNNEL, MIDDLE, EAST, NORTH, MIDDLE)
    assert editor.drawing.tunnels == ((2, 3), (1, 3), (1, 2))
    touch(editor, ONE_WAY, EAST, NORTH)
    assert editor.drawing.tunnels == ((2, 3), (1, 3), (1,))
    touch(editor, TUNNEL, MIDDLE, EAST)
    assert editor.drawing.tunnels == ((3,), (3,), (1,))
    assert Game(editor.base.pack_with(editor.drawing), 1).frame.exits == (3,)


def test_the_last_room_takes_the_number_of_one_that_is_erased(tmp_path):
    editor = editor_of(tmp_path, "yob")
    touch(editor, TUNNEL, MIDDLE, EAST, NORTH, WEST)
    touch(editor, "pit", EAST, WEST)
    touch(editor, ERASE, EAST)
    assert len(editor.drawing.spots) == 4
    touch(editor, ERASE, EAST)
    assert editor.drawing.spots == (MIDDLE, WEST, NORTH)
    assert (editor.drawing.tunnels, editor.drawing.things["pit"]) == (((), (3,), (2,)), (2,))
    with pytest.raises(Refused, match="starts there"):
        touch(editor, ERASE, MIDDLE)


def test_a_room_moves_by_two_touches_or_a_drag(tmp_path):
    editor = editor_of(tmp_path, "yob")
    touch(editor, ROOM, MIDDLE, EAST)
    assert editor.drawing.spots == (EAST,)
    editor.stroke([EAST, MIDDLE, WEST])
    assert editor.drawing.spots == (WEST,)


@pytest.mark.parametrize("pack", ["yob", "bsd", "abyss"])
def test_the_cursor_reaches_every_room_of_a_dealt_cave(tmp_path, pack):
    editor = editor_of(tmp_path, pack, seed=2)
    reached, edge = set(), [editor.cursor]
    while edge:
        reached.add(spot := edge.pop())
        for way in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            editor.cursor = spot
            editor.move_cursor(*way)
            if editor.cursor not in reached and editor.cursor not in edge:
                edge.append(editor.cursor)
    assert reached >= set(editor.drawing.spots)


@pytest.mark.parametrize("pack", ["ti99", "textbook", "hunt"])
def test_whatever_is_drawn_is_what_the_engine_deals_and_can_all_be_undone(tmp_path, pack):
    editor, dice = editor_of(tmp_path, pack), random.Random(1)
    first = editor.drawing
    for step in range(90):
        editor.take_tool(dice.choice(editor.tools[: dice.choice((3, 99))]).name)
        with suppress(Refused):
            editor.stroke(dice.choices(editor.spots, k=dice.choice((1, 1, 3))))
        if step % 15 == 14:
            editor.judge()
            assert picture.map_of(editor).count("data-place") == len(editor.spots)
            dealt = starts.of_game(Game(editor.base.pack_with(editor.drawing), step))
            assert (dealt.things, dealt.walls, dealt.tunnels) == (
                editor.drawing.things, editor.drawing.walls, editor.drawing.tunnels,
            )  # fmt: skip
            assert dealt.bends == editor.drawing.bends
    last = editor.drawing
    while editor.file.can_undo:
        editor.undo()
    assert editor.drawing == first
    while editor.file.can_redo:
        editor.redo()
    assert editor.drawing == last != first


def test_a_square_of_a_board_goes_through_both_bends_and_the_game_follows(tmp_path):
    editor = editor_of(tmp_path, "ti99")
    touch(editor, "wumpus", (5, 5))
    for way, square in (("south", (2, 6)), ("north", (2, 2)), ("east", (3, 1))):
        touch(editor, BEND, (2, 1))
        game = Game(editor.base.pack_with(editor.drawing), 1)
        game.step("go", "east")
        game.step("go", way)
        assert game.knowledge().places[game.frame.at].plan == square
    with pytest.raises(Refused, match="player starts there"):
        touch(editor, BEND, (1, 1))
    with pytest.raises(Refused, match="at least 3"):
        editor.resize(2, 6)


def test_other_rules_drop_the_kinds_that_they_lack_until_undo(tmp_path):
    editor = grid(tmp_path, {"gas": [(2, 2)]}, "hcmus")
    editor.use_rules(base_game(tmp_path, "textbook"))
    assert "gas" not in editor.drawing.things
    assert editor.tool.name != "gas"
    editor.undo()
    assert (editor.base.ruleset.pack, editor.drawing.things["gas"]) == ("hcmus", ((2, 2),))


def test_another_editor_finds_the_drawing_with_its_undo_and_redo(tmp_path):
    editor = grid(tmp_path, {"pit": [(2, 2), (3, 3)]})
    editor.undo()
    other = reopened(tmp_path, editor.file.name)
    other.redo()
    assert other.drawing.things["pit"] == ((2, 2), (3, 3))
    other.undo()
    other.undo()
    assert "pit" not in other.drawing.things


def test_only_so_many_steps_are_kept(tmp_path):
    editor = grid(tmp_path, {"pit": [(2, 2)] * (MOST_STEPS + 5)})
    for _ in range(MOST_STEPS):
        assert editor.file.can_undo
        editor.undo()
    assert not editor.file.can_undo


def test_a_new_drawing_replaces_none_and_blank_ones_do_not_pile_up(tmp_path):
    drawn = grid(tmp_path).file.name
    blanks = {editor_of(tmp_path, "textbook").file.name for _ in range(3)}
    assert sorted(file.name for file in kept_drawings()) == sorted([drawn, *blanks])
    assert len(blanks) == 1


def test_a_damaged_drawing_is_named_and_left_alone(tmp_path):
    file = grid(tmp_path).file
    file.path.write_text('{"done": []}')
    with pytest.raises(InputError, match="damaged"):
        DrawingFile(file.name)
    assert list(kept_drawings()) == []
    assert file.path.exists()


def test_drawings_go_with_an_export(tmp_path):
    file = grid(tmp_path).file
    (tmp_path / "all.zip").write_bytes(backup.export_all())
    file.path.unlink()
    assert "1 drawing" in str(backup.import_all(tmp_path / "all.zip"))
    assert DrawingFile(file.name).now == file.now
