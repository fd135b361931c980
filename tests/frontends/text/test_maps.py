"""Drawn maps show what is known, truly, and no more."""

import itertools
import math
import re
import statistics

import pytest
from msgspec.structs import replace

from wumpus.core import Frame, Game, Knowledge, Presentation, Sighting, load_pack, play_safely
from wumpus.play.maps.chart import Chart
from wumpus.play.maps.notes import Note
from wumpus.play.maps.text.cave_map import draw_cave
from wumpus.play.maps.text.grid_map import draw_grid

TURNS = {
    "┌": {(0, -1): (1, 0), (-1, 0): (0, 1)}, "┐": {(0, -1): (-1, 0), (1, 0): (0, 1)},
    "└": {(0, 1): (1, 0), (-1, 0): (0, -1)}, "┘": {(0, 1): (-1, 0), (1, 0): (0, -1)},
}  # fmt: skip
STRAIGHT = {(1, 0): "─┼▸", (-1, 0): "─┼◂", (0, 1): "│┼▾", (0, -1): "│┼▴"}
LABEL = re.compile(r"[\[(]([\d,-]+)[\])][^\s─│┌┐└┘┼▴▸▾◂]*")


def plain(lines):
    return ["".join(span.text for span in line).rstrip() for line in lines]


def traced(rows):
    """Follow every line in a drawing as a reader would, and return the pairs of rooms."""
    rows = rows[: rows.index("")]
    page = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    rooms = {
        (x, y): label[1]
        for y, row in enumerate(rows)
        for label in LABEL.finditer(row)
        for x in range(*label.span())
    }
    pairs = set()
    for start, room in rooms.items():
        for way in STRAIGHT:
            spot = start
            while (spot := (spot[0] + way[0], spot[1] + way[1])) not in rooms:
                letter = page.get(spot, " ")
                if letter not in STRAIGHT[way] and not (way := TURNS.get(letter, {}).get(way)):
                    break
            else:
                pairs |= {(room, rooms[spot])} if rooms[spot] != room else set()
    return pairs


@pytest.mark.parametrize("level", range(1, 8))
def test_the_lines_of_a_cave_map_are_its_tunnels(level):
    game = Game(load_pack("hunt", settings={"level": level}), seed=level)
    world = game.reveal()
    rows = plain(draw_cave(Chart(game.level.presentation, Knowledge([game.frame]), world), 79))
    tunnels = {(str(a), str(b)) for a in world.places for b in world.exits(a) if a != b}
    assert traced(rows) <= tunnels
    listed = re.findall(r"(\d+)([─▸])(\d+)", "".join(rows).partition("Also joined:")[2])
    left_out = {(a, b) for a, _, b in listed} | {(b, a) for a, way, b in listed if way == "─"}
    assert traced(rows) | left_out == tunnels
    assert "".join(rows).count("┼") <= (0 if level in (1, 3, 5) else 9)
    assert len(traced(rows)) > 0.8 * len(tunnels)
    assert max(map(len, rows)) <= 79


def test_a_cave_map_holds_only_what_was_learnt():
    game = Game(load_pack("yob"), seed=3)
    rows = plain(draw_cave(Chart(game.level.presentation, Knowledge([game.frame])), 79))
    assert {int(n) for n in LABEL.findall("\n".join(rows))} == {game.frame.at, *game.frame.exits}


def test_a_strangers_plan_is_drawn_north_up():
    ring = {(n, -n): (math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(1, 7)}
    centre = Sighting((0, 0), exits=tuple(ring), plan=(0, 0), exit_plans=tuple(ring.values()))
    frame = Frame(0, "playing", None, (0, 0), (), {}, (), (), (centre,), exits=tuple(ring))
    rows = plain(draw_cave(Chart(Presentation(name="hex", title="Hex"), Knowledge([frame])), 79))
    by_row = [found for row in rows[: rows.index("")] if (found := LABEL.findall(row))]
    assert by_row == [["6,-6"], ["5,-5", "1,-1"], ["0,0"], ["4,-4", "2,-2"], ["3,-3"]]
    assert {to for start, to in traced(rows) if start == "0,0"} == {
        f"{n},-{n}" for n in range(1, 7)
    }


@pytest.mark.parametrize("walls", [0, 1])
def test_tiles_are_joined_by_lines_only_if_some_have_walls_between(walls):
    ring = [(math.sin(n * math.pi / 3), math.cos(n * math.pi / 3)) for n in range(6)]
    exits, outline = tuple(range(2, 8)), tuple((y / 2, x / 2) for x, y in ring)
    centre = Sighting(1, exits=exits, plan=(0, 0), exit_plans=tuple(ring), outline=outline)
    ways = {1: (0, 0), 3: ring[1], 7: ring[5]}
    if walls:
        del ways[3]
    north = Sighting(2, (), tuple(ways), "", False, ring[0], tuple(ways.values()), outline)
    frame = Frame(0, "playing", None, 1, (), {}, (), (), (centre, north), exits=exits)
    rows = plain(draw_cave(Chart(Presentation(name="hex", title="Hex"), Knowledge([frame])), 79))
    by_row = [found for row in rows[: rows.index("")] if (found := LABEL.findall(row))]
    assert by_row == [["2"], ["7", "3"], ["1"], ["6", "4"], ["5"]]
    assert (("1", "2") in traced(rows)) == bool(walls)
    assert ("2", "3") not in traced(rows)
    assert ("  Each visited room leads to all those around it." in rows) != bool(walls)


def test_a_vast_cave_is_drawn_in_part():
    game = Game(load_pack("bsd", settings={"rooms": 250, "tunnels": 25}), seed=1)
    chart = Chart(game.level.presentation, Knowledge([game.frame]), game.reveal())
    rows = plain(draw_cave(chart, 79))
    assert "  Not all of it fits in the drawing." in rows
    assert any(f"[{game.frame.at}]@" in row for row in rows)


def test_a_large_grid_is_drawn_round_the_player():
    game = Game(load_pack("textbook", settings={"width": 200, "height": 200, "pit_chance": 0}), 1)
    moves = ["forward"] * 40 + ["left"] + ["forward"] * 20
    knowledge = Knowledge([game.frame, *map(game.step, moves)])
    rows = plain(draw_grid(Chart(game.level.presentation, knowledge), 79, 11))
    assert [row.split()[0] for row in rows[1:12]] == [str(y) for y in range(26, 15, -1)]
    assert rows[6].index("@↑") == rows[-1].index("41")
    assert any(row.endswith("@ you") for row in rows)
    assert max(map(len, rows)) <= 79


def test_a_flat_cave_fits_eighty_columns_with_a_stroke_for_each_slanting_tunnel():
    game = Game(load_pack("abyss", settings={"depth": 11, "fair": False}), seed=1)
    chart = Chart(game.level.presentation, Knowledge([game.frame]))
    rows = plain(draw_cave(chart, 79))
    drawing = rows[: rows.index("")]
    seen = {each.at: each for each in game.frame.seen}
    tunnels = [(seen[at], seen[to]) for at in seen for to in seen[at].exits if at < to]
    level = {(str(a.at), str(b.at)) for a, b in tunnels if a.plan[1] == b.plan[1]}
    assert traced(rows) == level | {(b, a) for a, b in level}
    under_labels = "".join(below for row, below in itertools.pairwise(drawing) if LABEL.search(row))
    assert under_labels.count("/") == sum(b.plan < a.plan for a, b in tunnels)
    assert under_labels.count("\\") == len(tunnels) - len(level) - under_labels.count("/")
    assert len(LABEL.findall("\n".join(drawing))) == 40
    assert max(map(len, rows)) <= 79


def test_a_count_keeps_its_letter_beside_a_warning_that_has_no_number():
    shown = load_pack("abyss", settings={"depth": 2}).levels[2].presentation
    seen = (Sighting(1, exits=(2,)),)
    frame = Frame(0, "playing", None, 1, ("stench", "breeze"), {}, (), (), seen, (2,))
    knowledge = Knowledge([frame])
    knowledge.places[1] = replace(knowledge.places[1], readings=(("breeze", 2),))
    assert "[1]@SB2" in "".join(plain(draw_cave(Chart(shown, knowledge), 79)))
    after_the_kill = Chart(shown, knowledge, notes={1: Note(old=("stench",))})
    assert "[1]@B2S~" in "".join(plain(draw_cave(after_the_kill, 79)))


def test_a_mapped_cave_keeps_its_size_as_warnings_are_added():
    game = Game(load_pack("abyss", settings={"depth": 7, "fair": False}), seed=1)
    knowledge = Knowledge([game.frame])

    def tunnels(notes):
        rows = plain(draw_cave(Chart(game.level.presentation, knowledge, notes=notes), 99))
        return [row for row in rows[: rows.index("")] if not LABEL.search(row)]

    assert tunnels({}) == tunnels({game.frame.at: Note(mark="pit?", lit=True)})


def test_a_cave_is_not_turned_over_from_one_look_to_the_next():
    game = Game(load_pack("descent", settings={"level": 12}), seed=1)
    knowledge, last, drawings = Knowledge([game.frame]), {}, []
    for turn, command in enumerate(play_safely(Game(game.pack, seed=1)).commands[:20], 1):
        knowledge.learn(game.step(command))
        if turn % 5 == 0:
            rows = plain(draw_cave(Chart(game.level.presentation, knowledge), 79, last=last))
            labels = ((y, each) for y, row in enumerate(rows) for each in LABEL.finditer(row))
            drawings.append({each[1]: (each.start(), y) for y, each in labels})
    for before, after in itertools.pairwise(drawings):
        for axis in (0, 1):
            places = [[drawing[room][axis] for room in before] for drawing in (before, after)]
            assert statistics.correlation(*places) > 0.5
