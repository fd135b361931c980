"""Later visits, ranges, slips, percepts that err, costs, and a map that forgets."""

import pytest
from toy import assert_even, assert_odds, games, staged, told, write

from wumpus.core import Game, Knowledge, Refused, load_pack
from wumpus.core.testing import check_conformance

COMPASS = 'verbs.go = {}\nverbs.shoot.rule = "shoot-toward"\n'


def grid(folder, extra, player=(1, 1), **places):
    return staged(folder, "textbook", extra, player=[player], **places)


def play(game, *commands):
    return [game.step(command) for command in commands][-1]


def test_a_hazard_waits_for_a_later_visit(tmp_path):
    game = Game(grid(tmp_path, COMPASS + "things.pit.hazard.visit = 2", pit=[[2, 1]]))
    assert told(game.step("go east")) == ["stirs"]
    assert play(game, "left", "go west").status == "playing"
    assert game.step("go east").cause == "pit"


def test_a_carrier_that_moves_leaves_the_map_and_sleeps_again(tmp_path):
    extra = "things.bats.hazard = { visit = 2, moves = true }"
    for game in games(staged(tmp_path, "yob", extra, player=[1], bats=[2], wumpus=[20]), 10):
        frames = [game.frame, *map(game.step, ["move 2", "move 1", "move 2"])]
        assert (told(frames[1]), told(frames[3])[0]) == (["stirs"], "carried")
        assert game.frame.things["bats"][0] not in (2, game.frame.at)
        known = Knowledge(frames).places[2]
        assert "bats" not in known.things + known.rumours


@pytest.mark.parametrize(("reach", "event"), [(0, "scream"), (2, "miss"), (3, "scream")])
def test_an_arrow_has_a_range(tmp_path, reach, event):
    game = Game(grid(tmp_path, f"verbs.shoot.range = {reach}", wumpus=[[4, 1]]))
    assert told(game.step("shoot")) == ["shot", event]


@pytest.mark.parametrize(("reach", "event"), [(2, "nothing"), (3, "roar")])
def test_an_arrow_has_a_range_in_real_time(tmp_path, reach, event):
    world, mod = write(tmp_path, "5 1\nS--5G", "a.map"), f"verbs.shoot.range = {reach}"
    game = Game(load_pack("world3d", [write(tmp_path, mod)], world))
    assert told(play(game, "shoot", "wait 30")) == [event]


def test_compass_verbs_go_and_shoot(tmp_path):
    game = Game(grid(tmp_path, COMPASS, wumpus=[[2, 4]]))
    with pytest.raises(Refused, match="no way west; try north or east"):
        game.step("go west")
    with pytest.raises(Refused, match="direction must be north, east, south or west"):
        game.step("go up")
    assert game.step("go", "East").at == (2, 1)
    assert "scream" in told(game.step("shoot north"))


def test_the_exit_is_wherever_the_start_is_and_steps_cost(tmp_path):
    extra = "score = { actions = false, steps.points = -10, leaving.points = 7 }"
    game = Game(grid(tmp_path, extra, player=(4, 2)))
    frame = play(game, "forward", "left", "forward", "climb", "left", "left", "forward")
    assert (frame.status, frame.stats["score"]) == ("playing", -20)
    assert game.fork().step("forfeit").stats["score"] == -20
    assert game.step("climb").stats["score"] == -13


def test_a_move_slips_to_either_side(tmp_path):
    pack = grid(tmp_path, "verbs.forward.slips = 0.2", player=(2, 1))
    frames = [game.step("forward") for game in games(pack, 600)]
    assert_odds(("slip" in told(frame) for frame in frames), 0.2)
    assert_even((frame.at for frame in frames if "slip" in told(frame)), [(2, 2), (2, 1)])


def test_a_move_in_a_cave_slips_into_another_tunnel(tmp_path):
    pack = staged(tmp_path, "yob", "verbs.move.slips = 1", player=[1], wumpus=[20])
    assert_even((game.step("move 2").at for game in games(pack, 100)), [5, 8])


@pytest.mark.parametrize(("pit", "chance"), [([2, 1], 0.7), ([4, 4], 0.1)])
def test_a_percept_errs_anew_in_each_turn(tmp_path, pit, chance):
    extra = "percepts.breeze = { misses = 0.3, false_alarms = 0.1 }"
    game = Game(grid(tmp_path, extra, pit=[pit]), 1)
    assert_odds(("breeze" in game.step("left").percepts for _ in range(600)), chance)


def test_a_map_forgets_and_knows_a_place_again_on_return(tmp_path):
    game = Game(grid(tmp_path, COMPASS + "rules.forget.after = 2", gold=[[2, 1]]))
    known = Knowledge([game.frame])
    frames = [game.frame, *map(game.step, ["go east", "go east", "go east"])]
    for frame in frames[1:]:
        drawn = len(known.changes)
        known.learn(frame)
    assert set(known.places) == {(3, 1), (4, 1)}
    assert (2, 1) in known.changes[drawn:]
    assert len(Knowledge(frames, forgets=False).places) == 4
    known.learn(game.step("go west"))
    known.learn(game.step("go west"))
    assert known.places[2, 1].things == ("gold",)


def test_a_blindfold_leaves_the_room_and_its_exits(tmp_path):
    game = Game(staged(tmp_path, "yob", "rules.forget = {}", player=[1], wumpus=[20]))
    places = Knowledge([game.frame, game.step("move 2")]).places
    assert {at: known.visited for at, known in places.items()} == {2: 1, 1: 0, 3: 0, 10: 0}


@pytest.mark.parametrize(
    ("base", "settings"),
    [("textbook", {}), ("textbook", {"width": 12}), ("yob", {}), ("bsd", {"rooms": 60})],
)
def test_a_thing_that_goes_anywhere_draws_as_from_a_list_of_the_free_places(
    tmp_path, base, settings
):
    extra = 'things.rat = { count = 5, wander = { to = "anywhere", avoid = ["rat", "pit"] } }'
    if base == "bsd":
        extra += "\nverbs.move.stay = true"
    game = Game(load_pack(base, [write(tmp_path, extra)], settings=settings), 3, debug=True)
    for _ in range(20):
        before, world = game.frame.things, game._world.fork()
        world.tick, world._moment = world.tick + 1, "tick"
        dice, rats = world.dice("things.rat.wander"), [rat.at for rat in world.things("rat")]
        for index in range(len(rats)):
            barred = {*rats, *before["pit"]}
            rats[index] = dice.pick([at for at in world.geometry.places if at not in barred])
        frame = game.step("left" if base == "textbook" else f"move {game.frame.at}")
        assert frame.things["rat"] == tuple(sorted(rats))


def test_all_of_them_together_conform(tmp_path):
    extra = """
        verbs.go.slips = 0.2
        verbs.shoot = { rule = "shoot-toward", range = 2 }
        percepts.breeze = { misses = 0.2, false_alarms = 0.1 }
        things.bat.hazard = { rule = "carry", visit = 2, moves = true }
        things.wumpus.hazard.visit = 2
        rules.forget.after = 3
        score.steps.points = -10"""
    check_conformance(load_pack("textbook", [write(tmp_path, extra)]), [1, 2], 60)
