"""`ti99`: a maze of caverns and bent tunnels that wraps."""

from collections import Counter

import pytest
from toy import games, told

from wumpus.core import Game, Knowledge, Refused, load_pack

WORDS = {0: "north", 90: "east", 180: "south", 270: "west"}


def walk(world, start, heading):
    """Follow a way to the next cavern, on the revealed map. Return the headings and it."""
    headings, at = [heading], dict(world[start].ways)[heading]
    while world[at].passage:
        ((heading, at),) = (way for way in world[at].ways if way[0] != (heading + 180) % 360)
        headings.append(heading)
    return headings, at


def beside(world, cavern):
    return {walk(world, cavern, heading)[1] for heading in WORDS}


@pytest.mark.parametrize(("maze", "count"), [("easy", 32), ("hard", 24), ("pro", 16)])
def test_every_cell_is_a_cavern_or_two_bends_and_all_is_connected(maze, count):
    for game in games(load_pack("ti99", settings={"maze": maze}), 30):
        world = game.reveal().places
        caverns = {at for at, known in world.items() if not known.passage}
        assert (len(caverns), game.frame.wrap) == (count, (8, 6))
        assert Counter(Counter(p.plan for p in world.values()).values()) == {
            1: count,
            2: 48 - count,
        }
        for known in world.values():
            for heading, to in known.ways:
                assert ((heading + 180) % 360, known.at) in world[to].ways
            assert not known.passage or known.ways[0][0] % 180 != known.ways[1][0] % 180
        reached = {game.frame.at}
        for _ in world:
            reached = reached.union(*(world[at].exits for at in reached))
        assert reached == set(world)
        assert {at for places in game.frame.things.values() for at in places} <= caverns


def test_blood_slime_and_the_arrow_count_caverns_and_not_tunnels():
    outcomes = Counter()
    for game in games(load_pack("ti99", settings={"maze": "pro"}), 40):
        world, frame = game.reveal().places, game.frame
        near = beside(world, frame.at)
        (wumpus,) = frame.things["wumpus"]
        assert ("blood" in frame.percepts) == (
            wumpus in near.union(*(beside(world, at) for at in near))
        )
        assert ("slime" in frame.percepts) == bool(near & set(frame.things["pit"]))
        for heading, word in WORDS.items():
            after, hits = (
                game.fork().step("shoot", word),
                walk(world, frame.at, heading)[1] == wumpus,
            )
            assert (after.status, after.stats["score"]) == (
                ("won", 989) if hits else ("lost", -1011)
            )
            outcomes[hits] += 1
    assert len(outcomes) == 2


def test_a_tunnel_takes_a_step_a_cell_or_one_step_by_express():
    slow, fast = (load_pack("ti99", settings={"maze": "pro", "express": e}) for e in (False, True))
    tunnels = 0
    for game, express in zip(games(slow, 10), games(fast, 10), strict=True):
        headings, end = walk(game.reveal().places, game.frame.at, 0)
        for heading in headings[:-1]:
            tunnels += 1
            assert game.step("go", WORDS[heading]).percepts == ()
            with pytest.raises(Refused, match="no way"):
                game.step("go", WORDS[heading])
        assert game.step("go", WORDS[headings[-1]]).at == express.step("go north").at == end
        assert sum(seen.passage for seen in express.frame.seen) == len(headings) - 1
    assert tunnels > 10


def test_a_bat_wakes_and_then_carries_and_moves():
    met = 0
    for game in games(load_pack("ti99", settings={"express": True}), 30):
        headings, end = walk(game.reveal().places, game.frame.at, 0)
        if end in game.frame.things["bats"]:
            met += 1
            assert told(game.step("go north")) == ["stirs"]
            game.step("go", WORDS[(headings[-1] + 180) % 360])
            assert told(game.step("go north"))[0] == "carried"
            assert end not in game.frame.things["bats"]
    assert met


def test_a_blindfold_shows_only_where_the_player_is():
    (game,) = games(load_pack("ti99", settings={"blindfold": True}), 1)
    known = Knowledge([game.frame, game.step("go north")])
    assert [at for at, place in known.places.items() if place.seen] == [game.frame.at]


def test_a_step_by_express_risks_what_is_at_the_end_of_the_tunnel():
    risks = []
    for express in (False, True):
        game = Game(load_pack("ti99", settings={"maze": "hard", "express": express}), 3)
        reasoner = game.level.reasoner()
        reasoner.learn(game.frame)
        risks.append(reasoner.risk(game.frame.exits[0]))
    # Half of all cells are caverns.
    assert risks[1] == pytest.approx(2 * risks[0])
    assert risks[0] > 0
