"""Figures as data: what a pack may write, and the meshes and motion that come of it."""

import re
import typing

import pytest
from commands import ROOT

from wumpus.core import InputError, Look, Part, list_packs, load_pack, options_of
from wumpus.frontends.arcade.first_person.figures import SolidFigure, dressed, stock_shapes
from wumpus.frontends.arcade.first_person.mesh import FLOATS
from wumpus.frontends.arcade.first_person.painter import JOINT_ROWS
from wumpus.frontends.arcade.first_person.space import apply, cross, dot, sub
from wumpus.frontends.arcade.first_person.textures import ATLAS_HEIGHT, BANDS, in_atlas

MANUAL = (ROOT / "docs" / "figures.md").read_text(encoding="utf-8")
SOLIDS = typing.get_args(options_of(Part)["solid"][0])


def figure(*parts):
    return SolidFigure(Look(figure=parts))


def columns(mesh, start):
    """Return three numbers of each vertex: its point from 0, or its normal from 3."""
    return list(zip(*(mesh.vertices[start + n :: FLOATS] for n in range(3)), strict=True))


def bounds(mesh):
    return [f(axis) for axis in zip(*columns(mesh, 0), strict=True) for f in (min, max)]


def with_figure(folder, parts):
    path = folder / "mod.toml"
    path.write_text(f"[things.newt]\ncount = 1\nlook.figure = [\n{parts}\n]\n", encoding="utf-8")
    return load_pack("textbook", [path])


@pytest.mark.parametrize("solid", SOLIDS)
def test_a_solid_fills_its_size_about_its_centre(solid):
    mesh = figure(Part(solid=solid, size=(2, 0.4, 1), at=(1, 2, 3))).opaque
    assert bounds(mesh) == pytest.approx([0, 2, 1.8, 2.2, 2.5, 3.5], abs=0.06)


@pytest.mark.parametrize("solid", SOLIDS)
def test_triangles_face_the_way_of_their_normals_even_in_a_mirror(solid):
    part = Part(solid=solid, size=(0.6, 0.2, 0.5), at=(1, 0, 0), turn=(20, 30, 40), mirror=True)
    mesh = figure(part).opaque
    points, normals = columns(mesh, 0), columns(mesh, 3)
    facing = [
        dot(cross(sub(points[b], points[a]), sub(points[c], points[a])), normals[a])
        for a, b, c in zip(*[iter(mesh.indices)] * 3, strict=True)
    ]
    assert min(facing) > -1e-7
    assert sum(facing) > 0.1


def test_a_part_reaches_from_at_to_its_tip():
    cone = Part(solid="cone", size=(0.1, 9, 0.1), at=(0, 1, 0), to=(0, 1, 2))
    mesh = figure(cone).opaque
    assert bounds(mesh)[4:] == pytest.approx([0, 2], abs=1e-6)
    assert max(columns(mesh, 0), key=lambda point: point[2]) == pytest.approx((0, 1, 2), abs=1e-6)


def test_a_mirrored_hand_swings_with_its_own_arm():
    arm = Part(solid="box", name="arm", at=(1, 1, 0), swing=(0, 0, 90), period=4, mirror=True)
    made = figure(arm, Part(solid="box", parent="arm", at=(2, 1, 0), mirror=True))
    pose, joints = made.pose(1), made.opaque.vertices[FLOATS - 1 :: FLOATS]
    right, left = (tuple(pose[int(joints[n]) * 12 :][:12]) for n in (48, 72))
    assert apply(right, (2, 1, 0)) == pytest.approx((1, 2, 0))
    assert apply(left, (-2, 1, 0)) == pytest.approx((-1, 2, 0))


def test_parts_of_no_size_are_harmless():
    nothing = [Part(solid=solid, size=(0, 0, 0), to=(0, 0, 0)) for solid in SOLIDS]
    assert figure(*nothing).height < 0.01


def test_every_shape_that_is_named_exists_and_others_get_a_default():
    shapes = re.search(r"## Stock shapes\n\n(.*?)\n\n", MANUAL, re.DOTALL)[1]
    named = set(re.findall(r"`(\w+)`", shapes))
    for entry in list_packs():
        for level in load_pack(entry.name).levels.values():
            assert {look.shape for look in level.presentation.looks.values()} <= named | {""}
    assert {"cloud", "troll"} <= named <= stock_shapes().keys()
    assert SolidFigure(dressed(Look(shape="no such shape"))).height > 0.3


@pytest.mark.parametrize("name", sorted(stock_shapes()))
def test_a_stock_shape_has_a_mesh(name):
    made = SolidFigure(stock_shapes()[name])
    assert len(made.opaque) + len(made.vapour) > 0


def test_every_texture_that_a_part_may_name_has_its_own_band_of_the_atlas():
    assert set(typing.get_args(options_of(Part)["texture"][0])) <= BANDS.keys()
    edges = [edge for name in BANDS for edge in in_atlas(name, (-3.25, 7.5))]
    assert edges == sorted(edges)
    assert sum(band.height * band.copies for band in BANDS.values()) <= ATLAS_HEIGHT


def test_the_shader_has_room_for_the_most_joints_that_a_pack_may_write(tmp_path):
    spinning = '{ solid = "box", spin = [0, 9, 0], copies = 20, mirror = true },'
    look = with_figure(tmp_path, spinning).levels[1].presentation.look("newt")
    assert len(SolidFigure(look).pose(0)) <= JOINT_ROWS * 4
    with pytest.raises(InputError, match="41 move by themselves"):
        with_figure(tmp_path, spinning + '{ solid = "box", bob = 0.1 }')


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ('{ solid = "box", name = "body" }, { solid = "box", parent = "bdoy" }', "'body'"),
        ('{ solid = "box", name = "own", parent = "own" }', "no earlier part is named 'own'"),
        ('{ solid = "blob" }', "'sphere'"),
        ('{ solid = "box", period = 0 }', "too low"),
        ('{ solid = "box", copies = 24, mirror = true },' * 9, "432 solids"),
    ],
)
def test_a_bad_figure_is_refused_with_its_file_and_the_cause(tmp_path, parts, words):
    with pytest.raises(InputError, match=words) as caught:
        with_figure(tmp_path, parts)
    assert "mod.toml:" in str(caught.value)


def test_the_manual_tells_of_every_key_and_its_example_loads(tmp_path):
    assert [key for key in options_of(Part) if f"`{key}`" not in MANUAL] == []
    path = tmp_path / "snapper.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    look = load_pack("world3d", [path]).levels[1].presentation.look("snapper")
    assert 0.5 < SolidFigure(look).height < 1
