"""What a frame holds, and where it is seen from. None of this needs OpenGL."""

import itertools
import math

import msgspec
import pytest
from commands import BOOK_WORLD
from viewing import AREA, Sitting, hexagon_scene, tile_map

from wumpus.core import Event, Knowledge
from wumpus.frontends.arcade.first_person import FirstPersonView
from wumpus.frontends.arcade.first_person.caverns import Caverns
from wumpus.frontends.arcade.first_person.layout import Rooms
from wumpus.frontends.arcade.first_person.signs import sign_for
from wumpus.frontends.arcade.first_person.space import apply, bearing, shortest, sub, unit
from wumpus.frontends.arcade.first_person.viewer import layout_for
from wumpus.frontends.arcade.view import ExactPose
from wumpus.play.maps.notes import Note


def cells(view):
    ground = view.compose().ground
    return {cell.place: cell for patch, first, end in ground for cell in patch.cells[first:end]}


def hall(folder, side):
    """Return a hall of pillars that looks the same from its middle, whatever its size."""
    span = range(-(side // 2), side - side // 2)
    rows = [["X" if x % 3 == y % 3 == 1 else "-" for x in span] for y in span]
    rows[side // 2][side // 2], rows[0][0] = "S", "G"
    return tile_map(folder, *map("".join, rows))


def placings_of_tall_figures(view):
    return [placing for figure, placing in view.compose().figures if figure.height > 1.1]


def test_a_frame_holds_no_more_on_a_large_map_than_on_a_small_one(tmp_path):
    counts = []
    for side in (21, 120):
        sitting = Sitting("world3d", world=hall(tmp_path, side)).play("demo", "demo")
        assert len(sitting.scene.knowledge.places) == side * side
        drawn, eye = cells(sitting.view), sitting.view.compose().camera.eye
        assert max(math.dist(cell.centre, eye) for cell in drawn.values()) < 8
        counts.append(len(drawn))
    assert counts[0] == counts[1] > 30


def test_demo_mode_lifts_the_dark_and_the_eye_and_zooming_in_brings_the_eye_down(tmp_path):
    sitting = Sitting("world3d", world=hall(tmp_path, 41))
    in_the_dark = len(cells(sitting.view))
    assert len(cells(sitting.play("demo").view)) > 4 * in_the_dark
    assert sitting.view.compose().camera.eye[1] > 3
    sitting.view.zoom(1.2, 0, 0)
    picture = sitting.play().view.compose()
    assert picture.camera.eye[1] < 1
    assert picture.reach > 30


def test_a_monster_behind_a_wall_is_not_drawn_until_it_has_been_seen(tmp_path):
    sitting = Sitting("world3d", world=tile_map(tmp_path, "5--", "XX-", "S--", "GXX"))
    assert not placings_of_tall_figures(sitting.play("face 0").view)
    sitting.play("face 90", "walk 1 0 30", "face 0", "walk 1 0 30", "face 270")
    assert len(placings_of_tall_figures(sitting.view)) == 1


def test_a_monster_faces_the_camera_and_leaves_bones_where_an_arrow_flew(tmp_path):
    sitting = Sitting("world3d", world=tile_map(tmp_path, "-5-", "---", "---", "-SG"))
    for position in ((1, 1.3), (3, 2)):
        sitting.scene.pose = ExactPose(position, 0)
        (placing,), eye = placings_of_tall_figures(sitting.view), (position[0], 0, -position[1])
        foot = apply(placing, (0, 0, 0))
        assert sub(apply(placing, (0, 0, 1)), foot) == pytest.approx(unit(sub(eye, foot)))
    sitting.scene.pose = None
    picture = sitting.play("shoot", "wait 6", wait=0.3).view.compose()
    x, y = sitting.game.frame.missile
    tips = (apply(placing, (0, figure.height, 0)) for figure, placing in picture.figures)
    assert min(math.dist(tip, (x, 0.5, -y)) for tip in tips) < 0.1
    assert cells(sitting.play("wait 9").view)[2, 4].things == ("bones",)
    assert not placings_of_tall_figures(sitting.view)


def test_chunks_are_kept_until_something_is_learnt_of_them(tmp_path):
    sitting = Sitting("world3d", world=hall(tmp_path, 21))
    before = {patch for patch, _, _ in sitting.view.compose().ground}
    assert {patch for patch, _, _ in sitting.play("wait 5").view.compose().ground} == before


@pytest.mark.parametrize(
    ("pack", "world", "commands"),
    [
        ("world3d", None, ["face 90", *["walk 1 0 15"] * 3, "face 0", "walk 1 0 20"]),
        ("textbook", BOOK_WORLD, ["forward", "left", "forward", "left", "left"]),
    ],
)
def test_what_was_built_step_by_step_is_what_a_new_view_builds(pack, world, commands):
    sitting = Sitting(pack, world=world)
    for command in commands:
        grown = cells(sitting.play(command).view)
        assert grown == cells(FirstPersonView(sitting.scene, AREA))


def test_unseen_squares_stay_dark_and_a_replay_can_forget():
    sitting = Sitting("textbook", world=BOOK_WORLD)
    first = sitting.game.frame
    assert cells(sitting.view)[1, 1].form.sides == (
        "wall",
        "dark",
        "dark",
        "wall",
    )  # From the west.
    drawn = cells(sitting.play("forward", "left", "left").view)
    assert drawn.keys() == {(1, 1), (2, 1)}
    assert drawn[1, 1].form.sides == ("wall", "dark", "open", "wall")
    sitting.scene.knowledge = Knowledge([first])
    sitting.view.settle()
    assert cells(sitting.view).keys() == {(1, 1)}
    sitting.scene.revealed = sitting.game.reveal()
    assert cells(sitting.view)[3, 1].things == ("pit",)


def test_a_step_glides_unless_motion_is_reduced():
    sitting = Sitting("textbook", world=BOOK_WORLD)
    start = sitting.view.compose().camera.eye[0]
    midway = sitting.play("forward", wait=0.1).view.compose().camera.eye[0]
    end = sitting.play().view.compose().camera.eye[0]
    assert start + 1 < midway < end - 1
    sitting.scene.reduced_motion = True
    assert sitting.play("left", wait=0).view.compose().camera.heading == 0


@pytest.mark.parametrize("reduced", [False, True])
def test_a_bump_jolts_the_eye_unless_motion_is_reduced(reduced):
    sitting = Sitting("textbook", world=BOOK_WORLD).play("right")
    sitting.scene.reduced_motion = reduced
    still = sitting.view.compose().camera.eye
    moved = math.dist(still, sitting.play("forward", wait=0.1).view.compose().camera.eye)
    assert moved == 0 if reduced else moved > 0.3


def test_a_quick_player_is_never_kept_in_the_chamber_before():
    sitting = Sitting("yob")
    home, beside = sitting.game.frame.at, sitting.game.frame.exits[0]
    assert cells(sitting.play(f"move {beside}", wait=0.1).view).keys() == {home}
    assert sitting.play(f"move {home}", f"move {beside}", wait=0).game.frame.at == beside
    assert cells(sitting.view).keys() == {beside}


def test_the_view_flies_with_a_steered_arrow_and_shows_nothing_of_its_room():
    sitting = Sitting("hunt")
    frame = sitting.play("fire 3", f"steer {sitting.game.frame.exits[0]}").game.frame
    (cell,) = cells(sitting.view).values()
    assert (cell.place, *cell.ways) == (frame.arrow_at, *frame.arrow_exits)
    assert cell.things == ()


@pytest.mark.parametrize("count", range(26))
def test_a_chamber_has_a_mouth_for_each_exit_and_none_overlap(count):
    sitting = Sitting("yob").pretend(exits=tuple(range(101, 101 + count)))
    assert layout_for(sitting.scene) is Caverns
    (cell,) = cells(sitting.view).values()
    assert cell.form.sides.count("dark") == len(cell.ways) == count
    assert all(math.dist(a, b) > 1.4 for a, b in itertools.combinations(cell.ways.values(), 2))


def test_the_view_turns_to_the_cursor_and_comes_back():
    sitting = Sitting("yob").pretend(exits=tuple(range(101, 126)))
    (cell,) = cells(sitting.view).values()
    for place in (101, 110, 125):
        sitting.scene.cursor = place
        across, _, ahead = sitting.play().view.compose().camera.project(cell.ways[place])
        assert abs(across) < 0.01 < ahead
    sitting.view.recentre()
    assert shortest(sitting.play().view.compose().camera.heading) == pytest.approx(0, abs=0.01)


def test_hexagons_are_rooms_with_a_doorway_toward_each_neighbour():
    scene = hexagon_scene()
    assert layout_for(scene) is Rooms
    drawn = cells(FirstPersonView(scene, AREA))
    assert drawn.keys() == {1, 3}
    assert {to: round(bearing(way)) % 360 for to, way in drawn[1].ways.items()} == {
        to: (to - 2) * 60 for to in range(2, 8)
    }
    assert sorted(drawn[1].form.sides) == ["dark"] * 5 + ["open"]


def test_only_a_pack_with_something_to_shoot_has_a_bow():
    def has_bow(view):
        picture = view.compose()
        feet = (apply(placing, (0, 0, 0)) for _, placing in picture.figures)
        return any(math.dist(foot, picture.camera.eye) < 0.4 for foot in feet)

    assert has_bow(Sitting("textbook").view)
    assert not has_bow(FirstPersonView(hexagon_scene(), AREA))


def test_a_sign_tells_of_aim_marks_and_risks_and_never_rounds_to_certainty():
    scene = Sitting("yob").scene
    to = scene.knowledge.frame.exits[0]
    assert sign_for(scene, to).lines == ()
    scene.aim = (to,)
    scene.notes = {to: Note(mark="pit?", odds={"pit": 0.999, "wumpus": 0.001})}
    told = [text for text, _ in sign_for(scene, to).lines]
    assert told == ["aim 1", "pit?", "pit >99%", "wumpus <1%"]


@pytest.mark.parametrize("pack", ["world3d", "textbook", "hunt"])
@pytest.mark.parametrize("odd", ["text", (1e300, 2), ((1,), "a"), {"a": 1}, 7])
def test_odd_values_in_a_strangers_frame_do_no_harm(pack, odd):
    keys = ("pos", "missile", "arrow_at", "arrow_exits", "mode")
    sitting = Sitting(pack).pretend(extra=dict.fromkeys(keys, odd))
    assert cells(sitting.play().view)


def veils_after(event, *, calm=False):
    sitting = Sitting("hunt")
    sitting.scene.reduced_motion, before = calm, sitting.game.frame
    sitting.view.show(msgspec.structs.replace(before, events=(Event(event, ""),)), before)
    return sitting.view.compose().veils


def test_an_earthquake_is_seen_even_with_reduced_motion():
    assert veils_after("earthquake", calm=True) and not veils_after("nothing", calm=True)


def test_a_blow_that_the_shield_takes_does_not_look_like_blood():
    ((red, green, _),) = (veil.colour for veil in veils_after("guarded"))
    assert green > red
