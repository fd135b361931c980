"""The abyss: every depth is fair, and takes the thinking that it is dealt for."""

import itertools
import random

import pytest
from fewest_deductions import MappedCave

from wumpus.core import Command, Game, claims, distances, load_pack, play_safely
from wumpus.core.support.progress import hearing_progress

DEPTHS = [*range(1, 14), 15, 20, 30, 40, 1000]


def deal(depth, seed):
    return Game(load_pack("abyss", settings={"depth": depth}), seed, debug=True)


def obey_the_hint(game, advisor):
    """Play the advice to the end. Return the verdicts."""
    verdicts = []
    while game.frame.status == "playing" and len(verdicts) < 400:
        best = advisor.hint().best
        verdicts.append(best.verdict)
        advisor.learn(game.step(best.command), best.command)
    return set(verdicts)


@pytest.mark.parametrize("depth", DEPTHS)
def test_no_route_wins_with_fewer_deductions_and_the_hint_wins_safely(depth):
    game = deal(depth, seed=depth)
    promised = game.level.rules["rules.puzzle"].deductions
    assert promised >= (8 if depth >= 10 else 3)
    assert MappedCave(game).fewest_deductions(most=promised) == promised
    assert len(game.frame.seen) <= 40
    advisor = game.level.advisor()
    advisor.learn(game.frame, None)
    assert obey_the_hint(game, advisor) == {"safe"}
    assert game.frame.status == "won"


def test_the_count_finds_the_short_cuts_of_caves_that_are_dealt_at_random():
    pack = load_pack("abyss", settings={"fair": False})
    counts = [MappedCave(Game(pack, seed, debug=True)).fewest_deductions() for seed in range(70)]
    assert None in counts
    assert {1, 2} <= set(counts)


def test_the_count_takes_as_free_what_silence_clears_two_tunnels_off(tmp_path):
    mod = tmp_path / "fork.toml"
    mod.write_text("""
        topology = { rule = "cave", tunnels = [[2], [1, 3, 5], [2, 4], [3], [2, 6], [5, 7], [6]] }
        [things]
        player.at = [1]
        bats = { at = [4], count = 1 }
        stairs.at = [6]
        wumpus.at = [7]
    """)
    pack = load_pack("abyss", [mod], settings={"depth": 6, "fair": False})
    # Room 2 has a flutter, but the silence of room 1 has cleared rooms 3 and 5. The shot is left.
    assert MappedCave(Game(pack, 1, debug=True)).fewest_deductions() == 1


@pytest.mark.parametrize(("depth", "seed"), [(1, 1), (5, 2), (5, 3), (12, 2)])
def test_no_safe_step_strands_the_player(depth, seed):
    game, dice = deal(depth, seed), random.Random(seed)
    advisor = game.level.advisor()
    advisor.learn(game.frame, None)
    for _ in range(60):
        steps = [Command("move", (to,)) for to in game.frame.exits]
        step = dice.choice([each for each in steps if advisor.assess(each).verdict == "safe"])
        advisor.learn(game.step(step), step)
    assert obey_the_hint(game, advisor) == {"safe"}
    assert game.frame.status == "won"


@pytest.mark.parametrize("depth", [5, 8, 12])
def test_each_lock_bars_the_only_way(depth):
    cave = MappedCave(deal(depth, seed=4))
    rooms = {kind: room for room, kind in cave.landmarks.items()}
    for lock in {"gate", "vault"} & rooms.keys():
        cave_without = {at: exits - {rooms[lock]} for at, exits in cave.exits.items()}
        reached = distances(cave.start, cave_without.get)
        needed = {rooms["stairs"], rooms.get("seal", cave.start)}
        assert not needed <= reached.keys()
    assert "gate" in rooms
    free, _ = cave.with_all_that_is_free({cave.start}, has_shot=False)
    assert rooms["key"] not in free


@pytest.mark.parametrize(("depth", "is_enough"), [(2, False), (3, False), (6, False), (2, True)])
def test_one_count_at_a_time_does_not_win_where_the_lesson_is_to_compare(
    tmp_path, depth, is_enough
):
    mod = tmp_path / "plain.toml"
    mod.write_text('rules.puzzle = { hardest = "single", pairs = 0 }')
    pack = load_pack("abyss", [mod] if is_enough else [], settings={"depth": depth})
    cave = MappedCave(Game(pack, 1, debug=True))
    [kind] = [kind for kind, rooms in cave.truth.items() if rooms and kind != "wumpus"]
    visited, clear, found, has_shot = {cave.start}, set(cave.landmarks), set(), False
    for _ in range(100):
        clear |= visited
        ranges = [cave.within(room, cave.senses[kind].within) for room in visited]
        for rooms in [*ranges, set(cave.exits)]:
            count = len(rooms & cave.truth[kind])
            if len(rooms & found) == count:
                clear |= rooms - found
            if len(rooms - clear) == count:
                found |= rooms - clear
        has_shot = has_shot or cave.has_sure_shot(visited)
        steps = cave.next_door(visited) & clear
        visited |= {at for at in steps if has_shot or not cave.may_hold("wumpus", at, visited)}
    assert (has_shot and cave.landmarks.keys() <= visited) == is_enough


def test_each_new_kind_of_warning_or_lock_comes_with_a_new_lesson():
    def features(level):
        senses = {(c.percept, c.reading, c.within) for c in level.claims.of(claims.Sensed)}
        kinds = {placed.kind for placed in level.claims.of(claims.Placed) if placed.count[1]}
        return senses | kinds | {level.rules["rules.puzzle"].hardest}

    depths = [*range(1, 14), 29, 30, 39, 40]
    levels = [load_pack("abyss", settings={"depth": n}).levels[n] for n in depths]
    met, taught = features(levels[0]), []
    for above, level in itertools.pairwise(levels):
        if features(level) - met:
            assert level.presentation.intro != above.presentation.intro
            taught.append(level.number)
        met |= features(level)
    assert taught == [2, 3, 5, 6, 9, 12, 30, 40]


def test_a_slow_deal_reports_its_progress_and_same_deals_it_again():
    shares = []
    with hearing_progress(shares.append):
        game = deal(10, seed=0)
    assert shares == sorted(shares)
    assert shares[-1] > shares[0]
    things = game.frame.get("things")
    game.step("forfeit")
    assert game.step("same").get("things") == things


def test_the_hint_shoots_a_wumpus_that_was_never_smelt_once_all_else_is_ruled_out(tmp_path):
    mod = tmp_path / "cornered.toml"
    mod.write_text("""
        topology = { rule = "cave", tunnels = [[2, 3], [1], [1, 4], [3, 5], [4]] }
        [things]
        player.at = [1]
        stairs.at = [2]
        pit = { at = [3], count = 1 }
        wumpus.at = [4]
        bats.count = 0
    """)
    game = Game(load_pack("abyss", [mod], settings={"fair": False}), 1)
    play = play_safely(game)
    assert play.won
    assert Command("shoot", (3, 4, 5)) in play.commands
