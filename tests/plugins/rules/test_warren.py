"""A warren whose map the pack gives."""

import pytest
from toy import write

from wumpus.core import Game, InputError, load_pack

PACK = """extends = "ti99"
topology.rows = {rows}
things.player.at = [1]
things.wumpus.at = [7]
"""


def warren(folder, rows):
    return load_pack(write(folder, PACK.format(rows=rows)))


def test_caverns_are_numbered_as_the_rows_are_read(tmp_path):
    world = Game(warren(tmp_path, ["OLO", "OOO", "JOO"]), 1).reveal()
    assert [world.places[cavern].plan for cavern in (1, 2, 3, 7)] == [
        (1, 3),
        (3, 3),
        (1, 2),
        (3, 1),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["OOO", "OO", "OOO"], "row 2 has 2 cells"),
        (["OOO", "OXO", "OOO"], "'X' is no cell"),
        (["OOO", "OOO"], "from 3 to 200"),
        (["LLL", "JJJ", "LLL"], "no cavern"),
    ],
)
def test_a_bad_map_is_refused(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        warren(tmp_path, rows)
