"""What first person shows beyond the bare world: bodies, doors, decor, warnings and gliders."""

import io
import itertools
import math
import wave
from array import array

import msgspec
import pytest
from toy import write
from viewing import Sitting, tile_map

from wumpus.core import Event, load_pack
from wumpus.frontends.arcade.first_person.decor import Decor, decor_of
from wumpus.frontends.arcade.first_person.figures import stock_shapes
from wumpus.frontends.arcade.first_person.signs import sign_for
from wumpus.frontends.arcade.sound.stereo import panned
from wumpus.play.maps.figures import STOCK
from wumpus.play.maps.remains import bodies_in
from wumpus.play.sounds import cues, synth

STAGED = """
topology.shuffle = false
rules = { earthquake = false, bats-move = false, termites-move = false }
[things]
player.at = [1]
wumpus.at = [2]
key.at = [3]
door.at = [4]
pit.at = [19, 20]
bats.at = [17, 18]
termites.at = [15, 16]
clue.count = 0
"""


@pytest.fixture
def hunt(tmp_path):
    return Sitting("hunt", [write(tmp_path, STAGED)])


def test_every_icon_has_a_figure_of_its_own():
    assert STOCK.keys() <= stock_shapes().keys()


@pytest.mark.parametrize(
    ("shot", "bodies"),
    [
        (["shoot 2"], {2: "wumpus"}),
        (["fire 2", "steer 2"], {2: "wumpus"}),
        (["shoot 2 3"], {}),  # The player is not told which of the two it was in.
        (["shoot 5"], {}),
    ],
)
def test_a_body_lies_where_the_player_knows_that_the_arrow_struck(hunt, shot, bodies):
    assert bodies_in(hunt.scene.presentation, hunt.play(*shot, wait=0).scene.frames) == bodies


def test_the_body_is_there_to_be_seen_after_a_jump_too(hunt):
    hunt.play("shoot 2", "move 2")
    with_body = len(hunt.view.compose().figures)
    hunt.view.settle()
    assert len(hunt.view.compose().figures) == with_body
    hunt.scene.frames.clear()
    hunt.view.settle()

    assert len(hunt.view.compose().figures) < with_body


def test_the_door_hides_no_tunnel_and_opens_for_the_winner(hunt):
    hunt.play("move 5", "move 4")
    picture = hunt.view.compose()
    cell = picture.ground[0][0].cells[0]
    across = sorted(picture.camera.project(at)[0] for at in (cell.form.mount, *cell.ways.values()))

    assert len(across) == 4
    assert -1 < across[0] < across[-1] < 1
    assert all(b - a > 0.3 for a, b in itertools.pairwise(across))
    assert picture.opened == 0
    hunt.play("move 5", "move 1", "shoot 2", "move 2", "move 3", "move 4")
    assert (hunt.game.frame.status, hunt.view.compose().opened) == ("won", 1)


@pytest.mark.parametrize("pack", ["hunt", "descent"])
def test_every_word_of_a_rooms_name_shows(pack):
    for words in load_pack(pack).levels[1].table["topology"]["names"]:
        decors = [decor_of(word) for word in words]
        assert len({Decor(), *decors}) == len(words) + 1
        assert {shape for d in decors for shape in (d.props, d.growth) if shape} <= set(
            stock_shapes()
        )


def test_each_warning_has_its_own_look_and_sound(hunt):
    def sensing(*percepts):
        hunt.pretend(percepts=percepts).view.update(0.6)
        return hunt.view.compose()

    quiet, shown, frame = sensing(), hunt.scene.presentation, hunt.game.frame
    assert (quiet.stain[1], quiet.draught) == (0, 0)
    assert sensing("stench").stain[1] > 0.5
    assert sensing("breeze").draught > 0
    assert len(sensing("flutter").figures) > len(quiet.figures) < len(sensing("quiver").figures)

    before = msgspec.structs.replace(frame, percepts=())
    warned = msgspec.structs.replace(frame, percepts=("stench", "breeze", "flutter", "quiver"))
    heard = {each.name for each in cues.of_percepts(shown, warned, before)}
    assert len(heard & synth.STOCK.keys()) == 4
    assert list(cues.of_percepts(shown, warned, warned)) == []


@pytest.mark.parametrize(("heading", "louder"), [(0, 1), (180, 0)])
def test_a_step_in_the_east_is_louder_in_the_nearer_ear(heading, louder):
    shown = load_pack("world3d", settings={"hunted": True}).levels[1].presentation
    [heard] = cues.of_event(shown, Event("footfall", "", {"bearing": 90, "loudness": 50}), heading)
    with wave.open(io.BytesIO(panned(synth.wav(heard.name), heard.side))) as file:
        samples = array("h", file.readframes(file.getnframes()))

    assert 0 < heard.loudness < 1
    assert max(samples[louder::2]) > 4 * max(samples[1 - louder :: 2]) > 0


def test_a_stalker_is_drawn_once_and_between_tiles(tmp_path):
    sitting = Sitting("world3d", world=tile_map(tmp_path, "GS---5"), hunted=True)
    sitting.play("walk 1 0 15", "wait 5", wait=1)
    [(_, x, y)] = sitting.scene.reading.gliders
    tall = [placing for figure, placing in sitting.view.compose().figures if figure.height > 1.1]

    assert x != round(x)
    assert [(placing[3], placing[11]) for placing in tall] == [pytest.approx((x, -y))]


@pytest.mark.parametrize(
    ("pack", "commands"),
    [("world3d", ["face 270", "walk 1 0 12"]), ("textbook", ["left"] * 2 + ["forward"])],
)
def test_the_eye_crosses_a_wrapping_edge_in_one_short_step(pack, commands, tmp_path):
    mod = write(tmp_path, "topology.wrap = true\nthings.pit.chance = 0")
    world = tile_map(tmp_path, "XXGXXX", "S-----", "XXXXXX") if pack == "world3d" else None
    sitting = Sitting(pack, [mod], world).play(*commands, wait=0)
    start = sitting.view.compose().camera.eye
    picture = sitting.play().view.compose()
    centres = [cell.centre for patch, _, _ in picture.ground for cell in patch.cells]

    assert sitting.game.frame.at[0] > 3
    assert math.dist(start, picture.camera.eye) < (1 if world else 5.5)
    assert any(math.dist(centre, picture.camera.eye) < 2 for centre in centres)


def test_a_boards_signs_name_the_points_of_the_compass():
    scene = Sitting("ti99").scene
    ways = scene.knowledge.places[scene.knowledge.frame.at].ways

    assert {sign_for(scene, to).title for _, to in ways} <= {"North", "East", "South", "West"}
    assert ways
