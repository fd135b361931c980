"""Each sort of evidence, in a cave that is laid out by hand, and the words for it."""

import pytest
from playing import mod

from wumpus.core import Command, Game, load_pack

# The dodecahedron, in part: 1 leads to 2, 5 and 8; 2 to 1, 3 and 10; 5 to 1, 4 and 6.
FAR = {"wumpus": [20], "pit": [19, 17], "bats": [18, 16], "termites": [15, 13], "key": [14]}
FAR |= {"door": [12], "player": [1], "clue": [], "rope": [], "repellent": [], "shield": []}


class Hunt:
    """A game of `hunt` in which nothing migrates unless a test says so, and its reasoner."""

    def __init__(self, folder, more="", seed=1, **places):
        things = (
            f"things.{kind}.at = {at}\nthings.{kind}.count = {len(at)}"
            for kind, at in (FAR | places).items()
        )
        path = mod(folder, "\n".join([*things, more]))
        pack = load_pack("hunt", [path], settings={"shuffle": False, "migrations": False})
        self.game = Game(pack, seed)
        self.reasoner = self.game.level.reasoner()
        self.reasoner.learn(self.game.frame)

    def play(self, *commands):
        for command in commands:
            self.reasoner.learn(self.game.step(command))
        return self.reasoner


def test_a_warning_is_traced_to_its_source(tmp_path):
    hunt = Hunt(tmp_path, pit=[10, 19])
    known = hunt.play("move 2")
    assert known.reason(10).startswith("The breeze in 2 comes from 3 or 10.")
    assert known.safe_places() == [5, 8]
    hunt.play("move 1", "move 5", "move 4")
    assert (known.chance("pit", 3), known.chance("pit", 10), known.death(10)) == (0, 1, 1)
    assert known.reason(10).startswith("The breeze in 2 can only come from here.")


def test_a_rope_in_hand_takes_the_risk_out_of_a_pit(tmp_path):
    known = Hunt(tmp_path, pit=[10, 19], rope=[2]).play("move 2")
    assert (known.chance("pit", 10) > 0, known.risk(10)) == (True, 0)
    assert known.reason(10).endswith("Your rope would save you from a pit.")


def test_a_sleeping_wumpus_is_no_risk_until_a_miss_wakes_it(tmp_path):
    hunt = Hunt(tmp_path, wumpus=[8])
    assert hunt.reasoner.risk(8) == 0
    assert hunt.reasoner.kills(Command("shoot", (8,))) == pytest.approx(1 / 3)
    known = hunt.play("shoot 2")
    assert "wakes" in [event.id for event in hunt.game.frame.events]
    assert (known.chance("wumpus", 2), known.risk(8), known.death(8)) == (0, 0.5, 0.25)
    assert "Your shot passed through, so no termites or wumpus." in known.reason(2)


def test_one_arrow_through_every_suspect_is_sure(tmp_path):
    known = Hunt(tmp_path, wumpus=[10]).play("move 2", "move 1")
    assert known.kills(Command("shoot", (2, 3, 2, 10))) == known.kills_along((2, 3, 2, 10)) == 1
    assert known.kills(Command("shoot", (2, 3))) == pytest.approx(0.5)
    assert known.kills(Command("shoot", (5, 1, 2, 10))) == 0


def test_a_clue_places_its_thing_and_clears_what_keeps_apart_from_it(tmp_path):
    silenced = ("pit", "bats", "termites", "wumpus", "door")
    only_the_key = "\n".join(f"things.clue.clue.tells.{kind} = false" for kind in silenced)
    hunt = Hunt(tmp_path, only_the_key, clue=[2], key=[11])
    assert hunt.reasoner.chance("pit", 11) > 0
    known = hunt.play("move 2")
    assert (known.chance("key", 11), known.chance("pit", 11)) == (1, 0)
    assert known.chance("wumpus", 11) > 0


def test_a_ride_shows_where_bats_are(tmp_path):
    hunt = Hunt(tmp_path, bats=[2, 16])
    known = hunt.play("move 2")
    assert hunt.game.frame.status == "playing"
    assert (known.chance("bats", 2), known.chance("pit", 2), known.risk(2)) == (1, 0, 1)
    assert "You met bats here." in known.reason(2)


def test_an_earthquake_puts_visited_rooms_back_in_the_hint(tmp_path):
    quake = 'rules.quake = { rule = "wander", thing = "pit", on = "miss", to = "anywhere", '
    quake += 'together = true, avoid = ["player", "pit"], text = "Rumble." }'
    hunt = Hunt(tmp_path, quake)
    known = hunt.play("move 2", "move 3")
    assert 1 not in known.hint().risks
    hunt.play("shoot 4")
    assert 0 < known.hint().risks[1]["pit"] < 1
    assert "A pit may have moved here on turn 3." in known.reason(1)


def test_a_coach_that_is_kept_answers_as_a_new_one():
    game = Game(load_pack("hunt"), 4)
    kept, frames = game.level.helper("coach")(), [game.frame]
    for _ in range(12):
        if game.fork().step("move", game.frame.exits[0]).status == "playing":
            frames.append(game.step("move", game.frame.exits[0]))
        for told in (frames, frames[: len(frames) // 2 + 1], frames):
            assert kept.hint(game.level, told) == game.level.helper("coach")().hint(
                game.level, told
            )


def test_a_crowded_cave_gets_estimates_and_not_a_long_wait():
    game = Game(load_pack("bsd", settings={"rooms": 250, "hard": True}), 0)
    hint = game.level.helper("coach")().hint(game.level, [game.frame])
    assert (len(hint.risks), hint.exact, "estimates" in hint.note) == (3, False, True)


def test_a_hint_says_from_where_to_shoot_what_is_found(tmp_path):
    hunt = Hunt(tmp_path, wumpus=[10])
    assert hunt.play("move 2").hint().advice == ""
    known = hunt.play("move 1", "move 5", "move 4")
    assert known.hint().advice == "You have found the wumpus, in 10. Shoot it from 2."
    assert hunt.play("move 3", "move 2").hint().advice.endswith("Shoot it from here.")


def test_a_proof_by_counting_gives_the_count():
    game = Game(load_pack("descent", settings={"level": 3}), 573259, number=3)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    for room in (2, 17, 6, 17, 14, 17, 2, 10, 2, 16):
        reasoner.learn(game.step("move", room))
    assert "2 different rooms, and only 2 rooms hold a pit, so" in reasoner.reason(9)
