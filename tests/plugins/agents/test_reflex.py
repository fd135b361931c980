"""The agent `reflex`, which is the floor of the benchmarks."""

import random

import pytest
from playing import agent, grid_world, play_out
from toy import staged

from wumpus.core import load_pack


def verbs_in(world):
    commands, frames = play_out(agent("reflex"), load_pack("textbook", world=world))
    return [command.verb for command in commands], frames


def test_it_fetches_gold_that_lies_among_quiet_squares(tmp_path):
    verbs, frames = verbs_in(grid_world(tmp_path, (4, 4), (3, 1), [(1, 4)]))
    assert (frames[-1].status, verbs[-1]) == ("won", "climb")


def test_it_backs_off_from_a_warning_that_logic_would_see_through(tmp_path):
    """A breeze in [2,1] and a stench in [1,2] clear [2,2], but only if put together."""
    verbs, frames = verbs_in(grid_world(tmp_path, (1, 3), (2, 2), [(3, 1)]))
    assert {frame.at for frame in frames} == {(1, 1), (2, 1), (1, 2)}
    assert (frames[-1].status, verbs.count("shoot")) == ("over", 1)


def test_at_a_smell_it_shoots_down_an_exit_that_it_has_not_been_through(tmp_path):
    pack, aims = staged(tmp_path, "yob", player=[1], wumpus=[3], pit=[19, 20], bats=[17, 18]), set()
    for seed in range(12):
        random.seed(seed)
        commands, frames = play_out(agent("reflex"), pack)
        turn = next(turn for turn, frame in enumerate(frames) if "stench" in frame.percepts)
        unvisited = set(frames[turn].exits) - {frame.at for frame in frames[:turn]}
        assert (commands[turn].verb, set(commands[turn].args) <= unvisited) == ("shoot", True)
        aims.add(commands[turn].args)
    assert len(aims) > 1


@pytest.mark.parametrize("name", ["hunt", "descent", "bsd", "ti99", "bth", "hcmus", "super"])
def test_it_plays_any_turn_based_pack_and_wins_some(name):
    random.seed(0)
    pack = load_pack(name)
    endings = [play_out(agent("reflex"), pack, number)[1][-1].status for number in range(1, 13)]
    assert "won" in endings or name in ("hcmus", "super")
