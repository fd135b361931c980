"""Draw a `Picture` with OpenGL 3.3. Every call to the graphics card is here."""

import contextlib
import itertools
import math
import random
import struct
import weakref
from array import array
from collections.abc import Iterable, Iterator, MutableMapping
from importlib import resources
from typing import Any, TypeAlias

import arcade
from arcade.gl import BufferDescription, Geometry, Program, Texture2D
from arcade.types import Rect
from PIL import Image
from pyglet import gl

from wumpus.core import Scenery
from wumpus.frontends.arcade.first_person import textures
from wumpus.frontends.arcade.first_person.figures import Lamp, SolidFigure
from wumpus.frontends.arcade.first_person.mesh import Mesh
from wumpus.frontends.arcade.first_person.picture import Picture, Spark
from wumpus.frontends.arcade.first_person.space import (
    UP,
    WHITE,
    ZERO,
    Vec,
    add,
    clamp,
    mix,
    rgb,
    scaled,
    sub,
    toward,
)
from wumpus.frontends.arcade.first_person.terrain import Patch

_Uploaded: TypeAlias = tuple[Geometry, list[int]]

LAMPS = 8
JOINT_ROWS = 3 * 41
"""Room for as many joints as a look may have, and one that stays still."""

_SURFACE = ["in_position", "in_normal", "in_texture", "in_colour"]
_WHOLE = (-1, -1, 1, 1)
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_COARSEST = 6
"""The last level of the atlas in which its textures still keep apart."""
_SKY_DISTANCE = 100
_SHADOW: Vec = (0.62, 0.62, 0.58)


class _Kit:
    """The programs and textures that all the views of one window share."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.terrain = _program(ctx, "surface", "surface")
        self.figure = _program(ctx, "surface", "surface", FIGURE=1)
        self.spark = _program(ctx, "spark", "spark")
        self.shadow = _program(ctx, "spark", "spark", FLAT=1)
        self.sky = _program(ctx, "sky", "sky")
        self.veil = _program(ctx, "screen", "veil")
        self.picture = _program(ctx, "screen", "picture")
        self.sky["mist"] = textures.in_atlas("mist", (0.02, 0.98))
        size = (textures.SIDE, textures.ATLAS_HEIGHT)
        self.atlas = ctx.texture(size, components=4, data=textures.paint_atlas())
        self.atlas.build_mipmaps(0, _COARSEST)
        if any(name in ctx.info.RENDERER.lower() for name in _SOFTWARE):
            self.atlas.filter = (ctx.LINEAR_MIPMAP_NEAREST, ctx.LINEAR)
        else:
            self.atlas.filter = (ctx.LINEAR_MIPMAP_LINEAR, ctx.LINEAR)
            self.atlas.anisotropy = 8
        corners = ctx.buffer(data=struct.pack("8f", -1, -1, 1, -1, -1, 1, 1, 1))
        described = BufferDescription(corners, "2f", ["in_corner"])
        self.rectangle = ctx.geometry([described], mode=ctx.TRIANGLE_STRIP)
        self.net = _net(ctx, 40, 24)
        self.spark_buffer = ctx.buffer(reserve=6 * 32, usage="stream")
        self.sparks = _discs(ctx, self.spark_buffer)
        self.stars = _discs(ctx, ctx.buffer(data=_packed(_stars())))


_kits: MutableMapping[arcade.ArcadeContext, _Kit] = weakref.WeakKeyDictionary()


class ScenePainter:
    """Draws into the active framebuffer, which needs a depth buffer."""

    def __init__(self, scenery: Scenery) -> None:
        self._ctx = ctx = arcade.get_window().ctx
        if ctx not in _kits:
            _kits[ctx] = _Kit(ctx)
        self._kit = _kits[ctx]
        self._scenery = scenery
        # What is on the card goes when the thing that it was made from does.
        self._patches: MutableMapping[Patch, _Uploaded] = weakref.WeakKeyDictionary()
        self._meshes: MutableMapping[Mesh, Geometry] = weakref.WeakKeyDictionary()
        self._images: dict[int, tuple[Image.Image, Texture2D]] = {}

    @property
    def pixel_ratio(self) -> float:
        """The pixels of the active framebuffer to one unit of window coordinates."""
        return (
            arcade.get_window().get_pixel_ratio()
            if self._ctx.active_framebuffer.is_default
            else 1.0
        )

    def paint(self, picture: Picture, area: Rect, labels: list[tuple[Image.Image, Rect]]) -> None:
        """Draw a picture, and flat images over it."""
        ctx = self._ctx
        kit = self._kit
        with self._within(area):
            kit.atlas.use(0)
            fog = self._light(picture)
            with ctx.enabled_only(ctx.DEPTH_TEST, ctx.CULL_FACE):
                self._draw_figures(picture, vapour=False)
                for patch, first, end in picture.ground:
                    geometry, starts = self._patch_geometry(patch)
                    count = starts[end] - starts[first]
                    geometry.render(kit.terrain, first=starts[first], vertices=count)
            gl.glDepthMask(False)
            with ctx.enabled_only(ctx.DEPTH_TEST):
                self._draw_sky(picture, fog)
            with ctx.enabled_only(ctx.DEPTH_TEST, ctx.CULL_FACE, ctx.BLEND):
                self._blend(ctx.ZERO, ctx.ONE_MINUS_SRC_COLOR)
                self._draw_shadows(picture)
                self._blend(ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA)
                self._draw_figures(picture, vapour=True)
                self._blend(ctx.ONE, ctx.ONE)
                self._draw_sparks(picture)
            with ctx.enabled_only(ctx.BLEND):
                self._blend(ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA)
                for veil in picture.veils:
                    self._fill(kit.veil, colour=veil.colour, strength=(veil.middle, veil.corners))
                self._draw_labels(labels, area)
        ctx.gc()

    def close(self) -> None:
        self._patches.clear()
        self._meshes.clear()
        self._images.clear()
        self._ctx.gc()

    @contextlib.contextmanager
    def _within(self, area: Rect) -> Iterator[None]:
        ctx = self._ctx
        blend = ctx.blend_func
        ratio = self.pixel_ratio
        gl.glViewport(*(round(length * ratio) for length in area.lbwh))
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        try:
            yield
        finally:
            gl.glDepthMask(True)
            ctx.blend_func = blend
            ctx.active_framebuffer.use(force=True)  # This brings its own viewport back.

    def _blend(self, source: int, destination: int) -> None:
        """Blend colours, and leave the picture opaque."""
        self._ctx.blend_func = (source, destination, self._ctx.ZERO, self._ctx.ONE)

    def _light(self, picture: Picture) -> Vec:
        """Give the surface programs this frame's camera and lights. Return the colour of fog."""
        camera = picture.camera
        day = picture.daylight
        night = rgb(self._scenery.sky)
        hue = mix(scaled(night, 1 / max(*night, 0.01)), WHITE, 0.25)
        fog = scaled(night, 0.3 + 0.6 * day if picture.open_air else 0.06)
        stain, thickness = picture.stain
        fog = mix(fog, stain, thickness * (0.5 if picture.open_air else 1))
        beam = self._scenery.beam * (1 - day)
        lamps = _nearest(picture.lamps, picture.focus)
        for program in (self._kit.terrain, self._kit.figure):
            _set(
                program,
                projection=camera.matrix(),
                eye=camera.eye,
                ambient=mix(
                    scaled(hue, 0.34 - 0.24 * beam),
                    (0.56, 0.57, 0.66),
                    day * (1 if picture.open_air else 0.5),
                ),
                moonlight=mix(
                    scaled(hue, 0.3 if picture.open_air and not beam else 0.1),
                    (0.72, 0.66, 0.56),
                    day * picture.open_air,
                ),
                fog=fog,
                fading=picture.reach**-2 * (1 + 1.3 * thickness),
                beam=(*camera.forward, beam),
                lantern_at=add(add(scaled(camera.right, -0.2), UP, 0.22), camera.forward, -0.15),
                lantern=(*picture.lantern, 0.3 - 0.14 * beam if picture.open_air else 0.11),
                lamp_at=[n for lamp in lamps for n in (*sub(lamp.at, camera.eye), lamp.radius**-2)],
                lamp_colour=[n for lamp in lamps for n in lamp.colour],
            )
        return fog

    def _draw_figures(self, picture: Picture, *, vapour: bool) -> None:
        program = self._kit.figure
        posed = dict[SolidFigure, list[float]]()
        for figure, placing in picture.figures[:: -1 if vapour else 1]:
            if mesh := (figure.vapour if vapour else figure.opaque):
                if figure not in posed:
                    pose = figure.pose(picture.seconds, picture.opened)
                    posed[figure] = pose + [0.0] * (JOINT_ROWS * 4 - len(pose))
                _set(program, placing=placing, joints=posed[figure])
                self._mesh_geometry(mesh).render(program)

    def _draw_sky(self, picture: Picture, fog: Vec) -> None:
        camera = picture.camera
        if not picture.open_air:
            self._fill(self._kit.veil, colour=fog, strength=(1, 1))
            return
        _set(
            self._kit.sky,
            forward=camera.forward,
            across=scaled(camera.right, camera.half_width),
            upward=scaled(camera.up, camera.half_height),
            fog=fog,
            night=scaled(rgb(self._scenery.sky), 1 + 0.3 * picture.daylight),
            below=picture.daylight,
        )
        self._kit.net.render(self._kit.sky)

    def _draw_sparks(self, picture: Picture) -> None:
        kit = self._kit
        camera = picture.camera
        spread = (1 / camera.half_width, 1 / camera.half_height)
        _set(kit.spark, projection=camera.matrix(), spread=spread, eye=ZERO)
        if picture.open_air:
            kit.stars.render(kit.spark)
        kit.spark["eye"] = camera.eye
        self._draw_discs(kit.spark, picture.sparks)

    def _draw_shadows(self, picture: Picture) -> None:
        _set(self._kit.shadow, projection=picture.camera.matrix(), eye=picture.camera.eye)
        discs = [Spark(add(at, UP, 0.004), radius, _SHADOW, 1.9) for at, radius in picture.shadows]
        self._draw_discs(self._kit.shadow, discs)

    def _draw_discs(self, program: Program, discs: list[Spark]) -> None:
        if data := _packed(discs):
            self._kit.spark_buffer.orphan(len(data))
            self._kit.spark_buffer.write(data)
            self._kit.sparks.render(program, vertices=6 * len(discs))

    def _draw_labels(self, labels: list[tuple[Image.Image, Rect]], area: Rect) -> None:
        kept = self._images
        self._images = {}
        for image, box in labels:
            _, texture = self._images[id(image)] = kept.get(id(image)) or (
                image,
                self._ctx.texture(image.size, components=4, data=image.tobytes()),
            )
            texture.use(0)
            left, right = ((x - area.x) * 2 / area.width for x in (box.left, box.right))
            bottom, top = ((y - area.y) * 2 / area.height for y in (box.bottom, box.top))
            self._fill(self._kit.picture, (left, bottom, right, top))

    def _fill(self, program: Program, bounds: tuple[float, ...] = _WHOLE, **uniforms: Any) -> None:
        _set(program, bounds=bounds, **uniforms)
        self._kit.rectangle.render(program)

    def _patch_geometry(self, patch: Patch) -> _Uploaded:
        if patch not in self._patches:
            ctx, (vertices, centres, starts) = self._ctx, patch.vertices(self._scenery)
            described = [
                BufferDescription(ctx.buffer(data=vertices), "3f 3f 2f 4f 3x4", _SURFACE),
                BufferDescription(ctx.buffer(data=centres), "3f", ["in_centre"]),
            ]
            self._patches[patch] = (ctx.geometry(described), starts)
        return self._patches[patch]

    def _mesh_geometry(self, mesh: Mesh) -> Geometry:
        if mesh not in self._meshes:
            ctx = self._ctx
            vertices = ctx.buffer(data=mesh.vertices)
            described = BufferDescription(vertices, "3f 3f 2f 4f 3f", [*_SURFACE, "in_finish"])
            self._meshes[mesh] = ctx.geometry([described], ctx.buffer(data=mesh.indices))
        return self._meshes[mesh]


def _program(ctx: arcade.ArcadeContext, vertex: str, fragment: str, **defines: int) -> Program:
    defines |= {"LAMPS": LAMPS, "JOINT_ROWS": JOINT_ROWS}
    head = "#version 330 core\n" + "".join(f"#define {k} {v}\n" for k, v in defines.items())
    folder = resources.files(__package__) / "glsl"
    return ctx.program(
        vertex_shader=head + (folder / f"{vertex}.vert").read_text(encoding="utf-8"),
        fragment_shader=head + (folder / f"{fragment}.frag").read_text(encoding="utf-8"),
    )


def _set(program: Program, **uniforms: Any) -> None:
    for name, value in uniforms.items():
        program[name] = value


def _nearest(lamps: list[Lamp], focus: Vec) -> list[Lamp]:
    """Choose the lamps that light this frame. One dims before another takes its place."""
    ranked = sorted(lamps, key=lambda lamp: math.dist(lamp.at, focus))
    limit = math.dist(ranked[LAMPS].at, focus) if len(ranked) > LAMPS else math.inf
    chosen = [
        Lamp(
            lamp.at,
            scaled(lamp.colour, clamp((limit - math.dist(lamp.at, focus)) * 1.5)),
            lamp.radius,
        )
        for lamp in ranked[:LAMPS]
    ]
    return chosen + [Lamp(ZERO, ZERO)] * (LAMPS - len(chosen))


def _net(ctx: arcade.ArcadeContext, columns: int, rows: int) -> Geometry:
    """Return small triangles that cover the picture."""
    knots = [
        (2 * x / columns - 1, 2 * y / rows - 1) for y in range(rows + 1) for x in range(columns + 1)
    ]
    firsts = (y * (columns + 1) + x for y in range(rows) for x in range(columns))
    steps = (0, 1, columns + 2, 0, columns + 2, columns + 1)
    indices = ctx.buffer(data=array("I", (first + step for first in firsts for step in steps)))
    corners = ctx.buffer(data=array("f", itertools.chain(*knots)))
    return ctx.geometry([BufferDescription(corners, "2f", ["in_corner"])], indices)


def _discs(ctx: arcade.ArcadeContext, buffer: arcade.gl.Buffer) -> Geometry:
    return ctx.geometry([BufferDescription(buffer, "4f 4f", ["in_disc", "in_colour"])])


def _packed(sparks: Iterable[Spark]) -> bytes:
    return b"".join(struct.pack("8f", *s.at, s.radius, *s.colour, s.hardness) * 6 for s in sparks)


def _stars() -> Iterator[Spark]:
    dice = random.Random(7)
    moon = scaled(add(toward(20), UP, 0.4), _SKY_DISTANCE * 0.93)
    for _ in range(1100):
        height = dice.uniform(0.08, 0.9)
        size = dice.random() ** 5
        way = add(scaled(toward(dice.uniform(0, 360)), math.sqrt(1 - height**2)), UP, height)
        colour = mix((0.7, 0.8, 1.0), (1.0, 0.9, 0.75), dice.random())
        brightness = clamp((height - 0.08) * 6) * (0.5 + size)
        at = scaled(way, _SKY_DISTANCE)
        if math.dist(at, moon) > 8:
            yield Spark(at, 0.22 + 0.36 * size, scaled(colour, brightness), 1.4)
    yield Spark(moon, 20, (0.14, 0.18, 0.28))
    yield Spark(moon, 3.4, (0.66, 0.62, 0.46), 12)
