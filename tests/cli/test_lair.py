"""The example game plays as its description says."""

from commands import EXAMPLES, wumpus_here

from wumpus.core import Game, load_pack
from wumpus.core.testing import check_conformance, play_randomly

LAIR = EXAMPLES / "packs" / "lair"


def ways_from(start, tunnels):
    """Return a shortest path from a room to each room."""
    ways, edge = {start: []}, [start]
    for room in edge:
        for to in tunnels[str(room)]:
            if to not in ways:
                ways[to] = [*ways[room], to]
                edge.append(to)
    return ways


def test_it_is_short_and_has_no_code():
    assert [file.name for file in LAIR.iterdir()] == ["pack.toml"]
    text = (LAIR / "pack.toml").read_text(encoding="utf-8")
    assert len(text.splitlines()) < 60
    assert '"script"' not in text


def test_it_passes_its_check_and_the_conformance_suite():
    assert "no faults, no warnings" in wumpus_here("check", LAIR).stdout
    check_conformance(load_pack(LAIR), seeds=[1])


def test_shooting_the_troll_wins_and_the_arrow_costs_50():
    pack = load_pack(LAIR)
    for seed in range(20):
        game = Game(pack, seed, debug=True)
        first = game.frame
        assert "wumpus" not in first.things
        path = ways_from(first.at, first.tunnels)[first.things["troll"][0]]
        frame = game.step("shoot", *path)
        assert (frame.status, frame.stats["score"]) == ("won", 1000 - 50 - 1)


def test_the_troll_wanders_by_the_tunnels_and_is_smelt_two_rooms_off():
    game = Game(load_pack(LAIR), seed=1, debug=True)
    tunnels, before = game.frame.tunnels, game.frame
    smelt_at, unsmelt_at, steps, turns = set(), set(), 0, 0
    for _ in play_randomly(game, 2000):
        frame = game.frame
        assert not any("wumpus" in event.text for event in frame.events)
        if frame.status == "playing":
            [troll] = frame.things["troll"]
            distance = len(ways_from(frame.at, tunnels)[troll])
            (smelt_at if "reek" in frame.percepts else unsmelt_at).add(distance)
            if frame.turn:
                [was] = before.things["troll"]
                assert troll in (was, *tunnels[str(was)])
                steps, turns = steps + (troll != was), turns + 1
        before = frame
    assert smelt_at == {1, 2}
    assert min(unsmelt_at) == 3
    assert 0.27 < steps / turns < 0.39
