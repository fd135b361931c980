"""Never falsely sure: random mods of random caves, held against the true layout."""

import os
import random

import pytest
from playing import mod
from random_packs import CLASSIC_CAVES, toml

from wumpus.core import Game, InputError, Refused, RuleError, load_pack
from wumpus.core.claims import Moves, Struck
from wumpus.core.testing import random_command, the_claims_are_true

FIRST, MODS = map(int, os.environ.get("WUMPUS_RANDOM_MODS", "0+50").split("+"))
"""The first seed, and how many. Try many more after a change to the reasoner."""


class RandomMod:
    """A pack, its settings, and the tables of a mod made of built-in rules."""

    def __init__(self, seed):
        dice = self.dice = random.Random(seed)
        self.pack = dice.choice(
            ["hunt", "hunt", "yob", "yob", "bsd", "textbook", "super", "ti99", "hcmus"]
        )
        self.settings = {
            "hunt": {"level": dice.randint(1, 7), "shuffle": dice.random() < 0.7},
            "yob": {"cave": dice.choice(CLASSIC_CAVES)},
            "bsd": {"rooms": dice.randint(16, 30), "hard": dice.random() < 0.2},
            "textbook": {"width": dice.randint(3, 6), "height": dice.randint(3, 5)},
            "super": {},
            "ti99": {"maze": dice.choice(["easy", "pro"]), "express": dice.random() < 0.5},
            "hcmus": {"width": 8, "height": 7, "range": dice.choice([1, 3])},
        }[self.pack]
        self.own = ["wumpus", "pit"]
        if self.pack not in ("textbook", "hcmus"):
            self.own.append("bats")
        self.new = [f"kind{number}" for number in range(dice.randint(0, 3))]
        self.kinds = self.own + self.new
        self.tables = {"things": {kind: self.thing() for kind in self.new}, "verbs": {}}
        if self.pack != "super":
            for kind in self.some(self.own, 0.25):
                self.tables["things"][kind] = {"extra": self.rule()}
        self.reshape()

    def maybe(self, chance=0.3, **options):
        return options if self.dice.random() < chance else {}

    def some(self, items, chance=0.4):
        return [item for item in items if self.dice.random() < chance]

    def thing(self):
        dice = self.dice
        placed = dice.choice([{"count": 1}, {"count": 2}, {"count": [0, 3]}, {"chance": 0.15}])
        placed |= self.maybe(shares=dice.choice([True, self.some([*self.kinds, "player"])]))
        placed |= self.maybe(0.2, marks=["asleep"]) | self.maybe(0.2, visible=False)
        return placed | {f"rule{n}": self.rule() for n in range(dice.randint(1, 4))}

    def rule(self):
        dice, maybe = self.dice, self.maybe
        odds = dice.choice([1, 1, 0.5])
        leaves = maybe(0.4, leaves=dice.choice(self.kinds))
        wander = {
            "rule": "wander",
            "on": dice.choice(["beat", "beat", "meet", "visit", "miss", "bump", "clap"]),
            "chance": dice.choice([1, 0.5, 0.1]),
            "to": dice.choice(["exit", "exit", "anywhere"]),
            "asleep": dice.choice(["stays", "wakes", "goes"]),
            "together": dice.random() < 0.3,
            "avoid": self.some([*self.kinds, "player"], dice.choice([0, 0.6])),
        }
        wander |= maybe(0.5, text="It moves.") | maybe(alarm="It stirs.")
        percept = {"rule": "percept", "within": dice.choice([0, 1, 1, 1, 2, 3])}
        percept |= maybe(here=True) | maybe(0.15, id=dice.choice(["breeze", "stench"]))
        percept |= maybe(0.15, of=self.some(self.kinds) or ["pit"])
        percept |= maybe(0.15, misses=0.2) | maybe(0.15, false_alarms=0.1)
        chase = {"rule": dice.choice(["pursue", "flee"]), "speed": dice.choice([0.5, 1])}
        harm = {"rule": "harm", "chance": odds} | maybe(spared="Spared.") | maybe(tag="pit")
        harm |= maybe(0.6, amount=1) | maybe(dies=True, **leaves) | maybe(0.2, visit=2)
        item = {"rule": "item", "on": dice.choice(["meet", "meet", "clap"])}
        item |= maybe(0.7, guards=dice.choice([*self.kinds, "arrow", "step"]))
        return dice.choice([
            percept, percept, percept, harm, harm, wander, wander, wander, item,
            wander | {"rule": "impatient"} | maybe(needs={"arrows": 3}),
            {"rule": "carry"} | maybe(visit=2) | maybe(moves=True),
            chase | maybe(text="It runs.") | maybe(avoid=["pit"]),
            {"rule": "eat", "stat": "arrows"},
            {"rule": "target", "dies": dice.random() < 0.7} | leaves | maybe(event="thud"),
            {"rule": "clue", "tells": dict.fromkeys(self.some(self.kinds, 0.7), "In {at}.")},
        ])  # fmt: skip

    def reshape(self):
        dice, tables = self.dice, self.tables
        tables["stats"] = {"arrows": 30, "life": 20}
        tables |= self.maybe(0.7, health="life")
        clap = {"rule": "signal", "signal": "clap", "ticks": dice.choice([0, 1, 1, 2, 12])}
        tables["verbs"] |= self.maybe(0.5, clap=clap | self.maybe(text="Clap."))
        if self.pack in ("hunt", "yob", "bsd"):
            tables["verbs"] |= self.maybe(0.15, move={"ticks": dice.choice([0, 2, 3])})
            tables["verbs"] |= self.maybe(0.1, move={"slips": 0.3})
        tables |= self.maybe(0.25, rules={"sight": dice.choice([False, {"within": 1}])})
        if dice.random() < 0.1:
            drift = {"rule": "wander", "chance": 0.2, "to": dice.choice(["exit", "anywhere"])}
            tables["things"]["player"] = {"drift": drift}
        if self.pack == "yob" and dice.random() < 0.6:
            rooms = range(1, dice.randint(12, 18))
            tunnels = [dice.choices(rooms, k=dice.choice([1, 2, 3, 3, 4])) for _ in rooms]
            tables["topology"] = {"tunnels": tunnels, "shuffle": dice.random() < 0.6}
        elif self.pack == "textbook":
            rows = ["".join(dice.choices("-X", [5, 1], k=5)) for _ in range(3)] + ["-----"]
            tables["topology"] = self.maybe(rows=rows) | self.maybe(wrap=True)

    def load(self, folder):
        text = "\n".join(f"{key} = {toml(value)}" for key, value in self.tables.items())
        return load_pack(self.pack, mods=[mod(folder, text)], settings=self.settings)


def played(check, seed, folder):
    """Run a check on a random mod. Return False if the mod makes no game."""
    try:
        check(RandomMod(seed).load(folder), seed, 60)
    except (InputError, RuleError):
        return False
    except Exception as error:
        error.add_note(f"Random mod {seed}:\n{(folder / 'mod.toml').read_text()}")
        raise
    return True


def a_move_without_risk_is_harmless(pack, seed, commands):
    """Only what steps in afterwards may hurt, so things that move by themselves are left out."""
    game, dice = Game(pack, seed), random.Random(seed)
    reasoner = game.level.reasoner()
    reasoner.learn(game.frame)
    for _ in range(commands):
        command = random_command(game.frame, game.level.presentation.verbs, dice)
        to, tried = reasoner.target(command), game.fork()
        try:
            frame = tried.step(command)
        except Refused:
            continue
        slipped = any(event.id == "slip" for event in frame.events)
        if to and reasoner.risk(to) == 0 and not slipped and not stirred(game, frame):
            assert frame.status != "lost"
            assert not any(event.id == "carried" for event in frame.events)
        if reasoner.kills(command) == 1 and not stirred(game, frame):
            struck = {claim.told for claim in game.level.claims.of(Struck) if claim.dies}
            assert struck & {event.id for event in frame.events}
        if frame.status == "playing":
            game = tried
            reasoner.learn(frame)


def stirred(game, frame):
    moves = game.level.claims.of(Moves)
    untold = any(claim.on == "beat" and not claim.told for claim in moves)
    told = {claim.told for claim in moves if claim.on == "beat"}
    return untold or any(event.id in told for event in frame.events) or frame.cause == "starved"


@pytest.mark.parametrize("check", [the_claims_are_true, a_move_without_risk_is_harmless])
def test_no_proof_is_false_under_random_mods(tmp_path, check):
    games = sum(played(check, seed, tmp_path) for seed in range(FIRST, FIRST + MODS))
    assert games > 0.8 * MODS
