"""The example heist plays as it says, and hints and agents follow it."""

import pytest
from commands import EXAMPLES, wumpus_here
from playing import agent, mod, play_out

from wumpus.core import Game, Refused, load_pack
from wumpus.core.testing import check_conformance

MUSEUM = EXAMPLES / "packs" / "museum"
WAYS = {"n": "go north", "e": "go east", "s": "go south", "w": "go west"}
NO_LASERS = "things.laser.count = 0\n"


class Heist:
    def __init__(self, *mods):
        self.game = Game(load_pack(MUSEUM, mods), seed=1, debug=True)
        self.known = self.game.level.reasoner()
        self.known.learn(self.game.frame)

    def play(self, *lines):
        """Play commands. A run of the letters n, e, s and w is a walk."""
        for line in lines:
            for command in map(WAYS.get, line) if set(line) <= WAYS.keys() else [line]:
                self.known.learn(self.game.step(command))
        return self.game.frame


def test_it_passes_its_check_and_the_conformance_suite():
    assert "no faults, no warnings" in wumpus_here("check", MUSEUM).stdout
    check_conformance(load_pack(MUSEUM), seeds=[1])


def test_the_ruby_can_be_stolen_and_hints_outlast_the_shutter():
    heist = Heist()
    frame = heist.play("eenee", "leave", "eeeseee", "climb", "eeess")
    assert frame.events[0].text == "You throw the switch, and a shutter rises at [9,6]."
    heist.play("eeeeeenne")
    assert heist.known.hint().complete
    frame = heist.play("sswwwnnwwwwwww", "climb", "nwnnwwwwwwssswww", "leave")
    assert (frame.status, frame.terms["escape"]) == ("won", 500)


def test_the_shutter_is_shut_until_then(tmp_path):
    heist = Heist(mod(tmp_path, f"{NO_LASERS}things.guard = false"))
    assert heist.play("eeneeeseeeee", "climb", "eeeeeeess").at == (8, 6)
    with pytest.raises(Refused):
        heist.play("e")


def test_a_plate_bears_one_crossing(tmp_path):
    heist = Heist(mod(tmp_path, NO_LASERS))
    assert heist.play("eeneew").status == "playing"
    assert heist.play("e").cause == "plate"


def test_the_fence_sells_a_mirror_for_one_beam_and_smoke_for_the_guard(tmp_path):
    layout = "things.laser = { at = [[1, 2], [1, 3]], count = 2 }\nstats.coin = 3"
    heist = Heist(mod(tmp_path, layout))
    guard = heist.play("e", "buy mirror", "buy smoke").things["guard"]
    assert heist.play("smoke").things["guard"] != guard
    assert heist.play("wn").status == "playing"
    assert heist.play("n").cause == "beam"


def test_a_guard_that_stays_in_plain_sight_is_known_to_be_there(tmp_path):
    heist = Heist(
        mod(tmp_path, f"{NO_LASERS}things.guard = {{ at = [[3, 1]], pursue.speed = 0.05 }}")
    )
    heist.play("e", "leave")
    assert (heist.known.chance("guard", (3, 1)), heist.known.risk((1, 1))) == (1, 0)


def test_the_expert_searches_on_though_all_that_it_sees_is_empty(tmp_path):
    layout = "things.guard = false\nthings.plate = false\nthings.ruby.at = [[11, 2]]"
    _, frames = play_out(agent("expert"), load_pack(MUSEUM, [mod(tmp_path, NO_LASERS + layout)]))
    assert frames[-1].status == "won"
