import itertools
import random
import runpy
from collections import Counter

import pytest
from commands import BOOK_WORLD, EXAMPLES, GAS, ROOT, wumpus
from playing import agent, grid_world, mod, play_out

from wumpus.core import Game, InputError, WumpusError, load_pack

THINKERS = ["logic", "expert"]


def verbs_of(commands):
    return [command.verb for command in commands]


@pytest.mark.parametrize("name", ["textbook", "hunt", "yob", "bsd", "super", "world3d"])
def test_random_tries_every_verb_but_the_aids(name):
    random.seed(0)
    pack, player = load_pack(name), agent("random")
    declared = pack.levels[pack.first_level].presentation.verbs
    played = {c.verb for number in range(1, 13) for c in play_out(player, pack, number)[0]}
    assert played == {verb for verb, info in declared.items() if not info.aid}


def test_logic_gives_the_books_proof():
    commands, frames = play_out(agent("logic"), load_pack("textbook", world=BOOK_WORLD))
    assert frames[-1].status == "won"
    assert all(command.reason for command in commands)
    proof = "[2,2] is safe: there was no breeze at [1,2] and no stench at [2,1]."
    assert proof in [command.reason for command in commands]


def test_logic_never_dies_and_goes_on_after_every_miss():
    pack, player, seen = load_pack("textbook"), agent("logic"), Counter()
    for number in range(1, 1001):
        _, frames = play_out(player, pack, number)
        seen[frames[-1].status] += 1
        for turn, frame in enumerate(frames):
            if shots := {event.id for event in frame.events} & {"miss", "scream"}:
                seen.update(shots)
                assert {later.at for later in frames[turn:]} - {each.at for each in frames[:turn]}
    assert seen["won"] + seen["over"] == 1000
    assert seen["won"] > 330
    assert min(seen["scream"], seen["miss"]) > 10


def test_logic_kills_a_wumpus_that_sits_on_the_gold(tmp_path):
    pack = load_pack("textbook", world=grid_world(tmp_path, wumpus=(3, 3), gold=(3, 3)))
    commands, frames = play_out(agent("logic"), pack)
    assert frames[-1].status == "won"
    assert "It is in [3,3]" in commands[verbs_of(commands).index("shoot")].reason


@pytest.mark.parametrize(("name", "why"), [("logic", "rules it out"), ("expert", "50% chance")])
def test_a_stench_at_the_start_is_settled_with_the_arrow(tmp_path, name, why):
    pack = load_pack("textbook", world=grid_world(tmp_path, wumpus=(1, 2), gold=(3, 1)))
    commands, frames = play_out(agent(name), pack)
    assert why in commands[verbs_of(commands).index("shoot")].reason
    assert frames[-1].status == "won"


def test_logic_keeps_clear_of_a_danger_that_the_book_lacks():
    pack, player = load_pack("textbook", mods=[GAS]), agent("logic")
    ends = Counter(play_out(player, pack, number)[1][-1].status for number in range(1, 301))
    assert ends.keys() == {"won", "over"}


@pytest.mark.parametrize("name", THINKERS)
def test_thinkers_find_their_way_round_walls(name, tmp_path):
    walls = '[topology]\nrows = ["----", "XX--", "----", "-X--"]\n'
    walls += "[things.gold]\nat = [[1, 4]]\n[things.wumpus]\ncount = 0\n"
    pack = load_pack("textbook", mods=[mod(tmp_path, walls)], settings={"pit_chance": 0})
    assert play_out(agent(name), pack)[1][-1].status == "won"


@pytest.mark.parametrize("name", THINKERS)
def test_thinkers_finish_on_every_grid(name):
    player = agent(name)
    for width, height in itertools.product(range(2, 11), repeat=2):
        settings = {"width": width, "height": height, "pit_chance": 0.1}
        pack = load_pack("textbook", settings=settings)
        for number in (1, 2):
            assert play_out(player, pack, number, seed=width)[1][-1].status != "playing", settings


@pytest.mark.parametrize("mod", ["", "topology.wrap = true"])
def test_expert_does_not_search_a_grid_that_cannot_pay(tmp_path, mod):
    (tmp_path / "mod.toml").write_text(mod or "title = 'Plain'")
    settings = {"width": 60, "height": 60, "pit_chance": 0}
    pack = load_pack("textbook", [tmp_path / "mod.toml"], settings=settings)
    assert verbs_of(play_out(agent("expert"), pack)[0]) == ["climb"]


@pytest.mark.parametrize("name", THINKERS)
def test_a_used_agent_plays_as_a_new_one(name):
    pack, used = load_pack("textbook"), agent(name)
    for number in range(1, 60):
        assert play_out(used, pack, number) == play_out(agent(name), pack, number)


@pytest.mark.parametrize("name", THINKERS)
def test_thinkers_say_before_any_game_that_they_cannot_play_in_real_time(name):
    level, player = load_pack("world3d").levels[1], agent(name)
    assert player.study(level.claims) == "it does not play in real time"
    with pytest.raises(WumpusError, match=f"the agent {name} cannot play this pack"):
        player.begin(level.presentation.verbs)


@pytest.mark.parametrize("name", THINKERS)
def test_thinkers_ask_to_be_given_the_claims(name):
    game = Game(load_pack("textbook"))
    with pytest.raises(WumpusError, match=r"Call study\(game.level.claims\)"):
        agent(name).begin(game.level.presentation.verbs)
    with pytest.raises(WumpusError, match=f"the agent {name} does not know the rules"):
        agent(name).act(game.frame)


@pytest.mark.parametrize("name", THINKERS)
def test_a_thinker_takes_over_a_fair_game_that_another_began(name):
    pack, won = load_pack("yob", settings={"fair": True}), 0
    for seed in range(10):
        game, player = Game(pack, seed), agent(name)
        player.study(game.level.claims)
        own = player.act(game.frame)
        others = [to for to in game.frame.exits if (to,) != own.args]
        game.step("move", others[-1])
        while game.frame.status == "playing":
            game.step(player.act(game.frame))
        won += game.frame.status == "won"
    assert won >= 7


def test_expert_beats_logic_on_the_same_worlds():
    pack = load_pack("textbook")
    totals = {
        name: sum(play_out(player, pack, n)[1][-1].stats["score"] for n in range(1, 401))
        for name, player in zip(THINKERS, map(agent, THINKERS), strict=True)
    }
    assert totals["expert"] > totals["logic"] + 5 * 400


def test_the_benchmarks_census_agrees_with_playing_every_world(tmp_path):
    census = runpy.run_path(str(ROOT / "benchmarks" / "expert.py"))["Census"](tmp_path, 3, 2)
    squares, pack, player = census.grid.places[1:], load_pack("textbook"), agent("expert")
    mean = 0
    for count in range(len(squares) + 1):
        chance = 0.2**count * 0.8 ** (len(squares) - count) / len(squares) ** 2
        for pits in itertools.combinations(squares, count):
            for wumpus_at, gold in itertools.product(squares, repeat=2):
                world = pack.with_world(grid_world(tmp_path, wumpus_at, gold, pits, (3, 2)))
                mean += chance * play_out(player, world)[1][-1].stats["score"]
    assert census.take(player)["score"] == pytest.approx(mean)


@pytest.mark.parametrize(
    ("name", "mods", "settings"),
    [
        ("textbook", [], {}),
        ("textbook", [GAS], {}),
        ("textbook-uci", [], {"width": 7, "height": 5}),
    ],
)
def test_logic_wins_every_fair_world(name, mods, settings):
    pack, player = load_pack(name, mods=mods, settings={"fair": True, **settings}), agent("logic")
    assert {play_out(player, pack, n)[1][-1].status for n in range(1, 151)} == {"won"}


def test_fair_keeps_every_layout_that_logic_wins_with_no_probe():
    plain, fair = load_pack("textbook"), load_pack("textbook", settings={"fair": True})
    player = agent("logic")
    for number in range(1, 301):
        layouts = [Game(p, 0, number=number, debug=True).frame.things for p in (plain, fair)]
        commands, frames = play_out(player, plain, number)
        probed = any("rules it out" in command.reason for command in commands)
        assert (layouts[0] == layouts[1]) == (frames[-1].status == "won" and not probed)


def test_fair_says_when_no_deal_can_be(tmp_path):
    world = grid_world(tmp_path, wumpus=(4, 4), gold=(3, 3), pits=[(2, 1)])
    with pytest.raises(InputError, match="cannot be won without a guess"):
        Game(load_pack("textbook", world=world, settings={"fair": True}))
    with pytest.raises(InputError, match=r"--set pit_chance.*: no deal can be fair"):
        Game(load_pack("textbook", settings={"fair": True, "pit_chance": 1}))


def test_the_example_agent_fetches_gold_from_the_first_row(tmp_path):
    world = grid_world(tmp_path, wumpus=(4, 4), gold=(3, 1))
    timid = EXAMPLES / "agents" / "timid.py"
    told = wumpus("run", "--world", world, "--agent", timid, "--frontend", "headless").stdout
    assert "It glitters!" in told
    assert "You climb into daylight" in told


def test_the_manuals_commands_run():
    manual = (ROOT / "docs" / "agents.md").read_text(encoding="utf-8")
    watch, grade = (line.split()[1:] for line in manual.splitlines() if line.startswith("wumpus "))
    assert "is safe: there was no breeze" in wumpus(*watch).stdout
    assert "expert" in wumpus(*grade).stdout


def test_expert_maps_a_one_way_cave_with_arrows_and_no_other():
    def scouts(level):
        pack = load_pack("hunt", settings={"level": level})
        games = [play_out(agent("expert"), pack, number)[0] for number in range(1, 7)]
        return any("see what lies ahead" in command.reason for game in games for command in game)

    assert (scouts(6), scouts(1)) == (True, False)
