import itertools
import random
from collections import Counter

import pytest
from commands import jsonl
from playing import mod

from wumpus.core import Game, Knowledge, Refused, load_pack

CAVES = ["dodecahedron", "mobius", "beads", "hex-torus", "dendrite", "one-way-lattice"]
ODD_CAVE = """
[topology]
tunnels = [[2, 3, 9], [1, 4, 4], [3, 5, 6], [2, 7, 8], [1, 6, 9], [3, 5, 7], [4, 6, 8], [7, 9, 2],
           [1, 5, 8]]
"""
FEW_THINGS = "[things.pit]\ncount = 1\n[things.bats]\ncount = 1\n"


def hint_of(game, frames):
    return game.level.helper("coach")().hint(game.level, frames)


def wander(game, dice, steps):
    """Play at random, but take back whatever ends the game. Return the commands and frames."""
    commands, frames = [], [game.frame]
    rooms = list(game.frame.tunnels)
    for _ in range(steps):
        command = ("move", dice.choice(game.frame.exits))
        if dice.random() < 0.25:
            command = ("shoot", *map(int, dice.sample(rooms, dice.randint(1, 3))))
        try:
            survives = game.fork().step(*command).status == "playing"
        except Refused:
            continue
        if survives:
            commands.append(command)
            frames.append(game.step(*command))
    return commands, frames


class BruteForce:
    """Yob's rules, played forwards from every layout with every roll of the dice."""

    def __init__(self, tunnels, start, count):
        self.tunnels = tunnels
        rooms = set(tunnels) - {start}
        self.worlds = {
            (lair, pits, bats): 1.0
            for lair in rooms
            for pits in itertools.combinations(rooms - {lair}, count)
            for bats in itertools.combinations(rooms - {lair, *pits}, count)
        }

    def play(self, at, command, frame):
        told = [(e.id, e.data.get("at")) for e in frame.events if e.id in ("alarm", "carried")]
        worlds = Counter()
        for (lair, pits, bats), weight in self.worlds.items():
            if command[0] == "shoot":
                missed = self.misses(at, command[1:], {at, lair})
                ends = [(to, missed * odds) for to, odds in self.wakes(lair) if to != at]
            elif command[1] == at:
                ends = [(lair, 1)]
            else:
                ends = self.arrive(command[1], lair, pits, bats, told, frame.at)
            for to, odds in ends:
                worlds[to, pits, bats] += weight * odds
        self.worlds = worlds

    def sense(self, frame):
        near = set(self.tunnels[frame.at])
        felt = [percept in frame.percepts for percept in ("stench", "breeze", "flutter")]
        self.worlds = {
            (lair, pits, bats): weight
            for (lair, pits, bats), weight in self.worlds.items()
            if felt == [not near.isdisjoint(rooms) for rooms in ([lair], pits, bats)]
        }

    def wakes(self, lair):
        return [(to, 1 / 4) for to in (lair, *self.tunnels[lair])]

    def misses(self, at, path, targets):
        if not path:
            return 1
        ways = [path[0]] if path[0] in self.tunnels[at] else self.tunnels[at]
        return sum(self.misses(to, path[1:], targets) for to in ways if to not in targets) / len(
            ways
        )

    def arrive(self, room, lair, pits, bats, told, end):
        """Yield where the wumpus may be, with the odds of being told just this and ending there."""
        if room == lair:
            if told[:1] != [("alarm", None)]:
                return
            for to, odds in self.wakes(lair):
                if to != room:
                    rest = self.arrive(room, to, pits, bats, told[1:], end)
                    yield from ((last, odds * more) for last, more in rest)
        elif room in bats:
            if told[:1] != [("carried", room)]:
                return
            for drop in self.tunnels:
                rest = self.arrive(drop, lair, pits, bats, told[1:], end)
                yield from ((last, odds / len(self.tunnels)) for last, odds in rest)
        elif room not in pits and not told and room == end:
            yield lair, 1

    def risks(self, room):
        worlds, whole = self.worlds.items(), sum(self.worlds.values())
        return {
            "pit": sum(weight for (_, pits, _), weight in worlds if room in pits) / whole,
            "wumpus": sum(weight for (lair, _, _), weight in worlds if room == lair) / whole,
            "bats": sum(weight for (_, _, bats), weight in worlds if room in bats) / whole,
        }


def compare(pack, seed, count):
    """Check the hint after each turn of a random game, and return the events that it had."""
    game = Game(pack, seed, debug=True)
    tunnels = dict(enumerate(game.level.topology.shape(None).links, 1))
    commands, frames = wander(game, random.Random(seed), 10)
    truth = BruteForce(tunnels, frames[0].at, count)
    for turn, frame in enumerate(frames):
        if turn:
            truth.play(frames[turn - 1].at, commands[turn - 1], frame)
        truth.sense(frame)
        hint = hint_of(game, frames[: turn + 1])
        frontier = Knowledge(frames[: turn + 1]).frontier()
        visited = {frame.at for frame in frames[: turn + 1]} - {frame.at}
        rooms = [*frontier, *(room for room in visited if any(truth.risks(room).values()))]
        assert hint.risks == {room: pytest.approx(truth.risks(room)) for room in rooms}
        assert (hint.exact, hint.note) == (True, "")
    return {event.id for frame in frames for event in frame.events}


def test_hints_agree_with_brute_force_in_a_cave_of_loops_and_one_way_tunnels(tmp_path):
    pack = load_pack("yob", mods=[mod(tmp_path, ODD_CAVE)])
    events = Counter(event for seed in range(80) for event in compare(pack, seed, 2))
    assert min(events["alarm"], events["carried"], events["miss"]) > 10


@pytest.mark.parametrize("cave", CAVES)
def test_hints_agree_with_brute_force_in_each_of_yobs_caves(tmp_path, cave):
    pack = load_pack("yob", mods=[mod(tmp_path, FEW_THINGS)], settings={"cave": cave})
    assert "miss" in set().union(*(compare(pack, seed, 1) for seed in range(4)))


def test_risks_come_true_as_often_as_they_say():
    said, came, spread = Counter(), Counter(), Counter()
    packs = [load_pack("yob", settings={"cave": cave}) for cave in CAVES]
    for seed in range(240):
        game, dice = Game(packs[seed % len(packs)], seed, debug=True), random.Random(seed)
        frames = [game.frame]
        while len(frames) < 6 and game.frame.status == "playing":
            verb = dice.choice(["move", "move", "shoot"])
            frames.append(game.step(verb, dice.choice(game.frame.exits)))
        for room, risks in hint_of(game, frames).risks.items():
            for kind, chance in risks.items():
                there = room in game.frame.things[kind]
                assert chance != (not there)
                said[kind] += chance
                came[kind] += there
                spread[kind] += chance * (1 - chance)
    for kind in ("pit", "wumpus", "bats"):
        assert came[kind] > 10
        assert abs(came[kind] - said[kind]) < 4 * spread[kind] ** 0.5


def test_the_first_hint_through_jsonl():
    first, hint = jsonl("yob", "--seed", 3, commands=["hint"])
    assert first["percepts"] == ["flutter"]
    # The wumpus and the pits take 3 of the 16 far rooms. Of the pairs in the 16 rooms left,
    # 42 touch the three exits, and 15 of those hold any one exit.
    risk = {"pit": 0.0, "wumpus": 0.0, "bats": round(15 / 42, 4)}
    one, two, three = first["exits"]
    why = (
        f"The flutter in {first['at']} comes from {one}, {two} or {three}. "
        f"No breeze or stench in {first['at']}, so no pit or wumpus."
    )
    assert hint.pop("best")["verdict"] == "gamble"
    assert hint == {
        "risks": [{"at": room, **risk} for room in first["exits"]],
        "reasons": [{"at": room, "text": why} for room in first["exits"]],
    }


def test_a_new_look_changes_no_hint(tmp_path):
    look = mod(tmp_path, '[things.bats.look]\nglyph = "M"\n[things.pit.percept]\ntext = "Brr."')
    plain, modded = Game(load_pack("yob"), 3), Game(load_pack("yob", mods=[look]), 3)
    assert hint_of(modded, [modded.frame]) == hint_of(plain, [plain.frame])


def test_fixed_caves_that_feel_alike_get_the_same_hint(tmp_path):
    hints = []
    for lair, pits in ((20, [2, 13]), (12, [5, 19])):
        text = f"[things]\nplayer.at = [1]\nwumpus.at = [{lair}]\npit.at = {pits}\n"
        game = Game(load_pack("yob", mods=[mod(tmp_path, text + "bats.at = [16, 17]")]), 0)
        hints.append(hint_of(game, [game.frame]))
    assert hints[0] == hints[1]
    assert all(0 < risk["pit"] < 1 for risk in hints[0].risks.values())
    assert "assume" in hints[0].note
