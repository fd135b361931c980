"""``memory=True`` and ``risks=True``."""

import gymnasium
import numpy as np
import pytest
from commands import BOOK_WORLD, GAS
from gymnasium.utils.env_checker import check_env
from playing import mod

from wumpus.core import Knowledge, WumpusError
from wumpus.frontends.gym import make_env

pytestmark = pytest.mark.filterwarnings("error")


def named(env, seen, key="memory"):
    """Return each place's entries that are not 0, by their names."""
    observer = env.unwrapped.observer
    columns = observer.features if key == "memory" else observer.dangers
    table = seen[key] if seen[key].ndim == 2 else seen[key].reshape(len(columns), -1).T
    rows = ({c: float(v) for c, v in zip(columns, row, strict=True) if v} for row in table)
    return {place: row for place, row in zip(observer.places, rows, strict=True) if row}


@pytest.mark.parametrize("pack", ["textbook", "hunt", "yob", "bsd", "ti99", "hcmus", "world3d"])
def test_the_memory_holds_just_what_the_player_knows(pack):
    env = make_env(pack, mods=[GAS], memory=True, risks=pack != "world3d")
    check_env(env.unwrapped, skip_render_check=True)
    dice, seen = np.random.default_rng(0), env.reset(seed=0)[0]
    knowledge = Knowledge([env.unwrapped.frame])
    for _ in range(60):
        assert seen in env.observation_space
        memory = named(env, seen)
        for feature in ("visited", "seen"):
            wanted = {at for at, known in knowledge.places.items() if getattr(known, feature)}
            assert {at for at in memory if feature in memory[at]} == wanted
        for at, row in memory.items():
            things = [feature[6:] for feature in row if feature.startswith("thing.")]
            assert all(kind in knowledge.places[at].things for kind in things)
        seen, _, ended, _, _ = env.step(dice.choice(np.flatnonzero(env.unwrapped.action_masks())))
        if ended:
            seen, knowledge = env.reset()[0], Knowledge()
        knowledge.learn(env.unwrapped.frame)


def test_a_clue_and_earlier_rooms_are_observed():
    env = gymnasium.make("wumpus/Hunt-v1", memory=True)
    env.reset(seed=4)
    first = env.unwrapped.frame
    seen = env.step(2)[0]
    memory, rooms = named(env, seen), env.unwrapped.observer.places
    assert memory[6]["rumour.wumpus"] == 1
    assert "visited" in memory[first.at]
    assert tuple(np.compress(seen["tunnels"][rooms.index(first.at)], rooms)) == first.exits
    near = [rooms.index(room) for room in (env.unwrapped.frame.at, *env.unwrapped.frame.exits)]
    assert np.array_equal(seen["memory_near"], seen["memory"][near])


def test_walls_in_sight_are_observed():
    env = gymnasium.make("wumpus/World3d-v1", memory=True)
    memory = named(env, env.reset(seed=0)[0])
    walls = {sighting.at for sighting in env.unwrapped.frame.seen if sighting.solid}
    assert walls
    assert {at for at in memory if "solid" in memory[at]} == walls


def test_what_may_no_longer_hold_fades(tmp_path):
    text = "[things]\nwumpus.at = [2]\nplayer.at = [1]\npit.count = 0\nbats.count = 0"
    env = make_env("yob", mods=[mod(tmp_path, text)], memory=True)
    assert named(env, env.reset(seed=0)[0])[1]["percept.stench"] == 1
    env.step("move 5")
    room = named(env, env.step("shoot 4")[0])[1]
    assert (room["percept.stench"], room["visited"]) == (0.5, 0.5)


def test_the_risks_are_the_hints_and_near_ones_follow_the_heading():
    env = gymnasium.make("wumpus/Textbook-v1", world=BOOK_WORLD, risks=True)
    env.reset(seed=0)
    seen = env.step(0)[0]
    assert "memory" not in seen
    suspect = {"known": 1, "pit": pytest.approx(5 / 9, abs=1e-4)}
    safe = {at: {"known": 1} for at in [(1, 1), (2, 1), (1, 2)]}
    assert named(env, seen, "risks") == safe | {(3, 1): suspect, (2, 2): suspect}
    pit = env.unwrapped.observer.dangers.index("pit")
    assert seen["risks"][pit, 0, 2] == pytest.approx(5 / 9, abs=1e-4)
    # Here, ahead, to the right (a wall), behind, and to the left.
    assert seen["risks_near"][:, 0].tolist() == [1, 1, 0, 1, 1]
    assert (seen["risks_near"][:, pit] > 0).tolist() == [False, True, False, False, True]


def test_what_cannot_be_observed_is_refused():
    with pytest.raises(WumpusError, match="gives no hints"):
        make_env("world3d", risks=True)
    with pytest.raises(WumpusError, match="over 10,000,000 numbers"):
        make_env("textbook", memory=True, width=1000, height=1000, pit_chance=0)


def test_a_kill_and_a_miss_are_remembered(tmp_path):
    def after_a_shot(wumpus):
        text = f"things.wumpus.at = [{wumpus}]"
        env = gymnasium.make("wumpus/Textbook-v1", mods=[mod(tmp_path, text)], memory=True)
        env.reset(seed=0)
        env.step("shoot")
        seen = env.step("left")[0]
        return named(env, seen), set(np.compress(seen["events"], env.unwrapped.observer.events))

    (killed, told), (missed, told_of_miss) = after_a_shot([4, 1]), after_a_shot([4, 4])
    assert (told, told_of_miss) == ({"scream"}, {"miss"})
    assert [killed[x, 1] for x in (2, 3, 4)] == [{"arrow.hit": 1}] * 3
    assert [missed[x, 1] for x in (2, 3, 4)] == [{"arrow.missed": 1}] * 3
    assert {"start", "event.scream"} <= killed[1, 1].keys()


def test_a_steered_arrows_rooms_are_remembered():
    env = gymnasium.make("wumpus/Hunt-v1", memory=True)
    env.reset(seed=4)
    room = env.unwrapped.frame.exits[0]
    env.step("fire 1")
    assert named(env, env.step(f"steer {room}")[0])[room]["arrow.missed"] == 1


COUNTED = """
percepts.breeze.reading = "count"
things = { pit.at = [[3, 1], [2, 2]], wumpus.at = [[4, 4]], gold.at = [[4, 3]] }
"""


def test_a_percepts_value_is_observed_and_remembered(tmp_path):
    mods = [mod(tmp_path, COUNTED)]
    env = gymnasium.make("wumpus/Textbook-v1", mods=mods)
    assert (env.reset(seed=0)[0]["readings"], env.step(0)[0]["readings"]) == ([-1], [2])
    assert gymnasium.make_vec("wumpus/Textbook-v1", 2, mods=mods).path == "engine"

    env = gymnasium.make("wumpus/Textbook-v1", mods=mods, memory=True)
    check_env(env.unwrapped, skip_render_check=True)
    env.reset(seed=0)
    seen = [env.step(verb)[0] for verb in ("forward", "left", "left", "forward")][-1]
    assert seen["memory_readings"][0, 0].tolist() == [-1, 2, -1, -1]
    assert seen["memory_readings_near"][:, 0].tolist() == [-1, -1, -1, 2, -1]


def test_a_locked_door_is_remembered_and_left_to_the_engine(tmp_path):
    mods = [mod(tmp_path, 'stats.key = 0\n[things.door]\nat = [[2, 1]]\nlock = { needs = "key" }')]
    env = gymnasium.make("wumpus/Textbook-v1", mods=mods, memory=True)
    env.reset(seed=0)
    memory = named(env, env.step("forward")[0])
    assert memory[2, 1] == {"rumour.door": 1}
    assert {"player", "event.locked"} <= memory[1, 1].keys()
    assert "claims Locks" in gymnasium.make_vec("wumpus/Textbook-v1", 2, mods=mods).why
