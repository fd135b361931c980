"""One turn of the campaign, rule by rule and chance by chance.

These play in the unshuffled dodecahedron, where room 1 leads to 2, 5 and 8.
"""

import pytest
from toy import assert_even, assert_odds, games, staged, told

from wumpus.core import Refused

AWAKE = "things.wumpus.marks = []\n"
NO_FINDS = "things.player.find = false\nthings.player.scrap = false\n"
ROOMS = set(range(1, 21))


@pytest.fixture
def cave(tmp_path):
    def cave(count=1, extra=NO_FINDS, settings=None, **places):
        places = {"player": [1], "wumpus": [20]} | places
        settings = {"shuffle": False, "migrations": False} | (settings or {})
        extra = extra.removeprefix(NO_FINDS) if "advanced" in settings else extra
        return list(games(staged(tmp_path, "hunt", extra, settings, **places), count))

    return cave


def test_percepts(cave):
    assert cave(wumpus=[2], pit=[5], bats=[8], termites=[2])[0].frame.percepts == (
        "stench", "flutter", "breeze", "quiver",
    )  # fmt: skip
    [game] = cave(wumpus=[2], key=[3])
    assert game.step("shoot", 2).percepts == ()


def test_four_separate_migrations(cave):
    places = {"pit": [11, 12], "bats": [13, 14], "termites": [15, 16], "key": [17], "door": [18]}
    played = cave(6000, NO_FINDS + AWAKE, {"migrations": True}, **places)
    before, frames = played[0].frame.things, [game.step("move", 2) for game in played]
    for kind, event in (
        ("pit", "earthquake"), ("bats", "bats-move"), ("termites", "termites-move"),
        ("wumpus", "prowl"),
    ):  # fmt: skip
        assert_odds((event in told(frame) for frame in frames), 1 / 20)
        assert all((event in told(f)) == (f.things[kind] != before[kind]) for f in frames)
    assert_odds(({"earthquake", "bats-move"} <= set(told(frame)) for frame in frames), 1 / 400)
    for frame in frames:
        hazards = {*frame.things["pit"], *frame.things["bats"], *frame.things["termites"]}
        assert len(hazards - {2, 17, 18, 20}) == 6
        assert all(not event.data for event in frame.events)
    assert {frame.things["wumpus"][0] for frame in frames} == {20, 13, 16, 19}


def test_an_earthquake_comes_before_the_pit_and_spares_the_player(cave):
    frames = [game.step("move", 2) for game in cave(300, settings={"migrations": True}, pit=[2])]
    assert {(f.status, "earthquake" in told(f)) for f in frames} == {
        ("lost", False),
        ("playing", True),
    }


def test_shooting_and_sleepers_move_nothing(cave):
    for game in cave(200, settings={"migrations": True}, pit=[11], bats=[12]):
        before = game.frame.things
        assert game.fork().step("shoot", 2).things == before
        assert game.step("move", 2).things["wumpus"] == (20,)


def test_a_sleeping_wumpus_never_attacks_but_wakes_and_flees(cave):
    frames = [game.step("move", 2) for game in cave(3000, wumpus=[2])]
    assert {(frame.status, *told(frame)) for frame in frames} == {("playing", "flees")}
    assert_even((frame.things["wumpus"][0] for frame in frames), ROOMS - {2})
    again = [g for g in cave(6000, wumpus=[2]) if g.step("move", 2).things["wumpus"] == (3,)]
    assert_odds((game.step("move", 3).cause == "wumpus" for game in again), 1 / 2)


def test_a_shield_is_spent_only_on_an_attack(cave):
    frames = [g.step("move", 2) for g in cave(1000, AWAKE + "stats.shield = 1", wumpus=[2])]
    assert {frame.status for frame in frames} == {"playing"}
    assert_odds((frame.stats["shield"] == 0 for frame in frames), 1 / 2)


def test_bats_drop_the_player_evenly_unless_a_repellent_is_spent(cave):
    frames = [game.step("move", 2) for game in cave(3000, bats=[2])]
    assert_even((frame.at for frame in frames), ROOMS - {2})
    assert_odds((told(frame).count("carried") > 1 for frame in frames), 1 / 20)
    frame = cave(1, "stats.repellent = 2", bats=[2])[0].step("move", 2)
    assert (frame.at, frame.stats["repellent"]) == (2, 1)


def test_a_rope_answers_one_pit_and_is_picked_up_too_late_for_its_own(cave):
    [game] = cave(rope=[2], pit=[3, 4])
    assert [game.step("move", room).stats["rope"] for room in (2, 3)] == [1, 0]
    assert (game.step("move", 4).cause, game.frame.stats["score"]) == ("pit", -1003)
    assert cave(rope=[2], pit=[2])[0].step("move", 2).cause == "pit"


def test_termites_eat_an_arrow_from_the_quiver_or_the_air(cave):
    assert cave(termites=[2])[0].step("move", 2).stats["arrows"] == 4
    for game in cave(30, termites=[2], wumpus=[3]):
        assert told(game.step("shoot", 2, 3)) == ["shot", "eaten"]
    assert "hit" in told(cave(termites=[2], wumpus=[2])[0].step("shoot", 2))


def test_clues_are_true_and_never_repeat(cave):
    places = {"pit": [11], "bats": [12], "termites": [13], "key": [14], "door": [15]}
    kinds = set()
    for game in cave(60, clue=[2, 3, 4], **places):
        events = [event for room in (2, 3, 4) for event in game.step("move", room).events]
        clues = {(e.data["thing"], e.data["at"]) for e in events if e.id == "clue"}
        assert len(clues) == 3
        assert all(at in game.frame.things[kind] for kind, at in clues)
        kinds |= {kind for kind, _ in clues}
    assert kinds == {"wumpus", *places}


def test_finds(cave):
    played = cave(5000, "")
    tunnels, frames = played[0].frame.tunnels, [game.step("move", 2) for game in played]
    assert_odds(("scrap" in told(frame) for frame in frames), 1 / 12)
    assert_odds((frame.stats["arrows"] == 6 for frame in frames), 1 / 16)
    scraps = [e.data["tunnels"] for frame in frames for e in frame.events if e.id == "scrap"]
    assert set(map(len, scraps)) == {1, 2, 3}
    assert all(to in tunnels[str(at)] for scrap in scraps for at, to in scrap)
    assert not any(g.step("move", 2).events for g in cave(200, "", {"advanced": False}))


def test_a_fallen_arrow_wakes_a_sleeper_and_drives_off_a_waker(cave):
    frames = [game.step("shoot", 2) for game in cave(2000)]
    assert_odds(("wakes" in told(frame) for frame in frames), 3 / 4)
    assert {frame.things["wumpus"] for frame in frames} == {(20,)}

    frames = [game.step("shoot", 2) for game in cave(4000, AWAKE + "stats.shield = 1")]
    moved = [frame for frame in frames if "driven-off" in told(frame)]
    assert_odds((frame.things["wumpus"] != (20,) for frame in frames), 3 / 4)
    assert_even((frame.things["wumpus"][0] for frame in moved), ROOMS - {20})
    assert all((f.cause == "wumpus") == (f.things["wumpus"] == (1,)) for f in frames)


def test_a_fired_arrow_is_steered_for_free(cave):
    [game] = cave(wumpus=[4], key=[9])
    frame = game.step("fire", 4)
    assert (frame.verbs, frame.arrow_exits) == (("steer",), (2, 5, 8))
    with pytest.raises(Refused, match="try steer"):
        game.step("move", 2)
    assert game.step("steer", 2).arrow_exits == (1, 3, 10)
    game.step("steer", 3)
    frame = game.step("steer", 4)
    assert (frame.things["wumpus"], frame.get("arrow_exits")) == ((), None)
    assert (frame.verbs, frame.stats["score"]) == (("move", "shoot", "fire"), -11)


def test_a_steered_arrow_strays_falls_and_can_kill_the_player(cave):
    played = cave(900, wumpus=[2])
    assert_odds(("hit" in told(g.step("fire", 1) and g.step("steer", 15)) for g in played), 1 / 3)
    assert all("steer" not in game.frame.verbs for game in played)
    [game] = cave()
    assert [game.step(*c).cause for c in (("fire", 3), ("steer", 2), ("steer", 1))][-1] == "arrow"


@pytest.mark.parametrize(
    "commands",
    [
        [("shoot", 8), ("move", 2), ("move", 3)],
        [("move", 2), ("move", 3), ("shoot", 2, 10, 9, 8)],
    ],
)
def test_the_win_needs_the_kill_the_key_and_the_door_in_any_order(cave, commands):
    [game] = cave(wumpus=[8], key=[2], door=[3])
    frames = [game.step(*command) for command in commands]
    assert [frame.status for frame in frames] == ["playing", "playing", "won"]
    assert all("notice" in told(frame) for frame in frames[:2])
    assert frames[-1].stats["score"] == 987
    assert (frames[-1].stats["visited"], frames[-1].stats["shots"]) == (3, 1)


def test_an_empty_quiver_only_refuses_a_shot(cave):
    [game] = cave(1, NO_FINDS + "stats.arrows = 1")
    assert game.step("shoot", 2).status == "playing"
    for command in (("shoot", 2), ("fire", 1)):
        with pytest.raises(Refused, match="quiver"):
            game.step(*command)


def test_without_advanced_the_kill_wins_and_an_empty_quiver_loses(cave):
    def simple(**places):
        return cave(1, "stats.arrows = 1", {"advanced": False}, **places)[0]

    game = simple(wumpus=[2])
    assert [game.step("fire", 1).status, game.step("steer", 2).status] == ["playing", "won"]
    assert simple().step("shoot", 2).cause == "no-arrows"
    assert simple(termites=[2]).step("move", 2).cause == "no-arrows"


def test_endless_arrows(cave):
    [game] = cave(1, "", {"advanced": False, "arrows": True}, termites=[2])
    assert {game.step("shoot", 2).stats["arrows"] for _ in range(9)} == {5}
    assert (game.frame.status, game.frame.stats["score"]) == ("playing", -99)
