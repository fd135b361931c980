"""Meshes for a maze under the sky: paved tiles, and walls of three blocks under a pyramid."""

import itertools
import random

import attrs

from wumpus.core import Scenery
from wumpus.frontends.arcade.first_person.cells import CellShape
from wumpus.frontends.arcade.first_person.mesh import Material, Mesh
from wumpus.frontends.arcade.first_person.space import UP, Vec, add, mix, rgb, scaled, unit

BLOCK_HEIGHT = 1 / 3
_PEAK = 1.46
_BEVEL = 0.03
_PIECES = 3
_CUTS = (-0.5, -0.2, 0.2, 0.5)
_GRASS = Material((0.3, 0.46, 0.22))


def wall(form: CellShape, scenery: Scenery) -> Mesh:
    mesh = Mesh()
    dice = random.Random(form.variant)
    colour = rgb(scenery.wall)
    cap = Material(mix(colour, (0.3, 0.5, 0.56), 0.55), "bricks", 1.3)
    for (a, b), side in zip(form.edges(), form.sides, strict=True):
        out = unit(add(a, b))
        if side == "wall":
            for course in range(3):
                carved = course == 2 or (course == 1 and dice.random() < 0.2)
                tint = add(
                    scaled(colour, dice.uniform(0.82, 1.15)), (1, 0.4, -0.6), dice.gauss(0, 0.02)
                )
                texture = "stone" if course else "mossy"
                if carved:
                    texture = "frieze"
                band = (2 - course) / 3 if carved else dice.uniform(0, 0.68)
                foot = scaled(UP, course * BLOCK_HEIGHT)
                bulge = scaled(out, dice.uniform(0.02, 0.045))
                _block(mesh, add(a, foot), add(b, foot), bulge, Material(tint, texture), band)
        mesh.face((add(a, UP), add(b, UP), (0, _PEAK, 0)), add(out, UP), cap, (0.75, 0.75, 1.5))
    return mesh


def _block(mesh: Mesh, a: Vec, b: Vec, bulge: Vec, material: Material, band: float) -> None:
    """Add the front of one block, from ``a`` to ``b`` along its foot, with bevelled edges."""
    rim = (a, b, add(b, UP, BLOCK_HEIGHT), add(a, UP, BLOCK_HEIGHT))
    left, right = add(mix(a, b, _BEVEL), bulge), add(mix(b, a, _BEVEL), bulge)
    low, high = _BEVEL * 0.8, BLOCK_HEIGHT - _BEVEL * 0.8
    front = (add(left, UP, low), add(right, UP, low), add(right, UP, high), add(left, UP, high))
    shift = 0 if material.texture == "frieze" else band * 7
    uvs = [(u + shift, band + v) for u, v in ((0, 0.31), (1, 0.31), (1, 0.02), (0, 0.02))]
    foot = 0.9 if a[1] else 0.6
    mesh.strip(front, bulge, material, (foot, foot, 1.05, 1.05), uvs, _PIECES)
    plain = attrs.evolve(material, texture="stone")
    for n, light in enumerate((0.6, 0.9, 1.35, 0.9)):
        m = (n + 1) % 4
        bevel = (rim[n], rim[m], front[m], front[n])
        shades = (0.35, 0.35, light, light)
        length, pieces = (BLOCK_HEIGHT, 1) if n % 2 else (1, _PIECES)
        mesh.strip(
            bevel, bulge, plain, shades, ((0, 0), (length, 0), (length, 0.04), (0, 0.04)), pieces
        )


def paving(form: CellShape, scenery: Scenery) -> Mesh:
    mesh = Mesh()
    dice = random.Random(form.variant)
    north, east, south, west = (side == "wall" for side in form.sides)
    material = Material(scaled(rgb(scenery.floor), dice.uniform(0.94, 1.1)), "paving")
    shift_u, shift_v = dice.randrange(3) / 3 + 0.5, dice.randrange(3) / 3 + 0.5
    for (x0, x1), (z0, z1) in itertools.product(itertools.pairwise(_CUTS), repeat=2):
        corners = [(x0, 0.0, z0), (x1, 0.0, z0), (x1, 0.0, z1), (x0, 0.0, z1)]
        shadows = [
            (west and x == -0.5)
            + (east and x == 0.5)
            + (north and z == -0.5)
            + (south and z == 0.5)
            for x, _, z in corners
        ]
        uvs = [(x + shift_u, z + shift_v) for x, _, z in corners]
        mesh.face(corners, UP, material, [0.5**count for count in shadows], uvs)
    for (a, b), side in zip(form.edges(), form.sides, strict=True):
        if side == "wall" and dice.random() < 0.6:
            _tuft(mesh, scaled(mix(a, b, dice.uniform(0.1, 0.9)), 0.86), dice)
    return mesh


def _tuft(mesh: Mesh, at: Vec, dice: random.Random) -> None:
    for _ in range(7):
        root = add(at, (dice.gauss(0, 0.02), 0, dice.gauss(0, 0.02)))
        tip = add(root, (dice.gauss(0, 0.035), dice.uniform(0.06, 0.16), dice.gauss(0, 0.035)))
        across = unit((dice.gauss(0, 1), 0, dice.gauss(0, 1)))
        blade = (add(root, across, 0.009), add(root, across, -0.009), tip)
        for way in (1, -1):
            mesh.face(blade, (across[2] * way, 0, -across[0] * way), _GRASS, (0.5, 0.5, 1.4))
