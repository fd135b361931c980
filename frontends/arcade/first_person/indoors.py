"""Meshes for places with a roof: an outline raised into walls, with an arch in each opening."""

import functools
import itertools
import math
import random
from collections.abc import Callable, Sequence

import attrs

from wumpus.core import Scenery
from wumpus.frontends.arcade.first_person import solids
from wumpus.frontends.arcade.first_person.cells import CellShape
from wumpus.frontends.arcade.first_person.mesh import Material, Mesh
from wumpus.frontends.arcade.first_person.space import (
    UP,
    ZERO,
    Vec,
    add,
    apply,
    chain,
    leaning,
    mix,
    moving,
    rgb,
    scaled,
    stretching,
    sub,
    toward,
    turning,
    unit,
)

ARCH_HEIGHT = 1.42
INSET = 0.88
"""A room's walls stand at this share of its outline. The rest is their thickness."""

_ARCH_WIDTH = 1.08
_WALL_HEIGHT = 1.85
_ARCH = [
    (-math.cos(angle), abs(math.sin(angle)) ** 0.42)
    for angle in (math.pi * share for share in (0, 0.04, 0.14, 0.26, 0.38, 0.5))
]
_ARCH += [(-across, up) for across, up in _ARCH[-2::-1]]


@attrs.frozen
class _Style:
    """``vault`` lists rings of the roof, as shares of the outline with their heights."""

    wall: Material
    floor: Material
    inset: float
    rows: int
    vault: tuple[tuple[float, float], ...]
    warp: Callable[[Vec], Vec] = lambda point: point


def room(form: CellShape, scenery: Scenery) -> Mesh:
    """Return a vaulted room of dressed stone."""
    colour = scaled(rgb(scenery.wall), 0.86 + 0.07 * form.variant)
    style = _Style(
        Material(colour, "bricks", 0.8),
        Material(rgb(scenery.floor), "paving", 0.66),
        INSET,
        4,
        ((0.85, 2.25), (0.5, 2.55), (0, 2.7)),
    )
    mesh = Mesh()
    trim = Material(scaled(colour, 1.25), "stone")
    for (a, b), side in zip(form.edges(), form.sides, strict=True):
        arch = _raise_side(mesh, a, b, side != "wall", style)
        beyond = scaled(mix(a, b, 0.5), 1 - INSET)
        if arch:
            _passage(mesh, arch, [(beyond, 0.75 if side == "open" else 0.0)], style)
            _voussoirs(mesh, arch, scaled(unit(beyond), -0.05), trim)
        for height, width, tall in ((0.1, 0.46, 0.2), (1, 0.3, 1.7), (_WALL_HEIGHT, 0.46, 0.16)):
            foot = moving(add(scaled(a, INSET * 0.97), UP, height))
            mesh.solid(solids.cylinder(8, 1), chain(foot, stretching((width, tall, width))), trim)
    return mesh


def cavern(form: CellShape, scenery: Scenery) -> Mesh:
    """Return a rough chamber, whose tunnels wind off into the dark."""
    dice = random.Random(form.variant)
    radius = math.hypot(*form.outline[0])
    decor = form.decor
    tint = (dice.uniform(-1, 1), dice.uniform(-0.4, 0.4), dice.uniform(-1, 1))

    def stone(colour: str, texture: str) -> Material:
        own = mix(scaled(rgb(colour), 1.3), rgb(decor.tint), 0.75 if decor.tint else 0)
        return Material(add(own, tint, 0.045), texture, 0.48 if texture == "rock" else 0.75)

    rock = stone(scenery.wall, "rock")
    rise = decor.height**3
    top = _WALL_HEIGHT + (0.45 + radius * 0.25) * rise
    vault = ((0.94, 0.3), (0.8, 0.6), (0.58, 0.88), (0.3, 1), (0, 1))
    style = _Style(
        stone(scenery.wall, decor.wall),
        stone(scenery.floor, decor.floor),
        1.0,
        4,
        tuple((inward, _WALL_HEIGHT + (top - _WALL_HEIGHT) * share) for inward, share in vault),
        _roughness(dice, 0.01 if decor.is_built else 0.055, decor.lean),
    )
    mesh = Mesh()
    spikes = 0 if decor.is_built else decor.spikes
    for (a, b), side in zip(form.edges(), form.sides, strict=True):
        if arch := _raise_side(mesh, a, b, side != "wall", style):
            _mouth(mesh, arch, sub(b, a), style, None if decor.is_built else rock, dice)
        for _ in range(round((1 if arch else 3) * min(spikes, 1.7))):
            foot = scaled(mix(a, b, 0 if arch else dice.random()), dice.uniform(0.86, 0.93))
            tall = dice.uniform(0.25, 0.6 if arch else 1.2)
            if form.is_clear(foot):
                mesh.spike(foot, add(foot, UP, tall), 0.07 + tall * 0.12, rock)
        for _ in range(round(3 * spikes)):
            root = add(scaled(mix(a, b, dice.random()), dice.uniform(0.45, 0.85)), UP, top + 0.1)
            tip = (root[0], dice.uniform(1.8, max(1.9, top - 0.6)), root[2])
            mesh.spike(root, tip, dice.uniform(0.12, 0.24), rock)
        for number in range(round(decor.rubble)):
            pebble = scaled(toward(dice.uniform(0, 360)), radius * dice.uniform(0.45, 0.9))
            _boulder(mesh, pebble, dice.uniform(0.08, 0.2 + 0.04 * number), rock, dice)
    if decor.pillars:
        for foot in form.flanks(0.86):
            _pillar(mesh, foot, top, style, stone(scenery.wall, "stone"))
    if decor.pool:
        _flood(mesh, form, Material(rgb(decor.pool)))
    return mesh


def _mouth(
    mesh: Mesh,
    arch: list[Vec],
    across: Vec,
    style: _Style,
    rock: Material | None,
    dice: random.Random,
) -> None:
    """Lead a tunnel off from an arch, and frame it with boulders of ``rock``, or else masonry."""
    out = unit(add(arch[0], arch[-1]))
    bend = scaled(across, dice.uniform(-0.03, 0.03))
    steps = enumerate((0.62, 0.3, 0.1, 0.0), 1)
    _passage(
        mesh, arch, [(add(scaled(out, n * 0.55), bend, n * n), dim) for n, dim in steps], style
    )
    warped = list(map(style.warp, arch))
    if rock:
        for point in warped:
            _boulder(mesh, point, dice.uniform(0.26, 0.38), rock, dice)
    else:
        _voussoirs(mesh, warped, scaled(out, -0.09), Material(style.wall.colour, "stone"))


def _pillar(mesh: Mesh, foot: Vec, top: float, style: _Style, material: Material) -> None:
    lean = sub(style.warp(add(foot, UP, top)), foot)
    for share, width, tall in ((0.03, 0.46, 0.24), (0.5, 0.3, top), (1.75 / top, 0.42, 0.14)):
        placing = chain(leaning(lean, add(foot, lean, share)), stretching((width, tall, width)))
        mesh.solid(solids.cylinder(10, 1), placing, material)


def _flood(mesh: Mesh, form: CellShape, water: Material) -> None:
    """Cover the floor with water, in rings, since light is worked out at the corners."""
    rim = [*form.outline, form.outline[0]]
    shares = (
        (1.04, 1.2),
        (0.85, 2.4),
        (0.7, 1.1),
        (0.55, 1.7),
        (0.42, 1),
        (0.3, 1.4),
        (0.15, 0.9),
        (0, 1.1),
    )
    lines = [[(add(scaled(corner, s), UP, 0.03), shade) for s, shade in shares] for corner in rim]
    _skin(mesh, lines, lambda _: UP, water)


def _roughness(dice: random.Random, depth: float, lean: float) -> Callable[[Vec], Vec]:
    """Return a smooth displacement, so that faces which met before it still meet."""
    waves = [
        (dice.gauss(0, pitch), dice.gauss(0, pitch), dice.gauss(0, pitch), dice.uniform(0, 6))
        for pitch in (1.5, 2, 4, 5, 7)
    ]

    def warp(point: Vec) -> Vec:
        x, y, z = point
        swell = sum(math.sin(a * x + b * y + c * z + d) for a, b, c, d in waves)
        return add((x + lean * y, y, z), unit((x, max(0, y - 1.5) * 3, z)), swell * depth)

    return warp


def _raise_side(mesh: Mesh, a: Vec, b: Vec, opening: bool, style: _Style) -> list[Vec]:
    """Add the floor, wall and roof that belong to one side. Return its arch, if it has one."""
    a, b = scaled(a, style.inset), scaled(b, style.inset)
    half = min(0.44, _ARCH_WIDTH / 2 / math.dist(a, b))
    profile = [(0.5 + across * half, up * ARCH_HEIGHT) for across, up in _ARCH]
    jamb = [(0, 0), (0.25 - half / 2, 0)] if half < 0.3 else [(0, 0)]
    columns = [*jamb, *profile, *((1 - share, 0) for share, _ in reversed(jamb))]
    if not opening:
        pieces = math.ceil(math.dist(a, b) / 0.45)
        columns = [(n / pieces, 0) for n in range(pieces + 1)]
    walls = []
    floors = []
    for share, bottom in columns:
        foot = mix(a, b, share)
        heights = [bottom + (_WALL_HEIGHT - bottom) * n / style.rows for n in range(style.rows + 1)]
        points = [add(foot, UP, height) for height in heights]
        points += [add(scaled(foot, inward), UP, height) for inward, height in style.vault]
        walls.append([(style.warp(point), _shade_at(point[1])) for point in points])
        floors.append(
            [(style.warp(foot), 0.6), *((scaled(foot, s), 1.0) for s in (0.8, 0.55, 0.3, 0))]
        )
    _skin(mesh, walls, lambda point: sub(UP, point), style.wall)
    _skin(mesh, floors, lambda _: UP, style.floor)
    return [add(mix(a, b, share), UP, height) for share, height in profile] if opening else []


def _shade_at(height: float) -> float:
    return min(0.65 + height * 0.8, 1.0, max(0.45, 1.9 - height * 0.55))


def _skin(
    mesh: Mesh,
    lines: Sequence[Sequence[tuple[Vec, float]]],
    outward: Callable[[Vec], Vec],
    material: Material,
) -> None:
    """Stretch faces between lines of shaded points."""
    for left, right in itertools.pairwise(lines):
        for n in range(len(left) - 1):
            quad = (left[n], right[n], right[n + 1], left[n + 1])
            corners, shades = [point for point, _ in quad], [shade for _, shade in quad]
            mesh.face(corners, outward(mix(corners[0], corners[2], 0.5)), material, shades)


def _passage(mesh: Mesh, arch: list[Vec], rings: list[tuple[Vec, float]], style: _Style) -> None:
    """Draw an arch out through some offsets. If its last shade is black, close it there."""
    middle = add(mix(arch[0], arch[-1], 0.5), UP, ARCH_HEIGHT / 2)
    sill = [(x, 0.0, z) for x, _, z in arch]
    for (near, before), (far, after) in itertools.pairwise([(ZERO, 0.75), *rings]):
        axis = add(middle, mix(near, far, 0.5))
        for points, material in ((arch, style.wall), (sill, style.floor)):
            ends = ((near, before), (far, after))
            lines = [[(style.warp(add(p, by)), shade) for by, shade in ends] for p in points]
            _skin(mesh, lines, functools.partial(sub, axis), material)
    far, shade = rings[-1]
    if not shade:
        mesh.face([style.warp(add(p, far)) for p in arch], scaled(far, -1), Material(ZERO))


def _voussoirs(mesh: Mesh, arch: list[Vec], proud: Vec, material: Material) -> None:
    """Frame an arch with stones that stand proud of the wall."""
    middle = add(mix(arch[0], arch[-1], 0.5), UP, ARCH_HEIGHT * 0.5)
    outer = [add(point, unit(sub(point, middle)), 0.17) for point in arch]
    for n in range(len(arch) - 1):
        back = (arch[n], arch[n + 1], outer[n + 1], outer[n])
        centre = mix(back[0], back[2], 0.5)
        front = [add(mix(corner, centre, 0.1), proud) for corner in back]
        mesh.face(front, proud, material, [1.1 - 0.2 * (n % 2)] * 4)
        for k in range(4):
            edge = (back[k - 1], back[k], front[k], front[k - 1])
            mesh.face(edge, proud, material, (0.4, 0.4, 0.9, 0.9))


def _boulder(mesh: Mesh, at: Vec, size: float, material: Material, dice: random.Random) -> None:
    tilt = turning((dice.uniform(0, 90), dice.uniform(0, 90), dice.uniform(0, 90)))
    placing = chain(moving(at), tilt, stretching((size * 1.3, size * 0.9, size)))
    ball = solids.sphere(5)
    points = [apply(placing, point) for point, _, _ in ball.vertices]
    for first in range(0, len(ball.indices), 6):
        corners = [points[ball.indices[first + n]] for n in (0, 1, 2, 5)]
        mesh.face(corners, sub(mix(corners[0], corners[2], 0.5), at), material, (1.15,) * 4)
