import pytest
from commands import wumpus_here
from drawing import editor_of, grid, touch

from wumpus.core import Game, load_pack
from wumpus.play.editing import picture
from wumpus.play.editing.editor import BEND, ONE_WAY, ROOM, TUNNEL, WALL


def test_the_books_world_is_fair_and_its_par_wins_the_downloaded_pack(tmp_path):
    editor = grid(tmp_path)
    appraisal = editor.judge()
    assert (appraisal.fairness, appraisal.problems) == ("fair", ())
    assert appraisal.deductions.count > 0
    (tmp_path / "book.toml").write_text(editor.base.text_with(editor.drawing))
    game = Game(load_pack(tmp_path / "book.toml"), 77)
    for command in appraisal.play.commands:
        game.step(command)
    assert (game.frame.status, game.frame.turn) == ("won", appraisal.par)


def test_a_breeze_at_the_start_lights_both_squares_of_the_guess(tmp_path):
    editor = grid(tmp_path, {"pit": [(2, 1)], "gold": [(4, 4)]})
    appraisal = editor.judge()
    assert (appraisal.fairness, set(appraisal.guess)) == ("guess", {(2, 1), (1, 2)})
    assert picture.map_of(editor).count('guess" data-place') == 2


def test_a_change_outdates_the_verdict_but_a_title_does_not(tmp_path):
    editor = grid(tmp_path)
    editor.judge()
    editor.entitle("Lecture 7")
    assert editor.appraisal
    touch(editor, "pit", (2, 1))
    assert editor.appraisal is None


def test_a_world_without_its_goal_is_not_called_fair(tmp_path):
    editor = editor_of(tmp_path, "yob")
    touch(editor, TUNNEL, (0, 0), (14, 0))
    assert editor.judge().headline == "Still to place: the wumpus"


def test_neither_the_judge_nor_a_hint_knows_the_map_of_a_drawn_cave(tmp_path):
    editor = editor_of(tmp_path, "yob", seed=1)
    game = Game(editor.base.pack_with(editor.drawing), 1)
    assert all(getattr(claim, "geometry", None) is None for claim in game.level.claims.all)
    assert game.frame.at == editor.drawing.start


def test_where_things_move_by_chance_fair_holds_for_the_links_dice_alone(tmp_path):
    verdicts = (editor_of(tmp_path, "hunt", seed, advanced="false").judge() for seed in range(40))
    assert "other dice" in next(each for each in verdicts if each.fairness == "dicey").words


def test_real_time_is_checked_but_not_judged(tmp_path):
    appraisal = grid(tmp_path, {"gold": [(4, 4)], WALL: [(3, 4), (4, 3)]}, "world3d").judge()
    assert appraisal.fairness == "unknown"
    assert [problem.places for problem in appraisal.problems] == [((4, 4),)]


def walled_in_gold(folder):
    return grid(folder, {"gold": [(4, 4)], WALL: [(3, 4), (4, 3)]}, "hcmus"), {(4, 4)}


def lonely_room(folder):
    editor = editor_of(folder, "yob")
    touch(editor, TUNNEL, (0, 0), (14, 0))
    touch(editor, ROOM, (0, 14))
    touch(editor, "wumpus", (14, 0))
    return editor, {3}


@pytest.mark.parametrize("draw", [walled_in_gold, lonely_room])
def test_the_problems_are_those_of_wumpus_check_and_are_on_the_map(tmp_path, draw):
    editor, places = draw(tmp_path)
    problems = editor.judge().problems
    (tmp_path / "drawn.toml").write_text(editor.base.text_with(editor.drawing))
    said = wumpus_here("check", tmp_path / "drawn.toml", "--games", "2").stderr.lower().splitlines()
    assert len(said) == len(problems) > 0
    assert all(any(problem.text.lower() in line for line in said) for problem in problems)
    assert {place for problem in problems for place in problem.places} == places
    assert picture.map_of(editor).count("faulty") == len(places)


def test_a_tunnel_that_was_drawn_one_way_is_no_problem(tmp_path):
    editor = editor_of(tmp_path, "yob")
    touch(editor, TUNNEL, (0, 0), (14, 0), (14, 14), (0, 14), (-14, 14))
    touch(editor, ONE_WAY, (0, 14), (0, 0))
    touch(editor, "wumpus", (-14, 14))
    assert 1 in editor.drawing.tunnels[3]
    assert 4 not in editor.drawing.tunnels[0]
    assert editor.judge().problems == ()


def test_a_cavern_that_the_bends_cut_off_is_marked(tmp_path):
    editor = editor_of(tmp_path, "ti99")
    editor.resize(3, 3)
    touch(editor, "wumpus", (2, 2))
    assert not editor.judge().problems
    # These lead each of the middle's four tunnels round a corner, and back to it.
    touch(editor, BEND, (1, 3), (1, 3), (3, 1), (3, 1), (3, 2), (2, 3), (1, 2), (2, 1))
    [problem] = (each for each in editor.judge().problems if "No way leads" in each.text)
    assert problem.places == ((2, 2),)


def test_a_guess_on_a_board_is_at_a_cavern_and_not_in_the_tunnel_to_it(tmp_path):
    editor = editor_of(tmp_path, "ti99", seed=3)
    [guess] = editor.judge().guess
    assert guess in editor.drawing.names_in_play().values()
    assert guess not in {frame.at for frame in editor.judge().play.frames}
