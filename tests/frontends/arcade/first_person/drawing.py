"""Checks that need OpenGL. test_drawing.py runs them in a child, on a display of its own."""

import arcade
import pytest
from arcade.types import LBWH
from commands import GAS
from PIL import ImageChops, ImageStat
from viewing import AREA, Sitting, hexagon_scene, photograph, tile_map

from wumpus.core import list_packs
from wumpus.frontends.arcade.first_person import FirstPersonView

BACKGROUND = (255, 0, 255)


@pytest.fixture(scope="module", autouse=True)
def window():
    window = arcade.Window(int(AREA.width), int(AREA.height), antialiasing=False, visible=False)
    yield window
    window.close()


def colours(picture):
    return {colour: count for count, colour in picture.getcolors(1 << 20)}


def greens(picture):
    return sum(n for (r, g, b), n in colours(picture).items() if g > 100 and g > 1.2 * r > 1.5 * b)


def places_under_clicks(view):
    spots = ((x, y) for x in range(2, 640, 6) for y in range(2, 360, 6))
    return {view.place_at(*spot) for spot in spots} - {None}


@pytest.mark.parametrize("pack", [entry.name for entry in list_packs()])
def test_every_pack_fills_the_picture(pack):
    found = colours(photograph(Sitting(pack).view))
    assert len(found) > 2000
    assert BACKGROUND not in found


def test_a_strangers_hexagons_are_drawn_and_their_doorways_can_be_clicked():
    view = FirstPersonView(hexagon_scene(), AREA)
    assert len(colours(photograph(view))) > 2000
    assert view.place_at(320, 180) == 3


def test_the_gas_can_be_seen(tmp_path):
    world, layout = tile_map(tmp_path, *["-----"] * 4, "G-S--"), tmp_path / "layout.toml"
    layout.write_text("[things]\ngas.at = [[3, 3], [5, 1]]\nmask.at = [[4, 1]]\n", encoding="utf-8")
    clear = greens(photograph(Sitting("world3d", world=world).view))
    gassy = greens(photograph(Sitting("world3d", [GAS, layout], world).view))
    assert gassy > clear + 3000


def test_light_fades_with_distance(tmp_path):
    def brightness(tiles):
        sitting = Sitting("world3d", world=tile_map(tmp_path, *["-" * 9] * tiles, "G---S----"))
        return ImageStat.Stat(photograph(sitting.view).convert("L").crop((310, 174, 330, 184))).mean

    assert brightness(1)[0] > brightness(4)[0] + 15 > brightness(9)[0] + 25


@pytest.mark.parametrize("count", [0, 1, 3, 7, 25])
def test_every_mouth_can_be_clicked_without_turning(count):
    exits = set(range(101, 101 + count))
    sitting = Sitting("yob").pretend(exits=tuple(exits))
    photograph(sitting.view)
    assert places_under_clicks(sitting.view) == exits


def test_dragging_brings_another_mouth_to_the_middle():
    sitting = Sitting("yob").pretend(exits=tuple(range(1, 26)))
    photograph(sitting.view)
    assert sitting.view.place_at(320, 180) == 13
    sitting.view.drag(-72, 0)
    photograph(sitting.view)
    assert sitting.view.place_at(320, 180) == 14


def test_it_keeps_to_its_area_and_leaves_the_window_fit_for_flat_drawing():
    picture = photograph(Sitting("hunt", area=LBWH(100, 60, 300, 200)).view)
    outside = picture.copy()
    outside.paste(BACKGROUND, (0, 0, *picture.size))
    assert ImageChops.difference(picture, outside).getbbox() == (100, 100, 400, 300)
    arcade.draw_lbwh_rectangle_filled(0, 0, 640, 360, (1, 2, 3))
    assert colours(arcade.get_image().convert("RGB")).keys() == {(1, 2, 3)}


def test_on_a_dense_display_it_covers_twice_the_pixels_each_way(window, monkeypatch):
    view = Sitting("hunt", area=LBWH(0, 0, 320, 180)).view
    with monkeypatch.context() as patch:
        window.clear(BACKGROUND)
        patch.setattr(window, "get_pixel_ratio", lambda: 2)
        view.draw()
    assert BACKGROUND not in colours(arcade.get_image().convert("RGB"))
    assert view.place_at(160, 90) == view.scene.knowledge.frame.exits[1]


def test_it_draws_the_same_into_another_framebuffer(window):
    view, ctx = Sitting("textbook").view, window.ctx
    size = (int(AREA.width), int(AREA.height))
    target = ctx.framebuffer(
        color_attachments=[ctx.texture(size)], depth_attachment=ctx.depth_texture(size)
    )
    on_screen = photograph(view)
    with target.activate():
        view.draw()
        off_screen = arcade.get_image().convert("RGB")
    assert max(ImageStat.Stat(ImageChops.difference(on_screen, off_screen)).mean) < 2


def test_with_reduced_motion_nothing_stirs():
    sitting = Sitting("textbook")
    assert photograph(sitting.view) != photograph(sitting.play(wait=0.2).view)
    sitting.scene.reduced_motion = True
    assert photograph(sitting.view) == photograph(sitting.play(wait=0.2).view)


def test_closing_frees_the_graphics_card(window):
    def buffers():
        made, freed = window.ctx.stats.buffer
        return made - freed

    sitting = Sitting("world3d")
    photograph(sitting.view)
    sitting.view.close()
    before = buffers()
    photograph(sitting.view)
    assert buffers() > before
    sitting.view.close()
    assert buffers() <= before
