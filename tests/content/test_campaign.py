"""The campaign as a whole: its levels, layouts and settings, custom levels, and a win of it all."""

import json
import shlex
import subprocess

import pytest
from commands import INPUTS, WUMPUS, jsonl, wumpus
from toy import games, told, write

from wumpus.core import Game, InputError, load_pack
from wumpus.plugins.paths import reachable, route

COUNTS = {
    "wumpus": 1, "pit": 2, "bats": 2, "termites": 2, "key": 1, "door": 1,
    "clue": 3, "rope": 1, "repellent": 1, "shield": 1,
}  # fmt: skip
DIFFERENCES = {
    2: {"repellent": 4},
    3: {"repellent": 4},
    5: {"pit": 1, "rope": 2},
    6: {"repellent": 4},
}
CLASSICS = ["dodecahedron", "mobius", "beads", "hex-torus", "dendrite"]


def first_frame(**settings):
    return Game(load_pack("hunt", settings=settings), 1, debug=True).frame


def ring(level=8, rooms=16, **setup):
    edges = [{"id": n, "edges": [(n - 1) % rooms, (n + 1) % rooms]} for n in range(rooms)]
    return json.dumps({"name": "ring", "level": level, "setup": setup, "rooms": edges[::-1]})


def test_the_caves():
    for level, name in enumerate(CLASSICS, 1):
        classic = Game(load_pack("yob", settings={"cave": name}), debug=True).frame.tunnels
        assert first_frame(level=level, shuffle=False).tunnels == classic
        assert first_frame(level=level).tunnels != classic
    lattice, torus = (first_frame(level=level, shuffle=False).tunnels for level in (6, 7))
    assert (len(lattice), lattice["1"], lattice["18"]) == (20, (4, 8), (1, 17))
    assert (len(torus), torus["1"], torus["24"]) == (24, (2, 6, 7, 19), (6, 18, 19, 23))


@pytest.mark.parametrize("level", range(1, 8))
def test_every_layout_keeps_the_rules_and_can_be_won(level):
    wumpus_shares = False
    for game in games(load_pack("hunt", settings={"level": level}), 300):
        frame, things = game.frame, game.frame.things
        assert {k: len(set(at)) for k, at in things.items()} == COUNTS | DIFFERENCES.get(level, {})
        hazards = [*things["pit"], *things["bats"], *things["termites"]]
        items = {at for kind in ("clue", "rope", "repellent", "shield") for at in things[kind]}
        assert len({*hazards, *things["key"], *things["door"]}) == len(hazards) + 2
        assert items.isdisjoint(hazards)
        assert all(frame.at not in places for places in things.values())
        assert (frame.stats["level"], frame.stats["arrows"]) == (level, 5)
        assert frame.seen[0].name
        wumpus_shares |= things["wumpus"][0] in hazards

        def exits(room, tunnels=frame.tunnels):
            return tunnels[str(room)]

        walkable = reachable([frame.at], exits, things["pit"])
        stands = [at for at in walkable if 0 < len(route(at, things["wumpus"][0], exits)) <= 6]
        assert things["key"][0] in reachable(stands, exits, things["pit"])
        assert things["door"][0] in reachable(things["key"], exits, things["pit"])
    assert wumpus_shares


def test_the_settings_take_things_away():
    def kinds(**settings):
        return {kind for kind, places in first_frame(**settings).things.items() if places}

    assert kinds(advanced=False, level=2) == {"wumpus", "pit", "bats", "termites"}
    assert kinds(wump3=False) == COUNTS.keys() - {"termites"}
    assert kinds(migrations=False) == COUNTS.keys()
    for settings in ({"wump3": False}, {"migrations": False}, {"wump3": 0, "migrations": 0}):
        assert not load_pack("hunt", settings=settings).phases[1].beats


def test_the_go_spellings():
    go = shlex.split(
        "-advanced=false -wump3=false -nodelay -clean -level=3 -arrows -seed=42 -debug"
    )
    ours = shlex.split("hunt --no-advanced --set wump3=false --level 3 --arrows --seed 42 --debug")
    [frame] = jsonl(*go)
    assert [frame] == jsonl(*ours)
    assert (frame["stats"]["level"], frame["things"]["termites"]) == (3, [])


def test_a_loss_or_giving_up_stays_on_the_level_and_reset_goes_back():
    game = Game(load_pack("hunt", settings={"level": 4}), 1, debug=True)
    first = game.frame
    assert game.step("again").stats["level"] == 4
    assert game.frame.things != first.things
    assert game.step("reset").stats["level"] == 1


def next_command(frame, tunnels):
    """Choose for a player who sees everything."""
    things = frame["things"]
    barred = {*things["pit"], *things["bats"], *things["wumpus"]}

    def way(start, goal, barred):
        return route(start, goal, lambda room: tunnels[str(room)], barred)[1:]

    for target in things["wumpus"]:
        flight = way(frame["at"], target, things["termites"])
        if 0 < len(flight) <= 5 and frame["stats"]["arrows"]:
            return {"verb": "shoot", "args": flight}
    walk = way(frame["at"], (things["wumpus"] + things["key"] + things["door"])[0], barred)
    if not walk or frame["turn"] > 80:
        return {"verb": "again"}
    return {"verb": "move", "args": walk[:1]}


def test_a_scripted_player_wins_all_seven_levels_and_the_log_verifies(tmp_path):
    log, won = tmp_path / "campaign.log", []
    command = [*WUMPUS, "run", "--frontend", "jsonl", "--debug", "--seed", "1", "--log", log]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as run:

        def send(command):
            run.stdin.write(json.dumps(command).encode() + b"\n")
            run.stdin.flush()
            return json.loads(run.stdout.readline())

        frame = json.loads(run.stdout.readline())
        for _ in range(3000):
            if frame["turn"] == 0:
                tunnels = frame["tunnels"]
            if frame["status"] == "won":
                won.append((frame["stats"]["level"], frame["events"][-1]["id"] == "ending"))
            if len(won) == 7:
                break
            playing = frame["status"] == "playing"
            frame = send(next_command(frame, tunnels) if playing else {"verb": "again"})
        after_the_ending = send({"verb": "again"})
        run.stdin.close()

    assert won == [(level, level == 7) for level in range(1, 8)]
    assert after_the_ending["stats"]["level"] == 1
    verdict = wumpus("replay", log, "--verify").stdout
    assert "is the installed 'hunt'" in verdict
    assert "--debug" in verdict


def test_plural_counts():
    things = jsonl("--world", INPUTS / "level-plural-counts.json", "--debug")[0]["things"]
    assert [len(things[kind]) for kind in ("pit", "bats", "termites")] == [1, 0, 3]


def test_fixed_positions_are_honoured_and_kept_clear(tmp_path):
    setup = {
        "player_start_pos": 0, "wumpus_start_pos": 4, "pit": 1, "pits_pos": [7, 8],
        "bats_pos": [9, 10, 11, 9], "clue": 3, "clue_pos": [1], "key_pos": 2, "door_pos": 3,
    }  # fmt: skip
    world = write(tmp_path, ring(**setup), "ring.json")
    fixed = {"wumpus": (5,), "pit": (8,), "bats": (10, 11, 12), "clue": (2,), "key": (3,)}
    for game in games(load_pack("hunt", world=world, settings={"shuffle": False}), 50):
        things = game.frame.things
        assert (game.frame.at, {kind: things[kind] for kind in fixed}) == (1, fixed)
        loose = things["termites"] + things["rope"] + things["shield"] + things["repellent"]
        assert {1, 2, 3, 4, 5, 8, 10, 11, 12}.isdisjoint(loose)
    for game in games(load_pack("hunt", world=world), 20):
        assert game.frame.things["clue"][0] in game.frame.exits


def test_a_levels_migrations_yield_only_to_the_user(tmp_path):
    world = write(tmp_path, ring(migrations=False), "ring.json")
    assert not load_pack("hunt", world=world).phases[8].beats
    assert load_pack("hunt", world=world, settings={"migrations": True}).phases[8].beats


def test_a_world_is_played_again_even_after_a_win(tmp_path):
    world = write(tmp_path, ring(player_start_pos=0, wumpus_start_pos=1), "ring.json")
    game = Game(load_pack("hunt", world=world, settings={"shuffle": False, "advanced": False}))
    assert (game.step("shoot", 2).status, told(game.frame)[-1]) == ("won", "won")
    assert game.step("again").stats["level"] == 8


def test_a_player_with_no_way_out_is_told_and_can_shoot_or_give_up(tmp_path):
    level = json.loads(ring(player_start_pos=15))
    level["rooms"][0]["edges"] = []
    game = Game(load_pack("hunt", world=write(tmp_path, json.dumps(level), "cell.json")), 1)
    assert (game.frame.exits, told(game.frame)) == ((), ["stuck"])
    assert "cannot be reached" in str(game.warnings[0])
    assert "miss" in told(game.step("fire", 3))
    assert game.step("shoot", 1).stats["arrows"] == 3


def test_the_users_levels_join_the_campaign(home):
    write(home / "levels", ring(level=12), "mine.json")
    pack = load_pack("hunt")
    assert ([*pack.levels], pack.level_after(7)) == ([1, 2, 3, 4, 5, 6, 7, 12], 12)
    write(home / "levels", ring(level=12), "yours.json")
    with pytest.raises(InputError, match=r"yours\.json.*level 12 is already taken by .*mine\.json"):
        load_pack("hunt")
    write(home / "levels", ring(level=3), "yours.json")
    with pytest.raises(InputError, match=r"yours\.json.*taken by .*pack\.toml"):
        load_pack("hunt")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ring().replace('"id": 3', '"id": 4'), "the id 4 is given twice"),
        (ring().replace('"id": 3', '"id": 30'), "the id 3 is missing"),
        (ring(key_pos=16), "key_pos names 16, which is no room"),
        (ring(pitt=1), "Did you mean 'pit'"),
        (ring(pit=1, pits=2), "other spelling"),
        (ring(rooms=9), "9 rooms are too few for all the things: 10 are needed"),
        (ring(pit=999_999), "are needed"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_level_is_refused_by_name(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        Game(load_pack("hunt", world=write(tmp_path, text, "bad.json")))


def test_the_fewest_rooms_needed_are_enough(tmp_path):
    pack = load_pack("hunt", world=write(tmp_path, ring(rooms=10), "tight.json"))
    assert all(len(game.frame.things["clue"]) == 3 for game in games(pack, 30))
