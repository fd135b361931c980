"""Checks that need a window. Run as a script, it prints each one's failure, if any, as JSON."""

import json
import math
import traceback
from pathlib import Path

import arcade
import attrs
from msgspec.structs import replace
from PIL import Image, ImageChops

from wumpus.core import Cue, Event, Frame, Game, Graph, Knowledge, Look, load_pack
from wumpus.frontends.arcade.map import MapView
from wumpus.frontends.arcade.map.batch import ShapeBatch
from wumpus.frontends.arcade.sound import Sounds
from wumpus.frontends.arcade.view import ExactPose, Scene
from wumpus.play.maps.notes import Note
from wumpus.play.sounds import synth

AREA = arcade.LBWH(40, 30, 520, 400)
BACKGROUND = (255, 0, 255)
EFFECTS = ("bump", "missile", "carry", "quake", "hurt", "death", "gain", "alarm")


def start(pack, seed=1, **settings):
    game = Game(load_pack(pack, settings=settings), seed)
    scene = Scene(game.level.presentation, Knowledge([game.frame]))
    return game, scene, MapView(scene, AREA)


def tell(view, frame):
    before = view.scene.knowledge.frame
    view.scene.knowledge.learn(frame)
    view.show(frame, before)


def picture(view):
    arcade.get_window().clear(BACKGROUND)
    view.draw()
    return arcade.get_image().convert("RGB")


def still(view):
    view.settle()
    return picture(view)


def differ(one, other):
    return ImageChops.difference(one, other).convert("L").getextrema()[1] > 4


def differ_at(view, place, one, other):
    x, y = view.locate(place)
    box = tuple(map(round, (x - 40, one.height - y - 40, x + 40, one.height - y + 40)))
    return differ(one.crop(box), other.crop(box))


def check_every_pack_is_drawn_and_revealed_within_its_area():
    for pack in ("yob", "hunt", "bsd", "super", "textbook", "world3d"):
        game, scene, view = start(pack)
        known = still(view)
        scene.revealed = game.reveal()
        view.zoom(3, *AREA.center)
        whole = still(view)
        blank = Image.new("RGB", whole.size, BACKGROUND)
        assert ImageChops.difference(whole, blank).getbbox() == (40, 50, 560, 450), pack
        assert differ(known, whole), pack
        view.close()


def check_ordinary_drawing_works_afterwards():
    picture(start("yob")[2])
    arcade.draw_lbwh_rectangle_filled(0, 0, 10, 10, (0, 255, 0, 128))
    red, green, _, _ = arcade.get_image().getpixel((5, 475))
    assert max(abs(red - 127), abs(green - 128)) <= 2


def check_nothing_unsensed_is_shown():
    pack = load_pack("textbook")
    games = [game for seed in range(20) if not (game := Game(pack, seed)).frame.percepts]
    scenes = [Scene(game.level.presentation, Knowledge([game.frame])) for game in games[:2]]
    assert games[0].reveal().places != games[1].reveal().places
    assert not differ(*(still(MapView(scene, AREA)) for scene in scenes))


def check_clicks_find_places_through_pan_and_zoom():
    for pack in ("yob", "textbook"):
        game, scene, view = start(pack)
        place = scene.knowledge.frontier()[0]
        home = view.locate(place)
        view.zoom(1.3, *home)
        assert math.dist(view.locate(place), home) < 1
        view.drag(12, -9)
        assert math.dist(view.locate(place), (home[0] + 12, home[1] - 9)) < 1
        assert view.place_at(*view.locate(place)) == place
        assert view.place_at(*view.locate(game.frame.at)) == game.frame.at
        assert view.place_at(5, 5) is None
        view.recentre()
        view.settle()
        assert math.dist(view.locate(place), home) < 1


def check_notes_cursor_and_aim_show_at_their_place():
    for pack in ("yob", "textbook"):
        _, scene, view = start(pack)
        place, plain = scene.knowledge.frontier()[0], still(view)
        noted = (
            Note(mark="pit?"),
            Note(odds={"pit": 0.3}),
            Note(safe=True),
            Note(dangers=("pit",)),
        )
        changes = [("cursor", place), ("aim", (place,)), ("text_scale", 1.4)]
        for name, value in changes + [("notes", {place: note}) for note in noted]:
            before = getattr(scene, name)
            setattr(scene, name, value)
            shown = still(view)
            assert differ(plain, shown) and (
                name == "text_scale" or differ_at(view, place, plain, shown)
            )
            setattr(scene, name, before)
        assert not differ_at(view, place, plain, still(view))


def check_a_steered_arrows_exits_can_be_clicked():
    game, _, view = start("hunt")
    tell(view, game.step("fire", 5))
    tell(view, game.step("steer", game.frame.arrow_exits[0]))
    still(view)
    for place in game.frame.arrow_exits:
        assert view.place_at(*view.locate(place)) == place


def check_each_effect_plays_and_ends():
    for pack in ("yob", "textbook"):
        game = Game(load_pack(pack), 1)
        shown = attrs.evolve(game.level.presentation, cues={e: Cue(effect=e) for e in EFFECTS})
        scene = Scene(shown, Knowledge([game.frame]))
        view = MapView(scene, AREA)
        plain = still(view)
        for effect in EFFECTS:
            scene.reduced_motion = pack == "yob" and effect in ("quake", "bump")
            tell(view, replace(game.frame, events=(Event(effect, ""),)))
            view.update(0.1)
            assert differ(plain, picture(view)), effect
            view.update(2)
            assert not differ(plain, picture(view)), effect


def check_a_move_glides_unless_motion_is_reduced():
    for reduced in (False, True):
        game, scene, view = start("textbook", pit_chance=0)
        scene.reduced_motion = reduced
        still(view)
        tell(view, game.step("forward"))
        view.update(0.05)
        assert differ(picture(view), still(view)) != reduced


def check_the_pose_and_its_missile_are_drawn():
    game, scene, view = start("world3d")
    scene.pose = ExactPose(game.frame.pos, 0)
    pictures = [still(view)]
    for change in ({"heading": 90}, {"missile": (2.0, 2.0)}, {"position": (1.4, 1.2)}):
        scene.pose = attrs.evolve(scene.pose, **change)
        pictures.append(still(view))
        assert differ(*pictures[-2:]), change


def check_a_maze_that_fits_is_shown_whole_during_play():
    Path("hall.map").write_text("6, 1\nS----G\n", encoding="utf-8")
    game = Game(load_pack("world3d", world="hall.map"), 1)
    knowledge = Knowledge([game.frame, game.step("demo")])
    view = MapView(
        Scene(game.level.presentation, knowledge, pose=ExactPose(game.frame.pos, 90)), AREA
    )
    assert all(AREA.point_in_rect(view.locate((x, 1))) for x in (1, 6))


def check_a_frame_of_a_huge_grid_draws_no_more_shapes():
    def shapes(side, zoom):
        view = start("textbook", width=side, height=side, pit_chance=0)[2]
        view.zoom(zoom, *AREA.center)
        drawn, draw = [], ShapeBatch.draw
        ShapeBatch.draw = lambda batch, *args: (drawn.append(len(batch._quads)), draw(batch, *args))
        try:
            still(view)
        finally:
            ShapeBatch.draw = draw
        return sum(drawn)

    assert shapes(1000, 1) == shapes(100, 1)
    assert shapes(1000, 0.001) < 200


def check_a_strangers_hexagons_and_pictures_are_drawn():
    Image.new("RGB", (30, 20), (0, 255, 0)).save("good.png")
    Path("bad.png").write_bytes(b"no picture")
    outline = tuple((math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6))
    cells = ((0, 0), (1, 0))
    graph = Graph(cells, (cells[1:], cells[:1]), plan=((0, 0), (1.73, 0)), outline=outline)
    seen = (graph.sighting((0, 0), ()), graph.sighting((1, 0), ("idol",)))
    frame = Frame(0, "playing", None, (0, 0), (), {}, (), (), seen, cells[1:], 90)
    pictures = {}
    for name in ("good.png", "bad.png", "missing.png", ""):
        shown = attrs.evolve(start("yob")[1].presentation, looks={"idol": Look(image=name)})
        view = MapView(Scene(shown, Knowledge([frame]), asset=Path), AREA)
        pictures[name] = still(view)
        x, y = view.locate((1, 0))
        assert view.place_at(x, y + 60) == (1, 0)
    assert pictures["good.png"].getpixel((round(x), 480 - round(y))) == (0, 255, 0)
    assert not differ(pictures["bad.png"], pictures[""])
    assert not differ(pictures["missing.png"], pictures[""])


def check_odd_values_are_survived():
    odd = (None, "x", -5, 10**400, (), (1, "x"), ((1, 2), (3,)), (math.nan, 1.0), (10**400, 1))
    for pack in ("hunt", "textbook"):
        game, _, view = start(pack)
        plain = still(view)
        for value in odd:
            data = dict.fromkeys(("path", "to", "at", "facing"), value)
            events = tuple(Event(id, "", data) for id in ("shot", "carried", "found"))
            extra = dict.fromkeys(("pos", "missile", "arrow_at", "arrow_exits"), value)
            tell(view, replace(game.frame, events=events, extra=extra))
            view.update(0.1)
            picture(view)
        tell(view, game.frame)
        for size in (0, 3):
            view.resize(arcade.LBWH(0, 0, size, size))
            still(view)
        view.resize(AREA)
        assert not differ(plain, still(view))


def check_a_full_atlas_starts_afresh():
    _, _, view = start("hunt")
    plain, atlas = still(view), view._studio.atlas
    for code in range(0x100, 0x100 + 70):
        atlas.letter(chr(code), 250)
    assert atlas.edition == 1
    assert not differ(plain, still(view))


def check_sounds_play_and_bad_ones_are_silent():
    Path("good.wav").write_bytes(synth.wav("click"))
    Path("bad.wav").write_bytes(b"RIFFnonsense")
    sounds = Sounds(lambda name: Path(name) if name.endswith(".wav") else None)
    for name in ("step", "good.wav", "bad.wav", "missing.wav", "unknown", ""):
        sounds.play(name)
    sounds.volume = 0
    sounds.play("roar")
    assert [name for (name, _), made in sounds._sources.items() if made] == ["step", "good.wav"]


def check_a_view_that_opens_at_a_turn_shows_what_the_player_saw():
    game, live, view = start("yob", seed=3)
    frames = [game.frame]
    for way in (0, -1, 1, -1):
        frames.append(game.step("move", game.frame.exits[way]))
        tell(view, frames[-1])
    late = MapView(Scene(live.presentation, Knowledge(frames), frames=frames), AREA)
    assert not differ(still(view), still(late))


def main():
    arcade.Window(600, 480, antialiasing=False)
    failures = {}
    for name, check in list(globals().items()):
        if name.startswith("check_"):
            try:
                check()
                failures[name] = ""
            except Exception:
                failures[name] = traceback.format_exc()
    print(json.dumps(failures))


if __name__ == "__main__":
    main()
