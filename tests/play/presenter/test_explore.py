"""`explore` walks what needs no thought, and nothing else."""

from contextlib import suppress

import pytest
from commands import ROOT

from wumpus.core import Refused
from wumpus.play.presenter import actions
from wumpus.play.presenter.typed import obey


def explore(play):
    play.send(obey(play, "explore").commands)


def explore_all(play):
    with suppress(Refused):
        for _ in range(30):
            explore(play)


def visited(play):
    return {place for place, known in play.knowledge.places.items() if known.visited}


def test_it_passes_warnings_and_leaves_the_first_deduction_to_the_player(book):
    play = book()
    explore(play)
    assert visited(play) == {(1, 1), (2, 1), (1, 2)}
    assert not any(play.hint().risks[2, 2].values())
    with pytest.raises(Refused, match="no squares are left that need no thought"):
        explore(play)


def test_it_stops_at_the_gold(book):
    play = book("f", "l", "f")
    explore(play)
    assert (play.frame.at, "glitter" in play.frame.percepts) == ((2, 3), True)
    assert (3, 2) not in visited(play)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("level", [3, 4, 5])
def test_it_visits_just_what_quiet_rooms_lead_to(start, level, seed):
    play = start("descent", seed, level=level)
    explore_all(play)
    world, frames = play.session.game.reveal(), play.session.frames
    quiet = {frame.at for frame in frames if not frame.percepts}
    assert visited(play) == {frames[0].at}.union(*(world.exits(room) for room in quiet))
    assert play.playing and not play.session.review().guessed


@pytest.mark.parametrize("pack", ["hunt", "super", "textbook-uci", "examples/packs/minefield"])
def test_it_takes_no_risk_in_any_kind_of_game(start, pack):
    turns = 0
    for seed in range(4):
        play = start(str(ROOT / pack) if "/" in pack else pack, seed)
        explore_all(play)
        turns += play.frame.turn
        assert play.frame.status != "lost" and not play.session.review().guessed
    assert turns > 4


def test_it_takes_no_tunnel_that_may_be_one_way(start):
    play = start("descent", 1, level=7)
    with pytest.raises(Refused, match="may have no way back"):
        explore(play)


def test_it_says_when_a_danger_gives_no_warning(start):
    with pytest.raises(Refused, match="nothing warns of the bat"):
        explore(start("ti99", 1))


def test_a_stench_from_afar_needs_no_thought(start):
    far = 0
    for seed in range(6, 14):
        play = start("abyss", seed, depth=3, fair=False)
        explore_all(play)
        for known in play.knowledge.places.values():
            if known.percepts == ("stench",) and dict(known.readings)["stench"] > 1:
                far += 1
                assert visited(play).issuperset(known.exits)
    assert far


def test_a_walk_does_not_stop_where_a_dead_wumpus_used_to_stink(start):
    play = start("abyss", 1, depth=3)
    while play.frame.stats["arrows"]:
        play.send([play.hint().best.command])
    home, shot_in = play.session.frames[0].at, play.frame.turn
    stank = {frame.at for frame in play.session.frames if "stench" in frame.percepts}
    play.send(play.travel(home).commands)
    assert play.frame.at == home
    assert any(frame.at in stank for frame in play.session.frames[shot_in + 1 : -1])


def test_again_asks_before_it_gives_up_a_depth(start):
    play = start("abyss", 1)
    explore(play)
    before = play.frame
    obey(play, "again")
    assert play.frame is before and play.question
    obey(play, "y")
    assert play.frame.turn == 0


@pytest.mark.parametrize(
    ("pack", "settings", "is_offered"),
    [
        ("descent", {"level": 1}, False),
        ("descent", {"level": 2}, True),
        ("descent", {"level": 7}, False),
        ("bsd", {}, False),
        ("yob", {"cave": "one-way-lattice"}, True),
        ("abyss", {"fair": False}, True),
    ],
)
def test_it_has_no_button_in_the_first_lesson_nor_where_it_could_never_walk(
    start, pack, settings, is_offered
):
    buttons = actions.offers(start(pack, 1, **settings), "tools")
    assert ("Explore" in [button.label for button in buttons]) == is_offered


def test_a_walk_to_a_room_in_sight_says_what_is_in_the_way(start):
    play = start("abyss", 1)
    [stairs] = [at for at, known in play.knowledge.places.items() if "stairs" in known.things]
    with pytest.raises(Refused, match="leads through rooms that you have yet to clear"):
        play.send(play.travel(stairs).commands)


def test_in_a_mapped_cave_silence_clears_as_far_as_the_warnings_carry(start):
    play = start("abyss", 1, depth=6)
    explore_all(play)
    exits = play.knowledge.exits
    silent = [frame.at for frame in play.session.frames if not frame.percepts]
    next_door = {room for at in silent for room in exits(at)}
    two_off = {room for at in next_door for room in exits(at)}
    assert two_off - next_door - set(silent)
    assert two_off <= visited(play)
    assert play.playing and not play.session.review().guessed
