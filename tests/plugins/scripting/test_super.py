"""Every rule and chance of Super Wumpus, on seeded games.

In the unshuffled cave, room 1 leads to 2, 5 and 8; room 2 to 1, 3 and 10; room 3 to 2, 4 and 12.
"""

import math
from collections import Counter

import pytest
import tomli_w
from commands import GAS
from toy import told

from wumpus.core import Game, Refused, load_pack
from wumpus.core.testing import check_conformance

MISHAPS = {"migration": 0.05, "rock": 0.1, "rats": 0.05, "slide": 0.05, "supplies": 0.08}
STOCK = (
    "order = 1 function setup() for name, n in pairs(values) do world.set_count(name, n) end end"
)


@pytest.fixture
def staged(tmp_path):
    """Deal games with the hunter in room 1, things where they are wanted, and chosen mishaps."""

    def deal(games=1, *, wumpus=20, awake=False, bats=(), pit=(), mishaps=(), over=(), **stock):
        things = {
            "player": {"at": [1]},
            "wumpus": {"at": [wumpus], "marks": [] if awake else ["asleep"]},
            "bats": {"at": list(bats), "count": 0},
            "pit": {"at": list(pit), "count": 0},
        }
        rules = {
            "mishaps": {"values": dict.fromkeys(MISHAPS, 0) | dict(mishaps)},
            "stock": {"rule": "script", "file": "stock.lua", "values": {"days": 12} | stock},
        }
        mod = {"topology": {"shuffle": False} | dict(over), "things": things, "rules": rules}
        (tmp_path / "stock.lua").write_text(STOCK, encoding="utf-8")
        (tmp_path / "pack.toml").write_text(tomli_w.dumps(mod), encoding="utf-8")
        pack = load_pack("super", [tmp_path])
        return [Game(pack, seed, debug=True) for seed in range(games)]

    return deal


def assert_odds(outcomes, expected):
    """Each outcome comes within four standard errors of its chance, and no other comes at all."""
    counts = Counter(outcomes)
    total = counts.total()
    assert counts.keys() == expected.keys()
    for outcome, chance in expected.items():
        error = math.sqrt(chance * (1 - chance) / total)
        assert counts[outcome] / total == pytest.approx(chance, abs=4 * error), outcome


def evenly(outcomes):
    return dict.fromkeys(outcomes, 1 / len(outcomes))


def yes(chance):
    return {True: chance, False: 1 - chance}


def test_its_own_rules_are_all_scripts():
    general = {"cave", "place", "goal", "percept", "sight", "actions", "per", "outcome"}
    sources = load_pack("super").levels[1].sources
    assert {offer.name for offer in sources.values()} - general == {"script"}


def test_the_deal():
    pack = load_pack("super")
    frames = [Game(pack, seed, debug=True).frame for seed in range(1500)]
    assert_odds((len(f.things["pit"]) for f in frames), evenly([1, 2]))
    assert_odds((len(f.things["bats"]) for f in frames), evenly([1, 2, 3, 4]))
    days = {9: 0.05, 19: 0.05} | dict.fromkeys(range(10, 19), 0.1)
    assert_odds((f.stats["days"] for f in frames), days)
    assert len({f.tunnels["1"] for f in frames}) > 500
    for frame in frames:
        rooms = [frame.at, *(room for rooms in frame.things.values() for room in rooms)]
        assert len(set(rooms)) == len(rooms)
        assert (len(frame.things["wumpus"]), frame.stats["arrows"], frame.stats["rocks"]) == (
            1,
            5,
            0,
        )


def test_each_warning_is_given_once_from_one_room_away(staged):
    (game,) = staged(wumpus=3, bats=[5, 8], pit=[10])
    assert game.frame.percepts == ("flutter",)
    assert game.step("move", 2).percepts == ("stench", "breeze")


@pytest.mark.parametrize("room", [1, 3])
def test_a_move_must_use_a_tunnel_and_a_refusal_costs_no_day(staged, room):
    (game,) = staged()
    with pytest.raises(Refused, match="try 2, 5 or 8"):
        game.step("move", room)
    assert game.step("move", 2).stats["days"] == 11


def test_the_hunter_lives_at_no_days_and_starves_below(staged):
    (game,) = staged(days=1, pit=[3])
    assert (game.step("move", 2).status, game.frame.stats["days"]) == ("playing", 0)
    assert game.step("move", 3).cause == "starved"
    assert game.frame.verbs == ("again",)


def test_a_pit_is_fatal(staged):
    frame = staged(pit=[2])[0].step("move", 2)
    assert (frame.status, frame.cause, frame.stats["score"]) == ("lost", "pit", -1001)


def test_a_sleeping_wumpus_stays_put(staged):
    (game,) = staged()
    assert {game.step("move", room).things["wumpus"] for room in [2, 1] * 5} == {(20,)}


def test_a_visit_wakes_the_wumpus_and_leaves_one_action(staged):
    games = staged(600, wumpus=2, arrows=0)
    assert {(game.step("move", 2).status, *told(game.frame)) for game in games} == {
        ("playing", "alarm")
    }
    assert_odds((game.step("shoot", 1).cause for game in games), {"wumpus": 0.2, None: 0.8})


def test_an_awake_wumpus_stays_one_day_in_five_and_shuns_pits_and_bats(staged):
    def rooms(games):
        return [game.step("move", 5).things["wumpus"][0] for game in games]

    assert_odds(rooms(staged(900, wumpus=3, awake=True, pit=[4])), {3: 0.2, 2: 0.4, 12: 0.4})
    assert set(rooms(staged(30, wumpus=3, awake=True, pit=[4], bats=[2, 12]))) == {3}


def test_the_new_room_is_resolved_only_after_the_wumpus_has_moved(staged):
    causes = (game.step("move", 2).cause for game in staged(600, wumpus=2, awake=True))
    assert_odds(causes, {"wumpus": 0.2, None: 0.8})


def test_bats_take_a_quarter_of_the_days_and_drop_the_hunter_anywhere(staged):
    frames = [game.step("move", 2) for game in staged(1200, bats=[2], pit=[3], days=16)]
    assert_odds((f.at for f in frames), evenly([room for room in range(1, 21) if room != 2]))
    days = {(told(f).count("carried"), f.stats["days"]) for f in frames}
    assert {(1, 12), (2, 9)} <= days <= {(1, 12), (2, 9), (3, 7), (4, 6)}
    assert {f.cause for f in frames if f.at == 3} == {"pit"}
    assert all("alarm" in told(f) for f in frames if f.at == 20)


def test_the_mishaps_come_with_their_odds_independently_and_in_order(tmp_path):
    mod = tmp_path / "long.toml"
    things = {"wumpus": {"count": 0}, "pit": {"count": 0}}
    tables = {"stats": {"arrows": 0}, "things": things, "rules": {"days": False}}
    mod.write_text(tomli_w.dumps(tables), encoding="utf-8")
    game, days = Game(load_pack("super", [mod]), 1), []
    for day in range(8000):
        if day % 100 == 0:
            game.step("again")
        days.append([id for id in told(game.step("shoot", game.frame.at)) if id in MISHAPS])
    for mishap, chance in MISHAPS.items():
        assert_odds((mishap in day for day in days), yes(chance))
    assert_odds(("rock" in day and "supplies" in day for day in days), yes(0.1 * 0.08))
    assert all(day == [mishap for mishap in MISHAPS if mishap in day] for day in days)


def test_a_migration_costs_days_and_moves_the_first_colony_to_an_empty_room(staged):
    games = staged(900, bats=[9, 4], pit=[3], mishaps={"migration": 1})
    frames = [game.step("move", 2) for game in games]
    assert all(9 in f.things["bats"] for f in frames)
    roosts = [next(room for room in f.things["bats"] if room != 9) for f in frames]
    assert_odds(roosts, evenly(set(range(1, 21)) - {3, 4, 9, 20}))
    assert [room == 2 for room in roosts] == ["carried" in told(f) for f in frames]
    assert_odds(
        (11 - f.stats["days"] for f in frames if "carried" not in told(f)), evenly([1, 2, 3, 4])
    )


@pytest.mark.parametrize(("arrows", "rocks"), [(1, 0), (0, 1)])
def test_a_rock_is_found_only_with_no_arrows(staged, arrows, rocks):
    (game,) = staged(mishaps={"rock": 1}, arrows=arrows)
    assert game.step("move", 2).stats["rocks"] == rocks


@pytest.mark.parametrize(("before", "after"), [(12, 5), (13, 6)])
def test_rats_halve_the_days_rounding_up(staged, before, after):
    (game,) = staged(mishaps={"rats": 1}, days=before)
    assert game.step("move", 2).stats["days"] == after


def test_supplies_give_one_to_four_days_in_time_to_save_a_life(staged):
    frames = [game.step("move", 2) for game in staged(400, mishaps={"supplies": 1}, days=0)]
    assert_odds((f.stats["days"] + 1 for f in frames), evenly([1, 2, 3, 4]))
    assert {f.status for f in frames} == {"playing"}


def tunnels(game):
    return {(at, to) for at, known in game.reveal().places.items() for to in known.exits}


def test_a_slide_closes_any_one_tunnel_both_ways_and_does_not_say_which(staged):
    closed = []
    for game in staged(900, mishaps={"slide": 1}):
        before = tunnels(game)
        assert [event.data for event in game.step("move", 2).events] == [{}]
        one, other = sorted(before - tunnels(game))
        assert one == other[::-1]
        closed.append(one)
    assert_odds(closed, evenly({tuple(sorted(tunnel)) for tunnel in before}))


def test_a_closed_tunnel_stops_warnings_walking_arrows_and_rocks(staged):
    pair = {"tunnels": [[2], [1]]}
    (game,) = staged(wumpus=2, over=pair, mishaps={"slide": 1}, arrows=0)
    assert game.frame.percepts == ("stench",)
    frame = game.step("shoot", 2)
    assert (frame.percepts, frame.exits, told(frame)) == (
        (),
        (),
        ["empty-handed", "slide", "stuck"],
    )
    with pytest.raises(Refused, match="every tunnel is blocked"):
        game.step("move", 2)
    for stock, event in (({"arrows": 1}, "miss"), ({"arrows": 0, "rocks": 1}, "wasted")):
        (game,) = staged(wumpus=2, over={"tunnels": [[], []]}, **stock)
        assert event in told(game.step("shoot", 2))


def test_an_arrow_wins_in_any_of_three_rooms_and_more_are_ignored(staged):
    for room in (2, 3, 4):
        frame = staged(wumpus=room)[0].step("shoot", 2, 3, 4, 5)
        assert (frame.status, frame.stats["arrows"], frame.stats["score"]) == ("won", 4, 989)
    assert "miss" in told(staged(wumpus=5)[0].step("shoot", 2, 3, 4, 5))


def test_an_arrow_may_turn_back_and_any_shot_wakes_the_wumpus(staged):
    frames = [game.step("shoot", 2, 3, 2) for game in staged(500)]
    assert all(told(f) == ["shot", "miss", "woken"] for f in frames)
    assert_odds((f.things["wumpus"] == (20,) for f in frames), yes(0.2))


def test_the_last_arrow_does_not_lose_and_an_empty_hand_wastes_the_day(staged):
    (game,) = staged(arrows=1)
    game.step("shoot", 2)
    frame = game.step("shoot", 2)
    assert (frame.status, frame.stats["arrows"], frame.stats["days"]) == ("playing", 0, 10)


def test_a_stray_arrow_is_announced_and_never_gets_back_on_course(staged):
    frames = [game.step("shoot", 19, 3) for game in staged(1500, wumpus=3)]
    assert all(told(f).count("astray") == 1 for f in frames)
    assert_odds((f.status == "won" for f in frames), yes(1 / 9))


@pytest.mark.parametrize(("kind", "event"), [("bats", "snagged"), ("pit", "swallowed")])
def test_bats_and_pits_stop_a_third_of_arrows(staged, kind, event):
    frames = [game.step("shoot", 2, 3) for game in staged(900, wumpus=3, **{kind: [2]})]
    assert_odds((event in told(f) for f in frames), yes(0.33))
    assert all((event in told(f)) != (f.status == "won") and f.things[kind] == (2,) for f in frames)


@pytest.mark.parametrize(("before", "wounded"), [(12, 5), (6, 5), (5, 3)])
def test_the_hunters_own_arrow_kills_or_wounds_and_stops(staged, before, wounded):
    frames = [game.step("shoot", 2, 1, 5) for game in staged(400, wumpus=5, days=before)]
    assert_odds(("wounded" in told(f) for f in frames), yes(0.2))
    assert {f.stats["days"] for f in frames if "wounded" in told(f)} == {wounded - 1}
    assert {f.cause for f in frames if "wounded" not in told(f)} == {"arrow"}
    assert not any("woken" in told(f) for f in frames if f.cause == "arrow")
    assert not any(f.status == "won" for f in frames)


def test_a_rock_kills_the_wumpus_one_time_in_three(staged):
    frames = [game.step("shoot", 2, 3) for game in staged(900, wumpus=2, arrows=0, rocks=2)]
    assert_odds((f.status == "won" for f in frames), yes(0.33))
    assert {(f.stats["rocks"], f.things["wumpus"]) for f in frames} == {(1, ()), (1, (2,))}


def test_a_rock_moves_the_very_colony_that_it_hits(staged):
    frames = [game.step("shoot", 8) for game in staged(200, bats=[3, 8], arrows=0, rocks=1)]
    assert all(3 in f.things["bats"] and 8 not in f.things["bats"] for f in frames)
    assert {11 - f.stats["days"] for f in frames if "carried" not in told(f)} == {1, 2, 3, 4}


@pytest.mark.parametrize("rooms", [(5,), (8,), (3,), (1,), (2, 3)])
def test_any_other_rock_is_wasted(staged, rooms):
    for game in staged(10, wumpus=3, pit=[5], arrows=0, rocks=1):
        assert told(game.step("shoot", *rooms)) == ["thrown", "wasted"]
        assert game.frame.stats["rocks"] == 0


def test_it_conforms_with_the_gas_mod_whose_gas_kills():
    pack = load_pack("super", [GAS])
    check_conformance(pack, seeds=[1])
    games = (Game(pack, seed, debug=True) for seed in range(40))
    beside = [
        (game, room)
        for game in games
        for room in game.frame.things["gas"]
        if room in game.frame.exits
    ]
    assert all("hiss" in game.frame.percepts for game, _ in beside)
    assert "poison" in {game.fork().step("move", room).cause for game, room in beside}
